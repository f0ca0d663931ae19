"""Figures for lesson 4 and problem set 4: grids, Markov chains and the influence of the prior."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes

from helpers import style, widgets
from helpers.figures.common import LIKELIHOOD_LINE, MU, POSTERIOR_LINE, PRIOR_LINE, RATE, SIGMA, key, panels


def _credible_regions(ax: Axes, mus: np.ndarray, sigmas: np.ndarray, mass: np.ndarray) -> None:
    """Shade the smallest regions that hold 95%, 80% and 50% of the mass."""
    ordered = np.sort(mass, axis=None)
    levels = np.interp([0.05, 0.2, 0.5, 1], ordered.cumsum(), ordered)
    ax.contourf(mus, sigmas, mass.T, levels, colors=[(style.POSTERIOR, alpha) for alpha in (0.2, 0.45, 0.8)])
    ax.set(xlabel=MU, ylabel=SIGMA)


def joint_and_marginals(mus: np.ndarray, sigmas: np.ndarray, mass: np.ndarray, mle: Sequence[float]) -> None:
    """A joint posterior with one row for each μ, and its two marginals along the edges."""
    layout = {"width_ratios": [5, 1], "height_ratios": [1, 3.6]}
    (top, corner), (joint, side) = panels(2, 2, 4.4, sharex="col", sharey="row", **layout)
    _credible_regions(joint, mus, sigmas, mass)
    joint.plot(*mle, "o", color="white", markeredgecolor=style.INK, zorder=4)
    leader = {"arrowstyle": "-", "color": style.INK, "linewidth": 0.8}
    joint.annotate("MLE", (mle[0], mle[1]), (0.85, 0.12), textcoords="axes fraction", arrowprops=leader)
    top.fill_between(mus, mass.sum(axis=1), facecolor=(style.POSTERIOR, 0.2), edgecolor=style.POSTERIOR)
    top.text(0.02, 0.2, "Marginal of μ", transform=top.transAxes)
    side.fill_betweenx(sigmas, mass.sum(axis=0), facecolor=(style.POSTERIOR, 0.2), edgecolor=style.POSTERIOR)
    side.text(0.15, 0.98, "Marginal\nof σ", transform=side.transAxes, va="top")
    for ax in (top, corner, side):
        ax.set_axis_off()


def first_steps(chain: np.ndarray, proposals: np.ndarray) -> None:
    """The start of a chain, with the proposals that it refused."""
    ax = style.axes("Step", RATE, height=3.4)
    steps = np.arange(1, len(chain) + 1)
    refused = chain != proposals
    ax.axhline(0, color=style.GREY, linewidth=0.8)
    ax.vlines(steps[refused], chain[refused], proposals[refused], color=style.ALERT, linewidth=1, linestyle=":")
    ax.plot(steps, chain, "o-", color=style.POSTERIOR, linewidth=1.2, markersize=4.5, label="Recorded draw")
    ax.plot(steps[refused], proposals[refused], "x", color=style.ALERT, markeredgewidth=1.6, label="Rejected proposal")
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)


def explore_reach(run: Callable[[float], np.ndarray], low: float, high: float) -> widgets.Explorer:
    """A trace plot that follows the reach, over the exact credible interval from `low` to `high`."""
    ax = style.axes("Step", RATE, height=3)
    ax.axhspan(low, high, color=style.DATA, alpha=0.5, linewidth=0)
    reaches = widgets.Slider("Reach", 0.01, 3, 0.01, 0.02)
    first = run(reaches.start)
    ax.set(xlim=(0, len(first)), ylim=(0, max(2 * high, 1.1 * first.max())))

    def draw(reach: float) -> str:
        chain = run(reach)
        ax.plot(chain, color=style.POSTERIOR, linewidth=0.9)
        return f"{np.mean(np.diff(chain) != 0):.0%} of proposals are accepted, and the mean draw is {chain.mean():.3f}."

    return widgets.explore(ax, draw, reach=reaches)


def converging_chains(chains: np.ndarray, mus: np.ndarray, sigmas: np.ndarray, mass: np.ndarray) -> None:
    """Chains over (μ, σ), indexed by chain, step and parameter: their routes, and their traces of μ."""
    plane, trace = panels(1, 2, 3.6)
    _credible_regions(plane, mus, sigmas, mass)
    looks = [(style.INK, "-"), (style.VERMILION, "--"), (style.INK, ":"), (style.PURPLE, "-.")]
    for number, (chain, (colour, dashes)) in enumerate(zip(chains, cycle(looks)), 1):
        plane.plot(*chain[:70].T, dashes, color=colour, linewidth=1.2)
        trace.plot(chain[:150, 0], dashes, color=colour, linewidth=1.2, label=f"Chain {number}")
        badge = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": colour}
        for ax, place in [(plane, chain[0]), (trace, (0, chain[0, 0]))]:
            ax.text(*place, str(number), ha="center", va="center", fontsize=9, bbox=badge)
    plane.use_sticky_edges = False
    plane.margins(0.08)
    plane.set_title("The first 70 steps")
    trace.set(xlabel="Step", ylabel=MU, title="The first 150 steps")
    trace.legend(loc="upper right", handlelength=2.8, labelspacing=0.2, borderaxespad=0)


def explore_prior(grid: np.ndarray, log_curves: Callable[..., Sequence[np.ndarray]], most: int) -> widgets.Explorer:
    """A log-normal prior that follows sliders. `log_curves(median, sigma, n)` gives the log prior and likelihood."""
    ax = style.axes(RATE, "Height (rescaled to peak at 1)", height=3.2)
    medians = widgets.Slider("Prior median of λ", 0.05, 0.7, 0.01, 0.5)
    _, all_waits = log_curves(medians.start, 1, most)
    shown = grid <= 1.3 * max(medians.high, grid[all_waits.argmax()])
    ax.set(xlim=(0, grid[shown].max()), ylim=(0, 1.05))
    looks = {"Prior": PRIOR_LINE, "Likelihood": LIKELIHOOD_LINE, "Posterior": POSTERIOR_LINE}
    key(ax, looks, above=True)

    def draw(median: float, sigma: float, n: int) -> str:
        prior, likelihood = log_curves(median, sigma, n)
        peaks = []
        for curve, look in zip([prior, likelihood, prior + likelihood], looks.values(), strict=True):
            ax.plot(grid[shown], np.exp(curve[shown] - curve.max()), **look)
            peaks.append(grid[curve.argmax()])
        return "The prior peaks at {:.3f}, the likelihood at {:.3f} and the posterior at {:.3f}.".format(*peaks)

    return widgets.explore(
        ax,
        draw,
        median=medians,
        sigma=widgets.Slider("Prior SD of log λ", 0.05, 1.5, 0.05, 0.1),
        n=widgets.Slider("Number of waits", 1, most, 1, min(20, most)),
    )


def fracture_intervals(intervals: Mapping[str, Mapping[int, tuple[float, float]]], observed: float) -> None:
    """Credible intervals for the chance of a fracture, by prior and by number of patients."""
    ax = style.axes("Chance of a fracture θ", "", height=3.8)
    places: list[float] = []
    ticks = []
    for group, (name, by_size) in enumerate(intervals.items()):
        top = len(places) + 1.2 * group
        ax.text(0.01, top - 0.9, name, va="center", fontweight="bold")
        for row, (n, (low, high)) in enumerate(by_size.items()):
            ax.hlines(top + row, low, high, color=style.POSTERIOR, linewidth=5)
            places.append(top + row)
            ticks.append(f"{n} patients")
    ax.axvline(observed, linewidth=1.2, **LIKELIHOOD_LINE)
    ax.text(observed + 0.01, places[-1], "Share among all patients", va="center")
    ax.set_yticks(places, ticks)
    ax.set(xlim=(0, 1), ylim=(places[-1] + 0.8, -1.6))
