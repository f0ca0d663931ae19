"""One question that is marked by hand: the class's marks on it, and saving one without overwriting another."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from coursegrader.gradebook.marks import Entry, MarkBook
from coursegrader.gradebook.undoing import Trail
from coursegrader.model.course import Course
from coursegrader.model.digest import digest_of
from coursegrader.model.errors import CourseError
from coursegrader.model.history import FORMGRADER, Act
from coursegrader.model.marked import answer_in
from coursegrader.model.record import Record
from coursegrader.model.rubric import Rubric
from coursegrader.model.standing import CellKey
from coursegrader.model.ticks import TickFiles, Ticks, explaining

Points = Annotated[float, Meta(ge=-1e6, le=1e6)]
Name = Annotated[str, Meta(min_length=1, max_length=100)]


class State(StrEnum):
    UNMARKED = "unmarked"
    BLANK = "blank"
    MARKED = "marked"
    OUTDATED = "outdated"


@dataclass
class Mark:
    """All that a marker sees of a mark. One from Formgrader is an adjustment with no items."""

    state: State
    items: list[int] = field(default_factory=list)
    adjustment: Points = 0
    comment: Annotated[str, Meta(max_length=100_000)] = ""


@dataclass
class Row:
    id: str
    name: str
    answer: str
    """A digest of the answer as it is now."""
    mark: Mark
    score: float | None
    extra: float
    marker: str
    overruled: str
    """Whose mark Formgrader's has replaced."""


@dataclass
class Change:
    id: str
    answer: str
    mark: Mark
    marker: Name
    seen: list[Mark]
    """The marks that this marker knows of, and so may replace."""


class Outcome(StrEnum):
    SAVED = "saved"
    ALREADY_SAVED = "already saved"
    MARKED_MEANWHILE = "marked meanwhile"
    ANSWER_CHANGED = "answer changed"
    RUBRIC_CHANGED = "rubric changed"
    GONE = "gone"


@dataclass
class Saving:
    outcome: Outcome
    row: Row | None


class Question:
    def __init__(self, course: Course, assignment: str, book: MarkBook, key: CellKey) -> None:
        self.course = course
        self.assignment = assignment
        self.book = book
        self.key = key
        self.files = TickFiles(course, assignment)

    def rubric(self) -> Rubric:
        rubrics = self.files.rubrics()
        if self.key not in rubrics:
            raise CourseError(f"{self.assignment} has no question {self.key[1]} that is marked by hand.")
        return rubrics[self.key]

    def record(self, entry: Entry) -> Record | None:
        """None while there is no graded answer to mark."""
        notebook, cell = self.key
        record = Record.load(self.course.folder("autograded", self.assignment, entry.student), notebook)
        return record if record and cell in record.questions else None

    def rows(self, ids: list[str] | None = None) -> list[Row]:
        rubric = self.rubric()
        rows = []
        for entry in self.book.entries(self.key, ids):
            if record := self.record(entry):
                rows.append(self.row(entry, record, rubric))
        return rows

    def row(self, entry: Entry, record: Record, rubric: Rubric) -> Row:
        cell = self.key[1]
        candidates = self.files.ticks(entry.student, self.key)
        ticks = explaining(entry.manual, candidates, rubric)
        mark = Mark(State.MARKED, comment=entry.comment)
        marker = overruled = ""
        if ticks:
            mark.items = sorted(item.id for item in rubric.items if item.id in ticks.items)
            mark.adjustment = ticks.adjustment
            marker = ticks.marker
        elif entry.manual is not None:
            mark.adjustment = entry.manual
            marker = FORMGRADER
        else:
            mark.state = State.UNMARKED if entry.auto is None else State.BLANK
        if candidates and not ticks:
            last = candidates[-1]
            overruled = f"{last.marker}’s {rubric.score(last.items, last.adjustment):g}"
        is_rewritten = cell in record.rewritten and entry.is_flagged
        if is_rewritten or (entry.manual or 0) > rubric.points or (ticks and rubric.has_lost(ticks.items)):
            mark.state = State.OUTDATED
        name = f"{entry.name} ({entry.student})" if entry.name else entry.student
        answer = digest_of(answer_in(record, record.questions[cell]))[:20]
        return Row(entry.id, name, answer, mark, entry.manual, entry.extra, marker, overruled)

    def save(self, change: Change, act: Act) -> Saving:
        with self.course.locked():  # No regrade can come between the check of the answer and the mark.
            outcome = self._save(change, act)
            rows = self.rows([change.id])
        return Saving(outcome, rows[0] if rows else None)

    def _save(self, change: Change, act: Act) -> Outcome:
        entries = self.book.entries(self.key, [change.id])
        record = self.record(entries[0]) if entries else None
        if record is None:
            return Outcome.GONE
        rubric = self.rubric()
        row = self.row(entries[0], record, rubric)
        if row.answer != change.answer:
            return Outcome.ANSWER_CHANGED
        if row.mark == _as_shown(change.mark, rubric):
            return Outcome.ALREADY_SAVED
        if row.mark not in [_as_shown(mark, rubric) for mark in change.seen]:
            return Outcome.MARKED_MEANWHILE
        if not set(change.mark.items) <= {item.id for item in (*rubric.items, *rubric.deleted)}:
            return Outcome.RUBRIC_CHANGED
        Trail(self.course, self.assignment, self.book).keep(act, entries[0].student, self.key)
        return self._write(entries[0], change, rubric)

    def _write(self, entry: Entry, change: Change, rubric: Rubric) -> Outcome:
        """The old ticks stay until the new score is in, so that either score has its reasons after a kill."""
        old = self.files.ticks(entry.student, self.key)
        new = []
        score = None
        if change.mark.state == State.MARKED:
            new = [Ticks(change.mark.items, change.mark.adjustment, change.marker)]
            score = rubric.score(change.mark.items, change.mark.adjustment)
        self.files.save_ticks(entry.student, self.key, [*new, *old])
        if not self.book.mark(entry, score, change.mark.comment):
            self.files.save_ticks(entry.student, self.key, old)
            return Outcome.MARKED_MEANWHILE
        self.files.save_ticks(entry.student, self.key, new)
        return Outcome.SAVED


def _as_shown(mark: Mark, rubric: Rubric) -> Mark:
    deleted = {item.id for item in rubric.deleted}
    return Mark(mark.state, sorted(set(mark.items) - deleted), mark.adjustment, mark.comment)
