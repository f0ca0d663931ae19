"""Calling a student's answer and recording what happened. Nothing here knows the right values."""

from __future__ import annotations

import inspect
import io
import linecache
import traceback
import warnings
from collections.abc import Callable, Mapping
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict

import numpy as np

from helpers.checks.arguments import has_changed, unpack_argument
from helpers.checks.labelled import read_entries, read_frame, read_texts
from helpers.checks.plain import Columns, Frame, Panel, as_numbers, to_plain

_KEPT_CHARACTERS = 400
_MOST_PARTS = 10


class Call(TypedDict):
    """One call to make, as JSON: packed arguments, and whether to read what is drawn and to keep its picture."""

    arguments: dict[str, str]
    plot: NotRequired[bool]
    picture: NotRequired[bool]


@dataclass
class Failure:
    """An exception, and the student's own line that led to it; `line` is 0 if the call itself failed."""

    kind: str
    message: str
    line: int = 0
    source: str = ""


@dataclass
class Outcome:
    """What one call gave, in each form that it can be read in."""

    kind: str = "NoneType"
    numbers: np.ndarray | None = None
    gaps: list[int] = field(default_factory=list)
    """The places in a tuple that hold something other than a number. `numbers` has nan there."""
    texts: np.ndarray | None = None
    entries: Columns | None = None
    frame: Frame | None = None
    panels: list[Panel] = field(default_factory=list)
    picture: str = ""
    printed: str = ""
    changed_argument: bool = False
    failure: Failure | None = None

    @property
    def text(self) -> str:
        return str(self.texts.item()) if self.texts is not None and self.texts.size == 1 else ""

    @property
    def is_empty(self) -> bool:
        return self.kind == "NoneType" and not self.panels


@dataclass
class Attempt:
    """What an answer gave on each case, with enough of its code to explain a slip."""

    defined: bool = False
    is_function: bool = False
    source: str = ""
    outside_data: list[str] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)

    def pack(self) -> dict[str, Any]:
        return to_plain(self)


class Printout(io.TextIOBase):
    """Stands in for stdout and stderr during a call: nbgrader scores 0 for anything on stderr."""

    kept = ""

    def write(self, text: str) -> int:
        if len(self.kept) < _KEPT_CHARACTERS:
            self.kept += text[:_KEPT_CHARACTERS]
        return len(text)


def attempt(
    namespace: dict[str, Any],
    name: str,
    calls: list[Call],
    printout: type[Printout] = Printout,
    on_error: Callable[[BaseException], None] = lambda error: None,
) -> Attempt:
    """Make each call of `namespace[name]`. If that is not a function, its value is the one outcome."""
    if name not in namespace:
        return Attempt()
    answer = namespace[name]
    result = Attempt(defined=True, is_function=callable(answer))
    if not result.is_function:
        calls = [{**call, "arguments": {}} for call in calls[:1]]
    elif code := getattr(inspect.unwrap(answer), "__code__", None):
        result.source = "".join(linecache.getlines(code.co_filename))
        result.outside_data = [used for used in code.co_names if used in namespace and _is_data(namespace[used])]
    for call in calls:
        printed = printout()
        with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings(action="ignore"):
            try:
                outcome = _call(answer, call)
            except (Exception, SystemExit) as error:
                on_error(error)
                outcome = Outcome(failure=_failure(error, namespace))
        outcome.printed = printed.kept
        result.outcomes.append(outcome)
    return result


def _is_data(value: Any) -> bool:
    return not callable(value) and not inspect.ismodule(value)


def _call(answer: Any, call: Call) -> Outcome:
    with ExitStack() as stack:
        if call.get("plot"):
            from helpers.checks.canvas import watching

            made = stack.enter_context(watching())
        arguments = {name: unpack_argument(packed) for name, packed in call["arguments"].items()}
        value = _apply(answer, arguments) if callable(answer) else answer
        outcome = _describe_plot(value, arguments, made, call) if call.get("plot") else _describe(value)
    outcome.changed_argument = any(has_changed(arguments[name], packed) for name, packed in call["arguments"].items())
    return outcome


def _apply(function: Any, arguments: dict[str, Any]) -> Any:
    """Arguments bind by name. A student may rename them, and then they bind in order."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code and set(arguments) <= set(code.co_varnames[code.co_posonlyargcount : code.co_argcount]):
        in_order = list(arguments) == list(code.co_varnames[: len(arguments)])
        if not in_order:
            return function(**arguments)
    return function(*arguments.values())


def _describe(value: Any) -> Outcome:
    outcome = Outcome(type(value).__name__, frame=read_frame(value))
    if isinstance(value, Mapping):
        outcome.entries = read_entries(value)
        return outcome
    outcome.texts = read_texts(value)
    if outcome.texts is None:
        outcome.numbers = as_numbers(value)
    if outcome.numbers is None and isinstance(value, list | tuple) and len(value) <= _MOST_PARTS:
        _keep_the_numbers(outcome, value)
    return outcome


def _keep_the_numbers(outcome: Outcome, parts: list | tuple) -> None:
    """A part that is left as None must not cost the others their points."""
    numbers = np.full(len(parts), np.nan)
    gaps = []
    for place, part in enumerate(map(as_numbers, parts)):
        if part is not None and part.size == 1:
            numbers[place] = part.item()
        else:
            gaps.append(place)
    if len(gaps) < len(parts):
        outcome.numbers, outcome.gaps = numbers, gaps


def _describe_plot(value: Any, arguments: dict[str, Any], made: list[Any], call: Call) -> Outcome:
    from helpers.checks.artists import read_panels
    from helpers.checks.canvas import figures_in, picture

    outcome = Outcome(type(value).__name__)
    for figure in figures_in(list(arguments.values())) or figures_in(value) or made:
        panels = read_panels(figure)
        outcome.panels += panels
        if panels and call.get("picture") and not outcome.picture:
            outcome.picture = picture(figure)
    return outcome


def _failure(error: BaseException, namespace: dict[str, Any]) -> Failure:
    built_in = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    failure = Failure(built_in.__name__, str(error)[:_KEPT_CHARACTERS])
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            failure.line, failure.source = line or 0, "".join(linecache.getlines(frame.f_code.co_filename))
    return failure
