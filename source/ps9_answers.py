"""Other right answers to problem set 9, and the mistakes that its checks name."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import optimize, special, stats
from scipy.special import expit, logit

from helpers import datasets


def _brackets(voters, tops, right=True, log_odds=logit):
    brackets = pd.cut(voters["income"], [0, *tops], labels=tops, right=right).rename("top")
    table = voters.groupby(brackets, observed=True)["vote"].agg(people="size", share="mean")
    return table.assign(log_odds=log_odds(table["share"]))


def _between(voters, bottoms, tops):
    """Each bracket runs from its bottom band to its top one, whether or not the brackets overlap."""
    rows = []
    for bottom, top in zip(bottoms, tops, strict=True):
        rows.append(_brackets(voters[voters["income"].between(bottom, top)], [top]))
    return pd.concat(rows)


class shares_by_bracket:
    equivalent = {
        "brackets = pd.cut(voters['income'], [-1, *tops], labels=tops).rename('top')": "no band is below 1",
        "table = voters.groupby(brackets, observed=False)['vote'].agg(people='size', share='mean')": "none is empty",
    }

    def right_by_a_loop(voters, tops):
        rows = {}
        for bottom, top in zip([0, *tops], tops, strict=False):
            votes = voters.loc[voters["income"].between(bottom + 1, top), "vote"]
            rows[top] = {"people": len(votes), "share": votes.mean(), "log_odds": logit(votes.mean())}
        return pd.DataFrame(rows).T

    def right_by_crosstab(voters, tops):
        counts = pd.crosstab(tops[np.searchsorted(tops, voters["income"])], voters["vote"])
        people = counts.sum(axis=1)
        return pd.DataFrame({"people": people, "share": counts[1] / people, "log_odds": np.log(counts[1] / counts[0])})

    def top_band_left_out(voters, tops):
        return _brackets(voters, tops, right=False)

    def lowest_band_lost(voters, tops):
        return _brackets(voters[voters["income"] > 1], tops)

    def odds_not_logged(voters, tops):
        return _brackets(voters, tops, log_odds=lambda share: share / (1 - share))

    def log_of_the_share(voters, tops):
        return _brackets(voters, tops, log_odds=np.log)

    def base_ten(voters, tops):
        return _brackets(voters, tops, log_odds=lambda share: logit(share) / np.log(10))

    def clintons_share(voters, tops):
        return _brackets(voters.assign(vote=1 - voters["vote"]), tops)

    def only_dole_voters_counted(voters, tops):
        table = _brackets(voters, tops)
        return table.assign(people=table["people"] * table["share"])

    def log_closed_too_soon(voters, tops):
        return _brackets(voters, tops, log_odds=lambda share: np.log(share) / (1 - share))

    def everyone_below_the_top(voters, tops):
        return _between(voters, np.ones(len(tops)), tops)

    def edges_counted_twice(voters, tops):
        return _between(voters, [0, *tops[:-1]], tops)

    def share_of_the_sample(voters, tops):
        table = _brackets(voters, tops)
        share = table["people"] / len(voters)
        return table.assign(share=share, log_odds=logit(share))

    def out_of_everyone(voters, tops):
        table = _brackets(voters, tops)
        share = table["share"] * table["people"] / len(voters)
        return table.assign(share=share, log_odds=logit(share))

    def odds_against(voters, tops):
        return _brackets(voters, tops, log_odds=lambda share: -logit(share))

    def logistic_for_logit(voters, tops):
        return _brackets(voters, tops, log_odds=expit)

    def top_band_only(voters, tops):
        return _between(voters, tops, tops)


def _design(voters, degree_from):
    decades = (voters["age"] - voters["age"].median()) / 10
    degree = np.where(voters["educ"] < degree_from, 0, 1)
    return pd.DataFrame({"Intercept": 1, "income": voters["income"], "decades": decades, "degree": degree})


class income_design:
    def right_from_a_dictionary(voters, degree_from):
        return _design(voters, degree_from)

    def right_from_arrays(voters, degree_from):
        decades = voters["age"].to_numpy() / 10
        columns = [np.ones(len(voters)), voters["income"], decades - np.median(decades), voters["educ"] >= degree_from]
        return pd.DataFrame(np.column_stack(columns), columns=["Intercept", "income", "decades", "degree"])

    def right_with_booleans(voters, degree_from):
        return _design(voters, degree_from).assign(degree=voters["educ"] >= degree_from)

    def centred_on_the_mean(voters, degree_from):
        return _design(voters, degree_from).assign(decades=(voters["age"] - voters["age"].mean()) / 10)

    def age_in_years(voters, degree_from):
        return _design(voters, degree_from).assign(decades=voters["age"] - voters["age"].median())

    def age_not_centred(voters, degree_from):
        return _design(voters, degree_from).assign(decades=voters["age"] / 10)

    def brackets_missing(voters, degree_from):
        return _design(voters, degree_from).assign(decades=voters["age"] - voters["age"].median() / 10)

    def whole_decades(voters, degree_from):
        return _design(voters, degree_from).assign(decades=(voters["age"] - voters["age"].median()) // 10)

    def strictly_above(voters, degree_from):
        return _design(voters, degree_from + 1)

    def one_level_only(voters, degree_from):
        return _design(voters, degree_from).assign(degree=(voters["educ"] == degree_from).astype(int))

    def median_of_the_survey(voters, degree_from):
        return _design(voters, degree_from).assign(decades=(voters["age"] - datasets.voters()["age"].median()) / 10)

    def intercept_before_any_rows(voters, degree_from):
        return _design(voters, degree_from).assign(Intercept=np.nan)

    def younger_is_positive(voters, degree_from):
        return _design(voters, degree_from).assign(decades=(voters["age"].median() - voters["age"]) / 10)

    def degree_reversed(voters, degree_from):
        return _design(voters, degree_from).assign(degree=(voters["educ"] < degree_from).astype(int))

    def income_centred(voters, degree_from):
        return _design(voters, degree_from).assign(income=voters["income"] - voters["income"].median())


def _terms(eta, votes):
    return np.asarray(votes * eta - np.logaddexp(0, eta))


class logit_loglik:
    def right_by_log_expit(beta, design, votes):
        eta = design.to_numpy() @ beta.to_numpy()
        return special.log_expit(np.where(votes == 1, eta, -eta)).sum()

    def right_by_taking_out_the_larger(beta, design, votes):
        eta = (design * beta).sum(axis=1)
        return (votes * eta - eta.clip(lower=0) - np.log1p(np.exp(-eta.abs()))).sum()

    def probabilities_first(beta, design, votes):
        return stats.bernoulli.logpmf(votes, expit(design @ beta)).sum()

    def zero_times_infinity(beta, design, votes):
        theta, y = expit(design @ beta).to_numpy(), votes.to_numpy()
        return np.sum(y * np.log(theta) + (1 - y) * np.log(1 - theta))

    def exponential_overflows(beta, design, votes):
        eta = design @ beta
        return np.sum(votes * eta - np.log(1 + np.exp(eta)))

    def negated(beta, design, votes):
        return -_terms(design @ beta, votes).sum()

    def averaged(beta, design, votes):
        return _terms(design @ beta, votes).mean()

    def candidates_swapped(beta, design, votes):
        return _terms(-design @ beta, votes).sum()

    def dole_voters_only(beta, design, votes):
        return (votes * _terms(design @ beta, votes)).sum()

    def probability_for_eta(beta, design, votes):
        return _terms(expit(design @ beta), votes).sum()

    def one_for_its_log(beta, design, votes):
        eta = design @ beta
        return np.sum(votes * eta - np.logaddexp(1, eta))

    def probabilities_clipped(beta, design, votes):
        theta = np.clip(expit(design @ beta), 1e-15, 1 - 1e-15)
        return stats.bernoulli.logpmf(votes, theta).sum()

    def predictor_clipped(beta, design, votes):
        return _terms(np.clip(design @ beta, -500, 500), votes).sum()

    def normaliser_left_out(beta, design, votes):
        return np.sum(votes * (design @ beta))

    def probabilities_added(beta, design, votes):
        return np.exp(_terms(design @ beta, votes)).sum()

    def forms_mixed(beta, design, votes):
        eta = design @ beta
        return np.sum(votes * eta - np.logaddexp(0, -eta))

    def one_minus_the_log(beta, design, votes):
        log_theta = special.log_expit(design @ beta)
        return np.sum(votes * log_theta + (1 - votes) * (1 - log_theta))


def _newton(design, votes, precision=0.0, steps=15):
    """The peak of the log-likelihood less precision × β² / 2, and the information there."""
    X, y = design.to_numpy(dtype=float), votes.to_numpy()
    prior = np.eye(X.shape[1]) * precision
    beta = np.zeros(X.shape[1])
    for _ in range(steps):
        theta = expit(X @ beta)
        beta = beta + np.linalg.solve((X.T * theta * (1 - theta)) @ X + prior, X.T @ (y - theta) - prior @ beta)
    theta = expit(X @ beta)
    return pd.Series(beta, index=design.columns), (X.T * theta * (1 - theta)) @ X


def _root_of_inverse(information):
    return np.sqrt(np.diag(np.linalg.inv(information)))


def _fit(design, votes, se=_root_of_inverse, steps=15):
    beta, information = _newton(design, votes, steps=steps)
    return pd.DataFrame({"estimate": beta, "se": se(information)})


def _weighted_se(design, weights):
    X = design.to_numpy(dtype=float)
    return _root_of_inverse((X.T * np.asarray(weights)) @ X)


class fit_logit:
    equivalent = dict.fromkeys(["for _ in range(24):", "for _ in range(26):"], "the search has long since converged")

    def right_by_statsmodels(design, votes):
        model = sm.Logit(votes, design).fit(disp=False)
        return pd.DataFrame({"estimate": model.params, "se": model.bse})

    def right_by_an_optimiser(design, votes):
        X, y = design.to_numpy(dtype=float), votes.to_numpy()
        beta = optimize.minimize(lambda beta: -_terms(X @ beta, y).sum(), np.zeros(X.shape[1])).x
        weights = np.diag(stats.logistic.pdf(X @ beta))
        return pd.DataFrame({"se": _root_of_inverse(X.T @ weights @ X), "estimate": beta}, index=list(design))

    def diagonal_inverted(design, votes):
        return _fit(design, votes, lambda information: 1 / np.sqrt(np.diag(information)))

    def variances(design, votes):
        return _fit(design, votes, lambda information: _root_of_inverse(information) ** 2)

    def information_not_inverted(design, votes):
        return _fit(design, votes, lambda information: np.sqrt(np.diag(information)))

    def divided_by_root_n(design, votes):
        return _fit(design, votes, lambda information: _root_of_inverse(information * len(votes)))

    def information_at_the_start(design, votes):
        return _fit(design, votes, lambda _: _root_of_inverse(design.T @ design / 4))

    def one_step(design, votes):
        return _fit(design, votes, steps=1)

    def least_squares(design, votes):
        model = sm.OLS(votes, design).fit()
        return pd.DataFrame({"estimate": model.params, "se": model.bse})

    def weights_left_out(design, votes):
        return _fit(design, votes).assign(se=_weighted_se(design, 1))

    def weighted_by_the_probability(design, votes):
        fit = _fit(design, votes)
        return fit.assign(se=_weighted_se(design, expit(design @ fit["estimate"])))

    def information_averaged(design, votes):
        return _fit(design, votes, lambda information: _root_of_inverse(information / len(votes)))

    def odds_ratios(design, votes):
        fit = _fit(design, votes)
        return fit.assign(estimate=np.exp(fit["estimate"]))

    def candidates_swapped(design, votes):
        return _fit(design, 1 - votes)

    def negative_information(design, votes):
        return _fit(design, votes).assign(se=np.nan)

    def poisson_family(design, votes):
        model = sm.GLM(votes, design, sm.families.Poisson()).fit()
        return pd.DataFrame({"estimate": model.params, "se": model.bse})


def _gaps(beta, design, poor, rich, link=expit):
    return link(design.assign(income=rich) @ beta) - link(design.assign(income=poor) @ beta)


def _both(beta, design, poor, rich, link=expit):
    typical = _gaps(beta, design.median().to_frame().T, poor, rich, link)
    return {"typical": typical.item(), "average": _gaps(beta, design, poor, rich, link).mean()}


def _at_the_means(beta, design, poor, rich):
    return _gaps(beta, design.mean().to_frame().T, poor, rich).item()


class income_gaps:
    def right_without_income(beta, design, poor, rich):
        others, slope = design.drop(columns="income"), beta["income"]
        rest = {"typical": others.median() @ beta.drop("income"), "average": others @ beta.drop("income")}
        return {name: np.mean(expit(eta + slope * rich) - expit(eta + slope * poor)) for name, eta in rest.items()}

    def right_by_arrays(beta, design, poor, rich):
        rows = np.vstack([design, np.median(design, axis=0)])
        chances = []
        for income in (poor, rich):
            rows[:, list(design).index("income")] = income
            chances.append(1 / (1 + np.exp(-rows @ beta.to_numpy())))
        gaps = chances[1] - chances[0]
        return pd.Series({"average": gaps[:-1].mean(), "typical": gaps[-1]})

    def typical_at_the_means(beta, design, poor, rich):
        return _both(beta, design, poor, rich) | {"typical": _at_the_means(beta, design, poor, rich)}

    def gap_of_the_average_person(beta, design, poor, rich):
        return _both(beta, design, poor, rich) | {"average": _at_the_means(beta, design, poor, rich)}

    def median_of_the_gaps(beta, design, poor, rich):
        return _both(beta, design, poor, rich) | {"typical": _gaps(beta, design, poor, rich).median()}

    def in_log_odds(beta, design, poor, rich):
        return _both(beta, design, poor, rich, link=lambda eta: eta)

    def difference_transformed(beta, design, poor, rich):
        return dict.fromkeys(["typical", "average"], expit(beta["income"] * (rich - poor)))

    def poor_minus_rich(beta, design, poor, rich):
        return _both(beta, design, rich, poor)

    def in_percentage_points(beta, design, poor, rich):
        return _both(beta, design, poor, rich, link=lambda eta: 100 * expit(eta))

    def one_person_twice(beta, design, poor, rich):
        return _both(beta, design, poor, rich) | {"typical": 0.0}

    def typical_difference_transformed(beta, design, poor, rich):
        return _both(beta, design, poor, rich) | {"typical": expit(beta["income"] * (rich - poor))}

    def one_table_twice(beta, design, poor, rich):
        return _both(beta, design, poor, rich) | {"average": 0.0}

    def nothing_copied(beta, design, poor, rich):
        return {"typical": 0.0, "average": 0.0}

    def income_added(beta, design, poor, rich):
        twice = pd.concat([beta, pd.Series({"own": beta["income"]})])
        return _both(twice, design.assign(own=design["income"]), poor, rich)

    def other_covariates_dropped(beta, design, poor, rich):
        kept = ["Intercept", "income"]
        return _both(beta[kept], design[kept], poor, rich)

    def difference_of_odds(beta, design, poor, rich):
        return _both(beta, design, poor, rich, link=np.exp)

    def ratio_of_probabilities(beta, design, poor, rich):
        typical = _both(beta, design, poor, rich, link=special.log_expit)["typical"]
        ratios = np.exp(_gaps(beta, design, poor, rich, link=special.log_expit))
        return {"typical": np.exp(typical), "average": ratios.mean()}

    def median_for_average(beta, design, poor, rich):
        return _both(beta, design, poor, rich) | {"average": _gaps(beta, design, poor, rich).median()}

    def income_by_position(beta, design, poor, rich):
        names = {"income": design.columns[1], design.columns[1]: "income"}
        return _both(beta.rename(names), design.rename(columns=names), poor, rich)

    def steepest_slope(beta, design, poor, rich):
        return _both(beta, design, poor, rich, link=lambda eta: eta / 4)


_DRAWS = 20_000


def _draw(beta, covariance, rng):
    return beta + rng.standard_normal((_DRAWS, len(beta))) @ np.linalg.cholesky(covariance).T


def _central(values, level):
    return np.quantile(values, [(1 - level) / 2, (1 + level) / 2])


def _simulated(beta, covariance, poorer, richer, rng):
    betas = _draw(beta, covariance, rng)
    return expit(betas @ richer) - expit(betas @ poorer)


def _gap_quantiles(beta, covariance, poorer, richer, areas):
    """Given the poorer person's log-odds, the richer's are normal, so the gap's CDF is a single integral."""
    rows = np.array([poorer, richer])
    means, spread = rows @ beta, rows @ covariance @ rows.T
    z = np.linspace(-7, 7, 2001)
    masses = special.softmax(-(z**2) / 2)
    chances = expit(means[0] + np.sqrt(spread[0, 0]) * z)
    centres = means[1] + spread[0, 1] / np.sqrt(spread[0, 0]) * z
    sd = np.sqrt(spread[1, 1] - spread[0, 1] ** 2 / spread[0, 0])

    def excess(gap, area):
        return masses @ special.ndtr((logit(np.clip(chances + gap, 0, 1)) - centres) / sd) - area

    return np.array([optimize.brentq(excess, -1, 1, args=(area,)) for area in areas])


class gap_interval:
    equivalent = {
        "rng ignored": "any stream of random numbers is as good as another",
        "betas = rng.multivariate_normal(beta, covariance, size=19999)": "one draw makes no difference",
        "betas = rng.multivariate_normal(beta, covariance, size=20001)": "one draw makes no difference",
    }

    def exact(beta, covariance, poorer, richer, level, rng):
        """The gap's true quantiles, with margins of at least 0.01.

        The area below the kth smallest of N draws is Beta(k, N + 1 - k). Each margin reaches the gaps at that
        distribution's 2.5 × 10⁻⁸ quantiles, so that one of the two ends misses with probability under 10⁻⁷.
        """
        tails = np.array([1 - level, 1 + level]) / 2
        ranks = tails * _DRAWS
        ends = _gap_quantiles(beta, covariance, poorer, richer, tails)
        margin = np.full(2, 0.01)
        for areas in stats.beta.interval(1 - 5e-8, ranks, _DRAWS + 1 - ranks):
            margin = np.maximum(margin, abs(_gap_quantiles(beta, covariance, poorer, richer, areas) - ends))
        return ends, margin

    def right_by_cholesky(beta, covariance, poorer, richer, level, rng):
        return tuple(_central(_simulated(beta, covariance, poorer, richer, rng), level))

    def right_by_scipy(beta, covariance, poorer, richer, level, rng):
        betas = stats.multivariate_normal(beta, covariance).rvs(50_000, random_state=rng)
        chances = expit(betas @ np.column_stack([poorer, richer]))
        return np.percentile(np.diff(chances), [50 - 50 * level, 50 + 50 * level])

    def independent_draws(beta, covariance, poorer, richer, level, rng):
        return _central(_simulated(beta, np.diag(np.diag(covariance)), poorer, richer, rng), level)

    def fresh_draws_for_each_person(beta, covariance, poorer, richer, level, rng):
        return _central(
            expit(_draw(beta, covariance, rng) @ richer) - expit(_draw(beta, covariance, rng) @ poorer), level
        )

    def ends_subtracted(beta, covariance, poorer, richer, level, rng):
        betas = _draw(beta, covariance, rng)
        return _central(expit(betas @ richer), level) - _central(expit(betas @ poorer), level)

    def symmetric(beta, covariance, poorer, richer, level, rng):
        gaps = _simulated(beta, covariance, poorer, richer, rng)
        return stats.norm.interval(level, gaps.mean(), gaps.std())

    def always_95(beta, covariance, poorer, richer, level, rng):
        return _central(_simulated(beta, covariance, poorer, richer, rng), 0.95)

    def tail_not_halved(beta, covariance, poorer, richer, level, rng):
        return _central(_simulated(beta, covariance, poorer, richer, rng), 2 * level - 1)

    def poorer_minus_richer(beta, covariance, poorer, richer, level, rng):
        return _central(_simulated(beta, covariance, richer, poorer, rng), level)

    def difference_transformed(beta, covariance, poorer, richer, level, rng):
        return _central(expit(_draw(beta, covariance, rng) @ (richer - poorer)), level)

    def in_log_odds(beta, covariance, poorer, richer, level, rng):
        return _central(_draw(beta, covariance, rng) @ (richer - poorer), level)

    def fractions_as_percentiles(beta, covariance, poorer, richer, level, rng):
        return np.percentile(_simulated(beta, covariance, poorer, richer, rng), [(1 - level) / 2, (1 + level) / 2])

    def interval_for_the_mean(beta, covariance, poorer, richer, level, rng):
        gaps = _simulated(beta, covariance, poorer, richer, rng)
        return stats.norm.interval(level, gaps.mean(), stats.sem(gaps))

    def level_in_the_tails(beta, covariance, poorer, richer, level, rng):
        return _central(_simulated(beta, covariance, poorer, richer, rng), 1 - level)

    def variances_as_sds(beta, covariance, poorer, richer, level, rng):
        return _central(_simulated(beta, np.diag(np.diag(covariance) ** 2), poorer, richer, rng), level)

    def centred_on_zero(beta, covariance, poorer, richer, level, rng):
        return _central(_simulated(np.zeros(len(beta)), covariance, poorer, richer, rng), level)


def _calibration(voters, by, se):
    table = voters.groupby(by).agg(predicted=("predicted", "mean"), actual=("vote", "mean"), n=("vote", "size"))
    return table.assign(se=se(table["predicted"], table["actual"], table["n"])).drop(columns="n")


def _share_se(share, n):
    return np.sqrt(share * (1 - share) / n)


class calibration_by:
    def right_by_a_loop(voters, by):
        rows = []
        for value, group in voters.groupby(by):
            chance = group["predicted"].mean()
            rows.append((value, chance, group["vote"].mean(), stats.binom.std(len(group), chance) / len(group)))
        return pd.DataFrame(rows, columns=[by, "predicted", "actual", "se"]).set_index(by)

    def right_by_pivot_table(voters, by):
        table = voters.pivot_table(["predicted", "vote"], by).rename(columns={"vote": "actual"})
        return table.assign(se=_share_se(table["predicted"], voters[by].value_counts()))

    def se_from_the_actual_share(voters, by):
        return _calibration(voters, by, lambda _, actual, n: _share_se(actual, n))

    def everyone_as_n(voters, by):
        return _calibration(voters, by, lambda predicted, *_: _share_se(predicted, len(voters)))

    def variance_for_se(voters, by):
        return _calibration(voters, by, lambda predicted, _, n: _share_se(predicted, n) ** 2)

    def sd_of_one_vote(voters, by):
        return _calibration(voters, by, lambda predicted, *_: _share_se(predicted, 1))

    def sd_of_the_count(voters, by):
        return _calibration(voters, by, lambda predicted, _, n: n * _share_se(predicted, n))

    def two_standard_errors(voters, by):
        return _calibration(voters, by, lambda predicted, _, n: 2 * _share_se(predicted, n))

    def spread_of_the_predictions(voters, by):
        return _calibration(voters, by, lambda *_: voters.groupby(by)["predicted"].sem())

    def spread_of_the_votes(voters, by):
        return _calibration(voters, by, lambda *_: voters.groupby(by)["vote"].sem())

    def n_outside_the_root(voters, by):
        return _calibration(voters, by, lambda predicted, _, n: _share_se(predicted, n**2))

    def own_probabilities(voters, by):
        variances = (voters["predicted"] * (1 - voters["predicted"])).groupby(voters[by]).mean()
        return _calibration(voters, by, lambda _, __, n: np.sqrt(variances / n))

    def groups_as_n(voters, by):
        return _calibration(voters, by, lambda predicted, _, n: _share_se(predicted, len(n)))

    def poisson_variance(voters, by):
        return _calibration(voters, by, lambda predicted, _, n: np.sqrt(predicted / n))

    def votes_counted(voters, by):
        table = _calibration(voters, by, lambda predicted, _, n: _share_se(predicted, n))
        return table.assign(actual=voters.groupby(by)["vote"].sum())

    def one_less_than_n(voters, by):
        return _calibration(voters, by, lambda predicted, _, n: _share_se(predicted, n - 1))

    def dole_voters_as_n(voters, by):
        return _calibration(voters, by, lambda predicted, actual, n: _share_se(predicted, actual * n))


def _plot(x, markers, centres, reach):
    plt.errorbar(x, centres, reach, fmt="none")
    plt.scatter(x, markers)
    plt.xlabel("Group")
    plt.ylabel("Share")


class plot_calibration_by:
    def right_by_errorbar(table):
        _plot(table.index, table["actual"], table["predicted"], 2 * table["se"])

    def right_with_the_predictions_marked(table):
        _, ax = plt.subplots()
        ax.errorbar(table.index, table["predicted"], 2 * table["se"], fmt="s", capsize=3, label="Predicted")
        ax.plot(table["actual"], "o", label="Actual")
        ax.set(xlabel="Party", ylabel="Dole's share", ylim=(-0.2, 1))
        ax.legend()
        return ax

    def right_by_pandas_and_a_loop(table):
        ax = table["actual"].plot(style="o", xlabel="Group", ylabel="Share")
        for group, row in table.iterrows():
            ax.plot([group, group], [row["predicted"] - 2 * row["se"], row["predicted"] + 2 * row["se"]], color="grey")

    def one_standard_error(table):
        _plot(table.index, table["actual"], table["predicted"], table["se"])

    def whole_length_each_way(table):
        _plot(table.index, table["actual"], table["predicted"], 4 * table["se"])

    def bars_around_the_actual(table):
        _plot(table.index, table["actual"], table["actual"], 2 * table["se"])

    def columns_swapped(table):
        _plot(table.index, table["predicted"], table["actual"], 2 * table["se"])

    def against_the_predictions(table):
        _plot(table["predicted"], table["actual"], table["predicted"], 2 * table["se"])

    def against_row_numbers(table):
        _plot(np.arange(len(table)), table["actual"], table["predicted"], 2 * table["se"])

    def markers_at_the_predictions(table):
        _plot(table.index, table["predicted"], table["predicted"], 2 * table["se"])

    def lines_cut_short(table):
        low = (table["predicted"] - 2 * table["se"]).clip(lower=0)
        high = (table["predicted"] + 2 * table["se"]).clip(upper=1)
        _plot(table.index, table["actual"], (low + high) / 2, (high - low) / 2)

    def lines_around_zero(table):
        _plot(table.index, table["actual"], np.zeros(len(table)), 2 * table["se"])

    def normal_quantile(table):
        _plot(table.index, table["actual"], table["predicted"], 1.96 * table["se"])

    def lines_to_the_markers(table):
        misses = table["actual"] - table["predicted"]
        _plot(table.index, table["actual"], table["predicted"] + misses / 2, misses.abs() / 2)


def _mode(design, votes, precision):
    return _newton(design, votes, precision)[0]


class logit_posterior_mode:
    def right_by_newton(design, votes, prior_sd):
        return _mode(design, votes, 1 / prior_sd**2)

    def right_by_root_of_the_score(design, votes, prior_sd):
        X, y = design.to_numpy(), votes.to_numpy()
        root = optimize.root(lambda beta: X.T @ (y - expit(X @ beta)) - beta / prior_sd**2, np.zeros(X.shape[1]))
        return dict(zip(design, root.x, strict=True))

    def right_by_nelder_mead(design, votes, prior_sd):
        X, y = design.to_numpy(), votes.to_numpy()

        def depth(beta):
            return np.sum((beta / prior_sd) ** 2) / 2 - _terms(X @ beta, y).sum()

        return pd.Series(optimize.minimize(depth, np.ones(X.shape[1]), method="Nelder-Mead").x, design.columns)

    def sd_as_variance(design, votes, prior_sd):
        return _mode(design, votes, 1 / prior_sd)

    def variance_as_sd(design, votes, prior_sd):
        return _mode(design, votes, 1 / prior_sd**4)

    def half_left_out(design, votes, prior_sd):
        return _mode(design, votes, 2 / prior_sd**2)

    def multiplied_by_the_variance(design, votes, prior_sd):
        return _mode(design, votes, prior_sd**2)

    def prior_for_every_person(design, votes, prior_sd):
        return _mode(design, votes, len(votes) / prior_sd**2)

    def prior_sd_as_mean(design, votes, prior_sd):
        X, y = design.to_numpy(), votes.to_numpy()
        root = optimize.root(lambda beta: X.T @ (y - expit(X @ beta)) - beta + prior_sd, np.zeros(X.shape[1]))
        return pd.Series(root.x, design.columns)

    def prior_not_logged(design, votes, prior_sd):
        X, y = design.to_numpy(), votes.to_numpy()

        def depth(beta):
            return -_terms(X @ beta, y).sum() - stats.norm.pdf(beta, 0, prior_sd).sum()

        return pd.Series(optimize.minimize(depth, np.zeros(X.shape[1])).x, design.columns)

    def intercept_without_a_prior(design, votes, prior_sd):
        return _mode(design, votes, (design.columns != "Intercept") / prior_sd**2)

    def two_inside_the_square(design, votes, prior_sd):
        return _mode(design, votes, 0.5 / prior_sd**2)
