"""Figures for lesson 3 and problem set 3: waiting for a taxi."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np

from helpers import datasets, style, widgets
from helpers.figures.common import (
    LIKELIHOOD_LINE,
    MLE_LINE,
    POSTERIOR_LINE,
    PRIOR_LINE,
    RATE,
    Distribution,
    key,
    panels,
)


def two_readings(density: Callable[..., Any], wait: float, rates: Sequence[float]) -> None:
    """Draw `density(y, rate)` against y for each rate, and against the rate at the observed wait."""
    left, right = panels(1, 2, sharey=True)
    minutes = np.linspace(0, 3.5 * wait, 1000)
    peak = density(wait, 1 / wait)
    for rate, line, marker in zip(rates, cycle(["-", "--", ":", "-."]), cycle("os^Dv")):
        in_frame = minutes[density(minutes, rate) < 1.6 * peak]
        left.plot(in_frame, density(in_frame, rate), line, color=style.GREY, linewidth=1.6)
        left.plot(wait, density(wait, rate), marker + line, color=style.INK, linewidth=1.2, label=f"λ = {rate:g}")
        right.plot(rate, density(wait, rate), marker, color=style.INK, zorder=3)
    left.axvline(wait, color=style.DATA, linewidth=1.2, zorder=0)
    left.set(title="Fix the rate, vary the wait", xlabel="Wait y (minutes)", ylabel="Density p(y | λ)")
    left.set(xlim=(0, minutes[-1]), ylim=(0, 1.6 * peak))
    left.legend(handlelength=3)
    grid = np.linspace(0, max(5.5 / wait, 1.1 * max(rates)), 400)
    right.plot(grid, density(wait, grid), label="Likelihood L(λ)", **LIKELIHOOD_LINE)
    right.vlines(1 / wait, 0, peak, label="MLE", **MLE_LINE)
    right.set(title=f"Fix the wait at {wait:g}, vary the rate", xlabel=RATE, xlim=(0, grid[-1]))
    right.legend()


def explore_prior(beliefs: Callable[..., Sequence[Distribution]], alpha: float, wait: float) -> widgets.Explorer:
    """A widget for the prior and posterior that `beliefs(alpha, wait)` returns."""
    alphas = widgets.Slider("Earlier waits, α", 1, max(30, alpha), 0.5, alpha)
    waits = widgets.Slider("Our wait (minutes)", min(2, wait), max(30, wait), 0.5, wait)
    rates = np.linspace(0, max(beliefs(alpha, wait)[0].ppf(0.99), 1.1 / waits.low), 400)[1:]
    tallest = max(beliefs(end, waits.high)[1].pdf(rates).max() for end in (alphas.low, alphas.high))
    ax = style.axes(RATE, "Density", height=3.2)
    ax.set(xlim=(0, rates[-1]), ylim=(0, 1.05 * tallest))
    key(ax, {"Prior": PRIOR_LINE, "Posterior": POSTERIOR_LINE, "MLE": MLE_LINE})

    def draw(alpha: float, wait: float) -> str:
        prior, posterior = beliefs(alpha, wait)
        ax.plot(rates, prior.pdf(rates), **PRIOR_LINE)
        ax.plot(rates, posterior.pdf(rates), **POSTERIOR_LINE)
        ax.axvline(1 / wait, **MLE_LINE)
        return f"Prior mean {prior.mean():.3f}, MLE {1 / wait:.3f}, posterior mean {posterior.mean():.3f}."

    return widgets.explore(ax, draw, alpha=alphas, wait=waits)


def updating(beliefs: Mapping[int, Distribution], level: float) -> None:
    """Stack the distributions held after each number of waits, drawn to one height, with their credible intervals."""
    ax = style.axes(RATE, "Waits seen", height=4.4)
    rates = np.linspace(0, max(belief.isf((1 - level) / 4) for belief in beliefs.values()), 1501)[1:]
    for row, (seen, belief) in enumerate(beliefs.items()):
        look = POSTERIOR_LINE if seen else PRIOR_LINE
        ridge = 0.78 * belief.pdf(rates) / belief.pdf(rates).max() - row
        low, high = belief.interval(level)
        ax.fill_between(rates, -row, ridge, color=look["color"], alpha=0.18, linewidth=0)
        ax.plot(rates, ridge, linewidth=1.6, **look)
        ax.plot([low, high], [-row - 0.08] * 2, color=style.INK, linewidth=2.5, solid_capstyle="butt")
        ax.text(1.02 * rates[-1], 0.1 - row, f"{low:.3f} to {high:.3f}")
    ax.text(1.02 * rates[-1], 0.6, f"{level:.0%} interval", color=style.GREY)
    ax.set_yticks(0.3 - np.arange(len(beliefs)), [str(seen) if seen else "0 (prior)" for seen in beliefs])
    ax.set_xlim(0, rates[-1])


def explore_updating(belief_after: Callable[[int], Distribution], waits: np.ndarray) -> widgets.Explorer:
    """A widget that steps through the first waits, showing `belief_after(n)` beside the belief before it."""
    last = min(12, len(waits))
    beliefs = [belief_after(n) for n in range(last + 1)]
    highest = max(max(belief.ppf(0.9), 1.3 * belief.mean()) for belief in beliefs)
    rates = np.linspace(0, highest, 500)[1:]
    ax = style.axes(RATE, "Density", height=3.2)
    ax.set(xlim=(0, rates[-1]), ylim=(0, 1.05 * max(belief.pdf(rates).max() for belief in beliefs)))
    key(ax, {"Before this wait": PRIOR_LINE, "After it": POSTERIOR_LINE}, above=True)

    def draw(n: int) -> str:
        before, after = beliefs[n - 1], beliefs[n]
        ax.plot(rates, before.pdf(rates), **PRIOR_LINE)
        ax.plot(rates, after.pdf(rates), **POSTERIOR_LINE)
        return (
            f"Wait {n} lasts {waits[n - 1]:.1f} minutes. The mean goes from {before.mean():.3f} to "
            f"{after.mean():.3f}, and the SD from {before.std():.4f} to {after.std():.4f}."
        )

    return widgets.explore(ax, draw, n=widgets.Slider("Waits seen", 1, last, 1, 1))


def pickups_by_workday(band: tuple[float, float]) -> None:
    """Draw each workday's pickups from 08:00 to 18:00 over a band of predicted counts."""
    times = datasets.taxi_pickups().dt
    working = (times.day_of_week < 5) & ~times.day.isin([27, 28]) & times.hour.between(8, 17)
    counts = times.day[working].value_counts()
    ax = style.axes("Day of November 2025", "Pickups from 08:00 to 18:00", height=3.3)
    ax.axhspan(*band, color=style.POSTERIOR, alpha=0.14, linewidth=0)
    ax.plot(counts.index, counts, "o", color=style.INK)
    ax.text(2.3, band[1] - 1.5, "95% posterior predictive interval", va="top", color=style.POSTERIOR)
    ax.set(xlim=(2, 27), ylim=(25, 80), xticks=[3, 10, 17, 24])
