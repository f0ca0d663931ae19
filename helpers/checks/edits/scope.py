"""A copy of as much of a notebook as an answer can reach, so that trials leave the notebook as it was."""

import copy
import inspect
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FunctionType
from typing import Any

import numpy as np

_NOT_TO_REPEAT = {"input", "sleep", "globals", "exec", "get_ipython", "BaseException"}
_NOT_TO_REPEAT |= {"display", "clear_output", "tqdm", "trange", "plt", "pyplot", "plot", "hist", "sns"}
_NOT_TO_REPEAT |= {"random", "default_rng"}  # Among so many trials, draws of its own would pass one by luck.


class Reach:
    """The names that some code uses, and those that the notebook's functions among them use in turn."""

    def __init__(self, names: set[str], namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        self.names: set[str] = set()
        self.functions: set[str] = set()
        waiting = set(names)
        while waiting:
            name = waiting.pop()
            self.names.add(name)
            function = inspect.unwrap(namespace[name]) if callable(namespace.get(name)) else None
            if function and self._is_own(function):
                self.functions.add(name)
                waiting |= _names_in(function.__code__) - self.names
        self.values = {name: namespace[name] for name in self.names if name in namespace}

    def is_safe_to_repeat(self) -> bool:
        """Whether it shows nothing, waits for nothing and can be copied, as the notebook's own classes cannot."""
        names = set(self.names)
        for value in self.values.values():
            kind = value if inspect.isclass(value) else type(value)
            if any(map(self._is_own, vars(kind).values())):
                return False
            if inspect.isroutine(value) or inspect.ismodule(value):
                names.add(value.__name__.rpartition(".")[2])
        return names.isdisjoint(_NOT_TO_REPEAT)

    def copied(self) -> dict[str, Any]:
        scope = dict(self.namespace)
        for name, value in self.values.items():
            if self._is_own(value):
                defaults = copy.deepcopy(value.__defaults__)
                scope[name] = FunctionType(value.__code__, scope, value.__name__, defaults, value.__closure__)
                scope[name].__kwdefaults__ = copy.deepcopy(value.__kwdefaults__)
            elif not callable(value) and not inspect.ismodule(value):
                scope[name] = copy.deepcopy(value)
        return scope

    def _is_own(self, value: Any) -> bool:
        return isinstance(value, FunctionType) and value.__globals__ is self.namespace


def _names_in(code: CodeType) -> set[str]:
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= _names_in(constant)
    return names


def next_shared_draw() -> float:
    """What NumPy's shared generator, which SciPy and pandas fall back on, will give next."""
    with unnoticed():
        return np.random.random()


@contextmanager
def unnoticed() -> Iterator[None]:
    """Nothing is logged meanwhile, and NumPy's shared generator is put back."""
    state, level = np.random.get_state(), logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(level)
        np.random.set_state(state)
