"""`course tabulate`: write each case's values into its test cell, from the solution and the mistakes' code."""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbformat import NotebookNode

from coursegrader.authoring import points
from coursegrader.authoring.exercises import Exercise, read_exercises
from coursegrader.authoring.literals import bracketed, literal, mistake_literal
from coursegrader.authoring.values import value_of
from coursegrader.model.errors import CourseError
from helpers.checks import Check
from helpers.checks.cases import Case
from helpers.checks.code import parse

_KEEPS_RUNNING = "raises-exception"
"""The tag that lets Run All go past a cell whose `raise` line is not inside a function."""


@dataclass
class _Row:
    statement: ast.stmt
    call: ast.Call
    check: str
    """The name of the cell's Check."""


def tabulate(path: Path) -> tuple[list[str], list[str]]:
    """Bring the notebook's tables up to date. Returns the exercises that changed, and the answers misjudged."""
    notebook, exercises = read_exercises(path)
    changed = []
    for exercise in exercises:
        before = str(notebook.cells)
        exercise.test_cell.source = tabulated(exercise)
        note = _restate_points(notebook, exercise)
        if exercise.is_variable and _KEEPS_RUNNING not in exercise.answer_cell.metadata.setdefault("tags", []):
            exercise.answer_cell.metadata.tags.append(_KEEPS_RUNNING)
        if str(notebook.cells) != before:
            changed.append(exercise.name + note)
    if changed:
        nbformat.write(notebook, path)
    return changed, [problem for exercise in read_exercises(path)[1] for problem in misjudged(exercise)]


def misjudged(exercise: Exercise) -> Iterator[str]:
    table, name = exercise.table, exercise.name
    for label, answer in {"the solution": exercise.solution(), **exercise.right_answers}.items():
        with exercise.running():
            verdict = table.try_in({name: answer})
        if verdict.score != table.points:
            yield f"{name}: {label} loses points. {verdict.message}"
    for label, answer in exercise.mistakes.items():
        with exercise.running():
            verdict = table.try_in({name: answer})
        if verdict.cause != label:
            yield f"{name}: no case tells {label} from {verdict.cause or 'the right answer'}."


def tabulated(exercise: Exercise) -> str:
    """The test cell with a fresh `.gives(...)` after each case."""
    check, source = exercise.table, str(exercise.test_cell.source)
    if not isinstance(check, Check):
        return source
    rows = [row for statement in parse(source) or [] if (row := _row(statement))]
    if not rows or len(rows) != len(check.cases):
        raise CourseError(f"In {check.name}, write each case as a statement of its own, outside any loop.")
    new_hints = _new_hints(exercise, check, rows[0].check)
    solution = exercise.solution()
    tabled = source
    for row, case in reversed(list(zip(rows, check.cases, strict=True))):
        inputs = _inputs(source, row, parameters(exercise, case, solution))
        values = bracketed("(", _values(exercise, check, case, solution, row.check), ")", width=0)
        tabled = points.replaced(tabled, row.statement, f"{inputs}.gives{values}")
    lines = tabled.split("\n")
    first = rows[0].statement.lineno - 1
    return "\n".join([*lines[:first], *new_hints, *lines[first:]])


def parameters(exercise: Exercise, case: Case, solution: Any) -> list[str]:
    """The case's arguments in the order that the solution takes them."""
    if exercise.is_variable:
        if case.arguments:
            raise CourseError(f"{exercise.name} is a variable, so its one case takes no arguments.")
        return []
    if not callable(solution):
        raise CourseError(f"{exercise.name} is not a function, so its check needs variable=True.")
    try:
        return list(inspect.signature(solution).bind(**case.arguments).arguments)
    except TypeError as error:
        raise CourseError(f"A case in {exercise.name}_test does not fit the solution's arguments: {error}.") from error


def right_value(exercise: Exercise, check: Check, case: Case, solution: Any) -> tuple[Any, Any]:
    """The right value, and a simulation's margin."""
    if exact := exercise.answers.get("exact"):
        expected, within = exact(*(case.arguments[name] for name in parameters(exercise, case, solution)))
        return np.asarray(expected, dtype=float), within
    return value_of(exercise, check, case, "the solution", solution), None


def _restate_points(notebook: NotebookNode, exercise: Exercise) -> str:
    worth = points.points_of(exercise)
    if heading := points.heading_cell(notebook, exercise):
        heading.source = points.heading_with(heading.source, worth)
    if exercise.table.points == worth:
        return ""
    exercise.test_cell.source = points.check_with(exercise.test_cell.source, exercise.name, worth)
    return f" ({worth:g} points, as its cell's metadata says)"


def _new_hints(exercise: Exercise, check: Check, variable: str) -> list[str]:
    """A mistake that the test cell lacks takes its hint from its function's docstring."""
    described = {name: inspect.getdoc(mistake) for name, mistake in exercise.mistakes.items() if mistake.__doc__}
    if unmatched := (set(check.hints) | set(described)) ^ set(exercise.mistakes):
        raise CourseError(
            f"In {check.name}, each mistake needs both a hint in the test cell and a function in the answers "
            f"file. One of the two is missing for: {', '.join(sorted(unmatched))}."
        )
    hints = {name: " ".join(str(hint).split()) for name, hint in described.items() if name not in check.hints}
    return [f'{variable}.mistake("{name}", {literal(hint, variable)})' for name, hint in hints.items()]


def _row(statement: ast.stmt) -> _Row | None:
    """The statement and its `check.visible(...)` or `check.hidden(...)` call, if it is a case."""
    node = statement.value if isinstance(statement, ast.Expr) else None
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        if node.func.attr in ("visible", "hidden"):
            return _Row(statement, node, ast.unparse(node.func.value))
        node = node.func.value
    return None


def _inputs(source: str, row: _Row, order: list[str]) -> str:
    """The case's call, with its arguments in this order: an answer that renames them gets them by position."""
    keywords = {keyword.arg: keyword for keyword in row.call.keywords}
    if list(keywords) == order or set(keywords) != set(order):
        return str(ast.get_source_segment(source, row.call))
    nodes = [*row.call.args, *(keywords[name] for name in order)]
    arguments = ", ".join(str(ast.get_source_segment(source, node)) for node in nodes)
    return f"{ast.unparse(row.call.func)}({arguments})"


def _values(exercise: Exercise, check: Check, case: Case, solution: Any, variable: str) -> list[str]:
    expected, within = right_value(exercise, check, case, solution)
    right = literal(expected, variable)
    values = [right] if within is None else [right, f"within={literal(within, variable, 3)}"]
    in_order = Case({name: case.arguments[name] for name in parameters(exercise, case, solution)})
    for name, mistake in exercise.mistakes.items():
        text = mistake_literal(value_of(exercise, check, in_order, name, mistake, expected), expected, variable)
        if text != right:
            values.append(f"{name}={text}")
    return values
