"""Commands that take work from Canvas or Moodle, and give grades back."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from coursegrader.commands.common import PATH, in_course, list_names

if TYPE_CHECKING:
    from coursegrader.model.course import Course
    from coursegrader.results.filler import Filled

commands = click.Group()


@commands.command()
@click.argument("sheet", type=PATH)
@in_course
def roster(course: Course, sheet: Path) -> int:
    """Add the class from a Canvas or Moodle sheet. Nobody is removed."""
    from coursegrader.lms.enrolling import read_roster

    enrolled = read_roster(course, sheet)
    print(f"{len(enrolled.added)} added, {len(enrolled.updated)} updated, {enrolled.unchanged} unchanged.")
    list_names("Added (to undo: nbgrader db student remove ID)", enrolled.added)
    list_names("Updated", enrolled.updated)
    list_names("Not in the sheet, and kept", enrolled.absent)
    list_names("Problems", enrolled.problems)
    return bool(enrolled.problems)


@commands.command("import")
@click.argument("assignment")
@click.argument("download", type=PATH)
@click.option("--worksheet", type=PATH, help="Moodle's grading worksheet, for times, groups and email addresses.")
@click.option("--groups", type=PATH, help="Canvas's list of the group set, so that every member gets the grade.")
@click.option("--older", is_flag=True, help="Also take uploads that are older than those imported before.")
@in_course
def import_(
    course: Course, assignment: str, download: Path, worksheet: Path | None, groups: Path | None, older: bool
) -> int:
    """Unpack a Canvas or Moodle download. Replaced work is kept in imported/replaced/."""
    from coursegrader.lms.importing import import_download

    imported = import_download(course, assignment, download, worksheet, groups, older)

    def named(students: list[str]) -> list[str]:
        return [imported.labels.get(student, student) for student in students]

    print(f"{assignment}: {imported.new} new, {len(imported.replaced)} replaced, {imported.unchanged} unchanged.")
    list_names("Replaced (the earlier files are in imported/replaced/)", named(imported.replaced))
    list_names("Not imported, being older than what was imported before (--older takes them)", named(imported.older))
    list_names("Imported before, not in this download, and kept", named(imported.absent))
    remedy = f"a late penalty needs `course handed-in {assignment} ID TIME`"
    if imported.has_times:
        remedy += ", or a fresh --worksheet"
    list_names(f"Possibly late, and with no time ({remedy})", named(imported.untimed))
    list_names("Due dates in the worksheet (each counts if it is after `course deadline`)", imported.deadlines)
    list_names("Groups, each graded once", imported.groups)
    list_names("Uploaded more than one notebook", named(imported.several))
    list_names("Passed over, as belonging to no student", imported.strays)
    list_names("Problems", imported.problems)
    return bool(imported.problems or imported.older)


@commands.command()
@click.argument("assignment", required=False)
@click.option("--into", type=PATH, required=True, help="Your Canvas gradebook or Moodle worksheet, as CSV.")
@click.option("-o", "--output", type=PATH, required=True, help="The filled copy to write.")
@click.option("--column", help="The assignment's title in Canvas, if it is not recognised. It is remembered.")
@in_course
def export(course: Course, assignment: str | None, into: Path, output: Path, column: str | None) -> int:
    """Fill final scores into a copy of a Canvas or Moodle sheet. Names everyone left out.

    With no ASSIGNMENT, fills the column of each one that is graded and marked.
    """
    from coursegrader.results.filling import fill_column, fill_finished_columns

    passed_over: list[str] = []
    if assignment:
        columns = [fill_column(course, assignment, into, output, column)]
    elif column:
        raise click.UsageError("--column needs an assignment.")
    else:
        columns, passed_over = fill_finished_columns(course, into, output)
    print(f"Wrote {output}.")
    for filled in columns:
        _describe(filled)
    list_names("Left as they were", passed_over)
    return bool(passed_over) or not all(filled.is_complete for filled in columns)


def _describe(filled: Filled) -> None:
    from coursegrader.model.standing import Status

    scale = ""
    if filled.maximum is None:
        scale = ", not scaled, since the sheet gives no maximum"
    elif filled.is_scaled:
        scale = f", scaled to its {filled.maximum:g} points"
    scores = "1 score" if filled.count == 1 else f"{filled.count} scores"
    print(f"{filled.assignment}: {scores} in the column “{filled.heading}”{scale}.")
    list_names("Grades in the sheet that were replaced", filled.replaced)
    for reason, names in filled.left.items():
        list_names(f"Not filled in, {reason}", names)
    if filled.left.keys() & {Status.HELD, Status.FAILED, Status.UNGRADED, Status.AWAITING}:
        print(f"`course status {filled.assignment}` says what each of them waits for.")
