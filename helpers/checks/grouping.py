"""Putting marks together, since one feature may be drawn a group, or a point, at a time."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

import numpy as np

from helpers.checks.plain import Mark, Shape

_MOST_COMBINED = 7
_LIKENESSES = (attrgetter("x.size"), attrgetter("style"), attrgetter("style", "colour"))


def pooled(marks: list[Mark]) -> Mark:
    """Several marks of one shape as one."""
    x, y = np.concatenate([mark.x for mark in marks]), np.concatenate([mark.y for mark in marks])
    return replace(marks[0], x=x, y=y, label=marks[0].label if len(marks) == 1 else "")


def combinations(marks: list[Mark], size: int) -> Iterator[Mark]:
    """The ways in which marks could make up one feature of this many points. Many are grouped by their looks."""
    yield from marks
    for shape in {mark.shape for mark in marks}:
        alike = [mark for mark in marks if mark.shape == shape]
        if len(alike) <= _MOST_COMBINED:
            yield from _selections(alike, size, fewest=2)
            continue
        yield pooled(alike)
        for likeness in _LIKENESSES:
            groups: dict[object, list[Mark]] = {}
            for mark in alike:
                groups.setdefault(likeness(mark), []).append(mark)
            yield from _selections([pooled(group) for group in groups.values()][:_MOST_COMBINED], size, fewest=1)
        for start in range(_MOST_COMBINED):
            sizes = np.cumsum([mark.x.size for mark in alike[start:]])
            if size in sizes:
                yield pooled(alike[start : start + int(sizes.searchsorted(size)) + 1])


def _selections(marks: list[Mark], size: int, fewest: int) -> Iterator[Mark]:
    """Bars of no height are not counted, so any number of bars may do."""
    for number in range(fewest, len(marks) + 1):
        for chosen in itertools.combinations(marks, number):
            if marks[0].shape == Shape.BARS or sum(mark.x.size for mark in chosen) == size:
                yield pooled(list(chosen))
