"""Where each imported submission came from. Grades and feedback go back by the same ids."""

import json
from dataclasses import dataclass
from pathlib import Path

from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError

FORMAT = 1


@dataclass
class Origin:
    lms: str
    number: str
    """Canvas's user id, or Moodle's participant id, which holds for one assignment only."""
    prefix: str
    """The start of the student's entries in the download, up to the name of the file that they uploaded."""
    late: bool = False
    digest: str = ""
    """Of the files last imported. While they stay the same, the instructor's own corrections stand."""
    modified: str = ""
    """The time last imported, as Moodle wrote it."""


def _path(course: Course, assignment: str) -> Path:
    return course.root / "imported" / f"{assignment}.json"


def load_origins(course: Course, assignment: str) -> dict[str, Origin]:
    if not (path := _path(course, assignment)).exists():
        return {}
    stored = json.loads(path.read_bytes())
    if stored["format"] != FORMAT:
        raise CourseError(f"{path} was written by a newer release of this course. Upgrade, to read it.")
    return {student: Origin(**fields) for student, fields in stored["students"].items()}


def save_origins(course: Course, assignment: str, origins: dict[str, Origin]) -> None:
    path = _path(course, assignment)
    path.parent.mkdir(exist_ok=True)
    students = {student: vars(origin) for student, origin in origins.items()}
    path.with_suffix(".part").write_text(json.dumps({"format": FORMAT, "students": students}, indent=1))
    path.with_suffix(".part").replace(path)
