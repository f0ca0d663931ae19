"""Drawing the given figures at the end of a notebook once for a class.

Only cells that stand below every test and all of the student's code qualify, so no score can depend on them. They must
use nothing that the student's code made or touched. Their outputs come from a run of the instructor's cells alone.
"""

import ast
import builtins
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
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


@dataclass(frozen=True)
class _Needs:
    """What the last cells need of the others."""

    not_to_bind: set[str]
    not_to_use: set[str]
    origins: dict[str, str]
    """What each of the instructor's names is an import of, if it is one."""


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
        if needs is None or any(_interferes(cell, needs) for cell in others):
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
def _needs(given: tuple[str, ...], count: int, stateful: frozenset[str]) -> _Needs | None:
    """None if nothing would do."""
    origins: dict[str, str] = {}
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
            origins |= _origins(statement)
    imported = {name for name, origin in origins.items() if origin}
    untouched_builtins = _PURE_BUILTINS - origins.keys()
    if not used <= imported | untouched_builtins:
        return None
    with_state = {name for name in imported & (used | made) if origins[name].partition(".")[0] in stateful}
    return _Needs(used | {ANY_NAME}, made | with_state, origins)


def _has_magic(source: str) -> bool:
    """What a magic does cannot be seen from its text."""
    lines = [line.strip() for line in source.splitlines()]
    return any(line.startswith("%") and not line.startswith(("%matplotlib", "%config")) for line in lines)


def _local_names(statement: ast.stmt) -> set[str]:
    """The variables of its comprehensions."""
    loops = [node for node in ast.walk(statement) if isinstance(node, ast.comprehension)]
    return {name for loop in loops for name in binds(loop.target)}


def _origins(statement: ast.stmt) -> dict[str, str]:
    """The names that a statement binds, each with the dotted name that it is an import of, or nothing."""
    origins = dict.fromkeys(binds(statement), "")
    if isinstance(statement, ast.ImportFrom) and not statement.level:
        for alias in statement.names:
            if alias.name != ANY_NAME:
                origins[alias.asname or alias.name] = f"{statement.module}.{alias.name}"
    elif isinstance(statement, ast.Import):
        for alias in statement.names:
            package = alias.name.partition(".")[0]
            origins[alias.asname or package] = alias.name if alias.asname else package
    return origins


def _interferes(cell: Cell, needs: _Needs) -> bool:
    if not any(name in cell.source for name in needs.not_to_bind | needs.not_to_use | {"%"}):
        return False
    if _has_magic(cell.source) or not cell.code.is_python or cell.code.used & needs.not_to_use:
        return True
    for statement in cell.code.statements:
        for name, origin in _origins(statement).items():
            is_imported_again = origin and origin == needs.origins.get(name)
            if name in needs.not_to_bind and not is_imported_again:
                return True
    return False
