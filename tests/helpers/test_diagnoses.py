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


def test_another_function_in_the_cell_is_blamed_only_if_the_answer_uses_it():
    other = "def tail(x, shape, rate): return stats.gamma.sf(x, shape, scale=rate)\n"
    assert "Line 1" in judged(table(), other + f("return tail(y.mean(), shape, rate)")).message
    assert "Line" not in judged(table(), other + f("return y[0] * shape / rate")).message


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


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (f"return {RIGHT} / np.sqrt(2)", "always 0.7071 times the right value"),
        (f"return {RIGHT} - np.log(2 * np.pi)", "always too small by 1.84"),
        ("return y[(y >= 1) | (y <= 3)].sum() * shape / rate", "every value passes"),
        ("total = 0\nfor value in y:\n    total = value * shape\nreturn total / rate", "replaces `total`"),
        ("intercept, slope = np.polyfit([1, 2], [shape, rate], 1)\nreturn slope * y[0]", "the slope first"),
        ("level = 0.9\nreturn stats.norm.cdf((1 + level) / 2) * y[0] * shape / rate", "use `ppf`"),
        ("return stats.chi2.pdf(y[0] * rate, shape)", "the area of its tail"),
        ("masses = y / y.sum()\nreturn np.mean(y * masses) * shape / rate", "their `sum`"),
        ("return np.percentile(y, 0.975) * shape / rate", "use `quantile`"),
        ("return np.log(y).sum() + stats.norm.pdf(y, shape, rate).sum()", "use `logpdf`"),
        ("a = y[0] * shape\nreturn a / a + rate", "needs brackets"),
        ("return y[0] * shape / 1 + rate", "divides by 1 alone"),
        ("return (y[0] * shape / rate) ** 1 / 2", "fraction in an exponent"),
        ("low, high = 1, 3\nreturn y[(low < y) | (high > y)].sum() * shape / rate", "every value passes"),
        ("np.sort(y)\nreturn y[0] * shape / rate", "throws away the result of `sort`"),
        ("for i in range(len(y) - 1):\n    shape += y[i]\nreturn shape / rate", "the last value of `y`"),
        ("for value in y:\n    shape += np.random.default_rng(1).normal(value)\nreturn shape / rate", "same seed"),
        ("start = y[0]\nfor step in y:\n    rate += start + step\nreturn shape / rate", "back to `start`"),
        ("kept = []\nfor v in y:\n    if v > 0:\n        kept.append(v)\nreturn kept", "appends only when"),
        ("return stats.lognorm.cdf(np.log(y.sum()), shape, scale=rate)", "Logarithms go with `norm`"),
        ("level = 0.9\nreturn stats.norm.ppf(1 - level / 2) * y[0] * shape / rate", "halves `level`"),
        ("x = [1, 2]\nreturn np.polyfit([shape, rate], x, 1)[0] * y[0]", "predictor comes first"),
        (f"return {RIGHT} - len(y) * np.log(2)", "too small by 0.693 for each value in `y`"),
        ("hits_1, trials_2 = shape, rate\nreturn y[0] * (hits_1 / trials_2)", "the other group"),
        ("current, proposal = shape, rate\nreturn y[0] * (abs(current) - abs(proposal))", "goes on top"),
        ("return max(1, y[0] * shape / rate)", "take the smaller"),
        ("return stats.gamma.sf(shape, y.mean(), scale=1 / rate)", "The value comes first"),
        (
            "t = pd.DataFrame({'y': y})\nfor _, rows in t.groupby('y'):\n    shape += len(t)\nreturn shape / rate",
            "the whole of `t`",
        ),
    ],
)
def test_a_slip_of_arithmetic_or_logic_is_named(body, words):
    assert words in judged(table(), f(body)).message


@pytest.mark.parametrize(
    "body",
    [
        "return y[(y <= 1) | (y >= 3)].sum() * shape / rate",
        "total = 0\nfor value in y:\n    total = total + value * shape\nreturn total / rate",
        "return np.percentile(y, 97.5) * shape / rate",
        "return rate + stats.norm.pdf(y, shape).sum() * 0.1",
        "return 1000 * y.std() + shape / rate",
        "low, high = 1, 3\nreturn y[(y < low) | (y > high)].sum() * shape / rate",
        "for i in range(len(y) - 1):\n    shape += y[i + 1] - y[i]\nreturn shape / rate",
        "values = [shape]\nvalues.append(rate)\nvalues.sort()\nreturn values[0] * y[0]",
        "start = 1\nfor step in y:\n    start = start + step\nreturn start * shape / rate",
        "a = y[0] * shape\nreturn a / (a + rate)",
        "share_1, share_2 = shape, rate\nreturn y[0] * (share_1 - share_2)",
    ],
)
def test_sound_code_in_a_wrong_answer_is_not_blamed(body):
    assert "Line" not in judged(table(), f(body)).message


def test_a_variant_of_a_mistake_is_named_only_on_several_different_matches():
    check = Check("f")
    check.mistake("not_squared", "This is not squared.")
    check.mistake("nothing", "This is 0.")
    for x in (2, 3, 5, -4):
        check.visible(x=x).gives((x + 1) ** 2, not_squared=abs(x + 1), nothing=0)
    variant = judged(check, "def f(x): return x + 1")
    assert (variant.cause, variant.message.startswith("In most cases")) == ("not_squared", True)
    assert judged(check, "def f(x): return min(x, 0)").cause == "unrecognised"


def test_an_optimiser_that_found_its_part_is_not_blamed():
    check = Check("f", parts=("peak", "width"), rtol=0.01)
    check.visible(x=2).gives([2, 4])
    check.visible(x=3).gives([3, 9])
    verdict = judged(check, "def f(x): return optimize.minimize_scalar(lambda t: (t - x) ** 2).x, 7 - x")
    assert "optimiser" not in verdict.message


def test_a_column_that_another_misplaces_keeps_its_share():
    solution = "def f(x): return pd.DataFrame({'n': x, 'share': x / 7})"
    check = table_of(solution, "check = Check('f', points=8, parts=('n', 'share'))\ncheck.visible(x=[1, 2, 3])")
    assert judged(check, solution.replace("'n': x", "'n': -x")).score == 4
    assert judged(check, solution.replace("'n': x", "'n': -x").replace("7", "8")).score == 0
    assert judged(check, solution.replace("x / 7", "x[::-1] / 7")).score < 8


def test_a_divisor_is_not_blamed_for_a_wrong_table():
    solution = "def f(x): return {'se': pd.Series(x).std() / np.sqrt(len(x))}"
    check = table_of(solution, "check = Check('f')\ncheck.visible(x=[1, 2, 4])")
    verdict = judged(check, solution.replace("len(x)", "9"))
    assert (verdict.status, "ddof" in verdict.message) == ("wrong", False)


def test_a_wrong_column_is_blamed_and_not_the_ones_that_it_misplaces():
    solution = "def f(x): return pd.DataFrame({'name': x, 'kind': ['p', 'q', 'r']})"
    check = table_of(solution, "check = Check('f')\ncheck.visible(x=[1, 2, 3])")
    assert "under `kind`" in judged(check, solution.replace("'p'", "'z'")).message


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return y[y > 99].min()", "is empty"),
        ("return y * np.ones(9)", "`.shape`"),
        ("return y[0 < y < 9]", "take single values"),
        ("return y ^ 2", "not a power"),
        ("return y[y > 0.5 & y < 9]", "brackets of its own"),
        ("return rate(shape + 1)", "needs its `*`"),
        ("import math\nreturn math.log(y)", "was given an array"),
        ("import math\nreturn math.log(0)", "log of 0"),
        ("return y[len(y)]", "past the end"),
        ("return range(shape / 2)", "whole number"),
        ("a, b = y", "number of names"),
        ("return 1 - (shape, rate)", "a tuple or a list"),
        ("return optimize.minimize_scalar(abs) + 1", "`.x`"),
        ("return y.sort()[0]", "is None"),
        ("return optimize.brentq(np.exp, 0, 1)", "cross zero"),
        ("return stats.binom.pdf(1, 2, 0.5)", "has a `pmf`"),
        ("return stats.gamma.sf(1, shape, rate=rate)", "SciPy does not know"),
        ("a, b = np.meshgrid(y, [1, 2])\nreturn a * np.ones((len(y), 2))", 'indexing="ij"'),
    ],
)
def test_an_exception_is_put_in_plain_words(body, words):
    verdict = judged(table(), f(body))
    assert (verdict.cause, words in verdict.message) == ("exception", True), verdict


def test_parts_in_the_wrong_order_are_named():
    check = Check("f", parts=("mean", "mode", "sd"))
    for x in (2, 3):
        check.visible(x=x).gives([x, x**2, x**3])
    assert "its mean and its mode in each other’s places" in judged(check, "def f(x): return x**2, x, x**3").message


def test_only_an_interval_with_the_right_centre_is_told_of_its_width():
    check = Check("f", parts=("low", "high"))
    for x in (2, 5):
        check.visible(x=x).gives([x - x**0.5, x + x**0.5])
    assert "wrong width" in judged(check, "def f(x): return x - 1 / x, x + 1 / x").message
    assert "width" not in judged(check, "def f(x): return x - 1 / x, x + 2 / x").message


@pytest.mark.parametrize(("objective", "is_told"), [("np.sin(t * y[0])", True), ("-np.sin(t * y[0])", False)])
def test_only_a_search_without_a_minus_is_told_of_its_sign(objective, is_told):
    body = f"return optimize.minimize_scalar(lambda t: {objective}, bounds=(2, 3)).x * shape / rate"
    assert ("needs minus" in judged(table(), f(body)).message) == is_told


@pytest.mark.parametrize(
    ("result", "words"),
    [("int(np.log(y).sum())", "its fraction"), ("np.log(y)", "Their sum is"), ("np.log(y).sum(), 1e-9", "one number.")],
)
def test_a_sum_that_is_cut_short_or_never_taken_is_named(result, words):
    cases = "check = Check('f')\ncheck.visible(y=[2, 9])\ncheck.visible(y=[3, 5, 7])"
    check = table_of("def f(y): return np.log(y).sum()", cases)
    message = judged(check, f"def f(y): return {result}").message
    assert (words in message, "Their" in message) == (True, "Their" in words)


def test_a_listed_mistake_is_named_in_the_parts_where_it_shows():
    cases = CASES.replace("points=6", 'points=6, parts=("mean", "sd")').replace("lower tail", "variance")
    check = table_of(f("return y.mean(), y.std()"), cases, lower=f("return y.mean(), y.var()"))
    verdict = judged(check, f("return y[0] * shape, y.var()"))
    assert (verdict.cause, verdict.score) == ("lower", 0)
    assert "In its `sd`, though not in all else" in verdict.message


def test_a_listed_mistake_is_named_although_one_case_raises():
    verdict = judged(table(), f(f"return 1 - {RIGHT} + 0 / (shape - 3)"))
    assert "ZeroDivisionError" in verdict.message
    assert "In the other cases: Your result matches a known mistake. This is the lower tail." in verdict.message


def test_a_hint_that_would_blame_a_right_part_is_not_given():
    cases = CASES.replace("points=6", 'points=6, parts=("mean", "sd")').replace("lower tail", "mean of the squares")
    check = table_of(f("return y.mean(), y.std()"), cases, lower=f("return (y**2).mean(), (y**2).std()"))
    assert judged(check, f("return y.mean(), (y**2).std()")).cause != "lower"
