"""An instructor's decisions about an assignment for which nbgrader's gradebook has no place."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from coursegrader.model import stored
from coursegrader.model.course import Course

FORMAT = 1


class Drop(StrEnum):
    REMOVED = "removed"
    """The question counts for nobody, and the assignment is out of that much less."""
    CREDITED = "credited"
    """Everyone who handed in has its points."""


@dataclass
class Adjustments:
    extensions: dict[str, float] = field(default_factory=dict)
    """Days, for students of whom the gradebook has no submission yet. It holds all others' extensions."""
    own_deadlines: dict[str, datetime] = field(default_factory=dict)
    excused: list[str] = field(default_factory=list)
    """Students who get no late penalty."""
    accepted: dict[str, str] = field(default_factory=dict)
    """For each student whose held score was accepted, a digest of the result that was."""
    dropped: dict[str, dict[str, Drop]] = field(default_factory=dict)
    """By notebook and graded cell."""


def _path(course: Course, assignment: str) -> Path:
    return course.root / "adjustments" / f"{assignment}.json"


def load_adjustments(course: Course, assignment: str) -> Adjustments:
    return stored.load(_path(course, assignment), Adjustments, FORMAT) or Adjustments()


@contextmanager
def adjusting(course: Course, assignment: str) -> Iterator[Adjustments]:
    with course.locked():
        adjustments = load_adjustments(course, assignment)
        yield adjustments
        if adjustments != load_adjustments(course, assignment):
            stored.save(_path(course, assignment), adjustments, FORMAT)
