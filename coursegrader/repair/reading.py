"""A student's cell, with what repair has found out about it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from coursegrader.model.master import Given, Place
from coursegrader.model.slot import Slot
from helpers.checks.notebook import SavedCell
from helpers.checks.recognising import Code, code_of


@dataclass(eq=False)
class Cell(SavedCell):
    slot: Slot | None = None
    given: Given | None = None
    """The instructor's untracked cell that this is, edited or not."""
    is_untouched: bool = False
    """Whether the student wrote none of it."""
    was_text: bool = False
    """Whether it was handed in as text and has been made code again."""
    part_of: list[Slot] = field(default_factory=list)
    """The answers that it holds, or holds a part of."""
    checks_a_blank: bool = False
    """Whether it is the check of a blank answer, whose name another exercise or a given cell defines too."""

    @property
    def place(self) -> Place | None:
        return self.slot or self.given

    @cached_property
    def code(self) -> Code:
        return code_of(self.source)

    def rewrite(self, source: str) -> None:
        self.source = source
        self.code = code_of(source)

    @property
    def is_own(self) -> bool:
        """Whether it holds the student's writing outside nbgrader's cells."""
        return self.slot is None and not self.is_untouched and bool(self.source.strip())
