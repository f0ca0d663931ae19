"""Other right answers to lab 1, and the mistakes that its checks name."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import optimize, special, stats

from helpers import datasets


def _lognormal(mu, sigma):
    return stats.lognorm(s=sigma, scale=np.exp(mu))


def _with_fracture(is_fracture):
    table = datasets.wall_punches()
    return table.assign(fracture=is_fracture(table["diagnosis"]))


class patients:
    def right_by_text_search():
        return _with_fracture(lambda diagnosis: diagnosis.str.contains("fracture"))

    def right_by_list():
        return _with_fracture(lambda diagnosis: [text == "fracture" for text in diagnosis])

    def no_new_column():
        return datasets.wall_punches()

    def only_fractures():
        table = _with_fracture(lambda diagnosis: diagnosis == "fracture")
        return table[table["fracture"]]

    def never_true():
        return _with_fracture(lambda diagnosis: diagnosis == "Fracture")

    def reversed_column():
        return _with_fracture(lambda diagnosis: diagnosis != "fracture")

    def first_rows():
        return _with_fracture(lambda diagnosis: diagnosis == "fracture").head()


def _teenagers_and_males(youngest=13, oldest=19):
    table = datasets.wall_punches()
    return table["age"].between(youngest, oldest), table["sex"] == "male"


class teenage_boy_share:
    def right_by_query():
        table = datasets.wall_punches()
        return len(table.query("sex == 'male' and 12 < age < 20")) / len(table)

    def right_by_two_way_table():
        return pd.crosstab(*_teenagers_and_males(), normalize=True).loc[True, True]

    def among_males():
        teenage, male = _teenagers_and_males()
        return teenage[male].mean()

    def among_teenagers():
        teenage, male = _teenagers_and_males()
        return male[teenage].mean()

    def nineteen_left_out():
        teenage, male = _teenagers_and_males(oldest=18)
        return (teenage & male).mean()

    def both_ends_left_out():
        teenage, male = _teenagers_and_males(14, 18)
        return (teenage & male).mean()

    def either_condition():
        teenage, male = _teenagers_and_males()
        return (teenage | male).mean()

    def both_sexes():
        return _teenagers_and_males()[0].mean()

    def counted():
        teenage, male = _teenagers_and_males()
        return (teenage & male).sum()


def _described(patients, by, teens=(13, 19), centre="median", share="mean"):
    marked = patients.assign(teenage=patients["age"].between(*teens))
    return marked.groupby(by).agg(
        n=("age", "size"),
        median_age=("age", centre),
        share_teenage=("teenage", share),
        share_fracture=("fracture", share),
    )


def _shares_changed(table, change):
    shares = ["share_teenage", "share_fracture"]
    return table.assign(**{column: change(table[column]) for column in shares})


class injury_table:
    def right_by_loop(patients, by):
        rows = {}
        for name in patients[by].unique():
            group = patients[patients[by] == name]
            rows[name] = {
                "share_fracture": sum(group["diagnosis"] == "fracture") / len(group),
                "share_teenage": np.mean((group["age"] > 12) & (group["age"] < 20)),
                "median_age": np.median(group["age"]),
                "n": len(group),
            }
        return pd.DataFrame(rows).T

    def right_column_by_column(patients, by):
        table = patients[by].value_counts().to_frame("n")
        table["median_age"] = patients.groupby(by)["age"].median()
        table["share_teenage"] = patients["age"].isin(range(13, 20)).groupby(patients[by]).mean()
        table["share_fracture"] = patients.groupby(by)["fracture"].sum() / table["n"]
        return table

    def mean_age(patients, by):
        return _described(patients, by, centre="mean")

    def shares_of_everyone(patients, by):
        return _shares_changed(_described(patients, by, share="sum"), lambda count: count / len(patients))

    def counts_for_shares(patients, by):
        return _described(patients, by, share="sum")

    def nineteen_left_out(patients, by):
        return _described(patients, by, teens=(13, 18))

    def both_ends_left_out(patients, by):
        return _described(patients, by, teens=(14, 18))

    def percentages(patients, by):
        return _shares_changed(_described(patients, by), lambda share: 100 * share)

    def always_by_sex(patients, by):
        return _described(patients, "sex")

    def fractures_counted(patients, by):
        """Your `share_fracture` is the number of fractures, a sum. A share is a mean."""
        return _described(patients, by).assign(share_fracture=patients.groupby(by)["fracture"].sum())

    def children_counted(patients, by):
        """Your `share_teenage` counts everyone under 20. The range has a lower end too."""
        return _described(patients, by, teens=(0, 19))


def _mle(ages, ddof=0):
    logs = np.log(np.asarray(ages, dtype=float))
    return logs.mean(), logs.std(ddof=ddof)


def _loglik(ages, mu, sigma):
    return stats.lognorm.logpdf(ages, s=sigma, scale=np.exp(mu)).sum()


def _fits(patients, by, estimate=_mle, score=_loglik):
    rows = {}
    for name, ages in patients.groupby(by)["age"]:
        mu, sigma = estimate(ages)
        rows[name] = {"n": len(ages), "mu": mu, "sigma": sigma, "loglik": score(ages, mu, sigma)}
    return pd.DataFrame(rows).T


def _optimised(ages):
    found = optimize.minimize(lambda guess: -_loglik(ages, guess[0], np.exp(guess[1])), [3, -1])
    return found.x[0], np.exp(found.x[1])


class fit_by_group:
    def right_by_formula(patients, by):
        logs = np.log(patients["age"]).groupby(patients[by])
        table = pd.DataFrame({"n": logs.size(), "mu": logs.mean(), "sigma": logs.std(ddof=0)})
        each = table["mu"] + np.log(table["sigma"] * np.sqrt(2 * np.pi)) + 0.5
        return table.assign(loglik=-table["n"] * each)

    def right_by_optimiser(patients, by):
        return _fits(patients, by, estimate=_optimised).rename_axis(by).reset_index()

    def divides_by_n_minus_1(patients, by):
        return _fits(patients, by, estimate=lambda ages: _mle(ages, ddof=1))

    def density_of_the_logs(patients, by):
        return _fits(patients, by, score=lambda ages, mu, sigma: stats.norm.logpdf(np.log(ages), mu, sigma).sum())

    def no_logs(patients, by):
        return _fits(patients, by, estimate=lambda ages: (np.mean(ages), np.std(ages)))

    def mu_as_scale(patients, by):
        return _fits(patients, by, score=lambda ages, mu, sigma: _loglik(ages, np.log(mu), sigma))

    def everyone_scored(patients, by):
        return _fits(patients, by, score=lambda _, mu, sigma: _loglik(patients["age"], mu, sigma))

    def sign_reversed(patients, by):
        return _fits(patients, by, score=lambda ages, mu, sigma: -_loglik(ages, mu, sigma))

    def one_fit_for_all(patients, by):
        return _fits(patients, by, estimate=lambda _: _mle(patients["age"]))


def _around(centre, margin):
    return pd.DataFrame({"median": centre, "low": centre - margin, "high": centre + margin})


def _margin(fits, level):
    return stats.norm.ppf((1 + level) / 2) * fits["sigma"] / np.sqrt(fits["n"])


class median_intervals:
    def right_by_scipy_interval(fits, level):
        low, high = stats.norm.interval(level, loc=fits["mu"], scale=fits["sigma"] / fits["n"] ** 0.5)
        return pd.DataFrame({"low": np.exp(low), "high": np.exp(high), "median": np.exp(fits["mu"])})

    def right_row_by_row(fits, level):
        rows = {}
        for name, fit in fits.iterrows():
            spread = _lognormal(fit["mu"], fit["sigma"] / np.sqrt(fit["n"]))
            rows[name] = spread.ppf([0.5, (1 - level) / 2, (1 + level) / 2])
        return pd.DataFrame(rows, index=["median", "low", "high"]).T

    def range_of_patients(fits, level):
        return np.exp(_around(fits["mu"], _margin(fits, level) * np.sqrt(fits["n"])))

    def left_in_logs(fits, level):
        return _around(fits["mu"], _margin(fits, level))

    def margin_added_to_years(fits, level):
        return _around(np.exp(fits["mu"]), _margin(fits, level))

    def one_tail(fits, level):
        return np.exp(_around(fits["mu"], _margin(fits, 2 * level - 1)))

    def always_95(fits, level):
        return np.exp(_around(fits["mu"], _margin(fits, 0.95)))

    def no_square_root(fits, level):
        return np.exp(_around(fits["mu"], _margin(fits, level) / np.sqrt(fits["n"])))


def _test(w, df):
    return {"w": w, "df": df, "p": stats.chi2.sf(w, df)}


def _age_gain(patients, by, ddof=0):
    """What a log-normal for each group adds to the log-likelihood, and the number of groups."""
    groups = [ages for _, ages in patients.groupby(by)["age"]]
    separate = sum(_loglik(ages, *_mle(ages, ddof)) for ages in groups)
    return separate - _loglik(patients["age"], *_mle(patients["age"], ddof)), len(groups)


class age_difference_test:
    def right_by_ratio_of_spreads(patients, by):
        logs = np.log(patients["age"])
        groups = logs.groupby(patients[by])
        w = (groups.size() * np.log(logs.var(ddof=0) / groups.var(ddof=0))).sum()
        df = 2 * groups.ngroups - 2
        return pd.Series({"p": 1 - stats.chi2.cdf(w, df), "df": df, "w": w})

    def right_by_two_tables_of_fits(patients, by):
        separate = _fits(patients, by)
        together = _fits(patients.assign(everyone=1), "everyone")
        return _test(2 * (separate["loglik"].sum() - together["loglik"].sum()), 2 * len(separate) - 2)

    def one_parameter_a_group(patients, by):
        gain, groups = _age_gain(patients, by)
        return _test(2 * gain, groups - 1)

    def null_parameters_not_subtracted(patients, by):
        gain, groups = _age_gain(patients, by)
        return _test(2 * gain, 2 * groups)

    def always_two_groups(patients, by):
        return _test(2 * _age_gain(patients, by)[0], 2)

    def not_doubled(patients, by):
        gain, groups = _age_gain(patients, by)
        return _test(gain, 2 * groups - 2)

    def lower_tail(patients, by):
        gain, groups = _age_gain(patients, by)
        return _test(2 * gain, 2 * groups - 2) | {"p": stats.chi2.cdf(2 * gain, 2 * groups - 2)}

    def sign_reversed(patients, by):
        gain, groups = _age_gain(patients, by)
        return _test(-2 * gain, 2 * groups - 2)

    def divides_by_n_minus_1(patients, by):
        gain, groups = _age_gain(patients, by, ddof=1)
        return _test(2 * gain, 2 * groups - 2)

    def null_divides_by_n_minus_1(patients, by):
        """Your null model's σ divides by n − 1, as the `std` of pandas does by default. The MLE divides by n."""
        gain, groups = _age_gain(patients, by)
        ages = patients["age"]
        lost = _loglik(ages, *_mle(ages, 0)) - _loglik(ages, *_mle(ages, 1))
        return _test(2 * (gain + lost), 2 * groups - 2)


def _histogram_under(curve, ages, bins, density=True, years=None):
    if years is None:
        years = np.linspace(bins[0], bins[-1], 200)
    _, ax = plt.subplots()
    ax.hist(ages, bins=bins, density=density)
    ax.plot(years, curve(years))
    ax.set(xlabel="Age", ylabel="Density")


class plot_age_fit:
    def right_by_pandas(patients, mu, sigma, bins):
        ax = patients["age"].plot.hist(bins=bins, density=True)
        years = np.linspace(0, 100, 300)
        pd.Series(_lognormal(mu, sigma).pdf(years), index=years).plot(ax=ax)
        ax.set(xlabel="Years", ylabel="Density", title="Ages")
        return ax

    def right_by_outline_and_pyplot(patients, mu, sigma, bins):
        years = np.linspace(min(bins), max(bins), 100)
        plt.figure()
        plt.plot(years, stats.norm.pdf(np.log(years), mu, sigma) / years, label="Model")
        plt.stairs(*np.histogram(patients["age"], bins, density=True), label="Patients")
        plt.xlabel("age")
        plt.ylabel("density")
        plt.legend()

    def counts(patients, mu, sigma, bins):
        _histogram_under(_lognormal(mu, sigma).pdf, patients["age"], bins, density=False)

    def mu_as_scale(patients, mu, sigma, bins):
        _histogram_under(stats.lognorm(s=sigma, scale=mu).pdf, patients["age"], bins)

    def density_of_the_logs(patients, mu, sigma, bins):
        _histogram_under(lambda years: stats.norm.pdf(np.log(years), mu, sigma), patients["age"], bins)

    def refitted(patients, mu, sigma, bins):
        _histogram_under(_lognormal(*_mle(patients["age"])).pdf, patients["age"], bins)

    def joined_in_table_order(patients, mu, sigma, bins):
        _histogram_under(_lognormal(mu, sigma).pdf, patients["age"], bins, years=patients["age"])

    def cumulative(patients, mu, sigma, bins):
        _histogram_under(_lognormal(mu, sigma).cdf, patients["age"], bins)


def _positions(n):
    return (np.arange(n) + 0.5) / n


def _against_diagonal(x, y):
    _, ax = plt.subplots()
    ax.scatter(x, y)
    ax.plot([min(y), max(y)], [min(y), max(y)])
    ax.set(xlabel="Model", ylabel="Observed")


class plot_age_qq:
    def right_by_ranks_and_axline(patients, mu, sigma):
        ranks = patients["age"].rank(method="first")
        table = patients.assign(model=np.exp(mu + sigma * stats.norm.ppf((ranks - 0.5) / len(ranks))))
        ax = table.plot.scatter(x="model", y="age")
        ax.axline((0, 0), slope=1)
        return ax

    def right_by_markers(patients, mu, sigma):
        plt.figure()
        plt.plot([0, 100], [0, 100], "k--")
        plt.plot(_lognormal(mu, sigma).ppf(_positions(len(patients))), sorted(patients["age"]), "o")
        plt.xlabel("Expected age")
        plt.ylabel("Real age")

    def unsorted(patients, mu, sigma):
        _against_diagonal(_lognormal(mu, sigma).ppf(_positions(len(patients))), patients["age"])

    def quantiles_of_the_logs(patients, mu, sigma):
        _against_diagonal(stats.norm.ppf(_positions(len(patients)), mu, sigma), np.sort(patients["age"]))

    def mu_as_scale(patients, mu, sigma):
        quantiles = stats.lognorm.ppf(_positions(len(patients)), s=sigma, scale=mu)
        _against_diagonal(quantiles, np.sort(patients["age"]))

    def counted_from_zero(patients, mu, sigma):
        n = len(patients)
        _against_diagonal(_lognormal(mu, sigma).ppf((np.arange(n) - 0.5) / n), np.sort(patients["age"]))

    def refitted(patients, mu, sigma):
        ages = np.sort(patients["age"])
        _against_diagonal(_lognormal(*_mle(ages)).ppf(_positions(len(ages))), ages)


def _counts(patients, model, bands, below=0.5, above=0.5, inclusive="both"):
    ends = zip(bands["youngest"], bands["oldest"], strict=True)
    observed = [patients["age"].between(youngest, oldest, inclusive).sum() for youngest, oldest in ends]
    chances = model.cdf(bands["oldest"] + above) - model.cdf(bands["youngest"] - below)
    return pd.DataFrame({"observed": observed, "expected": len(patients) * chances}, index=bands.index)


class age_band_counts:
    def right_by_searching_sorted_ages(patients, mu, sigma, bands):
        edges = bands[["youngest", "oldest"]].to_numpy() + np.array([-0.5, 0.5])
        observed = np.diff(np.searchsorted(np.sort(patients["age"]), edges)).ravel()
        chances = np.diff(stats.norm.cdf(np.log(edges), mu, sigma)).ravel()
        return pd.DataFrame({"expected": chances * len(patients), "observed": observed}, index=bands.index)

    def right_age_by_age(patients, mu, sigma, bands):
        model = _lognormal(mu, sigma)
        table = pd.DataFrame(index=bands.index, columns=["observed", "expected"])
        for name in bands.index:
            ages = np.arange(bands.loc[name, "youngest"], bands.loc[name, "oldest"] + 1)
            table.loc[name, "observed"] = patients["age"].isin(ages).sum()
            table.loc[name, "expected"] = len(patients) * sum(model.sf(ages - 0.5) - model.sf(ages + 0.5))
        return table

    def no_half_years(patients, mu, sigma, bands):
        return _counts(patients, _lognormal(mu, sigma), bands, below=0, above=0)

    def shares_expected(patients, mu, sigma, bands):
        table = _counts(patients, _lognormal(mu, sigma), bands)
        return table.assign(expected=table["expected"] / len(patients))

    def oldest_left_out(patients, mu, sigma, bands):
        return _counts(patients, _lognormal(mu, sigma), bands, inclusive="left")

    def band_shifted(patients, mu, sigma, bands):
        return _counts(patients, _lognormal(mu, sigma), bands, above=-0.5)

    def out_of_those_in_bands(patients, mu, sigma, bands):
        table = _counts(patients, _lognormal(mu, sigma), bands)
        return table.assign(expected=table["expected"] * table["observed"].sum() / len(patients))

    def mu_as_scale(patients, mu, sigma, bands):
        return _counts(patients, stats.lognorm(s=sigma, scale=mu), bands)


def _bernoulli_peak(broken, n):
    return special.xlogy(broken, broken / n) + special.xlogy(n - broken, 1 - broken / n)


def _fracture_gain(patients, by, peak=_bernoulli_peak):
    """What a chance for each group adds to the log-likelihood, and the number of groups."""
    groups = patients.groupby(by)["fracture"]
    broken, n = groups.sum().to_numpy(), groups.size().to_numpy()
    return np.sum(peak(broken, n)) - peak(broken.sum(), n.sum()), len(n)


def _with_plain_logs(broken, n):
    with np.errstate(all="ignore"):
        return broken * np.log(broken / n) + (n - broken) * np.log(1 - broken / n)


class fracture_test:
    def right_by_g_test(patients, by):
        table = pd.crosstab(patients[by], patients["fracture"])
        w, p, df, _ = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")
        return {"df": df, "p": p, "w": w}

    def right_by_binomials_of_the_groups(patients, by):
        groups = patients.groupby(by)["fracture"]
        separate = stats.binom.logpmf(groups.sum(), groups.size(), groups.mean())
        together = stats.binom.logpmf(groups.sum(), groups.size(), patients["fracture"].mean())
        return _test(2 * np.sum(separate - together), groups.ngroups - 1)

    def two_parameters_a_group(patients, by):
        gain, groups = _fracture_gain(patients, by)
        return _test(2 * gain, 2 * groups - 2)

    def log_of_zero(patients, by):
        gain, groups = _fracture_gain(patients, by, _with_plain_logs)
        return _test(2 * gain, groups - 1)

    def different_constants(patients, by):
        gain, groups = _fracture_gain(patients, by, lambda broken, n: stats.binom.logpmf(broken, n, broken / n))
        return _test(2 * gain, groups - 1)

    def only_the_fractures(patients, by):
        gain, groups = _fracture_gain(patients, by, lambda broken, n: special.xlogy(broken, broken / n))
        return _test(2 * gain, groups - 1)

    def not_doubled(patients, by):
        gain, groups = _fracture_gain(patients, by)
        return _test(gain, groups - 1)

    def null_parameter_not_subtracted(patients, by):
        gain, groups = _fracture_gain(patients, by)
        return _test(2 * gain, groups)

    def always_two_groups(patients, by):
        return _test(2 * _fracture_gain(patients, by)[0], 1)
