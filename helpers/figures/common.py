"""The line styles, axis labels and drawing steps that several lessons share."""

from collections.abc import Callable, Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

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
MLE_LINE: Look = {"color": style.INK, "linestyle": ":", "linewidth": 1.3}
REFERENCE_LINE: Look = {"color": style.INK, "linestyle": "--", "linewidth": 1.1}

AGE = "Age (years)"
PER_YEAR = "Density (per year)"
MU = "μ (mean of log age)"
SIGMA = "σ (SD of log age)"
RATE = "Rate λ (taxis per minute)"
THETA = "θ, Alice’s chance of a point"


def panels(rows: int, columns: int, height: float = 3.2, **options: Any) -> Any:
    """The panels of a new figure of the course's width. `options` go to `plt.subplots`."""
    return plt.subplots(rows, columns, figsize=(style.WIDTH, height), **options)[1]


def histogram(ax: Axes, values: np.ndarray, edges: np.ndarray, **look: Any) -> None:
    """A histogram of area 1. It is two artists, which draw far faster than a bar for each bin."""
    heights = np.histogram(values, edges, density=True)[0]
    ax.stairs(heights, edges, fill=True, color=style.DATA, **look)
    ax.vlines(edges[1:-1], 0, np.minimum(heights[:-1], heights[1:]), color="white", linewidth=0.7, zorder=1)


def label(ax: Axes, text: str, point: Any, offset: Point = (0, 0), **look: Any) -> None:
    """Write `text` at an offset, in points, from a place in the data."""
    ax.annotate(text, point, offset, textcoords="offset points", **look)


def key(ax: Axes, looks: Mapping[str, Look], *, above: bool = False) -> None:
    """A legend for lines that are not drawn one by one, or not yet: in the top right corner, or above the panel."""
    row: Look = {"loc": "lower right", "bbox_to_anchor": (1, 1), "ncols": len(looks), "borderaxespad": 0}
    lines = [Line2D([], [], **look) for look in looks.values()]
    ax.legend(lines, list(looks), handlelength=2.8, **(row if above else {"loc": "upper right"}))
