"""One thing that a plot should show, and whether any of a panel's marks show it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.checks.cells import Tolerance, agree, as_cells, extremes, holds_text, in_order, written
from helpers.checks.curves import follows, lies_on, simplify, treads
from helpers.checks.grouping import combinations
from helpers.checks.naming import readings
from helpers.checks.plain import Axis, Mark, Panel, Shape

_CLOSE = 0.002
"""How far a point may be from its place, as a share of the range of such points."""
_ASIDE = 0.3
"""How far a bar may stand from its place, as a share of the step between bars. Grouped bars need that."""
_SHORTEST_RULE = 0.04
"""A line that is shorter than this share of the data beside it is a stub."""
_RULES = (Shape.VERTICAL, Shape.HORIZONTAL)
TURNED = {Shape.VERTICAL: Shape.HORIZONTAL, Shape.HORIZONTAL: Shape.VERTICAL}


@dataclass
class Feature:
    """`slack` is how far a bar may stand aside, or how much of a curve's shape is lost in these few points."""

    shape: Shape
    x: Any
    y: Any
    slack: float = 0
    label: str = ""

    def __post_init__(self) -> None:
        self.shape, self.x, self.y = Shape(self.shape), as_cells(self.x), as_cells(self.y)

    @classmethod
    def of(cls, mark: Mark, panel: Panel) -> Feature:
        if mark.shape in (Shape.CURVE, Shape.AREA):
            line, shown = _on_paper(mark.x, mark.y, panel)
            kept, slack = simplify(line)
            return cls(mark.shape, mark.x[shown][kept], mark.y[shown][kept], round(slack, 4), mark.label)
        if mark.shape in _RULES:
            return cls(mark.shape, mark.x, [], 0, mark.label)
        x, y = next(_readings(mark, panel))
        slack = 0.0
        if mark.shape == Shape.BARS:
            steps = np.diff(np.unique(mark.x))
            slack = _ASIDE * float(steps.min() if steps.size else 1)
        return cls(mark.shape, written(x), written(y), slack, mark.label)

    def is_in(self, marks: list[Mark], panel: Panel) -> bool:
        if self.shape in _RULES:
            reach, length = _reach(panel, self.shape), _reach(panel, TURNED[self.shape])
            places = np.concatenate([[], *(_rule_places(mark, self.shape, length) for mark in marks)])
            return all(np.any(abs(places - place) <= _CLOSE * (reach or abs(place))) for place in self.x)
        candidates = self.candidates(marks)
        if self.shape in (Shape.CURVE, Shape.AREA):
            line = _on_paper(self.x, self.y, panel)[0]
            paths = (_on_paper(mark.x, mark.y, panel)[0] for mark in candidates)
            return any(follows(path, line, self.slack, whole=self.shape == Shape.AREA) for path in paths)
        for mark in combinations(candidates, self.x.size):
            for x, y in _readings(mark, panel):
                if agree(x, self.x, self._tolerance(self.x, panel.x, self.slack)) and self.has_heights(y, panel):
                    return True
        return False

    def runs_through(self, mark: Mark, panel: Panel) -> bool:
        """Whether this curve passes through the mark's points, wherever they lie within its width."""
        return lies_on(_on_paper(mark.x, mark.y, panel)[0], _on_paper(self.x, self.y, panel)[0], self.slack)

    def is_out_of_view(self, panel: Panel) -> bool:
        """Whether the limits of an axis hide all of it."""
        spans = [(self.x, panel.y)] if self.shape == Shape.HORIZONTAL else [(self.x, panel.x), (self.y, panel.y)]
        for cells, axis in spans:
            if not axis.limits or axis.categories or not cells.size or holds_text(cells):
                continue
            low, high = extremes(cells)
            if self.shape == Shape.BARS and axis is panel.y:
                low, high = min(low, 0), max(high, 0)
            if high < min(axis.limits) or low > max(axis.limits):
                return True
        return False

    def has_heights(self, y: np.ndarray, panel: Panel) -> bool:
        return agree(y, self.y, self._tolerance(self.y, panel.y, 0))

    def candidates(self, marks: list[Mark]) -> list[Mark]:
        """The marks that could be this feature, each read as one."""
        found = []
        for mark in marks:
            if self.shape == Shape.BARS and mark.shape in (Shape.CURVE, Shape.AREA):
                mark = treads(mark) or mark
            if mark.shape == self.shape or _can_stand_for(mark, self.shape):
                found.append(mark)
        return found

    def _tolerance(self, cells: Any, axis: Axis, slack: float) -> Tolerance:
        if holds_text(cells) or not cells.size:
            return Tolerance()
        if axis.scale == "log":
            return Tolerance(_CLOSE, slack)
        low, high = extremes(cells)
        return Tolerance(1e-5, slack or _CLOSE * ((high - low) or abs(high)))


def runs_one_way(mark: Mark) -> bool:
    steps = np.diff(mark.x)
    return bool(np.all(steps >= 0) or np.all(steps <= 0))


def _can_stand_for(mark: Mark, shape: Shape) -> bool:
    if shape == Shape.POINTS:
        return mark.shape == Shape.BARS or (mark.shape == Shape.CURVE and runs_one_way(mark))
    if shape == Shape.CURVE:
        return mark.shape == Shape.POINTS and runs_one_way(mark)
    return False


def _readings(mark: Mark, panel: Panel) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The mark's coordinates in a fixed order: by the names of categories if an axis has them, and then as numbers."""
    x, y = mark.x, mark.y
    if mark.shape == Shape.BARS:
        shown = np.isfinite(x) & np.isfinite(y) & ((x if mark.is_sideways else y) != 0)
        x, y = x[shown], y[shown]
    ys = [y] if mark.shape == Shape.BARS else readings(y, panel.y)
    for each_x, each_y in itertools.product(readings(x, panel.x), ys):
        order = in_order([each_x, each_y])
        yield each_x[order], each_y[order]


def _on_paper(x: np.ndarray, y: np.ndarray, panel: Panel) -> tuple[np.ndarray, np.ndarray]:
    """Points as the axes' scales lay them out, and which of them can be shown."""
    with np.errstate(all="ignore"):
        points = np.column_stack([np.log(v) if axis.scale == "log" else v for v, axis in ((x, panel.x), (y, panel.y))])
    shown = np.isfinite(points).all(axis=1)
    return points[shown], shown


def _rule_places(mark: Mark, shape: Shape, length: float) -> np.ndarray:
    """Where the mark has straight lines that run this way, beside data of this length."""
    along, across = (mark.x, mark.y) if shape == Shape.VERTICAL else (mark.y, mark.x)
    if mark.shape == shape:
        return along
    if mark.shape == Shape.SEGMENTS:
        is_long = abs(across[::2] - across[1::2]) >= _SHORTEST_RULE * length
        return along[::2][is_long & (along[::2] == along[1::2])]
    if (
        mark.shape in (Shape.AREA, Shape.CURVE)
        and along.size > 1
        and np.unique(along).size <= (2 if mark.shape == Shape.AREA else 1)
    ):
        return np.unique(along)
    return np.empty(0)


def _reach(panel: Panel, shape: Shape) -> float:
    """The range of the data across lines that run this way."""
    data = [mark for mark in panel.marks if mark.shape not in (*_RULES, Shape.SEGMENTS) and not mark.is_spare]
    values = np.concatenate([[], *(mark.x if shape == Shape.VERTICAL else mark.y for mark in data)])
    values = values[np.isfinite(values)]
    return float(np.ptp(values)) if values.size else 0.0
