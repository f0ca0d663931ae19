"""Loading masters: the tests as the gradebook last recorded them, in the order in which students were given them."""

import json
from contextlib import suppress
from pathlib import Path

from nbgrader.api import Gradebook, Notebook
from nbgrader.preprocessors import IncludeHeaderFooter

from coursegrader.gradebook.markers import Markers
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.master import Given, Master, OtherNotebook, Place, traits_of
from coursegrader.model.slot import Slot
from helpers.checks.notebook import SavedCell, Unreadable, read_notebook

_ABSENT = SavedCell("raw", "")


def load_masters(course: Course, gradebook: Gradebook, assignment: str) -> list[Master]:
    everything = []
    for name in course.assignments():
        for path in course.source_notebooks(name):
            with suppress(CourseError):  # A broken draft must not stop the grading of another set.
                cells = _cells(path) + _cells(course.folder("release", name) / path.name)
                everything.append(OtherNotebook(name, path.stem, traits_of(cells)))
    masters = [_master(course, notebook) for notebook in gradebook.find_assignment(assignment).notebooks]
    for master in masters:
        master.others = [other for other in everything if (other.assignment, other.name) != (assignment, master.name)]
    return masters


def _cells(path: Path) -> list[SavedCell]:
    if not path.is_file():
        return []
    try:
        return read_notebook(str(path), path.read_bytes()).cells
    except Unreadable as problem:
        raise CourseError(str(problem)) from problem


def _master(course: Course, notebook: Notebook) -> Master:
    assignment = notebook.assignment.name
    kernelspec = json.loads(notebook.kernelspec or "{}")
    if kernelspec.get("language", "python") != "python":
        raise CourseError(f"{assignment} is written in {kernelspec['language']}; this course grades Python only.")
    filename = f"{notebook.name}.ipynb"
    frame = IncludeHeaderFooter(config=course.config)
    paths = [course.root / frame.header, course.folder("source", assignment) / filename, course.root / frame.footer]
    source = [cell for path in paths for cell in _cells(path)]
    release = _cells(course.folder("release", assignment) / filename)
    slots = _slots(course, notebook, source, release)
    untracked = [cell for cell in source + release if cell.grade_id not in slots]
    return Master(
        assignment,
        notebook.name,
        kernelspec,
        _places(slots, [release, source]),
        given_text={cell.source.strip() for cell in untracked},
        attachments={cell.source.strip(): cell.attachments for cell in untracked if cell.attachments},
    )


def _slots(course: Course, notebook: Notebook, source: list[SavedCell], release: list[SavedCell]) -> dict[str, Slot]:
    authored = {cell.grade_id: cell for cell in source}
    handed_out = {cell.grade_id: cell for cell in release}
    points = {cell.name: cell.max_score for cell in notebook.grade_cells + notebook.task_cells}
    answers = {cell.name for cell in notebook.solution_cells}
    tasks = {cell.name for cell in notebook.task_cells}
    markers = Markers(course.config)
    slots = {}
    for stored in notebook.source_cells:
        released = markers.visible(stored.source)
        written = authored.get(stored.name, _ABSENT)
        given = handed_out.get(stored.name, SavedCell(stored.cell_type, released))
        slot = slots[stored.name] = Slot(
            name=stored.name,
            cell_id=given.cell_id or written.cell_id,
            kind=stored.cell_type,
            source=stored.source,
            released=released,
            handed_out=given.source,
            checksum=stored.checksum,
            is_answer=stored.name in answers,
            is_task=stored.name in tasks,
            points=points.get(stored.name),
            attachments=given.attachments | written.attachments,
            folder=course.folder("source", notebook.assignment.name),
        )
        if slot.is_answer:
            slot.solution = written.source
            slot.mark_scheme = "\n".join(markers.scheme.text_in(written.source)).strip()
    return slots


def _places(slots: dict[str, Slot], versions: list[list[SavedCell]]) -> list[Place]:
    """The cells in the order of the first version that has every slot."""
    for cells in versions:
        tracked = [cell.grade_id for cell in cells if cell.grade_id in slots]
        if cells and sorted(tracked) == sorted(slots):
            return [slots.get(cell.grade_id) or Given(cell.cell_id, cell.kind, cell.source) for cell in cells]
    return list(slots.values())
