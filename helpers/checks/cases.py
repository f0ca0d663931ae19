"""One row of a check's table: its arguments, and what the right answer and each mistake give."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from helpers.checks.arguments import pack_argument
from helpers.checks.attempt import Outcome
from helpers.checks.cells import Long, Tolerance, as_cells, close, holds_text, show
from helpers.checks.labelled import is_pandas
from helpers.checks.targets import WRONG_FORM, But, Difference, Entries, Target, Values
from helpers.checks.verdict import Cause

_NOISIER = 0.1
"""A mistaken simulation may be noisier than the right one, by this share of the distance between them."""


@dataclass
class Case:
    arguments: dict[str, Any]
    hidden: bool = False
    tolerance: Tolerance = field(default_factory=Tolerance)
    kind: str = ""
    """What is special about a hidden case's input, in words that a student may read."""
    expected: Any = None
    """An array of numbers, or a `Target`."""
    mistaken: dict[str, Any] = field(default_factory=dict)
    within: np.ndarray | None = None

    def gives(self, expected: Any, /, *, within: Any = None, **mistaken: Any) -> None:
        """The right value, a simulation's margin, and the value of each mistake that shows in this case."""
        self.expected = _target(expected)
        self.within = None if within is None else np.asarray(within, dtype=float)
        for name, value in mistaken.items():
            self.mistaken[name] = value.applied_to(self.expected) if isinstance(value, But) else _target(value)

    @cached_property
    def packed(self) -> dict[str, str]:
        return {name: pack_argument(value) for name, value in self.arguments.items()}

    @staticmethod
    def aligned(value: np.ndarray, target: np.ndarray) -> np.ndarray | None:
        """`value` in the shape of `target`. Spare axes of length 1 are forgiven, except in a table."""
        if value.shape == target.shape or (target.ndim < 2 and value.squeeze().shape == target.squeeze().shape):
            return value.reshape(target.shape)
        return None

    def agreement(self, value: np.ndarray | None, target: np.ndarray) -> np.ndarray:
        """For each number in `target`, whether `value` has it."""
        if value is None or (value := self.aligned(value, target)) is None:
            return np.zeros(target.shape, dtype=bool)
        if self.within is not None and target.shape == self.expected.shape:
            return close(value, target, self.within)
        return close(value, target, self.tolerance.margin(target))

    def differences(self, outcome: Outcome, parts: tuple[str, ...]) -> list[Difference]:
        if outcome.failure:
            return [Difference(Cause.EXCEPTION)]
        if isinstance(self.expected, Target):
            return self.expected.differences(outcome, self.tolerance)
        numbers = outcome.numbers
        if numbers is None or self.aligned(numbers, self.expected) is None or (outcome.gaps and not parts):
            return [WRONG_FORM]
        agrees = self.agreement(numbers, self.expected).ravel()
        if agrees.all():
            return []
        names = f"({', '.join(parts)}) = " if parts else ""
        margin = f", give or take {show(self.within, 2)}" if self.within is not None else ""
        found, wanted = f"gave {names}{show(numbers)}", f"it should be {show(self.expected)}{margin}"
        if len(parts) != agrees.size:
            return [Difference(Cause.UNRECOGNISED, found, wanted)]
        differences = []
        for place in np.flatnonzero(~agrees):
            compared = np.asarray(numbers.flat[place]), np.asarray(self.expected.flat[place])
            differences.append(Difference(Cause.UNRECOGNISED, found, wanted, parts[place], compared))
        return differences

    def shows(self, mistake: str, outcome: Outcome) -> bool:
        """Whether the outcome is what this mistake gives here."""
        target = self.mistaken.get(mistake, self.expected)
        if isinstance(target, Target):
            return target.is_given_by(outcome, self.tolerance, self.expected)
        case = self
        if self.within is not None and target.shape == self.expected.shape:
            case = replace(self, within=self.within + _NOISIER * np.nan_to_num(abs(target - self.expected), posinf=0))
        return outcome.numbers is not None and bool(case.agreement(outcome.numbers, target).all())

    def call(self, name: str) -> str:
        arguments = ", ".join(f"{key}={_shown(value)}" for key, value in self.arguments.items())
        return f"{name}({arguments})"


def _target(value: Any) -> np.ndarray | Target:
    if isinstance(value, Target):
        return value
    if isinstance(value, dict):
        return Entries(value)
    cells = as_cells(value)
    return Values(cells) if isinstance(cells, Long) or holds_text(cells) else cells


def _shown(argument: Any) -> str:
    if is_pandas(argument, "DataFrame"):
        return f"<a data frame of {len(argument):,} rows>"
    if is_pandas(argument, "Series", "Index"):
        return f"<a series of {len(argument):,} values>"
    if isinstance(argument, dict):
        return "{" + ", ".join(f"{key!r}: {_shown(value)}" for key, value in argument.items()) + "}"
    return show(argument) if np.ndim(argument) or np.isscalar(argument) else repr(argument)
