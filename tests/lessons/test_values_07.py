"""The published values behind lesson 7, recomputed by other methods and compared with problem set 7's solutions."""

import math
import statistics
from fractions import Fraction

import numpy as np
import pytest
from scipy import integrate, stats

from coursegrader.authoring.exercises import read_exercises
from helpers import datasets
from tests.course_files import ROOT


@pytest.fixture(scope="module")
def solutions():
    _, exercises = read_exercises(ROOT / "source/ps7/ps7.ipynb")
    return {exercise.name: exercise.define(exercise.solution_source)[exercise.name] for exercise in exercises}


def exact_upper_tail(hits, trials):
    return sum(math.comb(trials, k) for k in range(hits, trials + 1)) / 2**trials


def t_upper_tail(t, df):
    def kernel(x):
        return (1 + x * x / df) ** (-(df + 1) / 2)

    return integrate.quad(kernel, t, np.inf)[0] / integrate.quad(kernel, -np.inf, np.inf)[0]


def test_a_positive_test_for_a_rare_disease(solutions):
    sick, healthy = 100, 99_900
    positives = np.repeat([True, False], [sick * 19 // 20, healthy // 20])
    published = pytest.approx(0.018664, abs=5e-7)
    assert positives.mean() == published
    assert solutions["prob_disease_given_positive"](0.001, 0.05, 0.05) == published
    assert solutions["prob_disease_after_tests"](0.001, 0.05, 0.05, 1, 0) == published


def test_bems_pooled_counts_and_their_p_value():
    people = datasets.bem_participants()
    assert (people["erotic_hits"].sum(), people["erotic_trials"].sum()) == (826, 1560)
    assert exact_upper_tail(826, 1560) == pytest.approx(0.010597, abs=5e-7)
    assert exact_upper_tail(53, 100) == pytest.approx(0.31, abs=5e-3)


def test_bems_t_test(solutions):
    people = datasets.bem_participants()
    rates = (people["erotic_hits"] / people["erotic_trials"]).tolist()
    t = (statistics.fmean(rates) - 0.5) / statistics.stdev(rates) * math.sqrt(len(rates))
    assert statistics.fmean(rates) == pytest.approx(0.53139, abs=5e-6)
    assert statistics.fmean(people["control_hits"] / people["control_trials"]) == pytest.approx(0.4983, abs=5e-5)
    assert t == pytest.approx(2.513, abs=5e-4)
    published = pytest.approx(0.00679, abs=5e-6)
    assert t_upper_tail(t, 99) == published
    assert solutions["t_test_p_value"](np.array(rates), 0.5) == published


def test_bems_bayes_factor_for_a_uniform_alternative(solutions):
    # A uniform prior makes each of the 1,561 possible counts equally likely.
    factor = float(Fraction(1, 1561) / Fraction(math.comb(1560, 826), 2**1560))
    published = pytest.approx(0.47795, abs=5e-6)
    assert factor == published
    assert solutions["binomial_bayes_factor"](826, 1560, 1, 1) == published
    assert solutions["prob_effect_after_studies"]([826], [1560], 1, 1, 0.5) == pytest.approx(factor / (1 + factor))


def test_eight_of_bems_nine_experiments_are_significant():
    experiments = datasets.bem_experiments()
    assert (len(experiments), experiments["n"].sum()) == (9, 1046)
    assert sum(t_upper_tail(row.t, row.df) <= 0.05 for row in experiments.itertuples()) == 8


def test_the_participants_who_would_pass_for_gifted(solutions):
    people = datasets.bem_participants()
    assert sum(exact_upper_tail(row.erotic_hits, row.erotic_trials) <= 0.05 for row in people.itertuples()) == 5
    rates = np.repeat([exact_upper_tail(10, 12), exact_upper_tail(13, 18)], [40, 60])
    assert rates.sum() == pytest.approx(3.7, abs=0.05)
    found = solutions["chance_of_a_finding"](people["erotic_trials"].to_numpy(), 0.05)
    assert found == pytest.approx(1 - np.prod(1 - rates))


def test_the_pooled_recall_replications(solutions):
    summaries = datasets.ritchie_replications()[["mean_dr_percent", "sd_dr_percent", "n"]].to_numpy()
    scores = np.concatenate([mean + sd * stats.zscore(np.arange(n), ddof=1) for mean, sd, n in summaries])
    t = scores.mean() / stats.sem(scores)
    published = pytest.approx((-0.97, 0.83), abs=5e-3)
    assert len(scores) == 150
    assert (t, t_upper_tail(t, 149)) == published
    assert solutions["pooled_t_test"](*summaries.T) == published
