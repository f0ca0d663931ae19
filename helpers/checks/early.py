"""The statements that fail in a run from the top, because they use a name that is defined further down.

The student ran the lower cell first, so in their own Jupyter these statements worked.
"""

import ast
import builtins
from dataclasses import dataclass

from helpers.checks.recognising import root_name
from helpers.checks.statements import binds, reads


@dataclass(eq=False)
class _Waiting:
    statement: ast.stmt
    needs: set[str]


def changed_by(statement: ast.stmt) -> str:
    """The `a` of `a.append(1)` or `a[0] = 1`."""
    match statement:
        case ast.Expr(value=target) | ast.Assign(targets=[target]) | ast.AugAssign(target=target):
            return root_name(target)
    return ""


def to_run_again(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Those that ran too early and those that go on from them, in an order in which they can work."""
    bound = {statement: binds(statement) for statement in statements}
    names = set().union(*bound.values())
    undefined = names - vars(builtins).keys()
    spoilt: set[str] = set()
    functions: dict[str, ast.FunctionDef] = {}
    waiting = []
    for statement in statements:
        needs = _needs(statement, functions) - bound[statement]
        if needs & undefined or spoilt & (needs | bound[statement]):
            waiting.append(_Waiting(statement, needs))
            spoilt |= bound[statement] | (names & {changed_by(statement)})
        else:
            undefined -= bound[statement]
        if isinstance(statement, ast.FunctionDef):
            functions[statement.name] = statement

    again = []
    while ready := next((early for early in waiting if not early.needs & undefined), None):
        waiting.remove(ready)
        again.append(ready.statement)
        undefined -= bound[ready.statement]
    return again


def _needs(statement: ast.stmt, functions: dict[str, ast.FunctionDef]) -> set[str]:
    """The names that must have values as it runs. A function's body needs none until it is called."""
    if isinstance(statement, ast.FunctionDef):
        header = [*statement.decorator_list, *statement.args.defaults, *filter(None, statement.args.kw_defaults)]
        unseen = {name for part in header for name in reads(ast.Expr(part))}
    else:
        unseen = reads(statement)
    needs = set()
    while unseen:
        name = unseen.pop()
        needs.add(name)
        if name in functions:
            unseen |= reads(functions[name]) - needs
    return needs
