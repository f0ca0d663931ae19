"""Reading what surrounds a panel's data: its axes, its legend, and any twin that lies over it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.category import StrCategoryLocator
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator

from helpers.checks.plain import Axis


def read_axes(ax: Axes) -> tuple[Axis, Axis]:
    figure: Any = ax.figure
    x = _axis(ax.xaxis, [each.xaxis for each in ax.get_shared_x_axes().get_siblings(ax)], figure.get_supxlabel())
    y = _axis(ax.yaxis, [each.yaxis for each in ax.get_shared_y_axes().get_siblings(ax)], figure.get_supylabel())
    if not ax.get_autoscalex_on():
        x.limits = sorted(map(float, ax.get_xlim()))
    if not ax.get_autoscaley_on():
        y.limits = sorted(map(float, ax.get_ylim()))
    return x, y


def _axis(axis: Any, sharers: list[Any], figure_label: str) -> Axis:
    """Panels that share an axis need label it only once."""
    titles = [each.get_label_text() for each in (axis, *sharers)]
    title = next(filter(str.strip, titles), figure_label)
    ticks = _named_ticks(axis)
    is_counted = np.all(np.diff(sorted(ticks.values())) == 1) and not any(tick % 1 for tick in ticks.values())
    return Axis(title.strip(), axis.get_scale(), ticks if is_counted else {}, ticks)


def _named_ticks(axis: Any) -> dict[str, float]:
    locator = axis.get_major_locator()
    if not isinstance(locator, FixedLocator | StrCategoryLocator):
        return {}
    ticks = list(locator())
    names = axis.get_major_formatter().format_ticks(ticks)
    return {str(name): float(tick) for name, tick in zip(names, ticks, strict=True) if str(name)}


def are_twins(one: Axes, other: Axes) -> bool:
    shares = one.get_shared_x_axes().joined(one, other) or one.get_shared_y_axes().joined(one, other)
    return shares and one.get_position(original=True).bounds == other.get_position(original=True).bounds


def read_alike(one: Axes, other: Axes) -> bool:
    """Whether a place on the page means the same on both."""
    scales = [(ax.get_xscale(), ax.get_yscale()) for ax in (one, other)]
    return scales[0] == scales[1] and np.allclose(one.viewLim.extents, other.viewLim.extents, rtol=0.01, atol=0)


def legend_entries(ax: Axes) -> list[tuple[Any, str]]:
    """Each sample in the panel's legends, with its text."""
    entries: list[tuple[Any, str]] = []
    for legend in filter(None, [ax.get_legend(), *ax.figure.legends]):
        entries += zip(legend.legend_handles, [text.get_text() for text in legend.get_texts()], strict=False)
    return entries


def name_in_legend(artist: Any, entries: list[tuple[Any, str]]) -> str:
    """Its own label. A legend that was given a list of names is read as a reader would, by the look of each line."""
    own = str(artist.get_label() or "")
    if not isinstance(artist, Line2D) or own in [text for _, text in entries]:
        return "" if own.startswith("_") else own
    names = [text for sample, text in entries if isinstance(sample, Line2D) and look(sample) == look(artist)]
    if len(names) == 1:
        return names[0]
    alike = [line for line in artist.axes.lines if look(line) == look(artist)] if names and artist.axes else []
    if names and len(names) == len(alike):
        return names[alike.index(artist)]
    return "" if own.startswith("_") else own


def look(artist: Any) -> tuple[str, str]:
    """Its style and its colour, as texts that are equal for artists that look alike."""
    if isinstance(artist, Line2D):
        return f"{artist.get_marker()} {artist.get_linestyle()} {artist.get_linewidth()}", to_hex(artist.get_color())
    if not hasattr(artist, "get_paths"):
        return "", ""
    marker = len(artist.get_paths()[0]) if len(getattr(artist, "get_sizes", list)()) else 0
    return f"{marker} {np.ravel(artist.get_linewidth())[:1]}", str(artist.get_edgecolor()[:1].tolist())
