"""A slip that no exercise lists is found by editing the student's code, which leaves their notebook as it was."""

import ast
from functools import cache

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from helpers.checks.code import define
from helpers.checks.edits import search
from helpers.checks.edits.draft import Draft, Edit
from helpers.checks.edits.scope import next_shared_draw
from tests.helpers.checked import IMPORTS, function, table_of

PASSES = "It would pass the visible cases if line "
RIGHT = "z = np.log(y)\nse = z.std(ddof=1) / np.sqrt(len(y))\nreturn stats.norm.sf((z.mean() - mu) / se) * (1 - share)"
CASES = """check = Check("f", points=6)
check.visible(y=[1.0, 2.5, 4.0], mu=0.3, share=0.2)
check.visible(y=[0.5, 0.7, 9.0, 2.0], mu=-0.4, share=0.35)
check.hidden("a secret", y=[3.25, 7], mu=1.5, share=0.1)"""
GROUPS = """rows = {}
for sex, group in d.groupby("sex"):
    ages = group["age"].dropna()
    rows[sex] = {"n": len(ages), "share": (ages < limit).mean()}
return pd.DataFrame(rows).T"""
GROUP_CASES = """d = pd.DataFrame({"sex": list("ffmmmf"), "age": [12, 30, 18, None, 41, 15], "year": range(6)})
check = Check("f", points=6)
check.visible(d=d, limit=20)
check.visible(d=d.iloc[1:], limit=16)"""


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(search, "SECONDS", 60)


def f(body):
    return function("f", "y, mu, share", body)


@cache
def table():
    return table_of(f(RIGHT), CASES)


def slip(source, check=None, namespace=None):
    return (check or table()).find_slip(define(source, namespace or define(IMPORTS, {})))


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        (".sf(", ".pdf(", "4 used `sf` (the upper tail) in place of `pdf` (the density’s height)."),
        ("- mu", "+ mu", "4 subtracted `mu` instead of adding it."),
        ("(z.mean() - mu) / se", "z.mean() - mu / se", "4 had its brackets as in `(z.mean() - mu) / se`."),
        ("z.std", "y.std", "3 used `z` in place of the `y` in `y.std(ddof=1)`."),
        ("np.log(y)", "y", "2 took the logarithm of the `y` in `z = y`."),
        ("np.sqrt(len(y))", "len(y)", "3 took the square root of `len(y)`."),
        ("len(y)", "len(y) - 1", "3 had just `len(y)` in place of `len(y) - 1`."),
        ("ddof=1", "", "3 gave `ddof=1` to `std`, so that it divided by n − 1."),
        ("(1 - share)", "share", "4 took 1 minus `share`."),
        ("z.mean() - mu", "z.mean()", "2 subtracted `mu` from `np.log(y)`."),
        ("np.log(y)", "np.log(y[0])", "2 used all of `y`, and not `y[0]`."),
    ],
)
def test_a_slip_in_a_formula_is_placed_and_named(right, wrong, words):
    assert slip(f(RIGHT.replace(right, wrong))) == PASSES + words


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        (".dropna()", "", "4 dropped the missing values from `group['age']`."),
        ('group["age"]', 'd["age"]', "4 used `group` in place of the `d` in `d['age']`."),
        ('group["age"]', 'group["year"]', "4 used `age` in place of `year`."),
        ("< limit", "> limit", "5 compared with `<`, and not `>`, in `ages > limit`."),
    ],
)
def test_a_slip_with_a_data_frame_is_placed_and_named(right, wrong, words):
    check = table_of(function("f", "d, limit", GROUPS), GROUP_CASES)
    assert slip(function("f", "d, limit", GROUPS.replace(right, wrong)), check) == PASSES + words


def test_one_of_two_slips_is_named_by_the_part_that_it_spoils():
    cases = CASES.replace("points=6", 'parts=("low", "high")')
    check = table_of(f("return y.min() * share, y.max() + mu"), cases)
    words = "Its `low` would be right in the visible cases if line 2 multiplied by `share` instead of dividing by it."
    assert slip(f("return y.min() / share, 7.7 * np.sin(y).prod()"), check) == words


def test_nothing_is_said_of_a_right_answer_a_far_one_or_one_that_fails_only_a_hidden_case():
    assert slip(f(RIGHT)) == ""
    assert slip(f("return np.sin(y).sum() * mu")) == ""
    assert slip(f(f"assert len(y) > 2\n{RIGHT}")) == ""


def test_the_slip_takes_the_place_of_a_guess():
    namespace = define(f(RIGHT.replace("ddof=1", "")), define(IMPORTS, {}))
    first = table().try_in(namespace)
    found = first.with_slip(table().find_slip(namespace))
    assert table().leaves_unexplained(first)
    assert "Worth a look" in first.message
    assert ("Worth a look" in found.message, PASSES in found.message, found.score) == (False, True, 0)


def test_the_notebook_and_its_folder_are_left_as_they_were(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = define(f"{IMPORTS}seen = []\ncalls = 0", {})
    body = "global calls\ncalls += 1\nseen.append(mu)\nif mu > 0.5: open('log', 'w')\nreturn y.sum() * share"
    define(f(body), namespace)
    before = dict(namespace)
    assert table().find_slip(namespace) == ""
    assert (namespace, namespace["seen"], list(tmp_path.iterdir())) == (before, [], [])


@pytest.mark.parametrize("drawing", ["plt.plot(y)", "draw(y)"])
def test_an_answer_that_draws_is_not_run_again(drawing):
    namespace = define(f"{IMPORTS}def draw(y): plt.plot(y)", {})
    before = namespace["plt"].get_fignums()
    assert slip(f(f"{drawing}\n{RIGHT.replace('- mu', '+ mu')}"), namespace=namespace) == ""
    assert namespace["plt"].get_fignums() == before


@pytest.mark.parametrize(
    ("cell", "line"),
    [
        ("def note(x): inner(x)\ndef inner(x): seen.append(x)", "note(mu)"),
        ("", "(lambda: seen.append(mu))()"),
        ("class Note:\n    def __init__(self): seen.append(1)", "Note()"),
        ("from matplotlib import pyplot as pl", "pl.figure()"),
        ("import logging", "logging.getLogger().warning(mu)"),
        ("", "stats.norm.rvs()"),
    ],
)
def test_trials_leave_no_trace_through_other_code(cell, line, caplog):
    namespace = define(f"{IMPORTS}seen = []\n{cell}", {})
    before = [], namespace["plt"].get_fignums(), next_shared_draw()
    slip(f(f"{line}\n{RIGHT.replace('.sf(', '.pdf(')}"), namespace=namespace)
    assert (namespace["seen"], namespace["plt"].get_fignums(), next_shared_draw()) == before
    assert not caplog.records


def test_a_match_statement_is_searched_too():
    assert slip(f(f"match mu:\n    case 0: return 0\n{RIGHT.replace('.sf(', '.pdf(')}")).startswith(PASSES)


@pytest.mark.parametrize(
    ("body", "edit"),
    [
        ("import itertools\nreturn next(k for k in itertools.count() if k > 3)", {"k > 3": "k < 0"}),
        ("seen = [1]\nfor k in seen:\n    abs(k)", {"abs(k)": "seen.append(k)"}),
        ("return 10**6", {"6": "10**9"}),
    ],
)
def test_an_endless_loop_or_power_is_given_up(body, edit, monkeypatch):
    monkeypatch.setattr(search, "_OVERRUN", 0.0002)
    found = search._Search(table(), define(f(body), {}))
    changes = {found.draft.twins[old][0]: new for old, new in edit.items()}
    trial = search._Trial(False, 0, table().cases[0], {None})
    assert found._faults_after(Edit(changes, ""), [trial], {None}) == {None}


def test_a_long_column_is_not_edited_since_it_could_be_squared():
    wrong = RIGHT.replace(".sf(", ".pdf(")
    assert slip(f(f"grid = np.zeros(2000)[:, None]\n{wrong}")).startswith(PASSES)
    assert slip(f(f"grid = np.zeros(20000)[:, None]\n{wrong}")) == ""


def test_an_edit_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(search, "SECONDS", 0.2)
    body = "n = 0\nwhile n < 3:\n    try:\n        n += 1\n    except Exception:\n        pass\nreturn n * y.sum()"
    assert slip(f(body)) == ""


def test_no_edit_makes_an_array_fill_the_memory():
    lengths = []

    def counted(values):
        lengths.append(np.size(values))
        return np.sum(values)

    body = "step = 0.001\nn = 4000\nz = np.outer(np.arange(0, 12, step)[:9], np.linspace(0, 1, n)[:9])\n"
    body += "return counted(np.arange(0, 12, step)) + counted(np.linspace(0, mu, n)) + z.sum()"
    slip(f(body), namespace=define(IMPORTS, {"counted": counted}))
    assert len(lengths) > 100
    assert max(lengths) <= 10**7


FORMULAS = st.recursive(
    st.sampled_from(["mu", "share", "y.mean()", "2", "len(y)"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner) | st.builds("np.cos({})".format, inner)
    ),
    max_leaves=5,
)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(FORMULAS, FORMULAS)
def test_any_sum_for_a_difference_is_found(first, second):
    check = table_of(f(f"return {first} - y.max() * {second}"), CASES)
    namespace = define(f(f"return {first} + y.max() * {second}"), define(IMPORTS, {}))
    assume(check.try_in(namespace).score == 0)
    assert check.find_slip(namespace).startswith(PASSES)


def test_each_edit_is_undone():
    source = f(RIGHT)
    draft = Draft(source, "f", [])
    scope = define(IMPORTS, {"_np": np})
    draft.define_watched(scope)
    scope["f"](np.array([1.0, 2.5, 4.0]), 0.3, 0.2)
    edits = [edit for _, edit in search._edits(draft)]
    for edit in edits:
        draft.define_edited(edit, scope)
    assert len(edits) > 500
    assert ast.dump(draft.tree) == ast.dump(ast.parse(source))
