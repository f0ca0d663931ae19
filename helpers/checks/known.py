"""Matching a wrong result with the mistakes that an exercise lists.

The check sees results, not reasoning, so it says no more than that they match.
"""

import re
from dataclasses import replace

import numpy as np

from helpers.checks.attempt import Outcome
from helpers.checks.cases import Case
from helpers.checks.cells import listed
from helpers.checks.relations import Result
from helpers.checks.verdict import Diagnosis

Hints = dict[str, tuple[str, str]]
"""Each mistake's hint and section."""
Finished = list[tuple[Case, Outcome]]
"""The cases that gave a result."""
WrongParts = dict[str | None, list[Result]]
"""Each wrong column, entry or part, with its numbers in the cases where it is wrong. None stands for the whole."""

_FEWEST_MATCHES = 3


def in_every_case(hints: Hints, finished: Finished) -> Diagnosis | None:
    lead = "Your result matches a known mistake."
    if any(case.within is not None for case, _ in finished):
        lead = "Your results are near those of a known mistake, though another could give them too."
    for name, (hint, section) in hints.items():
        if all(case.shows(name, outcome) for case, outcome in finished):
            return Diagnosis(name, f"{lead} {hint}", section)
    return None


def wrong_parts(finished: Finished, parts: tuple[str, ...]) -> WrongParts:
    found: WrongParts = {}
    for case, outcome in finished:
        if case.within is not None:
            return {}
        for difference in case.differences(outcome, parts):
            results = found.setdefault(difference.part, [])
            if difference.compared:
                value, right = difference.compared
                results.append((replace(case, expected=right), value))
    return found


def in_some_parts(hints: Hints, finished: Finished, parts: tuple[str, ...], found: WrongParts) -> Diagnosis | None:
    """A mistake that explains every wrong part, or some of them beside another slip."""
    if not found or None in found:
        return None
    wrong = set(found)
    # Unrelated mistakes can share a constant, such as a p-value of 1.
    varied = {part for part, results in found.items() if len({value.round(6).tobytes() for _, value in results}) > 1}
    for name, (hint, section) in hints.items():
        unlike: set[str | None] = set()
        for case, outcome in finished:
            mistaken = replace(case, expected=case.mistaken.get(name, case.expected))
            unlike |= {difference.part for difference in mistaken.differences(outcome, parts)}
            if wrong <= unlike:
                break
        explained = wrong - unlike
        if any(re.search(rf"\b{re.escape(str(part))}\b", hint) for part in unlike - wrong):
            continue  # The hint would blame a part that is right.
        if None not in unlike and (explained == wrong or (explained & varied and unlike <= wrong)):
            names = listed(sorted(map(str, explained)))
            lead = f"In its {names}, though not in all else, your result matches a known mistake."
            return Diagnosis(name, f"{lead} {hint}", section)
    return None


def in_most_cases(hints: Hints, results: list[Result]) -> Diagnosis | None:
    """A variant of a mistake may part from it in a few cases, such as the negative ones.

    The matches must be exact and varied, since unrelated mistakes can share a 0, a 1 or a nan.
    """
    wrong = [(case, value) for case, value in results if not case.agreement(value, case.expected).all()]
    for name, (hint, section) in hints.items():
        matches = []
        for case, value in wrong:
            if case.within is None and case.shows(name, Outcome(numbers=value)):
                matches.append(value.round(6))
        different = {value.tobytes() for value in matches if np.isfinite(value).all() and value.all()}
        if len(different) >= _FEWEST_MATCHES and len(matches) > len(wrong) / 2:
            return Diagnosis(name, f"In most cases, your result matches a known mistake. {hint}", section)
    return None
