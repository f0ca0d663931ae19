"""Explaining a wrong result that no listed mistake explains, from the surest evidence to the weakest."""

import ast
from dataclasses import replace

import numpy as np

from helpers.checks import known
from helpers.checks.attempt import Attempt
from helpers.checks.cases import Case
from helpers.checks.code import definition, names_used, with_helpers
from helpers.checks.habits import cautions, library_slip
from helpers.checks.relations import Result, relation
from helpers.checks.verdict import Cause, Diagnosis

_MOST_CAUTIONS = 2
_MINIMISERS = ("minimize", "minimize_scalar", "fmin")
_METHODS = {
    (*_MINIMISERS, "fsolve", "root", "newton", "curve_fit"): (
        "the optimiser may not have converged: look at its `success`, start it near the answer, and keep it from "
        "values that the parameters cannot take"
    ),
    ("quad", "dblquad"): "the integrator may have missed some area: give it limits that just hold all of the peak",
    ("linspace", "arange", "geomspace", "logspace"): "your grid or range may be too coarse, or end too soon",
    ("rvs", "default_rng", "random"): "your random draws may be too few for the accuracy that is asked for",
}


def explain(
    name: str,
    parts: tuple[str, ...],
    tried: Attempt,
    finished: known.Finished,
    mismatch: Diagnosis,
    hints: known.Hints,
) -> Diagnosis:
    """`finished` has the cases that gave a result, and `mismatch` says how the first wrong one differs."""
    results = _numbers(finished)
    code = with_helpers(tried.source, name)
    if slip := library_slip(code):
        return Diagnosis(Cause.LIBRARY, f"{mismatch.message} {slip}")
    wrong_parts = known.wrong_parts(finished, parts)
    if in_parts := known.in_some_parts(hints, finished, parts, wrong_parts):
        return in_parts
    if results and (related := relation(name, parts, results)):
        return with_cautions(related, code, of_form=True)
    if mostly := known.in_most_cases(hints, results):
        return mostly
    for part, numbers in wrong_parts.items():
        if part and numbers and (related := relation(part, (), numbers)):
            return with_cautions(
                replace(related, message=f"{mismatch.message} Its {related.message}"), code, of_form=True
            )
    function = definition(tried.source, name)
    if function and (ignored := ignores_input(function, tried, results)):
        return ignored
    used = names_used(function) if function else set()
    if results and used & {"round", "around"} and all(_is_rounded(case, value) for case, value in results):
        message = f"`{name}` is close, but it rounds along the way. Keep full precision, and round only to print."
        return Diagnosis(Cause.ROUNDING, message)
    if results and any(outcome.changed_argument for outcome in tried.outcomes):
        message = f"`{name}` gives a wrong value, and it changes an array that it was given (as `-=` and `.sort()` do)."
        return Diagnosis(Cause.CHANGED_ARGUMENT, f"{message} Later lines then see the changed values: work on a copy.")
    doubt = next((words for names, words in _METHODS.items() if used & set(names)), "")
    is_exact = all(case.within is None for case, _ in results)
    near = sum(_is_near(case, value) for case, value in results)
    if doubt and is_exact and near > len(results) / 3:
        advice = f"It is right or close in some cases. Check each term of the formula. If that is right, {doubt}."
        return with_cautions(Diagnosis(Cause.INEXACT, mismatch.message, guess=advice), code)
    if used & set(_MINIMISERS) and not _has_a_right_part(results) and not _is_negated(code):
        advice = (
            "An optimiser looks for a minimum, so to find a peak it needs minus the function. Check the sign and "
            "each term of what you give it, and then look at its `success`."
        )
        mismatch = replace(mismatch, guess=advice)
    return with_cautions(mismatch, code, is_far=not _is_ever_within_half(results))


def with_cautions(
    diagnosis: Diagnosis, code: list[ast.FunctionDef], of_form: bool = False, is_far: bool = False
) -> Diagnosis:
    found = cautions(code, of_form, is_far)[:_MOST_CAUTIONS]
    if not found:
        return diagnosis
    return replace(diagnosis, guess=f"{diagnosis.guess} Worth a look: {' '.join(found)}".strip())


def _is_negated(code: list[ast.FunctionDef]) -> bool:
    """Whether some function here returns minus something, as one that is made for a minimiser does."""
    for node in (each for function in code for each in ast.walk(function)):
        match node:
            case ast.Return(ast.UnaryOp(ast.USub())) | ast.Lambda(_, ast.UnaryOp(ast.USub())):
                return True
    return False


def _has_a_right_part(results: list[Result]) -> bool:
    if len({value.shape for _, value in results}) != 1:
        return False
    agreements = [case.agreement(value, case.expected) for case, value in results]
    return bool(np.all(agreements, axis=0).any())


def _is_ever_within_half(results: list[Result]) -> bool:
    return any(np.allclose(value, case.expected, rtol=0.5, atol=0) for case, value in results)


def _numbers(finished: known.Finished) -> list[Result]:
    """Empty unless every case gave numbers of the right shape."""
    results = []
    for case, outcome in finished:
        if not isinstance(case.expected, np.ndarray) or outcome.numbers is None:
            return []
        value = case.aligned(outcome.numbers, case.expected)
        if value is None:
            return []
        results.append((case, value))
    return results


def ignores_input(function: ast.FunctionDef, tried: Attempt, results: list[Result]) -> Diagnosis | None:
    name, nodes = function.name, list(ast.walk(function))
    read = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    read |= {ast.unparse(node.target) for node in nodes if isinstance(node, ast.AugAssign)}
    unused = [argument.arg for argument in function.args.args if argument.arg not in read]
    outside = [each for each in tried.outside_data if each in read]
    if unused and outside:
        message = f"`{name}` never uses its argument `{unused[0]}`, and reads the notebook’s variable `{outside[0]}`."
        return Diagnosis(Cause.GLOBAL, f"{message} It must work from what it is given.")
    values = [value for _, value in results]
    if len(values) > 1 and np.isfinite(values[0]).all() and all(np.array_equal(each, values[0]) for each in values):
        message = f"`{name}` gives the same result whatever its arguments are. Compute it from them."
        return Diagnosis(Cause.CONSTANT, message)
    if unused:
        message = f"`{name}` never uses its argument `{unused[0]}`, but the result depends on it."
        return Diagnosis(Cause.UNUSED_ARGUMENT, message)
    return None


def _is_near(case: Case, value: np.ndarray) -> bool:
    return bool(np.allclose(value, case.expected, rtol=0.03, atol=0)) and bool(np.any(case.expected % 1))


def _is_rounded(case: Case, value: np.ndarray) -> bool:
    if np.allclose(value, case.expected, rtol=0.05, atol=0.005):
        return True
    return any(np.array_equal(value, case.expected.round(decimals)) for decimals in range(4))
