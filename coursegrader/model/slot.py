"""One of the cells that nbgrader tracks."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from coursegrader.model.errors import CourseError
from helpers.checks.recognising import code_of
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
    mark_scheme: str = ""
    attachments: dict[str, Any] = field(default_factory=dict)
    folder: Path | None = None
    """Its notebook's folder in `source/`, from which a check finds its data."""
    solution: str = ""
    """An answer's text in `source/`."""
    answers: list[Slot] = field(default_factory=list, repr=False)
    """The answers that this cell's points are for. An answer that is marked by hand lists itself."""
    names: frozenset[str] = frozenset()
    """The functions and variables that this answer is asked to define."""

    @property
    def is_exercise(self) -> bool:
        return self.is_answer or self.points is not None

    @property
    def is_marked_by_hand(self) -> bool:
        return self.points is not None and not self.is_test

    @property
    def label(self) -> str:
        """What a student knows this cell as."""
        return self.checked_name or self.name

    @cached_property
    def checked_name(self) -> str:
        """The name that this cell checks, if it is one of `helpers.checks`."""
        return code_of(self.source).checked_name if self.is_test else ""

    @property
    def is_test(self) -> bool:
        return self.points is not None and self.kind == "code" and not self.is_answer and not self.is_task

    @cached_property
    def table(self) -> Table | None:
        if not self.is_test:
            return None
        try:
            table = read_table(self.source, self.folder)
            if table:
                table.calls()
            return table
        except Exception as error:
            raise CourseError(f"The test cell {self.name} is broken, so nothing can be graded: {error!r}") from error

    @cached_property
    def flags(self) -> dict[str, Any]:
        flags: dict[str, Any] = {
            "cell_type": self.kind,
            "checksum": self.checksum,
            "grade": self.points is not None and not self.is_task,
            "grade_id": self.name,
            "locked": not self.is_answer,
            "schema_version": 3,
            "solution": self.is_answer,
            "task": self.is_task,
        }
        if self.points is not None:
            flags["points"] = self.points
        return flags
