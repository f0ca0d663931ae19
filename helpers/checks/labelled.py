"""Reading data frames, series, dictionaries and text into plain data."""

import datetime
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from helpers.checks.plain import MOST_NUMBERS, Columns, Frame, as_numbers, as_texts, is_text

UNNAMED = "level_"


def is_pandas(value: Any, *kinds: str) -> bool:
    """Without importing pandas, which is slow: if nobody has, the value cannot be one of its objects."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and any(isinstance(value, getattr(pandas, kind)) for kind in kinds)


def label(key: Any) -> str:
    """A label as text that does not depend on its type: 3, 3.0 and "3" are one label."""
    if isinstance(key, tuple):
        return ", ".join(label(part) for part in key if part != "")
    if isinstance(key, float | np.floating):
        return f"{key + 0.0:.12g}"
    if isinstance(key, datetime.date):
        return key.isoformat().removesuffix("T00:00:00")
    return str(key)


def labels(cells: np.ndarray) -> np.ndarray:
    return cells if is_text(cells) else as_texts(map(label, cells.tolist()))


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with each repeat marked so that it cannot hide the first."""
    seen: dict[str, None] = {}
    for position, name in enumerate(names):
        seen[f"{name} (again, at {position})" if name in seen else name] = None
    return list(seen)


def read_frame(value: Any) -> Frame | None:
    if not is_pandas(value, "DataFrame", "Series") or value.size > MOST_NUMBERS:
        return None
    index = {}
    for level, name in enumerate(value.index.names):
        title = f"{UNNAMED}{level}" if name is None else label(name)
        index[title] = _column(value.index.get_level_values(level))
    is_numbered = list(value.index.names) == [None] and value.index.dtype.kind in "iu"
    if value.ndim == 1:
        return Frame(index, {"": _column(value)}, is_numbered)
    names = distinct(map(label, value.columns))
    columns = [_column(column) for _, column in value.items()]
    return Frame(index, dict(zip(names, columns, strict=True)), is_numbered)


def read_entries(value: Mapping, prefix: tuple = ()) -> Columns:
    """A dictionary, flattened: an entry of a nested one is labelled by both keys."""
    entries: Columns = {}
    for key, item in value.items():
        if isinstance(item, Mapping) or _is_labelled(item):
            entries |= read_entries(item, (*prefix, key))
            continue
        cells = as_numbers(item)
        if cells is None:
            cells = read_texts(item)
        if cells is None:
            cells = as_texts([label(item)]).squeeze()
        entries[label((*prefix, key))] = cells
    return entries


def read_texts(value: Any) -> np.ndarray | None:
    """A string, or a sequence of them. A set is put in order."""
    if isinstance(value, str):
        return as_texts([value]).squeeze()
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    is_sequence = isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1
    if is_sequence and 0 < len(value) <= MOST_NUMBERS and all(isinstance(item, str) for item in value):
        return as_texts(value)
    return None


def _is_labelled(value: Any) -> bool:
    frame = read_frame(value)
    return frame is not None and (value.ndim == 2 or not frame.is_numbered)


def _column(values: Any) -> np.ndarray:
    """A series or an index as numbers, or else as text, in which a missing value is empty."""
    if values.dtype.name == "category":
        values = values.astype(object)
    kind = values.dtype.kind
    if kind == "m":
        return values.to_numpy() / np.timedelta64(1, "s")
    if kind == "M" and getattr(values.dtype, "tz", None) is None:
        times = np.datetime_as_string(values.to_numpy(), unit="s").tolist()
        return as_texts(time.removesuffix("T00:00:00").replace("NaT", "") for time in times)
    missing = np.asarray(values.isna())
    if kind in "biu" and not missing.any():
        return values.to_numpy(dtype=bool if kind == "b" else np.int64)
    if kind in "biuf":
        return values.to_numpy(dtype=float, na_value=np.nan)
    items = values.to_numpy(dtype=object)
    if not any(isinstance(item, str) for item in items):
        if all(isinstance(item, bool | np.bool_) for item in items):
            return items.astype(bool)
        numbers = as_numbers(np.where(missing, np.nan, items))
        if numbers is not None:
            return numbers
    texts = as_texts(item if isinstance(item, str) else label(item) for item in items)
    texts[missing] = ""
    return texts
