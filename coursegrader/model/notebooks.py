"""Reading the course's own notebooks and the grader's. What a student hands in is read by `helpers.checks.notebook`."""

import json
from pathlib import Path
from typing import Any

from coursegrader.model.errors import CourseError

Cell = dict[str, Any]


def read_document(path: Path) -> dict[str, Any]:
    """As plain JSON, which is many times quicker than nbformat."""
    try:
        document = json.loads(path.read_bytes())
    except ValueError as error:
        raise CourseError(f"{path} is not a notebook: {error}.") from error
    if not isinstance(document, dict) or "cells" not in document:
        raise CourseError(f"{path} is not a notebook: it has no cells.")
    return document


def read_cells(path: Path) -> list[Cell]:
    return read_document(path)["cells"]


def flags_of(cell: Cell) -> dict[str, Any]:
    return cell["metadata"].get("nbgrader", {})


def text_of(cell: Cell) -> str:
    return "".join(cell["source"])


def is_test(cell: Cell) -> bool:
    flags = flags_of(cell)
    return cell["cell_type"] == "code" and bool(flags.get("grade")) and not flags.get("solution")
