"""What lesson 10 computes, against closed forms and methods that it does not use."""

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from helpers import datasets
from tests.lessons.running import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("10_counts_and_comparison")


@pytest.fixture(scope="module")
def days(lesson):
    return lesson.counts.groupby("day").agg(pickups=("pickups", "sum"), off=("off", "first"))


def test_the_counts_cover_the_month_and_agree_with_lesson_3(lesson, days):
    assert (lesson.y.sum(), lesson.hours.sum(), days["off"].sum()) == (2028, 30 * 24 + 1, 12)
    working_hours = lesson.counts.query("part == 'daytime' and off == 0")
    assert (working_hours["pickups"] - 1).sum() == len(datasets.taxi_waits())


def test_the_poisson_fit_has_the_closed_form_of_two_totals(lesson, days):
    groups = days.groupby("off")["pickups"]
    assert lesson.beta_hat[-1] == pytest.approx(np.diff(np.log(groups.mean()))[0], abs=2e-4)
    assert lesson.se[-1] == pytest.approx(np.sqrt((1 / groups.sum()).sum()), rel=1e-4)
    assert lesson.beta_hat == pytest.approx(lesson.poisson.params.to_numpy())
    assert lesson.dispersion == pytest.approx((lesson.poisson.resid_pearson**2).sum() / lesson.poisson.df_resid)


def test_a_group_with_no_pickups_is_not_given_an_estimate(lesson):
    with pytest.raises(RuntimeError, match="no pickups"):
        lesson.fit_poisson(lesson.X, lesson.y * (1 - lesson.X[:, -1]), lesson.hours)


@pytest.mark.parametrize(("count", "mu", "alpha"), [(0, 2, 0.5), (7, 3, 0.9), (60, 50, 0.08)])
def test_the_negative_binomial_is_a_gamma_mixture_of_poissons(lesson, count, mu, alpha):
    factor = stats.gamma(1 / alpha, scale=alpha)
    mixture = integrate.quad(lambda u: stats.poisson.pmf(count, mu * u) * factor.pdf(u), 0, 20, points=[1])[0]
    assert lesson.negative_binomial(mu, alpha).pmf(count) == pytest.approx(mixture)
    assert lesson.negative_binomial(mu, alpha).var() == pytest.approx(mu + alpha * mu**2)


def test_the_negative_binomial_fits_agree(lesson):
    by_hand = [*lesson.result.x[:-1], np.exp(lesson.result.x[-1])]
    assert by_hand == pytest.approx(lesson.negbin.params.to_numpy(), abs=2e-3)
    assert lesson.negbin.llf - lesson.poisson.llf == pytest.approx(55, abs=0.5)


def test_the_slider_peaks_where_the_answer_says(lesson):
    daytime = lesson.counts.query("part == 'daytime'")["pickups"]

    def negative_loglik(alpha):
        return -lesson.negative_binomial(daytime.mean(), alpha).logpmf(daytime).sum()

    assert optimize.minimize_scalar(negative_loglik, bounds=(0.005, 0.4)).x == pytest.approx(0.1, abs=0.02)


def test_the_bootstrap_of_days_matches_the_se_of_a_log_ratio_of_daily_means(lesson, days):
    groups = days.groupby("off")["pickups"]
    se = np.sqrt((groups.var(ddof=0) / groups.size() / groups.mean() ** 2).sum())
    assert lesson.by_day.std() == pytest.approx(se, rel=0.06)


def test_dropping_the_last_two_days_would_bring_back_a_clear_difference(days):
    rest = days.loc[:28]
    workdays, days_off = (rest.loc[rest["off"] == off, "pickups"] for off in (0, 1))
    assert stats.ttest_ind(workdays, days_off, equal_var=False).pvalue < 0.01


def test_aic_and_the_held_out_scores(lesson):
    assert lesson.table["AIC"].to_list() == pytest.approx([model.aic for model in lesson.fits.values()])
    assert all(model.mle_retvals["converged"] for model in lesson.fits.values())
    counts, folds = lesson.counts, lesson.folds
    by_part = counts.groupby("part", observed=True)[["pickups", "hours"]]
    in_fold = counts.groupby(["part", folds], observed=True)[["pickups", "hours"]]
    elsewhere = by_part.transform("sum") - in_fold.transform("sum")
    expected = stats.poisson.logpmf(counts["pickups"], counts["hours"] * elsewhere["pickups"] / elsewhere["hours"])
    assert lesson.scores["Poisson", "part"].to_numpy() == pytest.approx(expected)


def test_the_interaction_gives_the_ratio_of_the_evening_bars(lesson):
    workdays, days_off = lesson.rates.loc["evening"]
    assert np.exp(lesson.log_ratio) == pytest.approx(days_off / workdays)
