"""For every exercise: right answers pass, and wrong ones lose points and are told why."""

import copy
import re
import signal
from contextlib import contextmanager
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from coursegrader.authoring.exercises import read_exercises
from coursegrader.authoring.tabulate import tabulated
from helpers.checks import Check, Question
from helpers.checks.attempt import attempt
from helpers.checks.tables import read_table
from tests.assignments.mutants import argument_mutants, code_mutants
from tests.course_files import ASSIGNMENTS

EXERCISES = {f"{path.stem}-{found.name}": found for path in ASSIGNMENTS for found in read_exercises(path)[1]}


def each(kind):
    chosen = {label: found for label, found in EXERCISES.items() if isinstance(found.table, kind)}
    return pytest.mark.parametrize("exercise", chosen.values(), ids=chosen)


def released(exercise):
    hidden = re.compile(r"### BEGIN HIDDEN TESTS.*?### END HIDDEN TESTS", re.DOTALL)
    return read_table(hidden.sub("", exercise.test_cell.source))


def solution(exercise):
    return exercise.define(exercise.solution_source)[exercise.name]


def judged(table, answer):
    return table.try_in({table.name: answer})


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
    fresh = read_table(tabulated(exercise))
    for stored, computed in zip(exercise.table.cases, fresh.cases, strict=True):
        np.testing.assert_allclose(stored.expected, computed.expected, rtol=1e-6, atol=1e-13)
        assert np.array_equal(stored.within, computed.within)
        for name in exercise.mistakes:
            value = computed.mistaken.get(name, computed.expected)
            assert stored.agreement(value, stored.mistaken.get(name, stored.expected)).all(), name


@each(Check)
def test_there_are_enough_cases_and_the_hidden_ones_are_hidden(exercise):
    hidden = [case for case in exercise.table.cases if case.hidden]
    visible = released(exercise).cases
    assert len(visible) >= 2
    assert len(hidden) >= (3 if "exact" in exercise.answers else 5)
    assert not any(case.hidden for case in visible)
    assert len(visible) + len(hidden) == len(exercise.table.cases)
    assert not any(case.packed == shown.packed for case in hidden for shown in visible)
    assert all(np.isfinite(case.expected).all() for case in exercise.table.cases)


@each(Check)
def test_differently_written_right_answers_get_full_marks(exercise):
    assert len(exercise.right_answers) >= 2
    for name, answer in {"solution": solution(exercise), **exercise.right_answers}.items():
        for table in (exercise.table, released(exercise)):
            verdict = judged(table, answer)
            assert verdict.score == table.points, (name, verdict)


def as_fractions(value):
    return [as_fractions(item) for item in value] if value.ndim else Fraction(value.item())


def noisily(value):
    print("checking", value)
    np.log(np.zeros(1))
    return value


FORMS = {
    "list or float": lambda value: value.tolist(),
    "tuple or NumPy scalar": lambda value: tuple(value) if value.ndim else value[()],
    "array or 0-d array": lambda value: value,
    "pandas": lambda value: pd.DataFrame(value) if value.ndim == 2 else pd.Series(value),
    "Fraction": as_fractions,
    "prints and warnings": noisily,
}


@each(Check)
def test_every_allowed_form_of_result_gets_full_marks(exercise):
    solve = solution(exercise)
    for name, form in FORMS.items():
        verdict = judged(exercise.table, lambda *arguments, form=form: form(np.asarray(solve(*arguments), float)))
        assert verdict.score == exercise.table.points, (name, verdict)


@each(Check)
def test_each_mistake_loses_points_and_gets_its_own_hint(exercise):
    visible = released(exercise)
    assert len(visible.hints) >= 3
    assert len({hint for hint, _ in exercise.table.hints.values()}) == len(exercise.mistakes)
    for name, mistake in exercise.mistakes.items():
        verdict = judged(exercise.table, mistake)
        assert (verdict.cause, verdict.score < exercise.table.points) == (name, True), (name, verdict)
        assert exercise.table.hints[name][0] in verdict.message
        early = judged(visible, mistake)
        assert early.cause == name if name in visible.hints else early.cause not in visible.hints, (
            name,
            early,
        )


@each(Check)
def test_constants_and_copies_of_the_visible_values_earn_nothing(exercise):
    table = exercise.table
    results = attempt({table.name: solution(exercise)}, table.name, table.calls())
    for constant in [0, 1, 0.5, np.nan, True, *(outcome.numbers for outcome in results.outcomes)]:
        assert judged(table, lambda *_, constant=constant: constant).score == 0, constant
    for copied in results.outcomes[: len(released(exercise).cases)]:
        lookup = copy.copy(results)
        lookup.outcomes = [copied if c.hidden else o for c, o in zip(table.cases, results.outcomes, strict=True)]
        assert table.judge(lookup).score == 0


@each(Check)
def test_mutants_of_the_solution_lose_points_unless_equivalent(exercise, record_property):
    table = exercise.table
    passes = {}
    for label, source in code_mutants(exercise.solution_source):
        with cpu_limit(2):
            tried = attempt(exercise.define(source), table.name, table.calls())
        passes[source] = label, table.judge(tried).score == table.points
    for label, spoil in argument_mutants(list(table.cases[0].arguments), table.cases[0].packed):
        with cpu_limit(2):
            tried = attempt({table.name: solution(exercise)}, table.name, [spoil(call) for call in table.calls()])
        passes[label] = label, table.judge(tried).score == table.points
    survivors = [label for label, passed in passes.values() if passed]
    record_property("mutants", (len(passes), len(survivors)))
    assert set(survivors) == set(exercise.answers.get("equivalent", {}))


@each(Question)
def test_each_option_of_a_question_is_explained_and_only_one_scores(exercise):
    question = exercise.table
    assert solution(exercise)() == question.key
    assert len(set(question.explanations.values())) == len(question.options) >= 4
    for option in question.options:
        verdict = judged(question, lambda option=option: option)
        assert verdict.score == (question.points if option == question.key else 0)
        assert question.explanations[option] in verdict.message
        assert judged(released(exercise), lambda option=option: option).score == question.points
    assert not released(exercise).explanations
