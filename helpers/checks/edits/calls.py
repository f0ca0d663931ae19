"""Edits of a call: which function it is, and what it is given."""

import ast
from collections.abc import Iterator
from itertools import combinations

from helpers.checks.code import called
from helpers.checks.edits.draft import Draft, Edit
from helpers.checks.labelled import is_pandas

_CONFUSED = [
    ("cdf", "sf", "pdf", "pmf", "ppf", "isf", "logpdf", "logpmf", "logsf", "logcdf"),
    ("sum", "mean", "median", "prod", "cumsum", "size", "count"),
    ("std", "var", "sem"),
    ("min", "max"),
    ("minimum", "maximum"),
    ("argmin", "argmax"),
    ("idxmin", "idxmax"),
    ("floor", "ceil", "round"),
    ("log", "exp", "sqrt", "log1p"),
    ("expit", "logit"),
    ("gamma", "gammaln"),
    ("beta", "betaln"),
    ("percentile", "quantile"),
    ("any", "all"),
    ("ffill", "bfill"),
    ("hour", "minute"),
    ("x", "fun"),
    ("statistic", "pvalue"),
    ("params", "bse", "tvalues", "pvalues"),
    ("aic", "bic", "llf", "deviance"),
]
_MEANINGS = {
    "cdf": "the lower tail",
    "sf": "the upper tail",
    "logcdf": "the log of the lower tail",
    "logsf": "the log of the upper tail",
    "pdf": "the density’s height",
    "pmf": "the chance of that one count",
    "logpdf": "the log density",
    "logpmf": "the log of the chance of that one count",
    "ppf": "the point with that area below it",
    "isf": "the point with that area above it",
    "size": "which counts missing values too",
    "count": "which leaves out missing values",
}
_SELF_NAMED = {"bins", "df", "scale", "weights", "cov"}
_OPTIONS = {
    ("std", "var", "cov", "sem"): {"ddof=0": "divided by n", "ddof=1": "divided by n − 1"},
    ("sum", "mean", "std", "var", "max", "min", "median", "quantile", "percentile", "logsumexp"): {
        "axis=0": "worked down each column",
        "axis=1": "worked along each row",
    },
    ("ttest_1samp", "ttest_ind", "binomtest"): {
        "alternative='greater'": "tested the upper tail alone",
        "alternative='less'": "tested the lower tail alone",
    },
    ("ttest_ind",): {"equal_var=False": "let the variances differ"},
    ("meshgrid",): {"indexing='ij'": "ran the first array down the rows"},
    ("sort_values",): {"ascending=False": "put the largest first"},
    ("value_counts",): {"normalize=True": "gave shares"},
    ("groupby", "value_counts"): {"dropna=False": "kept the missing values"},
    ("melt", "concat"): {"ignore_index=True": "numbered the rows anew"},
    ("hist", "histogram"): {"density=True": "gave densities"},
    ("cut",): {"right=False": "closed each band on the left"},
    ("searchsorted",): {"side='right'": "went past equal values"},
}


def functions(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    match node:
        case ast.Attribute(owner, name):
            prefix = f"({draft.text(owner)})."
        case ast.Name(name) if name not in draft.variables:
            prefix = ""
        case _:
            return
    offered = draft.values.get(node.value) if isinstance(node, ast.Attribute) else None
    for new in dict.fromkeys(new for family in _CONFUSED if name in family for new in family if new != name):
        if offered is None or hasattr(offered, new):
            yield Edit({node: prefix + new}, f"used {_explained(new)} in place of {_explained(name)}")


def _explained(name: str) -> str:
    return f"`{name}` ({_MEANINGS[name]})" if name in _MEANINGS else f"`{name}`"


def needless_calls(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    match node:
        case ast.Call(ast.Attribute(inner)) if draft.axes(inner):
            pass
        case ast.Call(args=[inner, *_]) if not isinstance(inner, ast.Starred):
            pass
        case ast.Attribute(inner, "values") if draft.axes(inner):
            yield Edit({node: draft.text(inner)}, f"kept the labels of {draft.quote(inner)}, which `.values` drops")
            return
        case ast.Subscript(inner):
            yield Edit({node: draft.text(inner)}, f"used all of {draft.quote(inner)}, and not {draft.quote(node)}")
            return
        case _:
            return
    if called(node):
        yield Edit({node: draft.text(inner)}, f"did not apply `{called(node)}` to {draft.quote(inner)}")


def argument_order(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    match node:
        case ast.Call(_, arguments, keywords):
            items = [*arguments, *(keyword.value for keyword in keywords)]
        case ast.Tuple(items) | ast.List(items) | ast.Dict(_, items):
            pass
        case ast.IfExp(_, first, second):
            items = [first, second]
        case _:
            return
    for first, second in combinations(items[:6], 2):
        words = f"had {draft.quote(first)} and {draft.quote(second)} in each other’s places"
        yield Edit({first: draft.text(second), second: draft.text(first)}, words)


def options(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    if not isinstance(node, ast.Call):
        return
    name = called(node)
    given = {keyword.arg: draft.text(keyword) for keyword in node.keywords}

    def with_options(keywords: dict[str | None, str]) -> dict[ast.AST, str]:
        arguments = [*map(draft.text, node.args), *filter(None, keywords.values())]
        return {node: f"({draft.text(node.func)})({', '.join(arguments)})"}

    for names, choices in _OPTIONS.items():
        for option, meaning in choices.items() if name in names else ():
            key = option.partition("=")[0]
            yield Edit(with_options(given | {key: option}), f"gave `{option}` to `{name}`, so that it {meaning}")
    for variable in draft.variables.keys() - given.keys():
        if variable in _SELF_NAMED:
            yield Edit(with_options(given | {variable: f"{variable}={variable}"}), f"gave `{variable}` to `{name}`")
    for keyword, option in given.items():
        yield Edit(with_options(given | {keyword: ""}), f"did not give `{option}` to `{name}`")


def missing_values(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    if is_pandas(draft.values.get(node), "Series") and draft.values[node].isna().any():
        yield Edit({node: f"({draft.text(node)}).dropna()"}, f"dropped the missing values from {draft.place(node)}")
        yield Edit({node: f"({draft.text(node)}).fillna(0)"}, f"put 0 for the missing values in {draft.place(node)}")


def forms(node: ast.AST, draft: Draft) -> Iterator[Edit]:
    text, quote = draft.text(node), draft.place(node)
    if draft.axes(node) and isinstance(draft.parents[node], ast.Assign) and isinstance(node, ast.Name | ast.Subscript):
        yield Edit({node: f"({text}).copy()"}, f"took a copy of {quote}, and not a second name for it")
    if is_pandas(draft.values.get(node), "Series"):
        yield Edit({node: f"({text}).to_numpy()"}, f"used the bare values of {quote}, which pandas lines up by label")
    if is_pandas(draft.values.get(node), "DataFrame") and draft.values[node].isna().any(axis=None):
        yield Edit({node: f"({text}).dropna()"}, f"dropped the rows with missing values from {quote}")
    if draft.axes(node) == 2:
        yield Edit({node: f"({text}).T"}, f"transposed {quote}")
    match node:
        case ast.Subscript(table, ast.Slice() | ast.Name() | ast.Constant() as rows) if draft.axes(node):
            columns = f"({draft.text(table)})[:, {draft.text(rows)}]"
            yield Edit({node: columns}, f"took columns, and not rows, in {quote}")
        case ast.Call(ast.Name("len"), [values]):
            words = f"summed {draft.quote(values)}, and did not take its length"
            yield Edit({node: f"_np.sum({draft.text(values)})"}, words)
