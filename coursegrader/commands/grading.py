"""Commands that grade, and that decide what counts."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from coursegrader.commands.common import in_course

if TYPE_CHECKING:
    from coursegrader.model.course import Course

commands = click.Group()


@commands.command()
@click.argument("assignment")
@click.option("--student", "students", multiple=True, metavar="ID", help="Only this student. It can be repeated.")
@click.option("--force", is_flag=True, help="Also grade work whose score is up to date.")
@in_course
def grade(course: Course, assignment: str, students: tuple[str, ...], force: bool) -> int:
    """Bring tests, scores and feedback up to date. Lists changed scores; keeps manual marks."""
    from coursegrader.results.regrade import regrade

    regraded = regrade(course, assignment, list(dict.fromkeys(students)) or None, force)
    print(*regraded.lines(), sep="\n")
    return not regraded.is_complete
