"""Lesson 4's reference values, by methods other than the lesson's, and problem set 4's solutions against them."""

import ast

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from coursegrader.authoring.exercises import read_exercises
from helpers import datasets
from tests.course_files import ROOT

NOTEBOOK, EXERCISES = read_exercises(ROOT / "source/ps4/ps4.ipynb")
SOLVE = {exercise.name: exercise.define(exercise.solution_source)[exercise.name] for exercise in EXERCISES}
RATES = np.linspace(0.0001, 3, 30_000)


def moments(kernel, low=0, high=np.inf):
    area, first, second = (integrate.quad(lambda x, k=k: x**k * kernel(x), low, high, epsabs=0)[0] for k in range(3))
    return first / area, np.sqrt(second / area - (first / area) ** 2)


def taxi_masses():
    return SOLVE["grid_posterior"](stats.gamma.logpdf(RATES, 3, scale=1 / 10), stats.expon.logpdf(7, scale=1 / RATES))


def test_quadrature_and_the_grid_give_the_conjugate_taxi_posterior():
    published = pytest.approx((0.235294, 0.117647), abs=5e-7)
    assert moments(lambda rate: rate**2 * np.exp(-10 * rate) * rate * np.exp(-7 * rate)) == published
    masses = taxi_masses()
    assert (RATES @ masses, np.sqrt((RATES - RATES @ masses) ** 2 @ masses)) == published
    assert RATES[np.searchsorted(masses.cumsum(), [0.025, 0.975])] == pytest.approx([0.06411, 0.51572], abs=1e-4)


def test_metropolis_gives_the_conjugate_taxi_posterior():
    def log_density(rate):
        return 3 * np.log(rate) - 17 * rate if rate > 0 else -np.inf

    draws = SOLVE["metropolis"](log_density, 0.6, 0.25, 100_000, np.random.default_rng(0))[1000:]
    assert (draws.mean(), draws.std()) == pytest.approx((0.235294, 0.117647), abs=0.005)
    assert np.quantile(draws, [0.025, 0.975]) == pytest.approx([0.06411, 0.51572], rel=0.05)


def test_the_densest_interval_is_the_shortest():
    def ends(left_out):
        return special.gammaincinv(4, [left_out, left_out + 0.95]) / 17

    shortest = ends(optimize.minimize_scalar(lambda left_out: np.ptp(ends(left_out)), bounds=(0, 0.05)).x)
    assert shortest == pytest.approx([0.04, 0.47], abs=0.005)
    assert SOLVE["densest_interval"](RATES, taxi_masses(), 0.95) == pytest.approx(shortest, abs=2e-4)


def test_reweighting_gives_the_posterior_mean_under_the_lognormal_prior():
    old, new = stats.gamma(3, scale=1 / 10), stats.lognorm(0.7, scale=0.25)
    mean, _ = moments(lambda rate: np.exp(-7 * rate - np.log(rate / 0.25) ** 2 / 0.98))
    draws = stats.gamma.ppf((np.arange(5000) + 0.5) / 5000, 4, scale=1 / 17)
    assert mean == pytest.approx(0.2201, abs=5e-5)
    assert SOLVE["reweighted_mean"](draws, old.logpdf, new.logpdf) == pytest.approx(mean, rel=1e-3)


def test_the_wall_punch_posterior_matches_the_mle_and_its_standard_errors():
    mus, sigmas = np.linspace(3, 3.23, 47), np.linspace(0.3, 0.46, 33)
    log_lik = stats.lognorm.logpdf(datasets.wall_punch_ages(), sigmas[:, None], scale=np.exp(mus)[:, None, None])
    log_prior = stats.norm.logpdf(mus, 3.4, 0.5)[:, None] + stats.expon.logpdf(sigmas, scale=1 / 2)
    masses = SOLVE["grid_posterior"](log_prior.ravel(), log_lik.sum(axis=2).ravel()).reshape(log_prior.shape)
    for values, marginal, mle, se in [(mus, masses.sum(1), 3.11545, 0.02065), (sigmas, masses.sum(0), 0.36831, 0.0146)]:
        assert values @ marginal == pytest.approx(mle, abs=se / 5)
        assert np.sqrt((values - values @ marginal) ** 2 @ marginal) == pytest.approx(se, rel=0.02)
    assert SOLVE["mean_age_posterior"](mus, sigmas, masses) == pytest.approx((24.16, 0.52), abs=0.01)


def test_the_survey_posterior_is_a_signed_mixture_of_gammas():
    waits = datasets.taxi_waits()[:12]
    assert (waits <= 5).sum() == 5
    assert stats.gamma.stats(15, scale=1 / (10 + waits.sum())) == pytest.approx((0.109, 0.028**2), rel=0.02)
    k = np.arange(6)  # The binomial expansion of (1 - exp(-5λ))^5.
    area, first, second = (
        special.gamma(3 + power) * np.sum((-1) ** k * special.comb(5, k) / (10 + 5.0 * (7 + k)) ** (3 + power))
        for power in range(3)
    )
    expected = first / area, np.sqrt(second / area - (first / area) ** 2)
    assert SOLVE["survey_posterior"](5, 12, 5, 3, 10) == pytest.approx(expected, rel=1e-6)


def test_the_intervals_in_the_figure_come_from_the_data():
    source = next(cell.source for cell in NOTEBOOK.cells if cell.id == "figure")
    drawn = ast.literal_eval(ast.parse(source).body[0].value)
    fractures = (datasets.wall_punches()["diagnosis"] == "fracture").to_numpy()
    assert (fractures.sum(), len(fractures)) == (144, 318)
    thetas = (np.arange(20_000) + 0.5) / 20_000
    priors = [stats.uniform(0, 1), stats.norm(0.2, 0.04), stats.uniform(0, 0.3)]
    for prior, by_size in zip(priors, drawn.values(), strict=True):
        for n, interval in by_size.items():
            masses = SOLVE["grid_posterior"](prior.logpdf(thetas), stats.binom.logpmf(fractures[:n].sum(), n, thetas))
            assert thetas[np.searchsorted(masses.cumsum(), [0.025, 0.975])] == pytest.approx(interval, abs=6e-4)
