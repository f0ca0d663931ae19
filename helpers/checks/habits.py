"""Misuses of Python, NumPy and SciPy that can be read from the code of a wrong answer."""

import ast
from collections.abc import Callable, Iterator, Sequence

from helpers.checks import distributions, logic
from helpers.checks.code import called, keywords_of, names_used


def library_slip(code: list[ast.FunctionDef]) -> str:
    """A sentence on the first line that is almost surely a mistake."""
    rules = [distributions.shift_fitted, distributions.shifted, distributions.wrong_scale, distributions.spread_as_mean]
    rules += [distributions.density_as_area, distributions.area_for_quantile, distributions.logged_twice]
    rules += [_slope_second, _operator, logic.always_true, logic.overwritten_total, logic.sum_not_bracketed]
    return next(_findings(code, rules), "")


def cautions(code: list[ast.FunctionDef], of_form: bool = False, is_far: bool = False) -> list[str]:
    """Sentences on lines that are right in some exercises and wrong in others.

    `is_far` says that the result is not known to be near enough for a small slip to explain it.
    """
    rules: list[Callable[[ast.AST], str]] = [_grid_order, _whole_report, logic.result_dropped]
    if of_form:
        rules.append(logic.appended_sometimes)
    else:
        rules += [distributions.value_last, logic.whole_table_in_group, logic.bound_reversed, logic.last_left_out]
        rules += [distributions.tail_of_counts, _numerics, _default, logic.product_not_bracketed]
        rules += [logic.seeded_in_loop, logic.start_never_left, logic.groups_mixed, logic.step_reversed]
        rules += [distributions.height_as_tail, _weighted_twice, _densities_added, _fraction_as_percentile]
        rules += [_predictor_second, distributions.level_halved, _clipped, logic.figure_in_loop]
    if not of_form and not is_far:
        rules.append(_divisor)
    return list(dict.fromkeys(_findings(code, rules)))


def _findings(code: list[ast.FunctionDef], rules: Sequence[Callable[[ast.AST], str]]) -> Iterator[str]:
    nodes = [node for function in code for node in ast.walk(function)]
    for rule in rules:
        for node in nodes:
            if isinstance(node, ast.expr | ast.stmt) and (words := rule(node)):
                yield f"Line {node.lineno} {words}"


def _predictor_second(node: ast.AST) -> str:
    match node:
        case ast.Call(args=[_, ast.Name("x"), *_]) if called(node) in ("polyfit", "linregress"):
            return f"gives `x` to `{called(node)}` second. The predictor comes first, and then the outcome."
    return ""


def _weighted_twice(node: ast.AST) -> str:
    match node:
        case ast.Call(args=[ast.BinOp(op=ast.Mult()) as product]) if called(node) == "mean":
            if names_used(product) & {"mass", "masses", "weights"}:
                return "takes the `mean` of weighted values. If the weights add to 1, their `sum` is the mean already."
    return ""


def _densities_added(node: ast.AST) -> str:
    match node:
        case ast.BinOp(_, ast.Add() | ast.Sub(), ast.Call(ast.Attribute(owner, "sum"), arguments)):
            if "pdf" in map(called, [owner, *arguments]):
                return "adds up densities. For a log-likelihood or a log prior, use `logpdf`."
    return ""


def _fraction_as_percentile(node: ast.AST) -> str:
    match node:
        case ast.Call(args=[_, places]) if called(node) == "percentile" and names_used(places) <= {"level", "alpha"}:
            numbers = [each.value for each in ast.walk(places) if isinstance(each, ast.Constant)]
            if all(isinstance(number, int | float) and number <= 2 for number in numbers):
                return "calls `percentile`, which wants numbers from 0 to 100. For fractions, use `quantile`."
    return ""


def _slope_second(node: ast.AST) -> str:
    match node:
        case ast.Assign([ast.Tuple([ast.Name("intercept"), ast.Name("slope"), *_])], value):
            if called(value) in ("polyfit", "linregress") and "polynomial" not in names_used(value):
                return f"takes the intercept first, but `{called(value)}` gives the slope first."
    return ""


def _operator(node: ast.AST) -> str:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor) and isinstance(node.right, ast.Constant):
        return "uses `^`, which in Python is not a power. Write `**`."
    if isinstance(node, ast.For) and isinstance(node.body[-1], ast.Return):
        return "starts a loop that ends in `return`, so it goes round only once. Indent the `return` less."
    return ""


def _grid_order(node: ast.AST) -> str:
    if called(node) == "meshgrid" and "indexing" not in keywords_of(node):
        return (
            "calls `meshgrid`, which runs its first argument along the columns and its second down the rows, unless "
            'you pass `indexing="ij"`.'
        )
    return ""


def _whole_report(node: ast.AST) -> str:
    if isinstance(node, ast.Return) and node.value and called(node.value) in ("quad", "dblquad"):
        return "returns all that `quad` gives, which is the integral and its error. The integral is `[0]`."
    if isinstance(node, ast.Return) and isinstance(node.value, ast.Attribute) and node.value.attr == "fun":
        return "returns `.fun`, the lowest value that the optimiser found. The place where it found it is `.x`."
    if isinstance(node, ast.Return) and node.value and called(node.value) in ("argmax", "argmin"):
        return "returns a position in an array, and not the value that stands there."
    return ""


def _default(node: ast.AST) -> str:
    name, keywords = called(node), keywords_of(node)
    if name in ("ttest_1samp", "ttest_ind", "binomtest") and "alternative" not in keywords:
        return f"calls `{name}`, which is two-sided unless you pass `alternative=`."
    return ""


def _divisor(node: ast.AST) -> str:
    if called(node) in ("std", "var") and "ddof" not in keywords_of(node) and not distributions.use_of(node):
        return f"calls `{called(node)}` without `ddof`: NumPy then divides by n, and pandas by n − 1."
    return ""


def _clipped(node: ast.AST) -> str:
    if called(node) == "clip" or (isinstance(node, ast.BinOp) and ast.unparse(node.right).startswith("1e-")):
        return "keeps a value from 0 by clipping it or adding to it, which changes the result where the value is tiny."
    return ""


def _numerics(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute) and node.attr == "hess_inv":
        return "uses `hess_inv`, which is only the optimiser’s rough guess at the curvature."
    if called(node) == "prod":
        return "multiplies many numbers, which can underflow to 0. Add their logarithms instead."
    if isinstance(node, ast.FunctionDef) and not names_used(node) & {"sqrt", "sem"} and "0.5" not in ast.unparse(node):
        divisors = [each.right for each in ast.walk(node) if isinstance(each, ast.BinOp) and type(each.op) is ast.Div]
        if "std" in map(called, divisors):
            return "starts a function that divides by an SD with no square root of n. Is a standard error meant?"
    return ""
