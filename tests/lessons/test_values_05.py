"""Lesson 5's reference values, recomputed by listing every sequence of rolls."""

from fractions import Fraction
from itertools import product
from statistics import NormalDist, fmean, pstdev

import pytest

from coursegrader.authoring.exercises import read_exercises
from helpers import datasets
from tests.course_files import ROOT

EIGHT_ROLLS = list(product([0, 1], repeat=8))


@pytest.fixture(scope="module")
def solutions():
    exercises = read_exercises(ROOT / "source/ps5/ps5.ipynb")[1]
    return {exercise.name: exercise.define(exercise.solution_source)[exercise.name] for exercise in exercises}


def chance(rolls, theta):
    return theta ** sum(rolls) * (1 - theta) ** rolls.count(0)


def wald_95(rolls):
    margin = NormalDist().inv_cdf(0.975) * pstdev(rolls) / len(rolls) ** 0.5
    return fmean(rolls) - margin, fmean(rolls) + margin


def published(value):
    return pytest.approx(value, abs=5e-6)


def test_the_wald_interval_for_five_of_eight(solutions):
    assert wald_95([1] * 5 + [0] * 3) == published((0.28953, 0.96047))
    assert solutions["wald_interval"](5, 8, 0.95) == published((0.28953, 0.96047))


def test_its_coverage_at_five_eighths(solutions):
    intervals = {rolls: wald_95(rolls) for rolls in EIGHT_ROLLS}
    coverage = sum(chance(rolls, 5 / 8) for rolls, (low, high) in intervals.items() if low <= 5 / 8 <= high)
    assert coverage == published(0.82894)
    assert solutions["wald_coverage"](5 / 8, 8, 0.95) == published(0.82894)


def test_with_eight_rolls_the_wald_interval_never_keeps_its_promise(solutions):
    assert max(solutions["wald_coverage"](k / 1000, 8, 0.95) for k in range(1, 1000)) < 0.95


def test_the_one_sided_p_value(solutions):
    assert fmean(sum(rolls) >= 5 for rolls in EIGHT_ROLLS) == 93 / 256 == published(0.36328)
    assert solutions["binomial_p_value"](5, 8, 0.5) == published(0.36328)


def test_the_plug_in_chance_for_bob(solutions):
    endings = product([0, 1], repeat=3)
    assert sum(chance(rolls, Fraction(5, 8)) for rolls in endings if 5 + sum(rolls) < 6) == Fraction(27, 512)
    assert solutions["plug_in_bob_wins"](5, 3, 6) == pytest.approx(27 / 512)


def test_the_share_of_fractures(solutions):
    fractures = [int(diagnosis == "fracture") for diagnosis in datasets.wall_punches()["diagnosis"]]
    assert (sum(fractures), len(fractures)) == (144, 318)
    assert wald_95(fractures) == pytest.approx((0.398, 0.508), abs=5e-4)
    assert solutions["wald_interval"](144, 318, 0.95) == pytest.approx(wald_95(fractures))
