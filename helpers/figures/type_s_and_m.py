"""Figures for lesson 8: what a significance test lets through. Distributions are frozen SciPy ones."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers import style, widgets
from helpers.figures.common import REFERENCE_LINE, Look

_ESTIMATE = "Estimated effect (points)"
_CUTOFF_LINE: Look = {"color": style.GREY, "linestyle": ":", "linewidth": 1.2}


def _reach(truth: Any, cutoff: float) -> float:
    """How far from zero an axis must go to show the distribution and the cut-offs."""
    return max(abs(truth.mean()) + 4 * truth.std(), 1.2 * cutoff)


def _bell(ax: Axes, truth: Any, cutoff: float, scale: float = 1) -> None:
    """The density of `truth` times `scale`, with its significant tails filled in according to their sign."""
    reach = ax.get_xlim()[1]
    estimates = np.linspace(-reach, reach, 1001)
    ax.plot(estimates, scale * truth.pdf(estimates), color=style.INK, linewidth=1.5)
    tail = np.sign(truth.mean()) * np.linspace(cutoff, reach, 500)
    for values, colour, name in [(tail, style.SKY, "right"), (-tail, style.ALERT, "wrong")]:
        ax.fill_between(values, scale * truth.pdf(values), color=colour, linewidth=0, label=f"Significant, {name} sign")


def _tails(truth: Any, cutoff: float, reach: float) -> Axes:
    """A panel with the sampling distribution `truth`, its significant tails and the two cut-offs."""
    ax = style.axes(_ESTIMATE, "Density", height=3.9)
    top = 1.15 * truth.pdf(truth.mean())
    ax.set(xlim=(-reach, reach), ylim=(0, top))
    _bell(ax, truth, cutoff)
    ax.vlines([-cutoff, cutoff], 0, top, label=f"Cut-offs, ±{cutoff:.2f}", **_CUTOFF_LINE)
    return ax


def null_and_truth(null: Any, truth: Any, cutoff: float) -> None:
    """The estimate's distribution with no effect and with the true one."""
    reach = _reach(truth, cutoff)
    ax = _tails(truth, cutoff, reach)
    ax.lines[0].set_label(f"If the effect is {truth.mean():g}")
    estimates = np.linspace(-reach, reach, 1001)
    ax.plot(estimates, null.pdf(estimates), "--", color=style.GREY, linewidth=1.5, label="If there is no effect")
    ax.figure.legend(handles=[*ax.lines, *ax.collections], loc="outside upper center", ncols=3)


def significant_tails(truth: Any, cutoff: float, typical: float, scale_of: Any = None) -> None:
    """The two significant tails, with the true effect and `typical`, the mean size of a significant estimate.

    The axis is wide enough for the distribution `scale_of` too, so that two figures can be compared.
    """
    ax = _tails(truth, cutoff, max(_reach(truth, cutoff), _reach(scale_of or truth, cutoff)))
    effect = truth.mean()
    ax.vlines(effect, 0, truth.pdf(effect), label=f"Truth, {effect:g}", **REFERENCE_LINE)
    name = f"Mean size if significant, {typical:.2f}"
    ax.plot(np.sign(effect) * typical, 0, "D", color=style.BLUE, markersize=7, clip_on=False, zorder=3, label=name)
    ax.figure.legend(loc="outside upper center", ncols=3)


def explore_design(study: Callable[[float, int], tuple[Any, float, dict[str, float]]], effect: float, n: int) -> Any:
    """Sliders that start at this effect and sample size.

    `study(effect, n)` gives the estimate's distribution, the cut-off and the design analysis.
    """
    low, high = sorted([effect / 4, 5 * effect])
    widest, widest_cutoff, _ = study(5 * effect, n)
    reach = _reach(widest, widest_cutoff)
    ax = style.axes(_ESTIMATE, "Density (rescaled)", height=3.0)
    ax.set(xlim=(-reach, reach), ylim=(0, 1.05))

    def draw(effect: float, n: int) -> str:
        truth, cutoff, design = study(effect, n)
        _bell(ax, truth, cutoff, scale=1 / truth.pdf(effect))
        ax.vlines([-cutoff, cutoff], 0, 1, **_CUTOFF_LINE)
        ax.plot([effect, effect], [0, 1], **REFERENCE_LINE)
        return (
            f"The power is {design['power']:.1%}. Significant estimates (filled) have the wrong sign "
            f"{design['Type S']:.1%} of the time, and average {design['exaggeration']:.2f} times "
            "the size of the truth (dashed)."
        )

    return widgets.explore(
        ax,
        draw,
        effect=widgets.Slider("True effect (points)", low, high, abs(effect) / 4, effect),
        n=widgets.Slider("Sample size n", n, 70 * n, n, n),
    )
