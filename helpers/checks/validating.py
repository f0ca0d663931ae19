"""Making nbgrader's Validate judge the checks by the rules of the hand-in cell and the grader.

In a student's nbgrader settings, `c.Execute.on_notebook_start = before_validating`.
"""

import json
import os
from pathlib import Path
from typing import Any

from helpers.checks.afresh import Tried, try_afresh
from helpers.checks.mending import mended
from helpers.checks.notebook import from_document
from helpers.checks.recognising import code_of
from helpers.checks.verdict import Shortfall, Status, Verdict, announce

_tried: list[Tried] = []


def before_validating(notebook: Any) -> None:
    """Change Validate's own copy of a notebook, which is never saved."""
    if os.environ.get("NBGRADER_EXECUTION") != "validate":
        return
    checks = [cell for cell in notebook.cells if cell.cell_type == "code" and code_of(cell.source).checked_name]
    # Grading puts back an edited question or check. Validate would speak of the edit, and of nothing else.
    for cell in notebook.cells:
        if cell in checks or (cell.cell_type == "markdown" and cell.metadata.get("nbgrader", {}).get("locked")):
            cell.metadata.get("nbgrader", {}).pop("checksum", None)
    if not checks:
        return
    document = json.dumps({"cells": [{**cell, "attachments": {}} for cell in notebook.cells]})
    names = [code_of(cell.source).checked_name for cell in checks]
    for name, cell in zip(names, checks, strict=True):
        cell.source = f"# The check of {name}\n{__name__}.report({name!r})"
    start = f"import {__name__}\n{__name__}.try_all({document!r})"
    notebook.cells.insert(notebook.cells.index(checks[0]), _new_cell(checks[0], start, {}))
    flags = {"grade": True, "grade_id": "deleted_checks", "points": 1, "solution": False, "locked": True}
    end = f"# The checks whose cells were deleted\n{__name__}.report_all_but({names!r})"
    notebook.cells.append(_new_cell(checks[0], end, flags))


def _new_cell(like: Any, source: str, flags: dict[str, Any]) -> Any:
    node = type(like)
    metadata = node(nbgrader=node(flags)) if flags else node()
    return node(cell_type="code", source=source, metadata=metadata, outputs=[], execution_count=None)


def try_all(document: str) -> None:
    _tried[:] = [try_afresh(mended(from_document("", json.loads(document))), Path.cwd(), "")]


def report(name: str) -> Shortfall | None:
    (tried,) = _tried
    if name not in tried.tables:
        message = f"The check of `{name}` cannot be run here. Grading does not need it, so your answer still counts."
        return announce(Verdict(Status.BLANK, 0, message), 1)
    return announce(tried.verdicts[name], tried.tables[name].points)


def report_all_but(reported: list[str]) -> Shortfall | None:
    (tried,) = _tried
    shortfalls = [report(name) for name in tried.tables if name not in reported]
    return Shortfall(0) if any(shortfalls) else None
