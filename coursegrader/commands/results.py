"""Commands that give results back."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from coursegrader.commands.common import PATH, in_course, list_names

if TYPE_CHECKING:
    from coursegrader.model.course import Course

commands = click.Group()


@commands.command()
@click.argument("assignment")
@click.option("-o", "--output", type=PATH, help="The zip to write.")
@in_course
def feedback(course: Course, assignment: str, output: Path | None) -> int:
    """Write the feedback pages, and zip them for Canvas or Moodle."""
    from coursegrader.gradebook.standings import read_standings
    from coursegrader.model.standing import Status
    from coursegrader.results.feedback import write_feedback
    from coursegrader.results.feedback_zip import zip_feedback

    course.require(assignment)
    with course.locked():
        pages = write_feedback(course, assignment)
        print(f"{assignment}: wrote feedback for {len(pages)} students in feedback/.")
        everyone = read_standings(course, assignment).students.values()
        waiting = [standing for standing in everyone if standing.status in (Status.UNGRADED, Status.HELD)]
        list_names("No feedback yet", [f"{standing.label}: {standing.cause}" for standing in waiting])
        unmarked = [standing.label for standing in everyone if standing.status == Status.AWAITING]
        list_names("Awaiting manual marks, as their pages say", unmarked)
        if output is None:
            return bool(waiting)
        zipped = zip_feedback(course, assignment, output)
    print(f"Wrote {output}, for {zipped.count} students.", *zipped.advice)
    list_names(f"Not in {output}, so send them their page from feedback/", zipped.left_out)
    return bool(waiting or zipped.left_out)


@commands.command()
@click.argument("assignment")
@in_course
def report(course: Course, assignment: str) -> int:
    """Write the class report, one page in reports/."""
    from coursegrader.results.report import write_report

    course.require(assignment)
    print(write_report(course, assignment))
    return 0
