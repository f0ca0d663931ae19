"""An assignment's exercises as their author sees them: solution, test cell, and the right and wrong answers."""

import ast
import runpy
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from coursegrader.model.errors import CourseError
from helpers.checks.code import define
from helpers.checks.tables import Table, read_table

Answer = Callable[..., Any]


@dataclass
class Exercise:
    table: Table
    test_cell: NotebookNode
    solution_source: str
    imports: str
    answers: dict[str, Any]
    """The members of the exercise's class in `source/<assignment>_answers.py`."""

    @property
    def name(self) -> str:
        return self.table.name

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

    def define(self, source: str) -> dict[str, Any]:
        """A namespace that holds the notebook's imports and this code, and no other exercise."""
        return define(source, define(self.imports, {}))


def answers_file(notebook: Path) -> Path:
    """Beside the assignment's folder, not in it: nbgrader hands out all that is inside."""
    return notebook.parent.with_name(f"{notebook.parent.name}_answers.py")


def read_exercises(path: Path) -> tuple[NotebookNode, list[Exercise]]:
    notebook = nbformat.read(path, 4)
    classes = runpy.run_path(str(answers_file(path))) if answers_file(path).exists() else {}
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    by_id = {cell.metadata.get("nbgrader", {}).get("grade_id"): cell for cell in code}
    setup = ast.parse(code[0].source).body if code else []
    imports = "\n".join(ast.unparse(line) for line in setup if isinstance(line, ast.Import | ast.ImportFrom))
    exercises = []
    for cell in code:
        if table := read_table(cell.source):
            if table.name not in by_id:
                raise CourseError(f"{path.name} has no answer cell with the ID {table.name}.")
            answers = dict(vars(classes[table.name])) if table.name in classes else {}
            exercises.append(Exercise(table, cell, by_id[table.name].source, imports, answers))
    return notebook, exercises
