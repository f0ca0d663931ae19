"""Edits that put one variable, column or line in the place of another."""

import ast
from collections.abc import Iterator
from itertools import combinations

from helpers.checks.edits.draft import Draft, Edit, is_numeric
from helpers.checks.labelled import is_pandas

_SUMMARIES = ("mean", "sum", "median", "count", "size", "nunique", "std", "var", "sem", "first", "min", "max")


def variables(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    if not isinstance(node, ast.Name) or node.id not in draft.variables:
        return
    for name in _alike(node.id, draft):
        yield Edit({node: name}, f"used `{name}` in place of {draft.place(node)}")


def _alike(name: str, draft: Draft) -> list[str]:
    value = draft.variables[name]
    if is_numeric(value):
        others = [other for other in draft.operands if other in draft.variables]
    elif isinstance(value, list):  # A loop could come to append to the list that it runs over.
        others = []
    else:
        others = [other for other, each in draft.variables.items() if type(each) is type(value)]
    return [other for other in others if other != name]


def exchanges(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    """Two variables, exchanged all through a function or a line."""
    if not isinstance(node, ast.stmt):
        return
    reads = [each for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)]
    names = [name for name in dict.fromkeys(each.id for each in reads) if name in draft.variables]
    for first, second in combinations(names, 2):
        if second in _alike(first, draft) and first in _alike(second, draft):
            other = {first: second, second: first}
            changes: dict[ast.AST, str] = {each: other[each.id] for each in reads if each.id in other}
            yield Edit(changes, f"had `{first}` and `{second}` in each other’s places")


def values_for_variables(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    """A typed number or a computed one, where a variable was at hand."""
    if draft.is_number(node):
        for code, words in draft.operands.items():
            if not isinstance(node, ast.Name) or code not in draft.variables:
                yield Edit({node: code}, f"used {words} in place of {draft.place(node)}")


def columns(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    frames = [value for value in draft.variables.values() if is_pandas(value, "DataFrame")]
    labels = list(dict.fromkeys(label for frame in frames for label in frame.columns))
    match node:
        case ast.Constant(str(label)) if label in labels:
            others = {repr(other): other for other in labels}
            others |= {name: name for name, value in draft.variables.items() if isinstance(value, str)}
        case ast.Attribute(owner, label) if label in labels:
            others = {f"({draft.text(owner)})[{other!r}]": other for other in labels}
        case ast.Constant(str(label)) if label in _SUMMARIES:
            others = {repr(other): other for other in _SUMMARIES}
        case _:
            return
    for text, other in others.items():
        if other != label:
            yield Edit({node: text}, f"used `{other}` in place of `{label}`")


def lines(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    if not isinstance(node, ast.stmt):
        return
    if isinstance(node, ast.Assign | ast.AugAssign | ast.If):
        yield Edit({node: "pass"}, f"did not have {draft.quote(node)}")
    match node:
        case ast.Assign([ast.Name(name)], value) if isinstance(draft.parents[node], ast.For | ast.While):
            for sign, verb in (("+", "added to"), ("*", "multiplied")):
                yield Edit({node: f"{name} {sign}= {draft.text(value)}"}, f"{verb} `{name}` instead of replacing it")
        case ast.Assign([ast.Tuple([first, second]) as targets], value) if "*" not in draft.text(targets):
            text = f"{draft.text(second)}, {draft.text(first)} = {draft.text(value)}"
            yield Edit({node: text}, f"unpacked {draft.quote(first)} and {draft.quote(second)} in the other order")
        case ast.For(body=[_, *_, last]) | ast.If(body=[_, *_, last], orelse=[]):
            text = f"{draft.rewritten(node, last, 'pass')}\n{draft.text(last)}"
            yield Edit({node: text}, f"did not have {draft.quote(last)} indented under it")


def line_order(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    block = getattr(draft.parents[node], "body", None)
    if not isinstance(block, list) or node not in block:
        return
    for later in block[block.index(node) + 1 :][:3]:
        if isinstance(later, ast.Return):
            return
        both = f"{draft.text(later)}\n{draft.text(node)}"
        yield Edit({node: "pass", later: both}, f"came after {draft.quote(later)}")
        if isinstance(later, ast.For):
            inside = draft.rewritten(later, later.body[0], f"{draft.text(node)}\n{draft.text(later.body[0])}")
            yield Edit({node: "pass", later: inside}, f"stood inside the loop on line {later.lineno}")
        if isinstance(node, ast.For):
            inside = draft.rewritten(node, node.body[-1], f"{draft.text(node.body[-1])}\n{draft.text(later)}")
            yield Edit({node: inside, later: "pass"}, f"had {draft.quote(later)} inside its loop")
