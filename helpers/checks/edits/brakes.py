"""An edit can make a loop endless, or a power enormous. It is stopped in the student's own code, never in a library."""

import ast
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

NAME = "_brakes"
"""Braked code finds its `Brakes` under this name."""
_LARGEST_WHOLE_EXPONENT = 1000


class OutOfTime(BaseException):
    """Not an Exception, so that the student's `except Exception` lets it through."""


class Brakes:
    """`namespaces` are the globals of the code to trace. Tracing slows the libraries too, so there may be none."""

    def __init__(self, namespaces: list[dict[str, Any]]) -> None:
        self.namespaces = namespaces
        self.deadline = 0.0

    @contextmanager
    def applied_at(self, deadline: float) -> Iterator[None]:
        self.deadline = deadline
        before = sys.gettrace()
        if self.namespaces:
            sys.settrace(self._on_call)
        try:
            yield
        finally:
            if self.namespaces:
                sys.settrace(before)

    def loop(self, items: Iterable) -> Iterator:
        for item in items:
            self._check_time()
            yield item

    @staticmethod
    def exponent(value: Any) -> Any:
        """Python works out a whole power to its last digit, and cannot be stopped meanwhile."""
        return float(value) if type(value) is int and value > _LARGEST_WHOLE_EXPONENT else value

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Callable[..., Any] | None:
        is_own = any(frame.f_globals is namespace for namespace in self.namespaces)
        return self._check_time if is_own else None

    def _check_time(self, *_: Any) -> Callable[..., Any]:
        if time.process_time() > self.deadline:
            raise OutOfTime
        return self._check_time


def places_to_brake(nodes: Iterable[ast.AST]) -> Iterator[tuple[ast.AST, str, str]]:
    """A node, its field, and the method of `Brakes` through which that field's value must pass."""
    for node in nodes:
        match node:
            case ast.For() | ast.comprehension():
                yield node, "iter", "loop"
            case ast.BinOp(op=ast.Pow()):
                yield node, "right", "exponent"


def braked(value: ast.expr, method: str) -> ast.expr:
    brakes = ast.copy_location(ast.Name(NAME, ast.Load()), value)
    function = ast.copy_location(ast.Attribute(brakes, method, ast.Load()), value)
    return ast.copy_location(ast.Call(function, [value], []), value)
