"""Which of a notebook's statements its answers depend on. The rest is scratch work, which need not be run again."""

import ast
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from helpers.checks.statements import binds, reads

_IMPORTS = ast.Import | ast.ImportFrom
_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
_EFFECTS = {"os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.system", "subprocess.Popen", "urllib.Request"}
_is_guarded = ContextVar("is_guarded", default=False)


class Needs:
    """`names` grows from the answers' own to all that those are made from."""

    def __init__(self, statements: list[ast.stmt], answers: set[str]) -> None:
        self.variables: set[str] = set()
        self.set_by_function: dict[str, set[str]] = {}
        for statement in statements:
            if isinstance(statement, _FUNCTIONS):
                declared = [node.names for node in ast.walk(statement) if isinstance(node, ast.Global)]
                self.set_by_function[statement.name] = {name for names in declared for name in names}
            elif not isinstance(statement, _IMPORTS):
                self.variables |= binds(statement)
        self.names = set(answers)
        size = 0
        while len(self.names) > size:
            size = len(self.names)
            for statement in reversed(statements):
                if self.defines(statement) or self.may_change(statement):
                    self.names |= reads(statement)

    def defines(self, statement: ast.stmt) -> bool:
        return isinstance(statement, _IMPORTS) or not self.names.isdisjoint(binds(statement))

    def may_change(self, statement: ast.stmt) -> bool:
        """As `table.update(more)` and `fill(table)` may."""
        if isinstance(statement, _FUNCTIONS):
            return False
        used = reads(statement)
        changed = used & self.variables
        for name in used:
            changed |= self.set_by_function.get(name, set())
        return not self.names.isdisjoint(changed)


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
