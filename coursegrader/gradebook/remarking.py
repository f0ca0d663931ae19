"""Finding the marks and comments that a regrade leaves out of date."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from nbgrader.api import Assignment, BaseCell, Comment, Grade, Notebook
from nbgrader.api import SubmittedAssignment as Submission
from nbgrader.api import SubmittedNotebook as Copy
from sqlalchemy import Engine, bindparam, select

from coursegrader.model.course import Course
from coursegrader.model.earlier_results import complete_answers, looks_untouched, record_from_notebook
from coursegrader.model.marked import Marked, answer_in, load_marked, save_marked
from coursegrader.model.record import Question, Record
from coursegrader.model.standing import CellKey

_COPIES = (
    select(Notebook.name, BaseCell.name)
    .select_from(Submission)
    .join(Submission.assignment)
    .join(Submission.notebooks)
    .join(Copy.notebook)
    .where(Assignment.name == bindparam("assignment"), Submission.student_id == bindparam("student"))
)
_GRADES = _COPIES.join(Copy.grades).join(Grade.cell)
_GRADES = _GRADES.add_columns(Grade.manual_score, Grade.extra_credit, Grade.needs_manual_grade)
_COMMENTS = _COPIES.join(Copy.comments).join(Comment.cell).where(Comment.manual_comment != "")


@dataclass
class _Marks:
    """What markers have left on one student's work."""

    scores: dict[CellKey, float | None] = field(default_factory=dict)
    flagged: set[CellKey] = field(default_factory=set)
    comments: set[CellKey] = field(default_factory=set)

    def touch(self, notebook: str, cell: str, question: Question) -> bool:
        has_comment = any((notebook, answer) in self.comments for answer in question.answer_cells)
        return has_comment or (notebook, cell) in self.scores


class Remarking:
    """A marker sees the autograded notebook. So a mark is for the answer in it, unless it is flagged as older."""

    def __init__(
        self,
        course: Course,
        engine: Engine,
        assignment: str,
        questions: dict[str, dict[str, Question]],
        students: Iterable[str],
    ) -> None:
        self.course = course
        self.engine = engine
        self.assignment = assignment
        self.questions = questions
        self.untouched = {student for student in students if looks_untouched(course, assignment, student)}

    def compare(self, student: str, new_records: dict[str, Record]) -> None:
        """Call before the old results go. It keeps the answers that were marked, and fills in `rewritten`."""
        marks = self._marks(student)
        folder = self.course.folder("autograded", self.assignment, student)
        kept = load_marked(folder)
        if not (marks.scores or marks.comments or kept.notebooks):
            return
        for notebook, questions in self.questions.items():
            old = Record.load(folder, notebook) or record_from_notebook(folder, notebook)
            new = new_records.get(notebook)
            if old and new and old.basis is None and student in self.untouched:
                complete_answers(old, new)
            earlier = kept.notebooks.get(notebook, {})
            kept.notebooks[notebook] = {}
            for cell, question in questions.items():
                if not marks.touch(notebook, cell, question):
                    continue
                score = marks.scores.get((notebook, cell))
                marked = earlier.get(cell)
                if old and not (cell in old.rewritten and (notebook, cell) in marks.flagged):
                    marked = Marked(answer_in(old, old.questions.get(cell, question)), score)
                elif marked and marked.score != score:
                    marked = None  # It was marked again, and nothing says for which answer.
                if marked:
                    kept.notebooks[notebook][cell] = marked
                if new and not _stands(marked, new, question):
                    new.rewritten.append(cell)
        save_marked(folder, kept)

    def _marks(self, student: str) -> _Marks:
        marks = _Marks()
        chosen = {"assignment": self.assignment, "student": student}
        with self.engine.connect() as connection:
            for notebook, cell, score, extra, is_flagged in connection.execute(_GRADES, chosen):
                if score is not None or extra:
                    marks.scores[notebook, cell] = score
                if is_flagged:
                    marks.flagged.add((notebook, cell))
            marks.comments = {(notebook, cell) for notebook, cell in connection.execute(_COMMENTS, chosen)}
        return marks


def _stands(marked: Marked | None, new: Record, question: Question) -> bool:
    if marked is None or (marked.score or 0) > question.points:
        return False
    now = answer_in(new, Question(question.points, list(marked.answer.cells)))
    if marked.score is None:  # A comment alone does not depend on the points.
        return marked.answer.cells == now.cells
    return marked.answer == now
