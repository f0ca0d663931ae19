"""Figures for lesson 11: each group's own estimate beside its partially pooled one."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy import stats

from helpers import style, widgets
from helpers.figures.common import Look, key

_OWN: Look = {"color": style.GREY, "marker": "s", "markersize": 5, "linewidth": 1.2}
_POOLED: Look = {"color": style.POSTERIOR, "marker": "o", "markersize": 5, "linewidth": 2}
_OFFSET = 0.16


def _intervals(ax: Axes, rows: np.ndarray, low: Any, centre: Any, high: Any, look: Look) -> None:
    ax.hlines(rows, low, high, color=look["color"], linewidth=look["linewidth"])
    ax.plot(centre, rows, linestyle="none", **look)


def _forest(groups: pd.DataFrame, xlabel: str, level: float) -> tuple[Axes, np.ndarray]:
    """A row for each group with its own interval, and the heights at which to add the pooled ones."""
    ax = style.axes(xlabel, "", height=1.3 + 0.28 * len(groups))
    rows = np.arange(len(groups))
    low, high = stats.norm.interval(level, groups["estimate"], groups["se"])
    ax.axvline(0, color=style.DATA, linewidth=1)
    _intervals(ax, rows - _OFFSET, low, groups["estimate"], high, _OWN)
    ax.set_yticks(rows, groups.index)
    ax.set_ylim(len(groups) - 0.4, -0.6)
    key(ax, {"No pooling": _OWN, "Partial pooling": _POOLED}, above=True)
    return ax, rows + _OFFSET


def before_and_after(groups: pd.DataFrame, draws: np.ndarray, xlabel: str, level: float = 0.95) -> None:
    """Intervals from each group's `estimate` and `se`, and from its column of posterior draws."""
    ax, rows = _forest(groups, xlabel, level)
    low, high = np.quantile(draws, [(1 - level) / 2, (1 + level) / 2], axis=0)
    _intervals(ax, rows, low, draws.mean(axis=0), high, _POOLED)


def explore_tau(
    groups: pd.DataFrame, effects_given: Callable[[float], tuple[np.ndarray, np.ndarray]], level: float = 0.95
) -> Any:
    """A slider for the SD between groups. `effects_given` returns every group's posterior mean and SD."""
    ax, rows = _forest(groups, "Effect of coaching (points)", level)

    def draw(tau: float) -> str:
        means, sds = effects_given(tau)
        low, high = stats.norm.interval(level, means, sds)
        _intervals(ax, rows, low, means, high, _POOLED)
        leader = groups.index[np.argmax(means.round(6))]
        if tau == 0:
            return f"Every school has the same effect, {means[0]:.1f} points."
        return f"The posterior means run from {means.min():.1f} to {means.max():.1f} points. School {leader} leads."

    return widgets.explore(ax, draw, tau=widgets.Slider("SD between schools τ", 0, 50, 1, 10))
