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
    from coursegrader.model.history import Act

commands = click.Group()


@commands.command(context_settings={"ignore_unknown_options": True})
@click.argument("assignment")
@click.argument("options", nargs=-1, type=click.UNPROCESSED, metavar="[JUPYTER OPTIONS]...")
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
    if merged.saved:
        _offer_undo(course, assignment, merged.act)
    return bool(merged.refused)


@commands.command()
@click.argument("assignment")
@click.argument("student", required=False)
@in_course
def history(course: Course, assignment: str, student: str | None) -> int:
    """List the changes that replaced a mark or comment, and the merges, each with what was there before."""
    from coursegrader.model.history import load_history, numbered
    from coursegrader.model.times import course_zone, show_time

    course.require(assignment)
    zone = course_zone(course)
    lines = []
    for number, marks in numbered(load_history(course, assignment)).items():
        chosen = [mark for mark in marks if student in (None, mark.student)]
        replaced = [f"  {mark.label}: it was {mark.before}" for mark in chosen if not mark.before.is_empty]
        if chosen:
            act = marks[0].act
            lines += [f"{number}. {show_time(act.time, zone)}, {act.by}: {len(marks)} changed", *replaced]
    print("\n".join(lines) or f"No mark on {assignment} has been replaced or merged.")
    return 0


@commands.command()
@click.argument("assignment")
@click.argument("number", type=int)
@in_course
def undo(course: Course, assignment: str, number: int) -> int:
    """Put marks and comments back as they were before a change that `course history` lists."""
    from coursegrader.gradebook.marks import MarkBook
    from coursegrader.gradebook.undoing import Trail
    from coursegrader.model.history import Act

    course.require(assignment)
    act = Act(f"course undo {number}", is_command=True)
    undone = Trail(course, assignment, MarkBook(course, assignment)).undo(number, act)
    list_names("Put back", undone.restored)
    list_names("Left as they are", undone.left)
    if undone.restored:
        _offer_undo(course, assignment, act)
    return bool(undone.left)


def _offer_undo(course: Course, assignment: str, act: Act) -> None:
    from coursegrader.model.history import number_of

    print(f"To take this back: course undo {assignment} {number_of(course, assignment, act)}")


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
