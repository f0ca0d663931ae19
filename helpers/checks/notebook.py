"""Reading a saved notebook, for the hand-in cell and the grader alike. Nothing in the file is trusted."""

import json
from dataclasses import dataclass, field
from typing import Any

MOST_CELLS = 2000
MOST_CHARACTERS = 2_000_000
FOLDER_FINDER = "course_files"
"""The id of the cell that a handout adds to find the course's folder. It is no part of the work."""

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


@dataclass
class SavedNotebook:
    filename: str
    kernel: str
    cells: list[SavedCell]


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
    cells = [_cell(raw) for raw in document["cells"] if isinstance(raw, dict) and not _finds_folder(raw)]
    if sum(len(cell.source) for cell in cells if cell.kind == "code") > MOST_CHARACTERS:
        raise too_long
    kernel = str(_within(document, "metadata", "kernelspec").get("name", ""))
    return SavedNotebook(filename, kernel, cells)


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


def _finds_folder(raw: dict[str, Any]) -> bool:
    return FOLDER_FINDER in (raw.get("id"), _within(raw, "metadata").get("id"))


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
    )


def _within(tree: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree if isinstance(tree, dict) else {}
