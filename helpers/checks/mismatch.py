"""Saying how a result that is no known mistake differs from the right one."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from helpers.checks import slips
from helpers.checks.arguments import NewAxes
from helpers.checks.attempt import Attempt, Outcome
from helpers.checks.cases import Case
from helpers.checks.cells import count
from helpers.checks.code import definition, with_helpers
from helpers.checks.diagnosis import explain, ignores_input, with_cautions
from helpers.checks.known import Finished
from helpers.checks.targets import Difference, Target
from helpers.checks.verdict import Cause, Diagnosis

if TYPE_CHECKING:
    from helpers.checks.check import Check

_HIDDEN_FAULTS = {
    Cause.ROWS: ", where it has the wrong rows",
    Cause.LABELS: ", where it has the wrong labels",
    Cause.ORDER: ", where the order is wrong",
    Cause.MISSING_VALUES: ", where it gives a missing value (nan)",
    Cause.BINS: ", where its bars are in the wrong places",
}


def diagnose(check: Check, tried: Attempt, finished: Finished, first: int, difference: Difference) -> Diagnosis:
    """`difference` is the first in the case at the place `first`."""
    name, case, outcome = check.name, check.cases[first], tried.outcomes[first]
    if difference.cause == Cause.SHAPE and not difference.found:
        wrong_form = slips.wrong_form(name, case, outcome, _form(check, case), check.variable)
        if outcome.is_empty:
            return wrong_form
        return with_cautions(wrong_form, with_helpers(tried.source, name), of_form=True)
    if gaps := [part for place, part in enumerate(check.parts) if place in outcome.gaps]:
        return Diagnosis(Cause.UNFINISHED, f"`{name}` gives no single number for {' or '.join(gaps)}.")
    message = _mismatch(check, case, difference)
    if outcome.numbers is not None and difference.cause == Cause.UNRECOGNISED and _is_undefined(outcome, case):
        message += " It gives nan or inf, which often comes from log(0), 0/0, the root of a negative or an overflow."
    mismatch = Diagnosis(difference.cause, message, check.section)
    if difference.cause == Cause.UNRECOGNISED:
        return explain(name, check.parts, tried, finished, mismatch, check.hints)
    function = definition(tried.source, name)
    if function and (ignored := ignores_input(function, tried, [])):
        return replace(mismatch, guess=ignored.message)
    return mismatch


def _form(check: Check, case: Case) -> str:
    if check.summary:
        length = f", of length `{check.length}`" if check.length else ""
        return f"a result of the form that the exercise describes{length}"
    if isinstance(case.expected, Target):
        return case.expected.form
    if check.parts:
        return f"{len(check.parts)} numbers, ({', '.join(check.parts)})"
    if case.hidden and case.expected.ndim:
        return "an array of the shape that the exercise describes"
    return count(case.expected)


def _mismatch(check: Check, case: Case, difference: Difference) -> str:
    if check.variable and difference.cause == Cause.UNRECOGNISED:
        return f"`{check.name}` {difference.found.replace('gave', 'is', 1)}. That is not right yet."
    if check.variable:
        return _sentence(f"`{check.name}` {difference.found}")
    if case.hidden:
        advice = slips.kind_of_input(case) or (
            "Reread the range of inputs that the exercise allows, and look for code that suits only the examples."
        )
        fault = _HIDDEN_FAULTS.get(difference.cause, "")
        return f"`{check.name}` is right on the visible cases but not on a hidden one{fault}. {advice}"
    if difference.cause == Cause.NOTHING_DRAWN and NewAxes in map(type, case.arguments.values()):
        return f"`{check.name}` draws nothing on the axes that it is given. Use their methods, and not `plt`’s."
    wanted = f"; {difference.wanted}" if difference.wanted else ""
    return _sentence(f"`{case.call(check.name)}` {difference.found}{wanted}")


def _is_undefined(outcome: Outcome, case: Case) -> bool:
    should_be_finite = isinstance(case.expected, np.ndarray) and np.isfinite(case.expected).all()
    return bool(should_be_finite and not np.isfinite(np.asarray(outcome.numbers)).all())


def _sentence(text: str) -> str:
    return text if text.endswith("?") else f"{text}."
