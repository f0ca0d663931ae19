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


@commands.command()
@click.argument("assignment", required=False)
@in_course
def status(course: Course, assignment: str | None) -> int:
    """Show the term at a glance, or who on one assignment has no final score, and why."""
    from coursegrader.results.status import student_lines, term_lines

    if assignment:
        print(*term_lines(course, [assignment]), *student_lines(course, assignment), sep="\n")
    else:
        print(*term_lines(course, course.assignments()), sep="\n")
    return 0


@commands.command()
@click.argument("assignment")
@click.argument("name")
@click.option("--credit", is_flag=True, help="Give its points to everyone who handed in.")
@click.option("--undo", is_flag=True, help="Count it again, with the marks that it had.")
@in_course
def drop(course: Course, assignment: str, name: str, credit: bool, undo: bool) -> int:
    """Take a bad question out of the scores. NAME is the id of its answer cell or graded cell."""
    from coursegrader.model.adjustments import Drop
    from coursegrader.results.decisions import drop_question

    if undo:
        how, outcome = None, "counts again"
    elif credit:
        how, outcome = Drop.CREDITED, "is dropped, and everyone who handed in has its points"
    else:
        how, outcome = Drop.REMOVED, "is dropped, and counts for nobody"
    dropped = drop_question(course, assignment, name, how)
    print(f"{name} {outcome}. {assignment} is out of {dropped.after.most_points:g} points.")
    if len(dropped.cells) > 1:
        print(f"Its graded cells are {', '.join(cell for _, cell in dropped.cells)}.")
    students, before, after = dropped.mean_change()
    if students:
        print(f"The mean of {students} scores goes from {before:.1f}% to {after:.1f}%.")
        print("Export the grades and give the feedback again, if you have already.")
    if not undo:
        print(f"To put it back: course drop {assignment} {name} --undo")
    return 0


@commands.command()
@click.argument("assignment")
@click.argument("students", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help="Everyone whom grading holds back.")
@click.option("--undo", is_flag=True, help="Hold them back again.")
@in_course
def accept(course: Course, assignment: str, students: tuple[str, ...], everyone: bool, undo: bool) -> int:
    """Let scores that grading held back stand as they are."""
    from coursegrader.results.decisions import accept_held

    if bool(students) == everyone:
        raise click.UsageError("Name some students, or give --all.")
    for standing in accept_held(course, assignment, list(students) or None, undo):
        print(f"{standing.label}: {standing.score:g}, {standing.status}. {standing.cause}".rstrip())
    return 0
