"""Mechanical mutants of a solution: one operator, constant, comparison, name or argument changed in each."""

import ast
import copy
import itertools

from helpers.checks import NewAxes

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
TWINS = [("sf", "cdf"), ("ppf", "isf"), ("sum", "mean"), ("min", "max"), ("argmin", "argmax")]
TWINS += [("std", "var"), ("ceil", "floor"), ("logpdf", "pdf"), ("logpmf", "pmf")]
TWIN = dict(TWINS) | {second: first for first, second in TWINS}


def changed(node, **fields):
    twin = copy.deepcopy(node)
    vars(twin).update(fields)
    return twin


def variations(node):
    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(node, op=op()) for op in OPERATORS.get(type(node.op), []))
        case ast.Compare():
            for i, old in enumerate(node.ops):
                for op in OPERATORS.get(type(old), []):
                    yield changed(node, ops=[*node.ops[:i], op(), *node.ops[i + 1 :]])
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int() | float()):
            yield from (ast.Constant(node.value + 1), ast.Constant(node.value - 1))
        case ast.Attribute() if node.attr in TWIN:
            yield changed(node, attr=TWIN[node.attr])
        case ast.Call(func=ast.Name(id="abs") | ast.Attribute(attr="abs" | "sqrt" | "log" | "exp"), args=[inner]):
            yield inner


class Swap(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def code_mutants(source, numbers=True):
    """Pairs of a label, which is the changed line, and the mutant's source."""
    original = ast.unparse(ast.parse(source)).splitlines()
    for index, node in enumerate(ast.walk(ast.parse(source))):
        if not numbers and isinstance(node, ast.Constant) and not isinstance(node.value, bool):
            continue
        for variation in variations(node):
            tree = ast.parse(source)
            mutant = ast.unparse(Swap(list(ast.walk(tree))[index], variation).visit(tree))
            new_lines = [new for new, old in zip(mutant.splitlines(), original, strict=False) if new != old]
            if new_lines:
                yield new_lines[0].strip(), mutant


def argument_mutants(case):
    """Pairs of a label and a function that spoils a call's arguments."""
    names = [name for name, value in case.arguments.items() if not isinstance(value, NewAxes)]
    for name in names:
        yield f"{name} ignored", lambda arguments, name=name: arguments | {name: case.packed[name]}
    for a, b in itertools.combinations(names, 2):
        yield f"{a} and {b} swapped", lambda arguments, a=a, b=b: arguments | {a: arguments[b], b: arguments[a]}
