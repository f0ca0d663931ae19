"""The master of a notebook: its cells with their hidden tests, as the gradebook last recorded them."""

import json
import re
from pathlib import Path
from typing import Any

from nbformat import v4
from nbgrader.api import Gradebook, Notebook
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme

from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.master import Master
from coursegrader.model.slot import Slot

_MARK_SCHEME = re.compile(r"BEGIN MARK SCHEME[^\n]*\n(.*?)[^\n]*END MARK SCHEME", re.DOTALL)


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
