"""A cell's code, outside the notebook that it came from."""

import ast
import linecache
import re
import threading
import warnings
from contextlib import suppress
from typing import Any

_IPYTHON_LINE = re.compile(r"^([ \t]*+)(?:(?:\w++ *+= *+)?[%!?].*|[\w.]++\?\??)$", re.MULTILINE)
_LONGEST_CHOICE = len("(a)")
_ONE_AT_A_TIME = threading.Lock()  # Neither the parser nor the warnings filter is safe across threads.


def parse(source: str) -> list[ast.stmt] | None:
    """The cell's statements, or None if it is not Python. Magics and shell escapes are passed over."""
    with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
        for python in (source, _IPYTHON_LINE.sub(r"\1pass", source)):
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                return ast.parse(python).body
    return None


def define(source: str, namespace: dict[str, Any]) -> dict[str, Any]:
    """Run code as a notebook runs a cell: in such a way that a check can quote its lines."""
    exec(compile(source, remembered(source), "exec"), namespace)
    return namespace


def remembered(source: str) -> str:
    """A file name to compile this code under, by which its lines can be found again."""
    label = f"<cell {hash(source)}>"
    linecache.cache[label] = (len(source), None, source.splitlines(keepends=True), label)
    return label


def definition(source: str, name: str) -> ast.FunctionDef | None:
    functions = (line for line in reversed(parse(source) or []) if isinstance(line, ast.FunctionDef))
    return next((function for function in functions if function.name == name), None)


def with_helpers(source: str, name: str) -> list[ast.FunctionDef]:
    """A function's definition, and those of the functions in the same cell that it uses."""
    defined = {line.name: line for line in parse(source) or [] if isinstance(line, ast.FunctionDef)}
    found, waiting = [], [name]
    while waiting:
        if function := defined.pop(waiting.pop(), None):
            found.append(function)
            waiting += sorted(names_used(function))
    return found


def is_stub(statement: ast.stmt | None) -> bool:
    """Whether this is a function that holds nothing but a docstring, `pass`, `...` or a `raise`."""
    if not isinstance(statement, ast.FunctionDef):
        return False
    has_docstring = len(ast.get_docstring(statement) or "") > _LONGEST_CHOICE
    body = statement.body[1:] if has_docstring else statement.body
    return all(isinstance(line, ast.Raise | ast.Pass) or ast.unparse(line) == "..." for line in body)


def loose_texts(source: str) -> list[str]:
    """The strings and names that stand alone on a line, where they do nothing, and the names that are returned."""
    nodes = [node for statement in parse(source) or [] for node in ast.walk(statement)]
    loose = [node.value for node in nodes if isinstance(node, ast.Expr)]
    loose += [node.value for node in nodes if isinstance(node, ast.Return) and isinstance(node.value, ast.Name)]
    return [ast.unparse(node).strip("'") for node in loose if isinstance(node, ast.Constant | ast.Name)]


def names_used(code: ast.AST) -> set[str]:
    """Its names and attributes: `np.round(x)` uses np, round and x."""
    nodes = list(ast.walk(code))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    return names | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def called(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def keywords_of(node: ast.AST) -> dict[str | None, ast.expr]:
    return {keyword.arg: keyword.value for keyword in node.keywords} if isinstance(node, ast.Call) else {}
