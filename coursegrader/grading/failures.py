"""What a student is told of a failed ordinary test: all about a visible statement, and nothing about a hidden one."""

import ast
import builtins
from dataclasses import dataclass

from coursegrader.model.slot import Slot
from coursegrader.run.session import Ran
from helpers.checks.code import parse

_LONGEST_QUOTE = 300


@dataclass(frozen=True)
class Failure:
    text: str
    """Made of the master's visible words alone."""
    has_computed_message: bool = False
    """Whether the assertion's own message was made as it ran. Code that has seen hidden tests could put them there."""


def runnable(source: str) -> str:
    """A test without the blank lines at its start, which IPython would leave out of its line numbers."""
    return source.lstrip()


def describe_failure(test: Slot, ran: Ran) -> Failure:
    error = _last_error(ran)
    if not error or not ran.failing_lines:
        return Failure("This test did not pass.")
    source = runnable(test.source)
    statements = parse(source) or []
    for line in ran.failing_lines:
        outermost = _statement_at(line, statements)
        if outermost is None:
            return Failure("This test did not pass.")
        if _text(source, outermost) not in test.released:
            return Failure("This test did not pass its hidden part.")
    nested = [node for node in ast.walk(ast.Module(statements, [])) if isinstance(node, ast.stmt)]
    failed = _statement_at(ran.failing_lines[-1], nested)
    assert failed
    if error["ename"] != "AssertionError":
        kind = error["ename"] if hasattr(builtins, error["ename"]) else "an exception"
        return Failure(f"This test stopped with {kind} at `{_quote(source, failed)}`.")
    if not isinstance(failed, ast.Assert):
        return Failure(f"This test failed at `{_quote(source, failed)}`.", has_computed_message=True)
    text = f"This test failed at `assert {_quote(source, failed.test)}`."
    if isinstance(failed.msg, ast.Constant):
        return Failure(f"{text} {failed.msg.value!s}")
    return Failure(text, has_computed_message=failed.msg is not None)


def assertion_message(ran: Ran) -> str:
    error = _last_error(ran)
    return error["evalue"].strip()[:1000] if error and error["ename"] == "AssertionError" else ""


def _last_error(ran: Ran) -> dict[str, str] | None:
    return next((output for output in reversed(ran.outputs) if output["output_type"] == "error"), None)


def _statement_at(line: int, statements: list[ast.stmt]) -> ast.stmt | None:
    """The last of these that spans the line."""
    spanning = (found for found in reversed(statements) if found.lineno <= line <= (found.end_lineno or 0))
    return next(spanning, None)


def _text(source: str, statement: ast.stmt) -> str:
    return "\n".join(source.split("\n")[statement.lineno - 1 : statement.end_lineno]).strip()


def _quote(source: str, node: ast.stmt | ast.expr) -> str:
    return " ".join((ast.get_source_segment(source, node) or "").split())[:_LONGEST_QUOTE]
