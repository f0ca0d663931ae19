"""Answers that cannot be compared with a table: missing, untouched, failing or of another form."""

import builtins
from dataclasses import replace

import numpy as np

from helpers.checks.attempt import Attempt, Failure, Outcome
from helpers.checks.cases import Case
from helpers.checks.cells import count
from helpers.checks.code import definition, is_stub, with_helpers
from helpers.checks.diagnosis import with_cautions
from helpers.checks.errors import tip
from helpers.checks.relations import uncombined
from helpers.checks.verdict import Cause, Diagnosis, Status, Verdict

_KINDS = {
    "str": "text",
    "dict": "a dictionary",
    "set": "a set",
    "function": "a function",
    "DataFrame": "a data frame",
    "Series": "a series",
    "OptimizeResult": "the optimiser’s whole report, of which the estimate is `.x`",
}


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
            return replace(diagnosis.verdict(), detail=detail)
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
    sentences = [f"{subject} stopped with {kind}{place}.", kind_of_input(case), tip(failure)]
    crash = Diagnosis(Cause.EXCEPTION, " ".join(filter(None, sentences)))
    return with_cautions(crash, with_helpers(failure.source, name), of_form=True)


def wrong_form(name: str, case: Case, outcome: Outcome, wanted: str, is_variable: bool) -> Diagnosis:
    if outcome.numbers is None or outcome.gaps or outcome.kind == "DataFrame":
        found = _KINDS.get(outcome.kind, "None" if outcome.is_empty else "something other than plain numbers")
    else:
        found = "a result of another shape" if case.hidden else count(outcome.numbers)
    if is_variable:
        return Diagnosis(Cause.SHAPE, f"`{name}` holds {found}, but it should hold {wanted}.")
    where = " on a hidden case" if case.hidden else ""
    cause, message = Cause.SHAPE, f"`{name}` returns {found}{where}, but it should return {wanted}."
    message += uncombined(case, outcome.numbers)
    if outcome.is_empty and outcome.printed:
        cause = Cause.PRINT_FOR_RETURN
        message = f"`{name}` prints but returns nothing{where}. Hand the result back with `return`."
    elif outcome.is_empty:
        cause = Cause.NO_RETURN
        message = f"`{name}` returns None{where}. Is a `return` missing? It should give {wanted}."
    return Diagnosis(cause, f"{message} {kind_of_input(case)}".strip())


def not_simulated(name: str, cases: list[Case], outcomes: list[Outcome]) -> Verdict | None:
    """The verdict on a simulation that is exact in every case, as no simulation is."""
    for case, outcome in zip(cases, outcomes, strict=True):
        if case.within is None or outcome.numbers is None or not np.allclose(outcome.numbers, case.expected, 1e-6, 0):
            return None
    message = f"`{name}` returns the exact value every time. This exercise asks for a simulation that draws from `rng`."
    return Verdict(Status.WRONG, 0, message, Cause.NOT_SIMULATED) if cases else None


def printed(case: Case, outcome: Outcome) -> str:
    return f"Your code printed:\n{outcome.printed.rstrip()}" if outcome.printed.strip() and not case.hidden else ""
