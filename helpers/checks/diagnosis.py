"""Explaining a wrong result that no listed mistake explains, from the surest evidence to the weakest."""

import ast
from dataclasses import replace

import numpy as np

from helpers.checks.attempt import Attempt, Outcome
from helpers.checks.cases import Case
from helpers.checks.code import definition, names_used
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
    ("quad", "dblquad"): "the integrator may have missed a narrow peak: give it limits close around the peak",
    ("linspace", "arange", "geomspace", "logspace"): "your grid or range may be too coarse, or end too soon",
    ("rvs", "default_rng", "random"): "your random draws may be too few for the accuracy that is asked for",
}


def explain(
    name: str, parts: tuple[str, ...], tried: Attempt, finished: list[tuple[Case, Outcome]], mismatch: Diagnosis
) -> Diagnosis:
    """`finished` has the cases that gave a result, and `mismatch` says how the first wrong one differs."""
    results = _numbers(finished)
    if slip := library_slip(tried.source):
        return Diagnosis(Cause.LIBRARY, f"{mismatch.message} {slip}")
    if results and (related := relation(name, parts, results)):
        return with_cautions(related, tried.source, of_form=True)
    function = definition(tried.source, name)
    if function and (ignored := _ignores_input(function, tried, results)):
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
    if doubt and is_exact and any(_is_near(case, value) for case, value in results):
        advice = f"It is right or close in some cases, so if the formula is right, {doubt}."
        return with_cautions(Diagnosis(Cause.INEXACT, f"{mismatch.message} {advice}"), tried.source)
    if used & set(_MINIMISERS):
        advice = (
            "An optimiser looks for a minimum, so to find a peak it needs minus the function. If it has that, it may "
            "not have converged: look at its `success`, and start it nearer the answer."
        )
        mismatch = replace(mismatch, message=f"{mismatch.message} {advice}")
    return with_cautions(mismatch, tried.source)


def with_cautions(diagnosis: Diagnosis, source: str, of_form: bool = False) -> Diagnosis:
    found = cautions(source, of_form)[:_MOST_CAUTIONS]
    if not found:
        return diagnosis
    return replace(diagnosis, message=f"{diagnosis.message} Worth a look: {' '.join(found)}")


def _numbers(finished: list[tuple[Case, Outcome]]) -> list[Result]:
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


def _ignores_input(function: ast.FunctionDef, tried: Attempt, results: list[Result]) -> Diagnosis | None:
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
