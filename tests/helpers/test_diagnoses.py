"""Slips that no exercise lists are explained by general rules, which say no more than is so."""

from functools import cache

import pytest

from helpers.checks import Check, Question
from tests.helpers.checked import function, judged, table_of

RIGHT = "stats.gamma.sf(y.mean(), shape, scale=1 / rate)"
CASES = """check = Check("f", points=6)
check.mistake("lower", "This is the lower tail.")
check.visible(y=[1.0, 2.5, 4.0], shape=3, rate=1.5)
check.visible(y=[0.5, 0.7, 9.0, 2.0], shape=2.5, rate=0.4)
check.hidden("a single value", y=[3.25], shape=7, rate=2)"""


def f(body):
    return function("f", "y, shape, rate", body)


@cache
def table():
    return table_of(f(f"return {RIGHT}"), CASES, lower=f(f"return 1 - {RIGHT}"))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return stats.gamma.sf(y.mean(), shape, 1 / rate)", "`1 / rate` to `gamma` as its `loc`"),
        ("return stats.gamma(shape, scale=rate).sf(y.mean())", "1 over the rate"),
        ("return 1 - stats.gamma.pdf(y.mean(), shape, scale=1 / rate)", "a height"),
        (f"y = y * 0 + stats.expon.fit(y)[1]\nreturn {RIGHT}", "`floc=0`"),
        (f"return np.log({RIGHT})", "the logarithm of the right value"),
        (f"return {RIGHT} / len(y)", "factor of n, the length of `y`"),
        (f"return {RIGHT} * rate", "multiplied by `rate`"),
        (f"return optimize.minimize(lambda p: (p[0] - {RIGHT}) ** 4, [0.5]).x", "may not have converged"),
        (f"a, b = np.meshgrid(y, [1, 2])\nreturn a * {RIGHT}", 'indexing="ij"'),
        (f"return {RIGHT} if len(y) > 1 else 0.1", "The kind of input: a single value."),
        (f"return {RIGHT} + 0 * y[1]", "IndexError at line 2"),
        (f"return 1 - {RIGHT} + 0 * y[1]", "This is the lower tail."),
    ],
)
def test_a_general_slip_is_named(body, words):
    verdict = judged(table(), f(body))
    assert (verdict.score, words in verdict.message) == (0, True), verdict
    assert "3.25" not in verdict.message


def test_a_proper_use_of_scipy_is_not_blamed():
    body = "return stats.gamma.sf(y.max(), shape, 0, 1 / rate) + 0 * stats.norm.cdf(1, rate, shape)"
    assert judged(table(), f(body)).cause == "unrecognised"


def test_answers_that_give_the_same_share_a_digest():
    bodies = ["y.sum() / rate + shape", "(sum(y[::-1]) + shape * rate) / rate * (1 + 1e-9)", "y.max() / rate + shape"]
    first, second, other = (judged(table(), f(f"return {body}")).returned for body in bodies)
    assert first == second != other
    assert judged(table(), f(f"return 1 - {RIGHT}")).returned == ""


def test_a_part_left_as_none_costs_only_its_share():
    check = Check("f", points=9, parts=("mean", "sd", "wait"))
    check.visible(x=2).gives([2, 4, 8])
    verdict = judged(check, "def f(x): return x, x**2, None")
    assert (verdict.score, verdict.cause) == (6, "unfinished")


def question():
    asked = Question("q", points=2)
    asked.right("b", "One way.")
    asked.right("c", "Another.")
    return asked


def test_every_right_option_scores():
    assert [judged(question(), f'q = "{letter}"').score for letter in "abcd"] == [0, 2, 2, 0]


@pytest.mark.parametrize("body", ['"c"', '"""Return a letter."""\n"c"', "c", "return c"])
def test_a_letter_that_is_not_returned_is_not_called_unattempted(body):
    verdict = judged(question(), function("q", "", body))
    assert (verdict.status, 'return "c"' in verdict.message) == ("wrong", True)
