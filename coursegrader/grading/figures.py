"""Drawing the given figures at the end of a notebook once for a class.

Only cells that stand below every test and all of the student's code qualify, so no score can depend on them. They must
use nothing that the student's code made or touched. Their outputs come from a run of the instructor's cells alone.
"""

import ast
import builtins
import threading
from collections.abc import Callable
from contextlib import closing
from functools import lru_cache

from coursegrader.grading.marked_notebook import Output
from coursegrader.repair.reading import Cell
from coursegrader.run.session import Session
from coursegrader.run.terms import OnError
from helpers.checks.recognising import code_of
from helpers.checks.statements import ANY_NAME, binds, reads

_PEEKING = {"globals", "locals", "vars", "dir", "eval", "exec", "open", "input", "__import__"}
_PURE_BUILTINS = set(vars(builtins)) - _PEEKING

Drawn = list[list[Output]]
"""The outputs of each cell."""


class Figures:
    """`stateful` names the course's and the assignment's own modules, which may remember what a student tells them."""

    def __init__(self, open_session: Callable[[], Session], stateful: set[str]) -> None:
        self.open_session = open_session
        self.stateful = frozenset(stateful)
        self.drawn: dict[tuple[tuple[str, ...], int], Drawn | None] = {}
        self.turn = threading.Lock()

    def ending(self, cells: list[Cell]) -> dict[Cell, list[Output]]:
        """The last of these code cells, with their outputs, if they are the same for everyone. Otherwise nothing."""
        count = 0
        while count < len(cells) and _is_given(cells[-1 - count]):
            count += 1
        if not count:
            return {}
        given = tuple(cell.source for cell in cells if _is_given(cell))
        needs = _needs(given, count, self.stateful)
        others = [cell for cell in cells if not _is_given(cell) and not (cell.slot and cell.slot.table)]
        if needs is None or any(_interferes(cell, *needs) for cell in others):
            return {}
        with self.turn:
            if (given, count) not in self.drawn:
                self.drawn[given, count] = self._draw(given, count)
        drawn = self.drawn[given, count]
        return dict(zip(cells[-count:], drawn, strict=True)) if drawn else {}

    def _draw(self, given: tuple[str, ...], count: int) -> Drawn | None:
        with closing(self.open_session()) as session:
            drawn = []
            for source in given:
                ran, stops = session.run(source, OnError.FAIL_TEST)
                if stops or not ran.finished:
                    return None
                drawn.append(ran.outputs)
            if session.finish() != session.files:
                return None
        has_picture = any("image/png" in output.get("data", {}) for outputs in drawn[-count:] for output in outputs)
        return drawn[-count:] if has_picture else None


def _is_given(cell: Cell) -> bool:
    return cell.slot is not None and not cell.slot.is_answer and not cell.slot.is_test


@lru_cache(maxsize=16)
def _needs(given: tuple[str, ...], count: int, stateful: frozenset[str]) -> tuple[set[str], set[str]] | None:
    """The names that other cells must not bind, and those that they must not use. None if nothing would do."""
    imported: dict[str, str] = {}
    made: set[str] = set()
    used: set[str] = set()
    for place, source in enumerate(given):
        if _has_magic(source) or not code_of(source).is_python:
            return None
        is_ending = place >= len(given) - count
        for statement in code_of(source).statements:
            if is_ending:
                used |= reads(statement) - made - _local_names(statement)
                made |= binds(statement)
            for name in binds(statement):
                imported[name] = _package_of(statement, name)
    if any(not imported.get(name) and (name in imported or name not in _PURE_BUILTINS) for name in used):
        return None
    with_state = {name for name in used | made if imported.get(name) in stateful}
    return used | {ANY_NAME}, made | with_state


def _has_magic(source: str) -> bool:
    """What a magic does cannot be seen from its text."""
    lines = [line.strip() for line in source.splitlines()]
    return any(line.startswith("%") and not line.startswith(("%matplotlib", "%config")) for line in lines)


def _local_names(statement: ast.stmt) -> set[str]:
    """The variables of its comprehensions."""
    loops = [node for node in ast.walk(statement) if isinstance(node, ast.comprehension)]
    return {name for loop in loops for name in binds(loop.target)}


def _package_of(statement: ast.stmt, name: str) -> str:
    """The package that a statement imports a name from, if it does."""
    if isinstance(statement, ast.ImportFrom):
        return (statement.module or "").partition(".")[0]
    if isinstance(statement, ast.Import):
        return next(alias.name for alias in statement.names if name in binds(alias)).partition(".")[0]
    return ""


def _interferes(cell: Cell, not_to_bind: set[str], not_to_use: set[str]) -> bool:
    if not any(name in cell.source for name in not_to_bind | not_to_use | {"%"}):
        return False
    if _has_magic(cell.source) or not cell.code.is_python:
        return True
    return bool(cell.code.bound & not_to_bind or cell.code.used & not_to_use)
