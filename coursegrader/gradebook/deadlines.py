"""Deadlines, extensions and late penalties. The gradebook holds UTC; people type and read the course's time."""

import warnings
from datetime import datetime, timedelta

from nbgrader.api import Assignment, Grade, Gradebook, SubmittedAssignment, SubmittedNotebook
from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy import func, select
from sqlalchemy.exc import SAWarning

from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError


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
