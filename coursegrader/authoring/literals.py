"""A table's values as the Python text that stands in a test cell."""

import dataclasses
import json
import textwrap
from typing import Any

import numpy as np

from helpers.checks import Check
from helpers.checks.cells import Long
from helpers.checks.features import Feature
from helpers.checks.plots import Plot
from helpers.checks.targets import But, Entries, Target, Values

_WIDTH = 112
_MAKERS = {getattr(Check, name): name for name in ("but", "entries", "frame", "long", "figure", "panel", "mark")}


def literal(value: Any, check: str, digits: int = 8) -> str:
    """`check` is the name of the cell's Check."""
    if isinstance(value, Values):
        return literal(value.cells, check, digits)
    if isinstance(value, Entries) and not value.ordered:
        return literal(value.entries, check, digits)
    if dataclasses.is_dataclass(value):
        return _record(value, check, 6 if isinstance(value, Feature) else digits)
    if isinstance(value, np.ndarray | np.generic):
        return literal(value.tolist(), check, digits)
    if isinstance(value, dict):
        entries = [f"{literal(key, check)}: {literal(item, check, digits)}" for key, item in value.items()]
        return bracketed("{", entries, "}")
    if isinstance(value, list | tuple):
        items = [literal(item, check, digits) for item in value]
        if any(map(dataclasses.is_dataclass, value)):
            return bracketed("[", items, "]")
        return f"[{', '.join(items)}]"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return f"{value + 0.0:.{digits}g}" if np.isfinite(value) else f'float("{value}")'


def mistake_literal(mistaken: Any, right: Any, check: str) -> str:
    """Only the columns, entries or marks that differ, if that says it all."""
    whole = literal(mistaken, check)
    if not isinstance(right, Target) or type(mistaken) is not type(right):
        return whole
    pieces = {name: literal(piece, check) for name, piece in right.pieces().items()}
    changed = But({name: new for name, new in mistaken.pieces().items() if literal(new, check) != pieces.get(name)})
    if isinstance(right, Plot) and isinstance(mistaken, Plot):
        mistaken = _labelled_like(mistaken, right)
    if not changed.pieces or literal(changed.applied_to(right), check) != literal(mistaken, check):
        return whole
    return min(whole, literal(changed, check), key=len)


def bracketed(opening: str, items: list[str], closing: str, width: int = _WIDTH) -> str:
    """On one line if it fits, and else an item a line."""
    line = f"{opening}{', '.join(items)}{closing}"
    if len(line) <= width and "\n" not in line:
        return line
    if len(items) == 1 and width and items[0].startswith(("[", "{")):
        return line
    body = textwrap.indent("".join(f"{item},\n" for item in items), "    ")
    return f"{opening}\n{body}{closing}"


def _record(record: Any, check: str, digits: int) -> str:
    arguments = []
    for field in dataclasses.fields(record):
        value = getattr(record, field.name)
        text = "True" if value is True else literal(value, check, digits)
        if field.default is field.default_factory is dataclasses.MISSING:
            arguments.append(f"{field.name}={text}" if field.name in ("x", "y") else text)
        elif value and value != field.default:
            arguments.append(f"{field.name}={text}")
    opening = f"{check}.{_MAKERS[type(record)]}("
    if isinstance(record, Feature | Long):
        return f"{opening}{', '.join(arguments)})"
    return bracketed(opening, arguments, ")")


def _labelled_like(mistaken: Plot, right: Plot) -> Plot:
    """A mistake's labels are not compared, so they need not be written."""
    panels = [
        dataclasses.replace(panel, xlabel=other.xlabel, ylabel=other.ylabel, legend=other.legend)
        for panel, other in zip(mistaken.panels, right.panels, strict=False)
    ]
    return Plot(panels) if len(mistaken.panels) == len(right.panels) else mistaken
