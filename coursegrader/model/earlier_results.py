"""What was marked in results that have no digest of the work: those of format 1, and those of plain nbgrader."""

from pathlib import Path

from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.freshness import STALE_MARK
from coursegrader.model.notebooks import flags_of, read_cells, text_of
from coursegrader.model.record import Record
from coursegrader.model.stamps import time_in

# Copying a class folder gives all its files new times, in any order.
_SECONDS_TO_COPY = 120


def record_from_notebook(autograded: Path, notebook: str) -> Record | None:
    """The answers in an autograded notebook. As nbgrader means it, any mark that is flagged may be for an older one."""
    try:
        cells = read_cells(autograded / f"{notebook}.ipynb")
    except (OSError, CourseError):
        return None
    record = Record()
    for cell in cells:
        flags = flags_of(cell)
        if flags.get("solution"):
            record.answers[flags["grade_id"]] = text_of(cell)
        if flags.get("grade") or flags.get("task"):
            record.rewritten.append(flags["grade_id"])
    return record


def looks_untouched(course: Course, assignment: str, student: str) -> bool:
    """Whether nothing says that the student has handed in again since they were graded."""
    submitted = course.folder("submitted", assignment, student)
    autograded = course.folder("autograded", assignment, student)
    graded = [path.lstat().st_mtime for path in autograded.glob("*.ipynb")]
    if not graded or (autograded / STALE_MARK).exists() or time_in(submitted) != time_in(autograded):
        return False
    return all(path.lstat().st_mtime < min(graded) + _SECONDS_TO_COPY for path in submitted.glob("*.ipynb"))


def complete_answers(old: Record, new: Record) -> None:
    """Such results hold an answer's own cell alone, though the marker also saw the cells that go on with it."""
    for name, text in new.answers.items():
        own_cell = old.answers.get(name, "").strip()
        if not own_cell or text.strip().startswith(f"{own_cell}\n"):
            old.answers[name] = text
