"""All that the page can ask about one assignment. Each public method of `Desk` answers one request."""

from dataclasses import dataclass

from coursegrader.gradebook.catching_up import catch_up
from coursegrader.gradebook.items import outlines
from coursegrader.gradebook.marks import MarkBook
from coursegrader.gradebook.schemes import Written, written_questions
from coursegrader.marking import groups, keeping, showing
from coursegrader.marking.presence import Visit, others_present
from coursegrader.marking.question import Change, Question, Row, Saving
from coursegrader.marking.rubrics import Edit, Scheme, current_rubric, edit_rubric, scheme_of, version_of
from coursegrader.model.adjustments import load_adjustments
from coursegrader.model.course import Course
from coursegrader.model.digest import digest_of
from coursegrader.model.display import for_page
from coursegrader.model.errors import CourseError
from coursegrader.model.history import Act
from coursegrader.model.standing import CellKey


@dataclass
class Heading:
    key: CellKey
    title: str


@dataclass
class Sheet:
    """A question, with the whole class's marks on it."""

    prompt: str
    model_answer: str
    scheme: Scheme
    stamps: dict[str, str]
    rows: list[Row]
    ungraded: int
    """Students who have handed in, and have no graded answer to mark."""


@dataclass
class Pulse:
    stamps: dict[str, str]
    """A short digest of each mark, by which the page sees what others have changed."""
    version: str


class Desk:
    def __init__(self, course: Course, assignment: str) -> None:
        course.require(assignment)
        self.course = course
        self.assignment = assignment
        self.book = MarkBook(course, assignment)
        self.items = {item.key: (outline, item) for outline in outlines(course, assignment) for item in outline.items}

    def headings(self) -> list[Heading]:
        dropped = load_adjustments(self.course, self.assignment).dropped
        has_several = len(self.course.source_notebooks(self.assignment)) > 1
        headings = []
        for notebook, cell in written_questions(self.course, self.assignment):
            if (notebook, cell) in self.items and cell not in dropped.get(notebook, {}):
                title = self.items[notebook, cell][1].title
                headings.append(Heading((notebook, cell), f"{notebook}: {title}" if has_several else title))
        return headings

    def sheet(self, key: CellKey) -> Sheet:
        written = self._written(key)
        scheme = scheme_of(written, current_rubric(self.course, self.assignment, written))
        stamps = self._stamps(key)
        rows = question_at(self, key).rows()
        students = self.course.students("autograded", self.assignment)
        folders = [self.course.folder("autograded", self.assignment, student) for student in students]
        prompt = showing.prompt(*self.items[key], folders)
        ungraded = max(len(self.course.students("submitted", self.assignment)) - len(rows), 0)
        return Sheet(prompt, showing.model_answer(written), scheme, stamps, rows, ungraded)

    def rows(self, key: CellKey, ids: list[str]) -> list[Row]:
        return question_at(self, key).rows(ids)

    def answers(self, key: CellKey, ids: list[str]) -> dict[str, showing.Shown]:
        written = self._written(key)
        outline, _ = self.items[key]
        return showing.shown_answers(question_at(self, key), written, outline, ids)

    def save(self, key: CellKey, change: Change) -> Saving:
        return question_at(self, key).save(change, Act(change.marker))

    def pulse(self, key: CellKey) -> Pulse:
        rubric = current_rubric(self.course, self.assignment, self._written(key))
        return Pulse(self._stamps(key), version_of(rubric))

    def visit(self, visit: Visit) -> list[Visit]:
        return others_present(self.course, visit)

    def edit(self, key: CellKey, edit: Edit) -> int:
        self._written(key)
        return edit_rubric(self.course, self.assignment, key, edit)

    def preview(self, comment: str) -> str:
        return str(for_page.comment(comment))

    def wrong_code(self) -> list[groups.Group]:
        with self.course.locked():
            catch_up(self.course, self.assignment)
            return groups.find_groups(self.course, self.assignment)

    def teach(self, lesson: groups.Lesson) -> None:
        groups.teach_group(self.course, self.assignment, lesson)

    def draft(self, group: str) -> str:
        return keeping.draft_mistake(self.course, self.assignment, group)

    def keep(self, group: str, name: str, code: str) -> str:
        return keeping.keep_mistake(self.course, self.assignment, group, name, code)

    def _written(self, key: CellKey) -> Written:
        written = written_questions(self.course, self.assignment).get(key)
        if written is None or key not in self.items:
            raise CourseError(f"{self.assignment} has no question {key[1]} that is marked by hand.")
        return written

    def _stamps(self, key: CellKey) -> dict[str, str]:
        return {entry.id: digest_of(entry)[:8] for entry in self.book.entries(key)}


def question_at(desk: Desk, key: CellKey) -> Question:
    return Question(desk.course, desk.assignment, desk.book, key)
