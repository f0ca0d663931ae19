"""Where each student stands on an assignment: the one reading of the gradebook behind feedback, report and exports."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from nbgrader.api import BaseCell, Comment, Grade, Gradebook, Notebook, SubmittedNotebook
from sqlalchemy import select

from coursegrader.gradebook.deadlines import apply_late_penalties
from coursegrader.gradebook.opening import open_gradebook
from coursegrader.gradebook.register import ensure_registered
from coursegrader.model.course import Course
from coursegrader.model.freshness import failure_note, is_graded
from coursegrader.model.record import Record

CellKey = tuple[str, str]
"""A notebook's name and a cell's."""


class Status(StrEnum):
    GRADED = "graded"
    AWAITING = "awaiting manual marks"
    UNGRADED = "ungraded"
    FAILED = "failed"
    MISSING = "missing"


@dataclass
class Mark:
    auto: float | None
    manual: float | None
    score: float
    flagged: bool

    @property
    def is_pending(self) -> bool:
        return self.auto is None and self.manual is None


@dataclass
class Standing:
    student: str
    autograded: Path
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_id: str = ""
    status: Status = Status.MISSING
    cause: str = ""
    submitted_at: datetime | None = None
    seconds_late: float = 0
    penalties: dict[str, float] = field(default_factory=dict)
    marks: dict[CellKey, Mark] = field(default_factory=dict)
    comments: dict[CellKey, str] = field(default_factory=dict)
    to_remark: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.student})" if self.name else self.student

    @property
    def has_score(self) -> bool:
        return self.status in (Status.GRADED, Status.AWAITING)

    @property
    def raw_score(self) -> float:
        return round(sum((mark.score for mark in self.marks.values()), 0.0), 6)

    @property
    def penalty(self) -> float:
        return round(sum(self.penalties.values(), 0.0), 6)

    @property
    def score(self) -> float:
        return round(max(self.raw_score - self.penalty, 0.0), 6)


@dataclass
class Standings:
    assignment: str
    due: datetime | None
    most_points: float
    students: dict[str, Standing]


def read_standings(course: Course, assignment: str) -> Standings:
    """Late penalties are brought up to date first, since a manual mark changes them."""
    with course.locked():
        ensure_registered(course, assignment)
        with open_gradebook(course) as gradebook:
            apply_late_penalties(course, gradebook, assignment)
            return _read(course, gradebook, assignment)


def stored_scores(course: Course, assignment: str) -> dict[str, float]:
    """The last score of everyone who has had one, whether or not it is stale."""
    ensure_registered(course, assignment)
    with open_gradebook(course) as gradebook:
        students = _read(course, gradebook, assignment).students
    return {who: s.score for who, s in students.items() if not all(mark.is_pending for mark in s.marks.values())}


def _read(course: Course, gradebook: Gradebook, name: str) -> Standings:
    assignment = gradebook.find_assignment(name)
    handed_in = {student for _, student in course.find("submitted", name)}
    roster = {student.id: student for student in gradebook.students}
    students = {who: Standing(who, course.folder("autograded", name, who)) for who in sorted({*roster, *handed_in})}
    for who, student in roster.items():
        standing = students[who]
        standing.first_name, standing.last_name = student.first_name or "", student.last_name or ""
        standing.email, standing.lms_id = student.email or "", student.lms_user_id or ""
    owners = {submission.id: students[submission.student_id] for submission in assignment.submissions}
    for submission in assignment.submissions:
        owners[submission.id].submitted_at = submission.timestamp
        owners[submission.id].seconds_late = submission.total_seconds_late if assignment.duedate else 0

    copies = select(SubmittedNotebook.assignment_id, Notebook.name).join(SubmittedNotebook.notebook)
    copies = copies.where(Notebook.assignment_id == assignment.id)
    for owner, notebook, penalty in gradebook.db.execute(copies.add_columns(SubmittedNotebook.late_submission_penalty)):
        owners[owner].penalties[notebook] = penalty or 0.0
    grades = copies.join(SubmittedNotebook.grades).join(Grade.cell)
    columns = (BaseCell.name, Grade.auto_score, Grade.manual_score, Grade.score, Grade.needs_manual_grade)
    for owner, notebook, cell, *values in gradebook.db.execute(grades.add_columns(*columns)):
        owners[owner].marks[notebook, cell] = Mark(*values)
    comments = copies.join(SubmittedNotebook.comments).join(Comment.cell).where(Comment.manual_comment != "")
    for owner, notebook, cell, text in gradebook.db.execute(
        comments.add_columns(BaseCell.name, Comment.manual_comment)
    ):
        owners[owner].comments[notebook, cell] = text

    notebooks = [notebook.name for notebook in assignment.notebooks]
    for who, standing in students.items():
        if standing.marks and is_graded(notebooks, course.folder("submitted", name, who), standing.autograded):
            standing.to_remark = _to_remark(standing)
            pending = standing.to_remark or any(mark.is_pending for mark in standing.marks.values())
            standing.status = Status.AWAITING if pending else Status.GRADED
        elif who in handed_in and (note := failure_note(standing.autograded)).exists():
            standing.status, standing.cause = Status.FAILED, note.read_text("utf-8").strip()
        elif who in handed_in:
            standing.status = Status.UNGRADED
    return Standings(name, assignment.duedate, assignment.max_score, students)


def _to_remark(standing: Standing) -> list[str]:
    """Cells whose answer changed after it was marked, and that no marker has looked at since."""
    flagged = [key for key, mark in standing.marks.items() if mark.flagged and mark.manual is not None]
    records = {notebook: Record.load(standing.autograded, notebook) or Record("") for notebook, _ in flagged}
    return [cell for notebook, cell in flagged if cell in records[notebook].rewritten]
