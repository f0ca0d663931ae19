"""A cell that fails leaves the older answer in force. A check must not pass that off as the one on the screen."""

import ast
import os
import re
import warnings
from typing import Any

from helpers.checks.attempt import attempt
from helpers.checks.verdict import Cause, Status, Verdict


def broken_cell(name: str, namespace: dict[str, Any]) -> Verdict | None:
    """The verdict if the last cell that was run to define `name` did not get that far."""
    if "NBGRADER_EXECUTION" in os.environ and name in namespace:
        return None
    history = [cell.strip() for cell in namespace.get("_ih", [])]
    defines = re.compile(rf"^(def +{re.escape(name)}\b|{re.escape(name)} *=(?!=))", re.MULTILINE)
    versions = [cell for cell in history if defines.search(cell)]
    if not versions:
        return None
    live = attempt(namespace, name, []).source.strip()
    if live and live not in versions:
        return None
    if problem := syntax_problem(versions[-1]):
        return Verdict(Status.WRONG, 0, f"The cell that defines `{name}` {problem}", Cause.BROKEN_CELL)
    if live and live != versions[-1]:
        message = f"The cell that defines `{name}` stopped with an error when it last ran. Mend it and run it again."
        return Verdict(Status.WRONG, 0, message, Cause.BROKEN_CELL)
    return None


def syntax_problem(source: str) -> str:
    """The end of a sentence about a cell that Python cannot read, or nothing if it can."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError as error:
        lines = source.splitlines()
        number = error.lineno or 0
        quoted = f", `{lines[number - 1].strip()[:200]}`" if 0 < number <= len(lines) else ""
        return f"has a syntax error at line {number}{quoted}: {error.msg.rstrip('.?')}."
    return ""
