"""Slips of plain Python logic. Each rule gives the words that follow "Line 3", or nothing."""

import ast
import re
from itertools import permutations

from helpers.checks.code import names_used

_ABOVE, _BELOW = (ast.Gt, ast.GtE), (ast.Lt, ast.LtE)
_OF_A_GROUP = re.compile(r"(?P<name>\w+)_(?P<group>[12ab])")
_COPYING = {"permutation", "permuted", "concatenate", "sort_values", "dropna", "fillna", "reindex", "assign"}


def always_true(node: ast.AST) -> str:
    match node:
        case ast.BinOp(first, ast.BitOr(), second) | ast.BoolOp(ast.Or(), [first, second]):
            if _covers_everything(first, second) or _covers_everything(second, first) or _either_end(first, second):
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


def _either_end(*comparisons: ast.expr) -> bool:
    """Whether they say that one value is above something named low, and below something named high."""
    pairs = []
    for comparison in comparisons:
        match comparison:
            case ast.Compare(left, [ast.Lt() | ast.LtE()], [right]):
                pairs.append((ast.unparse(left), ast.unparse(right)))
            case ast.Compare(left, [ast.Gt() | ast.GtE()], [right]):
                pairs.append((ast.unparse(right), ast.unparse(left)))
    for (low, value), (same, high) in permutations(pairs, 2):
        if value == same and low in ("lo", "low", "lows", "lower") and high in ("hi", "high", "highs", "upper"):
            return True
    return False


def overwritten_total(node: ast.AST) -> str:
    if not isinstance(node, ast.FunctionDef):
        return ""
    for place, loop in enumerate(node.body):
        if isinstance(loop, ast.For):
            later = [each for line in node.body[place + 1 :] for each in ast.walk(line) if isinstance(each, ast.Name)]
            for name in sorted(_only_replaced(loop)):
                if {type(each.ctx) for each in later if each.id == name} == {ast.Load}:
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


def result_dropped(node: ast.AST) -> str:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), method), _, keywords)):
            copies = method in _COPYING or (owner == "np" and method in ("append", "sort"))
            if copies and not {"inplace", "out"} & {keyword.arg for keyword in keywords}:
                return f"throws away the result of `{method}`, which leaves the original as it was. Give it a name."
    return ""


def sum_not_bracketed(node: ast.AST) -> str:
    match node:
        case ast.BinOp(ast.BinOp(top, ast.Div(), bottom), ast.Add()) if ast.dump(top) == ast.dump(bottom):
            return f"divides `{ast.unparse(top)[:60]}` by itself, and then adds. A sum under the line needs brackets."
        case ast.BinOp(ast.BinOp(_, ast.Div(), ast.Constant(1)), ast.Add() | ast.Sub()):
            return "divides by 1 alone. A sum or a difference under the line needs brackets."
    return ""


def product_not_bracketed(node: ast.AST) -> str:
    match node:
        case ast.BinOp(ast.BinOp(_, ast.Div(), ast.Constant()), ast.Mult(), ast.BinOp(op=ast.Pow()) as factor):
            return f"multiplies by `{ast.unparse(factor)[:60]}`. If that belongs under the line, it needs brackets."
        case ast.BinOp(ast.BinOp(_, ast.Pow(), ast.Constant(1)), ast.Div()):
            return "raises to the power 1, and then divides. A fraction in an exponent needs brackets."
    return ""


def last_left_out(node: ast.AST) -> str:
    """A loop over all positions but the last is sound if it also looks at the next position in the same array."""
    match node:
        case ast.For(ast.Name(place), ast.Call(ast.Name("range"), [*_, end])):
            match end:
                case ast.BinOp(ast.Call(ast.Name("len"), [ast.Name(array)]), ast.Sub(), ast.Constant(1)):
                    text = ast.unparse(node)
                    if f"{array}[{place}]" in text and f"{array}[{place} + 1]" not in text:
                        return f"never reaches the last value of `{array}`: `range` already stops one short."
    return ""


def appended_sometimes(node: ast.AST) -> str:
    if not isinstance(node, ast.For):
        return ""
    appending = [line for line in node.body if "append" in names_used(line)]
    match appending:
        case [ast.If(orelse=[])]:
            return "starts a loop that appends only when its `if` holds, so the other turns leave no value behind."
    return ""


def seeded_in_loop(node: ast.AST) -> str:
    if not isinstance(node, ast.For | ast.While):
        return ""
    for inner in (each for line in node.body for each in ast.walk(line)):
        match inner:
            case ast.Call(ast.Attribute(attr="default_rng" | "seed"), [ast.Constant(int())]):
                return "starts a loop that sets the same seed each time round, so every turn draws the same numbers."
    return ""


def figure_in_loop(node: ast.AST) -> str:
    if isinstance(node, ast.For) and any(names_used(line) & {"subplots", "figure"} for line in node.body):
        return "starts a loop that makes a new figure each time round. Make one, before the loop."
    return ""


def start_never_left(node: ast.AST) -> str:
    if not isinstance(node, ast.For):
        return ""
    names = [each for line in node.body for each in ast.walk(line) if isinstance(each, ast.Name)]
    if {type(name.ctx) for name in names if name.id == "start"} == {ast.Load}:
        return "starts a loop that goes back to `start` each time round. Should it go on from the latest value?"
    return ""


def groups_mixed(node: ast.AST) -> str:
    """A line that was copied for the second group, and only half changed."""
    match node:
        case ast.BinOp(ast.Name(first), ast.Sub() | ast.Div(), ast.Name(second)):
            one, other = _OF_A_GROUP.fullmatch(first), _OF_A_GROUP.fullmatch(second)
            if one and other and one["name"] != other["name"] and one["group"] != other["group"]:
                return f"combines `{first}` with `{second}`, which belongs to the other group."
    return ""


def step_reversed(node: ast.AST) -> str:
    match node:
        case ast.BinOp(ast.Call(_, [ast.Name("current")]), ast.Sub() | ast.Div(), ast.Call(_, [ast.Name(name)])):
            if name.startswith("propos"):
                return f"has `current` first. In the acceptance ratio it is `{name}` that goes on top."
    return ""
