"""Widgets for lesson 9: logistic curves over the share of each group that chose Dole."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.special import expit

from helpers import style, widgets


def _shares(positions: pd.Series, votes: pd.Series) -> tuple[Axes, np.ndarray]:
    """A panel with a dot for each position, sized by its voters, and the positions at which to draw a curve."""
    groups = votes.groupby(positions).agg(["size", "mean"])
    ax = style.axes("Self-placement, from liberal to conservative", "Probability of choosing Dole", height=3.0)
    areas = 15 + 150 * groups["size"] / groups["size"].max()
    ax.scatter(groups.index, groups["mean"], s=areas, color=style.GREY)
    left, right = positions.min() - 0.5, positions.max() + 0.5
    ax.set(xlim=(left, right), ylim=(-0.07, 1.07))
    ax.locator_params(axis="x", integer=True)
    return ax, np.linspace(left, right, 200)


def explore_fit(positions: pd.Series, votes: pd.Series, loglik: Callable[[float, float], float]) -> Any:
    """Sliders for the intercept and the slope, which are the arguments of `loglik`."""
    ax, scale = _shares(positions, votes)

    def draw(intercept: float, slope: float) -> str:
        ax.plot(scale, expit(intercept + slope * scale), color=style.LIKELIHOOD)
        return f"The log-likelihood is {loglik(intercept, slope):,.1f}. Larger dots stand for more voters."

    return widgets.explore(
        ax,
        draw,
        intercept=widgets.Slider("Intercept β₀", -10, 2, 0.1, -2.0),
        slope=widgets.Slider("Slope β₁", -0.5, 2.5, 0.05, 0.5),
    )
