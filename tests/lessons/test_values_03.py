"""The taxi example's reference values, recomputed without the conjugate formulas, and problem set 3's solutions."""

import math

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from coursegrader.authoring.exercises import read_exercises
from helpers import datasets
from tests.course_files import ROOT

MONDAY, TUESDAY = slice(46), slice(46, 78)


@pytest.fixture(scope="module")
def solutions():
    _, exercises = read_exercises(ROOT / "source/ps3/ps3.ipynb")
    return {exercise.name: exercise.define(exercise.solution_source)[exercise.name] for exercise in exercises}


def likelihood(rate):
    return rate * math.exp(-7 * rate)


def posterior_mean_of(function, upper=np.inf):
    """The integral of `function` against the posterior from a Gamma(3, rate 10) prior and one wait of 7."""

    def product(rate):
        return rate**2 * math.exp(-10 * rate) * likelihood(rate)

    area = integrate.quad(product, 0, np.inf)[0]
    return integrate.quad(lambda rate: function(rate) * product(rate), 0, upper)[0] / area


def test_the_mle_of_one_wait(solutions):
    found = optimize.minimize_scalar(lambda rate: -likelihood(rate), bounds=(0, 2)).x
    assert [found, solutions["exponential_mle"](np.array([7.0]))] == pytest.approx([1 / 7] * 2, abs=1e-5)


def test_the_posterior_and_its_summaries(solutions):
    mean = posterior_mean_of(lambda rate: rate)
    sd = math.sqrt(posterior_mean_of(lambda rate: (rate - mean) ** 2))
    wait = posterior_mean_of(lambda rate: 1 / rate)
    assert (mean, sd) == pytest.approx((0.235294, 0.117647), abs=5e-7)
    assert wait == pytest.approx(5.667, abs=5e-4)
    assert solutions["gamma_summary"](4, 17) == pytest.approx((mean, sd, wait))
    assert solutions["gamma_prior"](mean, sd) == pytest.approx((4, 17))
    assert solutions["gamma_posterior"](3, 10, np.array([7.0])) == (4, 17)


def test_the_credible_interval(solutions):
    def quantile(area):
        return optimize.brentq(lambda limit: posterior_mean_of(lambda _: 1, limit) - area, 0, 2)

    for interval in ([quantile(0.025), quantile(0.975)], solutions["gamma_interval"](4, 17, 0.95)):
        assert interval == pytest.approx([0.06411, 0.51572], abs=5e-6)


def test_the_chance_of_waiting_over_ten_minutes(solutions):
    for chance in (posterior_mean_of(lambda rate: math.exp(-10 * rate)), solutions["prob_wait_exceeds"](10, 4, 17)):
        assert chance == pytest.approx(0.15716, abs=5e-6)


def test_giving_up_multiplies_the_posterior_by_the_chance_of_no_taxi(solutions):
    mean = posterior_mean_of(lambda rate: rate * math.exp(-5 * rate)) / posterior_mean_of(lambda r: math.exp(-5 * r))
    shape, rate = solutions["censored_posterior"](3, 10, np.array([7.0, 5.0]), np.array([True, False]))
    assert shape / rate == pytest.approx(mean)


def test_the_real_gaps(solutions):
    waits, all_gaps = datasets.taxi_waits(), datasets.taxi_waits(all_hours=True)
    assert (len(datasets.taxi_pickups()), len(waits), round(60 * waits.sum())) == (2028, 887, 623_767)
    assert [waits.mean(), 1 / solutions["exponential_mle"](waits)] == pytest.approx([11.7205] * 2, abs=5e-5)
    assert [stats.variation(waits), stats.variation(all_gaps)] == pytest.approx([1.04, 2.53], abs=5e-3)


def test_the_results_that_the_prompts_quote(solutions):
    waits = datasets.taxi_waits()
    gaps = waits[MONDAY]
    monday, tuesday = (solutions["gamma_posterior"](3, 10, waits[day]) for day in (MONDAY, TUESDAY))
    assert (*monday, *tuesday) == pytest.approx((49, 566.55, 35, 588.37), abs=5e-3)
    assert round(solutions["exponential_mle"](gaps), 3) == 0.083
    assert np.round(solutions["gamma_summary"](*monday), 3).tolist() == [0.086, 0.012, 11.803]
    assert np.round(solutions["gamma_interval"](*monday, 0.9), 3).tolist() == [0.067, 0.108]
    assert round(solutions["prob_wait_exceeds"](20, *monday), 2) == 0.18
    assert round(np.mean(waits[MONDAY.stop :] > 20), 2) == 0.17
    assert round(solutions["prob_busier"](*monday, *tuesday), 2) == 0.96
    censored = solutions["censored_posterior"](3, 10, gaps.clip(max=15), gaps <= 15)
    dropped = solutions["gamma_posterior"](3, 10, gaps[gaps <= 15])
    assert [round(shape / rate, 3) for shape, rate in (censored, dropped)] == [0.104, 0.209]


def test_the_band_of_daily_counts_in_the_figure(solutions):
    shape, rate = solutions["gamma_posterior"](3, 10, datasets.taxi_waits())
    assert stats.nbinom.interval(0.95, shape, rate / (rate + 600)) == (37, 66)
