"""One of the cells that nbgrader tracks."""

import ast
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from coursegrader.model.errors import CourseError
from helpers.checks.code import parse
from helpers.checks.tables import Table, read_table


@dataclass(eq=False)
class Slot:
    """A cell that nbgrader tracks: an answer, a test, a task or a read-only cell."""

    name: str
    cell_id: str
    kind: str
    source: str
    released: str
    handed_out: str
    """Its text in `release/`, which may be older than the tests."""
    checksum: str
    is_answer: bool
    is_task: bool
    points: float | None
    mark_scheme: str

    @property
    def is_test(self) -> bool:
        return self.points is not None and self.kind == "code" and not self.is_answer and not self.is_task

    @cached_property
    def table(self) -> Table | None:
        try:
            if table := read_table(self.source) if self.is_test else None:
                table.calls()
            return table
        except Exception as error:
            raise CourseError(f"The test cell {self.name} is broken, so nothing can be graded: {error!r}") from error

    @cached_property
    def imports(self) -> str:
        """What a check imports besides itself. In the notebook an answer can come to rely on it."""
        lines = (line for line in parse(self.released) or [] if isinstance(line, ast.Import | ast.ImportFrom))
        return "\n".join(text for text in map(ast.unparse, lines) if "helpers.checks" not in text)

    @cached_property
    def defines(self) -> str:
        """The function that this answer's stub defines, if any."""
        statements = parse(self.source) if self.is_answer and self.kind == "code" else None
        names = [line.name for line in statements or [] if isinstance(line, ast.FunctionDef)]
        return self.name if self.name in names else "".join(names[-1:])

    @cached_property
    def flags(self) -> dict[str, Any]:
        flags = {
            "cell_type": self.kind,
            "checksum": self.checksum,
            "grade": self.points is not None and not self.is_task,
            "grade_id": self.name,
            "locked": not self.is_answer,
            "schema_version": 3,
            "solution": self.is_answer,
            "task": self.is_task,
        }
        return flags if self.points is None else flags | {"points": self.points}
