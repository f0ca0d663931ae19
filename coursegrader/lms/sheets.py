"""CSV files, as spreadsheets really save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from coursegrader.model.errors import CourseError
from coursegrader.model.stored import write_whole

MOST_BYTES = 50_000_000
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass
class Sheet:
    """Every row of the file is kept, so that a filled copy differs only where it was filled."""

    path: Path
    rows: list[list[str]]
    delimiter: str
    encoding: str
    header_row: int = 0

    def set_header(self, header_row: int) -> None:
        self.header_row = header_row
        for row in self.body:
            row += [""] * (len(self.headings) - len(row))

    @property
    def headings(self) -> list[str]:
        return self.rows[self.header_row]

    @property
    def body(self) -> list[list[str]]:
        return [row for row in self.rows[self.header_row + 1 :] if any(cell.strip() for cell in row)]

    def column(self, *names: str) -> int | None:
        """The column with one of these headings."""
        found = [index for index, heading in enumerate(self.headings) if plain(heading) in names]
        if len(found) > 1:
            raise CourseError(f"{self.path.name} has more than one column headed {self.headings[found[0]]!r}.")
        return found[0] if found else None

    def save(self, path: Path) -> None:
        _write(path, self.rows, self.delimiter, self.encoding)


def readings(path: Path) -> Iterator[Sheet]:
    """The file as split by each delimiter in turn."""
    if path.stat().st_size > MOST_BYTES:
        raise CourseError(f"{path.name} is over the limit of {MOST_BYTES // 10**6} MB.")
    # Bytes that are not UTF-8, as in Excel's plain CSV, are written back as they came.
    text = path.read_bytes().decode("utf-8", "surrogateescape")
    if "\0" in text:
        raise CourseError(f"{path.name} is a workbook or UTF-16 text. Save it as CSV UTF-8.")
    encoding = "utf-8-sig" if text.startswith("\ufeff") else "utf-8"
    csv.field_size_limit(MOST_BYTES)  # Moodle puts a whole online text, pictures included, in one cell.
    for delimiter in ",;\t|":
        lines = io.StringIO(text.removeprefix("\ufeff"), newline="")
        yield Sheet(path, list(csv.reader(lines, delimiter=delimiter)), delimiter, encoding)


def plain(heading: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", heading).replace("_", " ").split()).lower()


def cell_at(row: list[str], column: int | None) -> str:
    if column is None:
        return ""
    return " ".join(unicodedata.normalize("NFC", row[column]).split())


def is_readable(cell: str) -> bool:
    return not _UNDECODED.search(cell)


def number(cell: str) -> float | None:
    if not _NUMBER.fullmatch(cell.strip()):
        return None
    return float(cell.strip().replace(",", "."))


def write_csv(path: Path, rows: list[list[str]]) -> None:
    """A sheet of our own, in which no text can run as a formula."""
    _write(path, [[_as_text(cell) for cell in row] for row in rows], ",", "utf-8")


def _write(path: Path, rows: list[list[str]], delimiter: str, encoding: str) -> None:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    write_output(path, text.getvalue().encode(encoding, "surrogateescape"))


def write_output(path: Path, content: bytes) -> None:
    """Write where the instructor says. A link, a pipe or a device is written through, never replaced."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)
    else:
        write_whole(path.resolve(), content)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell such as =HYPERLINK(...); a leading apostrophe keeps it text."""
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and cell.strip() != "-" and number(cell) is None
    return f"'{cell}" if is_formula else cell
