"""Figures for lesson 7 and problem set 7: Bem's experiments, base rates and Bayes factors."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy import stats

from helpers import style, widgets
from helpers.figures.common import REFERENCE_LINE, label, panels

_ICON_ROWS, _ICON_COLUMNS = 20, 50
_ICONS = _ICON_ROWS * _ICON_COLUMNS
_ICON_LOOKS: list[dict[str, Any]] = [
    {"marker": "s", "markersize": 6.5, "color": style.BLUE},
    {"marker": "X", "markersize": 7, "color": style.ALERT},
    {"marker": "o", "markersize": 4, "color": style.DATA},
]


def guessing_tails(results: Sequence[tuple[int, int]], chance: float) -> None:
    """For each (hits, trials) result, the hit rates that guessing gives, with the upper tail marked."""
    row = panels(1, len(results), sharex=True, squeeze=False)[0]
    for ax, (hits, trials) in zip(row, results, strict=True):
        guessing = stats.binom(trials, chance)
        counts = np.arange(min(hits, guessing.ppf(0.0005)), max(hits, guessing.isf(0.0005)) + 1)
        for part, colour in [(counts[counts < hits], style.DATA), (counts[counts >= hits], style.ALERT)]:
            ax.bar(part / trials, guessing.pmf(part), width=1 / trials, color=colour, antialiased=False)
        edge, top = (hits - 0.5) / trials, 1.1 * guessing.pmf(counts).max()
        ax.vlines(edge, 0, top, **REFERENCE_LINE)
        label(ax, f"{hits} or more:\np = {guessing.sf(hits - 1):.2g}", (edge, top), (6, 0), va="top")
        ax.set(xlabel="Hit rate", ylabel="Probability", title=f"{trials:,} guesses")
        ax.xaxis.set_major_formatter("{x:.0%}")


def _icon_panel(names: Sequence[str]) -> Axes:
    """An empty panel for the icons, with a legend that names the true positives, false positives and negatives."""
    ax = panels(1, 1, 3.3)
    ax.set(xlim=(-1, _ICON_COLUMNS), ylim=(_ICON_ROWS, -1))
    ax.set_axis_off()
    for name, look in zip(names, _ICON_LOOKS, strict=True):
        ax.plot([], [], linestyle="", markeredgewidth=0, label=name, **look)
    ax.figure.legend(loc="outside lower center", ncols=3, handletextpad=0.1)
    return ax


def _icon_groups(true_share: float, false_share: float) -> list[np.ndarray]:
    """The places of the true positives, the false positives and the negatives."""
    true, false = round(_ICONS * true_share), round(_ICONS * false_share)
    return np.split(np.arange(_ICONS), [true, true + false])


def _draw_icons(ax: Axes, groups: list[np.ndarray]) -> None:
    for places, look in zip(groups, _ICON_LOOKS, strict=True):
        columns, rows = np.divmod(places, _ICON_ROWS)
        ax.plot(columns, rows, linestyle="", markeredgewidth=0, **look)


def icon_array(true_share: float, false_share: float) -> None:
    """One thousand people, of whom these shares are true and false positives."""
    groups = _icon_groups(true_share, false_share)
    true, false, negative = map(len, groups)
    ax = _icon_panel([f"Has the disease, positive ({true})", f"Healthy, positive ({false})", f"Negative ({negative})"])
    _draw_icons(ax, groups)


def explore_studies(positives: Callable[[float, float], tuple[float, float]], base_rate: float) -> Any:
    """One thousand studies as icons. `positives(base_rate, power)` gives the shares of true and false positives."""
    ax = _icon_panel(["Real effect, significant", "No effect, significant", "Not significant"])

    def draw(base_rate: float, power: float) -> str:
        true, false = positives(base_rate, power)
        _draw_icons(ax, _icon_groups(true, false))
        return (
            f"In {_ICONS:,} studies, expect {_ICONS * true:,g} true and {_ICONS * false:,g} false positives. "
            f"The reliability is {true / (true + false):.0%}."
        )

    return widgets.explore(
        ax,
        draw,
        base_rate=widgets.Slider("Share of real effects", 0, 1, 0.01, base_rate),
        power=widgets.Slider("Power", 0.05, 1, 0.05, 0.8),
    )


def explore_ceiling(
    counts: np.ndarray, predicted: Callable[..., Any], chance: float, ceiling: float, observed: int
) -> Any:
    """A slider for the ceiling on θ. `predicted(counts, low, high)` gives their chances if θ lies in that range."""
    guessing, under_null = predicted(counts, chance, chance), predicted(observed, chance, chance)
    ax = style.axes("Number of hits", "Probability of that number")
    ax.fill_between(counts, guessing, color=style.DATA, linewidth=0, label="Guessing")
    ax.plot([], [], color=style.ALERT, label="θ up to the ceiling")
    ax.axvline(observed, label=f"Observed: {observed}", **REFERENCE_LINE)
    ax.set_ylim(bottom=0)
    ax.legend(loc="upper right")

    def draw(ceiling: float) -> str:
        under_esp = predicted(observed, chance, ceiling)
        ax.plot(counts, predicted(counts, chance, ceiling), color=style.ALERT)
        ax.plot([observed, observed], [under_null, under_esp], "o", color=style.INK, markersize=5)
        return (
            f"With θ between {chance:g} and {ceiling:.2f}, {observed} hits have probability {under_esp:.5f}, "
            f"against {under_null:.5f} under guessing: the Bayes factor is {under_esp / under_null:.2f}."
        )

    return widgets.explore(ax, draw, ceiling=widgets.Slider("Ceiling on θ", chance + 0.01, 1, 0.01, ceiling))


def effect_against_size(experiments: pd.DataFrame) -> None:
    """Each experiment's effect size against its sample size, with the threshold of significance."""
    ax = style.axes("Number of participants", "Effect size d (SDs)")
    sizes = np.arange(40, 216)
    ax.plot(sizes, stats.t.isf(0.05, sizes - 1) / np.sqrt(sizes), "--", color=style.GREY, linewidth=1.2)
    label(ax, "one-sided p = 0.05", (44, 0.15), color=style.GREY)
    effects = experiments["t"] / np.sqrt(experiments["n"])
    ax.plot(experiments["n"], effects, "o", color=style.BLUE, markersize=5)
    to_the_left = {2, 3, 4}  # These would collide with a neighbour's label.
    for number, size, effect in zip(experiments["experiment"], experiments["n"], effects, strict=True):
        label(ax, str(number), (size, effect), (-9 if number in to_the_left else 9, 0), ha="center", va="center")
    ax.set(xlim=(40, 215), ylim=(0, 0.46))
