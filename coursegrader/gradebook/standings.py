"""The one reading of the gradebook, and the one definition of a final score. It writes nothing."""

from datetime import timedelta

from nbgrader.api import Assignment, BaseCell, Comment, Grade, Gradebook, Notebook, Student
from nbgrader.api import SubmittedAssignment as Submission
from nbgrader.api import SubmittedNotebook as Copy
from sqlalchemy import select

from coursegrader.gradebook.cells import Cells, find_assignment, is_source_ahead, recorded_cells, source_cells
from coursegrader.gradebook.lateness import Lateness, stamp_zones
from coursegrader.gradebook.opening import has_gradebook, open_gradebook
from coursegrader.gradebook.schemes import edited_schemes
from coursegrader.model.adjustments import Drop, load_adjustments
from coursegrader.model.course import Course
from coursegrader.model.errors import Ungradable
from coursegrader.model.freshness import Dependencies, failure_note
from coursegrader.model.origins import load_origins
from coursegrader.model.record import Record, held_result, load_records
from coursegrader.model.stamps import stamp_in, submission_time
from coursegrader.model.standing import CellKey, Mark, Standing, Standings, Status
from coursegrader.model.ticks import Reasons


def read_standings(course: Course, assignment: str, only: str | None = None) -> Standings:
    """Of everyone who is in the gradebook or has handed in, or of only one student."""
    if not has_gradebook(course):
        return _Reading(course, assignment, None, only).standings()
    with open_gradebook(course) as gradebook:
        return _Reading(course, assignment, gradebook, only).standings()


class _Reading:
    def __init__(self, course: Course, name: str, gradebook: Gradebook | None, only: str | None) -> None:
        self.course = course
        self.name = name
        self.only = only
        self.adjustments = load_adjustments(course, name)
        self.origins = load_origins(course, name)
        self.zones = stamp_zones(course)
        self.handed_in = set(course.students("submitted", name)) if only is None else set()
        if only is not None and course.folder("submitted", name, only).is_dir():
            self.handed_in.add(only)
        self.students: dict[str, Standing] = {}
        self.extensions: dict[str, timedelta | None] = {}
        self.flagged: set[tuple[str, CellKey]] = set()

        assignment = find_assignment(gradebook, name) if gradebook else None
        self.cells = recorded_cells(assignment) if assignment else Cells()
        if not self.cells.notebooks:
            if assignment is None:
                course.require(name)
            self.cells = source_cells(course, name)
        self.is_source_ahead = is_source_ahead(course, name, self.cells)
        self.reasons = Reasons(course, name)
        self.edited_schemes = edited_schemes(course, name, self.reasons.rubrics)
        self.dependencies = Dependencies(course, name, self.cells.digests(), course.config)
        self.lateness = Lateness(course, assignment.duedate if assignment else None, self.adjustments, self.origins)
        self.dropped = {
            (notebook, cell): drop
            for notebook, drops in self.adjustments.dropped.items()
            for cell, drop in drops.items()
            if (notebook, cell) in self.cells.points
        }
        for student in self.handed_in:
            self._add(student)
        if gradebook:
            self._read_roster(gradebook)
        # Records first. Grading may be going on, and it stores a student's points before their record appears.
        for standing in self.students.values():
            standing.records = load_records(standing.autograded, self.cells.notebooks)
        if gradebook and assignment:
            self._read_marks(gradebook, assignment)

    def standings(self) -> Standings:
        for standing in self.students.values():
            standing.due = self.lateness.due(standing.student, self.extensions.get(standing.student))
            standing.status, standing.cause = self._judge(standing)
        points = {key: most for key, most in self.cells.points.items() if self.dropped.get(key) != Drop.REMOVED}
        return Standings(self.name, self.lateness.deadline, points, self.dropped, dict(sorted(self.students.items())))

    def _add(self, student: str) -> Standing:
        if student not in self.students:
            self.students[student] = Standing(student, self.course.folder("autograded", self.name, student))
        return self.students[student]

    def _read_roster(self, gradebook: Gradebook) -> None:
        roster = select(Student.id, Student.first_name, Student.last_name, Student.email, Student.lms_user_id)
        if self.only is not None:
            roster = roster.where(Student.id == self.only)
        for student, *details in gradebook.db.execute(roster):
            standing = self._add(student)
            standing.first_name, standing.last_name, standing.email, standing.lms_id = (d or "" for d in details)

    def _read_marks(self, gradebook: Gradebook, assignment: Assignment) -> None:
        submissions = select(Submission.student_id).where(Submission.assignment_id == assignment.id)
        if self.only is not None:
            submissions = submissions.where(Submission.student_id == self.only)
        for student, extension in gradebook.db.execute(submissions.add_columns(Submission.extension)):
            self.extensions[student] = extension

        copies = submissions.join(Submission.notebooks).join(Copy.notebook).add_columns(Notebook.name, BaseCell.name)
        grades = copies.join(Copy.grades).join(Grade.cell)
        grades = grades.add_columns(Grade.auto_score, Grade.manual_score, Grade.extra_credit, Grade.needs_manual_grade)
        for student, notebook, cell, auto, manual, extra, is_flagged in gradebook.db.execute(grades):
            key = (notebook, cell)
            self._add(student).marks[key] = Mark(self.cells.points[key], auto, manual, extra or 0.0)
            if is_flagged:
                self.flagged.add((student, key))

        comments = copies.join(Copy.comments).join(Comment.cell).where(Comment.manual_comment != "")
        for student, notebook, cell, text in gradebook.db.execute(comments.add_columns(Comment.manual_comment)):
            self._add(student).comments[notebook, cell] = text

    def _judge(self, standing: Standing) -> tuple[Status, str]:
        student = standing.student
        was_graded = any(mark.auto is not None or mark.manual is not None for mark in standing.marks.values())
        if student not in self.handed_in and not (was_graded and standing.autograded.is_dir()):
            standing.marks.clear()
            standing.comments.clear()
            standing.records.clear()
            return Status.MISSING, ""
        self._set_aside_outdated(standing)
        self._apply_drops(standing)
        submitted = self.course.folder("submitted", self.name, student)
        if student not in self.handed_in and not submitted.is_dir():
            return Status.HELD, f"It was graded, but {submitted} is gone. Restore it, or delete {standing.autograded}."
        try:
            stamp = stamp_in(submitted)
            standing.submitted_at = submission_time(stamp, self.zones)
        except Ungradable as problem:
            return Status.FAILED, str(problem)
        self.lateness.charge(standing, self.cells.notebooks)
        origin = self.origins.get(student)
        is_unreadable = stamp.strip() and not standing.submitted_at
        standing.lacks_time = bool(is_unreadable or (origin and origin.lacks_time(standing.submitted_at)))

        note = failure_note(standing.autograded)
        if not standing.records and note.exists():
            return Status.FAILED, note.read_text("utf-8").strip()
        if change := self._change(standing):
            return Status.UNGRADED, f"{change} Run `course grade {self.name}`."
        if holds := self._holds(standing):
            return Status.HELD, " ".join(holds)
        if standing.to_remark:
            cells = ", ".join(standing.to_remark)
            return Status.AWAITING, f"The answer, points or rubric changed after marking. Mark again: {cells}."
        if unmarked := [cell for (_, cell), mark in standing.marks.items() if mark.is_pending]:
            return Status.AWAITING, f"Not yet marked: {', '.join(unmarked)}."
        return Status.GRADED, ""

    def _change(self, standing: Standing) -> str:
        if standing.student not in self.extensions:
            return "It has not been graded yet."
        if change := self.dependencies.change(standing.student, standing.records):
            return change
        if self.is_source_ahead:
            return "The tests or their points have been edited since it was graded."
        if any(self.reasons.files.ticks(standing.student, key) for key in self.edited_schemes):
            return "A marking scheme has been edited since it was marked."
        return ""

    def _set_aside_outdated(self, standing: Standing) -> None:
        for key, mark in standing.marks.items():
            notebook, cell = key
            record = standing.records.get(notebook, Record())
            is_rewritten = cell in record.rewritten and (standing.student, key) in self.flagged
            mark.is_outdated = is_rewritten or (mark.manual or 0) > mark.points or self.reasons.has_lost(standing, key)
            if is_rewritten and cell in record.questions:
                for answer in record.questions[cell].answer_cells:
                    standing.comments.pop((notebook, answer), None)

    def _apply_drops(self, standing: Standing) -> None:
        for key, drop in self.dropped.items():
            if key not in standing.marks:
                continue
            if drop == Drop.REMOVED:
                del standing.marks[key]
            else:
                mark = standing.marks[key]
                standing.marks[key] = Mark(mark.points, mark.points, None, 0 if mark.is_outdated else mark.extra)

    def _holds(self, standing: Standing) -> list[str]:
        student = standing.student
        holds = [hold for record in standing.records.values() for hold in record.holds]
        if holds and self.adjustments.accepted.get(student) == held_result(standing.records.values()):
            holds = []
        if standing.penalty and (authors := self.lateness.possible_authors(student)):
            holds.append(
                f"It is late and anonymous, and may be by {' or '.join(authors)}, who may hand in late. Import it "
                "again with names, or move the extension or excuse to the anonymous id."
            )
        is_flagged = self.lateness.is_flagged(standing)
        if not (is_flagged or standing.lacks_time) or not self.lateness.could_cost(student):
            return holds
        excuse = f"or waive the penalty with `course excuse {self.name} ID`."
        if standing.lacks_time and (is_flagged or standing.due):
            record = f"Record one with `course handed-in {self.name} ID TIME`"
            holds.append(f"It may be late, and has no time. {record}, {excuse}")
        elif is_flagged and standing.due is None:
            set_one = f"Set one with `course deadline {self.name} TIME`"
            holds.append(f"It is flagged late, but there is no deadline. {set_one}, {excuse}")
        return holds
