"""Commands that take work from Canvas or Moodle, and give grades back."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from coursegrader.commands.common import PATH, in_course, list_names

if TYPE_CHECKING:
    from coursegrader.model.course import Course

commands = click.Group()


@commands.command("import")
@click.argument("assignment")
@click.argument("download", type=PATH)
@click.option("--worksheet", type=PATH, help="Moodle's grading worksheet, for times and email addresses.")
@in_course
def import_(course: Course, assignment: str, download: Path, worksheet: Path | None) -> int:
    """Unpack a Canvas or Moodle download. Replaced work is kept in imported/replaced/."""
    from coursegrader.lms.importing import import_download

    imported = import_download(course, assignment, download, worksheet)
    print(f"{assignment}: {imported.new} new, {len(imported.replaced)} replaced, {imported.unchanged} unchanged.")
    list_names("Replaced (the earlier files are in imported/replaced/)", imported.replaced)
    list_names("Flagged late by Canvas (a penalty needs the time: see `course handed-in`)", imported.late)
    list_names("Uploaded more than one notebook (one with the proper name is graded first)", imported.several)
    list_names("Passed over, as belonging to no student", imported.strays)
    list_names("Problems", imported.problems)
    return bool(imported.problems)


@commands.command()
@click.argument("assignment")
@click.option("--into", type=PATH, required=True, help="Your Canvas gradebook or Moodle worksheet, as CSV.")
@click.option("-o", "--output", type=PATH, required=True, help="The filled copy to write.")
@click.option("--column", help="The assignment's title in Canvas, if it is not recognised.")
@in_course
def export(course: Course, assignment: str, into: Path, output: Path, column: str | None) -> int:
    """Fill scores into a copy of a Canvas or Moodle sheet. Names everyone left out."""
    from coursegrader.results.export import fill_sheet

    filled = fill_sheet(course, assignment, into, output, column)
    scaled = f", scaled to the sheet's {filled.scaled_to:g} points" if filled.scaled_to else ""
    if not filled.has_maximum:
        scaled = ", not scaled, since the sheet gives no maximum"
    print(f"Wrote {output} with {filled.count} scores{scaled}.")
    for reason, names in filled.left.items():
        list_names(f"Not filled in, {reason}", names)
    return not filled.is_complete
