"""Results as plain data, so that an answer can run in one process and be judged in another."""

import base64
import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np

MOST_NUMBERS = 1_000_000
_STORED_TYPES = {"b": "bool", "i": "int64", "u": "int64", "f": "float64"}

Columns = dict[str, np.ndarray]
"""Arrays by name. Each holds numbers or text."""


@dataclass
class Frame:
    """A data frame, or a series as a frame of one column. A level of the index without a name is `level_N`."""

    index: Columns
    columns: Columns
    is_numbered: bool = False
    """Whether the index only numbers the rows."""

    def __post_init__(self) -> None:
        shapes = {cells.shape for cells in (*self.index.values(), *self.columns.values())}
        if not self.index or len(shapes) != 1 or len(shapes.pop()) != 1:
            raise ValueError("A frame's columns must be of one length.")


class Shape(StrEnum):
    BARS = "bars"
    POINTS = "points"
    CURVE = "curve"
    AREA = "area"
    SEGMENTS = "segments"
    VERTICAL = "vertical"
    HORIZONTAL = "horizontal"


@dataclass
class Mark:
    """Something drawn, in the data's coordinates.

    Bars are given by their tips, an area by its outline, and segments by their ends, in pairs.
    """

    shape: Shape
    x: np.ndarray
    y: np.ndarray
    label: str = ""
    is_sideways: bool = False
    style: str = ""
    colour: str = ""
    is_spare: bool = False
    """Whether this is a second way to read what is drawn. An answer is credited with it, but never asked for it."""

    def __post_init__(self) -> None:
        self.x = np.asarray(self.x, dtype=float).ravel()
        self.y = np.asarray(self.y, dtype=float).ravel()
        if self.x.size != self.y.size or (self.shape == Shape.SEGMENTS and self.x.size % 2):
            raise ValueError("A mark's coordinates must come in pairs.")


@dataclass
class Axis:
    label: str = ""
    scale: str = "linear"
    categories: dict[str, float] = field(default_factory=dict)
    """Where each category stands, if the axis shows categories."""
    ticks: dict[str, float] = field(default_factory=dict)
    """Where each tick stands, if they were placed by hand."""
    limits: list[float] = field(default_factory=list)
    """The lowest and the highest value in view, if they were fixed."""


@dataclass
class Panel:
    marks: list[Mark]
    x: Axis
    y: Axis
    has_legend: bool = False
    is_twin: bool = False
    """Whether it lies over the panel before it, with a scale of its own."""


def to_plain(record: Any) -> dict[str, Any]:
    """A dataclass as JSON's types."""
    return dict(_pack(record))


def _pack(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {part.name: _pack(getattr(value, part.name)) for part in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {key: _pack(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_pack(item) for item in value]
    if not isinstance(value, np.ndarray):
        return value
    if is_text(value):
        return {"shape": value.shape, "texts": value.ravel().tolist()}
    stored = value.astype(_STORED_TYPES[value.dtype.kind])
    return {"shape": value.shape, "kind": value.dtype.kind, "bytes": base64.b64encode(stored.tobytes()).decode()}


def unpack_array(packed: dict[str, Any]) -> np.ndarray:
    if "texts" in packed:
        return as_texts(packed["texts"]).reshape(packed["shape"])
    array = np.frombuffer(base64.b64decode(packed["bytes"]), _STORED_TYPES[packed["kind"]])
    return array.reshape(packed["shape"]).copy()


def is_text(cells: np.ndarray) -> bool:
    return cells.dtype.kind == "O"


def as_texts(items: Any) -> np.ndarray:
    return np.array([str(item) for item in items], dtype=object)


def as_numbers(value: Any) -> np.ndarray | None:
    """The value as an array of floats, or None if it is anything but numbers."""
    try:
        if isinstance(value, list | tuple | Iterator):
            value = list(value)
            # Optimisers hand back one-element arrays, as in (result.x, sigma).
            if len(value) <= 10 and any(np.ndim(item) == 0 for item in value):
                value = [np.asarray(item).squeeze()[()] for item in value]
        array = np.asarray(value)
        if array.dtype.kind == "O" and not any(item is None or isinstance(item, str) for item in array.flat):
            array = array.astype(float)
        return array.astype(float) if array.dtype.kind in "biuf" and array.size <= MOST_NUMBERS else None
    except (TypeError, ValueError, OverflowError):
        return None
