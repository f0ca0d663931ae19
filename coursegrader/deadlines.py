"""Deadlines, extensions and late penalties. The gradebook holds UTC; people type and read the course's time."""

import warnings
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dateutil import parser, tz
from nbgrader.api import Assignment, Grade, Gradebook, SubmittedAssignment, SubmittedNotebook
from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy import func, select
from sqlalchemy.exc import SAWarning

from coursegrader.course import Course
from coursegrader.errors import CourseError
from coursegrader.settings import Deadlines

_END_OF_DAY = datetime(1, 1, 1, 23, 59, 59)


def course_zone(course: Course) -> tzinfo:
    name = Deadlines(config=course.config).timezone
    return _zone(name) if name else tz.tzlocal()


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise CourseError(f"{name!r} is not a time zone. Use a name such as America/Chicago.") from error


def read_time(text: str, zone: tzinfo) -> datetime:
    """A time as people write it, in naive UTC. A date alone means the end of that day."""
    rest, _, last = text.strip().rpartition(" ")
    if "/" in last and last[0].isalpha():
        text, zone = rest, _zone(last)
    try:
        with warnings.catch_warnings(action="error"):  # dateutil only warns of a zone that it does not know.
            moment = parser.parse(text, default=datetime(1, 1, 1)) if ":" in text or "m" in text[-2:].lower() else None
            moment = moment or parser.parse(text, default=_END_OF_DAY)
            day_first = parser.parse(text, default=moment, dayfirst=True)
    except (ValueError, OverflowError, Warning) as error:
        raise CourseError(f"{text!r} is not a time. Write it as 2027-02-24 18:00.") from error
    if moment.year == 1 or (day_first != moment and not text.strip()[:4].isdigit()):
        raise CourseError(f"{text!r} could be more than one date. Write it as 2027-02-24 18:00.")
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC).replace(tzinfo=None)


def show_time(moment: datetime, zone: tzinfo) -> str:
    return moment.replace(tzinfo=UTC).astimezone(zone).strftime("%A %Y-%m-%d %H:%M %Z (UTC%z)")


def extend(gradebook: Gradebook, assignment: str, student: str, days: float) -> datetime:
    """Give a student more time, before or after they submit, and return their deadline."""
    if gradebook.find_assignment(assignment).duedate is None:
        raise CourseError(f"{assignment} has no deadline to extend. Set one with `course deadline`.")
    gradebook.update_or_create_student(student)
    extension = timedelta(days=days) or None
    with warnings.catch_warnings(action="ignore", category=SAWarning):  # nbgrader's own, on adding a submission.
        return gradebook.update_or_create_submission(assignment, student, extension=extension).duedate


def apply_late_penalties(course: Course, gradebook: Gradebook, assignment: str) -> None:
    """Recompute each penalty from the score as it stands now, manual marks included."""
    rule = AssignLatePenalties(config=course.config).plugin_class(config=course.config)
    gradebook.db.expire_all()
    chosen = select(SubmittedNotebook, SubmittedAssignment).join(SubmittedNotebook.assignment)
    rows = gradebook.db.execute(chosen.join(Assignment).where(Assignment.name == assignment)).all()
    totals = select(Grade.notebook_id, func.sum(Grade.score)).group_by(Grade.notebook_id)
    scores = {notebook: score for notebook, score in gradebook.db.execute(totals)}  # noqa: C416
    for notebook, submission in rows:
        score, penalty = scores.get(notebook.id, 0), None
        if submission.assignment.duedate and submission.total_seconds_late > 0:
            penalty = rule.late_submission_penalty(submission.student_id, score, submission.total_seconds_late)
        notebook.late_submission_penalty = None if penalty is None else min(max(penalty, 0), score)
    gradebook.db.commit()
