"""Comparing and showing one array of numbers or text. A table holds a long one as a digest."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.checks.plain import as_texts, is_text

LONGEST_WRITTEN = 20
_BLOCKS = 8


@dataclass(frozen=True)
class Tolerance:
    rtol: float = 0
    atol: float = 0

    def margin(self, size: np.ndarray) -> np.ndarray:
        return self.atol + self.rtol * np.where(np.isfinite(size), abs(size), 0)


@dataclass
class Long:
    """Too many values to write out: a hash of text; of numbers, the extremes and the weighted mean of each eighth."""

    size: int
    digest: Any

    @classmethod
    def of(cls, cells: np.ndarray) -> Long:
        if is_text(cells):
            text = "\0".join(cells.ravel()).encode(errors="replace")
            return cls(cells.size, hashlib.sha256(text).hexdigest()[:12])
        return cls(cells.size, _digest(cells.astype(float).ravel()))

    def fits(self, cells: np.ndarray, tolerance: Tolerance) -> bool:
        if cells.size != self.size or is_text(cells) != isinstance(self.digest, str):
            return False
        if is_text(cells):
            return bool(Long.of(cells).digest == self.digest)
        numbers = cells.astype(float).ravel()
        stored = np.asarray(self.digest, dtype=float)
        sizes = np.concatenate([stored[:2], _block_means(abs(numbers))])
        # What stands in for missing and infinite values must match however wide the tolerance is.
        margins = np.append(tolerance.margin(sizes) + 1e-5 * abs(sizes), 1e-5 * stored[-1])
        return bool(np.all(abs(_digest(numbers) - stored) <= margins))


Cells = np.ndarray | Long


def _digest(numbers: np.ndarray) -> np.ndarray:
    finite = np.isfinite(numbers)
    extremes = [numbers[finite].min(), numbers[finite].max()] if finite.any() else [0, 0]
    holes = np.nan_to_num(numbers[~finite], nan=1, posinf=2, neginf=3) @ _weights(numbers.size)[~finite]
    return np.concatenate([extremes, _block_means(numbers), [holes]])


def _weights(size: int) -> np.ndarray:
    """Uneven, so that values in another order give another mean."""
    return 0.2 + (np.arange(size) ** 2 * 0.6180339887) % 1


def _block_means(numbers: np.ndarray) -> np.ndarray:
    weights = _weights(numbers.size)
    starts = np.arange(_BLOCKS) * numbers.size // _BLOCKS
    weighted = np.where(np.isfinite(numbers), numbers, 0) * weights
    return np.add.reduceat(weighted, starts) / np.add.reduceat(weights, starts)


def written(cells: np.ndarray) -> Cells:
    """The form in which a table holds these values."""
    return Long.of(cells) if cells.size > LONGEST_WRITTEN else cells


def as_cells(value: Any) -> Cells:
    """A value that is written in a table."""
    if isinstance(value, Long):
        return value
    array = np.asarray(value)
    return as_texts(array.flat).reshape(array.shape) if array.dtype.kind in "UO" else array.astype(float)


def close(value: np.ndarray, target: np.ndarray, margin: np.ndarray) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        same = (value == target) | (np.isnan(value) & np.isnan(target))
        return np.asarray(same | (np.isfinite(target) & (abs(value - target) <= margin)))


def disagreements(value: np.ndarray, target: np.ndarray, tolerance: Tolerance) -> np.ndarray:
    """The places at which two arrays of one size differ."""
    value, target = value.ravel(), target.ravel()
    if is_text(value) or is_text(target):
        return np.flatnonzero(value != target)
    return np.flatnonzero(~close(value.astype(float), target, tolerance.margin(target)))


def agree(value: np.ndarray, target: Cells, tolerance: Tolerance) -> bool:
    if isinstance(target, Long):
        return target.fits(value, tolerance)
    return value.squeeze().shape == target.squeeze().shape and not disagreements(value, target, tolerance).size


def extremes(cells: Cells) -> tuple[float, float]:
    if isinstance(cells, Long):
        return float(cells.digest[0]), float(cells.digest[1])
    return float(cells.min()), float(cells.max())


def holds_text(cells: Cells) -> bool:
    return isinstance(cells.digest, str) if isinstance(cells, Long) else is_text(cells)


def in_order(columns: list[np.ndarray]) -> np.ndarray:
    """The order that sorts rows by these columns, the first before the second, and is blind to rounding noise."""
    keys = []
    for cells in columns:
        if is_text(cells):
            ranks = {text: rank for rank, text in enumerate(sorted(set(cells)))}
            keys.append(np.array([ranks[text] for text in cells]))
        else:
            with np.errstate(over="ignore"):
                keys.append(cells.astype(float).round(12).astype(np.float32))
    return np.lexsort(keys[::-1])


def show(value: Any, digits: int = 6) -> str:
    array = np.asarray(value)
    if array.ndim == 0:
        return f"{array.item():.{digits}g}" if array.dtype.kind == "f" else repr(array.item())[:200]
    if len(array) > 12:
        return f"[{', '.join(show(item, digits) for item in array[:4])}, … {len(array):,} in all]"
    return f"[{', '.join(show(item, digits) for item in array)}]"


def count(array: np.ndarray) -> str:
    if array.ndim > 1:
        return f"an array of shape {array.shape}"
    return "one number" if array.size == 1 else f"{array.size:,} numbers"


def listed(names: Any) -> str:
    """A few names, set as code."""
    quoted = [f"`{str(name)[:60]}`" for name in names]
    if len(quoted) > 6:
        return f"{', '.join(quoted[:5])} and {len(quoted) - 5:,} more"
    if len(quoted) > 1:
        return f"{', '.join(quoted[:-1])} and {quoted[-1]}"
    return "".join(quoted)
