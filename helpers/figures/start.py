"""Figures for the opening lesson: a map of the course, and sliders for SciPy's `loc` and `scale`."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from helpers import style, widgets
from helpers.figures.common import Distribution, histogram, panels

_STRANDS = [
    ("Likelihood", "Which parameters\nfit the data best?", style.LIKELIHOOD),
    ("Bayesian", "What should we\nnow believe?", style.POSTERIOR),
    ("Frequentist", "What if we\nrepeated the study?", style.ALERT),
]
# Each lesson's name, its place across the map, and its strand.
_LESSONS = [
    ("Likelihood", 0, 0),
    ("Maximum\nlikelihood", 1, 0),
    ("The taxi\nposterior", 0, 1),
    ("Beyond\nconjugacy", 1, 1),
    ("Frequentist\ninference", 1, 2),
    ("The pool\ntable", 2, 1),
    ("ESP and\np-values", 2, 2),
    ("Type S and\nType M", 3, 2),
    ("Logistic\nregression", 3, 0),
    ("Counts and\ncomparison", 4, 0),
    ("Partial\npooling", 4, 1),
]
_FOLLOWED_BY = {2: "lab 1", 4: "lab 2", 6: "lab 3", 8: "lab 4", 11: "project"}


def course_map() -> None:
    """The lessons in three rows, one for each way of reasoning, joined by arrows in reading order."""
    ax = panels(1, 1, 3.7)
    ax.set(xlim=(-1.75, 4.5), ylim=(2.5, -0.5))
    ax.set_axis_off()
    for row, (name, question, colour) in enumerate(_STRANDS):
        ax.axhspan(row - 0.47, row + 0.47, color=colour, alpha=0.09, linewidth=0)
        ax.text(-1.69, row - 0.14, name, weight="bold")
        ax.text(-1.69, row - 0.05, question, va="top", fontsize=9)
    boxes = []
    for number, (name, x, row) in enumerate(_LESSONS, 1):
        box = ax.bar(x, 0.68, 0.8, row - 0.34, color="white", edgecolor=_STRANDS[row][2], linewidth=1.5)[0]
        boxes.append((box, (x, row)))
        ax.text(x, row - 0.22, str(number), ha="center", va="center", weight="bold")
        ax.text(x, row, name, ha="center", va="center", fontsize=9)
        if number in _FOLLOWED_BY:
            ax.text(x, row + 0.28, f"then {_FOLLOWED_BY[number]}", ha="center", fontsize=8.5, style="italic")
    for (box, place), (next_box, next_place) in pairwise(boxes):
        arrow = {"arrowstyle": "-|>", "color": style.INK, "patchA": box, "patchB": next_box}
        ax.annotate("", next_place, place, arrowprops=arrow)


def explore_loc_and_scale(waits: np.ndarray, model: Callable[..., Distribution]) -> widgets.Explorer:
    """Sliders that move the density of `model(loc=, scale=)` over the histogram of waits."""
    ax = style.axes("Wait (minutes)", "Density (per minute)", height=3)
    minutes = np.linspace(0, waits.max(), 1000)
    histogram(ax, waits, np.histogram_bin_edges(minutes, 50))
    mean = round(waits.mean())
    scales = widgets.Slider("scale (minutes)", 2 * mean // 3, 3 * mean, 1, 2 * mean)
    ax.set(xlim=(0, waits.max()), ylim=(0, max(ax.get_ylim()[1], 1.05 / scales.low)))

    def draw(loc: int, scale: int) -> str:
        distribution = model(loc=loc, scale=scale)
        ax.plot(minutes, distribution.pdf(minutes), color=style.INK)
        return f"This model allows no wait below {loc} minutes, and its mean is {distribution.mean():.0f}."

    return widgets.explore(ax, draw, loc=widgets.Slider("loc (minutes)", 0, 20, 1, 10), scale=scales)
