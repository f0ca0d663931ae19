"""What a cell's text says about it, without running it. The hand-in cell and the grader both go by this."""

import ast
import textwrap
from dataclasses import dataclass
from functools import cached_property, lru_cache

from helpers.checks.code import is_stub, parse
from helpers.checks.statements import binds, reads

_PACKAGE = "helpers.checks"
_LONGEST_REMEMBERED = 20_000


@dataclass(frozen=True)
class Code:
    """A cell's text as Python. It has no statements if it is anything else."""

    statements: list[ast.stmt]
    is_python: bool

    @cached_property
    def bound(self) -> frozenset[str]:
        return frozenset(name for statement in self.statements for name in binds(statement))

    @cached_property
    def used(self) -> frozenset[str]:
        return frozenset(name for statement in self.statements for name in reads(statement))

    @cached_property
    def dumps(self) -> frozenset[str]:
        return frozenset(map(dump, self.statements))

    @cached_property
    def checked_name(self) -> str:
        """The answer that this cell declares a check of, if it does."""
        imported = {name for statement in self.statements for name in _imported_checks(statement)}
        if not imported:
            return ""
        for statement in self.statements:
            for node in ast.walk(statement):
                match node:
                    case ast.Call(function, [*_, ast.Constant(str(name))]):
                        if name.isidentifier() and root_name(function) in imported:
                            return name
        return ""

    @cached_property
    def is_prose(self) -> bool:
        """Whether it is not Python, or holds only comments, strings and printed strings."""
        for statement in self.statements:
            match statement:
                case ast.Expr(ast.Constant(str()) | ast.Call(ast.Name("print"), [ast.Constant(str())])):
                    continue
                case ast.Assign(value=ast.Constant(str(text))) if " " in text:
                    continue
            return False
        return True


def code_of(source: str) -> Code:
    """Callers share the result, and must not change it."""
    if len(source) > _LONGEST_REMEMBERED:
        return _read(source)
    return _remembered(source)


def _read(source: str) -> Code:
    statements = parse(source)
    if statements is None:  # IPython runs a cell whose every line is indented.
        statements = parse(textwrap.dedent(source))
    if statements is None or any(map(_is_part_of_a_function, statements)):
        return Code([], is_python=False)
    try:
        for statement in statements:
            binds(statement)
    except RecursionError:
        return Code([], is_python=True)
    return Code(statements, is_python=True)


_remembered = lru_cache(maxsize=512)(_read)


def dump(statement: ast.stmt) -> str:
    """Equal for statements that differ only in layout and comments."""
    try:
        return ast.dump(statement)
    except (RecursionError, ValueError):
        return repr(statement)


def is_placeholder(statement: ast.stmt) -> bool:
    """Whether it stands in for an answer: `x = ...`, or a function that gets no further than its `raise`."""
    match statement:
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
        case ast.Assign(value=ast.Constant(value)):
            return value is ...
        case ast.FunctionDef(body=[*_, ast.Raise() as last]) if is_placeholder(last):
            if not any(isinstance(node, ast.Return | ast.Yield) for node in ast.walk(statement)):
                return True
    return is_stub(statement)


def root_name(node: ast.expr) -> str:
    """The `a` of `a.b[0].c()`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_part_of_a_function(statement: ast.stmt) -> bool:
    waiting: list[ast.AST] = [statement]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Return):
            return True
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.expr):
            waiting.extend(ast.iter_child_nodes(node))
    return False


def _imported_checks(statement: ast.stmt) -> set[str]:
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return set()
    prefix = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
    names: set[str] = set()
    for alias in statement.names:
        if f"{prefix}{alias.name}.".startswith(f"{_PACKAGE}."):
            names |= binds(alias)
    return names
