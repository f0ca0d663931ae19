"""Finding the names of groups among a plot's ticks and in its legend, however they are worded."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from helpers.checks.plain import Axis, as_texts

_MOST_ASIDE = 0.45
"""How far a mark may stand from its category, as a share of the step between categories."""


def name_in(text: str, names: Iterable[str]) -> str:
    """The longest of the names that the text mentions, as “erotic (n = 100)” does, or nothing."""
    for name in sorted(filter(None, names), key=len, reverse=True):
        if re.search(rf"(?<![^\W_]){re.escape(_plain(name))}(?![^\W_])", _plain(text)):
            return name
    return ""


def with_names(axis: Axis, names: set[str]) -> Axis:
    """The axis with its worded ticks as categories, wherever they stand, and under the names that they mention."""
    if as_numbers(axis.ticks) is not None:
        return axis
    categories = {name_in(text, names): place for text, place in axis.ticks.items()}
    categories.pop("", None)
    if names and set(categories) == names:
        return replace(axis, categories=categories)
    if names:
        return axis
    return replace(axis, categories=axis.ticks)


def has_words(axis: Axis) -> bool:
    return as_numbers(axis.categories) is None


def as_numbers(texts: Iterable[str]) -> np.ndarray | None:
    try:
        return np.array([float(text.replace("−", "-")) for text in texts])
    except ValueError:
        return None


def readings(places: np.ndarray, axis: Axis) -> list[np.ndarray]:
    """The places as the axis names them. Words may stand for the places themselves, as “noon” does for 12."""
    if not axis.categories or not places.size:
        return [places]
    names = sorted(axis.categories, key=axis.categories.__getitem__)
    ticks = np.array([axis.categories[name] for name in names])
    nearest = np.searchsorted((ticks[1:] + ticks[:-1]) / 2, places)
    step = np.diff(ticks).min() if ticks.size > 1 else 1
    if not np.all(abs(places - ticks[nearest]) <= _MOST_ASIDE * step):
        return [places]
    texts = as_texts(names[each].strip().casefold() for each in nearest)
    numbers = as_numbers(texts)
    if numbers is None:
        return [texts, places]
    return [places, numbers] if np.array_equal(numbers, ticks[nearest]) else [numbers]


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("_", " ").replace("-", " ").split())
