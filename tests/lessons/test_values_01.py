"""The reference values of lesson 1 and problem set 1, each recomputed by another method."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, optimize, stats

from coursegrader.authoring.exercises import read_exercises
from helpers import datasets
from helpers.figures.likelihood import contour_levels
from tests.course_files import ROOT

AGES = datasets.wall_punch_ages()
LECTURE_FIT = (3.099, 0.379)
OUR_FIT = (3.115, 0.368)
EDGES = np.array([0, 15, 20, 25, 35, 45, np.inf])
COUNTS = np.array([35, 94, 56, 89, 28, 16])


@pytest.fixture(scope="module")
def solutions():
    exercises = read_exercises(ROOT / "source/ps1/ps1.ipynb")[1]
    return {exercise.name: exercise.define(exercise.solution_source)[exercise.name] for exercise in exercises}


def density(y, mu, sigma):
    return math.exp(-((math.log(y) - mu) ** 2) / (2 * sigma**2)) / (y * sigma * math.sqrt(2 * math.pi))


def area(low, high, mu, sigma):
    return integrate.quad(density, low, high, args=(mu, sigma))[0]


def loglik(mu, sigma, y=AGES):
    return math.fsum(math.log(density(value, mu, sigma)) for value in y)


def maximise(function, start):
    found = optimize.minimize(lambda x: -function(*x), start, method="Nelder-Mead", options={"xatol": 1e-7})
    return found.x, -found.fun


def test_the_patients_are_those_described():
    patients = datasets.wall_punches()
    assert (len(AGES), AGES.min(), AGES.max(), AGES.sum()) == (318, 9, 58, 7690)
    assert patients["sex"].value_counts().to_dict() == {"male": 223, "female": 95}
    assert (patients["diagnosis"] == "fracture").sum() == 144


def test_mean_median_and_mode_of_the_lectures_fit(solutions):
    mean = integrate.quad(lambda y: y * density(y, *LECTURE_FIT), 0, np.inf)[0]
    median = optimize.brentq(lambda y: area(0, y, *LECTURE_FIT) - 0.5, 10, 40)
    mode = optimize.minimize_scalar(lambda y: -density(y, *LECTURE_FIT), bounds=(10, 40)).x
    assert (mean, median, mode) == approx((23.827, 22.176, 19.209), abs=5e-4)
    assert solutions["lognormal_mean"](*LECTURE_FIT) == approx(mean)


def test_the_summit():
    assert maximise(loglik, (3, 0.4))[0] == approx((3.11545, 0.36831), abs=5e-6)


@pytest.mark.parametrize(
    ("mu", "sigma", "y", "published"),
    [
        (3.11545, 0.36831, AGES, -1124.312),
        (*LECTURE_FIT, AGES, -1124.867),
        (4, 0.2, AGES, -4420.492),
        (*LECTURE_FIT, [14, 17, 19, 22, 25, 31, 46], -24.990),
    ],
)
def test_log_likelihoods(solutions, mu, sigma, y, published):
    assert loglik(mu, sigma, y) == approx(published, abs=5e-4)
    assert solutions["lognormal_loglik"](mu, sigma, y) == approx(published, abs=5e-4)
    assert solutions["loglik_surface"]([1, mu], [sigma, 2, 3], y)[1, 0] == approx(published, abs=5e-4)


def test_the_plain_product_underflows_but_the_ratio_survives(solutions):
    assert math.prod(density(age, *OUR_FIT) for age in AGES) == 0
    ratio = math.prod(density(age, *OUR_FIT) / density(age, *LECTURE_FIT) for age in AGES)
    assert ratio == approx(1.7, abs=0.05)
    assert solutions["likelihood_ratio"](*OUR_FIT, *LECTURE_FIT, AGES) == approx(ratio)


def test_the_model_expects_too_few_teenagers(solutions):
    assert np.mean((AGES >= 13) & (AGES < 20)) == approx(0.37, abs=0.005)
    assert area(13, 20, *OUR_FIT) == approx(0.31, abs=0.005)
    assert solutions["lognormal_share"](*OUR_FIT, 13, 20) == approx(area(13, 20, *OUR_FIT))


def test_the_likelihood_interval_of_the_slice(solutions):
    mus = np.linspace(3.04, 3.18, 8)
    logliks = np.array([loglik(mu, OUR_FIT[1]) for mu in mus])
    assert solutions["likelihood_interval"](mus, logliks, 1 / 8) == approx((3.08, 3.14))


def test_the_best_weibull(solutions):
    shape, _, scale = stats.weibull_min.fit(AGES, floc=0)
    assert (round(shape, 2), round(scale, 1)) == (2.64, 27.2)
    assert solutions["weibull_loglik"](shape, scale, AGES) == approx(-1159.0, abs=0.05)


def test_the_bands_recover_the_fit(solutions):
    assert np.histogram(AGES, EDGES)[0].tolist() == COUNTS.tolist()
    best, _ = maximise(lambda mu, sigma: solutions["grouped_loglik"](mu, sigma, EDGES, COUNTS), OUR_FIT)
    assert best == approx((3.14, 0.39), abs=0.005)


@pytest.mark.parametrize("n", [10, 20, 95, 318])
def test_the_contour_map_rings_the_summit_at_any_sample_size(n):
    logs = np.log(AGES[:n])
    levels = contour_levels(loglik(logs.mean(), logs.std(), AGES[:n]), n)
    top_edge = loglik(logs.mean(), 2, AGES[:n])
    assert np.sum(levels > top_edge) >= 4


def test_the_scores_in_the_questions():
    assert loglik(OUR_FIT[0] - math.log(100), OUR_FIT[1], AGES / 100) == approx(340, abs=0.5)
    waits = datasets.taxi_waits()
    best, score = maximise(lambda mu, sigma: loglik(mu, sigma, waits), (2, 1.2))
    assert best == approx((1.90, 1.26), abs=0.005)
    assert score == approx(-3147, abs=0.5)
    assert area(60, np.inf, *best) > 3 * np.mean(waits > 60)
