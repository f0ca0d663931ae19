"""Storing a graded submission, so that it is either whole or visibly absent.

A student counts as graded only while their autograded folder exists. The new folder is written aside, the old one
is taken away, the scores go into the gradebook in one transaction, and only then does the new folder appear.
"""

import os
import shutil
from pathlib import Path

from nbgrader.api import Comment, Grade, Gradebook, Student, SubmittedAssignment, SubmittedNotebook, new_uuid
from nbgrader.converters import Autograde
from sqlalchemy import Connection, and_, bindparam, or_, select

from coursegrader.gradebook.lateness import stamp_zones
from coursegrader.gradebook.remarking import Remarking
from coursegrader.model.assignment import Assignment, Graded
from coursegrader.model.course import Course
from coursegrader.model.errors import Ungradable
from coursegrader.model.files import write_files
from coursegrader.model.freshness import STALE_MARK, failure_note
from coursegrader.model.marked import questions_of
from coursegrader.model.master import Master
from coursegrader.model.record import SUFFIX, Basis, Record
from coursegrader.model.stamps import stamp_in, submission_time
from coursegrader.model.taught import load_hints, teach

# Plain statements on nbgrader's tables: its own methods commit one by one, and a student must be one transaction.
_GRADES, _COMMENTS = Grade.__table__, Comment.__table__
_SUBMISSIONS, _NOTEBOOKS = SubmittedAssignment.__table__, SubmittedNotebook.__table__
_SET_SCORE = (
    _GRADES.update()
    .where(_GRADES.c.cell_id == bindparam("cell"), _GRADES.c.notebook_id == bindparam("notebook"))
    .values(
        auto_score=bindparam("score"),
        needs_manual_grade=or_(bindparam("rewritten"), and_(bindparam("by_hand"), _GRADES.c.manual_score.is_(None))),
    )
)
_SET_COMMENT = (
    _COMMENTS.update()
    .where(_COMMENTS.c.cell_id == bindparam("cell"), _COMMENTS.c.notebook_id == bindparam("notebook"))
    .values(auto_comment=bindparam("text"))
)


class Store:
    def __init__(
        self, course: Course, gradebook: Gradebook, assignment: Assignment, bases: dict[str, dict[str, Basis]]
    ) -> None:
        self.course = course
        self.engine = gradebook.engine
        self.assignment = assignment
        self.bases = bases
        self.zones = stamp_zones(course)
        options = Autograde(course.folders, config=course.config)
        self.permissions = int(str(options.permissions), 8)
        self.may_add_students = options.create_student
        self.new = course.state / "new"
        self.old = course.state / "old"
        known = gradebook.find_assignment(assignment.name)
        self.assignment_id = known.id
        self.notebook_ids = {notebook.name: notebook.id for notebook in known.notebooks}
        self.graded_cells = {nb.name: {c.name: c.id for c in nb.grade_cells + nb.task_cells} for nb in known.notebooks}
        self.answer_cells = {
            nb.name: {c.name: c.id for c in nb.solution_cells + nb.task_cells} for nb in known.notebooks
        }
        self.questions = {master.name: questions_of(master) for master in assignment.masters}
        self.students = set(gradebook.db.scalars(select(Student.id)))
        self.hints = load_hints(course, assignment.name)
        self.remarking = Remarking(course, gradebook.engine, assignment.name, self.questions, bases)
        gradebook.db.commit()

    def admit(self, student: str) -> None:
        """Raise `Ungradable` if no result could be stored for this student. Any thread may ask."""
        if not self.may_add_students and student not in self.students:
            raise Ungradable("This student is not in the gradebook, and Autograde.create_student is off.")
        submission_time(stamp_in(self.course.folder("submitted", self.assignment.name, student)), self.zones)

    def save(self, student: str, graded: Graded) -> None:
        folder = self.course.folder("autograded", self.assignment.name, student)
        for name, record in graded.records.items():
            record.basis = self.bases[student][name]
            record.questions = self.questions[name]
            teach(self.hints, name, record)
        if student in self.students:
            self.remarking.compare(student, graded.records)
        for name, record in graded.records.items():
            graded.files[f"{name}{SUFFIX}"] = record.dump()
        self._write_aside(folder, graded)
        self._withdraw(folder)
        with self.engine.begin() as connection:
            copies = self._submission(connection, student)
            for master in self.assignment.masters:
                copy = copies[self.notebook_ids[master.name]]
                self._set_scores(connection, copy, master, graded.records[master.name])
        self.students.add(student)
        failure_note(folder).unlink(missing_ok=True)
        shutil.move(self.new, folder)

    def fail(self, student: str, cause: str) -> None:
        folder = self.course.folder("autograded", self.assignment.name, student)
        self.remarking.compare(student, {})
        self._withdraw(folder)
        failure_note(folder).write_text(cause + "\n", "utf-8", "replace")

    def _write_aside(self, folder: Path, graded: Graded) -> None:
        shutil.rmtree(self.new, ignore_errors=True)
        self.new.mkdir()
        write_files(self.new, graded.files)
        for name in graded.files:
            os.chmod(self.new / name, self.permissions)
        if self.course.folders.groupshared:
            os.chmod(self.new, 0o2775)
        if len(self.assignment.masters) < len(self.notebook_ids) and folder.exists():
            for path in folder.iterdir():  # With --notebook, the other notebooks' results stay.
                if path.is_file() and path.name not in (*graded.files, STALE_MARK):
                    shutil.copy(path, self.new)

    def _withdraw(self, folder: Path) -> None:
        folder.parent.mkdir(parents=True, exist_ok=True)
        if folder.exists():
            shutil.rmtree(self.old, ignore_errors=True)
            shutil.move(folder, self.old)
            shutil.rmtree(self.old)

    def _submission(self, connection: Connection, student: str) -> dict[str, str]:
        """The id of the student's copy of each notebook, with nbgrader's rows made if they are new."""
        if student not in self.students:
            connection.execute(Student.__table__.insert(), {"id": student})
        mine = (_SUBMISSIONS.c.assignment_id == self.assignment_id) & (_SUBMISSIONS.c.student_id == student)
        if submission := connection.scalar(select(_SUBMISSIONS.c.id).where(mine)):
            copies = select(_NOTEBOOKS.c.notebook_id, _NOTEBOOKS.c.id).where(
                _NOTEBOOKS.c.notebook_id.in_(self.notebook_ids.values()), _NOTEBOOKS.c.assignment_id == submission
            )
            return dict(connection.execute(copies).all())
        submission = new_uuid()
        row = {"id": submission, "assignment_id": self.assignment_id, "student_id": student}
        connection.execute(_SUBMISSIONS.insert(), row)
        notebooks = {notebook: new_uuid() for notebook in self.notebook_ids.values()}
        for name, notebook in self.notebook_ids.items():
            copy = notebooks[notebook]
            connection.execute(_NOTEBOOKS.insert(), {"id": copy, "assignment_id": submission, "notebook_id": notebook})
            for table, cells in ((_GRADES, self.graded_cells[name]), (_COMMENTS, self.answer_cells[name])):
                if cells:
                    connection.execute(
                        table.insert(), [{"cell_id": cell, "notebook_id": copy} for cell in cells.values()]
                    )
        return notebooks

    def _set_scores(self, connection: Connection, notebook: str, master: Master, record: Record) -> None:
        """Manual scores and comments are never touched. Only those that are out of date are flagged for review."""
        scores = []
        comments = []
        for slot in master.slots:
            for_marker = slot.name in record.answers or (slot.is_task and bool(record.filename))
            if slot.points is not None:
                score = None if for_marker else 0.0
                if slot.name in record.verdicts:
                    score = record.verdicts[slot.name].score
                row = {"cell": self.graded_cells[master.name][slot.name], "notebook": notebook, "score": score}
                scores.append(row | {"by_hand": score is None, "rewritten": slot.name in record.rewritten})
            if slot.is_answer:
                cell = self.answer_cells[master.name][slot.name]
                comments.append({"cell": cell, "notebook": notebook, "text": None if for_marker else "No response."})
        for statement, rows in ((_SET_SCORE, scores), (_SET_COMMENT, comments)):
            if rows:
                connection.execute(statement, rows)
