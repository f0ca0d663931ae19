"""The master of a notebook: its cells with their hidden tests."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from coursegrader.model.slot import Slot


@dataclass
class Master:
    assignment: str
    name: str
    kernelspec: dict[str, str]
    slots: list[Slot]
    given_text: set[str]
    """The instructor's cells that nbgrader does not track. They are the student's to change."""
    foreign: dict[str, str]
    """The assignment that each answer cell of the rest of the course belongs to."""

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr([(slot.name, slot.source, slot.points) for slot in self.slots]).encode()).hexdigest()
