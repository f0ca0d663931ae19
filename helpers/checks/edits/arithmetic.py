"""Edits of a formula: its operators, brackets, terms and factors."""

import ast
from collections.abc import Iterator

import numpy as np

from helpers.checks.code import called
from helpers.checks.edits.draft import Draft, Edit

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Pow: "**", ast.MatMult: "@"}
_SIGNS |= {ast.BitAnd: "&", ast.BitOr: "|"}
_DOING = {"+": "adding", "-": "subtracting", "*": "multiplying by", "/": "dividing by", "**": "raising to the power"}
_DOING |= {"//": "dividing, with the fraction dropped, by", "@": "taking the matrix product with"}
_DID = {"+": "added", "-": "subtracted", "*": "multiplied by", "/": "divided by", "@": "took the matrix product with"}
_INSTEAD = {"+": "-*", "-": "+/", "*": "/+@", "/": "*-", "//": "/", "**": "*", "@": "*"}
_COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_IN_FORMULAS = {"sqrt", "log", "exp", "abs", "sum", "mean", "std", "var", "expit", "cdf", "sf", "ppf"}
_COMMON = {
    "-({})": "changed the sign of {}",
    "_np.log({})": "took the logarithm of {}",
    "_np.sqrt({})": "took the square root of {}",
    "_np.float_power({}, 2)": "squared {}",
    "1 - ({})": "took 1 minus {}",
    "({}) / 2": "halved {}",
    "2.0 * ({})": "doubled {}",
    "1 / ({})": "took 1 over {}",
    "_np.exp({})": "took the exponential of {}",
    "abs({})": "took the absolute value of {}",
}
_RARE = {
    "_np.ceil({})": "rounded {} up",
    "_np.floor({})": "rounded {} down",
    "_np.maximum({}, 0)": "kept {} from going below 0",
    "_np.minimum({}, 1)": "kept {} from going above 1",
    "100.0 * ({})": "took {} as a percentage",
    "({}) / 100": "took {} as a proportion",
    "1 / (1 + _np.exp(-({})))": "turned {} from log odds into a probability",
    "({0}) / (1 - ({0}))": "turned {} from a probability into odds",
}
_OF_ARRAYS = {
    "_np.sum({})": "summed {}",
    "_np.mean({})": "averaged {}",
    "({0}) / _np.sum({0})": "divided {} by its sum",
    "({0}) - _np.mean({0})": "subtracted its mean from {}",
    "({0}) - _np.max({0})": "subtracted its largest value from {}",
    "_np.sort({})": "sorted {}",
    "({})[::-1]": "reversed {}",
    "_np.cumsum({})": "took the running total of {}",
}


def operators(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    match node:
        case ast.BinOp(left, op, right) | ast.AugAssign(left, op, right) if sign := _SIGNS.get(type(op)):
            first, second = draft.text(left), draft.text(right)
            for new in _INSTEAD.get(sign, ""):
                text = f"({first}) {new} ({second})" if isinstance(node, ast.BinOp) else f"{first} {new}= {second}"
                yield Edit({node: text}, f"{_DID[new]} {draft.quote(right)} instead of {_DOING[sign]} it")
            if isinstance(node, ast.BinOp) and sign == "*":
                words = f"raised {draft.quote(left)} to the power {draft.quote(right)} instead of multiplying them"
                yield Edit({node: f"(1.0 * ({first})) ** ({second})"}, words)
            if sign in "&|":
                new, meaning = ("|", "either") if sign == "&" else ("&", "both")
                yield Edit(
                    {node: f"({first}) {new} ({second})"}, f"asked for {meaning} of its conditions, with `{new}`"
                )
        case ast.BoolOp(op, values):
            new = "or" if isinstance(op, ast.And) else "and"
            text = f" {new} ".join(f"({draft.text(value)})" for value in values)
            yield Edit({node: text}, f"joined its conditions with `{new}`")
        case ast.Compare(left, [op], [right]) if sign := _COMPARISONS.get(type(op)):
            for new in _COMPARISONS.values():
                if new != sign:
                    text = f"({draft.text(left)}) {new} ({draft.text(right)})"
                    yield Edit({node: text}, f"compared with `{new}`, and not `{sign}`, in {draft.quote(node)}")


def result_sign(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    """As a function needs if it is given to a minimiser."""
    if isinstance(draft.parents[node], ast.Return | ast.Lambda) and not isinstance(node, ast.UnaryOp):
        yield from _steps({"-({})": "changed the sign of {}"}, node, draft)


def scales(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    """SciPy's `scale` is seldom the parameter that a textbook uses."""
    parent = draft.parents[node]
    if isinstance(parent, ast.keyword):
        is_scale = parent.arg == "scale"
    else:
        is_scale = isinstance(parent, ast.Call) and node in parent.args[-1:] and "norm" in draft.text(parent.func)
    if is_scale:
        yield from _steps({step: _COMMON[step] for step in ("1 / ({})", "_np.sqrt({})", "_np.exp({})")}, node, draft)


def operand_order(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    match node:
        case ast.BinOp(left, ast.Sub() | ast.Div() | ast.Pow() | ast.MatMult(), right):
            words = f"had {draft.quote(left)} and {draft.quote(right)} the other way round"
            yield Edit({left: draft.text(right), right: draft.text(left)}, words)


def removals(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    match node:
        case ast.UnaryOp(_, operand):
            yield Edit({node: draft.text(operand)}, f"did not negate {draft.quote(operand)}")
        case ast.BinOp(left, op, right):
            is_step = isinstance(right, ast.Constant) and isinstance(op, ast.Add | ast.Sub)
            for kept in (left, right):
                words = f"had just {draft.quote(kept)} in place of {draft.quote(node)}"
                yield Edit({node: draft.text(kept)}, words, may_resize=is_step)


def brackets(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    """Each other way to group a part of the formula with its neighbour."""
    if not isinstance(node, ast.BinOp) or type(node.op) not in _SIGNS:
        return
    sign = _SIGNS[type(node.op)]
    for part in _edge(node.left, last=True):
        text = f"({draft.text(part)}) {sign} ({draft.text(node.right)})"
        yield from _regrouped(node, node.left, part, text, draft)
    for part in _edge(node.right, last=False):
        text = f"({draft.text(node.left)}) {sign} ({draft.text(part)})"
        yield from _regrouped(node, node.right, part, text, draft)


def _edge(node: ast.expr, last: bool) -> Iterator[ast.expr]:
    """The parts within an operand that could take the operation in its place."""
    match node:
        case ast.BinOp(left, _, right):
            inner = right if last else left
        case ast.UnaryOp(_, inner):
            pass
        case ast.Call(args=[inner]) | ast.Call(ast.Attribute(inner), []) if called(node) in _IN_FORMULAS:
            pass
        case _:
            return
    yield inner
    yield from _edge(inner, last)


def _regrouped(node: ast.AST, operand: ast.AST, part: ast.AST, text: str, draft: Draft) -> Iterator[Edit]:
    whole = draft.rewritten(operand, part, text)
    yield Edit({node: whole}, f"had its brackets as in `{whole}`")


def off_by_one(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    if not draft.is_number(node):
        return
    text, quote = draft.text(node), draft.place(node)
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        for new in (node.value + 1, node.value - 1):
            yield Edit({node: str(new)}, f"had {new} in place of {quote}", may_resize=True)
    elif isinstance(node, ast.Constant):
        yield Edit({node: "0"}, f"had 0 in place of {quote}")
    else:
        yield Edit({node: f"({text}) + 1"}, f"added 1 to {quote}", may_resize=True)
        yield Edit({node: f"({text}) - 1"}, f"subtracted 1 from {quote}", may_resize=True)


def common_steps(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    return _steps(_COMMON, node, draft)


def rare_steps(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    if draft.is_number(node) and draft.axes(node):
        yield from _steps(_OF_ARRAYS, node, draft)
    if not isinstance(node, ast.Constant):
        yield from _steps(_RARE, node, draft)


def _steps(steps: dict[str, str], node: ast.AST, draft: Draft) -> Iterator[Edit]:
    if draft.is_number(node):
        is_positive = np.any(draft.values[node] > 0)
        for template, words in steps.items():
            if is_positive or not template.startswith(("_np.log", "_np.sqrt")):
                yield Edit({node: template.format(draft.text(node))}, words.format(draft.place(node)))


def missing_factors(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    if not draft.is_number(node) or isinstance(node, ast.Constant):
        return
    text, quote = draft.text(node), draft.place(node)
    for name, words in draft.operands.items():
        yield Edit({node: f"1.0 * ({text}) * {name}"}, f"multiplied {quote} by {words}")
        yield Edit({node: f"({text}) / {name}"}, f"divided {quote} by {words}")
        yield Edit({node: f"({text}) - {name}"}, f"subtracted {words} from {quote}")
        yield Edit({node: f"({text}) + {name}"}, f"added {words} to {quote}")
