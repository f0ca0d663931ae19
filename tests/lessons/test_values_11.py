"""What lesson 11 computes, against reference values and methods that it does not use."""

import numpy as np
import pytest
from scipy import stats

from tests.lessons.running import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("11_partial_pooling")


def test_the_eight_schools_have_the_reference_values(lesson):
    assert (lesson.pooled, lesson.pooled_se) == pytest.approx((7.686, 4.072), abs=5e-4)
    assert lesson.tau_median == pytest.approx(5.24, abs=0.02)
    assert lesson.check.loc[["mu", "school A"], "grid mean"].to_list() == pytest.approx([7.93, 11.40], abs=5e-3)
    assert lesson.statistic == pytest.approx(lesson.fixed.q)


def test_shrinkage_is_bayes_rule(lesson):
    thetas = np.linspace(-80, 100, 2001)
    weights = stats.norm.pdf(thetas, 5, 7) * stats.norm.pdf(28, thetas, 15)
    mean = np.average(thetas, weights=weights)
    sd = np.sqrt(np.average((thetas - mean) ** 2, weights=weights))
    assert lesson.shrink(28, 15, 5, 7) == pytest.approx((mean, sd))


def test_integrating_out_mu_matches_a_sum_over_it(lesson):
    rows = lesson.grid.iloc[:2000:100]
    mus = np.linspace(-150, 150, 601)[:, None, None]
    sds = np.hypot(lesson.se, rows[["tau"]].to_numpy())
    marginal = stats.norm.pdf(lesson.y, mus, sds).prod(axis=2).sum(axis=0)
    assert (rows["mass"] / rows["mass"].sum()).to_numpy() == pytest.approx(marginal / marginal.sum())


@pytest.mark.parametrize(("tau", "leader"), [(5, "G"), (6, "A"), (30, "A")])
def test_the_slider_shows_the_joint_normal_posterior(lesson, tau, leader):
    groups = len(lesson.y)
    precision = np.diag(1 / lesson.se**2) + (np.eye(groups) - 1 / groups) / tau**2
    covariance = np.linalg.inv(precision)
    means, sds = lesson.effects_given(tau)
    assert means == pytest.approx(covariance @ (lesson.y / lesson.se**2))
    assert sds == pytest.approx(np.sqrt(np.diag(covariance)))
    assert lesson.schools.index[means.argmax()] == leader


def test_both_samplers_agree_with_the_grid(lesson):
    check = lesson.check
    assert (abs(check["Gibbs mean"] - check["grid mean"]) < 1.5 * check["Monte Carlo error"]).all()
    direct = np.hstack([lesson.mu_draws, lesson.tau_draws, lesson.theta_draws[:, :1]])
    assert direct.mean(axis=0) == pytest.approx(check["grid mean"].to_numpy(), abs=0.08)
    assert lesson.kept.std(axis=(0, 1)) == pytest.approx(direct.std(axis=0), rel=0.04)


def test_the_winners_match_the_truncated_normal(lesson):
    sd = np.hypot(lesson.true_tau, lesson.study_se)
    claimed = stats.truncnorm((lesson.cutoff - lesson.true_mu) / sd, np.inf, lesson.true_mu, sd).mean()
    truth = lesson.true_mu + (lesson.true_tau / sd) ** 2 * (claimed - lesson.true_mu)
    assert lesson.estimates[lesson.winners].mean() == pytest.approx(claimed, abs=0.05)
    assert lesson.corrected[lesson.winners].mean() == pytest.approx(truth, abs=0.05)
    assert lesson.miscorrected.mean() == pytest.approx(claimed, abs=0.05)


def test_the_meta_analysis_of_precognition(lesson):
    assert lesson.matched_tau**2 == pytest.approx(lesson.meta.tau2, rel=1e-3)
    assert lesson.mean_t == pytest.approx(stats.norm.pdf(stats.norm.isf(0.05)) / 0.05)
    assert (lesson.bem["t"] < stats.t.isf(0.05, lesson.bem["df"])).sum() == 1
