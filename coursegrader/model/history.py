"""What each mark was before it was changed. A line is added before the gradebook is written to, and none is removed."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

import msgspec

from coursegrader.model import stored
from coursegrader.model.course import Course
from coursegrader.model.standing import CellKey
from coursegrader.model.ticks import Ticks, marking_folder

FORMAT = 1
FORMGRADER = "Formgrader"


@dataclass(frozen=True)
class Act:
    """One save, merge or undoing. It is taken back as a whole."""

    by: str
    is_command: bool = False
    id: str = field(default_factory=lambda: uuid4().hex)
    time: datetime = field(default_factory=lambda: datetime.now(UTC).replace(tzinfo=None))


@dataclass
class Given:
    """All that markers have left on one cell of one student's."""

    score: float | None = None
    extra: float | None = None
    comment: str = ""
    is_flagged: bool = False
    ticks: Ticks | None = None

    def __str__(self) -> str:
        words = "no mark" if self.score is None else f"{self.score:g}"
        if self.ticks:
            words += f" from {self.ticks.marker}"
        if self.extra:
            words += f", {self.extra:g} extra"
        if self.comment:
            words += f", “{' '.join(self.comment.split())}”"
        return words

    @property
    def is_empty(self) -> bool:
        return self.score is None and not self.extra and not self.comment


@dataclass
class Replaced:
    act: Act
    student: str
    key: CellKey
    answer: str
    """A digest of the answer as it then was."""
    before: Given

    @property
    def label(self) -> str:
        return f"{self.student}, {self.key[1]}"


def _path(course: Course, assignment: str) -> Path:
    return marking_folder(course, assignment) / "history.jsonl"


def add_to_history(course: Course, assignment: str, replaced: Replaced) -> None:
    path = _path(course, assignment)
    path.parent.mkdir(parents=True, exist_ok=True)
    with stored.naming(path), path.open("ab") as history:
        history.write(b"\n" + stored.encode(replaced, FORMAT))  # So that a line that was cut short spoils no other.


def load_history(course: Course, assignment: str) -> list[Replaced]:
    path = _path(course, assignment)
    history = []
    for line in path.read_bytes().splitlines() if path.exists() else []:
        with suppress(ValueError, msgspec.ValidationError):  # Its mark was not changed, since writing it failed.
            history.append(msgspec.convert(json.loads(line), Replaced))
    return history


def numbered(history: list[Replaced]) -> dict[int, list[Replaced]]:
    """What each act replaced. A marker's first mark replaces nothing, and has no number."""
    acts: dict[Act, list[Replaced]] = {}
    for replaced in history:
        if replaced.act.is_command or not replaced.before.is_empty:
            acts.setdefault(replaced.act, []).append(replaced)
    return dict(enumerate(acts.values(), 1))


def number_of(course: Course, assignment: str, act: Act) -> int:
    acts = numbered(load_history(course, assignment))
    return next(number for number, marks in acts.items() if marks[0].act == act)
