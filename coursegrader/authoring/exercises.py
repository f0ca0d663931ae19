"""An assignment's exercises as their author sees them: solution, test cell, and the right and wrong answers."""

import ast
import io
import runpy
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from coursegrader.model.errors import CourseError
from coursegrader.model.notebooks import flags_of, is_test
from coursegrader.model.secrets import ANSWERS_SUFFIX
from helpers.checks import Check
from helpers.checks.code import define, parse
from helpers.checks.recognising import code_of
from helpers.checks.tables import Table, read_table

Answer = Callable[..., Any]
_DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign


@dataclass
class Exercise:
    table: Table
    test_cell: NotebookNode
    answer_cell: NotebookNode
    cells_above: list[NotebookNode]
    """The code cells above the answer, other than tests."""
    folder: Path
    answers: dict[str, Any]
    """The members of the exercise's class in `source/<assignment>_answers.py`."""

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def solution_source(self) -> str:
        return str(self.answer_cell.source)

    @property
    def is_variable(self) -> bool:
        return isinstance(self.table, Check) and self.table.variable

    @property
    def right_answers(self) -> dict[str, Answer]:
        return {name: answer for name, answer in self.answers.items() if name.startswith("right_")}

    @property
    def mistakes(self) -> dict[str, Answer]:
        return {
            name: answer
            for name, answer in self.answers.items()
            if callable(answer) and name != "exact" and not name.startswith(("right_", "_"))
        }

    def solution(self) -> Any:
        try:
            return self.define(self.solution_source)[self.name]
        except CourseError:
            raise
        except Exception as error:
            raise CourseError(
                f"The cell {self.name} does not run, or does not define {self.name}: {error!r}"
            ) from error

    def define(self, source: str) -> dict[str, Any]:
        """A namespace that holds this code and what the given cells define. Only a variable sees earlier answers."""
        with self.running():
            namespace = self._run_cells_above() if self.is_variable else dict(self._given)
            return define(source, namespace)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Code runs in the notebook's folder, prints nothing and leaves no figure open."""
        with chdir(self.folder), redirect_stdout(io.StringIO()):
            yield
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")

    @cached_property
    def _given(self) -> dict[str, Any]:
        return self._run_cells_above()

    def _run_cells_above(self) -> dict[str, Any]:
        namespace: dict[str, Any] = {}
        for cell in self.cells_above:
            is_answer = flags_of(cell).get("solution")
            if is_answer and not self.is_variable:
                continue
            for statement in parse(cell.source) or []:
                if is_answer or isinstance(statement, _DEFINITIONS):
                    _run_above(statement, cell, namespace)
        return namespace


def _run_above(statement: ast.stmt, cell: NotebookNode, namespace: dict[str, Any]) -> None:
    try:
        define(ast.unparse(statement), namespace)
    except Exception as error:
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        if isinstance(error, NameError) and not is_import:
            return  # A given cell may use an answer.
        name = flags_of(cell).get("grade_id", "without an ID")
        line = ast.unparse(statement).partition("\n")[0]
        raise CourseError(f"The cell {name} stops at `{line}` with {type(error).__name__}: {error}") from error


def answers_file(notebook: Path) -> Path:
    """Beside the assignment's folder, not in it: nbgrader hands out all that is inside."""
    return notebook.parent.with_name(notebook.parent.name + ANSWERS_SUFFIX)


def read_exercises(path: Path) -> tuple[NotebookNode, list[Exercise]]:
    path = path.resolve()
    notebook = nbformat.read(path, 4)
    exercises = find_exercises(notebook, path)
    classes = _answer_classes(path) if exercises else {}
    for exercise in exercises:
        if exercise.name in classes:
            exercise.answers = dict(vars(classes[exercise.name]))
    return notebook, exercises


def find_exercises(notebook: NotebookNode, path: Path) -> list[Exercise]:
    """The notebook's exercises, without their other answers."""
    path = path.resolve()
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    tables = [(cell, table) for cell in code if is_test(cell) and (table := _table(cell, path))]
    exercises = []
    for cell, table in tables:
        place = _answer_place(code, table.name)
        if place is None:
            raise CourseError(
                f"In {path.name}, {flags_of(cell)['grade_id']} checks {table.name}, which no answer defines."
            )
        above = [earlier for earlier in code[:place] if not is_test(earlier)]
        exercises.append(Exercise(table, cell, code[place], above, path.parent, {}))
    return exercises


def _answer_place(code: list[NotebookNode], name: str) -> int | None:
    """The answer cell that has this ID, or else the first that defines the name."""
    answers = {place: cell for place, cell in enumerate(code) if flags_of(cell).get("solution")}
    for place, cell in answers.items():
        if flags_of(cell).get("grade_id") == name:
            return place
    return next((place for place, cell in answers.items() if name in code_of(cell.source).bound), None)


def _table(cell: NotebookNode, path: Path) -> Table | None:
    try:
        return read_table(cell.source, path.parent)
    except Exception as error:
        raise CourseError(
            f"In {path.name}, the cell {flags_of(cell).get('grade_id')} does not run: {error!r}"
        ) from error


def _answer_classes(path: Path) -> dict[str, Any]:
    file = answers_file(path)
    if not file.exists():
        return {}
    try:
        with chdir(path.parent):
            return runpy.run_path(str(file))
    except Exception as error:
        raise CourseError(f"{file.name} does not run: {error!r}") from error
