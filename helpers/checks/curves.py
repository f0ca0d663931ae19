"""The geometry of drawn lines: two are the same if they look the same, whatever points they were drawn through."""

import numpy as np

from helpers.checks.plain import Mark, Shape

MOST_CORNERS = 20
_CLOSE = 0.01
"""How far a point of the student's may be from the line, as a share of the line's width and height."""
_CORNER_CUT = 0.025
"""A coarse grid cuts corners, so the line's own points may be further from the student's."""
_LEAST_COVERED = 0.7
_MOST_POINTS = 2000
_LONGEST_LINE = 200_000


def treads(outline: Mark) -> Mark | None:
    """The bars whose tops are the level parts of a staircase, or None if the line is not one."""
    across, up = np.diff(outline.x), np.diff(outline.y)
    if np.any((across != 0) & (up != 0)):
        return None
    level = (across != 0) & (outline.y[1:] != 0)
    middles = outline.x[:-1] + across / 2
    return Mark(Shape.BARS, middles[level], outline.y[1:][level], outline.label)


def roof(area: Mark) -> Mark | None:
    """The curve under which an area is shaded down to zero, or None if it is another kind of area."""
    x, places = np.unique(area.x, return_inverse=True)
    tops, bottoms = np.full(x.size, -np.inf), np.full(x.size, np.inf)
    np.maximum.at(tops, places, area.y)
    np.minimum.at(bottoms, places, area.y)
    if x.size < 3 or bottoms.any():
        return None
    return Mark(Shape.CURVE, x, tops, is_spare=True)


def simplify(line: np.ndarray) -> tuple[list[int], float]:
    """The few points that best keep a line's shape, and how far the rest are from the line through them."""
    scaled = _scaled(line, line)
    kept = [0, len(line) - 1]
    while True:
        gaps = _distances(scaled, scaled[kept])
        worst = int(gaps.argmax())
        if gaps[worst] < _CLOSE / 10 or len(kept) == MOST_CORNERS:
            return kept, float(max(gaps[worst], _distances(_middles(scaled), scaled[kept]).max(initial=0)))
        kept = sorted([*kept, worst])


def follows(drawn: np.ndarray, line: np.ndarray, slack: float, *, whole: bool) -> bool:
    """Whether `drawn` runs along `line`. Unless `whole`, it may start and end elsewhere, if it covers most of it."""
    if len(drawn) < 2:
        return False
    drawn, line = _scaled(drawn[:: 1 + len(drawn) // _LONGEST_LINE], line), _scaled(line, line)
    stride = 1 + len(drawn) // _MOST_POINTS
    corners, points, middles = line, drawn[::stride], _middles(drawn)[::stride]
    if not whole:
        low, high = drawn[:, 0].min(), drawn[:, 0].max()
        if _covered(line, low, high) < _LEAST_COVERED:
            return False
        corners = corners[(low <= corners[:, 0]) & (corners[:, 0] <= high)]
        points, middles = (each[(each[:, 0] >= 0) & (each[:, 0] <= 1)] for each in (points, middles))
    if np.any(_distances(points, line) > _CLOSE + slack) or np.any(_distances(middles, line) > _CORNER_CUT + slack):
        return False
    return bool(np.all(_distances(corners, drawn) <= _CORNER_CUT))


def lies_on(drawn: np.ndarray, line: np.ndarray, slack: float) -> bool:
    points = _scaled(drawn[:: 1 + len(drawn) // _MOST_POINTS], line)
    points = points[(points[:, 0] >= 0) & (points[:, 0] <= 1)]
    return len(points) > 2 and bool(np.all(_distances(points, _scaled(line, line)) <= _CLOSE + slack))


def _middles(line: np.ndarray) -> np.ndarray:
    """A zigzag through a curve's points leaves the curve only between them."""
    return (line[1:] + line[:-1]) / 2


def _scaled(points: np.ndarray, line: np.ndarray) -> np.ndarray:
    extent = np.ptp(line, axis=0)
    return (points - line.min(axis=0)) / np.where(extent > 0, extent, 1)


def _covered(line: np.ndarray, low: float, high: float) -> float:
    """The share of the line's rise and fall that happens between these values of x."""
    x = line[:, 0]
    rises = abs(np.diff(line[:, 1])) + 1e-9
    widths = abs(np.diff(x))
    inside = abs(np.diff(x.clip(low, high)))
    upright = (low <= x[1:]) & (x[1:] <= high)
    shares = np.divide(inside, widths, out=upright.astype(float), where=widths > 0)
    return float(rises @ shares / rises.sum())


def _distances(points: np.ndarray, line: np.ndarray) -> np.ndarray:
    """How far each point is from the nearest part of the line."""
    path = line[:, 0] + 1j * line[:, 1]
    steps = np.diff(path)
    offsets = (points[:, 0] + 1j * points[:, 1])[:, None] - path[:-1]
    along = (offsets * steps.conj()).real / np.maximum(abs(steps) ** 2, 1e-30)
    return abs(offsets - along.clip(0, 1) * steps).min(axis=1)
