"""Reading and writing one question's marks across a class, in the columns that Formgrader uses."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from nbgrader.api import BaseCell, Comment, Grade, Notebook, Student
from nbgrader.api import SubmittedAssignment as Submission
from nbgrader.api import SubmittedNotebook as Copy
from sqlalchemy import ColumnElement, Connection, NullPool, Select, Table, create_engine, select
from sqlalchemy.exc import DBAPIError

from coursegrader.gradebook.cells import find_assignment
from coursegrader.gradebook.opening import has_gradebook, open_gradebook
from coursegrader.model.course import Course
from coursegrader.model.errors import CourseError
from coursegrader.model.history import Given
from coursegrader.model.standing import CellKey

_GRADES, _COMMENTS = Grade.__table__, Comment.__table__
_CELLS = BaseCell.__table__


@dataclass
class Entry:
    """One student's mark on one question."""

    id: str
    """Random, so it gives away neither a name nor its place in the alphabet."""
    student: str
    name: str
    auto: float | None
    manual: float | None
    extra: float
    is_flagged: bool
    comment_id: str | None = None
    comment: str = ""


class MarkBook:
    def __init__(self, course: Course, assignment: str) -> None:
        not_graded = CourseError(f"Nothing of {assignment} has been graded yet. Run `course grade {assignment}` first.")
        if not has_gradebook(course):
            raise not_graded
        with open_gradebook(course) as gradebook:
            known = find_assignment(gradebook, assignment)
            if known is None or not known.notebooks:
                raise not_graded
            self.id: str = known.id
            # No connection stays open, so a gradebook that is restored from a backup is the one written to.
            self.engine = create_engine(gradebook.engine.url, poolclass=NullPool)

    def entries(self, key: CellKey, ids: list[str] | None = None) -> list[Entry]:
        cells = self._cells(key)
        query = select(
            Student.id.label("student"),
            Student.first_name,
            Student.last_name,
            _GRADES,
            _COMMENTS.c.id.label("comment_id"),
            _COMMENTS.c.manual_comment,
        )
        query = query.select_from(_GRADES).join(Copy, Copy.id == _GRADES.c.notebook_id)
        query = query.join(Submission, Submission.id == Copy.assignment_id)
        query = query.join(Student, Student.id == Submission.student_id)
        query = query.outerjoin(_COMMENTS, (_COMMENTS.c.notebook_id == Copy.id) & _COMMENTS.c.cell_id.in_(cells))
        query = query.where(_GRADES.c.cell_id.in_(cells)).order_by(_GRADES.c.id)
        if ids is not None:
            query = query.where(_GRADES.c.id.in_(ids))
        with self._transaction() as connection:
            rows = connection.execute(query).all()
        return [
            Entry(
                id=row.id,
                student=row.student,
                name=f"{row.first_name or ''} {row.last_name or ''}".strip(),
                auto=row.auto_score,
                manual=row.manual_score,
                extra=row.extra_credit or 0.0,
                is_flagged=row.needs_manual_grade,
                comment_id=row.comment_id,
                comment=row.manual_comment or "",
            )
            for row in rows
        ]

    def mark(self, entry: Entry, score: float | None, comment: str) -> bool:
        """False, with nothing written, if the mark is no longer as `entry` has it. Formgrader takes no lock."""
        with self._transaction() as connection:
            if not _replace_score(connection, entry, score, is_flagged=score is None and entry.auto is None):
                return False
            if comment != entry.comment:
                statement = _COMMENTS.update().where(_COMMENTS.c.id == entry.comment_id)
                connection.execute(statement.values(manual_comment=comment or None))
        return True

    def given(self, student: str, key: CellKey) -> Given:
        """A cell may take a score, a comment or both."""
        given = Given()
        with self._transaction() as connection:
            if grade := connection.execute(select(_GRADES).where(self._of(_GRADES, student, key))).first():
                given = Given(grade.manual_score, grade.extra_credit, is_flagged=grade.needs_manual_grade)
            comment = select(_COMMENTS.c.manual_comment).where(self._of(_COMMENTS, student, key))
            given.comment = connection.scalar(comment) or ""
        return given

    def restore(self, student: str, key: CellKey, given: Given) -> None:
        grade = _GRADES.update().where(self._of(_GRADES, student, key))
        comment = _COMMENTS.update().where(self._of(_COMMENTS, student, key))
        with self._transaction() as connection:
            connection.execute(
                grade.values(manual_score=given.score, extra_credit=given.extra, needs_manual_grade=given.is_flagged)
            )
            connection.execute(comment.values(manual_comment=given.comment or None))

    def _cells(self, key: CellKey) -> Select:
        notebook, cell = key
        notebooks = select(Notebook.id).where(Notebook.assignment_id == self.id, Notebook.name == notebook)
        return select(_CELLS.c.id).where(_CELLS.c.notebook_id.in_(notebooks), _CELLS.c.name == cell)

    def _of(self, table: Table, student: str, key: CellKey) -> ColumnElement[bool]:
        copies = select(Copy.id).join(Copy.assignment)
        copies = copies.where(Submission.assignment_id == self.id, Submission.student_id == student)
        return table.c.cell_id.in_(self._cells(key)) & table.c.notebook_id.in_(copies)

    def rescore(self, scores: list[tuple[Entry, float]]) -> None:
        """A mark that awaits a second look still does."""
        with self._transaction() as connection:
            for entry, score in scores:
                _replace_score(connection, entry, score, entry.is_flagged)

    def set_auto_scores(self, scores: dict[CellKey, dict[str, float]]) -> None:
        """By question and student."""
        rows = []
        for key, students in scores.items():
            rows += [(entry.id, students[entry.student]) for entry in self.entries(key) if entry.student in students]
        with self._transaction() as connection:
            for identifier, score in rows:
                connection.execute(_GRADES.update().where(_GRADES.c.id == identifier).values(auto_score=score))

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            raise CourseError(f"The gradebook cannot be used ({error.orig}).") from error


def _replace_score(connection: Connection, entry: Entry, score: float | None, is_flagged: bool) -> bool:
    statement = _GRADES.update().where(_GRADES.c.id == entry.id, _GRADES.c.manual_score == entry.manual)
    return bool(connection.execute(statement.values(manual_score=score, needs_manual_grade=is_flagged)).rowcount)
