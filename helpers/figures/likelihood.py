"""Figures for lesson 1 and problem set 1."""

from collections.abc import Callable, Mapping
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from helpers import style, widgets
from helpers.figures.common import AGE, MU, PER_YEAR, SIGMA, Curve, Distribution, Look, Point, histogram

_LOGLIK = "Log-likelihood"


def fit_by_hand(
    ages: np.ndarray, model: Callable[..., Distribution], loglik: Callable[..., float], start: Point
) -> widgets.Explorer:
    """Sliders that move the density of `model(mu, sigma)` over the histogram, and keep the best score so far."""
    ax = style.axes(AGE, PER_YEAR, 3.4)
    histogram(ax, ages, np.arange(ages.min() - 1.5, ages.max() + 2, 2))
    years = np.linspace(0.5, 1.5 * ages.max(), 360)
    ax.set(xlim=(0, years[-1]), ylim=(0, 1.15 * max(ax.get_ylim()[1], model(*start).pdf(years).max())))
    tried = []

    def draw(mu: float, sigma: float) -> str:
        score = loglik(mu, sigma)
        tried.append((score, mu, sigma))
        best_score, best_mu, best_sigma = max(tried)
        ax.plot(years, model(mu, sigma).pdf(years), color=style.INK)
        return (
            f"Log-likelihood {score:,.1f}. "
            f"Your best so far is {best_score:,.1f}, at μ = {best_mu:.2f}, σ = {best_sigma:.2f}."
        )

    mus, sigmas = widgets.Slider(MU, 2.5, 4.2, 0.01, start[0]), widgets.Slider(SIGMA, 0.1, 1.0, 0.01, start[1])
    return widgets.explore(ax, draw, mu=mus, sigma=sigmas)


def contour_levels(peak: float, n: int) -> np.ndarray:
    """Round log-likelihoods below `peak`. The surface steepens with the sample size `n`, so their spacing does too."""
    ideal = max(1, n / 6)
    power = 10 ** np.floor(np.log10(ideal))
    step = max(digit * power for digit in (1, 2, 5) if digit * power <= ideal)
    return step * (np.floor(peak / step) - np.array([17, 7, 5, 3, 1, 0]))


def contours(mu: np.ndarray, sigma: np.ndarray, surface: np.ndarray, points: Mapping[str, Point], n: int = 300) -> None:
    """A contour map of the log-likelihood of about `n` values on a mesh, with named points. The first is a star."""
    ax = style.axes(MU, SIGMA, 4.2)
    levels = contour_levels(surface.max(), n)
    lines = ax.contour(mu, sigma, surface, levels, colors=style.LIKELIHOOD, linestyles="solid", linewidths=1.2)
    row, column = np.unravel_index(surface.argmax(), surface.shape)
    upward = surface[row:, column]  # Above the summit the lines are far enough apart to label.
    crossings = np.interp(-levels[levels > upward[-1]], -upward, sigma[row:, column])
    look: Look = {"colors": style.INK, "fontsize": 9, "fmt": lambda level: f"{level:,.0f}".replace("-", "−")}
    ax.clabel(lines, levels[levels <= upward[-1]], **look)
    ax.clabel(lines, manual=[(mu[row, column], crossing) for crossing in crossings], **look)
    mark: Look = {"color": style.ALERT, "markeredgecolor": "white", "zorder": 4, "clip_on": False}
    for (name, point), (marker, size) in zip(points.items(), cycle([("*", 15), ("o", 9), ("s", 8)])):
        ax.plot(*point, marker, markersize=size, label=name, **mark)
    ax.figure.legend(loc="outside upper right", ncols=len(points))


def landscape(mu: np.ndarray, sigma: np.ndarray, surface: np.ndarray) -> None:
    """A log-likelihood on a mesh as a surface in three dimensions, with its summit marked."""
    ax: Any = plt.figure(figsize=(style.WIDTH, 4.4)).add_subplot(projection="3d", computed_zorder=False)
    ax.plot_surface(mu, sigma, surface, rcount=36, ccount=28, cmap="viridis", edgecolor="white", linewidth=0.2)
    summit = [values.flat[surface.argmax()] for values in (mu, sigma, surface)]
    ax.plot(*summit, "o", color=style.INK, zorder=5)
    ax.set(xlabel=MU, ylabel=SIGMA)
    ax.set_zlabel(_LOGLIK, labelpad=12)
    ax.tick_params(axis="z", pad=6)
    ax.locator_params(nbins=5)
    ax.view_init(elev=22, azim=-52)
    ax.set_box_aspect((1.3, 1.3, 0.8), zoom=1.1)


def move_the_slice(mus: np.ndarray, sigmas: np.ndarray, loglik: Callable[..., np.ndarray]) -> widgets.Explorer:
    """A slider for the value of σ at which the surface is sliced. Every slice's peak is in view."""
    ax = style.axes(MU, _LOGLIK, 3.2)
    surface = loglik(mus, sigmas[:, None])
    low, high = min(surface[-1].min(), surface[0].max()), surface.max()
    margin = 0.1 * (high - low)
    ax.set(xlim=(mus[0], mus[-1]), ylim=(low - margin, high + margin))

    def draw(sigma: float) -> str:
        values = loglik(mus, sigma)
        top = values.argmax()
        ax.plot(mus, values, "-o", color=style.LIKELIHOOD, markevery=[top], markerfacecolor=style.INK)
        return f"At σ = {sigma:.2f} the slice peaks at μ = {mus[top]:.2f}, with log-likelihood {values[top]:,.1f}."

    return widgets.explore(ax, draw, sigma=widgets.Slider(SIGMA, sigmas[0], sigmas[-1], 0.02, sigmas[-1]))


def log_waits(waits: np.ndarray, density: Curve) -> None:
    """A histogram of the logs of waits, labelled in minutes, under a density for those logs."""
    ax = style.axes("Wait (minutes, on a logarithmic scale)", "Density (per unit of log wait)")
    edges = np.log(2) * np.arange(-6, 8.1, 0.5)
    histogram(ax, np.log(waits), edges)
    logs = np.linspace(edges[0], edges[-1], 200)
    ax.plot(logs, density(logs), color=style.INK)
    ax.set_xticks(edges[::4], ["1/64", "1/16", "1/4", "1", "4", "16", "64", "256"])
