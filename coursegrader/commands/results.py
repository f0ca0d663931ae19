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
    from coursegrader.results.export import zip_feedback
    from coursegrader.results.feedback import write_feedback

    pages = write_feedback(course, assignment)
    print(f"{assignment}: wrote feedback for {len(pages)} students in feedback/.")
    ungraded = [student for student in course.students("submitted", assignment) if student not in pages]
    list_names("Not yet graded", ungraded)
    left_out = zip_feedback(course, assignment, pages, output) if output else []
    list_names(f"Not in {output}, because they were not imported", left_out)
    return bool(ungraded or left_out)


@commands.command()
@click.argument("assignment")
@in_course
def report(course: Course, assignment: str) -> int:
    """Write the class report, one page in reports/."""
    from coursegrader.results.report import write_report

    print(write_report(course, assignment))
    return 0
