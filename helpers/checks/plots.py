"""A plot that a case should give: its data, its scales and its labels. More may be drawn, such as a guide line."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from helpers.checks.attempt import Outcome
from helpers.checks.cells import Tolerance, holds_text
from helpers.checks.features import TURNED, Feature
from helpers.checks.grouping import pooled
from helpers.checks.misdrawn import misdrawn, noun_for
from helpers.checks.naming import as_numbers, has_words, name_in, with_names
from helpers.checks.plain import Axis, Mark, Panel, Shape
from helpers.checks.targets import Difference, Target
from helpers.checks.verdict import Cause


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
        panel = replace(panel, marks=[mark for mark in panel.marks if not mark.is_spare])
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
        if self.keeps_gaps and not absent and (found := _irregularity(panel.x)):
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
        if not on_x and not on_y:
            return panel
        columns = [cells for feature in self.features for cells in (feature.x, feature.y) if holds_text(cells)]
        names = {name for cells in columns if isinstance(cells, np.ndarray) for name in cells}
        panel = replace(panel, x=with_names(panel.x, names), y=with_names(panel.y, names))
        is_turned = on_x != on_y and (has_words(panel.y), has_words(panel.x)) == (on_x, on_y)
        return _transposed(panel) if is_turned else panel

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
        yield from self._misnamed(panel)
        for feature in self.features:
            if feature.is_out_of_view(panel):
                found = f"has axis limits that leave the {noun_for(feature)} out of view"
                yield Difference(Cause.UNLABELLED, found)

    def _misnamed(self, panel: Panel) -> Iterator[Difference]:
        """The wording is free, but a name must not be another part's, nor the only one that several parts have."""
        parts = {feature.label: feature for feature in self.features if feature.label}
        texts = dict.fromkeys(mark.label for mark in panel.marks if mark.label)
        if len(parts) < 2:
            return
        uses_names = set(parts) <= {name_in(text, parts) for text in texts}
        for text in texts:
            marks = [mark for mark in panel.marks if mark.label == text]
            named = [name for name in parts if name_in(text, [name])]
            if any(parts[name].is_in(marks, panel) for name in named) and len(texts) > 1:
                continue
            shown = [name for name in parts if parts[name].is_in(marks, panel)]
            is_a_name = text.casefold() in map(str.casefold, named)
            if len(shown) == len(parts) and len(texts) == 1:
                yield Difference(Cause.UNLABELLED, "gives every part the same name in its legend")
            elif named and shown and set(named).isdisjoint(shown) and (uses_names or is_a_name):
                yield Difference(Cause.UNLABELLED, f"gives the name “{named[0]}” to the wrong part of the plot")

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
        panels = self._meant(outcome.panels)
        if len(panels) != len(self.panels):
            found = f"draws on {len(panels)} sets of axes, but it should use {len(self.panels)}"
            return [Difference(Cause.PANELS, found)]
        differences = []
        for number, (target, panel) in enumerate(zip(self.panels, panels, strict=True), 1):
            for difference in target.differences(panel):
                place = f"(panel {number}) " if len(self.panels) > 1 else ""
                differences.append(replace(difference, found=place + difference.found))
        return sorted(differences, key=lambda difference: difference.cause == Cause.UNLABELLED)

    def is_given_by(self, outcome: Outcome, tolerance: Tolerance, right: Any) -> bool:
        """Labels are left aside. A mistake that leaves something out fits only a plot that leaves it out too."""
        panels = self._meant(outcome.panels)
        if len(panels) != len(self.panels) or not all(map(PanelTarget.has_data_of, self.panels, panels)):
            return False
        drawn = sum(len(_grouped(panel.marks)) for panel in outcome.panels)
        return len(self.pieces()) >= min(drawn, len(right.pieces()))

    def _meant(self, panels: list[Panel]) -> list[Panel]:
        """A twin that was not asked for is an extra, if one of the pair shows all that is wanted."""
        piles: list[list[Panel]] = []
        for panel in panels:
            if panel.is_twin and piles:
                piles[-1].append(panel)
            else:
                piles.append([panel])
        if len(panels) == len(self.panels) or len(piles) != len(self.panels):
            return panels
        meant = [next(filter(target.has_data_of, pile), None) for target, pile in zip(self.panels, piles, strict=True)]
        return list(filter(None, meant)) if all(meant) else panels


def only_labels(differences: list[Difference]) -> bool:
    return all(difference.cause == Cause.UNLABELLED for difference in differences)


def _has_a_gap(mark: Mark) -> bool:
    if mark.shape != Shape.BARS or not np.allclose(mark.x, np.arange(mark.x.size) + mark.x[0].round()):
        return False
    return not np.trim_zeros(mark.y).all()


def _irregularity(axis: Axis) -> str:
    """Categories stand evenly spaced, even if their names are numbers that are not. A day may start at any hour."""
    numbers = as_numbers(sorted(axis.categories, key=axis.categories.__getitem__))
    if numbers is None:
        return ""
    if np.any(np.diff(np.sort(numbers)) > 1):
        return "closes up the places that have no bar, so its axis skips numbers. Give those a height of 0"
    if np.sum(abs(np.diff(numbers)) > 1) > 1:
        return "has the numbers along its axis out of order. Use `sort_index`"
    return ""


def _grouped(marks: list[Mark]) -> list[Mark]:
    """Points, intervals and single bars that are drawn by several calls are one feature."""
    groups: dict[Any, list[Mark]] = {}
    for number, mark in enumerate(marks):
        if mark.is_spare:
            continue
        is_pooled = mark.shape in (Shape.POINTS, Shape.SEGMENTS) or (mark.shape == Shape.BARS and mark.x.size == 1)
        groups.setdefault(mark.shape if is_pooled else number, []).append(mark)
    return [pooled(group) for group in groups.values()]


def _transposed(panel: Panel) -> Panel:
    marks = [
        replace(mark, shape=TURNED.get(mark.shape, mark.shape), x=mark.y, y=mark.x, is_sideways=not mark.is_sideways)
        for mark in panel.marks
    ]
    return replace(panel, marks=marks, x=panel.y, y=panel.x)
