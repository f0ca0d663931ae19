"""`course tabulate`: write each case's values into its test cell, from the solution and the mistakes' code."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
import numpy as np

from coursegrader.authoring.exercises import Answer, Exercise, read_exercises
from coursegrader.model.errors import CourseError
from helpers.checks import Check, Seeded
from helpers.checks.attempt import attempt
from helpers.checks.cases import Case

_SEEDS_AVERAGED = 12


def tabulate(path: Path) -> tuple[list[str], list[str]]:
    """Bring the notebook's tables up to date. Returns the exercises that changed, and the answers misjudged."""
    notebook, exercises = read_exercises(path)
    changed = []
    for exercise in exercises:
        if (source := tabulated(exercise)) != exercise.test_cell.source:
            exercise.test_cell.source = source
            changed.append(exercise.name)
    if changed:
        nbformat.write(notebook, path)
    return changed, [problem for exercise in read_exercises(path)[1] for problem in misjudged(exercise)]


def misjudged(exercise: Exercise) -> Iterator[str]:
    table, name = exercise.table, exercise.name
    flags = exercise.test_cell.metadata.get("nbgrader", {})
    if (flags.get("grade_id"), flags.get("points")) != (f"{name}_test", table.points):
        yield f"{name}: its test cell should have the ID {name}_test and {table.points:g} points."
    solution = exercise.define(exercise.solution_source)[name]
    for label, answer in {"the solution": solution, **exercise.right_answers}.items():
        if (verdict := table.try_in({name: answer})).score != table.points:
            yield f"{name}: {label} loses points. {verdict.message}"
    for label, answer in exercise.mistakes.items():
        if (verdict := table.try_in({name: answer})).cause != label:
            yield f"{name}: no case tells {label} from {verdict.cause or 'the right answer'}."


def tabulated(exercise: Exercise) -> str:
    """The test cell with a fresh `.gives(...)` after each case."""
    check, source = exercise.table, exercise.test_cell.source
    if not isinstance(check, Check):
        return str(source)
    if unmatched := set(check.hints) ^ set(exercise.mistakes):
        raise CourseError(
            f"In {check.name}, each mistake needs both a hint in the test cell and a function in the answers "
            f"file. One of the two is missing for: {', '.join(sorted(unmatched))}."
        )
    rows = [row for statement in ast.parse(source).body if (row := _row(statement))]
    if len(rows) != len(check.cases):
        raise CourseError(f"In {check.name}, write each case as a statement of its own, outside any loop.")
    solution = exercise.define(exercise.solution_source)[check.name]
    lines = source.split("\n")
    for (statement, inputs), case in reversed(list(zip(rows, check.cases, strict=True))):
        values = "".join(f"\n    {value}," for value in _values(exercise, check, case, solution))
        text = f"{ast.get_source_segment(source, inputs)}.gives({values}\n)"
        lines[statement.lineno - 1 : statement.end_lineno] = [text]
    return "\n".join(lines)


def _row(statement: ast.stmt) -> tuple[ast.stmt, ast.Call] | None:
    """The statement and its `check.visible(...)` or `check.hidden(...)` call, if it is a case."""
    node = statement.value if isinstance(statement, ast.Expr) else None
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        if node.func.attr in ("visible", "hidden"):
            return statement, node
        node = node.func.value
    return None


def _values(exercise: Exercise, check: Check, case: Case, solution: Answer) -> list[str]:
    if exact := exercise.answers.get("exact"):
        expected, within = exact(*case.arguments.values())
        values = [_literal(expected), f"within={_literal(within, 3)}"]
    else:
        expected = _value(check, case, solution)
        values = [_literal(expected)]
    for name, mistake in exercise.mistakes.items():
        if (text := _literal(_value(check, case, mistake))) != _literal(expected):
            values.append(f"{name}={text}")
    return values


def _value(check: Check, case: Case, answer: Answer) -> np.ndarray:
    """What the answer gives in this case; for a simulation, its average over several seeds."""
    seeded = [name for name, value in case.arguments.items() if isinstance(value, Seeded)]
    runs = [
        Case(case.arguments | dict.fromkeys(seeded, Seeded(seed))) for seed in range(_SEEDS_AVERAGED if seeded else 1)
    ]
    values = []
    for outcome in attempt({check.name: answer}, check.name, [run.packed for run in runs]).outcomes:
        if (value := check.value_of(case, outcome)) is None:
            problem = (
                f"raises {outcome.failure.kind}: {outcome.failure.message}" if outcome.failure else "gives no numbers"
            )
            raise CourseError(f"{answer.__qualname__} {problem} for {case.call(check.name)}.")
        values.append(value)
    return np.mean(values, axis=0)


def _literal(value: Any, digits: int = 8) -> str:
    array = np.asarray(value, dtype=float)
    if array.ndim:
        return f"[{', '.join(_literal(item, digits) for item in array)}]"
    return f"{array.item() + 0.0:.{digits}g}" if np.isfinite(array) else f'float("{array.item()}")'
