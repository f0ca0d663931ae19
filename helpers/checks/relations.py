"""Wrong numbers that stand in one simple relation to the right ones, in every case."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from helpers.checks.cases import Case
from helpers.checks.verdict import Cause, Diagnosis

Result = tuple[Case, np.ndarray]
"""A case, and an answer's numbers in the shape of the right ones."""


@dataclass(frozen=True)
class _Relation:
    gives: Callable[[np.ndarray, Case], np.ndarray]
    """What the slip makes of the right value."""
    words: str
    cause: Cause = Cause.RELATED


_FIXED = [
    _Relation(lambda v, _: 100 * v, "100 times too large. Return a proportion, not a percentage", Cause.PERCENTAGE),
    _Relation(lambda v, _: 60 * v, "60 times too large. Check the unit of time"),
    _Relation(lambda v, _: v / 60, "60 times too small. Check the unit of time"),
    _Relation(lambda v, _: -v, "the right size, but has the wrong sign"),
    _Relation(lambda v, _: abs(v), "the right size, but is positive where it should be negative"),
    _Relation(lambda v, _: 1 - v, "1 minus the right value: the chance of the opposite event, or the other tail"),
    _Relation(lambda v, _: 1 / v, "1 over the right value. Is a ratio upside down, or a rate taken for a scale?"),
    _Relation(lambda v, _: v**2, "the square of the right value. Is a square root missing?"),
    _Relation(lambda v, _: np.sqrt(v), "the square root of the right value. Is an SD taken for a variance?"),
    _Relation(lambda v, _: np.log(v), "the logarithm of the right value. Undo it with `np.exp`"),
    _Relation(lambda v, _: np.exp(v), "the exponential of the right value. The exercise asks for the logarithm"),
    _Relation(lambda v, _: v / np.log(10), "what `log10` gives. Use the natural logarithm, `np.log`"),
    _Relation(lambda v, _: v / (1 - v), "the odds, p / (1 − p), and not the probability"),
    _Relation(lambda v, _: v / (1 + v), "a probability, where the exercise asks for odds or a ratio"),
    _Relation(lambda v, _: 2 * v, "twice the right value. Look for a factor of 2, or a tail counted twice"),
    _Relation(lambda v, _: v / 2, "half the right value. Look for a factor of 2, or a tail left out"),
    _Relation(
        lambda v, _: np.trunc(v), "right but for its fraction, which `int` or an integer array cuts off", Cause.ROUNDING
    ),
    _Relation(lambda v, _: v + 1, "too large by exactly 1"),
    _Relation(lambda v, _: v - 1, "too small by exactly 1"),
]


def relation(name: str, parts: tuple[str, ...], results: list[Result]) -> Diagnosis | None:
    """If only some of a tuple's parts are wrong, the relation need hold only for those."""
    if len(results) < 2 and any(case.arguments for case, _ in results):
        return None
    if not any(value.any() for _, value in results):
        return None
    if all(case.agreement(np.flip(value), case.expected).all() for case, value in results):
        return Diagnosis(Cause.ORDER, f"`{name}` has the right values in the reverse order.")
    if all(value.ndim == 2 and case.agreement(value.T, case.expected).all() for case, value in results):
        return Diagnosis(Cause.TRANSPOSED, f"`{name}` has its rows and columns the other way round.")
    if swapped := _swapped(parts, results):
        return Diagnosis(Cause.ORDER, f"`{name}` has its {swapped} in each other’s places.")
    subject, places = f"`{name}`", slice(None)
    if parts and all(value.shape == (len(parts),) for _, value in results):
        right = np.all([case.agreement(value, case.expected) for case, value in results], axis=0)
        if np.count_nonzero(~right) == 1:
            place = int(right.argmin())
            subject, places = f"The {parts[place]} from `{name}`", slice(place, place + 1)
    for each in (*_FIXED, *_of_arguments(results[0][0])):
        if all(_holds(each, case, value, places) for case, value in results):
            ending = "" if each.words.endswith("?") else "."
            return Diagnosis(each.cause, f"{subject} is {each.words}{ending}")
    if words := _constant_slip(results, places) or _term_for_each(results) or _wrong_width(parts, results):
        return Diagnosis(Cause.RELATED, f"{subject} is {words}.")
    return None


def uncombined(case: Case, numbers: np.ndarray | None) -> str:
    """Words for many numbers that would give the one right number."""
    if numbers is None or not isinstance(case.expected, np.ndarray) or case.expected.ndim or case.within is not None:
        return ""
    if np.isclose(numbers, case.expected, rtol=0.001, atol=0).any():
        return ""  # As with an integral and its error.
    if case.agreement(np.asarray(numbers.sum()), case.expected).all():
        return " Their sum is the right value."
    if case.agreement(np.asarray(numbers.prod()), case.expected).all():
        return " Their product is the right value."
    return ""


def _swapped(parts: tuple[str, ...], results: list[Result]) -> str:
    if any(value.shape != (len(parts),) for _, value in results):
        return ""
    for first, second in combinations(range(len(parts)), 2):
        order = np.arange(len(parts))
        order[[first, second]] = second, first
        if all(case.agreement(value[order], case.expected).all() for case, value in results):
            return f"{parts[first]} and its {parts[second]}"
    return ""


def _wrong_width(parts: tuple[str, ...], results: list[Result]) -> str:
    if parts != ("low", "high") or any(value.shape != (2,) for _, value in results):
        return ""
    if not all(np.isclose(value.mean(), case.expected.mean(), rtol=1e-5) for case, value in results):
        return ""
    return "centred in the right place, but has the wrong width. Check the multiplier and the standard error"


def _term_for_each(results: list[Result]) -> str:
    """Words for an error that is a fixed multiple of an argument's length, as a wrong constant in a sum gives."""
    if any(case.within is not None for case, _ in results):
        return ""
    excess = np.concatenate([(value - case.expected).ravel() for case, value in results])
    for name, argument in results[0][0].arguments.items():
        if np.ndim(argument) != 1:
            continue
        sizes = np.concatenate([np.full(value.size, np.size(case.arguments[name])) for case, value in results])
        each = excess / sizes
        is_telling = len(set(sizes)) > 2 or (len(set(sizes)) == 2 and sizes.size > len(results))
        if is_telling and np.isfinite(each).all() and np.allclose(each, each[0], rtol=0.01, atol=0):
            side = "large" if each[0] > 0 else "small"
            return f"too {side} by {abs(each[0]):.3g} for each value in `{name}`. Check the constant in each term"
    return ""


def _constant_slip(results: list[Result], places: slice) -> str:
    """Words for a factor or a term that is the same in every case, although the right values vary."""
    if any(case.within is not None for case, _ in results):
        return ""
    given = np.concatenate([value.ravel()[places] for _, value in results])
    right = np.concatenate([case.expected.ravel()[places] for case, _ in results])
    if not np.isfinite([given, right]).all() or np.allclose(right, right[:1], rtol=0.1, atol=0):
        return ""
    if not given.any():
        return ""
    largest = abs(right).argmax()
    factor = given[largest] / right[largest]
    if abs(factor - 1) > 0.02 and np.allclose(given, factor * right, rtol=0.001, atol=0):
        return f"always {factor:,.4g} times the right value. Look for a constant that is missing or misplaced"
    excess = given[0] - right[0]
    if excess and np.allclose(given - right, excess, rtol=0.0001, atol=0):
        side = "large" if excess > 0 else "small"
        return f"always too {side} by {abs(excess):.3g}. Look for a constant term that is missing or extra"
    return ""


def _holds(relation: _Relation, case: Case, value: np.ndarray, places: slice) -> bool:
    with np.errstate(all="ignore"):
        slipped = np.asarray(relation.gives(case.expected, case), dtype=float)
    if slipped.shape != value.shape or np.isnan(slipped).any():
        return False
    if case.within is not None:  # A simulation's error goes through the slip too.
        case = replace(case, within=abs(relation.gives(case.expected + case.within, case) - slipped))
    return bool(case.agreement(value, slipped).ravel()[places].all())


def _of_arguments(case: Case) -> Iterator[_Relation]:
    for name, argument in case.arguments.items():
        if isinstance(argument, int | float | np.number):
            yield from _of_number(name)
        elif np.ndim(argument) > 0:
            yield from _of_length(name)


def _of_number(name: str) -> Iterator[_Relation]:
    def number(case: Case) -> np.ndarray:
        return np.asarray(case.arguments[name], dtype=float)

    yield _Relation(lambda v, case: v * number(case), f"the right value multiplied by `{name}`")
    yield _Relation(lambda v, case: v / number(case), f"the right value divided by `{name}`")
    yield _Relation(lambda v, case: v + number(case), f"too large by `{name}`")
    yield _Relation(lambda v, case: v - number(case), f"too small by `{name}`")


def _of_length(name: str) -> Iterator[_Relation]:
    def n(case: Case) -> np.float64:
        return np.float64(np.size(case.arguments[name]) and len(case.arguments[name]))

    size = f"n, the length of `{name}`"
    ddof = "Check whether the variance should divide by n or by n − 1, which `ddof` sets"
    yield _Relation(lambda v, case: v * n(case), f"too large by a factor of {size}. Is a sum taken for a mean?")
    yield _Relation(lambda v, case: v / n(case), f"too small by a factor of {size}. Is a mean taken for a sum?")
    yield _Relation(lambda v, case: v * np.sqrt(n(case)), f"too large by the square root of {size}")
    yield _Relation(lambda v, case: v / np.sqrt(n(case)), f"too small by the square root of {size}")
    for power in (0.5, -0.5, 1, -1):

        def scaled(v: np.ndarray, case: Case, power: float = power) -> np.ndarray:
            return v * (n(case) / (n(case) - 1)) ** power

        yield _Relation(scaled, f"off by the difference between n and n − 1. {ddof}")
