"""A cell's statements, as the hand-in cell and the grader both run them: one at a time, with the names of each."""

import ast
import copy
import re
from collections.abc import Iterator

ANY_NAME = "*"
"""What `from module import *` binds."""
LAST_RESULTS = ("_", "__", "___")
"""IPython's names for the values that the last cells ended in."""

_TIMING_LINE = re.compile(r"\A\s*%%time\b.*")
_NAME_IN_QUERY = re.compile(r"(?<!\w)@(\w+)")  # As in pandas's `query("age > @oldest")`.
_SCOPES = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_INNER_SCOPES = ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def without_timing(source: str) -> str:
    """A cell without its `%%time` line, under which it would be a single statement."""
    return _TIMING_LINE.sub("", source)


def one_by_one(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements, with an import of several names made into one for each."""
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                single = copy.copy(statement)
                single.names = [alias]
                yield single
        else:
            yield statement


def binds(statement: ast.AST) -> set[str]:
    """The notebook's names that a statement gives a value to."""
    names: set[str] = set()
    waiting = [statement]
    while waiting:
        node = waiting.pop()
        if isinstance(node, _SCOPES):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif not isinstance(node, _INNER_SCOPES):
            waiting.extend(ast.iter_child_nodes(node))
    return names


def reads(statement: ast.stmt) -> set[str]:
    """The notebook's names that a statement uses, or that the function which it defines will use."""
    used: set[str] = set()
    local: set[str] = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            used.add(node.id)
        elif isinstance(node, ast.Name):
            local.add(node.id)
        elif isinstance(node, ast.arg):
            local.add(node.arg)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            used.update(_NAME_IN_QUERY.findall(node.value))
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
        return used - local
    return used
