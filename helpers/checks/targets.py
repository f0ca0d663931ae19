"""What a case should give, other than bare numbers, and how a result can differ from it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from helpers.checks.attempt import Outcome
from helpers.checks.cells import Cells, Long, Tolerance, agree, as_cells, disagreements, holds_text, listed, show
from helpers.checks.labelled import distinct, labels
from helpers.checks.plain import Columns, as_texts, is_text
from helpers.checks.verdict import Cause


@dataclass(frozen=True)
class Difference:
    """`found` continues a sentence that starts with the call. `wanted` gives the answer away, so it may be withheld."""

    cause: Cause
    found: str = ""
    wanted: str = ""
    part: str | None = None
    """The one column or entry at fault, if the rest may still be right."""
    compared: tuple[np.ndarray, np.ndarray] | None = field(default=None, compare=False)
    """That part's numbers, and the right ones."""


_FEWEST_ALIKE = 2
WRONG_FORM = Difference(Cause.SHAPE)


class Target(ABC):
    @property
    @abstractmethod
    def form(self) -> str:
        """What kind of thing is wanted, in words that hold for every case."""

    @abstractmethod
    def differences(self, outcome: Outcome, tolerance: Tolerance) -> list[Difference]: ...

    def is_given_by(self, outcome: Outcome, tolerance: Tolerance, right: Any) -> bool:
        """Whether the outcome is this one, which a mistake gives in place of `right`."""
        return not self.differences(outcome, tolerance)

    def pieces(self) -> dict[Any, Any]:
        """Its columns, entries or marks, if it has any."""
        return {}

    def with_pieces(self, pieces: dict[Any, Any]) -> Target:
        return self


@dataclass
class But:
    """What a mistake gives, written as the pieces in which it differs from the right value."""

    pieces: dict[Any, Any]

    def applied_to(self, right: Target) -> Target:
        return right.with_pieces(right.pieces() | self.pieces)


@dataclass
class Values(Target):
    """Text, a list of texts, or a long array. A single text is compared without regard to case or outer spaces."""

    cells: Cells

    @property
    def form(self) -> str:
        if not holds_text(self.cells):
            return "an array of numbers"
        return "text" if self.cells.size == 1 else "a list of texts"

    def differences(self, outcome: Outcome, tolerance: Tolerance) -> list[Difference]:
        value = outcome.texts if holds_text(self.cells) else outcome.numbers
        if value is None:
            return [WRONG_FORM]
        if outcome.text and isinstance(self.cells, np.ndarray) and self.cells.size == 1:
            value = self.cells if _folded(outcome.text) == _folded(self.cells.item()) else value
        if agree(value, self.cells, tolerance):
            return []
        return [unequal("", value, self.cells, tolerance)]


@dataclass
class Entries(Target):
    """A dictionary, or a series with labels. Either will do for the other."""

    entries: dict[str, Any]
    ordered: bool = False

    def __post_init__(self) -> None:
        self.entries = {str(name): as_cells(value) for name, value in self.entries.items()}

    @property
    def form(self) -> str:
        return "a dictionary or a labelled series"

    def pieces(self) -> dict[Any, Any]:
        return self.entries

    def with_pieces(self, pieces: dict[Any, Any]) -> Target:
        return replace(self, entries=pieces)

    def differences(self, outcome: Outcome, tolerance: Tolerance) -> list[Difference]:
        entries = entries_of(outcome)
        if entries is None:
            return [WRONG_FORM]
        found = compare_by_name(entries, self.entries, tolerance, "label")
        if not found and self.ordered and list(entries) != list(self.entries):
            return [Difference(Cause.ORDER, "has the right values in another order than the exercise asks for")]
        return found


def entries_of(outcome: Outcome) -> Columns | None:
    """A dictionary's entries, or those of a series, or of a data frame that is one in all but name."""
    if outcome.frame is None or not outcome.frame.columns:
        return outcome.entries
    *others, values = outcome.frame.columns.values()
    if others and not outcome.frame.is_numbered:
        return None
    levels = [labels(level) for level in others or outcome.frame.index.values()]
    names = distinct(", ".join(parts) for parts in zip(*levels, strict=True))
    return {name: values[row : row + 1].squeeze() for row, name in enumerate(names)}


def compare_by_name(
    given: Columns, wanted: dict[str, Cells], tolerance: Tolerance, noun: str, rows: np.ndarray | None = None
) -> list[Difference]:
    """How columns or entries differ. `rows` describes each row, if they have labels."""
    missing = [name for name in wanted if name not in given]
    extra = [name for name in given if name not in wanted]
    found = []
    for name in missing:
        instead = f". It has {listed(extra)} instead" if extra else ""
        found.append(Difference(Cause.LABELS, f"has nothing under the {noun} {listed([name])}{instead}", part=name))
    if extra and not missing:
        found.append(Difference(Cause.LABELS, f"should not have a {noun} {listed(extra)}"))
    wrong = [name for name in wanted if name in given and not agree(given[name], wanted[name], tolerance)]
    for name in wrong:
        others = (other for other in wrong[:20] if agree(given[name], wanted[other], tolerance))
        if (other := next(others, None)) is not None:
            swap = f"has under `{name}` what belongs under `{other}`. Are the {noun}s swapped?"
            found.append(Difference(Cause.SWAPPED, swap, part=name))
        else:
            found.append(unequal(name, given[name], wanted[name], tolerance, rows))
    return found


def unequal(
    name: str, value: np.ndarray, target: Cells, tolerance: Tolerance, rows: np.ndarray | None = None
) -> Difference:
    under = f" under `{name}`" if name else ""

    def difference(cause: Cause, found: str, wanted: str = "") -> Difference:
        return Difference(cause, found, wanted, name)

    if is_text(value) != holds_text(target):
        kinds = ("text or times", "numbers") if is_text(value) else ("numbers", "text or times")
        return difference(Cause.SHAPE, f"has {kinds[0]}{under}, where there should be {kinds[1]}")
    if value.size != target.size:
        sizes = f"has {value.size:,} values{under}", f"it should have {target.size:,}"
        return difference(Cause.UNRECOGNISED, *sizes)
    if not is_text(value):
        if agree(value / 100, target, tolerance):
            return difference(Cause.PERCENTAGE, f"is 100 times too large{under}. Give a proportion, not a percentage")
        if np.isnan(value).any() and not _has_missing(target):
            advice = "A missing value in the data, or arithmetic on series with different labels, gives one"
            return difference(Cause.MISSING_VALUES, f"has a missing value (nan){under}. {advice}")
    elif agree(as_texts(map(_folded, value.flat)).reshape(value.shape), target, tolerance):
        return difference(Cause.LABELS, f"has the right words{under}, but for their capitals or spaces")
    if value.size > _FEWEST_ALIKE and len(set(value.flat)) == 1 and not _is_constant(target):
        return difference(
            Cause.UNRECOGNISED, f"has {show(value.flat[0])}{under} in every row, where the values should vary"
        )
    if isinstance(target, Long) or not (places := disagreements(value, target, tolerance)).size:
        return difference(Cause.UNRECOGNISED, f"has wrong values{under}")
    place = places[0]
    where = ""
    if value.size > 1 or rows is not None:
        where = f" at position {place}" if rows is None else f" in the row `{rows[place]}`"
    found = f"has {show(value.flat[place])}{under}{where}" if under or where else f"is {show(value.flat[place])}"
    compared = None if is_text(value) else (value.astype(float).reshape(target.shape), target)
    return Difference(Cause.UNRECOGNISED, found, f"it should be {show(target.flat[place])}", name, compared)


def _is_constant(target: Cells) -> bool:
    if isinstance(target, Long):
        return not holds_text(target) and target.digest[0] == target.digest[1]
    return len(set(target.flat)) == 1


def _has_missing(target: Cells) -> bool:
    return bool(target.digest[-1] if isinstance(target, Long) else np.isnan(target).any())


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def joined(levels: list[np.ndarray]) -> np.ndarray:
    """One label for each row."""
    return as_texts(", ".join(parts) for parts in zip(*map(labels, levels), strict=True))
