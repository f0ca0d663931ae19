"""For every exercise: right answers pass, and wrong ones lose points and are told why."""

import copy
import re
import signal
from contextlib import contextmanager

import numpy as np
import pytest

from coursegrader.authoring.tabulate import tabulated
from helpers.checks import Check, Question
from helpers.checks.attempt import attempt
from helpers.checks.plain import to_plain
from helpers.checks.tables import read_table
from helpers.checks.targets import Target
from tests.assignments.forms import forms_of
from tests.assignments.mutants import argument_mutants, code_mutants
from tests.assignments.reading import exercises_of
from tests.course_files import ASSIGNMENTS

EXERCISES = {f"{path.stem}-{found.name}": found for path in ASSIGNMENTS for found in exercises_of(path)}


def each(kind):
    chosen = {label: found for label, found in EXERCISES.items() if isinstance(found.table, kind)}
    return pytest.mark.parametrize("exercise", chosen.values(), ids=chosen)


@pytest.fixture(autouse=True)
def in_the_notebooks_folder(exercise):
    with exercise.running():
        yield


def released(exercise):
    hidden = re.compile(r"### BEGIN HIDDEN TESTS.*?### END HIDDEN TESTS", re.DOTALL)
    return read_table(hidden.sub("", exercise.test_cell.source), exercise.folder)


def judged(table, answer):
    return table.try_in({table.name: answer})


def calls(table):
    return [{**call, "picture": False} for call in table.calls()]


def least(exercise, function, plot, variable):
    if exercise.is_variable:
        return variable
    return plot if exercise.table.plot else function


@contextmanager
def cpu_limit(seconds):
    def expire(*_):
        raise TimeoutError

    previous = signal.signal(signal.SIGVTALRM, expire)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.05)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


@each(Check)
def test_the_table_is_what_the_solution_and_the_mistakes_give(exercise):
    fresh = read_table(tabulated(exercise), exercise.folder)
    for stored, computed in zip(exercise.table.cases, fresh.cases, strict=True):
        if isinstance(stored.expected, Target):
            continue  # The tests below try the solution and each mistake on these.
        np.testing.assert_allclose(stored.expected, computed.expected, rtol=1e-6, atol=1e-13)
        assert np.array_equal(stored.within, computed.within)
        for name in exercise.mistakes:
            value = computed.mistaken.get(name, computed.expected)
            if not isinstance(value, Target):
                assert stored.agreement(value, stored.mistaken.get(name, stored.expected)).all(), name


@each(Check)
def test_there_are_enough_cases_and_the_hidden_ones_are_hidden(exercise):
    hidden = [case for case in exercise.table.cases if case.hidden]
    visible = released(exercise).cases
    assert len(visible) >= least(exercise, 2, 1, 0)
    assert len(hidden) >= least(exercise, 3 if "exact" in exercise.answers else 5, 2, 0)
    assert not any(case.hidden for case in visible)
    assert exercise.is_variable or all(case.kind for case in hidden)
    assert len(visible) + len(hidden) == len(exercise.table.cases)
    assert not any(case.packed == shown.packed for case in hidden for shown in visible)
    assert all(isinstance(case.expected, Target) or np.isfinite(case.expected).all() for case in exercise.table.cases)


@each(Check)
def test_differently_written_right_answers_get_full_marks(exercise):
    assert len(exercise.right_answers) >= least(exercise, 2, 2, 1)
    assert judged(released(exercise), exercise.solution()).score == exercise.table.points
    for name, answer in {"solution": exercise.solution(), **exercise.right_answers}.items():
        verdict = judged(exercise.table, answer)
        assert verdict.score == exercise.table.points, (name, verdict)


@each(Check)
def test_every_allowed_form_of_result_gets_full_marks(exercise):
    solution = exercise.solution()
    solve = (lambda: solution) if exercise.is_variable else solution
    for name, form in forms_of(exercise.table).items():
        verdict = judged(exercise.table, lambda *arguments, form=form: form(solve(*arguments)))
        assert verdict.score == exercise.table.points, (name, verdict)


@each(Check)
def test_each_mistake_loses_points_and_gets_its_own_hint(exercise):
    visible = released(exercise)
    assert len(visible.hints if visible.cases else exercise.mistakes) >= least(exercise, 3, 2, 1)
    assert len({hint for hint, _ in exercise.table.hints.values()}) == len(exercise.mistakes)
    for name, mistake in exercise.mistakes.items():
        verdict = judged(exercise.table, mistake)
        assert (verdict.cause, verdict.score < exercise.table.points) == (name, True), (name, verdict)
        assert exercise.table.hints[name][0] in verdict.message
        early = judged(visible, mistake)
        if name in visible.hints and visible.cases:
            assert early.cause == name, (name, early)
        else:
            assert early.cause not in visible.hints, (name, early)


@each(Check)
def test_constants_and_copies_of_the_visible_values_earn_nothing(exercise):
    table = exercise.table
    for constant in [np.nan, "", None] if exercise.is_variable else [0, 1, 0.5, np.nan, True, "", {}]:
        assert judged(table, lambda *_, constant=constant: constant).score == 0, constant
    if exercise.is_variable:
        return
    results = attempt({table.name: exercise.solution()}, table.name, calls(table))
    for copied, origin in zip(results.outcomes, table.cases, strict=True):
        lookup = copy.copy(results)
        pairs = zip(table.cases, results.outcomes, strict=True)
        lookup.outcomes = [copied if case.hidden or origin.hidden else outcome for case, outcome in pairs]
        assert table.judge(lookup).score == 0


@each(Check)
def test_mutants_of_the_solution_lose_points_unless_equivalent(exercise, record_property):
    table = exercise.table
    right = attempt({table.name: exercise.solution()}, table.name, calls(table))
    passes = {}

    def try_mutant(key, label, namespace, mutant_calls):
        """The first case alone catches most mutants, in a fraction of the time."""
        for number in sorted({1, len(mutant_calls)}):
            with cpu_limit(2):
                tried = attempt(namespace, table.name, mutant_calls[:number])
            tried.outcomes += right.outcomes[number:]
            if table.judge(tried).score < table.points:
                passes[key] = label, False
                return
        only_restyled = table.plot and to_plain(tried)["outcomes"] == to_plain(right)["outcomes"]
        if not only_restyled:
            passes[key] = label, True

    # A plot's numbers are mostly sizes, widths and grids, which are the student's to choose.
    for label, source in code_mutants(exercise.solution_source, numbers=not table.plot):
        try:
            namespace = exercise.define(source)
        except Exception:  # A variable's mutant runs as it is defined.
            namespace = {}
        try_mutant(source, label, namespace, calls(table))
    for label, spoil in argument_mutants(table.cases[0]):
        spoilt = [{**call, "arguments": spoil(call["arguments"])} for call in calls(table)]
        try_mutant(label, label, {table.name: exercise.solution()}, spoilt)
    survivors = [label for label, passed in passes.values() if passed]
    record_property("mutants", (len(passes), len(survivors)))
    assert set(survivors) == set(exercise.answers.get("equivalent", {}))


@each(Question)
def test_each_option_of_a_question_is_explained_and_only_one_scores(exercise):
    question = exercise.table
    assert [exercise.solution()()] == question.keys
    assert len(set(question.explanations.values())) == len(question.options) >= 4
    for option in question.options:
        verdict = judged(question, lambda option=option: option)
        assert verdict.score == (question.points if option in question.keys else 0)
        assert question.explanations[option] in verdict.message
        assert judged(released(exercise), lambda option=option: option).score == question.points
    assert not released(exercise).explanations
