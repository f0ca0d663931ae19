"""The master of a notebook: its cells with their hidden tests, as the gradebook last recorded them."""

import ast
import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from nbformat import v4
from nbgrader.api import Gradebook, Notebook
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme

from coursegrader.course import Course
from coursegrader.errors import CourseError
from helpers.checks.code import parse
from helpers.checks.tables import Table, read_table

_MARK_SCHEME = re.compile(r"BEGIN MARK SCHEME[^\n]*\n(.*?)[^\n]*END MARK SCHEME", re.DOTALL)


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


@dataclass
class Master:
    assignment: str
    name: str
    kernelspec: dict[str, str]
    slots: list[Slot]
    given_text: set[str]
    """The instructor's cells that nbgrader does not track. They are the student's to change."""
    foreign: dict[str, str]
    """The assignment that each answer cell of the rest of the course belongs to."""

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr([(slot.name, slot.source, slot.points) for slot in self.slots]).encode()).hexdigest()


def load_masters(course: Course, gradebook: Gradebook, assignment: str) -> list[Master]:
    foreign = {
        name: other
        for other in course.assignments()
        if other != assignment
        for path in course.source_notebooks(other)
        for name in re.findall(r'"grade_id": "([^"]+)_test"', path.read_text("utf-8"))
    }
    return [_master(course, notebook, foreign) for notebook in gradebook.find_assignment(assignment).notebooks]


def _cells(path: Path) -> list[dict[str, Any]]:
    return list(json.loads(path.read_bytes())["cells"]) if path.exists() else []


def _master(course: Course, notebook: Notebook, foreign: dict[str, str]) -> Master:
    assignment, kernelspec = notebook.assignment.name, json.loads(notebook.kernelspec or "{}")
    if kernelspec.get("language", "python") != "python":
        raise CourseError(f"{assignment} is written in {kernelspec['language']}; this course grades Python only.")
    release = _cells(course.folder("release", assignment) / f"{notebook.name}.ipynb")
    cells = _cells(course.folder("source", assignment) / f"{notebook.name}.ipynb") + release
    authored: dict[str, dict[str, Any]] = {}
    for cell in cells:
        authored.setdefault(cell["metadata"].get("nbgrader", {}).get("grade_id", ""), cell)
    handed_out = {cell["metadata"].get("nbgrader", {}).get("grade_id"): cell["source"] for cell in release}
    points = {cell.name: cell.max_score for cell in notebook.grade_cells + notebook.task_cells}
    answers, tasks = ({cell.name for cell in group} for group in (notebook.solution_cells, notebook.task_cells))
    clearers = [clear(config=course.config, enforce_metadata=False) for clear in (ClearHiddenTests, ClearMarkScheme)]

    slots = []
    for stored in notebook.source_cells:
        released = v4.nbbase.NotebookNode(source=stored.source, metadata={})
        for clearer in clearers:
            clearer.preprocess_cell(released, {}, 0)
        cell = authored.get(stored.name, {})
        scheme = _MARK_SCHEME.search("".join(cell.get("source", ""))) if stored.name in answers else None
        slots.append(
            Slot(
                name=stored.name,
                cell_id=cell.get("id", ""),
                kind=stored.cell_type,
                source=stored.source,
                released=released.source,
                handed_out="".join(handed_out.get(stored.name, released.source)),
                checksum=stored.checksum,
                is_answer=stored.name in answers,
                is_task=stored.name in tasks,
                points=points.get(stored.name),
                mark_scheme=scheme[1].strip() if scheme else "",
            )
        )
    order = list(authored)
    if all(slot.name in order for slot in slots):
        slots.sort(key=lambda slot: order.index(slot.name))
    names = {slot.name for slot in slots}
    untracked = [cell for cell in cells if cell["metadata"].get("nbgrader", {}).get("grade_id") not in names]
    given = {"".join(cell["source"]).strip() for cell in untracked}
    return Master(assignment, notebook.name, kernelspec, slots, given, foreign)
