"""Reading a saved notebook, for the hand-in cell and the grader alike. Nothing in the file is trusted."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

MOST_CELLS = 2000
MOST_CHARACTERS = 2_000_000
WRITTEN_ANSWERS = "written_answers"
"""Where a handout lists a notebook's written answers, in its metadata."""

# A handout adds this code to find the course's folder. It is no part of the work, but what is typed beside it is.
_FOLDER_FINDER = re.compile(r"^# @title Run this cell first\..{,3000}?^del find_course$", re.DOTALL | re.MULTILINE)
_OTHER_FORMATS = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip archive or a Word file", b"<": "a web page"}


class Unreadable(Exception):
    """A file is not a notebook. The message names the file and says what it is."""


class Damaged(Unreadable):
    """A file was a notebook, and may hold work, but cannot be read."""


@dataclass(eq=False)
class SavedCell:
    kind: str
    source: str
    grade_id: str = ""
    cell_id: str = ""
    attachments: dict[str, Any] = field(default_factory=dict)
    says_answer: bool = False
    """Whether its own metadata calls it an answer cell."""
    says_points: bool = False
    """Whether its own metadata gives it points. An answer that has them is marked by hand."""
    given_kind: str = ""
    """The kind that its own metadata says it was handed out as."""


@dataclass
class SavedNotebook:
    filename: str
    kernel: str
    cells: list[SavedCell]
    written_answers: dict[str, Any] = field(default_factory=dict)
    """The id of each written answer that it was handed out with, and that of the cell above."""


def may_be_notebook(filename: str, content: bytes) -> bool:
    return ".ipynb" in filename.lower() or b'"cell_type"' in content


def read_notebook(filename: str, content: bytes) -> SavedNotebook:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise _diagnosis(filename, content, error) from error
    return from_document(filename, document)


def from_document(filename: str, document: Any) -> SavedNotebook:
    if not isinstance(document, dict) or not isinstance(document.get("cells"), list):
        raise Unreadable(f"{filename} is not a notebook of format 4: it has no list of cells.")
    too_long = Damaged(f"{filename} is over the limit of {MOST_CELLS:,} cells or {MOST_CHARACTERS:,} characters.")
    if len(document["cells"]) > MOST_CELLS:
        raise too_long
    cells = _without_folder_finder([_cell(raw) for raw in document["cells"] if isinstance(raw, dict)])
    if sum(len(cell.source) for cell in cells if cell.kind == "code") > MOST_CHARACTERS:
        raise too_long
    kernel = str(_within(document, "metadata", "kernelspec").get("name", ""))
    return SavedNotebook(filename, kernel, cells, _within(document, "metadata", WRITTEN_ANSWERS))


def _diagnosis(filename: str, content: bytes, error: Exception) -> Unreadable:
    start = content.lstrip()
    if not start:
        return Unreadable(f"{filename} is empty.")
    for signature, description in _OTHER_FORMATS.items():
        if start.startswith(signature):
            return Unreadable(f"{filename} is {description}, not a notebook.")
    if b'"cells"' not in content.replace(b"\0", b""):
        return Unreadable(f"{filename} is not a notebook.")
    if isinstance(error, UnicodeDecodeError):
        return Damaged(f"{filename} is not UTF-8 text, as a notebook must be.")
    return Damaged(f"{filename} is cut short or damaged near line {getattr(error, 'lineno', 1)}.")


def _without_folder_finder(cells: list[SavedCell]) -> list[SavedCell]:
    kept = []
    for cell in cells:
        cell.source, finders = _FOLDER_FINDER.subn("", cell.source)
        if not finders or cell.source.strip():
            kept.append(cell)
    return kept


def _cell(raw: dict[str, Any]) -> SavedCell:
    source = raw.get("source") or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    flags = _within(raw, "metadata", "nbgrader")
    return SavedCell(
        kind=raw["cell_type"] if raw.get("cell_type") in ("code", "markdown") else "raw",
        source=text.replace("\r\n", "\n").encode(errors="replace").decode(),
        grade_id=str(flags.get("grade_id", "")),
        # Colab keeps a cell's id in its metadata.
        cell_id=str(raw.get("id") or _within(raw, "metadata").get("id", "")),
        attachments=_within(raw, "attachments"),
        says_answer=bool(flags.get("solution")),
        says_points=bool(flags.get("grade")),
        given_kind=str(flags.get("cell_type", "")),
    )


def _within(tree: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree if isinstance(tree, dict) else {}
