"""Running saved cells inside a live kernel, in a namespace of their own, with as much of IPython as answers use."""

import __future__

import ast
import asyncio
import inspect
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from contextvars import copy_context
from types import CodeType
from typing import Any

from helpers.checks.code import remembered
from helpers.checks.statements import LAST_RESULTS, one_by_one, without_timing

IS_RERUN = "__is_rerun__"
"""A name that only such a namespace has."""

# IPython keeps this in force for later statements and cells.
_LAZY_ANNOTATIONS = re.compile(r"^from __future__ import .*annotations", re.MULTILINE)
_AWAITING = ast.Await | ast.AsyncFor | ast.AsyncWith | ast.AsyncFunctionDef

Terms = Callable[[ast.stmt], AbstractContextManager[Any] | None]
"""The context in which a statement is to run, or None if it is not to."""


class Rerun:
    """`statements` and `text` are those of all the cells that it will be given."""

    def __init__(self, statements: list[ast.stmt], text: str) -> None:
        self.namespace: dict[str, Any] = {"__name__": "__main__", "input": _no_input, IS_RERUN: True}
        self.flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        if _LAZY_ANNOTATIONS.search(text):
            self.flags |= __future__.annotations.compiler_flag
        self.awaits = any(isinstance(node, _AWAITING) for statement in statements for node in ast.walk(statement))
        # The kernel's own event loop is busy with the cell that has called us, and a thread can run only one.
        self.thread = ThreadPoolExecutor(1)
        self.loop = asyncio.Runner()
        self.results: dict[str, Any] = {}

    def close(self) -> None:
        if self.awaits:
            self.thread.submit(self.loop.close).result()
        self.thread.shutdown()

    def run_cell(self, source: str, terms: Terms) -> None:
        """A statement that fails takes no other with it. A cell that is not Python runs not at all."""
        from IPython.core.inputtransformer2 import TransformerManager

        try:
            python = TransformerManager().transform_cell(without_timing(source))
            statements = ast.parse(python).body
        except (SyntaxError, ValueError):
            return
        label = remembered(python)
        for statement in one_by_one(statements):
            context = terms(statement)
            if context is None:
                continue
            with context, suppress(Exception, SystemExit):
                if isinstance(statement, ast.Expr) and statement is statements[-1]:
                    result = self._evaluate(compile(ast.Expression(statement.value), label, "eval", self.flags))
                    if result is not None and not python.rstrip().endswith(";"):
                        self._remember(result)
                else:
                    self._evaluate(compile(ast.Module([statement], []), label, "exec", self.flags))

    def _evaluate(self, code: CodeType) -> Any:
        if not self.awaits:
            return eval(code, self.namespace)

        async def evaluate() -> Any:
            result = eval(code, self.namespace)
            return await result if code.co_flags & inspect.CO_COROUTINE else result

        return self.thread.submit(self.loop.run, evaluate(), context=copy_context()).result()

    def _remember(self, result: Any) -> None:
        """IPython stops setting these names once the notebook's own code has set one."""
        if all(self.namespace.get(name) is self.results.get(name) for name in LAST_RESULTS):
            self.results = dict(zip(LAST_RESULTS, [result, *self.results.values()], strict=False))
            self.namespace |= self.results


def _no_input(prompt: str = "") -> str:
    raise EOFError("Nobody is there to type during grading.")
