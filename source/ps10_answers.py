"""Other right answers to problem set 10, and the mistakes that its checks name."""

import math

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import optimize, special, stats


def _frequencies(visits, most):
    numbers = np.arange(most + 1)
    observed = np.bincount(visits, minlength=most + 1)[: most + 1]
    expected = len(visits) * stats.poisson.pmf(numbers, visits.mean())
    return pd.DataFrame({"observed": observed, "expected": expected}, index=pd.Index(numbers, name="visits"))


class visit_frequencies:
    def right_by_bincount(records, most):
        return _frequencies(records["visits"], most).reset_index(drop=True)

    def right_by_the_formula(records, most):
        visits, rows = records["visits"], []
        for number in range(most + 1):
            chance = visits.mean() ** number * math.exp(-visits.mean()) / math.factorial(number)
            rows.append({"visits": number, "observed": (visits == number).sum(), "expected": chance * len(visits)})
        return pd.DataFrame(rows).set_index("visits")

    def empty_rows_dropped(records, most):
        return _frequencies(records["visits"], most).query("observed > 0")

    def empty_rows_missing(records, most):
        table = _frequencies(records["visits"], most)
        return table.assign(observed=table["observed"].where(table["observed"] > 0))

    def last_row_left_out(records, most):
        return _frequencies(records["visits"], most - 1)

    def probabilities(records, most):
        table = _frequencies(records["visits"], most)
        return table.assign(expected=table["expected"] / len(records))

    def large_counts_discarded(records, most):
        return _frequencies(records.loc[records["visits"] <= most, "visits"], most)

    def scaled_to_the_table(records, most):
        table = _frequencies(records["visits"], most)
        return table.assign(expected=table["expected"] * table["observed"].sum() / len(records))

    def large_counts_in_the_last_row(records, most):
        table = _frequencies(records["visits"], most)
        table.loc[most, "observed"] = (records["visits"] >= most).sum()
        return table

    def zero_left_out(records, most):
        return _frequencies(records["visits"], most).iloc[1:]

    def shares_in_both(records, most):
        return _frequencies(records["visits"], most) / len(records)

    def scaled_to_the_people(records, most):
        table = _frequencies(records["visits"], most)
        return table.assign(expected=table["expected"] * records["person"].nunique() / len(records))

    def mean_of_the_small_counts(records, most):
        table = _frequencies(records["visits"], most)
        mean = np.average(table.index, weights=table["observed"])
        return table.assign(expected=len(records) * stats.poisson.pmf(table.index, mean))

    def cumulative(records, most):
        table = _frequencies(records["visits"], most)
        return table.assign(expected=table["expected"].cumsum())

    def expected_rounded(records, most):
        return _frequencies(records["visits"], most).round()

    def mean_of_the_frequencies(records, most):
        table = _frequencies(records["visits"], most)
        return table.assign(expected=len(records) * stats.poisson.pmf(table.index, table["observed"].mean()))

    def large_counts_clipped(records, most):
        return _frequencies(records["visits"].clip(upper=most), most)


def _totals(records, **changes):
    columns = {
        "free": ("free", "max"),
        "site": ("site", "max"),
        "age": ("age", "min"),
        "visits": ("visits", "sum"),
        "years": ("year", "nunique"),
    }
    return records.groupby("person").agg(**(columns | changes))


class person_totals:
    def right_by_the_youngest_age(records):
        return _totals(records)

    def right_from_the_earliest_rows(records):
        table = records.sort_values("year").drop_duplicates("person").set_index("person")[["free", "site", "age"]]
        table["visits"] = records.groupby("person")["visits"].sum()
        table["years"] = records["person"].value_counts()
        return table

    def last_year_as_exposure(records):
        return _totals(records, years=("year", "max"))

    def years_added_up(records):
        return _totals(records, years=("year", "sum"))

    def mean_visits(records):
        return _totals(records, visits=("visits", "mean"))

    def age_in_the_first_row(records):
        return _totals(records, age=("age", "first"))

    def mean_age(records):
        return _totals(records, age=("age", "mean"))

    def plan_and_site_added_up(records):
        return _totals(records, free=("free", "sum"), site=("site", "sum"))

    def rows_for_visits(records):
        return _totals(records, visits=("visits", "size"))

    def one_years_visits(records):
        return _totals(records, visits=("visits", "first"))

    def oldest_age(records):
        return _totals(records, age=("age", "max"))

    def year_for_age(records):
        return _totals(records, age=("year", "min"))

    def span_of_years(records):
        return _totals(records, years=("year", lambda years: years.max() - years.min() + 1))

    def last_year_minus_first(records):
        return _totals(records, years=("year", np.ptp))

    def age_in_year_one(records):
        return _totals(records).assign(age=records[records["year"] == 1].set_index("person")["age"])


def _by_plan(people, by, column, summary):
    return people.pivot_table(column, index=by, columns="free", aggfunc=summary)


def _rates(people, by):
    return _by_plan(people, by, "visits", "sum") / _by_plan(people, by, "years", "sum")


def _ratio(table):
    return table[1] / table[0]


class rate_ratios:
    equivalent = {"totals = people.groupby([by, 'free'])[['visits', 'years']].mean()": "the number of people cancels"}

    def right_by_pivot_table(people, by):
        return _ratio(_rates(people, by))

    def right_by_weighted_means(people, by):
        ratios = {}
        for value, group in people.groupby(by):
            plans = [group[group["free"] == free] for free in (0, 1)]
            ratios[value] = _ratio([np.average(one["visits"] / one["years"], weights=one["years"]) for one in plans])
        return ratios

    def mean_of_personal_rates(people, by):
        return _ratio(_by_plan(people.assign(rate=people["visits"] / people["years"]), by, "rate", "mean"))

    def visits_per_person(people, by):
        return _ratio(_by_plan(people, by, "visits", "mean"))

    def total_visits(people, by):
        return _ratio(_by_plan(people, by, "visits", "sum"))

    def paying_over_free(people, by):
        return 1 / _ratio(_rates(people, by))

    def difference(people, by):
        rates = _rates(people, by)
        return rates[1] - rates[0]

    def log_ratio(people, by):
        return np.log(_ratio(_rates(people, by)))

    def groups_ignored(people, by):
        overall = _ratio(_rates(people.assign(everyone=0), "everyone")).item()
        return pd.Series(overall, index=_rates(people, by).index)

    def against_the_whole_group(people, by):
        totals = people.groupby(by)[["visits", "years"]].sum()
        return _rates(people, by)[1] / (totals["visits"] / totals["years"])

    def mean_over_total(people, by):
        return _ratio(_by_plan(people, by, "visits", "mean") / _by_plan(people, by, "years", "sum"))

    def personal_rates_added(people, by):
        return _ratio(_by_plan(people.assign(rate=people["visits"] / people["years"]), by, "rate", "sum"))

    def free_rate_only(people, by):
        return _rates(people, by)[1]


def _design(people):
    return pd.get_dummies(people[["free", "site"]], columns=["site"], drop_first=True, dtype=int).assign(Intercept=1)


def _poisson(people, design=None, offset=None):
    """The coefficients, of which the first is that of `free`, the information and the fitted means."""
    X = (_design(people) if design is None else design).to_numpy(dtype=float)
    offset = np.log(people["years"]) if offset is None else offset
    fit = sm.Poisson(people["visits"].to_numpy(), X, offset=np.asarray(offset)).fit(disp=False, maxiter=100)
    mu = fit.predict()
    return fit.params, (X.T * mu) @ X, mu


def _report(people, beta, information, mu):
    dispersion = np.sum((people["visits"] - mu) ** 2 / mu) / (len(mu) - len(beta))
    return {"ratio": np.exp(beta[0]), "se": np.sqrt(np.linalg.inv(information)[0, 0]), "dispersion": dispersion}


def _right_report(people):
    return _report(people, *_poisson(people))


def _spare_rows(people):
    return len(people) - len(_design(people).columns)


class free_care_fit:
    equivalent = dict.fromkeys(["for _ in range(49):", "for _ in range(51):"], "the search has long since converged")

    def right_by_a_formula(people):
        fit = smf.poisson("visits ~ C(site) + free", people, exposure=people["years"]).fit(disp=False)
        mu = fit.predict(people, exposure=people["years"])
        dispersion = ((people["visits"] - mu) ** 2 / mu).sum() / fit.df_resid
        return {"ratio": np.exp(fit.params["free"]), "se": fit.bse["free"], "dispersion": dispersion}

    def right_by_glm(people):
        fit = sm.GLM(people["visits"], _design(people), sm.families.Poisson(), exposure=people["years"]).fit()
        dispersion = fit.pearson_chi2 / fit.df_resid
        return pd.Series({"dispersion": dispersion, "se": fit.bse["free"], "ratio": np.exp(fit.params["free"])})

    def right_by_an_optimiser(people):
        X, y, years = _design(people).to_numpy(), people["visits"].to_numpy(), people["years"].to_numpy()
        found = optimize.minimize(lambda beta: np.mean(years * np.exp(X @ beta) - y * (X @ beta)), np.zeros(X.shape[1]))
        mu = years * np.exp(X @ found.x)
        return _report(people, found.x, (X.T * mu) @ X, mu)

    def no_exposure(people):
        return _report(people, *_poisson(people, offset=np.zeros(len(people))))

    def years_as_offset(people):
        return _report(people, *_poisson(people, offset=people["years"]))

    def site_as_a_number(people):
        return _report(people, *_poisson(people, people[["free", "site"]].assign(Intercept=1)))

    def site_left_out(people):
        return _report(people, *_poisson(people, people[["free"]].assign(Intercept=1)))

    def coefficient_for_ratio(people):
        fit = _poisson(people)
        return _report(people, *fit) | {"ratio": fit[0][0]}

    def diagonal_inverted(people):
        fit = _poisson(people)
        return _report(people, *fit) | {"se": fit[1][0, 0] ** -0.5}

    def divided_by_the_rows(people):
        beta, information, mu = _poisson(people)
        return _report(people, beta, information, mu) | {"dispersion": np.mean((people["visits"] - mu) ** 2 / mu)}

    def residuals_from_rates(people):
        beta, information, mu = _poisson(people)
        return _report(people, beta, information, mu / people["years"])

    def deviance_for_pearson(people):
        beta, information, mu = _poisson(people)
        deviance = sm.families.Poisson().deviance(people["visits"].to_numpy(), mu)
        return _report(people, beta, information, mu) | {"dispersion": deviance / _spare_rows(people)}

    def dispersion_assumed(people):
        return _right_report(people) | {"dispersion": 1}

    def dispersion_not_divided(people):
        report = _right_report(people)
        return report | {"dispersion": report["dispersion"] * _spare_rows(people)}

    def one_coefficient_counted(people):
        report = _right_report(people)
        return report | {"dispersion": report["dispersion"] * _spare_rows(people) / (len(people) - 1)}

    def variance_over_mean(people):
        return _right_report(people) | {"dispersion": people["visits"].var() / people["visits"].mean()}

    def raw_residuals(people):
        beta, information, mu = _poisson(people)
        squares = np.sum((people["visits"] - mu) ** 2)
        return _report(people, beta, information, mu) | {"dispersion": squares / _spare_rows(people)}

    def se_of_the_ratio(people):
        report = _right_report(people)
        return report | {"se": report["se"] * report["ratio"]}

    def se_exponentiated(people):
        report = _right_report(people)
        return report | {"se": np.exp(report["se"])}

    def se_widened(people):
        report = _right_report(people)
        return report | {"se": report["se"] * np.sqrt(report["dispersion"])}

    def variance_for_se(people):
        report = _right_report(people)
        return report | {"se": report["se"] ** 2}

    def rates_as_counts(people):
        yearly = people.assign(visits=people["visits"] / people["years"], years=1)
        return _right_report(yearly)

    def no_intercept(people):
        return _report(people, *_poisson(people, _design(people).drop(columns="Intercept")))

    def exposure_as_a_covariate(people):
        design = _design(people).assign(log_years=np.log(people["years"]))
        return _report(people, *_poisson(people, design, offset=np.zeros(len(people))))

    def normal_family(people):
        fit = sm.GLM(people["visits"], _design(people), offset=np.log(people["years"])).fit()
        return {"ratio": np.exp(fit.params["free"]), "se": fit.bse["free"], "dispersion": fit.scale}

    def coefficient_of_a_site(people):
        beta, information, mu = _poisson(people)
        se = np.sqrt(np.linalg.inv(information)[1, 1])
        return _report(people, beta, information, mu) | {"ratio": np.exp(beta[1]), "se": se}

    def two_coefficients_counted(people):
        report = _right_report(people)
        return report | {"dispersion": report["dispersion"] * _spare_rows(people) / (len(people) - 2)}


def _means(people, paying_rate, free_rate):
    return people["years"] * people["free"].map({0: paying_rate, 1: free_rate})


def _pearson(people, mu):
    return (people["visits"] - mu) / np.sqrt(mu)


def _plot(x, residuals):
    plt.scatter(x, residuals)
    for height in (-2, 2):
        plt.axhline(height, linestyle="--")
    plt.xlabel("Age")
    plt.ylabel("Residual")


class plot_visit_residuals:
    def right_by_scatter(people, paying_rate, free_rate):
        _plot(people["age"], _pearson(people, _means(people, paying_rate, free_rate)))

    def right_with_a_colour_for_each_plan(people, paying_rate, free_rate):
        _, ax = plt.subplots()
        for free, plan in people.groupby("free"):
            ax.plot(plan["age"], _pearson(plan, _means(plan, paying_rate, free_rate)), ".", label=f"free = {free}")
        ax.hlines([-2, 2], people["age"].min(), people["age"].max())
        ax.set(xlabel="Age in years", ylabel="SDs from the mean")
        ax.legend()

    def right_by_pandas(people, paying_rate, free_rate):
        table = people.assign(residual=_pearson(people, _means(people, paying_rate, free_rate)))
        ax = table.plot.scatter("age", "residual")
        for height in (-2, 0, 2):
            ax.axhline(height)
        return ax

    def raw_residuals(people, paying_rate, free_rate):
        _plot(people["age"], people["visits"] - _means(people, paying_rate, free_rate))

    def divided_by_the_variance(people, paying_rate, free_rate):
        _plot(people["age"], people["visits"] / _means(people, paying_rate, free_rate) - 1)

    def no_exposure(people, paying_rate, free_rate):
        _plot(people["age"], _pearson(people, _means(people.assign(years=1), paying_rate, free_rate)))

    def residuals_of_rates(people, paying_rate, free_rate):
        yearly = people.assign(visits=people["visits"] / people["years"], years=1)
        _plot(people["age"], _pearson(yearly, _means(yearly, paying_rate, free_rate)))

    def plans_swapped(people, paying_rate, free_rate):
        _plot(people["age"], _pearson(people, _means(people, free_rate, paying_rate)))

    def upside_down(people, paying_rate, free_rate):
        _plot(people["age"], -_pearson(people, _means(people, paying_rate, free_rate)))

    def sd_of_one_year(people, paying_rate, free_rate):
        mu = _means(people, paying_rate, free_rate)
        _plot(people["age"], _pearson(people, mu) * np.sqrt(people["years"]))

    def against_the_means(people, paying_rate, free_rate):
        mu = _means(people, paying_rate, free_rate)
        _plot(mu, _pearson(people, mu))

    def scaled_by_their_own_sd(people, paying_rate, free_rate):
        residuals = people["visits"] - _means(people, paying_rate, free_rate)
        _plot(people["age"], residuals / residuals.std())


def _negbin(people, mu, r):
    return stats.nbinom.logpmf(people["visits"], r, r / (r + mu))


class negbin_loglik:
    def right_by_the_formula(people, paying_rate, free_rate, alpha):
        y, mu, r = people["visits"], _means(people, paying_rate, free_rate), 1 / alpha
        constants = special.gammaln(y + r) - special.gammaln(r) - special.gammaln(y + 1)
        return (constants + y * np.log(mu) + r * np.log(r) - (y + r) * np.log(r + mu)).sum()

    def right_by_statsmodels(people, paying_rate, free_rate, alpha):
        family = sm.families.NegativeBinomial(alpha=alpha)
        return family.loglike(people["visits"], _means(people, paying_rate, free_rate))

    def alpha_for_r(people, paying_rate, free_rate, alpha):
        return _negbin(people, _means(people, paying_rate, free_rate), alpha).sum()

    def other_probability(people, paying_rate, free_rate, alpha):
        mu = _means(people, paying_rate, free_rate)
        return stats.nbinom.logpmf(people["visits"], 1 / alpha, mu / (1 / alpha + mu)).sum()

    def no_exposure(people, paying_rate, free_rate, alpha):
        return _negbin(people, _means(people.assign(years=1), paying_rate, free_rate), 1 / alpha).sum()

    def plans_swapped(people, paying_rate, free_rate, alpha):
        return _negbin(people, _means(people, free_rate, paying_rate), 1 / alpha).sum()

    def factorial_dropped(people, paying_rate, free_rate, alpha):
        terms = _negbin(people, _means(people, paying_rate, free_rate), 1 / alpha)
        return np.sum(terms + special.gammaln(people["visits"] + 1))

    def negated(people, paying_rate, free_rate, alpha):
        return -_negbin(people, _means(people, paying_rate, free_rate), 1 / alpha).sum()

    def probabilities_added(people, paying_rate, free_rate, alpha):
        return np.exp(_negbin(people, _means(people, paying_rate, free_rate), 1 / alpha)).sum()

    def variance_in_proportion(people, paying_rate, free_rate, alpha):
        mu = _means(people, paying_rate, free_rate)
        return _negbin(people, mu, mu / alpha).sum()

    def gamma_terms_dropped(people, paying_rate, free_rate, alpha):
        y, mu, r = people["visits"], _means(people, paying_rate, free_rate), 1 / alpha
        return np.sum(r * np.log(r / (r + mu)) + y * np.log(mu / (r + mu)))

    def averaged(people, paying_rate, free_rate, alpha):
        return _negbin(people, _means(people, paying_rate, free_rate), 1 / alpha).mean()

    def underflow(people, paying_rate, free_rate, alpha):
        return np.log(np.exp(_negbin(people, _means(people, paying_rate, free_rate), 1 / alpha)).prod())

    def mean_for_r(people, paying_rate, free_rate, alpha):
        mu = _means(people, paying_rate, free_rate)
        return stats.nbinom.logpmf(people["visits"], mu, 1 / (1 + alpha * mu)).sum()

    def gamma_overflows(people, paying_rate, free_rate, alpha):
        y, r = people["visits"].to_numpy(), 1 / alpha
        mu = _means(people, paying_rate, free_rate).to_numpy()
        coefficients = special.gamma(y + r) / special.gamma(r) / special.factorial(y)
        return np.sum(np.log(coefficients) + r * np.log(r / (r + mu)) + y * np.log(mu / (r + mu)))


def _rows_of(records, drawn):
    return records.set_index("person").loc[drawn].reset_index()


def _drawn(records, rng):
    everyone = records["person"].unique()
    return rng.choice(everyone, len(everyone))


class resample_people:
    equivalent = {"rng ignored": "any stream of random numbers is as good as another"}

    def exact(records, rng):
        """What the check's summary should find, with margins.

        The first three entries are certain, but for a chance of n!/nⁿ that nobody is drawn twice. One of the n draws
        moves the share who appear by at most 1/n, and the mean rows by at most their range over n. By McDiarmid's
        inequality, each strays by 3/√n times that numerator with probability under 2e⁻¹⁸, or 3 × 10⁻⁸.
        """
        sizes = records["person"].value_counts()
        n = len(sizes)
        reach = 3 / np.sqrt(n)
        margins = [0.01, 0.01, 0.01, reach, 0.01 + reach * (sizes.max() - sizes.min())]
        return [1, 1, 1, 1 - (1 - 1 / n) ** n, sizes.mean()], np.array(margins)

    def right_by_the_index(records, rng):
        return _rows_of(records, _drawn(records, rng))

    def right_by_row_numbers(records, rng):
        rows = list(records.groupby("person").indices.values())
        return records.iloc[np.concatenate([rows[place] for place in rng.integers(len(rows), size=len(rows))])]

    def right_by_repeating_rows(records, rng):
        times = records["person"].drop_duplicates().sample(frac=1, replace=True, random_state=rng).value_counts()
        return records.loc[records.index.repeat(times.reindex(records["person"], fill_value=0))]

    def rows_resampled(records, rng):
        return records.sample(frac=1, replace=True, random_state=rng)

    def repeats_lost(records, rng):
        return records[records["person"].isin(_drawn(records, rng))]

    def without_replacement(records, rng):
        return _rows_of(records, rng.permutation(records["person"].unique()))

    def a_person_for_every_row(records, rng):
        return _rows_of(records, rng.choice(records["person"].unique(), len(records)))

    def drawn_from_the_column(records, rng):
        return _rows_of(records, rng.choice(records["person"], records["person"].nunique()))

    def a_person_for_every_row_of_the_column(records, rng):
        return _rows_of(records, rng.choice(records["person"], len(records)))

    def one_row_each(records, rng):
        return _rows_of(records.drop_duplicates("person"), _drawn(records, rng))

    def years_within_people(records, rng):
        rows = records.groupby("person").indices.values()
        return records.iloc[np.concatenate([own[rng.integers(len(own), size=len(own))] for own in rows])]

    def person_left_in_the_index(records, rng):
        return records.set_index("person").loc[_drawn(records, rng)]


def _parameters(fits):
    return fits["coefficients"] + fits["family"].map({"Poisson": 0, "negative binomial": 1})


def _ranking(k, aic):
    return pd.DataFrame({"k": k, "AIC": aic, "behind": aic - aic.min()}).sort_values("AIC")


def _right_ranking(fits):
    return _ranking(_parameters(fits), 2 * _parameters(fits) - 2 * fits["loglik"])


class aic_ranking:
    def right_by_a_map(fits):
        return _right_ranking(fits)

    def right_by_a_loop(fits):
        rows = []
        for name, fit in fits.iterrows():
            k = fit["coefficients"] if fit["family"] == "Poisson" else fit["coefficients"] + 1
            rows.append((2 * k - 2 * fit["loglik"], k, name))
        table = pd.DataFrame(sorted(rows), columns=["AIC", "k", "model"]).set_index("model")
        return table.assign(behind=table["AIC"] - table["AIC"].iloc[0])

    def alpha_not_counted(fits):
        return _right_ranking(fits.assign(family="Poisson"))

    def one_more_for_all(fits):
        return _right_ranking(fits.assign(family="negative binomial"))

    def penalty_as_reward(fits):
        return _ranking(_parameters(fits), -2 * (fits["loglik"] + _parameters(fits)))

    def penalty_not_doubled(fits):
        return _ranking(_parameters(fits), _parameters(fits) - 2 * fits["loglik"])

    def worst_first(fits):
        return _right_ranking(fits).iloc[::-1]

    def not_sorted(fits):
        return _right_ranking(fits).loc[fits.index]

    def behind_is_negative(fits):
        table = _right_ranking(fits)
        return table.assign(behind=-table["behind"])

    def loglik_not_doubled(fits):
        return _ranking(_parameters(fits), 2 * _parameters(fits) - fits["loglik"])

    def loglik_as_cost(fits):
        return _ranking(_parameters(fits), 2 * _parameters(fits) + 2 * fits["loglik"])

    def nothing_doubled(fits):
        return _ranking(_parameters(fits), _parameters(fits) - fits["loglik"])

    def alpha_not_charged(fits):
        return _ranking(_parameters(fits), 2 * fits["coefficients"] - 2 * fits["loglik"])

    def extra_for_the_poisson(fits):
        return _right_ranking(fits.assign(family=np.where(fits["family"] == "Poisson", "negative binomial", "Poisson")))

    def behind_the_first_listed(fits):
        table = _right_ranking(fits)
        return table.assign(behind=table["AIC"] - table.loc[fits.index[0], "AIC"])

    def behind_the_worst(fits):
        table = _right_ranking(fits)
        return table.assign(behind=table["AIC"] - table["AIC"].max())

    def behind_the_previous(fits):
        table = _right_ranking(fits)
        return table.assign(behind=table["AIC"].diff().fillna(0))

    def sorted_by_fit(fits):
        return _right_ranking(fits).loc[fits.sort_values("loglik", ascending=False).index]


def _fold_scores(records, by, folds, training=np.not_equal):
    """The log scores of each fold's rows. `training` picks the rows to fit, from their folds and the one held out."""
    visits, folds = records["visits"].to_numpy(), np.asarray(folds)
    groups, names = pd.factorize(records[by])
    scores = []
    for fold in np.unique(folds):
        used, held_out = training(folds, fold), folds == fold
        means = np.bincount(groups, visits * used, len(names)) / np.bincount(groups, used, len(names))
        scores.append(stats.poisson.logpmf(visits[held_out], means[groups[held_out]]))
    return scores


def _total(scores):
    return np.concatenate(scores).sum()


class held_out_score:
    def right_by_arrays(records, by, n_folds):
        return _total(_fold_scores(records, by, records["person"] % n_folds))

    def right_by_subtracting_the_fold(records, by, n_folds):
        group = records.groupby(by)["visits"]
        own = records.groupby([by, records["person"] % n_folds])["visits"]
        mu = (group.transform("sum") - own.transform("sum")) / (group.transform("size") - own.transform("size"))
        return (records["visits"] * np.log(mu) - mu - special.gammaln(records["visits"] + 1)).sum()

    def nothing_held_out(records, by, n_folds):
        return stats.poisson.logpmf(records["visits"], records.groupby(by)["visits"].transform("mean")).sum()

    def fitted_to_the_fold(records, by, n_folds):
        return _total(_fold_scores(records, by, records["person"] % n_folds, np.equal))

    def folds_of_rows(records, by, n_folds):
        return _total(_fold_scores(records, by, np.arange(len(records)) % n_folds))

    def one_mean_for_all(records, by, n_folds):
        return _total(_fold_scores(records.assign(everyone=0), "everyone", records["person"] % n_folds))

    def last_fold_only(records, by, n_folds):
        return _fold_scores(records, by, records["person"] % n_folds)[-1].sum()

    def fold_zero_skipped(records, by, n_folds):
        return _total(_fold_scores(records, by, records["person"] % n_folds)[1:])

    def mean_of_the_folds(records, by, n_folds):
        return _total(_fold_scores(records, by, records["person"] % n_folds)) / n_folds

    def mean_of_the_rows(records, by, n_folds):
        return _total(_fold_scores(records, by, records["person"] % n_folds)) / len(records)

    def training_rows_scored(records, by, n_folds):
        total = 0
        for fold in range(n_folds):
            training = records[records["person"] % n_folds != fold]
            total += stats.poisson.logpmf(training["visits"], training.groupby(by)["visits"].transform("mean")).sum()
        return total

    def first_fold_only(records, by, n_folds):
        return _fold_scores(records, by, records["person"] % n_folds)[0].sum()

    def last_fold_skipped(records, by, n_folds):
        return _total(_fold_scores(records, by, records["person"] % n_folds)[:-1])

    def means_within_folds(records, by, n_folds):
        return sum(scores.mean() for scores in _fold_scores(records, by, records["person"] % n_folds))

    def probabilities_added(records, by, n_folds):
        return np.exp(np.concatenate(_fold_scores(records, by, records["person"] % n_folds))).sum()

    def factorial_dropped(records, by, n_folds):
        total = _total(_fold_scores(records, by, records["person"] % n_folds))
        return total + special.gammaln(records["visits"] + 1).sum()

    def folds_by_row_label(records, by, n_folds):
        return _total(_fold_scores(records, by, records.index % n_folds))

    def fitted_to_one_fold(records, by, n_folds):
        total = 0
        for _, fold in records.groupby(records["person"] % n_folds):
            others = records.drop(fold.index)
            total += stats.poisson.logpmf(others["visits"], others[by].map(fold.groupby(by)["visits"].mean())).sum()
        return total

    def logs_of_the_sums(records, by, n_folds):
        return sum(special.logsumexp(scores) for scores in _fold_scores(records, by, records["person"] % n_folds))
