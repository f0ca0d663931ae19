"""Commands that make, open and hand out a class folder."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from coursegrader.commands.common import PATH, in_course, list_names

if TYPE_CHECKING:
    from coursegrader.model.course import Course

commands = click.Group()


@commands.command(context_settings={"ignore_unknown_options": True})
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def lab(options: tuple[str, ...]) -> int:
    """Open JupyterLab on the start page. Further options go to JupyterLab."""
    from coursegrader.commands.common import enclosing_root
    from helpers.lab import open_lab

    return open_lab(enclosing_root(), list(options))


@commands.command()
@click.argument("folder", type=PATH)
def init(folder: Path) -> int:
    """Make a class folder. No file that is already there is overwritten."""
    from coursegrader.release.new_course import create_course

    copied, kept = create_course(folder)
    print(f"Copied {copied} files to {folder}. In that folder, run `course lab`.")
    list_names("Already there, and left as they were", kept[:10] + [f"{len(kept) - 10} more"] * (len(kept) > 10))
    return 0


@commands.command()
@click.argument("assignment", default="ps3")
@click.option("--unconfined", is_flag=True, help="For a system that cannot confine code.")
def demo(assignment: str, unconfined: bool) -> int:
    """Grade a small synthetic class in a scratch folder."""
    from coursegrader.demo import run_demo

    run_demo(assignment, not unconfined)
    return 0


@commands.command()
@click.argument("out", type=PATH)
@click.argument("assignments", nargs=-1)
@in_course
def handout(course: Course, out: Path, assignments: list[str]) -> int:
    """Build the students' copy."""
    from coursegrader.release.handout import write_handout

    assignments = list(assignments) or course.assignments()
    kept = write_handout(course, out.resolve(), assignments)
    print(f"Wrote {out}, with the lessons and {', '.join(assignments)}.")
    list_names("Left as they were, in case they hold work (delete one to have it replaced)", kept)
    return 0
