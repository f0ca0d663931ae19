"""A digest of what an answer gave, so that differently written versions of one error can be grouped."""

import hashlib
from collections.abc import Iterator

import numpy as np

from helpers.checks.attempt import Outcome
from helpers.checks.cases import Case
from helpers.checks.cells import in_order
from helpers.checks.plain import is_text
from helpers.checks.targets import entries_of

_STEP = 0.01
_OFFSET = 0.3183
"""Keeps round numbers away from the edges of the steps, where noise would tip them either way."""
_ZERO = 1e-11


def digest(cases: list[Case], outcomes: list[Outcome]) -> str:
    """Empty for a simulation, whose results depend on the order of its draws."""
    if any(case.within is not None for case in cases):
        return ""
    pieces = [list(_pieces(outcome)) for outcome in outcomes]
    return hashlib.sha256(ascii(pieces).encode()).hexdigest()[:16]


def _pieces(outcome: Outcome) -> Iterator[object]:
    frame = outcome.frame
    if outcome.failure:
        yield outcome.failure.kind
    elif frame and len(frame.columns) > 1:
        columns = dict(sorted((frame.columns if frame.is_numbered else frame.index | frame.columns).items()))
        order = in_order(list(columns.values()))
        yield from ((name, _coarse(cells[order])) for name, cells in columns.items())
    elif not (frame and frame.is_numbered) and (entries := entries_of(outcome)) is not None:
        yield from ((name, _coarse(entries[name])) for name in sorted(entries))
    elif outcome.numbers is not None:
        yield _coarse(outcome.numbers)
    elif outcome.texts is not None:
        yield _coarse(outcome.texts)
    for panel in outcome.panels:
        yield bool(panel.x.label), bool(panel.y.label), panel.x.scale, panel.y.scale, panel.has_legend
        marks = []
        for mark in panel.marks:
            order = in_order([mark.x, mark.y])
            marks.append((str(mark.shape), ascii(_coarse(mark.x[order])), ascii(_coarse(mark.y[order]))))
        yield sorted(marks)


def _coarse(cells: np.ndarray) -> object:
    if is_text(cells):
        return cells.squeeze().tolist()
    numbers = cells.astype(float).squeeze()
    sizes = np.maximum(abs(numbers), _ZERO)
    steps = np.floor(np.log(sizes) / _STEP + _OFFSET)
    return np.stack([np.sign(numbers) * (sizes > _ZERO) + 0.0, steps]).tolist()
