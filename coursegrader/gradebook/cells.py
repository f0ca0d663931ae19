"""An assignment's tests and points as the gradebook has them, and whether `source/` has moved on since."""

from dataclasses import dataclass, field
from pathlib import Path

from nbgrader.api import Assignment, Gradebook
from sqlalchemy import select

from coursegrader.model.course import Course
from coursegrader.model.digest import digest_of
from coursegrader.model.notebooks import flags_of, read_cells, text_of
from coursegrader.model.standing import CellKey


@dataclass
class Cells:
    points: dict[CellKey, float] = field(default_factory=dict)
    tests: dict[CellKey, str] = field(default_factory=dict)
    """The instructor's code that nbgrader tracks: tests and read-only cells."""
    stubs: dict[CellKey, str] = field(default_factory=dict)
    notebooks: list[str] = field(default_factory=list)

    def digests(self) -> dict[str, str]:
        """One for each notebook. Questions' wording is left out, since it cannot change a score."""
        digests = {}
        for notebook in self.notebooks:
            parts = []
            for part in (self.points, self.tests, self.stubs):
                parts.append(sorted(item for item in part.items() if item[0][0] == notebook))
            digests[notebook] = digest_of(parts)
        return digests


def find_assignment(gradebook: Gradebook, name: str) -> Assignment | None:
    return gradebook.db.scalar(select(Assignment).where(Assignment.name == name))


def recorded_cells(assignment: Assignment) -> Cells:
    cells = Cells()
    for notebook in assignment.notebooks:
        cells.notebooks.append(notebook.name)
        answers = {cell.name for cell in notebook.solution_cells}
        for cell in notebook.grade_cells + notebook.task_cells:
            cells.points[notebook.name, cell.name] = cell.max_score
        for cell in notebook.source_cells:
            if cell.name in answers:
                cells.stubs[notebook.name, cell.name] = cell.source
            elif cell.cell_type == "code":
                cells.tests[notebook.name, cell.name] = cell.source
    return cells


def source_cells(course: Course, assignment: str) -> Cells:
    cells = Cells()
    for path in course.source_notebooks(assignment):
        cells.notebooks.append(path.stem)
        for cell in read_cells(path):
            flags = flags_of(cell)
            key = (path.stem, flags.get("grade_id", ""))
            if flags.get("grade") or flags.get("task"):
                cells.points[key] = float(flags.get("points") or 0)
            is_tracked = flags.get("grade") or flags.get("locked")
            text = text_of(cell)
            # The gradebook has what nbgrader expands an AUTOTEST line into, so the two cannot be compared.
            if is_tracked and cell["cell_type"] == "code" and not flags.get("solution") and "AUTOTEST" not in text:
                cells.tests[key] = text
    return cells


def is_source_ahead(course: Course, assignment: str, recorded: Cells) -> bool:
    """Whether a test or its points were edited in `source/` and not yet generated."""
    source = source_cells(course, assignment)
    if source.points.items() <= recorded.points.items() and source.tests.items() <= recorded.tests.items():
        return False
    # An instructor's own preprocessor can make the two differ for good.
    return not is_noted_as_generated(course, assignment, recorded)


def _note(course: Course, assignment: str, recorded: Cells) -> tuple[Path, str]:
    sources = [(path.name, path.read_bytes()) for path in course.source_notebooks(assignment)]
    return course.root / ".course" / "generated" / assignment, digest_of((sources, recorded.digests()))


def is_noted_as_generated(course: Course, assignment: str, recorded: Cells) -> bool:
    path, digest = _note(course, assignment, recorded)
    return path.is_file() and path.read_text("utf-8") == digest


def note_as_generated(course: Course, assignment: str, recorded: Cells) -> None:
    path, digest = _note(course, assignment, recorded)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(digest, "utf-8")
