"""Reading what Matplotlib has drawn into plain data, whichever call drew it. Nothing is rendered."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.container import BarContainer, StemContainer
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.lines import AxLine, Line2D
from matplotlib.patches import Rectangle, StepPatch

from helpers.checks.axes import are_twins, legend_entries, look, name_in_legend, read_alike, read_axes
from helpers.checks.curves import roof, treads
from helpers.checks.plain import Mark, Panel, Shape

_NOTHING = ("None", "none", "", " ", None)
_CAPS = ("_", "|")


def read_panels(figure: Figure) -> list[Panel]:
    """The figure's panels in which something is drawn. A twin with its host's limits is part of its host."""
    panels: list[Panel] = []
    host = None
    for ax in figure.axes:
        if not ax.get_visible() or ax.get_label() == "<colorbar>":
            continue
        legend = legend_entries(ax)
        marks = [mark for mark in _marks(ax, legend) if mark.x.size]
        if not marks:
            continue
        is_twin = host is not None and are_twins(host, ax)
        if host is not None and is_twin:
            panels[-1].has_legend = panels[-1].has_legend or bool(legend)
            if read_alike(host, ax):
                panels[-1].marks += marks
                continue
        panels.append(Panel(marks, *read_axes(ax), bool(legend), is_twin))
        host = ax
    return panels


def _marks(ax: Axes, legend: list[tuple[Any, str]]) -> Iterator[Mark]:
    contained: set[Any] = set()
    for container in ax.containers:
        if isinstance(container, BarContainer):
            contained.update(container.patches)
            yield _bars(container)
            yield from _floating_bars(container)
        elif isinstance(container, StemContainer):
            contained.update([container.markerline, container.baseline])
            yield _spare(Shape.POINTS, container.markerline.get_xydata())
    for artist in (*ax.lines, *ax.collections, *ax.patches):
        if artist in contained or not _is_shown(artist):
            continue
        for mark in _read(artist, ax):
            mark.label = name_in_legend(artist, legend)
            mark.style, mark.colour = look(artist)
            yield mark


def _is_shown(artist: Any) -> bool:
    return bool(artist.get_visible() and artist.axes is not None and np.any(artist.get_alpha() != 0))


def _bars(container: BarContainer) -> Mark:
    bars: list[Rectangle] = list(filter(_is_shown, container.patches))
    name = name_in_legend(container, []) or (name_in_legend(bars[0], []) if bars else "")
    if container.orientation == "horizontal":
        middles = [bar.get_y() + bar.get_height() / 2 for bar in bars]
        return Mark(Shape.BARS, np.array([bar.get_width() for bar in bars]), np.array(middles), name, True)
    middles = [bar.get_x() + bar.get_width() / 2 for bar in bars]
    return Mark(Shape.BARS, np.array(middles), np.array([bar.get_height() for bar in bars]), name)


def _floating_bars(container: BarContainer) -> Iterator[Mark]:
    """Bars that do not start from zero also show the intervals between their ends, or the totals of a stack."""
    boxes = [bar.get_bbox() for bar in container.patches if _is_shown(bar)]
    if container.orientation == "horizontal":
        bases = [box.x0 for box in boxes]
        ends = [(x, box.intervaly.mean()) for box in boxes for x in box.intervalx]
    else:
        bases = [box.y0 for box in boxes]
        ends = [(box.intervalx.mean(), y) for box in boxes for y in box.intervaly]
    if any(bases):
        yield _mark(Shape.SEGMENTS, ends)
        yield replace(_spare(Shape.BARS, ends[1::2]), is_sideways=container.orientation == "horizontal")


def _read(artist: Any, ax: Axes) -> Iterator[Mark]:
    transform = artist.get_data_transform() if hasattr(artist, "get_data_transform") else artist.get_transform()
    if transform is ax.get_xaxis_transform():
        yield _rules(Shape.VERTICAL, _outlines(artist))
    elif transform is ax.get_yaxis_transform():
        yield _rules(Shape.HORIZONTAL, _outlines(artist))
    elif isinstance(artist, AxLine):
        yield _endless_line(artist, ax)
    elif isinstance(artist, Line2D) and transform is ax.transAxes:
        ax.get_xlim()  # This brings the limits up to date.
        yield _spare(Shape.CURVE, ax.transData.inverted().transform(transform.transform(artist.get_xydata())))
    elif isinstance(artist, Line2D):
        yield from _line(artist)
    elif isinstance(artist, PathCollection):
        yield _mark(Shape.POINTS, np.ma.filled(np.ma.asarray(artist.get_offsets(), float), np.nan))
    elif isinstance(artist, LineCollection):
        yield from _segments(_outlines(artist))
    elif isinstance(artist, ContourSet):
        yield from (_mark(Shape.CURVE, line) for level in artist.allsegs for line in level if len(line))
    elif isinstance(artist, PolyCollection) or hasattr(artist, "get_patch_transform"):
        for outline in _outlines(artist):
            area = _mark(Shape.AREA, outline)
            steps = treads(area)
            is_histogram = steps is not None and (isinstance(artist, StepPatch) or steps.x.size > 2)
            yield steps if steps and is_histogram else area
            if curve := roof(area):
                yield curve


def _outlines(artist: Any) -> list[np.ndarray]:
    if isinstance(artist, Line2D):
        return [np.asarray(artist.get_xydata())]
    if hasattr(artist, "get_paths"):
        return [path.vertices for path in artist.get_paths() if len(path.vertices)]
    if hasattr(artist, "get_patch_transform"):
        return [artist.get_patch_transform().transform(artist.get_path().vertices)]
    return []


def _mark(shape: Shape, vertices: Any) -> Mark:
    vertices = np.asarray(vertices, dtype=float).reshape(-1, 2)
    drawn = vertices[np.isfinite(vertices).all(axis=1)]
    return Mark(shape, drawn[:, 0], drawn[:, 1])


def _spare(shape: Shape, vertices: Any) -> Mark:
    return replace(_mark(shape, vertices), is_spare=True)


def _rules(shape: Shape, outlines: list[np.ndarray]) -> Mark:
    """Lines right across the panel. A shaded span counts as its two edges."""
    column = 0 if shape == Shape.VERTICAL else 1
    places = np.unique([vertex[column] for outline in outlines for vertex in outline])
    return Mark(shape, places, places)


def _endless_line(line: Any, ax: Axes) -> Mark:
    x, y = line.get_xy1()
    slope = line.get_slope()
    if slope is None:
        other_x, other_y = line.get_xy2()
        slope = np.inf if other_x == x else (other_y - y) / (other_x - x)
    if np.isinf(slope):
        return _mark(Shape.VERTICAL, [x, x])
    ends = np.array(ax.get_xlim())
    return Mark(Shape.CURVE, ends, y + slope * (ends - x))


def _line(line: Line2D) -> Iterator[Mark]:
    """A line with markers is first of all its points. A bare stroke for a marker is more often an interval's cap."""
    points = _mark(Shape.POINTS, line.get_xydata())
    is_marked = line.get_marker() not in (*_NOTHING, *_CAPS)
    if line.get_marker() not in _NOTHING:
        yield replace(points, is_spare=not is_marked)
    if line.get_linestyle() in _NOTHING or not points.x.size:
        return
    path = _path(line)
    if path.shape == Shape.HORIZONTAL:
        yield _spare(Shape.SEGMENTS, [(points.x.min(), path.y[0]), (points.x.max(), path.y[0])])
    if not is_marked or path.shape != Shape.CURVE:
        yield replace(path, is_spare=is_marked)
    if line.get_drawstyle() != "default":
        yield _spare(Shape.CURVE, line.get_xydata())


def _path(line: Line2D) -> Mark:
    path = _mark(Shape.CURVE, line.get_path().vertices)
    if line.get_drawstyle() == "steps-mid" and path.x.size > 3:
        # The first and last steps are drawn half as wide as the bars that they stand for.
        path.x[0] -= path.x[1] - path.x[0]
        path.x[-1] += path.x[-1] - path.x[-2]
    is_flat = np.allclose(path.y, path.y[0], rtol=1e-9, atol=0)
    if is_flat and path.x.size > 2:
        return Mark(Shape.HORIZONTAL, path.y[:1], path.y[:1])
    if is_flat or np.ptp(path.x) == 0:
        return Mark(Shape.SEGMENTS, path.x[[0, -1]], path.y[[0, -1]])
    return path


def _segments(lines: list[np.ndarray]) -> Iterator[Mark]:
    pairs = np.array([line for line in lines if len(line) == 2 and np.isfinite(line).all()]).reshape(-1, 2, 2)
    starts, ends = pairs[:, 0], pairs[:, 1]
    if len(pairs) > 2 and np.all(starts[:, 1] == 0) and np.all(starts[:, 0] == ends[:, 0]):
        yield _mark(Shape.BARS, ends)
        yield _spare(Shape.SEGMENTS, pairs)
    else:
        yield _mark(Shape.SEGMENTS, pairs)
    yield from (_mark(Shape.CURVE, line) for line in lines if len(line) > 2)
