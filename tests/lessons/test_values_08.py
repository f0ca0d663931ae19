"""Lesson 8's reference values, recomputed by quadrature and compared with problem set 8's solutions."""

import math
from statistics import NormalDist

import numpy as np
import pytest
from scipy import integrate, optimize

from coursegrader.authoring.exercises import read_exercises
from helpers import datasets
from tests.course_files import ROOT

EXERCISES = {exercise.name: exercise for exercise in read_exercises(ROOT / "source/ps8/ps8.ipynb")[1]}
SE_50, SE_500 = 4 / math.sqrt(50), 4 / math.sqrt(500)


def solution(name):
    return EXERCISES[name].define(EXERCISES[name].solution_source)[name]


def over_tails(weight, effect, se, alpha=0.05):
    """The integral of weight times the estimate's density, over the significant estimates."""
    cutoff, density = NormalDist(0, se).inv_cdf(1 - alpha / 2), NormalDist(effect, se).pdf
    tails = [(-np.inf, -cutoff), (cutoff, np.inf)]
    return sum(integrate.quad(lambda y: weight(y) * density(y), *tail)[0] for tail in tails)


def power(effect, se, alpha=0.05):
    return over_tails(lambda _: 1, effect, se, alpha)


def given_significant(weight, effect, se, alpha=0.05):
    return over_tails(weight, effect, se, alpha) / power(effect, se, alpha)


BY_QUADRATURE = {
    "power": power,
    "type_s": lambda effect, se: given_significant(lambda y: y * effect < 0, effect, se),
    "exaggeration": lambda effect, se: given_significant(lambda y: abs(y / effect), effect, se),
}


@pytest.mark.parametrize(
    ("name", "effect", "se", "published"),
    [
        ("power", 0.2, SE_50, "0.064439"),
        ("type_s", 0.2, SE_50, "0.160572"),
        ("exaggeration", 0.2, SE_50, "6.702926"),
        ("power", 0.2, SE_500, "0.200956"),
        ("type_s", 0.2, SE_500, "0.005185"),
        ("exaggeration", 0.2, SE_500, "2.250943"),
        # Gelman and Carlin (2014). They simulate the two ratios, and report 77 and 9.7.
        ("type_s", 0.1, 3.28, "0.46"),
        ("exaggeration", 0.1, 3.28, "76.69"),
        ("power", 2, 8.1, "0.06"),
        ("type_s", 2, 8.1, "0.24"),
        ("exaggeration", 2, 8.1, "9.54"),
    ],
)
def test_design_analyses(name, effect, se, published):
    value = BY_QUADRATURE[name](effect, se)
    assert round(value, len(published.partition(".")[2])) == float(published)
    for sign in (1, -1):
        assert solution(name)(sign * effect, se, 0.05) == pytest.approx(value)


def test_overshooting_five_times_the_truth():
    assert given_significant(lambda y: y > 5 * 0.2, 0.2, SE_50) == pytest.approx(0.839428, abs=5e-7)
    assert solution("prob_overshoot")(5, 0.2, SE_50, 0.05) == pytest.approx(0.839428, abs=5e-7)


def test_80_percent_power_needs_3140():
    assert power(0.2, 4 / math.sqrt(3139)) < 0.8 <= power(0.2, 4 / math.sqrt(3140))
    assert solution("sample_size")(0.2, 4, 0.8, 0.05) == 3140


def test_the_textbook_sample_size_is_the_exact_one_in_every_case():
    for case in EXERCISES["sample_size"].table.cases:
        effect, sd, target, alpha = case.arguments.values()
        n = solution("sample_size")(effect, sd, target, alpha)
        assert power(effect, sd / math.sqrt(n), alpha) >= target
        assert n == 1 or power(effect, sd / math.sqrt(n - 1), alpha) < target


def test_eight_of_bems_experiments_succeed_more_often_than_their_power_suggests():
    bem, chance = datasets.bem_experiments(), solution("prob_enough_successes")
    assert sum(bem["d"] / bem["se_d"] > NormalDist().inv_cdf(0.95)) == 8
    assert round(1 / chance(8, 0.2, bem["se_d"], 0.1)) == 8
    assert round(1 / chance(8, 0.1, bem["se_d"], 0.1), -3) == 4000


def test_at_the_corrected_estimate_the_mean_significant_estimate_is_the_one_observed():
    effect = optimize.brentq(lambda effect: given_significant(lambda y: y, effect, 0.1009, 0.1) - 0.19, 0, 0.19)
    assert round(effect, 2) == 0.06
    assert solution("corrected_estimate")(0.19, 0.1009, 0.1) == pytest.approx(effect, rel=1e-5)
