"""A plot that a case should give: its data, its scales and its labels. More may be drawn, such as a guide line."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from helpers.checks.attempt import Outcome
from helpers.checks.cells import Tolerance, holds_text
from helpers.checks.features import Feature, pooled
from helpers.checks.misdrawn import misdrawn
from helpers.checks.plain import Axis, Mark, Panel, Shape
from helpers.checks.targets import Difference, Target
from helpers.checks.verdict import Cause

_TURNED = {Shape.VERTICAL: Shape.HORIZONTAL, Shape.HORIZONTAL: Shape.VERTICAL}


@dataclass
class PanelTarget:
    features: list[Feature]
    xlabel: str = ""
    ylabel: str = ""
    xscale: str = "linear"
    yscale: str = "linear"
    legend: bool = False
    sideways: bool = False
    """Whether this describes the panel with its axes exchanged, so that its bars stand upright."""
    keeps_gaps: bool = False
    """Whether a bar of no height holds the place of a whole number between others."""

    @classmethod
    def of(cls, panel: Panel) -> PanelTarget:
        sideways = any(mark.is_sideways for mark in panel.marks)
        if sideways:
            panel = _transposed(panel)
        features = [Feature.of(mark, panel) for mark in _grouped(panel.marks)]
        x, y = panel.x, panel.y
        keeps_gaps = not x.categories and any(map(_has_a_gap, panel.marks))
        return cls(features, x.label, y.label, x.scale, y.scale, panel.has_legend, sideways, keeps_gaps)

    def differences(self, panel: Panel) -> list[Difference]:
        panel = self._upright(panel)
        absent = list(self._absent(panel))
        if absent and self._has_all(_transposed(panel)):
            return [Difference(Cause.TRANSPOSED, "draws the right data with the x and y axes exchanged")]
        of_data = [misdrawn(feature, panel) for feature in absent]
        if self.keeps_gaps and not absent and _skips_numbers(panel.x):
            found = "closes up the places that have no bar, so its axis skips numbers. Give those a height of 0"
            of_data.append(Difference(Cause.BINS, found))
        return [*self._scales(panel), *of_data, *self._labels(panel)]

    def has_data_of(self, panel: Panel) -> bool:
        panel = self._upright(panel)
        return not list(self._scales(panel)) and self._has_all(panel)

    def _upright(self, panel: Panel) -> Panel:
        """The panel turned as this target is. Categories may run along either axis."""
        if self.sideways:
            panel = _transposed(panel)
        on_x = any(holds_text(feature.x) for feature in self.features)
        on_y = any(holds_text(feature.y) for feature in self.features)
        has_x, has_y = bool(panel.x.categories), bool(panel.y.categories)
        return _transposed(panel) if on_x != on_y and (has_y, has_x) == (on_x, on_y) else panel

    def _has_all(self, panel: Panel) -> bool:
        return next(self._absent(panel), None) is None

    def _absent(self, panel: Panel) -> Iterator[Feature]:
        scaled = replace(panel, x=replace(panel.x, scale=self.xscale), y=replace(panel.y, scale=self.yscale))
        return (feature for feature in self.features if not feature.is_in(panel.marks, scaled))

    def _scales(self, panel: Panel) -> Iterator[Difference]:
        for name, has, wanted in zip(self._names, (panel.x, panel.y), (self.xscale, self.yscale), strict=True):
            if has.scale != wanted:
                yield Difference(Cause.SCALE, f"has a {has.scale[:20]} {name} axis, but it should have a {wanted} one")

    def _labels(self, panel: Panel) -> Iterator[Difference]:
        pairs = zip(self._names, (panel.x, panel.y), (self.xlabel, self.ylabel), strict=True)
        for name, axis, wanted in pairs:
            if wanted and not axis.label:
                yield Difference(Cause.UNLABELLED, f"has no label on its {name} axis. Add one with `set_{name}label`")
        given = (panel.y.label.casefold(), panel.x.label.casefold())
        if self.xlabel != self.ylabel and given == (self.xlabel.casefold(), self.ylabel.casefold()):
            yield Difference(Cause.UNLABELLED, "has each axis's label on the other axis")
        if self.legend and not panel.has_legend:
            yield Difference(Cause.UNLABELLED, "has no legend. Give each part a `label=`, and call `legend()`")
        for feature in self.features:
            named = [mark for mark in panel.marks if feature.label and mark.label.lower() == feature.label.lower()]
            others = [other for other in self.features if other.label != feature.label]
            if named and not feature.is_in(named, panel) and any(other.is_in(named, panel) for other in others):
                yield Difference(Cause.UNLABELLED, f"gives the name “{feature.label}” to the wrong part of the plot")

    @property
    def _names(self) -> str:
        return "yx" if self.sideways else "xy"


@dataclass
class Plot(Target):
    panels: list[PanelTarget]

    @property
    def form(self) -> str:
        return "a plot"

    def pieces(self) -> dict[Any, Any]:
        return dict(enumerate(feature for panel in self.panels for feature in panel.features))

    def with_pieces(self, pieces: dict[Any, Any]) -> Target:
        features = iter(pieces.values())
        return Plot([replace(panel, features=list(islice(features, len(panel.features)))) for panel in self.panels])

    def differences(self, outcome: Outcome, tolerance: Tolerance) -> list[Difference]:
        if not outcome.panels:
            return [Difference(Cause.NOTHING_DRAWN, "has nothing drawn in it")] if self.panels else []
        if len(outcome.panels) != len(self.panels):
            found = f"draws on {len(outcome.panels)} sets of axes, but it should use {len(self.panels)}"
            return [Difference(Cause.PANELS, found)]
        differences = []
        for number, (target, panel) in enumerate(zip(self.panels, outcome.panels, strict=True), 1):
            for difference in target.differences(panel):
                place = f"(panel {number}) " if len(self.panels) > 1 else ""
                differences.append(replace(difference, found=place + difference.found))
        return sorted(differences, key=lambda difference: difference.cause == Cause.UNLABELLED)

    def is_given_by(self, outcome: Outcome, tolerance: Tolerance, right: Any) -> bool:
        """Labels are left aside. A mistake that leaves something out fits only a plot that leaves it out too."""
        if len(outcome.panels) != len(self.panels):
            return False
        if not all(map(PanelTarget.has_data_of, self.panels, outcome.panels)):
            return False
        drawn = sum(len(_grouped(panel.marks)) for panel in outcome.panels)
        return len(self.pieces()) >= min(drawn, len(right.pieces()))


def only_labels(differences: list[Difference]) -> bool:
    return all(difference.cause == Cause.UNLABELLED for difference in differences)


def _has_a_gap(mark: Mark) -> bool:
    if mark.shape != Shape.BARS or not np.allclose(mark.x, np.arange(mark.x.size) + mark.x[0].round()):
        return False
    return not np.trim_zeros(mark.y).all()


def _skips_numbers(axis: Axis) -> bool:
    """Categories stand evenly spaced, even if their names are numbers that are not."""
    try:
        numbers = sorted(map(float, axis.categories))
    except ValueError:
        return False
    return bool(np.any(np.diff(numbers) > 1))


def _grouped(marks: list[Mark]) -> list[Mark]:
    """Points, intervals and single bars that are drawn by several calls are one feature."""
    groups: dict[Any, list[Mark]] = {}
    for number, mark in enumerate(marks):
        is_pooled = mark.shape in (Shape.POINTS, Shape.SEGMENTS) or (mark.shape == Shape.BARS and mark.x.size == 1)
        groups.setdefault(mark.shape if is_pooled else number, []).append(mark)
    return [pooled(group) for group in groups.values()]


def _transposed(panel: Panel) -> Panel:
    marks = [
        Mark(_TURNED.get(mark.shape, mark.shape), mark.y, mark.x, mark.label, not mark.is_sideways)
        for mark in panel.marks
    ]
    return Panel(marks, panel.y, panel.x, panel.has_legend)
