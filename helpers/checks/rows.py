"""A data frame that a case should give. Columns are found by name, and rows by their labels."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from helpers.checks.attempt import Outcome
from helpers.checks.cells import Cells, Long, Tolerance, agree, as_cells, in_order, listed, written
from helpers.checks.labelled import labels
from helpers.checks.plain import Columns, Frame, as_texts, is_text
from helpers.checks.targets import WRONG_FORM, Difference, Target, compare_by_name, entries_of, joined
from helpers.checks.verdict import Cause

_SERIES_LABELS = "labels"


@dataclass
class Rows(Target):
    """`by` names the columns that label the rows. They may be in the result's index or among its columns."""

    columns: dict[str, Any]
    by: list[str] = field(default_factory=list)
    ordered: bool = False

    def __post_init__(self) -> None:
        self.columns = {name: as_cells(cells) for name, cells in self.columns.items()}

    @classmethod
    def of(cls, frame: Frame, ordered: bool) -> Rows:
        by = [] if frame.is_numbered else list(frame.index)
        target = cls({name: [] for name in (*by, *frame.columns)}, by, ordered)
        columns = target._arranged(target._gathered(frame))
        target.columns = {name: written(cells) for name, cells in columns.items()}
        return target

    @property
    def is_series(self) -> bool:
        return "" in self.columns

    @property
    def form(self) -> str:
        if self.is_series:
            return "a dictionary or a labelled series"
        return f"a data frame with the columns {listed(name for name in self.columns if name not in self.by)}"

    def pieces(self) -> dict[Any, Any]:
        return self.columns

    def with_pieces(self, pieces: dict[Any, Any]) -> Target:
        return replace(self, columns=pieces)

    def differences(self, outcome: Outcome, tolerance: Tolerance) -> list[Difference]:
        frame = as_series(outcome) if self.is_series else outcome.frame
        if frame is None or ("" in frame.columns) != self.is_series:
            return [WRONG_FORM]
        given = self._gathered(frame)
        if any(name not in given for name in self.by):
            return [Difference(Cause.LABELS, f"should label its rows by {listed(self.by)}")]
        if set(self.columns) - set(given) and set(self.columns) - set(self.by) <= set(joined([*frame.index.values()])):
            return [Difference(Cause.TRANSPOSED, "has its rows and columns the other way round")]
        given = self._arranged(given)
        if wrong_rows := self._wrong_rows(given, len(next(iter(frame.index.values()))), tolerance):
            return [wrong_rows]
        rows = joined([given[name] for name in self.by]) if self.by else None
        if self.by or self.ordered:
            return compare_by_name(given, self.columns, tolerance, "column", rows)
        return self._unlabelled_differences(given, tolerance)

    def _unlabelled_differences(self, given: Columns, tolerance: Tolerance) -> list[Difference]:
        """One wrong column misplaces those that are sorted after it, and they are not at fault."""
        wanted = {name: self.columns[name] for name in (*self._sorted_by(given), *self.columns)}
        found = compare_by_name(given, wanted, tolerance, "column")
        wrong = [each.part for each in found if each.part in given]
        misplaced = [name for name in wrong[1:] if name and _is_reordering(given[name], wanted[name], tolerance)]
        return [each for each in found if each.part not in misplaced]

    def _gathered(self, frame: Frame) -> Columns:
        """The frame's columns, with those levels of its index that are wanted."""
        given = dict(frame.columns)
        for name, level in frame.index.items():
            if name in self.columns and not frame.is_numbered:
                given.setdefault(name, level)
        if len(self.by) == len(frame.index):
            for name, level in zip(self.by, frame.index.values(), strict=True):
                given.setdefault(name, level)
        for name in set(self.by) & set(given):
            given[name] = labels(given[name])
        return {name: given[name] for name in (*self.columns, *given) if name in given}

    def _sorted_by(self, given: Columns) -> list[str]:
        """The columns that put rows with the same label in order."""
        names = sorted(name for name in self.columns if name in given and name not in self.by)
        return sorted(names, key=lambda name: _is_measured(given[name]))

    def _arranged(self, given: Columns) -> Columns:
        names = self._sorted_by(given)
        if self.ordered or not names:
            return given
        order = in_order([given[name] for name in (*self.by, *names)])
        return {name: cells[order] for name, cells in given.items()}

    def _wrong_rows(self, given: Columns, size: int, tolerance: Tolerance) -> Difference | None:
        wanted = next(iter(self.columns.values())).size
        keys = [self.columns[name] for name in self.by]
        if size == wanted and all(agree(given[name], self.columns[name], tolerance) for name in self.by):
            return None
        if keys and not any(isinstance(key, Long) for key in keys):
            has, should_have = set(joined([given[name] for name in self.by])), set(joined(keys))
            if missing := should_have - has:
                instead = f". It has {listed(sorted(has - should_have))} instead" if has - should_have else ""
                return Difference(Cause.ROWS, f"has no row for {listed(sorted(missing))}{instead}")
            if extra := has - should_have:
                return Difference(Cause.ROWS, f"should have no row for {listed(sorted(extra))}")
            if size == wanted:
                return Difference(Cause.ORDER, "has its rows in another order than the exercise asks for")
        if size != wanted:
            amount = "many" if size > wanted else "few"
            return Difference(Cause.ROWS, f"has too {amount} rows, {size:,}", f"it should have {wanted:,}")
        return Difference(Cause.ROWS, "has other labels on its rows than it should")


def lost_columns(target: Any, outcome: Outcome) -> list[Difference]:
    """Later cells read a variable by its columns, so one that has become the index is lost to them."""
    if not isinstance(target, Rows) or target.by or outcome.frame is None:
        return []
    lost = [name for name in outcome.frame.index if name in target.columns and name not in outcome.frame.columns]
    advice = "Leave out `index_col`, or call `reset_index()`"
    return [Difference(Cause.LABELS, f"has `{name}` as its index, and not as a column. {advice}") for name in lost]


def as_series(outcome: Outcome) -> Frame | None:
    """A series or a dictionary of single values, as a frame."""
    entries = entries_of(outcome)
    if not entries or any(cells.size != 1 for cells in entries.values()):
        return None
    values = np.concatenate([cells.ravel() for cells in entries.values()])
    return Frame({_SERIES_LABELS: as_texts(entries)}, {"": as_texts(values) if is_text(values) else values})


def _is_reordering(cells: np.ndarray, target: Cells, tolerance: Tolerance) -> bool:
    if isinstance(target, Long):
        return False
    return agree(cells[in_order([cells])], target[in_order([target])], tolerance)


def _is_measured(cells: np.ndarray) -> bool:
    """Rows are sorted by measurements last, since two right answers can differ slightly in them."""
    return not is_text(cells) and bool(np.any(np.nan_to_num(cells.astype(float)).round(9) % 1))
