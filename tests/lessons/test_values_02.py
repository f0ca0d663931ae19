"""The reference values of lesson 2, recomputed without the closed forms that it derives."""

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from coursegrader.authoring.exercises import read_exercises
from helpers import datasets
from tests.course_files import ROOT

AGES = datasets.wall_punch_ages()
LECTURE = (3.099, 0.379)


@pytest.fixture(scope="module")
def solutions():
    _, exercises = read_exercises(ROOT / "source/ps2/ps2.ipynb")
    return {exercise.name: exercise.define(exercise.solution_source)[exercise.name] for exercise in exercises}


def log_density(y, mu, sigma):
    return -np.log(y * sigma * np.sqrt(2 * np.pi)) - (np.log(y) - mu) ** 2 / (2 * sigma**2)


def loglik(mu, sigma, y=AGES):
    return log_density(y, mu, sigma).sum()


def summit(function, start):
    options = {"xatol": 1e-8, "fatol": 1e-10}
    return optimize.minimize(lambda p: -function(*p), start, method="Nelder-Mead", options=options).x


@pytest.fixture(scope="module")
def mle():
    return summit(loglik, LECTURE)


@pytest.mark.parametrize(
    ("y", "published"),
    [(AGES, (3.11545, 0.36831)), (np.array([14.0, 17, 19, 22, 25, 31, 46]), (3.14132, 0.36889))],
)
def test_the_mle(solutions, y, published):
    assert summit(lambda mu, sigma: loglik(mu, sigma, y), LECTURE) == pytest.approx(published, abs=5e-6)
    assert solutions["lognormal_mle"](y) == pytest.approx(published, abs=5e-6)


def test_the_standard_errors_from_the_whole_hessian(solutions, mle):
    h = 1e-4
    steps = h * np.eye(2)
    corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    hessian = [
        [sum(i * j * loglik(*(mle + i * a + j * b)) for i, j in corners) / (4 * h**2) for a in steps] for b in steps
    ]
    errors = np.sqrt(np.diag(np.linalg.inv(-np.array(hessian))))
    assert errors == pytest.approx((0.02065, 0.01460), abs=5e-6)
    assert solutions["lognormal_mle_se"](AGES) == pytest.approx(errors, rel=1e-5)
    assert (abs(mle - LECTURE) < errors).all()


def test_the_lecture_s_values_pass_the_likelihood_ratio_test(mle):
    heights = [loglik(*mle), loglik(*LECTURE), loglik(4, 0.2)]
    assert heights == pytest.approx([-1124.312, -1124.867, -4420.492], abs=5e-4)
    # With two degrees of freedom the chi-squared tail is the likelihood ratio itself.
    assert np.exp(heights[1] - heights[0]) == pytest.approx(0.57, abs=5e-3)


@pytest.mark.parametrize(("column", "value", "slope"), [("sex", "male", 0.074), ("diagnosis", "fracture", 0.078)])
def test_the_covariates(solutions, column, value, slope):
    x = (datasets.wall_punches()[column] == value).to_numpy(dtype=float)
    found = summit(lambda a, b, sigma: loglik(a + b * x, sigma), [3, 0.1, 0.4])
    assert found[1] == pytest.approx(slope, abs=5e-4)
    assert solutions["lognormal_regression"](x, AGES) == pytest.approx(found, abs=1e-6)


def test_the_share_of_teenagers(solutions, mle):
    share = integrate.quad(lambda y: np.exp(log_density(y, *mle)), 12.5, 19.5)[0]
    assert share == pytest.approx(0.29, abs=5e-3)
    assert solutions["fitted_share"](12.5, 19.5, AGES) == pytest.approx(share, rel=1e-5)


@pytest.mark.parametrize(("median", "quoted"), [(21, pytest.approx(0, abs=0.001)), (23, pytest.approx(0.33, abs=5e-3))])
def test_the_claims_about_the_median(solutions, mle, median, quoted):
    (sigma,) = summit(lambda sigma: loglik(np.log(median), sigma), [0.4])
    statistic = 2 * (loglik(*mle) - loglik(np.log(median), sigma))
    p_value = 2 * stats.norm.sf(np.sqrt(statistic))
    assert p_value == quoted
    assert solutions["median_test"](median, AGES) == pytest.approx((statistic, p_value), rel=1e-5)


def test_the_lead_over_the_gamma(solutions, mle):
    def gamma_loglik(shape, rate):
        return stats.gamma.logpdf(AGES, shape, scale=1 / rate).sum()

    lead = loglik(*mle) - gamma_loglik(*summit(gamma_loglik, [7, 0.3]))
    assert lead == pytest.approx(9.1, abs=0.05)
    assert solutions["lognormal_advantage"](AGES) == pytest.approx(lead, rel=1e-5)


def test_ages_top_coded_at_30(solutions):
    recorded = np.minimum(AGES, 30)
    found = stats.norm.fit(stats.CensoredData.right_censored(np.log(recorded), recorded == 30))
    assert np.sum(recorded == 30) == 68
    assert found == pytest.approx((3.11, 0.35), abs=5e-3)
    assert solutions["top_coded_mle"](30, recorded) == pytest.approx(found, abs=1e-4)
