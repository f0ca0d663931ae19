"""What lesson 9 computes, against reference values and methods that it does not use."""

import numpy as np
import pytest
from scipy import integrate, special, stats
from statsmodels.tools import numdiff

from tests.lessons.running import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("09_logistic_regression")


def test_the_fit_has_the_reference_values(lesson):
    assert (lesson.y.sum(), len(lesson.y)) == (393, 944)
    assert lesson.beta_hat == pytest.approx([-8.18201, 1.22148, 0.00625, 0.16668, 0.07690], abs=5e-6)
    assert lesson.se[1] == pytest.approx(0.07922, abs=5e-6)
    assert lesson.loglik(lesson.X @ lesson.beta_hat, lesson.y) == pytest.approx(-426.380, abs=5e-4)


def test_the_derived_formulas_are_the_bernoulli_likelihood_and_its_derivatives(lesson):
    def bernoulli(beta):
        return stats.bernoulli.logpmf(lesson.y, special.expit(lesson.X @ beta)).sum()

    beta = 0.8 * lesson.beta_hat
    assert lesson.loglik(lesson.X @ beta, lesson.y) == pytest.approx(bernoulli(beta))
    slopes = numdiff.approx_fprime(beta, bernoulli, centered=True)
    assert lesson.score(beta, lesson.X, lesson.y) == pytest.approx(slopes, rel=1e-4)
    assert lesson.information(beta, lesson.X) == pytest.approx(-numdiff.approx_hess(beta, bernoulli), rel=1e-3)


def test_the_delta_method_matches_a_numerical_gradient_and_the_simulation(lesson):
    gradient = numdiff.approx_fprime(lesson.beta_hat, lesson.first_difference, centered=True).ravel()
    se = np.sqrt(gradient @ lesson.model.cov_params().to_numpy() @ gradient)
    assert lesson.delta.std() == pytest.approx(se, rel=1e-5)
    assert lesson.differences.std() == pytest.approx(se, rel=0.02)
    assert lesson.difference == pytest.approx(np.diff(lesson.model.predict(lesson.pair))[0])


def test_every_calibration_dot_is_on_its_bar(lesson):
    assert len(lesson.bins) == 10
    assert (abs(lesson.bins["actual"] - lesson.bins["predicted"]) < 2 * lesson.noise).all()


def test_the_posterior_under_separation_matches_quadrature(lesson):
    signs, intercepts = 2 * lesson.y_few - 1, np.linspace(-16, 16, 201)
    assert lesson.x_few[signs < 0].max() < lesson.x_few[signs > 0].min()

    def marginal(slope):
        likelihood = special.expit(signs * (intercepts[:, None] + slope * lesson.x_few)).prod(axis=1)
        return integrate.simpson(likelihood * np.exp(-(intercepts**2 + slope**2) / 8), x=intercepts)

    area = integrate.quad(marginal, -16, 16)[0]
    mean = integrate.quad(lambda slope: slope * marginal(slope), -16, 16)[0] / area
    pairs, mass = lesson.posterior_on_grid(2)
    assert pairs[:, 1] @ mass == pytest.approx(mean, abs=1e-3)
    assert mass[pairs[:, 1] > 0].sum() == pytest.approx(integrate.quad(marginal, 0, 16)[0] / area, abs=2e-4)


def test_the_extreme_conservatives_fall_three_standard_errors_short(lesson):
    extreme = lesson.checked[lesson.voters["selfLR"] == 7]
    chances = extreme["predicted"]
    shortfall = chances.sum() - extreme["actual"].sum()
    assert shortfall / np.sqrt((chances * (1 - chances)).sum()) == pytest.approx(3, abs=0.5)
