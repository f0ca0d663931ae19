import json
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from coursegrader.run.attempts import read_attempt
from helpers.checks import Check, Question, Seeded
from helpers.checks.arguments import pack_argument, unpack_argument
from helpers.checks.attempt import attempt
from helpers.checks.code import define
from helpers.checks.verdict import Shortfall, notice


def share_check():
    check = Check("share", points=4, section="1.1")
    check.mistake("inclusive", "You count values equal to the cut.")
    check.visible(y=[1.0, 2.0, 7.0], cut=2).gives(1 / 3, inclusive=2 / 3)
    check.visible(y=[5.0, 1.0, 9.0, 8.0, 2.0, 3.0, 4.0], cut=4.5).gives(3 / 7)
    check.hidden(y=[123.456, 0.5, 6.0, 7.0, 8.0, 9.0], cut=0.5).gives(5 / 6, inclusive=1)
    return check


def verdict_on(source, check=None):
    namespace = {"np": np, "Decimal": Decimal, "ages": np.array([3.0, 30.0])}
    return (check or share_check()).try_in(define(source, namespace))


@pytest.mark.parametrize(
    ("body", "cause", "words"),
    [
        ("return np.mean(y >= cut)", "inclusive", "equal to the cut"),
        ("return np.mean(ages > cut)", "global", "`ages`"),
        ("return np.mean(y > 2.5)", "unused_argument", "`cut`"),
        ("print(np.mean(y > cut))", "print_for_return", "`return`"),
        ("np.mean(y > cut)", "no_return", "None"),
        ("return 100 * np.mean(y > cut)", "percentage", "percentage"),
        ("return round(np.mean(y > cut), 2)", "rounding", "rounds"),
        ("y -= cut; return np.mean(y > cut)", "changed_argument", "changes an array"),
        ("raise NotImplementedError()\n    return np.mean(y > cut)", "stub_left_in", "Delete it"),
        ("return y > cut", "shape", "3 numbers, but it should return one number"),
        ("return str(np.mean(y > cut))", "shape", "text"),
        ("return 1 / 3", "constant", "same result"),
        ("total = 0\n    return cut / total + y", "exception", "line 3 of your cell, `return cut / total + y`"),
        ("raise SystemExit(y + cut) if cut else y\n    return 1", "exception", "not exit"),
        (
            "return np.mean(y < cut) / 7",
            "unrecognised",
            "`share(y=[1, 2, 7], cut=2)` gave 0.047619; it should be 0.333",
        ),
    ],
)
def test_a_slip_is_named(body, cause, words):
    verdict = verdict_on(f"def share(y, cut):\n    {body}")
    assert (verdict.score, verdict.cause) == (0, cause)
    assert words in verdict.message


@pytest.mark.parametrize(
    ("source", "status", "words"),
    [
        ('def share(y, cut):\n    """Doc."""\n    raise NotImplementedError()', "blank", "not attempted"),
        ("def shares(y, cut): return 1", "wrong", "not defined"),
        ("share = 0.3", "wrong", "should be a function"),
        ("def share(y): return 1", "wrong", "def share(y, cut):"),
    ],
)
def test_an_answer_that_cannot_be_tried_is_told_so(source, status, words):
    verdict = verdict_on(source)
    assert (verdict.status, verdict.score) == (status, 0)
    assert words in verdict.message


@pytest.mark.parametrize("form", ["{}", "[{}]", "np.array([{}])", "Decimal({})", "np.float32({})", "iter([{}])"])
def test_a_right_value_passes_in_any_numeric_form(form):
    assert verdict_on(f"def share(a, b): return {form.format('np.mean(a > b)')}").score == 4


def test_a_right_answer_that_changes_its_argument_passes_with_a_word_of_warning():
    verdict = verdict_on("def share(y, cut):\n    y -= cut\n    return np.mean(y > 0)")
    assert verdict.score == 4
    assert "changes an array" in verdict.message


def test_a_mistake_is_named_only_if_it_fits_every_case():
    assert verdict_on("def share(y, cut): return np.mean(y >= cut) if cut > 1 else 0.1").cause == "unrecognised"


@pytest.mark.parametrize("slip", ["0.77", "1 / 0", "float(str(y))", "print(y)", "y"])
def test_a_hidden_case_gives_nothing_away(slip):
    verdict = verdict_on(f"def share(y, cut):\n    return np.mean(y > cut) if cut > 1 else {slip}")
    assert verdict.score == 0
    assert "hidden" in verdict.message
    assert not any(secret in verdict.message + verdict.detail for secret in ("123", "0.833", "0.5", "6 numbers"))


def test_an_object_that_equals_everything_earns_nothing():
    source = "class Any:\n    __eq__ = __le__ = lambda *_: True\n    __sub__ = lambda *_: 0\nshare = lambda *_: Any()"
    assert verdict_on(source).score == 0


def test_a_part_earns_its_share_only_if_right_throughout():
    check = Check("ends", points=6, section="1.1", parts=("low", "high"))
    check.visible(y=[1.0, 5.0, 3.0]).gives([1, 5])
    check.hidden(y=[9.0, 2.0]).gives([2, 9])
    assert verdict_on("def ends(y): return np.array([y.min()]), y.max()", check).score == 6
    assert verdict_on("def ends(y): return y.min(), y[1]", check).score == 3
    assert verdict_on("def ends(y): return y[0], y[1]", check).score == 0
    assert verdict_on("def ends(y): return y.max(), y.min()", check).cause == "order"


def test_a_formula_is_not_a_simulation():
    check = Check("coin", points=1, section="1.1")
    for p in (0.31234, 0.75319):
        check.hidden(p=p, rng=Seeded(1)).gives(p, within=0.05)
    assert verdict_on("def coin(p, rng): return np.mean(rng.random(9999) < p)", check).score == 1
    assert verdict_on("def coin(p, rng): return p", check).cause == "not_simulated"


@pytest.mark.parametrize(
    ("source", "score"),
    [('def q(): return " (B) "', 2), ('q = "b"', 2), ('def q(): return "ab"', 0), ("def q(): return list('abcd')", 0)],
)
def test_a_question_takes_one_letter_however_it_is_written(source, score):
    question = Question("q", points=2, section="1.1")
    question.right("b", "Because.")
    assert verdict_on(source, question).score == score


def test_nbgrader_reads_a_shortfall_as_a_plain_float():
    assert [repr(Shortfall(score)) for score in (0, np.float64(1.5))] == ["0.0", "1.5"]


def test_a_notice_keeps_text_as_text():
    assert "<script" not in notice("wrong", "`<script>`", "<script>")["text/html"]


NUMBERS = arrays.arrays(st.sampled_from([np.float64, np.int64]), arrays.array_shapes(max_dims=2, min_side=0))


@given(NUMBERS)
def test_arguments_and_results_cross_as_json_unchanged(values):
    packed = json.loads(json.dumps(pack_argument(values)))
    np.testing.assert_array_equal(unpack_argument(packed), values, strict=True)
    tried = attempt({"echo": lambda x: x}, "echo", [{"arguments": {"x": packed}}])
    np.testing.assert_array_equal(read_attempt(json.loads(json.dumps(tried.pack()))).outcomes[0].numbers, values * 1.0)


@given(st.recursive(st.none() | st.floats() | st.integers() | st.text() | st.complex_numbers(), st.lists, max_leaves=6))
def test_whatever_is_returned_the_check_answers_in_a_sentence(value):
    verdict = share_check().try_in({"share": lambda y, cut: value})
    assert verdict.score == 0
    assert verdict.message.endswith(".")
