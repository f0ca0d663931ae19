"""Where a student stands on an assignment. Exports, feedback, the report and Formgrader all show this."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from coursegrader.model.adjustments import Drop
from coursegrader.model.record import Record

CellKey = tuple[str, str]
"""A notebook's name and a cell's."""


class Status(StrEnum):
    GRADED = "graded"
    """Final."""
    AWAITING = "awaiting manual marks"
    HELD = "held"
    """Graded, but something besides marks must be settled before the score can be vouched for."""
    UNGRADED = "ungraded"
    """Handed in, and not graded since the work, the tests or anything else that the score depends on changed."""
    FAILED = "failed"
    MISSING = "missing"


@dataclass
class Mark:
    points: float
    auto: float | None
    manual: float | None
    extra: float = 0
    is_outdated: bool = False
    """A marker's score or comment was for another answer or other points. It counts again once they confirm it."""

    @property
    def is_pending(self) -> bool:
        return self.is_outdated or (self.auto is None and self.manual is None)

    @property
    def score(self) -> float:
        if self.is_outdated:
            return self.auto or 0.0
        if self.manual is not None:
            return self.manual + self.extra
        return (self.auto or 0.0) + self.extra


@dataclass
class Standing:
    student: str
    autograded: Path
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_id: str = ""
    status: Status = Status.MISSING
    cause: str = ""
    """Why work that was handed in has no final score, and what to do. It is written for the instructor."""
    submitted_at: datetime | None = None
    due: datetime | None = None
    """The student's own deadline."""
    seconds_late: float = 0
    days_late: int = 0
    is_excused: bool = False
    lacks_time: bool = False
    """The work may be late, and nobody has said by how much."""
    penalties: dict[str, float] = field(default_factory=dict)
    marks: dict[CellKey, Mark] = field(default_factory=dict)
    """One for each question that counts."""
    comments: dict[CellKey, str] = field(default_factory=dict)
    """Markers' comments on the answers as they are now."""
    records: dict[str, Record] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.student})" if self.name else self.student

    @property
    def is_final(self) -> bool:
        return self.status == Status.GRADED

    @property
    def has_score(self) -> bool:
        """Whether there is a score to show: a final one, or the points so far."""
        return self.status in (Status.GRADED, Status.AWAITING)

    @property
    def to_remark(self) -> list[str]:
        return [cell for (_, cell), mark in self.marks.items() if mark.is_outdated]

    @property
    def raw_score(self) -> float:
        return round(sum((mark.score for mark in self.marks.values()), 0.0), 6)

    @property
    def penalty(self) -> float:
        return round(sum(self.penalties.values(), 0.0), 6)

    @property
    def score(self) -> float:
        return round(max(self.raw_score - self.penalty, 0.0), 6)

    @property
    def lateness(self) -> str:
        return "1 day late" if self.days_late == 1 else f"{self.days_late} days late"

    def penalty_of(self, notebook: str | None) -> float:
        """None stands for all the notebooks."""
        return self.penalties.get(notebook, 0) if notebook else self.penalty

    def raw_score_of(self, notebook: str) -> float:
        return round(sum((mark.score for key, mark in self.marks.items() if key[0] == notebook), 0.0), 6)


@dataclass
class Standings:
    assignment: str
    due: datetime | None
    points: dict[CellKey, float]
    """What each question that counts is out of."""
    dropped: dict[CellKey, Drop]
    students: dict[str, Standing]

    @property
    def most_points(self) -> float:
        return round(sum(self.points.values(), 0.0), 6)
