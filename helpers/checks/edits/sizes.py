"""The code that decides how long an array or a loop is. A bold edit there could fill the memory."""

import ast

from helpers.checks.code import called, names_used
from helpers.checks.statements import binds

_SIZING = {"range", "arange", "zeros", "ones", "empty", "full", "tile", "repeat", "factorial", "comb", "eye"}
_SPACING = {"linspace", "geomspace", "logspace"}


def sizing_code(tree: ast.AST) -> set[ast.AST]:
    waiting = [size for node in ast.walk(tree) for size in _sizes_in(node)]
    setters = [node for node in ast.walk(tree) if isinstance(node, ast.Assign | ast.AugAssign)]
    found: set[ast.AST] = set()
    while waiting:
        node = waiting.pop()
        if node in found:
            continue
        found.add(node)
        if "len" not in names_used(node) or not isinstance(node, ast.Call):
            waiting += [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
        if isinstance(node, ast.Name):
            waiting += [setter.value for setter in setters if node.id in binds(setter)]
    return found


def _sizes_in(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.BinOp(ast.List(), ast.Mult(), times) | ast.BinOp(times, ast.Mult(), ast.List()):
            return [times]
    if not isinstance(node, ast.Call):
        return []
    named: list[ast.AST] = [keyword.value for keyword in node.keywords if keyword.arg in ("num", "step", "size")]
    if called(node) == "rvs" or names_used(node.func) & {"rng", "random"}:
        named += [argument for argument in node.args if isinstance(argument, ast.Tuple)]
    if called(node) in _SPACING:
        return [*node.args[2:], *named]
    return [*node.args, *named] if called(node) in _SIZING else named
