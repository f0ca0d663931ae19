"""Saying how a plot misses one of the things that it should show."""

from dataclasses import replace

import numpy as np

from helpers.checks.cells import Cells, extremes, holds_text, show
from helpers.checks.features import TURNED, Feature, runs_one_way
from helpers.checks.plain import Mark, Panel, Shape
from helpers.checks.targets import Difference
from helpers.checks.verdict import Cause

_NOUNS = {
    Shape.BARS: "bars",
    Shape.POINTS: "points",
    Shape.CURVE: "curve",
    Shape.AREA: "shaded area",
    Shape.SEGMENTS: "intervals",
    Shape.VERTICAL: "vertical line",
    Shape.HORIZONTAL: "horizontal line",
}


def noun_for(feature: Feature) -> str:
    is_straight = feature.shape == Shape.CURVE and feature.x.size == 2
    noun = "straight line" if is_straight else _NOUNS[feature.shape]
    return f"{noun} for “{feature.label}”" if feature.label else noun


def misdrawn(feature: Feature, panel: Panel) -> Difference:
    noun = noun_for(feature)
    if feature.shape in TURNED and replace(feature, shape=TURNED[feature.shape]).is_in(panel.marks, panel):
        method = "axvline" if feature.shape == Shape.VERTICAL else "axhline"
        return Difference(
            Cause.TRANSPOSED, f"has a {_NOUNS[TURNED[feature.shape]]} where it needs a {noun}. Use `{method}`"
        )
    candidates = feature.candidates([mark for mark in panel.marks if not mark.is_spare or mark.shape == Shape.CURVE])
    if not any(mark.shape == feature.shape for mark in candidates):
        lines = [replace(mark, shape=Shape.POINTS) for mark in panel.marks if mark.shape == Shape.CURVE]
        if feature.shape == Shape.POINTS and feature.is_in(lines, panel):
            return Difference(Cause.NOT_DRAWN, "joins the right points with a line, and marks none. Use `scatter`")
        return Difference(Cause.NOT_DRAWN, f"does not show the {noun} that the exercise asks for")
    for cells, axis in ((feature.x, panel.x), (feature.y, panel.y)):
        if holds_text(cells) and len(axis.categories) < _groups(cells):
            found = "does not name every group along an axis. Pass the names to `set_xticks` or `set_yticks`"
            return Difference(Cause.NOT_DRAWN, found)
    for mark in candidates:
        if feature.shape == Shape.CURVE and feature.runs_through(mark, panel):
            fault = "too few of them, or over too short a range, to show its shape"
            if not runs_one_way(mark):
                fault = "joins them out of order. Sort the x values first"
            return Difference(Cause.UNRECOGNISED, f"has right points on the {noun}, but {fault}")
    if feature.shape in (Shape.BARS, Shape.CURVE, Shape.POINTS) and feature.y.size and not holds_text(feature.y):
        for mark in candidates:
            if rescaled := _rescaled(feature, mark, panel, noun):
                return rescaled
    if feature.shape in (Shape.CURVE, Shape.POINTS) and feature.x.size and not holds_text(feature.x):
        for mark in candidates:
            if misplaced := _misplaced(feature, mark, panel, noun):
                return misplaced
    if feature.shape == Shape.BARS:
        if (place := _missing_bar(feature, candidates, panel)) is not None:
            return Difference(Cause.BINS, f"has no bar at {show(place)}, though the others are right")
        flat = [replace(mark, y=(mark.y != 0) * 1.0) for mark in candidates]
        if not replace(feature, y=np.ones(feature.x.size)).is_in(flat, panel):
            return Difference(Cause.BINS, f"has its {noun} in the wrong places. Check the bins or categories")
        return Difference(Cause.UNRECOGNISED, f"has its {noun} in the right places, but at the wrong heights")
    return Difference(Cause.UNRECOGNISED, f"does not draw the {noun} through the right values")


def _groups(names: Cells) -> int:
    return len(set(names)) if isinstance(names, np.ndarray) else 1


def _missing_bar(feature: Feature, candidates: list[Mark], panel: Panel) -> np.generic | None:
    """The place of the first or the last bar, if only that is left out, as a range that ends too soon leaves it."""
    if not isinstance(feature.x, np.ndarray) or not isinstance(feature.y, np.ndarray) or feature.x.size < 3:
        return None
    for end in (0, -1):
        if replace(feature, x=np.delete(feature.x, end), y=np.delete(feature.y, end)).is_in(candidates, panel):
            return feature.x[end]
    return None


def _misplaced(feature: Feature, mark: Mark, panel: Panel, noun: str) -> Difference | None:
    """The diagnosis of a mark whose x values are missing, or in other units."""
    low, high = extremes(feature.x)
    if mark.x.size > 2 and np.array_equal(mark.x, np.arange(mark.x.size)) and (low, high) != (0, mark.x[-1]):
        return Difference(
            Cause.UNRECOGNISED, f"draws the {noun} against 0, 1, 2 and so on. Give `plot` the x values too"
        )
    drawn = float(np.nan_to_num(mark.x).max(initial=0))
    factors = [drawn / high, 60, 1 / 60] if high > 0 and drawn > 0 else []
    for factor in factors:
        if feature.is_in([replace(mark, x=mark.x / factor)], panel):
            found = f"draws the {noun} at the right heights, but at x values that are {factor:.3g} times the right ones"
            return Difference(Cause.UNRECOGNISED, f"{found}. Check the units")
    return None


def _rescaled(feature: Feature, mark: Mark, panel: Panel, noun: str) -> Difference | None:
    """The diagnosis of a mark that is right but for a constant factor."""
    wanted, drawn = extremes(feature.y)[1], float(np.nan_to_num(mark.y).max(initial=0))
    if wanted <= 0 or drawn <= 0 or not feature.is_in([replace(mark, y=mark.y * wanted / drawn)], panel):
        return None
    if feature.shape == Shape.BARS:
        wants_counts = wanted % 1 == 0
        if not wants_counts and not np.any(mark.y % 1):
            found = "shows counts, where the bars should be on the scale of a density or a proportion"
            return Difference(Cause.HEIGHTS, found)
        if wants_counts and drawn < wanted:
            return Difference(Cause.HEIGHTS, "shows a density or proportions, where the bars should show counts")
        if np.isclose(np.nansum(mark.y), 1):
            return Difference(
                Cause.HEIGHTS, "has bars whose heights add up to 1. In a density it is their areas that do"
            )
    size = f"{drawn / wanted:.3g} times too high" if drawn > wanted else f"{wanted / drawn:.3g} times too low"
    return Difference(Cause.HEIGHTS, f"draws the {noun} in the right shape, but {size}. Check the units")
