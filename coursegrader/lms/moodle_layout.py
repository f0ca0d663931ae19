"""Which column of a Moodle grading worksheet is which.

Headings are translated, but the order is fixed, with optional parts in brackets: identifier, [name, fields such as
email], status, [open from, due, cut-off], [group], [marker], grade, maximum, [workflow], changeable, submitted, ...
"""

import re
from dataclasses import dataclass

from coursegrader.lms.moodle_time import looks_like_time
from coursegrader.lms.sheets import Sheet, number
from coursegrader.model.errors import CourseError

PARTICIPANT = re.compile(r"[^\d,;\t]*[^\W\d][^\d,;\t]*(\d+)")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_NO_TIME = {"", "-"}


@dataclass
class Layout:
    identifier: int
    grade: int
    name: int | None
    email: int | None
    group: int | None
    due: int | None
    maximum: int | None
    submitted: int | None
    is_translated: bool = False


def worksheet_layout(sheet: Sheet) -> Layout:
    identifier, grade = sheet.column("identifier"), sheet.column("grade")
    if identifier is None or grade is None:
        return _translated(sheet)
    return Layout(
        identifier,
        grade,
        name=sheet.column("full name"),
        email=sheet.column("email address"),
        group=sheet.column("group"),
        due=sheet.column("due date"),
        maximum=sheet.column("maximum grade"),
        submitted=sheet.column("last modified (submission)"),
    )


def _translated(sheet: Sheet) -> Layout:
    rows = [row for row in sheet.body if PARTICIPANT.fullmatch(row[0].strip())]
    values = [{row[index].strip() for row in rows} for index in range(len(sheet.headings))]
    maxima = [index for index, own in enumerate(values) if len(own) == 1 and number(min(own)) is not None]
    if not maxima:
        raise CourseError(f"{sheet.path.name} has no column of maximum grades. Is the assignment graded in points?")
    grade = maxima[-1] - 1
    times = [index for index, own in enumerate(values) if all(map(looks_like_time, own - _NO_TIME))]
    email = next((index for index in range(grade) if any(map(_EMAIL.fullmatch, values[index]))), None)
    # Under blind marking the status comes second, and few of its values differ.
    has_names = email is not None or (grade > 2 and len(values[1]) == len(rows))
    return Layout(
        identifier=0,
        grade=grade,
        name=1 if has_names else None,
        email=email,
        group=None,
        due=_due(values[:grade], times),
        maximum=grade + 1,
        submitted=next((index for index in times if index > grade + 2), None),
        is_translated=True,
    )


def _due(values: list[set[str]], times: list[int]) -> int | None:
    """The middle of the first three columns together that hold times and nothing else."""
    for first in range(len(values) - 2):
        three = range(first, first + 3)
        if all(index in times for index in three) and any(values[index] - _NO_TIME for index in three):
            return first + 1
    return None
