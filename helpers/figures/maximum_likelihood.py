"""Figures for lesson 2, on maximum likelihood, and for its problem set."""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.ticker import LogLocator
from scipy import special

from helpers import style, widgets
from helpers.figures.common import MU, REFERENCE_LINE, SIGMA, Look, label
from helpers.figures.likelihood import contours

_DOTS: Look = {"marker": "o", "linestyle": "", "color": style.GREY, "markersize": 3.5, "markeredgewidth": 0}


def grid_search(mus: np.ndarray, sigmas: np.ndarray, table: np.ndarray) -> None:
    """A table of log-likelihoods, one row for each μ, as shaded cells with the highest framed."""
    ax = style.axes(MU, SIGMA)
    shades = LinearSegmentedColormap.from_list("likelihood", ["white", style.LIKELIHOOD])
    ax.pcolormesh(mus, sigmas, table.T, cmap=shades, norm=PowerNorm(5), alpha=0.7, edgecolors="white")
    row, column = np.unravel_index(table.argmax(), table.shape)
    width, height = mus[1] - mus[0], sigmas[1] - sigmas[0]
    ax.bar(mus[row], height, width, sigmas[column] - height / 2, fill=False, edgecolor=style.INK, linewidth=2)
    if len(mus) <= 8 and len(sigmas) <= 14:  # Any more, and the numbers would overlap.
        ax.set(xticks=mus, yticks=sigmas)
        for (i, j), value in np.ndenumerate(table):
            ax.text(mus[i], sigmas[j], f"{value:,.1f}".replace("-", "−"), ha="center", va="center")


def climb(loglik: Callable[..., np.ndarray], ages: np.ndarray, path: np.ndarray) -> None:
    """An optimiser's path, given as rows of (μ, σ), over contours of `loglik(mu, sigma, ages)`."""
    low, high = path.min(axis=0), path.max(axis=0)
    mu, sigma = np.meshgrid(np.linspace(low[0] - 0.5, high[0] + 0.2, 50), np.geomspace(0.7 * low[1], 2 * high[1], 40))
    surface = loglik(mu, sigma, ages[:, None, None])
    contours(mu, sigma, surface, {"End": path[-1], "Start": path[0]}, len(ages))
    plt.plot(*path.T, "o-", color=style.INK, linewidth=1.2, markersize=4)


def explore_peaks(slice_of: Callable[..., tuple], ages: np.ndarray, start: int) -> widgets.Explorer:
    """A slider for the number of patients whose ages go to `slice_of`, which returns values of μ and their heights."""
    ax = style.axes(MU, "Log-likelihood minus its maximum")
    patients = widgets.Slider("Number of patients", min(10, start), len(ages), 1, start)
    widest, _ = slice_of(ages[: int(patients.low)])
    ax.set(xlim=(widest[0] - 0.1, widest[-1] + 0.1), ylim=(-4, 0.4))
    ax.axhline(-0.5, color=style.GREY, linewidth=0.8)
    label(ax, "half a unit down", (ax.get_xlim()[1], -0.5), (0, 4), ha="right", color=style.GREY)

    def draw(n: int) -> str:
        mus, heights = slice_of(ages[:n])
        top = heights.argmax()
        low = np.interp(-0.5, heights[:top], mus[:top])
        high = np.interp(0.5, -heights[top:], mus[top:])
        ax.plot(mus, heights, color=style.LIKELIHOOD)
        ax.plot([low, high], [-0.5, -0.5], "|-", color=style.INK, linewidth=1.2, markersize=11, markeredgewidth=1.6)
        return f"With {n} patients the peak is at {(low + high) / 2:.2f}, and the SE is {(high - low) / 2:.3f}."

    return widgets.explore(ax, draw, n=patients)


def explore_qq(observed: np.ndarray, expected: np.ndarray, studies: np.ndarray) -> widgets.Explorer:
    """A widget that lays the Q-Q plot of one simulated study, a column of `studies`, over that of the data."""
    ax = style.axes("Quantile of the fitted log-normal (years, log scale)", "Age (years, log scale)", height=4)
    shown = np.sort(studies[:, :30], axis=0)
    ax.loglog([shown.min(), shown.max()], [shown.min(), shown.max()], **REFERENCE_LINE)
    ax.plot(expected, observed, **_DOTS)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(LogLocator(subs=[1, 2, 5]))
        axis.set_major_formatter("{x:g}")
    ax.minorticks_off()

    def draw(study: int) -> str:
        ages = shown[:, study - 1]
        ax.plot(expected, ages, "+", color=style.ALERT, markersize=5)
        real = f"the real ones (dots) from {observed[0]:.0f} to {observed[-1]:.0f}"
        return f"The simulated ages (crosses) run from {ages[0]:.0f} to {ages[-1]:.0f}; {real}."

    return widgets.explore(ax, draw, study=widgets.Slider("Simulated study", 1, shown.shape[1], 1, 1))


def log_qq(waits: np.ndarray) -> None:
    """Sorted waits, on a log axis, against standard normal quantiles, with a line through the quartiles."""
    ax = style.axes("Standard normal quantile", "Wait (minutes, log scale)")
    scores = special.ndtri((np.arange(len(waits)) + 0.5) / len(waits))
    logs, quartiles = np.log10(np.sort(waits)), [0.25, 0.75]
    first, third = zip(special.ndtri(quartiles), np.quantile(logs, quartiles), strict=True)
    ax.axline(first, third, **REFERENCE_LINE)
    ax.plot(scores, logs, **_DOTS)
    ax.set_yticks(range(-2, 4), ["0.01", "0.1", "1", "10", "100", "1,000"])
