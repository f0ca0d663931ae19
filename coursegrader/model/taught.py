"""Hints, and partial credit, that an instructor has given to all wrong code that returns the same."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from coursegrader.model import stored
from coursegrader.model.course import Course
from coursegrader.model.record import Record
from coursegrader.model.ticks import marking_folder
from helpers.checks.verdict import Status, Verdict

FORMAT = 1


@dataclass
class Hint:
    id: str
    notebook: str
    cell: str
    words: str = ""
    share: float = 0
    """Of the exercise's points. An answer that has earned more keeps that."""
    returned: list[str] = field(default_factory=list)
    """Digests of what the group's code returns. Editing the cases changes them, so there can be several."""
    works: list[str] = field(default_factory=list)
    """Digests of the members' submissions, by which the group is found again after such an edit."""
    kept_as: str = ""
    """Its name among the exercise's listed mistakes."""

    def covers(self, record: Record) -> bool:
        verdict = own_verdict(record, self.cell)
        if verdict is None or verdict.status != Status.WRONG:
            return False
        if verdict.returned in self.returned or (self.kept_as and verdict.cause == self.kept_as):
            return True
        return record.basis is not None and record.basis.work.contents in self.works

    def admit(self, record: Record) -> None:
        returned = record.untaught[self.cell].returned
        if returned and returned not in self.returned:
            self.returned.append(returned)
        if record.basis and record.basis.work.contents not in self.works:
            self.works.append(record.basis.work.contents)


@dataclass
class _Taught:
    hints: list[Hint] = field(default_factory=list)


def _path(course: Course, assignment: str) -> Path:
    return marking_folder(course, assignment) / "hints.json"


def has_hints(course: Course, assignment: str) -> bool:
    """Whether there are any, or have been."""
    return _path(course, assignment).exists()


def load_hints(course: Course, assignment: str) -> list[Hint]:
    kept = stored.load(_path(course, assignment), _Taught, FORMAT)
    return kept.hints if kept else []


def save_hints(course: Course, assignment: str, hints: list[Hint]) -> None:
    stored.save(_path(course, assignment), _Taught(hints), FORMAT)


def own_verdict(record: Record, cell: str) -> Verdict | None:
    """The verdict as the check gave it."""
    return record.untaught.get(cell) or record.verdicts.get(cell)


def teach(hints: list[Hint], notebook: str, record: Record) -> None:
    """Make a record's verdicts those that these hints give, whichever it had before."""
    record.verdicts |= record.untaught
    record.untaught = {}
    for hint in hints:
        if hint.notebook != notebook or hint.cell in record.untaught or not hint.covers(record):
            continue
        verdict = record.verdicts[hint.cell]
        score = max(verdict.score, round(hint.share * record.questions[hint.cell].points, 2))
        record.untaught[hint.cell] = replace(verdict, detail="")
        cause = hint.kept_as or f"hint_{hint.id}"
        record.verdicts[hint.cell] = replace(verdict, message=hint.words, score=score, cause=cause)
        hint.admit(record)
