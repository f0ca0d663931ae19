"""The line styles, axis labels and drawing steps that several lessons share."""

from collections.abc import Callable, Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter
from scipy.integrate import trapezoid

from helpers import style

Curve = Callable[[np.ndarray], np.ndarray]
Point = tuple[float, float]
Look = dict[str, Any]
"""Keyword arguments for `Axes.plot`."""
Distribution = Any
"""A frozen SciPy distribution, such as `stats.gamma(3, scale=0.1)`."""

PRIOR_LINE: Look = {"color": style.PRIOR, "linestyle": "--"}
LIKELIHOOD_LINE: Look = {"color": style.LIKELIHOOD, "linestyle": "-."}
POSTERIOR_LINE: Look = {"color": style.POSTERIOR, "linestyle": "-"}
PLUG_IN_LINE: Look = {"color": style.ALERT, "linestyle": "--"}
MLE_LINE: Look = {"color": style.INK, "linestyle": ":", "linewidth": 1.3}
REFERENCE_LINE: Look = {"color": style.INK, "linestyle": "--", "linewidth": 1.1}

AGE = "Age (years)"
PER_YEAR = "Density (per year)"
MU = "μ (mean of log age)"
SIGMA = "σ (SD of log age)"
RATE = "Rate λ (taxis per minute)"
THETA = "θ, Alice’s chance of a point"
RESCALED_LIKELIHOOD = "Likelihood (rescaled to area 1)"


def panels(rows: int, columns: int, height: float = 3.2, **options: Any) -> Any:
    """The panels of a new figure of the course's width. `options` go to `plt.subplots`."""
    return plt.subplots(rows, columns, figsize=(style.WIDTH, height), **options)[1]


def histogram(ax: Axes, values: np.ndarray, edges: np.ndarray, **look: Any) -> None:
    """A histogram of area 1. It is two artists, which draw far faster than a bar for each bin."""
    heights = np.histogram(values, edges, density=True)[0]
    ax.stairs(heights, edges, fill=True, color=style.DATA, **look)
    ax.vlines(edges[1:-1], 0, np.minimum(heights[:-1], heights[1:]), color="white", linewidth=0.7, zorder=1)


def split_bars(ax: Axes, chances: np.ndarray, first: int) -> None:
    """A bar for the chance of each count from zero, with the tail from `first` up hatched."""
    counts = np.arange(len(chances))
    ax.bar(counts[:first], chances[:first], color=style.DATA)
    ax.bar(counts[first:], chances[first:], color=style.ALERT, hatch="//", edgecolor="white", linewidth=0)


def tally_hit_rates(ax: Axes, rates: Any) -> None:
    """A bar for each distinct hit rate. Few rates are possible, so bins would show gaps that mean nothing."""
    ax.bar(*np.unique(np.round(rates, 6), return_counts=True), width=0.022, color=style.DATA)
    ax.set_ylabel("Participants")
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.locator_params(axis="y", integer=True, nbins=5)


def shade(ax: Axes, x: np.ndarray, y: np.ndarray, colour: str = style.POSTERIOR, alpha: float = 0.18) -> None:
    """Tint the area under a curve."""
    ax.fill_between(x, y, color=colour, alpha=alpha, linewidth=0)


def label(ax: Axes, text: str, point: Any, offset: Point = (0, 0), **look: Any) -> None:
    """Write `text` at an offset, in points, from a place in the data."""
    ax.annotate(text, point, offset, textcoords="offset points", **look)


def point_to(ax: Axes, text: str, target: Point, place: Point, colour: str = style.INK, **look: Any) -> None:
    """Write `text` at `place`, with a thin line to `target`."""
    line = {"arrowstyle": "-", "color": style.GREY if colour == style.INK else colour, "linewidth": 0.8, "shrinkB": 0}
    ax.annotate(text, target, place, color=colour, va="center", arrowprops=line, **look)


def key(ax: Axes, looks: Mapping[str, Look], *, above: bool = False) -> None:
    """A legend for lines that are not drawn one by one, or not yet: in the top right corner, or above the panel."""
    row: Look = {"loc": "lower right", "bbox_to_anchor": (1, 1), "ncols": len(looks), "borderaxespad": 0}
    lines = [Line2D([], [], **look) for look in looks.values()]
    ax.legend(lines, list(looks), handlelength=2.8, **(row if above else {"loc": "upper right"}))


def belief_curves(
    ax: Axes, x: np.ndarray, prior: np.ndarray, likelihood: np.ndarray, posterior: np.ndarray, prior_name: str = "Prior"
) -> None:
    """A prior, a likelihood rescaled to area 1 and a shaded posterior, labelled for a legend."""
    ax.plot(x, prior, label=prior_name, **PRIOR_LINE)
    ax.plot(x, likelihood / trapezoid(likelihood, x), label=RESCALED_LIKELIHOOD, **LIKELIHOOD_LINE)
    ax.plot(x, posterior, label="Posterior", **POSTERIOR_LINE)
    shade(ax, x, posterior, alpha=0.12)
    ax.set_ylim(bottom=0)


def log_ticks(ax: Axes, ticks: list[float]) -> None:
    """Give the vertical axis a logarithmic scale with just these ticks, written as plain numbers."""
    ax.set_yscale("log")
    ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.minorticks_off()
