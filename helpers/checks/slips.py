"""Slips that can happen in any exercise, recognised once for all of them."""

import ast
import builtins
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from helpers.checks.attempt import Attempt, Failure, Outcome
from helpers.checks.cases import Case
from helpers.checks.cells import count
from helpers.checks.code import definition, is_stub, names_used
from helpers.checks.verdict import Cause, Status, Verdict


@dataclass(frozen=True)
class Diagnosis:
    cause: str
    message: str
    section: str = ""


_KINDS = {
    "str": "text",
    "dict": "a dictionary",
    "set": "a set",
    "function": "a function",
    "DataFrame": "a data frame",
    "Series": "a series",
    "OptimizeResult": "the optimiser’s whole report, of which the estimate is `.x`",
}
_ERROR_TIPS = {
    "NameError": "A name there is misspelt, or the cell that defines it is missing or has not run.",
    "KeyError": "A column or label there is misspelt, or is not in the data that the function was given.",
    "EOFError": "An answer cannot ask for `input()`: all that it needs arrives in its arguments.",
    "SystemExit": "An answer should return its result, not exit.",
    "OverflowError": "A number there is too large for a float: work with logarithms.",
    "RecursionError": "The function calls itself without end, or more deeply than Python allows: try a loop.",
    "PermissionError": "During grading, code cannot use the network or open outside files.",
}
_OPTIMISERS = {"minimize", "minimize_scalar", "fmin", "fmin_bfgs", "fsolve", "root", "newton", "curve_fit"}
_INTEGRATORS = {"quad", "dblquad", "nquad"}
_GRIDS = {"linspace", "arange", "geomspace", "logspace"}


def unusable(name: str, tried: Attempt, cases: list[Case], is_variable: bool = False) -> Verdict | None:
    """The verdict on an answer that is missing or untouched; otherwise None."""
    if not tried.defined:
        message = f"`{name}` is not defined: its cell has not run, has an error, or gives the function another name."
        return Verdict(Status.WRONG, 0, message, Cause.UNDEFINED)
    if not (tried.is_function or is_variable) or len(tried.outcomes) != len(cases):
        message = f"`{name}` should be a function, but the name now holds something else. Is it reused for a variable?"
        return Verdict(Status.WRONG, 0, message, Cause.NOT_A_FUNCTION)
    if all(outcome.is_empty for outcome in tried.outcomes) and is_stub(definition(tried.source, name)):
        return Verdict(Status.BLANK, 0, f"`{name}` is not attempted yet. Replace its `raise` line with your answer.")
    return None


def crashed(name: str, tried: Attempt, cases: list[Case]) -> Verdict | None:
    """The verdict on an answer that raises an exception, in a visible case if there is one."""
    for case, outcome in sorted(zip(cases, tried.outcomes, strict=True), key=lambda pair: pair[0].hidden):
        if failure := outcome.failure:
            diagnosis = _explain(name, case, failure)
            is_quoted = not case.hidden and diagnosis.cause != Cause.STUB_LEFT_IN
            detail = f"{failure.kind}: {failure.message}" if is_quoted else ""
            return Verdict(Status.WRONG, 0, diagnosis.message, diagnosis.cause, detail=detail)
    return None


def kind_of_input(case: Case) -> str:
    return f"The kind of input: {case.kind.rstrip('.')}." if case.kind else ""


def _explain(name: str, case: Case, failure: Failure) -> Diagnosis:
    if failure.kind == "NotImplementedError":
        message = (
            f"`{name}` still reaches a `raise NotImplementedError()` line. Delete it, so that your code can finish."
        )
        return Diagnosis(Cause.STUB_LEFT_IN, message)
    if failure.kind == "TypeError" and not failure.line:
        first_line = f"def {name}({', '.join(case.arguments)}):"
        return Diagnosis(Cause.SIGNATURE, f"Keep the first line as it was given: `{first_line}`.")
    kind = failure.kind if hasattr(builtins, failure.kind) else "an exception"
    subject = f"On a hidden case, `{name}`" if case.hidden else f"`{case.call(name)}`"
    lines = failure.source.splitlines()
    place = ""
    if 0 < failure.line <= len(lines):
        place = f" at line {failure.line} of your cell, `{lines[failure.line - 1].strip()[:200]}`"
    sentences = [f"{subject} stopped with {kind}{place}.", kind_of_input(case), _ERROR_TIPS.get(kind)]
    return Diagnosis(Cause.EXCEPTION, " ".join(filter(None, sentences)))


def wrong_form(name: str, case: Case, outcome: Outcome, wanted: str, is_variable: bool) -> Diagnosis:
    if outcome.numbers is None or outcome.gaps or outcome.kind == "DataFrame":
        found = _KINDS.get(outcome.kind, "None" if outcome.is_empty else "something other than plain numbers")
    else:
        found = "a result of another shape" if case.hidden else count(outcome.numbers)
    if is_variable:
        return Diagnosis(Cause.SHAPE, f"`{name}` holds {found}, but it should hold {wanted}.")
    where = " on a hidden case" if case.hidden else ""
    cause, message = Cause.SHAPE, f"`{name}` returns {found}{where}, but it should return {wanted}."
    if outcome.is_empty and outcome.printed:
        cause = Cause.PRINT_FOR_RETURN
        message = f"`{name}` prints but returns nothing{where}. Hand the result back with `return`."
    elif outcome.is_empty:
        cause = Cause.NO_RETURN
        message = f"`{name}` returns None{where}. Is a `return` missing? It should give {wanted}."
    return Diagnosis(cause, f"{message} {kind_of_input(case)}".strip())


def general(name: str, tried: Attempt, cases: list[Case], outcomes: list[Outcome]) -> Diagnosis | None:
    """A slip that accounts for the wrong results in every case that gave one."""
    finished = [(case, outcome) for case, outcome in zip(cases, outcomes, strict=True) if not outcome.failure]
    rows = []
    for case, outcome in finished:
        is_numeric = isinstance(case.expected, np.ndarray) and outcome.numbers is not None
        if is_numeric and (value := case.aligned(np.asarray(outcome.numbers), case.expected)) is not None:
            rows.append((case, value))

    def always(fits: Callable[[Case, np.ndarray], np.ndarray]) -> bool:
        with np.errstate(all="ignore"):
            return len(rows) == len(finished) and all(np.all(fits(case, value)) for case, value in rows)

    def is_right_after(change: Callable[[np.ndarray], np.ndarray]) -> bool:
        return always(lambda case, value: case.agreement(np.asarray(change(value)), case.expected))

    if is_right_after(lambda value: value / 100):
        return Diagnosis(Cause.PERCENTAGE, f"`{name}` is 100 times too large. Return a proportion, not a percentage.")
    if is_right_after(np.flip):
        return Diagnosis(Cause.ORDER, f"`{name}` has the right values in the reverse order.")
    if is_right_after(np.negative):
        return Diagnosis(Cause.SIGN, f"`{name}` has the right size but the wrong sign.")
    if is_right_after(lambda value: 1 - value):
        return Diagnosis(Cause.COMPLEMENT, f"`{name}` is 1 minus the right value: the chance of the opposite event.")
    function = definition(tried.source, name)
    used = names_used(function) if function else set()
    unused = (
        [argument.arg for argument in function.args.args if argument.arg not in _read(function)] if function else []
    )
    outside = [each for each in tried.outside_data if each.isidentifier() and each in tried.source]
    if unused and outside:
        message = f"`{name}` never uses its argument `{unused[0]}`, and reads the notebook’s variable `{outside[0]}`."
        return Diagnosis(Cause.GLOBAL, f"{message} It must work from what it is given.")
    if used & {"round", "around"} and always(_is_rounded):
        message = f"`{name}` is close, but it rounds along the way. Keep full precision, and round only to print."
        return Diagnosis(Cause.ROUNDING, message)
    if len(rows) > 1 and always(lambda _, value: np.isfinite(value) & np.array_equal(value, rows[0][1])):
        message = f"`{name}` gives the same result whatever its arguments are. Compute it from them."
        return Diagnosis(Cause.CONSTANT, message)
    if unused:
        message = f"`{name}` never uses its argument `{unused[0]}`, but the result depends on it."
        return Diagnosis(Cause.UNUSED_ARGUMENT, message)
    if any(outcome.changed_argument for outcome in tried.outcomes) and rows:
        message = f"`{name}` gives a wrong value, and it changes an array that it was given (as `-=` and `.sort()` do)."
        return Diagnosis(Cause.CHANGED_ARGUMENT, f"{message} Later lines then see the changed values: work on a copy.")
    return None


def doubt(tried: Attempt, name: str, mismatch: Diagnosis) -> Diagnosis:
    """A result that nothing explains, with a word on any approximate method that the code uses."""
    function = definition(tried.source, name)
    used = names_used(function) if function else set()
    if used & _OPTIMISERS:
        advice = (
            "If the formula is right, the optimiser may not have converged: look at its `success`, start it near the "
            "answer, and keep it from values that the parameters cannot take."
        )
        return replace(mismatch, cause=Cause.OPTIMISER, message=f"{mismatch.message} {advice}")
    if used & _INTEGRATORS:
        advice = (
            "If the formula is right, the integrator may have missed a narrow peak: give it limits close around it."
        )
        return replace(mismatch, message=f"{mismatch.message} {advice}")
    if used & _GRIDS:
        advice = "If the formula is right, check where your grid or range starts and ends, and that it is fine enough."
        return replace(mismatch, message=f"{mismatch.message} {advice}")
    return mismatch


def not_simulated(name: str, cases: list[Case], outcomes: list[Outcome]) -> Verdict | None:
    """The verdict on a simulation that is exact in every case, as no simulation is."""
    for case, outcome in zip(cases, outcomes, strict=True):
        if case.within is None or outcome.numbers is None or not np.allclose(outcome.numbers, case.expected, 1e-6, 0):
            return None
    message = f"`{name}` returns the exact value every time. This exercise asks for a simulation that draws from `rng`."
    return Verdict(Status.WRONG, 0, message, Cause.NOT_SIMULATED) if cases else None


def printed(case: Case, outcome: Outcome) -> str:
    return f"Your code printed:\n{outcome.printed.rstrip()}" if outcome.printed.strip() and not case.hidden else ""


def _is_rounded(case: Case, value: np.ndarray) -> np.ndarray:
    fits = abs(value - case.expected) <= 0.05 * abs(case.expected) + 0.005
    for decimals in range(4):
        fits = fits | (value == case.expected.round(decimals))
    return np.asarray(fits)


def _read(function: ast.FunctionDef) -> set[str]:
    nodes = list(ast.walk(function))
    read = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    return read | {ast.unparse(node.target) for node in nodes if isinstance(node, ast.AugAssign)}
