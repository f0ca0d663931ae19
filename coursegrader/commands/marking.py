"""Commands for marking by hand, and for the solutions that follow it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

import click

from coursegrader.commands.common import PATH, in_course, list_names
from coursegrader.commands.folder import open_staff_lab

if TYPE_CHECKING:
    from coursegrader.model.course import Course

commands = click.Group()


@commands.command(context_settings={"ignore_unknown_options": True})
@click.argument("assignment")
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
@in_course
def mark(course: Course, assignment: str, options: tuple[str, ...]) -> int:
    """Mark written answers, and give hints to wrong code. Further options go to Jupyter."""
    from coursegrader.gradebook.marks import MarkBook

    course.require(assignment)
    MarkBook(course, assignment)  # Refuses if nothing has been graded.
    page = f"marking/{quote(assignment)}"
    if prefix := os.environ.get("JUPYTERHUB_SERVICE_PREFIX"):
        print(f"Your server has the page already. Open {prefix}{page} at the hub's address.")
        return 0
    return open_staff_lab(options, f"/{page}")


@commands.command()
@click.argument("assignment")
@click.argument("markers", nargs=-1, required=True)
@click.option("-o", "--output", type=PATH, help="The folder for the copies; marking/ASSIGNMENT/copies if not given.")
@in_course
def split(course: Course, assignment: str, markers: tuple[str, ...], output: Path | None) -> int:
    """Deal the unmarked answers into offline pages, one for each marker named."""
    from coursegrader.marking import offline
    from coursegrader.marking.desk import Desk
    from coursegrader.model.ticks import marking_folder

    folder = output or marking_folder(course, assignment) / "copies"
    copies = offline.split(Desk(course, assignment), [marker.strip() for marker in markers], folder)
    list_names("Send each marker their page", [f"{path}: {count} to mark" for path, count in copies.items()])
    print(f"The pages hold the model answers. When the marks come back, run `course merge {assignment} FILE...`.")
    return 0


@commands.command()
@click.argument("assignment")
@click.argument("files", nargs=-1, required=True, type=PATH)
@in_course
def merge(course: Course, assignment: str, files: tuple[Path, ...]) -> int:
    """Take in the marks from offline pages. Conflicts are named, and not applied."""
    from coursegrader.marking import offline
    from coursegrader.marking.desk import Desk

    desk = Desk(course, assignment)
    merged = offline.merge(desk, [offline.read_returned(desk, path) for path in files])
    print(f"{assignment}: {merged.saved} saved, {merged.already_saved} already in, {len(merged.refused)} not applied.")
    list_names(f"Not applied (settle them in `course mark {assignment}`)", merged.refused)
    list_names("Markers", offline.markers_means(desk))
    return bool(merged.refused)


@commands.command()
@click.argument("assignment")
@click.option("-o", "--output", type=PATH, required=True, help="A notebook; a folder if the assignment has several.")
@in_course
def solutions(course: Course, assignment: str, output: Path) -> int:
    """Write the worked solutions, run, with no hidden case or marking scheme."""
    from coursegrader.gradebook.solutions import write_solutions

    for path in write_solutions(course, assignment, output.resolve()):
        print(f"Wrote {path}.")
    return 0
