"""Which of a notebook's statements its answers depend on. The rest is scratch work, which need not be run again."""

import ast
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from helpers.checks.recognising import dump
from helpers.checks.statements import LAST_RESULTS, binds, reads

_IMPORTS = ast.Import | ast.ImportFrom
_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
_EFFECTS = {"os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.system", "subprocess.Popen", "urllib.Request"}
_is_guarded = ContextVar("is_guarded", default=False)


class Needs:
    """`essential` holds the names that the answers are made from. `names` adds those behind what may change them."""

    def __init__(self, statements: list[ast.stmt], answers: set[str]) -> None:
        self.essential = _grown(answers, statements, _defines)
        imported = {name for statement in statements if isinstance(statement, _IMPORTS) for name in binds(statement)}
        self.changeable: set[str] = set()
        self.set_by_function: dict[str, set[str]] = {}
        for statement in statements:
            if isinstance(statement, _FUNCTIONS):
                declared = [node.names for node in ast.walk(statement) if isinstance(node, ast.Global)]
                self.set_by_function[statement.name] = {name for names in declared for name in names}
            elif not isinstance(statement, _IMPORTS):
                self.changeable |= binds(statement)
                if _defines(statement, self.essential):  # A module has state too: a seed, or the current figure.
                    self.changeable |= reads(statement) & imported
        self.results = _possible_results(statements)
        self.names = _grown(self.essential, statements, self._may_change)

    def is_essential(self, statement: ast.stmt) -> bool:
        return isinstance(statement, _IMPORTS) or _defines(statement, self.essential)

    def may_matter(self, statement: ast.stmt) -> bool:
        return self._may_change(statement, self.names)

    def _may_change(self, statement: ast.stmt, names: set[str]) -> bool:
        """As `table.update(more)` and `fill(table)` may."""
        changed = binds(statement)
        if isinstance(statement, ast.Expr) and self.results and dump(statement) in self.results:
            changed.update(LAST_RESULTS)
        if not isinstance(statement, _FUNCTIONS):
            used = reads(statement)
            changed |= used & self.changeable
            for name in used:
                changed |= self.set_by_function.get(name, set())
        return not names.isdisjoint(changed)


def _possible_results(statements: list[ast.stmt]) -> set[str]:
    """The expressions, dumped, whose value a statement below may know as `_`."""
    readers = [place for place, statement in enumerate(statements) if not reads(statement).isdisjoint(LAST_RESULTS)]
    above = statements[: max(readers, default=0)]
    return {dump(statement) for statement in above if isinstance(statement, ast.Expr)}


def _defines(statement: ast.stmt, names: set[str]) -> bool:
    return not names.isdisjoint(binds(statement))


def _grown(start: set[str], statements: list[ast.stmt], bears_on: Callable[[ast.stmt, set[str]], bool]) -> set[str]:
    """These names, and all that are read by the statements which bear on them."""
    names = set(start)
    size = 0
    while len(names) > size:
        size = len(names)
        for statement in reversed(statements):
            if bears_on(statement, names):
                names |= reads(statement)
    return names


@contextmanager
def without_effects() -> Iterator[None]:
    """Make code fail, where it would write a file, start a program or fetch a page."""
    _install_guard()
    token = _is_guarded.set(True)
    try:
        yield
    finally:
        _is_guarded.reset(token)


@cache
def _install_guard() -> None:
    sys.addaudithook(_guard)


def _guard(event: str, arguments: tuple) -> None:
    if _is_guarded.get() and (event in _EFFECTS or (event == "open" and arguments[2] & _WRITING)):
        raise PermissionError("Scratch work is not repeated.")
