"""Figures for lesson 6 and problem set 6: the pool-table game, and fractures among wall punchers."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from scipy import stats

from helpers import style, widgets
from helpers.figures.common import LIKELIHOOD_LINE, POSTERIOR_LINE, PRIOR_LINE, THETA, key, label, panels

_GRID = np.linspace(0, 1, 401)


def _cloth(ax: Axes) -> None:
    """The empty table, seen from above."""
    ax.add_patch(Rectangle((0, 0), 1, 1, facecolor=style.DATA, alpha=0.35))
    ax.add_patch(Rectangle((0, 0), 1, 1, fill=False, edgecolor=style.GREY, linewidth=7, clip_on=False))
    ax.set(xlim=(0, 1), ylim=(0, 1), yticks=[])
    ax.spines[:].set_visible(False)


def _mark_and_balls(ax: Axes, mark: float, balls: Sequence[float], rolled: int, size: float) -> None:
    """The mark and the balls rolled so far, numbered, Alice's white and Bob's black."""
    ax.axvline(mark, color=style.ALERT)
    for number, ball in enumerate(balls[:rolled], 1):
        lane = 2 * sorted(balls).index(ball) % 5  # Neighbours get different lanes, so that none hides another.
        height = 0.14 + 0.18 * lane
        face, ink = ("white", style.INK) if ball < mark else (style.INK, "white")
        ax.plot(ball, height, "o", markersize=size, markerfacecolor=face, markeredgecolor=style.INK)
        ax.text(ball, height, str(number), ha="center", va="center_baseline", color=ink, fontsize=0.6 * size)


def table(mark: float, balls: Sequence[float]) -> None:
    """The table from above, with the mark and the balls of one game."""
    ax = style.axes("Position along the table (share of its length)", "", height=3.7)
    _cloth(ax)
    _mark_and_balls(ax, mark, balls, len(balls), size=19)
    ax.text(mark, 1.05, "mark, θ", ha="center", color=style.ALERT, weight="bold")
    ax.text(0, 1.13, "Left of the mark: a point for Alice")
    ax.text(1, 1.13, "Right of it: a point for Bob", ha="right")
    ax.tick_params(length=8)


def play(posterior_at: Callable[[int, int], Any], target: int) -> Any:
    """A widget that plays to `target` points, ball by ball. `posterior_at(alice, bob)` gives a SciPy distribution."""
    longest = 2 * target - 1
    top, ax = panels(2, 1, 4.2, sharex=True, height_ratios=[2, 3])
    _cloth(top)
    top.tick_params(bottom=False)
    ax.plot(_GRID, posterior_at(0, 0).pdf(_GRID), **PRIOR_LINE)
    ax.set(xlabel=THETA, ylabel="Posterior density", ylim=(0, 1.03 * posterior_at(target, 0).pdf(_GRID[1:-1]).max()))

    def draw(game: int, rolls: int, reveal: int) -> str:
        mark, *balls = np.random.default_rng(game).random(1 + longest)
        winners = []
        for ball in balls[:rolls]:
            winners.append("A" if ball < mark else "B")
            if winners.count(winners[-1]) == target:
                break
        alice, bob = winners.count("A"), winners.count("B")
        posterior = posterior_at(alice, bob)
        ax.plot(_GRID, posterior.pdf(_GRID), **POSTERIOR_LINE)
        sentence = f"Points so far: {' '.join(winners) or 'none'}. Alice {alice}, Bob {bob}."
        if target in (alice, bob):
            sentence += f" {'Alice' if alice > bob else 'Bob'} has won."
        sentence += f" The posterior mean is {posterior.mean():.2f}."
        if not reveal:
            top.text(0.5, 0.5, "The table is hidden", ha="center", va="center")
            return sentence
        _mark_and_balls(top, mark, balls, len(winners), size=14)
        ax.axvline(mark, color=style.ALERT)
        return f"{sentence} The mark is at {mark:.2f}."

    return widgets.explore(
        ax,
        draw,
        game=widgets.Slider("Game", 1, 30, 1, 1),
        rolls=widgets.Slider("Balls rolled", 0, longest, 1, 3),
        reveal=widgets.Slider("Show the table (1 = yes)", 0, 1, 1, 0),
    )


def choose_prior(posterior_from: Callable[[float, float], Any]) -> Any:
    """Sliders for a Beta prior. `posterior_from(a, b)` gives a SciPy distribution."""
    ax = style.axes(THETA, "Density")
    rescaled_likelihood = posterior_from(1, 1).pdf(_GRID)
    ax.plot(_GRID, rescaled_likelihood, **LIKELIHOOD_LINE)
    ax.set(xlim=(0, 1), ylim=(0, 1.6 * posterior_from(20, 20).pdf(_GRID).max()))
    key(ax, {"Prior": PRIOR_LINE, "Likelihood (rescaled)": LIKELIHOOD_LINE, "Posterior": POSTERIOR_LINE}, above=True)

    def draw(a: float, b: float) -> str:
        posterior = posterior_from(a, b)
        ax.plot(_GRID, stats.beta.pdf(_GRID, a, b), **PRIOR_LINE)
        ax.plot(_GRID, posterior.pdf(_GRID), **POSTERIOR_LINE)
        return (
            f"The posterior has mean {posterior.mean():.3f} and SD {posterior.std():.3f}, "
            f"and the probability that θ exceeds one half is {posterior.sf(0.5):.3f}."
        )

    return widgets.explore(
        ax,
        draw,
        a=widgets.Slider("a (favours Alice)", 0.5, 20, 0.5, 3),
        b=widgets.Slider("b (favours Bob)", 0.5, 20, 0.5, 3),
    )


def where_bob_wins(grid: np.ndarray, chance: np.ndarray, posterior: np.ndarray, estimate: float) -> None:
    """Bob's chance at each θ, above the posterior density and the part of it in which he wins."""
    top, bottom = panels(2, 1, 4.6, sharex=True)
    plug_in = np.interp(estimate, grid, chance)
    top.plot(grid, chance, color=style.INK)
    top.plot(estimate, plug_in, "o", color=style.ALERT, clip_on=False)
    label(top, f"plug-in: {plug_in:.3f}", (estimate, plug_in), (5, 7), color=style.ALERT, annotation_clip=False)
    top.set(ylabel="Bob’s chance, given θ")
    wins = chance * posterior
    bottom.plot(grid, posterior, label="Posterior", **POSTERIOR_LINE)
    name = f"Posterior × Bob’s chance:\narea {wins.mean():.3f}"
    bottom.fill_between(grid, wins, facecolor=style.DATA, edgecolor=style.INK, hatch="////", linewidth=0.8, label=name)
    bottom.set(xlabel=THETA, ylabel="Density", xlim=(0, 1), ylim=(0, None))
    bottom.legend()


def every_score(shares: pd.DataFrame, alice: int, bob: int) -> None:
    """A shaded table of Bob's share of wins, with his points as rows and Alice's as columns, and one score outlined."""
    ax = style.axes("Alice’s points", "Bob’s points")
    shades = LinearSegmentedColormap.from_list("shares", ["white", style.SKY])
    ax.imshow(shares, cmap=shades, vmin=0, vmax=1, origin="lower", aspect="auto")
    for (row, column), share in np.ndenumerate(shares.to_numpy()):
        ax.text(column, row, f"{share:.1%}", ha="center", va="center", fontsize=min(10.5, 100 / len(shares)))
    ax.add_patch(Rectangle((alice - 0.5, bob - 0.5), 1, 1, fill=False, linewidth=1.5, clip_on=False))
    ax.set(xticks=shares.columns, yticks=shares.index)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)


def fractures_by_site(patients: pd.DataFrame) -> None:
    """For three injured parts, the posterior of the chance of a fracture under a uniform prior."""
    ax = style.axes("θ, the chance that the diagnosis is a fracture", "Posterior density", height=3.2)
    for site, dashes in [("hand", "-"), ("finger", "--"), ("wrist", ":")]:
        broken = patients.loc[patients["body_part"] == site, "diagnosis"] == "fracture"
        density = stats.beta.pdf(_GRID, 1 + broken.sum(), 1 + (~broken).sum())
        name = f"{site.capitalize()}: {broken.sum()} of {len(broken)}"
        ax.plot(_GRID, density, dashes, color=style.POSTERIOR, label=name)
    ax.set(xlim=(0, 1), ylim=(0, None))
    ax.legend(loc="upper right")
