"""Commands that make, open and hand out a class folder."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coursegrader.commands.common import PATH, enclosing_root, in_course, list_names, loadable_root

if TYPE_CHECKING:
    from coursegrader.model.course import Course

commands = click.Group()
_MOST_NAMED = 10


@commands.command(context_settings={"ignore_unknown_options": True})
@click.argument("options", nargs=-1, type=click.UNPROCESSED, metavar="[JUPYTER OPTIONS]...")
def lab(options: tuple[str, ...]) -> int:
    """Open JupyterLab on the start page. Further options go to JupyterLab."""
    return open_staff_lab(options)


def open_staff_lab(options: tuple[str, ...], page: str = "") -> int:
    from jupyter_core.paths import jupyter_config_dir

    from coursegrader.model import settings
    from coursegrader.model.site import course_config
    from helpers.lab import open_lab, page_of

    root = loadable_root()
    config = course_config(root)
    if (Path(jupyter_config_dir()) / "nbgrader_config.py").exists():
        # Formgrader must see the same gradebook as the commands do.
        os.environ["JUPYTER_CONFIG_PATH"] = jupyter_config_dir()
    page = page or page_of(settings.Course(config=config).start_page)
    return open_lab(root, page, str(config.Exchange.root), list(options), is_staff=True)


@commands.command()
@click.argument("folder", type=PATH)
@click.option("--from", "earlier", type=PATH, help="An earlier class, whose edits come without its students.")
def init(folder: Path, earlier: Path | None) -> int:
    """Make a class folder. No file that is already there is overwritten."""
    from coursegrader.release.new_course import copy_course, create_course

    if earlier is None:
        copied, kept = create_course(folder)
    else:
        from coursegrader.gradebook.opening import open_course

        copied, kept = copy_course(open_course(loadable_root(earlier)), folder)
    print(f"Copied {copied} files to {folder}. In that folder, run `course lab`.")
    list_names("Already there, and left as they were", _first_few(kept))
    return 0


@commands.command()
def update() -> int:
    """Bring this class folder to the installed version. Files that you edited or deleted stay as they are."""
    from coursegrader.gradebook.opening import open_course
    from coursegrader.release.shipped import installed_version
    from coursegrader.release.updating import update_files
    from coursegrader.results.regrade import regrade

    root = enclosing_root()
    updated = update_files(root)
    files = updated.files
    print(f"{updated.was} → {installed_version()}: {len(files.written)} files written, {len(files.removed)} removed.")
    list_names("Kept with your edits (the new version of each is in updates/)", files.kept)
    list_names("Upgrade steps", updated.steps)
    course = open_course(root)
    graded = [name for name in course.assignments() if course.students("autograded", name)]
    is_complete = True
    for name in graded:
        regraded = regrade(course, name)
        print(*regraded.lines(), sep="\n")
        is_complete &= regraded.is_complete
    return not is_complete


@commands.command()
@click.argument("assignment", required=False)
@click.option("--unconfined", is_flag=True, help="For a system that cannot confine code.")
def demo(assignment: str | None, unconfined: bool) -> int:
    """Grade a small synthetic class in a scratch folder."""
    from coursegrader.demo import run_demo

    run_demo(assignment, not unconfined)
    return 0


@commands.command()
@click.argument("out", type=PATH)
@click.argument("assignments", nargs=-1)
@click.option("--lessons-only", is_flag=True, help="Leave out every assignment, for students who fetch them.")
@in_course
def handout(course: Course, out: Path, assignments: tuple[str, ...], lessons_only: bool) -> int:
    """Build the students' copy, with no solution or hidden case.

    OUT is a .zip, a new folder, or the folder of an earlier handout. ASSIGNMENTS defaults to all but the drafts.
    """
    from coursegrader.release.handout import write_handout

    if lessons_only and assignments:
        raise click.UsageError("Name assignments or give --lessons-only, not both.")
    written = write_handout(course, out.resolve(), list(assignments), lessons_only)
    print(f"Wrote {out}, with the lessons and {', '.join(written.assignments) or 'no assignment'}.")
    list_names("Left out, because they hold solutions or hidden tests", written.withheld)
    list_names("Kept, because they hold work (the new version of each is in updates/)", written.kept)
    return 0


def _first_few(names: list[str]) -> list[str]:
    if len(names) <= _MOST_NAMED:
        return names
    return [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"]
