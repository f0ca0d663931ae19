"""The command that grades."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from coursegrader.commands.common import in_course, list_names

if TYPE_CHECKING:
    from coursegrader.model.course import Course

commands = click.Group()


@commands.command()
@click.argument("assignment")
@in_course
def grade(course: Course, assignment: str) -> int:
    """Bring tests, scores and feedback up to date. Lists changed scores; keeps manual marks."""
    from nbgrader.converters import Autograde

    from coursegrader.gradebook.register import register
    from coursegrader.gradebook.standings import Status, read_standings, stored_scores
    from coursegrader.grading.batch import grade_class, is_stale
    from coursegrader.results.feedback import write_feedback

    course.require(assignment)
    with course.locked():
        before = stored_scores(course, assignment)
        register(course, assignment)
        students = course.students("submitted", assignment)
        summary = grade_class(course, assignment, students, is_stale, Autograde(course.folders, config=course.config))
        pages = write_feedback(course, assignment)
        standings = read_standings(course, assignment).students.values()
    print(*summary.lines(), sep="\n")
    changed = [s for s in standings if s.has_score and before.get(s.student, s.score) != s.score]
    list_names("Scores that changed", [f"{s.label}: {before[s.student]:g} → {s.score:g}" for s in changed])
    awaiting = sum(standing.status == Status.AWAITING for standing in standings)
    print(f"{len(changed)} scores changed, {awaiting} await manual marks, and {len(pages)} have feedback in feedback/.")
    return bool(summary.failed)
