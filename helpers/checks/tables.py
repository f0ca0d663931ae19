"""What a test cell declares, and reading it from the cell without running it on anybody's answer."""

from __future__ import annotations

import ast
import io
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import chdir, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from helpers.checks.attempt import Attempt, Call, attempt
from helpers.checks.code import parse
from helpers.checks.history import broken_cell
from helpers.checks.verdict import Shortfall, Verdict, announce


@dataclass
class _Reading:
    made: list[Table] = field(default_factory=list)
    run: list[Table] = field(default_factory=list)


_reading: ContextVar[_Reading | None] = ContextVar("reading", default=None)
_ONE_FOLDER_AT_A_TIME = threading.RLock()


class Table(ABC):
    """The part of a test cell that the notebook and the grader share: what to call, and how to judge it."""

    def __init__(self, name: str, *, points: float = 1, section: str = "") -> None:
        self.name = name
        self.points = points
        self.section = section
        if reading := _reading.get():
            reading.made.append(self)

    @abstractmethod
    def calls(self) -> list[Call]: ...

    @abstractmethod
    def judge(self, tried: Attempt) -> Verdict: ...

    def leaves_unexplained(self, verdict: Verdict) -> bool:
        """Whether `find_slip` might add to this verdict."""
        return False

    def find_slip(self, namespace: dict[str, Any]) -> str:
        """A sentence on a small change with which the answer passes the visible cases, or nothing."""
        return ""

    def try_in(self, namespace: dict[str, Any]) -> Verdict:
        calls: list[Call] = [{**call, "picture": False} for call in self.calls()]
        return self.judge(attempt(namespace, self.name, calls))

    def run(self) -> Shortfall | None:
        """Check the answer in the calling notebook. This must be the test cell's last line."""
        return self.run_in(sys._getframe(1).f_globals)

    def run_in(self, namespace: dict[str, Any]) -> Shortfall | None:
        if reading := _reading.get():
            reading.run.append(self)
            return None
        verdict = self.try_live(namespace)
        if self.leaves_unexplained(verdict):
            return announce(verdict, self.points, lambda: self.find_slip(namespace))
        return announce(verdict, self.points)

    def try_live(self, namespace: dict[str, Any]) -> Verdict:
        """As `try_in`, in a notebook whose history shows what the student last ran."""
        return broken_cell(self.name, namespace) or self.try_in(namespace)


def is_being_read() -> bool:
    return _reading.get() is not None


def read_table(source: str, folder: Path | None = None) -> Table | None:
    """The table that a test cell runs, or None for any other cell. It runs the cell, in `folder`: trusted text only."""
    import helpers.checks

    statements = parse(source) or []
    imports_checks = _has(statements, _imports_checks)
    if not imports_checks and not _has(statements, _may_run_a_table):
        return None
    # An earlier cell may have imported these for it.
    namespace = {name: getattr(helpers.checks, name) for name in helpers.checks.__all__} | {"checks": helpers.checks}
    folder = folder if folder and folder.is_dir() else Path()
    reading = _Reading()
    token = _reading.set(reading)
    try:
        with _ONE_FOLDER_AT_A_TIME, chdir(folder), redirect_stdout(io.StringIO()):
            exec(compile(ast.Module(statements, []), "<test cell>", "exec"), namespace)
    except Exception:
        if imports_checks or reading.made or _has(statements, _is_a_case):
            raise
        return None
    finally:
        _reading.reset(token)
    if len(reading.run) != 1 and (reading.made or reading.run):
        raise ValueError("A test cell must run exactly one check, in its last line.")
    return reading.run[0] if reading.run else None


def _has(statements: list[ast.stmt], fits: Callable[[ast.AST], bool]) -> bool:
    return any(fits(node) for statement in statements for node in ast.walk(statement))


def _imports_checks(node: ast.AST) -> bool:
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return False
    package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    return any(f"{package}{alias.name}.".startswith(f"{__package__}.") for alias in node.names)


def _may_run_a_table(node: ast.AST) -> bool:
    is_method_call = isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
    return _is_a_case(node) or (is_method_call and ast.unparse(node).endswith(".run()"))


def _is_a_case(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and node.attr == "gives"
