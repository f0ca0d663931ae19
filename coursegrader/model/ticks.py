"""The reasons behind marks: which items were ticked, and by whom.

The gradebook holds the score. Ticks explain it only while they add up to it, so a mark made elsewhere prevails.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from coursegrader.model import stored
from coursegrader.model.course import Course
from coursegrader.model.rubric import Rubric
from coursegrader.model.standing import CellKey, Standing

FORMAT = 1


@dataclass
class Ticks:
    items: list[int]
    adjustment: float
    marker: str


@dataclass
class _Ticked:
    questions: dict[str, list[Ticks]] = field(default_factory=dict)
    """There are two only while a mark is being replaced."""


@dataclass
class _Rubrics:
    questions: dict[str, Rubric] = field(default_factory=dict)


def marking_folder(course: Course, assignment: str) -> Path:
    return course.root / "marking" / assignment


class TickFiles:
    def __init__(self, course: Course, assignment: str) -> None:
        self.folder = marking_folder(course, assignment)

    def rubrics(self) -> dict[CellKey, Rubric]:
        """The rubrics that the gradebook's scores were worked out by."""
        kept = stored.load(self.folder / "rubrics.json", _Rubrics, FORMAT) or _Rubrics()
        return {_key(name): rubric for name, rubric in kept.questions.items()}

    def save_rubric(self, key: CellKey, rubric: Rubric) -> None:
        rubrics = self.rubrics() | {key: rubric}
        kept = _Rubrics({"/".join(key): rubric for key, rubric in rubrics.items()})
        stored.save(self.folder / "rubrics.json", kept, FORMAT)

    def ticks(self, student: str, key: CellKey) -> list[Ticks]:
        return self._load(student).questions.get("/".join(key), [])

    def save_ticks(self, student: str, key: CellKey, ticks: list[Ticks]) -> None:
        kept = self._load(student)
        kept.questions["/".join(key)] = ticks
        stored.save(self._path(student), kept, FORMAT)

    def _load(self, student: str) -> _Ticked:
        return stored.load(self._path(student), _Ticked, FORMAT) or _Ticked()

    def _path(self, student: str) -> Path:
        return self.folder / "ticks" / f"{student}.json"


def _key(name: str) -> CellKey:
    notebook, _, cell = name.partition("/")
    return notebook, cell


def explaining(score: float | None, candidates: list[Ticks], rubric: Rubric) -> Ticks | None:
    for ticks in reversed(candidates):
        if rubric.score(ticks.items, ticks.adjustment) == score:
            return ticks
    return None


@dataclass
class Reason:
    words: str
    points: float
    is_ticked: bool


@dataclass
class Missed:
    """How many of those marked by the rubric lacked an item, or were given a deduction."""

    words: str
    points: float
    count: int
    out_of: int


class Reasons:
    """What feedback and the report say of an assignment's rubrics."""

    def __init__(self, course: Course, assignment: str) -> None:
        self.files = TickFiles(course, assignment)
        self.rubrics = self.files.rubrics()

    def of(self, standing: Standing, key: CellKey) -> list[Reason]:
        ticks = self._shown(standing, key)
        if ticks is None:
            return []
        reasons = []
        for item in self.rubrics[key].items:
            if item.points > 0 or item.id in ticks.items:
                reasons.append(Reason(item.words, item.points, item.id in ticks.items))
        if ticks.adjustment:
            reasons.append(Reason("The marker’s adjustment", ticks.adjustment, True))
        return reasons

    def missed(self, standings: Iterable[Standing], key: CellKey) -> list[Missed]:
        marks = [ticks for standing in standings if (ticks := self._shown(standing, key))]
        if not marks:
            return []
        missed = []
        for item in self.rubrics[key].items:
            ticked = sum(item.id in ticks.items for ticks in marks)
            count = len(marks) - ticked if item.points > 0 else ticked
            missed.append(Missed(item.words, item.points, count, len(marks)))
        return missed

    def _ticks(self, standing: Standing, key: CellKey) -> Ticks | None:
        mark = standing.marks.get(key)
        if mark is None or mark.manual is None or key not in self.rubrics:
            return None
        return explaining(mark.manual, self.files.ticks(standing.student, key), self.rubrics[key])

    def has_lost(self, standing: Standing, key: CellKey) -> bool:
        """Whether the mark rests on an item that has gone from the marking scheme."""
        if key not in self.rubrics or not self.rubrics[key].lost:
            return False
        ticks = self._ticks(standing, key)
        return ticks is not None and self.rubrics[key].has_lost(ticks.items)

    def _shown(self, standing: Standing, key: CellKey) -> Ticks | None:
        ticks = self._ticks(standing, key)
        if ticks is None or standing.marks[key].is_pending or not self.rubrics[key].items:
            return None
        if ticks.adjustment and not ticks.items:
            return None  # The marker gave points outright, which says nothing of the items.
        return ticks
