"""Slips of plain Python logic. Each rule gives the words that follow "Line 3", or nothing."""

import ast

from helpers.checks.code import names_used

_ABOVE, _BELOW = (ast.Gt, ast.GtE), (ast.Lt, ast.LtE)


def always_true(node: ast.AST) -> str:
    match node:
        case ast.BinOp(first, ast.BitOr(), second) | ast.BoolOp(ast.Or(), [first, second]):
            if _covers_everything(first, second) or _covers_everything(second, first):
                return "joins two limits with “or”, which every value passes. To keep a range, join them with `&`."
    return ""


def _covers_everything(above: ast.expr, below: ast.expr) -> bool:
    match above, below:
        case (
            ast.Compare(left, [over], [ast.Constant(int(low) | float(low))]),
            ast.Compare(right, [under], [ast.Constant(int(high) | float(high))]),
        ):
            is_one_value = ast.dump(left) == ast.dump(right)
            return is_one_value and isinstance(over, _ABOVE) and isinstance(under, _BELOW) and low < high
    return False


def overwritten_total(node: ast.AST) -> str:
    if not isinstance(node, ast.FunctionDef):
        return ""
    totals = set()
    for statement in node.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(0 | 1)):
                totals.add(name)
            case ast.For():
                for name in sorted(totals & _only_replaced(statement)):
                    return f"starts a function whose loop replaces `{name}` each time round, so only the last counts."
    return ""


def _only_replaced(loop: ast.For) -> set[str]:
    """The names that every turn of a loop sets, and that it never reads or adds to."""
    replaced = {ast.unparse(line.targets[0]) for line in loop.body if isinstance(line, ast.Assign)}
    for node in ast.walk(loop):
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                replaced.discard(name)
            case ast.Break():
                return set()
    return replaced


def whole_table_in_group(node: ast.AST) -> str:
    match node:
        case ast.For(ast.Tuple([_, ast.Name(group)]), ast.Call(ast.Attribute(ast.Name(table), "groupby")), body):
            if table != group and any(table in names_used(line) for line in body):
                return f"starts a loop over groups that uses the whole of `{table}`. One group’s rows are `{group}`."
    return ""


def bound_reversed(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Name("max") | ast.Attribute(attr="maximum"), [ast.Constant(1), _] | [_, ast.Constant(1)]):
            return "takes the larger of a number and 1. To keep a probability from passing 1, take the smaller."
    return ""
