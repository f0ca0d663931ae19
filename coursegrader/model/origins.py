"""Where each imported submission came from. Grades and feedback go back by the same ids."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path

import msgspec

from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError

FORMAT = 1


class LmsName(StrEnum):
    CANVAS = "canvas"
    MOODLE = "moodle"


@dataclass
class Origin:
    lms: LmsName
    number: str
    """Canvas's user id or anonymous id, or Moodle's id of a group or of a participant in this one assignment."""
    prefix: str
    """The start of the student's entries in the download, up to the name of the file that they uploaded."""
    late: bool = False
    digest: str = ""
    """Of the files last imported. While they stay the same, the instructor's own corrections stand."""
    modified: str = ""
    """The time last imported, as Moodle wrote it."""
    due: str = ""
    """The student's own deadline last imported, as Moodle wrote it."""
    attachment: str = ""
    """The name of the uploaded file that follows the prefix."""
    earlier_time: datetime | None = None
    """The time of the upload before, which is kept when a new one comes with no time of its own."""
    stands_in: bool = False
    """Whether the gradebook's student is a group or an anonymous author, and so no member of the class."""
    members: list[str] = field(default_factory=list)
    """The students for whom it stands in, as far as they are known."""

    def lacks_time(self, recorded: datetime | None) -> bool:
        """Whether the work may be later than the recorded time of submission says."""
        if recorded is None:
            return self.late
        return recorded == self.earlier_time


@dataclass
class _Stored:
    format: int
    students: dict[str, Origin]
    column: str = ""


def _path(course: Course, assignment: str) -> Path:
    return course.root / "imported" / f"{assignment}.json"


def _load(course: Course, assignment: str) -> _Stored:
    path = _path(course, assignment)
    if not path.exists():
        return _Stored(FORMAT, {})
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=_Stored)
    except msgspec.DecodeError as error:
        raise CourseError(f"{path} is damaged, or from a newer release of this course: {error}.") from error
    if stored.format != FORMAT:
        raise CourseError(f"{path} was written by a newer release of this course. Upgrade, to read it.")
    return stored


def _save(course: Course, assignment: str, stored: _Stored) -> None:
    path = _path(course, assignment)
    path.parent.mkdir(exist_ok=True)
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(msgspec.json.format(msgspec.json.encode(stored), indent=1))
    unfinished.replace(path)


def load_origins(course: Course, assignment: str) -> dict[str, Origin]:
    return _load(course, assignment).students


def save_origins(course: Course, assignment: str, origins: dict[str, Origin]) -> None:
    _save(course, assignment, _Stored(FORMAT, origins, load_column(course, assignment)))


def load_column(course: Course, assignment: str) -> str:
    """The heading of the column that the instructor last named for this assignment."""
    return _load(course, assignment).column


def save_column(course: Course, assignment: str, heading: str) -> None:
    _save(course, assignment, _Stored(FORMAT, load_origins(course, assignment), heading))
