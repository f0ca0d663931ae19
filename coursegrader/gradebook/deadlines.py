"""Setting deadlines and extensions, and keeping nbgrader's own columns about lateness in step."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from nbgrader.api import Gradebook, SubmittedAssignment, SubmittedNotebook
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from coursegrader.gradebook.catching_up import catch_up
from coursegrader.gradebook.cells import find_assignment
from coursegrader.gradebook.opening import open_gradebook
from coursegrader.gradebook.standings import read_standings
from coursegrader.model.adjustments import adjusting
from coursegrader.model.course import Course
from coursegrader.model.standing import Standings


def set_deadline(course: Course, assignment: str, due: datetime | None) -> None:
    """Extensions stay as they are, and count from whatever deadline there is."""
    with course.locked(), open_gradebook(course) as gradebook:
        known = find_assignment(gradebook, assignment)
        if known is None:
            course.require(assignment)
            known = gradebook.add_assignment(assignment)
        known.duedate = due
        gradebook.db.commit()


def set_due(course: Course, assignment: str, deadlines: dict[str, datetime | None]) -> None:
    """Give students deadlines of their own, or with None take them away. The later of that and the class's counts."""
    with adjusting(course, assignment) as adjustments:
        for student, due in deadlines.items():
            adjustments.own_deadlines.pop(student, None)
            if due:
                adjustments.own_deadlines[student] = due


def extend(course: Course, assignment: str, students: Iterable[str], days: float) -> None:
    """The gradebook holds an extension on a submission, and one made early would stop cells being added or removed."""
    with adjusting(course, assignment) as adjustments, open_gradebook(course) as gradebook:
        submissions = _submissions(gradebook, assignment)
        for student in students:
            gradebook.update_or_create_student(student)
            adjustments.extensions.pop(student, None)
            if student in submissions:
                submissions[student].extension = timedelta(days=days) or None
            elif days:
                adjustments.extensions[student] = days
        gradebook.db.commit()


def remove_empty_submissions(course: Course, assignment: str) -> None:
    """One that was made only to hold an extension stops cells being added or removed. The extension is kept."""
    with course.locked(), open_gradebook(course) as gradebook:
        submissions = _submissions(gradebook, assignment)
        graded = set(course.students("autograded", assignment))
        empty = {who: row for who, row in submissions.items() if who not in graded and _is_untouched(row)}
        with adjusting(course, assignment) as adjustments:
            for student, submission in empty.items():
                if submission.extension:
                    adjustments.extensions[student] = submission.extension / timedelta(days=1)
        for student in empty:
            gradebook.remove_submission(assignment, student)


def _is_untouched(submission: SubmittedAssignment) -> bool:
    for copy in submission.notebooks:
        scores = [
            score for grade in copy.grades for score in (grade.auto_score, grade.manual_score, grade.extra_credit)
        ]
        if any(score is not None for score in scores) or any(comment.manual_comment for comment in copy.comments):
            return False
    return True


def settle(course: Course, assignment: str, current: Standings | None = None) -> Standings:
    """Copy times, extensions and penalties into the gradebook, for programs that read it without us."""
    with adjusting(course, assignment) as adjustments:
        if catch_up(course, assignment):
            current = None
        standings = current or read_standings(course, assignment)
        with open_gradebook(course) as gradebook:
            for student, submission in _submissions(gradebook, assignment).items():
                standing = standings.students.get(student)
                if student in adjustments.extensions:
                    submission.extension = timedelta(days=adjustments.extensions.pop(student))
                if not (standing and standing.records):
                    continue
                submission.timestamp = standing.submitted_at
                for copy in submission.notebooks:
                    copy.late_submission_penalty = standing.penalties.get(copy.notebook.name) or None
            gradebook.db.commit()
    return standings


def _submissions(gradebook: Gradebook, assignment: str) -> dict[str, SubmittedAssignment]:
    known = find_assignment(gradebook, assignment)
    if known is None:
        return {}
    rows = select(SubmittedAssignment).where(SubmittedAssignment.assignment_id == known.id)
    rows = rows.options(selectinload(SubmittedAssignment.notebooks).selectinload(SubmittedNotebook.notebook))
    return {submission.student_id: submission for submission in gradebook.db.scalars(rows)}
