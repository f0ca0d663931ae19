"""The widget of lesson 10: distributions for a count that share one mean."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from helpers import style, widgets
from helpers.figures.common import Distribution


def explore_dispersion(observed: pd.Series, negative_binomial: Callable[[float, float], Distribution]) -> Any:
    """A slider for the dispersion. `negative_binomial` takes the mean and the dispersion."""
    mean = observed.mean()
    possible = np.arange(int(1.3 * observed.max()) + 5)
    poisson = stats.poisson.pmf(possible, mean)

    ax = style.axes("Pickups (a tick for each day)", "Probability", height=3.0)
    ax.plot(possible, poisson, "--", color=style.ALERT, label="Poisson")
    ax.plot([], [], color=style.BLUE, label="Negative binomial")
    ax.plot(observed, np.full(len(observed), -0.05 * poisson.max()), "|", color=style.INK, markersize=9)
    ax.legend(loc="upper right")

    def draw(alpha: float) -> str:
        model = negative_binomial(mean, alpha)
        ax.plot(possible, model.pmf(possible), color=style.BLUE)
        return (
            f"The log-likelihood is {model.logpmf(observed).sum():.1f}. "
            f"The model's SD is {model.std():.1f}, and that of the counts is {observed.std():.1f}."
        )

    return widgets.explore(ax, draw, alpha=widgets.Slider("Dispersion α", 0.005, 0.4, 0.005, 0.02))
