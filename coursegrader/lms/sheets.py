"""The CSV files of Canvas and Moodle, as spreadsheets really save them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from coursegrader.model.errors import CourseError

MOST_BYTES = 50_000_000
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_PARTICIPANT = re.compile(r"[^\d,;\t]*[^\W\d][^\d,;\t]*(\d+)")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")


@dataclass
class Sheet:
    """Every row of the file is kept, so that a filled copy differs only where it was filled."""

    path: Path
    lms: Literal["canvas", "moodle"]
    rows: list[list[str]]
    header_row: int
    delimiter: str
    has_bom: bool

    @property
    def header(self) -> list[str]:
        return [_heading(cell) for cell in self.rows[self.header_row]]

    @property
    def body(self) -> list[list[str]]:
        return [row for row in self.rows[self.header_row + 1 :] if any(cell.strip() for cell in row)]

    def column(self, heading: str) -> int | None:
        if self.header.count(heading) > 1:
            raise CourseError(f"{self.path.name} has more than one column headed {heading!r}.")
        return self.header.index(heading) if heading in self.header else None

    def save(self, path: Path) -> None:
        write_csv(path, self.rows, self.delimiter, self.has_bom)


@dataclass
class Participant:
    """A row of a Moodle grading worksheet."""

    number: str
    name: str
    email: str
    most_points: str
    modified: str
    row: list[str]


def read_sheet(path: Path) -> Sheet:
    if path.stat().st_size > MOST_BYTES:
        raise CourseError(f"{path.name} is over the limit of {MOST_BYTES // 10**6} MB.")
    # Bytes that are not UTF-8, as in Excel's plain CSV, are written back as they came.
    text = path.read_bytes().decode("utf-8", "surrogateescape")
    if "\0" in text:
        raise CourseError(f"{path.name} is a workbook or UTF-16 text. Save it as CSV UTF-8.")
    for delimiter in ",;\t|":
        try:
            rows = list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline=""), delimiter=delimiter))
        except csv.Error as error:
            raise CourseError(f"{path.name} is not valid CSV: {error}.") from error
        if found := _find_header(rows):
            lms, header_row = found
            for row in filter(None, rows[header_row:]):
                row += [""] * (len(rows[header_row]) - len(row))
            return Sheet(path, lms, rows, header_row, delimiter, text.startswith("\ufeff"))
    raise CourseError(
        f"{path.name} is neither a Canvas gradebook (with columns Student and ID) nor a Moodle grading worksheet "
        "(with identifiers such as 'Participant 12' in its first column)."
    )


def _find_header(rows: list[list[str]]) -> tuple[Literal["canvas", "moodle"], int] | None:
    for number, row in enumerate(rows):
        headings = set(map(_heading, row))
        if "id" in headings and headings & {"student", "lastname"}:
            return "canvas", number
        if {"identifier", "grade"} <= headings:
            return "moodle", number
    # Moodle translates its headings, so find the first participant and look above.
    wide = [number for number, row in enumerate(rows) if sum(bool(cell.strip()) for cell in row) >= 5]
    if len(wide) > 1 and _PARTICIPANT.fullmatch(rows[wide[1]][0].strip()):
        return "moodle", wide[0]
    return None


def _heading(cell: str) -> str:
    return " ".join(cell.replace("_", " ").split()).lower()


def moodle_grade_column(sheet: Sheet) -> int:
    if (column := sheet.column("grade")) is not None:
        return column
    # In every language it comes just before the maximum, the last column that holds one number throughout.
    rows = [row for row in sheet.body if _PARTICIPANT.fullmatch(row[0].strip())]
    for column in reversed(range(1, len(sheet.header))):
        if len(values := {row[column] for row in rows}) == 1 and number(values.pop()) is not None:
            return column - 1
    raise CourseError(f"{sheet.path.name} has no column of maximum grades. Is the assignment graded in points?")


def participants(sheet: Sheet) -> list[Participant]:
    grade = moodle_grade_column(sheet)

    def cell(row: list[str], heading: str, usual: int) -> str:
        column = sheet.column(heading)
        return "".join(row[usual if column is None else column :][:1]).strip()

    found = []
    for row in sheet.body:
        if match := _PARTICIPANT.fullmatch(cell(row, "identifier", 0)):
            email = next((text.strip().lower() for text in row if _EMAIL.fullmatch(text.strip())), "")
            most, modified = cell(row, "maximum grade", grade + 1), cell(row, "last modified (submission)", grade + 3)
            found.append(Participant(match[1], cell(row, "full name", 1), email, most, modified, row))
    return found


def number(cell: str) -> float | None:
    return float(cell.strip().replace(",", ".")) if _NUMBER.fullmatch(cell.strip()) else None


def write_csv(path: Path, rows: Iterable[list[str]], delimiter: str = ",", bom: bool = False) -> None:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([_as_text(cell) for cell in row] for row in rows)
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.write_bytes(text.getvalue().encode("utf-8-sig" if bom else "utf-8", "surrogateescape"))
    unfinished.replace(path)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell such as =HYPERLINK(...); a leading apostrophe keeps it text."""
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and cell.strip() != "-" and number(cell) is None
    return f"'{cell}" if is_formula else cell
