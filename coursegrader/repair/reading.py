"""Reading what a student handed in. Nothing in it is trusted, and no link is followed."""

from __future__ import annotations

import ast
import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from coursegrader.model.errors import Ungradable
from coursegrader.model.slot import Slot
from helpers.checks.code import is_stub, parse

MOST_CELLS = 2000
MOST_CHARACTERS = 2_000_000
_OTHER_FORMATS = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip archive or a Word file", b"<": "a web page"}


@dataclass(eq=False)
class Cell:
    kind: str
    source: str
    grade_id: str = ""
    cell_id: str = ""
    attachments: dict[str, Any] = field(default_factory=dict)
    slot: Slot | None = None
    was_text: bool = False
    """Whether it was handed in as text and has been made code again."""

    @cached_property
    def statements(self) -> list[ast.stmt] | None:
        return parse(self.source)

    @cached_property
    def defines(self) -> set[str]:
        """The names given to a function with a body, a lambda, or a string such as a question's letter."""
        names = set()
        for line in self.statements or []:
            match line:
                case ast.FunctionDef() if not is_stub(line):
                    names.add(line.name)
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() | ast.Constant(value=str())):
                    names.add(name)
        return names

    def with_source(self, source: str) -> Cell:
        return replace(self, source=source)


@dataclass
class Handed:
    """A notebook as it was handed in."""

    filename: str
    kernel: str
    cells: list[Cell]


def read_notebook(filename: str, content: bytes) -> Handed:
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Ungradable(f"{filename} {_what_is_wrong(content, error)}.") from error
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise Ungradable(f"{filename} is not a notebook of format 4: it has no list of cells.")
    too_long = Ungradable(f"{filename} is over the limit of {MOST_CELLS:,} cells or {MOST_CHARACTERS:,} characters.")
    if len(notebook["cells"]) > MOST_CELLS:
        raise too_long
    cells = [_cell(raw) for raw in notebook["cells"] if isinstance(raw, dict)]
    if sum(len(cell.source) for cell in cells if cell.kind == "code") > MOST_CHARACTERS:
        raise too_long
    return Handed(filename, str(_within(notebook, "metadata", "kernelspec").get("name", "")), cells)


def _what_is_wrong(content: bytes, error: Exception) -> str:
    start = content.lstrip()
    if not start:
        return "is empty"
    for signature, description in _OTHER_FORMATS.items():
        if start.startswith(signature):
            return f"is {description}, not a notebook"
    if isinstance(error, UnicodeDecodeError):
        return "is not UTF-8 text, as a notebook must be"
    if b'"cells"' in start[:5000]:
        return f"is cut short or damaged near line {getattr(error, 'lineno', 1)}"
    return "is not a notebook"


def _cell(raw: dict[str, Any]) -> Cell:
    source = raw.get("source") or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    return Cell(
        kind=raw["cell_type"] if raw.get("cell_type") in ("code", "markdown") else "raw",
        source=text.replace("\r\n", "\n").encode(errors="replace").decode(),
        grade_id=str(_within(raw, "metadata", "nbgrader").get("grade_id", "")),
        # Colab keeps a cell's id in its metadata.
        cell_id=str(raw.get("id") or _within(raw, "metadata").get("id", "")),
        attachments=_within(raw, "attachments"),
    )


def _within(tree: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree if isinstance(tree, dict) else {}
