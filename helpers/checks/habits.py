"""Misuses of Python, NumPy and SciPy that can be read from the code of a wrong answer."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from helpers.checks import logic
from helpers.checks.code import names_used

_SHAPES = {"expon": 0, "beta": 2, "binom": 2, "nbinom": 2, "betabinom": 3}
_SHAPES |= dict.fromkeys(["gamma", "invgamma", "lognorm", "weibull_min", "lomax", "chi2", "poisson", "geom"], 1)
"""How many shape parameters come before `loc`, in the distributions that are hardly ever shifted."""
_AT_A_VALUE = {"pdf", "logpdf", "pmf", "logpmf", "cdf", "logcdf", "sf", "logsf", "ppf", "isf", "interval"}
_OF_THE_WHOLE = {"", "mean", "median", "var", "std", "rvs", "stats"}
_COUNTS = {"binom", "nbinom", "betabinom", "poisson", "hypergeom", "geom"}
_PARAMETERS = {"a", "alpha", "shape", "df", "trials", "n", "mu"}
_RATE = re.compile(r"(\w+_)?(rate|lam|lambda_?|beta)(_\w+)?")
_VARIANCE = re.compile(r"(\w+_)?var(iance)?|(sigma|sd|se|step)\w* \*\* 2")


@dataclass(frozen=True)
class _Use:
    """A call that makes a SciPy distribution, or one of its methods, or draws from one with NumPy."""

    family: str
    method: str
    loc: ast.expr | None
    scale: ast.expr | None


def library_slip(code: list[ast.FunctionDef]) -> str:
    """A sentence on the first line that is almost surely a mistake."""
    of_libraries = [_shifted, _wrong_scale, _shift_fitted, _density_as_area, _area_for_quantile, _slope_second]
    of_logic = [logic.always_true, logic.overwritten_total, logic.sum_not_bracketed]
    return next(_findings(code, [*of_libraries, _logged_twice, _operator, *of_logic]), "")


def cautions(code: list[ast.FunctionDef], of_form: bool = False, is_far: bool = False) -> list[str]:
    """Sentences on lines that are right in some exercises and wrong in others.

    `is_far` says that the result is not known to be near enough for a small slip to explain it.
    """
    rules: list[Callable[[ast.AST], str]] = [_grid_order, _whole_report, logic.result_dropped]
    if of_form:
        rules.append(logic.appended_sometimes)
    else:
        rules += [_value_last, logic.whole_table_in_group, logic.bound_reversed, logic.last_left_out]
        rules += [_tail_of_counts, _numerics, _default, logic.product_not_bracketed]
        rules += [logic.seeded_in_loop, logic.start_never_left, logic.groups_mixed, logic.step_reversed]
        rules += [_height_as_tail, _weighted_twice, _densities_added, _fraction_as_percentile]
        rules += [_predictor_second, _level_halved]
    if not of_form and not is_far:
        rules.append(_divisor)
    return list(dict.fromkeys(_findings(code, rules)))


def _findings(code: list[ast.FunctionDef], rules: list[Callable[[ast.AST], str]]) -> Iterator[str]:
    nodes = [node for function in code for node in ast.walk(function)]
    for rule in rules:
        for node in nodes:
            if isinstance(node, ast.expr | ast.stmt) and (words := rule(node)):
                yield f"Line {node.lineno} {words}"


def _called(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def _keywords(node: ast.AST) -> dict[str | None, ast.expr]:
    return {keyword.arg: keyword.value for keyword in node.keywords} if isinstance(node, ast.Call) else {}


def _use(node: ast.AST) -> _Use | None:
    if not isinstance(node, ast.Call) or any(isinstance(argument, ast.Starred) for argument in node.args):
        return None
    path = ast.unparse(node.func).split(".")
    keywords = _keywords(node)
    if {"rng", "random"} & set(path[:-1]):
        place = {"exponential": 0, "gamma": 1, "normal": 1}.get(path[-1])
        scale = keywords.get("scale") or next(iter(node.args[place:]), None)
        return None if place is None else _Use(path[-1], "", None, scale)
    method = path.pop() if path[-1] in _AT_A_VALUE | _OF_THE_WHOLE and len(path) > 1 else ""
    family = path[-1]
    if family not in (*_SHAPES, "norm") or {"special", "math", "linalg"} & set(path):
        return None
    rest = iter(node.args[_SHAPES.get(family, 0) + (method in _AT_A_VALUE) :])
    loc, scale = next(rest, keywords.get("loc")), next(rest, keywords.get("scale"))
    return _Use(family, method, loc, scale)


def _shifted(node: ast.AST) -> str:
    use = _use(node)
    if not use or use.family == "norm" or use.loc is None or ast.unparse(use.loc) in ("0", "0.0"):
        return ""
    return (
        f"gives `{ast.unparse(use.loc)[:60]}` to `{use.family}` as its `loc`, which slides the whole distribution "
        "along the axis. Leave `loc` at 0, and pass a scale by name, as `scale=`."
    )


def _wrong_scale(node: ast.AST) -> str:
    use = _use(node)
    if not use:
        return ""
    scale = ast.unparse(use.scale) if use.scale else ""
    if use.family in ("gamma", "expon", "exponential") and _RATE.fullmatch(scale):
        return f"gives `{scale}` to `{use.family}` as its scale, but the scale is 1 over the rate."
    if use.family == "lognorm" and re.fullmatch(r"mu\w*", scale):
        return f"gives `{scale}` to `lognorm` as its scale, but that is the median, `np.exp({scale})`."
    if use.family in ("norm", "normal") and _VARIANCE.fullmatch(scale):
        return f"gives `{scale}` to `{use.family}` as its scale, but that is the SD and not the variance."
    return ""


def _shift_fitted(node: ast.AST) -> str:
    if not isinstance(node, ast.Call) or _called(node) != "fit" or "floc" in _keywords(node):
        return ""
    if not names_used(node.func) & set(_SHAPES):
        return ""
    return "calls `fit` without `floc=0`, so SciPy fits a shift as well, and that changes the other estimates."


def _density_as_area(node: ast.AST) -> str:
    match node:
        case ast.BinOp(left, ast.Sub(), right) if _called(right) == "pdf":
            if ast.unparse(left) in ("1", "1.0") or _called(left) == "pdf":
                return "subtracts a `pdf`, which is a height. A probability is an area, and comes from `cdf` or `sf`."
    if _called(node) in ("log10", "log2"):
        return f"uses `{_called(node)}`. The natural logarithm is `np.log`."
    return ""


def _area_for_quantile(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Attribute(family, "cdf" | "sf" as method), [value]) if "norm" in names_used(family):
            if names_used(value) in ({"level"}, {"alpha"}):
                return f"gives a probability to `{method}`. To go from a probability to a point, use `ppf` or `isf`."
    return ""


def _logged_twice(node: ast.AST) -> str:
    use = _use(node)
    if not use or use.family != "lognorm" or use.method not in _AT_A_VALUE or not isinstance(node, ast.Call):
        return ""
    if node.args and _called(node.args[0]) == "log":
        return "gives a logarithm to `lognorm`, which takes the values themselves. Logarithms go with `norm`."
    return ""


def _level_halved(node: ast.AST) -> str:
    if _called(node) in ("ppf", "isf") and re.search(r"\((1 - )?level / 2[,)]", ast.unparse(node)):
        return "halves `level`. It is the probability outside the interval, 1 − `level`, that the two tails share."
    return ""


def _predictor_second(node: ast.AST) -> str:
    match node:
        case ast.Call(args=[_, ast.Name("x"), *_]) if _called(node) in ("polyfit", "linregress"):
            return f"gives `x` to `{_called(node)}` second. The predictor comes first, and then the outcome."
    return ""


def _height_as_tail(node: ast.AST) -> str:
    use = _use(node)
    if use and (use.family, use.method) == ("chi2", "pdf"):
        return "takes the height of the chi-squared density. A p-value is the area of its tail, `sf`."
    return ""


def _weighted_twice(node: ast.AST) -> str:
    match node:
        case ast.Call(args=[ast.BinOp(op=ast.Mult()) as product]) if _called(node) == "mean":
            if names_used(product) & {"mass", "masses", "weights"}:
                return "takes the `mean` of weighted values. If the weights add to 1, their `sum` is the mean already."
    return ""


def _densities_added(node: ast.AST) -> str:
    match node:
        case ast.BinOp(_, ast.Add() | ast.Sub(), ast.Call(ast.Attribute(owner, "sum"), arguments)):
            if "pdf" in map(_called, [owner, *arguments]):
                return "adds up densities. For a log-likelihood or a log prior, use `logpdf`."
    return ""


def _fraction_as_percentile(node: ast.AST) -> str:
    match node:
        case ast.Call(args=[_, places]) if _called(node) == "percentile" and names_used(places) <= {"level", "alpha"}:
            numbers = [each.value for each in ast.walk(places) if isinstance(each, ast.Constant)]
            if all(isinstance(number, int | float) and number <= 2 for number in numbers):
                return "calls `percentile`, which wants numbers from 0 to 100. For fractions, use `quantile`."
    return ""


def _slope_second(node: ast.AST) -> str:
    match node:
        case ast.Assign([ast.Tuple([ast.Name("intercept"), ast.Name("slope"), *_])], value):
            if _called(value) in ("polyfit", "linregress") and "polynomial" not in names_used(value):
                return f"takes the intercept first, but `{_called(value)}` gives the slope first."
    return ""


def _value_last(node: ast.AST) -> str:
    use = _use(node)
    if not use or use.method not in _AT_A_VALUE - {"ppf", "isf", "interval"}:
        return ""
    match node:
        case ast.Call(args=[ast.Name(first), _, *_]) if first in _PARAMETERS:
            return f"gives `{first}` to `{use.method}` first. The value comes first, and the parameters follow."
    return ""


def _operator(node: ast.AST) -> str:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor) and isinstance(node.right, ast.Constant):
        return "uses `^`, which in Python is not a power. Write `**`."
    if isinstance(node, ast.For) and isinstance(node.body[-1], ast.Return):
        return "starts a loop that ends in `return`, so it goes round only once. Indent the `return` less."
    return ""


def _grid_order(node: ast.AST) -> str:
    if _called(node) == "meshgrid" and "indexing" not in _keywords(node):
        return (
            "calls `meshgrid`, which runs its first argument along the columns and its second down the rows, unless "
            'you pass `indexing="ij"`.'
        )
    return ""


def _whole_report(node: ast.AST) -> str:
    if isinstance(node, ast.Return) and node.value and _called(node.value) in ("quad", "dblquad"):
        return "returns all that `quad` gives, which is the integral and its error. The integral is `[0]`."
    if isinstance(node, ast.Return) and isinstance(node.value, ast.Attribute) and node.value.attr == "fun":
        return "returns `.fun`, the lowest value that the optimiser found. The place where it found it is `.x`."
    if isinstance(node, ast.Return) and node.value and _called(node.value) in ("argmax", "argmin"):
        return "returns a position in an array, and not the value that stands there."
    return ""


def _tail_of_counts(node: ast.AST) -> str:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub) and _called(node.right) == "cdf":
        node = node.right
    elif _called(node) != "sf":
        return ""
    match node:
        case ast.Call(method, [ast.Name(count), *_]) if names_used(method) & _COUNTS:
            return f"leaves out the count `{count}` itself: “at least k” is `sf(k - 1)`."
    return ""


def _default(node: ast.AST) -> str:
    name, keywords = _called(node), _keywords(node)
    if name in ("ttest_1samp", "ttest_ind", "binomtest") and "alternative" not in keywords:
        return f"calls `{name}`, which is two-sided unless you pass `alternative=`."
    return ""


def _divisor(node: ast.AST) -> str:
    if _called(node) in ("std", "var") and "ddof" not in _keywords(node) and not _use(node):
        return f"calls `{_called(node)}` without `ddof`: NumPy then divides by n, and pandas by n − 1."
    return ""


def _numerics(node: ast.AST) -> str:
    if _called(node) == "prod":
        return "multiplies many numbers, which can underflow to 0. Add their logarithms instead."
    if isinstance(node, ast.FunctionDef) and not names_used(node) & {"sqrt", "sem"} and "0.5" not in ast.unparse(node):
        divisors = [each.right for each in ast.walk(node) if isinstance(each, ast.BinOp) and type(each.op) is ast.Div]
        if "std" in map(_called, divisors):
            return "starts a function that divides by an SD with no square root of n. Is a standard error meant?"
    return ""
