"""Keeping each mark before it is changed, and putting it back."""

from dataclasses import dataclass, field, replace

from coursegrader.gradebook.catching_up import catch_up
from coursegrader.gradebook.marks import MarkBook
from coursegrader.model.course import Course
from coursegrader.model.digest import digest_of
from coursegrader.model.errors import CourseError
from coursegrader.model.history import Act, Given, Replaced, add_to_history, load_history, numbered
from coursegrader.model.marked import answer_in
from coursegrader.model.record import Record
from coursegrader.model.standing import CellKey
from coursegrader.model.ticks import TickFiles, explaining


@dataclass
class Undone:
    restored: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)


class Trail:
    def __init__(self, course: Course, assignment: str, book: MarkBook) -> None:
        self.course = course
        self.assignment = assignment
        self.book = book
        self.files = TickFiles(course, assignment)

    def keep(self, act: Act, student: str, key: CellKey) -> Given:
        """Call before a mark or comment is changed. Returns what it is until then."""
        given = self.book.given(student, key)
        if given.score is not None and (rubric := self.files.rubrics().get(key)):
            given.ticks = explaining(given.score, self.files.ticks(student, key), rubric)
        add_to_history(self.course, self.assignment, Replaced(act, student, key, self._answer(student, key), given))
        return given

    def undo(self, number: int, act: Act) -> Undone:
        """Of an act that changed several marks, any that has been changed again since is left."""
        undone = Undone()
        with self.course.locked():
            catch_up(self.course, self.assignment)
            history = load_history(self.course, self.assignment)
            marks = numbered(history).get(number)
            if marks is None:
                raise CourseError(f"There is no change {number}. See `course history {self.assignment}`.")
            latest = {(mark.student, mark.key): mark.act for mark in history}
            # A merge can change one mark twice, and then its first line has the mark from before.
            earliest = {(mark.student, mark.key): mark for mark in reversed(marks)}
            for place, mark in sorted(earliest.items()):
                if len(earliest) > 1 and latest[place] != mark.act:
                    undone.left.append(f"{mark.label}: {latest[place].by} has changed it since.")
                elif mark.answer != self._answer(*place):
                    undone.left.append(f"{mark.label}: the answer has changed since. It had {mark.before}.")
                else:
                    present = self.keep(act, *place)
                    undone.restored.append(f"{mark.label}: {present} → {self._restore(mark, present)}")
        return undone

    def _restore(self, mark: Replaced, present: Given) -> Given:
        """Ticks are worth what the rubric now says. As in saving a mark, the old ones stay until the score is in."""
        given = mark.before
        ticks = []
        if given.ticks:
            ticks = [given.ticks]
            rubric = self.files.rubrics()[mark.key]
            given = replace(given, score=rubric.score(given.ticks.items, given.ticks.adjustment))
        if present.ticks:
            self.files.save_ticks(mark.student, mark.key, [*ticks, present.ticks])
        self.book.restore(mark.student, mark.key, given)
        self.files.save_ticks(mark.student, mark.key, ticks)
        return given

    def _answer(self, student: str, key: CellKey) -> str:
        notebook, cell = key
        record = Record.load(self.course.folder("autograded", self.assignment, student), notebook) or Record()
        question = record.questions.get(cell)
        answer = answer_in(record, question) if question else record.answers.get(cell)
        # An outdated mark is known as one only while the record says so.
        return digest_of((answer, cell in record.rewritten))[:20]
