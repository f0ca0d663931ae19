"""Where each imported submission came from. Grades and feedback go back by the same ids."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from coursegrader.model import stored
from coursegrader.model.course import Course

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
    attachment: str = ""
    """The name of the uploaded file that follows the prefix."""
    earlier_time: datetime | None = None
    """The time of the upload before, which is kept when a new one comes with no time of its own."""
    stands_in: bool = False
    """Whether the gradebook's student is a group or an anonymous author, and so no member of the class."""
    members: list[str] = field(default_factory=list)
    """The students whose work it is, as far as they are known, if it is a group's or anonymous."""
    rows: list[str] = field(default_factory=list)
    """The system's numbers for a group's members. Moodle's differ from one assignment to the next."""
    replaced: list[str] = field(default_factory=list)
    """Digests of the uploads that came before, by which an old download is known."""

    def lacks_time(self, recorded: datetime | None) -> bool:
        """Whether the work may be later than the recorded time of submission says."""
        if recorded is None:
            # Canvas flags whatever is late. A Moodle download says nothing either way.
            return self.late or self.lms == LmsName.MOODLE
        return recorded == self.earlier_time


@dataclass
class _Imports:
    students: dict[str, Origin]
    column: str = ""


def _path(course: Course, assignment: str) -> Path:
    return course.root / "imported" / f"{assignment}.json"


def _load(course: Course, assignment: str) -> _Imports:
    return stored.load(_path(course, assignment), _Imports, FORMAT) or _Imports({})


def load_origins(course: Course, assignment: str) -> dict[str, Origin]:
    return _load(course, assignment).students


def save_origins(course: Course, assignment: str, origins: dict[str, Origin]) -> None:
    stored.save(_path(course, assignment), _Imports(origins, load_column(course, assignment)), FORMAT)


def load_column(course: Course, assignment: str) -> str:
    """The heading of the column that the instructor last named for this assignment."""
    return _load(course, assignment).column


def save_column(course: Course, assignment: str, heading: str) -> None:
    stored.save(_path(course, assignment), _Imports(load_origins(course, assignment), heading), FORMAT)


def graded_as(course: Course, assignment: str) -> dict[str, str]:
    """For each member of a group and each anonymous author, the student under whom their work is graded."""
    origins = load_origins(course, assignment)
    return {member: student for student, origin in origins.items() for member in origin.members if member != student}


def confirm_times(course: Course, assignment: str, students: Iterable[str]) -> None:
    """The recorded time is now that of the present upload, even if it is the same as the last one's."""
    origins = load_origins(course, assignment)
    doubted = [origins[student] for student in students if student in origins and origins[student].earlier_time]
    for origin in doubted:
        origin.earlier_time = None
    if doubted:
        save_origins(course, assignment, origins)


def stand_ins(course: Course) -> set[str]:
    """The gradebook's students that are groups or anonymous authors of some assignment."""
    students = set()
    for assignment in course.assignments():
        students |= {student for student, origin in load_origins(course, assignment).items() if origin.stands_in}
    return students
