"""Figures for lesson 5 and problem set 5: confidence intervals and p-values."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from helpers import style, widgets
from helpers.figures.common import REFERENCE_LINE, label


def _draw_intervals(ax: Axes, low: np.ndarray, high: np.ndarray, theta: float) -> int:
    """Draw each interval, mark those that miss `theta`, and return how many contain it."""
    replays = np.arange(1, len(low) + 1)
    centres = (low + high) / 2
    covers = (low <= theta) & (theta <= high)
    for chosen, colour, marker, size, name in [
        (covers, style.SKY, "o", 3, "Contains θ"),
        (~covers, style.ALERT, "X", 6, "Misses θ"),
    ]:
        ax.vlines(replays[chosen], low[chosen], high[chosen], color=colour, linewidth=1.3)
        ax.plot(replays[chosen], centres[chosen], marker, color=colour, markersize=size, markeredgewidth=0, label=name)
    ax.axhline(theta, label=f"True θ = {theta:g}", **REFERENCE_LINE)
    return int(covers.sum())


def intervals(low: np.ndarray, high: np.ndarray, theta: float) -> None:
    """One interval for each replay, against the true value."""
    ax = style.axes("Replay", "Wald interval for θ")
    _draw_intervals(ax, low, high, theta)
    ax.figure.legend(loc="outside upper center", ncols=3)


def explore_intervals(
    intervals_at: Callable[[float, int], tuple[np.ndarray, np.ndarray]], theta: float
) -> widgets.Explorer:
    """Sliders for θ, from `theta`, and the sample size. `intervals_at(theta, n)` gives the lower and upper limits."""
    sizes = widgets.Slider("Rolls in each replay, n", 4, 200, 4, 100)
    low, high = intervals_at(0.5, int(sizes.low))  # The fewest rolls give the widest intervals.
    ax = style.axes("Replay", "Wald interval for θ")
    ax.set(xlim=(0, len(low) + 1), ylim=(low.min() - 0.05, high.max() + 0.05))

    def draw(theta: float, n: int) -> str:
        covering = _draw_intervals(ax, *intervals_at(theta, n), theta)
        return f"{covering} of these {len(low)} intervals contain θ = {theta:g} (dashed). Crosses mark the rest."

    return widgets.explore(ax, draw, theta=widgets.Slider("True θ", 0.025, 0.975, 0.025, theta), n=sizes)


def explore_null(chances_under: Callable[[float], np.ndarray], null: float, observed: int) -> widgets.Explorer:
    """A slider for the null value. `chances_under(null)` gives the chance of each count."""
    nulls = widgets.Slider("θ under H₀", 0.1, 0.9, 0.01, null)
    steepest = chances_under(nulls.low)
    counts = np.arange(len(steepest))
    ax = style.axes(f"Alice’s points in {counts[-1]} rolls", "Probability under H₀", height=3.2)
    ax.set(xlim=(-0.6, counts[-1] + 0.6), ylim=(0, 1.15 * steepest.max()))
    ax.locator_params(axis="x", integer=True, nbins=10)
    ax.axvline(observed - 0.5, **REFERENCE_LINE)
    label(ax, f"{observed} or more", (observed - 0.5, 1.06 * steepest.max()), (6, 0), color=style.ALERT)

    def draw(null: float) -> str:
        chances = chances_under(null)
        colours = np.where(counts >= observed, style.ALERT, style.DATA)
        ax.vlines(counts, 0, chances, colors=list(colours), linewidth=340 / len(counts), capstyle="butt")
        tail = chances[observed:].sum()
        return f"If θ = {null:g}, Alice takes {observed} or more points with probability {tail:.3g}."

    return widgets.explore(ax, draw, null=nulls)


def shares_by_age(groups: pd.DataFrame) -> None:
    """Each age group's share of fractures. `groups` has the columns fractures, patients, low and high."""
    ax = style.axes("Share of patients with a fracture", "Age (years)", height=3.2)
    rows = np.arange(len(groups))
    ax.hlines(rows, groups["low"], groups["high"], color=style.INK)
    ax.plot(groups["fractures"] / groups["patients"], rows, "o", color=style.INK)
    ax.axvline(groups["fractures"].sum() / groups["patients"].sum(), **REFERENCE_LINE)
    ax.set_yticks(rows, [f"{age} ({row.fractures:.0f} of {row.patients:.0f})" for age, row in groups.iterrows()])
    ax.set(xlim=(0, 1), ylim=(len(groups) - 0.5, -0.5))
