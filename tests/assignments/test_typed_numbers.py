"""The results that problem sets 9 and 10 state in their text, worked out again from the data."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.special import expit

from helpers import datasets
from tests.course_files import ROOT, cells_of


def source_of(assignment, grade_id):
    cells = cells_of(ROOT / "source" / assignment / f"{assignment}.ipynb")
    return next(cell.source for cell in cells if cell.metadata.nbgrader.grade_id == grade_id)


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def table_row(assignment, label):
    lines = source_of(assignment, "interpretation_prompt").splitlines()
    return numbers_in(next(line for line in lines if line.startswith(f"| {label} |")))


def run_given(assignment, grade_id):
    namespace = {"datasets": datasets, "pd": pd}
    exec(source_of(assignment, grade_id), namespace)
    return namespace


@pytest.fixture(scope="module")
def records():
    return run_given("ps10", "records")["records"].assign(years=1)


@pytest.fixture(scope="module")
def people(records):
    return records.groupby(["person", "site", "free"], as_index=False)[["visits", "years"]].sum()


def fit_visits(family, formula, people):
    families = {"Poisson": smf.poisson, "negative binomial": smf.negativebinomial}
    model = families[family](f"visits ~ {formula.replace('site', 'C(site)')}", people, exposure=people["years"])
    return model.fit(disp=False, maxiter=200)


@pytest.mark.parametrize(("label", "party"), [("Income, age, degree", ""), ("Income, age, degree, `PID`", " + PID")])
def test_the_income_gaps(label, party):
    loglik, gap, low, high = table_row("ps9", label)
    fit = smf.logit(f"vote ~ income + age + I(educ >= 5){party}", datasets.voters()).fit(disp=False)
    design = pd.DataFrame(fit.model.exog, columns=fit.params.index)

    def average_gap(beta):
        poor, rich = design.assign(income=6).to_numpy(), design.assign(income=23).to_numpy()
        return 100 * (expit(rich @ beta) - expit(poor @ beta)).mean(axis=0)

    draws = np.random.default_rng(9).multivariate_normal(fit.params, fit.cov_params(), 5000, method="cholesky")
    assert fit.llf == pytest.approx(loglik, abs=0.05)
    assert average_gap(fit.params.to_numpy()) == pytest.approx(gap, abs=0.5)
    assert np.quantile(average_gap(draws.T), [0.025, 0.975]) == pytest.approx([low, high], abs=0.8)


def test_the_six_log_likelihoods(people):
    candidates = run_given("ps10", "fits")["candidates"]
    assert len(candidates) == 6
    for label, row in candidates.iterrows():
        fit = fit_visits(row["family"], label.partition(": ")[2], people)
        assert fit.llf == pytest.approx(row["loglik"], abs=0.051)
        assert fit.model.exog.shape[1] == row["coefficients"]


@pytest.mark.parametrize("family", ["Poisson", "negative binomial"])
def test_the_regressions_rate_ratios(people, family):
    ratio, se, low, high = table_row("ps10", f"{family.capitalize()} regression")
    fit = fit_visits(family, "site + free", people)
    assert fit.bse["free"] == pytest.approx(se, abs=0.0005)
    assert np.exp([fit.params["free"], *fit.conf_int().loc["free"]]) == pytest.approx([ratio, low, high], abs=0.005)


@pytest.mark.parametrize("unit", ["rows", "people"])
def test_the_bootstraps(records, people, unit):
    """A resample is a multinomial count of each kind of unit, which is far quicker to draw than the units."""
    ratio, se, low, high = table_row("ps10", f"Bootstrap of {unit}")
    units = {"rows": records, "people": people}[unit]
    kinds = units.value_counts(["free", "visits", "years"]).sort_index().reset_index()

    def rate_ratio(counts):
        rates = []
        for _, plan in kinds.groupby("free"):
            chosen = counts[..., plan.index]
            rates.append((chosen @ plan["visits"].to_numpy()) / (chosen @ plan["years"].to_numpy()))
        return rates[1] / rates[0]

    ratios = rate_ratio(np.random.default_rng(10).multinomial(len(units), kinds["count"] / len(units), 20_000))
    assert rate_ratio(kinds["count"].to_numpy()) == pytest.approx(ratio, abs=0.005)
    assert np.log(ratios).std() == pytest.approx(se, abs=0.0012)
    assert np.quantile(ratios, [0.025, 0.975]) == pytest.approx([low, high], abs=0.01)
    assert se in numbers_in(source_of("ps10", "rows_or_people_prompt"))
