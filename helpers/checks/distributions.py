"""Misuses of SciPy's and NumPy's distributions. Each rule gives the words that follow "Line 3", or nothing."""

import ast
import re
from dataclasses import dataclass

from helpers.checks.code import called, keywords_of, names_used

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
class Use:
    """A call that makes a SciPy distribution, or one of its methods, or draws from one with NumPy."""

    family: str
    method: str
    loc: ast.expr | None
    scale: ast.expr | None


def use_of(node: ast.AST) -> Use | None:
    if not isinstance(node, ast.Call) or any(isinstance(argument, ast.Starred) for argument in node.args):
        return None
    path = ast.unparse(node.func).split(".")
    keywords = keywords_of(node)
    if {"rng", "random"} & set(path[:-1]):
        place = {"exponential": 0, "gamma": 1, "normal": 1}.get(path[-1])
        scale = keywords.get("scale") or next(iter(node.args[place:]), None)
        return None if place is None else Use(path[-1], "", None, scale)
    method = path.pop() if path[-1] in _AT_A_VALUE | _OF_THE_WHOLE and len(path) > 1 else ""
    family = path[-1]
    if family not in (*_SHAPES, "norm") or {"special", "math", "linalg"} & set(path):
        return None
    rest = iter(node.args[_SHAPES.get(family, 0) + (method in _AT_A_VALUE) :])
    loc, scale = next(rest, keywords.get("loc")), next(rest, keywords.get("scale"))
    return Use(family, method, loc, scale)


def density_as_area(node: ast.AST) -> str:
    match node:
        case ast.BinOp(left, ast.Sub(), right) if called(right) == "pdf":
            if ast.unparse(left) in ("1", "1.0") or called(left) == "pdf":
                return "subtracts a `pdf`, which is a height. A probability is an area, and comes from `cdf` or `sf`."
    if called(node) in ("log10", "log2"):
        return f"uses `{called(node)}`. The natural logarithm is `np.log`."
    return ""


def shifted(node: ast.AST) -> str:
    use = use_of(node)
    if not use or use.family == "norm" or use.loc is None or ast.unparse(use.loc) in ("0", "0.0"):
        return ""
    return (
        f"gives `{ast.unparse(use.loc)[:60]}` to `{use.family}` as its `loc`, which slides the whole distribution "
        "along the axis. Leave `loc` at 0, and pass a scale by name, as `scale=`."
    )


def wrong_scale(node: ast.AST) -> str:
    use = use_of(node)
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


def shift_fitted(node: ast.AST) -> str:
    if not isinstance(node, ast.Call) or called(node) != "fit" or "floc" in keywords_of(node):
        return ""
    if not names_used(node.func) & set(_SHAPES):
        return ""
    return "calls `fit` without `floc=0`, so SciPy fits a shift as well, and that changes the other estimates."


def area_for_quantile(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Attribute(family, "cdf" | "sf" as method), [value]) if "norm" in names_used(family):
            if names_used(value) in ({"level"}, {"alpha"}):
                return f"gives a probability to `{method}`. To go from a probability to a point, use `ppf` or `isf`."
    return ""


def logged_twice(node: ast.AST) -> str:
    use = use_of(node)
    if not use or use.family != "lognorm" or use.method not in _AT_A_VALUE or not isinstance(node, ast.Call):
        return ""
    if node.args and called(node.args[0]) == "log":
        return "gives a logarithm to `lognorm`, which takes the values themselves. Logarithms go with `norm`."
    return ""


def level_halved(node: ast.AST) -> str:
    if called(node) in ("ppf", "isf") and re.search(r"\((1 - )?level / 2[,)]", ast.unparse(node)):
        return "halves `level`. It is the probability outside the interval, 1 − `level`, that the two tails share."
    return ""


def height_as_tail(node: ast.AST) -> str:
    use = use_of(node)
    if use and (use.family, use.method) == ("chi2", "pdf"):
        return "takes the height of the chi-squared density. A p-value is the area of its tail, `sf`."
    return ""


def value_last(node: ast.AST) -> str:
    use = use_of(node)
    if not use or use.method not in _AT_A_VALUE - {"ppf", "isf", "interval"}:
        return ""
    match node:
        case ast.Call(args=[ast.Name(first), _, *_]) if first in _PARAMETERS:
            return f"gives `{first}` to `{use.method}` first. The value comes first, and the parameters follow."
    return ""


def tail_of_counts(node: ast.AST) -> str:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub) and called(node.right) == "cdf":
        node = node.right
    elif called(node) != "sf":
        return ""
    match node:
        case ast.Call(method, [ast.Name(count), *_]) if names_used(method) & _COUNTS:
            return f"leaves out the count `{count}` itself: “at least k” is `sf(k - 1)`."
    return ""


def spread_as_mean(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Attribute(attr="normal"), [ast.Name("step" | "sd" | "se" | "sigma" as spread), *_]):
            return f"gives `{spread}` to `normal` first, where it is taken for the mean. The SD comes second."
    return ""
