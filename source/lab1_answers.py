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

    def missing_elsewhere():
        """Your column is `True` for the fractures, but missing for everyone else. Those patients need a `False`."""
        return _with_fracture(lambda diagnosis: diagnosis.map({"fracture": True}))

    def always_true():
        """Your column is `True` for everyone. It should hold the result of a comparison, row by row."""
        return _with_fracture(lambda diagnosis: True)

    def diagnosis_overwritten():
        """Your comparison has replaced the `diagnosis` column. Store it under a new name."""
        table = datasets.wall_punches()
        return table.assign(diagnosis=table["diagnosis"] == "fracture")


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

    def thirteen_left_out():
        """This leaves out the 13-year-olds. Both ends of the range count."""
        teenage, male = _teenagers_and_males(youngest=14)
        return (teenage & male).mean()

    def children_counted():
        """This counts every boy under 20. The range has a lower end too."""
        teenage, male = _teenagers_and_males(youngest=0)
        return (teenage & male).mean()

    def adults_counted():
        """This counts every male patient from 13 up. The range has an upper end too."""
        teenage, male = _teenagers_and_males(oldest=120)
        return (teenage & male).mean()

    def twenty_counted():
        """This counts the 20-year-olds too. `between` includes both of its ends."""
        teenage, male = _teenagers_and_males(oldest=20)
        return (teenage & male).mean()

    def any_age():
        """This is the share who are male, at any age. That is what results if the two limits of the age are joined by
        “or”.
        """
        return _teenagers_and_males()[1].mean()

    def shares_multiplied():
        """This is the share who are male times the share who are teenagers, which assumes that sex and age are
        independent. Count those who are both.
        """
        teenage, male = _teenagers_and_males()
        return teenage.mean() * male.mean()

    def girls():
        """This is the share who are teenage girls."""
        teenage, male = _teenagers_and_males()
        return (teenage & ~male).mean()

    def two_ages_only():
        """This counts only the boys aged exactly 13 or 19. `isin` takes a list of values, and not the ends of a
        range.
        """
        table = datasets.wall_punches()
        return (table["age"].isin([13, 19]) & (table["sex"] == "male")).mean()

    def each_column_counted():
        """This has a share for each column, as results from `count` on a table. The number of rows is `len`."""
        table = datasets.wall_punches()
        teenage, male = _teenagers_and_males()
        return table[teenage & male].count() / len(table)

    def nobody():
        """This is 0, so no row has passed your test. Text must match exactly, capitals included, and both limits of
        the age must be the right way round.
        """
        return 0

    def cells_counted():
        """This counts the cells of the teenage boys' rows, as `size` does for a table. The number of rows is `len`."""
        table = datasets.wall_punches()
        teenage, male = _teenagers_and_males()
        return table[teenage & male].size / len(table)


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


def _teenagers(patients, by):
    return patients["age"].between(13, 19).groupby(patients[by]).sum()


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

    def thirteen_left_out(patients, by):
        """Your `share_teenage` leaves out the 13-year-olds. Both ends of the range count."""
        return _described(patients, by, teens=(14, 19))

    def any_age(patients, by):
        """Your `share_teenage` is 1 in every group, as it is when the two limits of the age are joined by “or”."""
        return _described(patients, by, teens=(0, 120))

    def teenagers_counted(patients, by):
        """Your `share_teenage` is the number of teenagers, a sum. A share is a mean."""
        return _described(patients, by).assign(share_teenage=_teenagers(patients, by))

    def shares_of_each_kind(patients, by):
        """Your shares say how the teenagers and the fractures are spread over the groups. Each should be out of the
        patients in its own group.
        """
        return _shares_changed(_described(patients, by, share="sum"), lambda count: count / count.sum())

    def teenage_share_of_everyone(patients, by):
        """Your `share_teenage` is the same in every row: it is that of the whole table. Work it out within each
        group.
        """
        return _described(patients, by).assign(share_teenage=patients["age"].between(13, 19).mean())

    def teenagers_out_of_everyone(patients, by):
        """Your `share_teenage` divides each group's teenagers by all the patients. Divide by the size of that group."""
        return _described(patients, by).assign(share_teenage=_teenagers(patients, by) / len(patients))

    def rows_counted(patients, by):
        """Your shares are all 1, as happens with `count` or `len`, which count `False` as well as `True`."""
        return _shares_changed(_described(patients, by), np.ones_like)

    def missing_for_none(patients, by):
        """Your `share_teenage` is missing for a group with no teenagers, as happens when the table is filtered before
        it is grouped. That share is 0.
        """
        table = _described(patients, by)
        return table.assign(share_teenage=table["share_teenage"].replace(0, np.nan))

    def only_boys(patients, by):
        """Your `share_teenage` counts only the teenage boys, as step 2 did. Here it is for teenagers of either sex."""
        boys = patients["age"].between(13, 19) & (patients["sex"] == "male")
        return _described(patients, by).assign(share_teenage=boys.groupby(patients[by]).mean())

    def fractures_for_n(patients, by):
        """Your `n` is the number of fractures. It should count all the patients in the group."""
        return _described(patients, by).assign(n=patients.groupby(by)["fracture"].sum())

    def sizes_by_position(patients, by):
        """Your `n` has the right numbers against the wrong groups. `value_counts` puts the largest first, and
        `.values` drops the names.
        """
        return _described(patients, by).assign(n=patients[by].value_counts().to_numpy())

    def adults_counted(patients, by):
        """Your `share_teenage` counts everyone from 13 up. The range has an upper end too."""
        return _described(patients, by, teens=(13, 120))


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

    def whole_table_each_time(patients, by):
        """Every row has the fit and the log-likelihood of the whole table. Inside the loop, use that group's rows."""
        ages = patients["age"]
        return _fits(patients, by, estimate=lambda _: _mle(ages), score=lambda _, mu, sigma: _loglik(ages, mu, sigma))

    def logged_twice(patients, by):
        """Your `loglik` gives the log ages to the log-normal density, which takes the logarithm itself."""
        return _fits(patients, by, score=lambda ages, mu, sigma: _loglik(np.log(ages), mu, sigma))

    def ages_as_normal(patients, by):
        """Your `loglik` scores the ages themselves under a normal curve. It is their logs that have mean μ and SD σ."""
        return _fits(patients, by, score=lambda ages, mu, sigma: stats.norm.logpdf(ages, mu, sigma).sum())

    def n_minus_1_and_density_of_the_logs(patients, by):
        """Your `sigma` divides by n − 1, as pandas does by default, and your `loglik` is that of the log ages,
        without the factor 1/y.
        """
        return _fits(
            patients, by, lambda ages: _mle(ages, 1), lambda ages, *fit: stats.norm.logpdf(np.log(ages), *fit).sum()
        )

    def variance(patients, by):
        """Your `sigma` is the variance of the log ages. The parameter σ is their standard deviation."""
        return _fits(patients, by, estimate=lambda ages: (_mle(ages)[0], _mle(ages)[1] ** 2))

    def log_of_mean(patients, by):
        """Your `mu` is the log of the mean age. The MLE is the mean of the log ages, which is smaller."""
        return _fits(patients, by, estimate=lambda ages: (np.log(np.mean(ages)), _mle(ages)[1]))

    def median_for_mu(patients, by):
        """Your `mu` is the fitted median, which SciPy calls `scale`. The parameter μ is on the log scale."""
        table = _fits(patients, by)
        return table.assign(mu=np.exp(table["mu"]))

    def densities_added(patients, by):
        """Your `loglik` adds the densities themselves. It is their logarithms that add."""
        return _fits(patients, by, score=lambda ages, mu, sigma: _lognormal(mu, sigma).pdf(ages).sum())

    def average_loglik(patients, by):
        """Your `loglik` is the average per patient. A log-likelihood is the total over the group."""
        table = _fits(patients, by)
        return table.assign(loglik=table["loglik"] / table["n"])

    def kernel_only(patients, by):
        """Your `loglik` is the kernel. The step asks for the full log-likelihood, with no constant dropped."""
        return _fits(patients, by, score=lambda ages, mu, sigma: -len(ages) * (np.log(sigma) + 0.5))

    def always_by_sex(patients, by):
        """Your rows are the sexes, whatever `by` says. Group by the column whose name is in `by`."""
        return _fits(patients, "sex")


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

    def groups_counted(fits, level):
        """Your standard error takes n as the number of rows in `fits`, which is the number of groups. Each group's
        size is in the column `n`.
        """
        return np.exp(_around(fits["mu"], _margin(fits.assign(n=len(fits)), level)))

    def everyone_counted(fits, level):
        """Your standard error takes n as the number of patients in all the groups. Each estimate rests on its own
        group alone.
        """
        return np.exp(_around(fits["mu"], _margin(fits.assign(n=fits["n"].sum()), level)))

    def mean_for_median(fits, level):
        """Your `median` is the mean of the fitted distribution, which the long right tail pulls upwards."""
        return np.exp(_around(fits["mu"], _margin(fits, level))).assign(
            median=np.exp(fits["mu"] + fits["sigma"] ** 2 / 2)
        )

    def median_left_in_logs(fits, level):
        """Your interval is in years, but `median` is still μ, in log years."""
        return np.exp(_around(fits["mu"], _margin(fits, level))).assign(median=fits["mu"])

    def ends_left_in_logs(fits, level):
        """Your `median` is in years, but the ends of the interval are still in log years."""
        return _around(fits["mu"], _margin(fits, level)).assign(median=np.exp(fits["mu"]))

    def margin_exponentiated(fits, level):
        """Your interval adds the exponential of the margin to the median. What adds on the log scale multiplies in
        years, so exponentiate each end as a whole.
        """
        return _around(np.exp(fits["mu"]), np.exp(_margin(fits, level)))

    def symmetric_in_years(fits, level):
        """Your interval is symmetric in years, which is only an approximation. Build it for μ, and carry its two ends
        back to years.
        """
        return _around(np.exp(fits["mu"]), np.exp(fits["mu"]) * _margin(fits, level))

    def ends_exchanged(fits, level):
        """Your `low` is above your `high`, as happens when the multiplier is the lower quantile, which is negative."""
        return np.exp(_around(fits["mu"], -_margin(fits, level)))

    def level_halved(fits, level):
        """Your multiplier is the quantile at 1 − `level`/2. It is 1 − `level` that the two tails share."""
        return np.exp(_around(fits["mu"], _margin(fits, 1 - level)))

    def t_quantile(fits, level):
        """Your multiplier comes from the t distribution. The step asks for a normal quantile."""
        multiplier = stats.t.ppf((1 + level) / 2, fits["n"] - 1)
        return np.exp(_around(fits["mu"], multiplier * fits["sigma"] / np.sqrt(fits["n"])))

    def variance_for_se(fits, level):
        """Your margin is built from the variance of the estimate. The standard error is its square root."""
        return np.exp(_around(fits["mu"], _margin(fits, level) * fits["sigma"] / np.sqrt(fits["n"])))

    def level_as_multiplier(fits, level):
        """Your multiplier is `level` itself. It should be the normal quantile that goes with that level."""
        return np.exp(_around(fits["mu"], level * fits["sigma"] / np.sqrt(fits["n"])))

    def no_multiplier(fits, level):
        """Your interval reaches one standard error to each side, whatever the `level`."""
        return np.exp(_around(fits["mu"], fits["sigma"] / np.sqrt(fits["n"])))


def _test(w, df):
    return {"w": w, "df": df, "p": stats.chi2.sf(w, df)}


def _age_gain(patients, by, ddof=0):
    """What a log-normal for each group adds to the log-likelihood, and the number of groups."""
    groups = [ages for _, ages in patients.groupby(by)["age"]]
    separate = sum(_loglik(ages, *_mle(ages, ddof)) for ages in groups)
    return separate - _loglik(patients["age"], *_mle(patients["age"], ddof)), len(groups)


def _peaks(patients, by):
    """The highest log-likelihood of each group, and that of everyone together."""
    groups = [ages for _, ages in patients.groupby(by)["age"]]
    return np.array([_loglik(ages, *_mle(ages)) for ages in groups]), _loglik(patients["age"], *_mle(patients["age"]))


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

    def null_of_the_logs(patients, by):
        """Your null model scores the log ages, while the groups score the ages themselves. Both must be densities of
        the same data, with or without the factor 1/y.
        """
        gain, groups = _age_gain(patients, by)
        return _test(2 * (gain - np.log(patients["age"]).sum()), 2 * groups - 2)

    def last_group_only(patients, by):
        """Your larger model has the log-likelihood of the last group alone, as happens when a loop replaces a total
        instead of adding to it.
        """
        separate, together = _peaks(patients, by)
        return _test(2 * (separate[-1] - together), 2 * len(separate) - 2)

    def groups_averaged(patients, by):
        """Your larger model averages the groups' log-likelihoods. It must score all the patients, as the null does."""
        separate, together = _peaks(patients, by)
        return _test(2 * (separate.mean() - together), 2 * len(separate) - 2)

    def ratio_of_logs(patients, by):
        """Your `w` divides one log-likelihood by the other. The log of a likelihood ratio is their difference."""
        separate, together = _peaks(patients, by)
        return _test(2 * separate.sum() / together, 2 * len(separate) - 2)

    def null_from_average_fit(patients, by):
        """Your null model averages the groups' estimates. It needs a fit of its own, to all the ages together."""
        fits = _fits(patients, by)
        together = _loglik(patients["age"], fits["mu"].mean(), fits["sigma"].mean())
        return _test(2 * (fits["loglik"].sum() - together), 2 * len(fits) - 2)

    def no_logs(patients, by):
        """Your `w` compares normal curves for the ages themselves. Both models are log-normal."""
        return age_difference_test.right_by_ratio_of_spreads(patients.assign(age=np.exp(patients["age"])), by)

    def density_for_tail(patients, by):
        """Your `p` is the height of the chi-squared density at `w`. A p-value is an area under that curve."""
        gain, groups = _age_gain(patients, by)
        return _test(2 * gain, 2 * groups - 2) | {"p": stats.chi2.pdf(2 * gain, 2 * groups - 2)}

    def one_null_parameter(patients, by):
        """Your `df` allows the null model only one free parameter. It has a σ as well as a μ."""
        gain, groups = _age_gain(patients, by)
        return _test(2 * gain, 2 * groups - 1)

    def always_by_sex(patients, by):
        """Your test compares the sexes, whatever `by` says. Group by the column whose name is in `by`."""
        gain, groups = _age_gain(patients, "sex")
        return _test(2 * gain, 2 * groups - 2)

    def always_one_degree(patients, by):
        """Your `df` is always 1, as in the lesson's test. Count the parameters that the larger model adds here."""
        return _test(2 * _age_gain(patients, by)[0], 1)

    def first_two_groups(patients, by):
        """Your larger model scores only the first two groups. There may be any number of them."""
        separate, together = _peaks(patients, by)
        return _test(2 * (separate[:2].sum() - together), 2 * len(separate) - 2)

    def shared_sigma(patients, by):
        """Your larger model gives the groups one σ, as the lesson's did. Here each has its own."""
        logs = np.log(patients["age"])
        deviations = logs - logs.groupby(patients[by]).transform("mean")
        return _test(len(logs) * np.log(logs.var() / deviations.var()), 2 * patients[by].nunique() - 2)

    def number_of_groups(patients, by):
        """Your `df` is the number of groups. Count the free parameters of each model, and compare them."""
        gain, groups = _age_gain(patients, by)
        return _test(2 * gain, groups)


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

    def curve_at_bin_edges(patients, mu, sigma, bins):
        """Your curve joins the density at the bin edges with straight lines. A smooth curve needs many more points."""
        _histogram_under(_lognormal(mu, sigma).pdf, patients["age"], bins, years=bins)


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

    def line_through_the_ends(patients, mu, sigma):
        """Your line joins the first point to the last, so it follows the data however bad the fit. The diagonal is
        where the two axes are equal.
        """
        ages = np.sort(patients["age"])
        quantiles = _lognormal(mu, sigma).ppf(_positions(len(ages)))
        _, ax = plt.subplots()
        ax.scatter(quantiles, ages)
        ax.plot(quantiles[[0, -1]], ages[[0, -1]])

    def ranks_over_n(patients, mu, sigma):
        """Your quantiles are at i/n, so the last is infinite and the oldest patient is lost. The step takes a half
        from each rank.
        """
        n = len(patients)
        _against_diagonal(_lognormal(mu, sigma).ppf(np.arange(1, n + 1) / n), np.sort(patients["age"]))

    def standard_normal(patients, mu, sigma):
        """Your horizontal axis holds standard normal quantiles, which ignore `mu` and `sigma`. It should hold the
        model's own quantiles, in years.
        """
        _against_diagonal(stats.norm.ppf(_positions(len(patients))), np.sort(patients["age"]))

    def both_in_logs(patients, mu, sigma):
        """Both of your axes are in log years. The step asks for years."""
        _against_diagonal(stats.norm.ppf(_positions(len(patients)), mu, sigma), np.log(np.sort(patients["age"])))

    def ranks_over_n_plus_1(patients, mu, sigma):
        """Your quantiles are at i/(n + 1), which some books use. The step asks for other positions."""
        n = len(patients)
        _against_diagonal(_lognormal(mu, sigma).ppf(np.arange(1, n + 1) / (n + 1)), np.sort(patients["age"]))

    def positions_plotted(patients, mu, sigma):
        """Your horizontal axis holds the probabilities (i − 0.5)/n. It should hold the model's quantile at each of
        them.
        """
        _against_diagonal(_positions(len(patients)), np.sort(patients["age"]))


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

    def everyone_observed(patients, mu, sigma, bands):
        """Your `observed` is the number of all the patients, as happens with `len` or `count` of a true-or-false
        column. Its sum counts the `True` values.
        """
        return _counts(patients, _lognormal(mu, sigma), bands).assign(observed=len(patients))

    def both_ends_left_out(patients, mu, sigma, bands):
        """Your `observed` leaves out the patients at both ends of each band. They belong to it."""
        return _counts(patients, _lognormal(mu, sigma), bands, inclusive="neither")

    def youngest_left_out(patients, mu, sigma, bands):
        """Your `observed` leaves out the patients whose age equals `youngest`, as `pd.cut` does by default. Both ends
        belong to the band.
        """
        return _counts(patients, _lognormal(mu, sigma), bands, inclusive="right")

    def shares_observed(patients, mu, sigma, bands):
        """Your `observed` is a share of the patients. The step asks for their number."""
        table = _counts(patients, _lognormal(mu, sigma), bands)
        return table.assign(observed=table["observed"] / len(patients))

    def band_narrowed(patients, mu, sigma, bands):
        """Your `expected` moves each end of the band half a year inwards. The curve should be covered beyond both
        ends.
        """
        return _counts(patients, _lognormal(mu, sigma), bands, below=-0.5, above=-0.5)

    def band_shifted_up(patients, mu, sigma, bands):
        """Your `expected` moves both ends of the band up by half a year. The lower end should move down."""
        return _counts(patients, _lognormal(mu, sigma), bands, below=-0.5)

    def to_next_birthday(patients, mu, sigma, bands):
        """Your `expected` runs from `youngest` to a year past `oldest`. Here each whole age covers half a year on
        either side of it.
        """
        return _counts(patients, _lognormal(mu, sigma), bands, below=0, above=1)

    def limits_not_logged(patients, mu, sigma, bands):
        """Your `expected` compares limits in years with a normal distribution that describes log age."""
        return _counts(patients, stats.norm(mu, sigma), bands)

    def refitted(patients, mu, sigma, bands):
        """Your `expected` comes from the best fit to these patients. Use the `mu` and `sigma` that you are given."""
        return _counts(patients, _lognormal(*_mle(patients["age"])), bands)

    def out_of_own_band(patients, mu, sigma, bands):
        """Your `expected` multiplies each band's probability by the patients observed in it. The probability is out
        of all the patients.
        """
        table = _counts(patients, _lognormal(mu, sigma), bands)
        return table.assign(expected=table["expected"] * table["observed"] / len(patients))

    def heights_subtracted(patients, mu, sigma, bands):
        """Your `expected` rests on the difference between two heights of the density. A band's probability is an
        area.
        """
        model = _lognormal(mu, sigma)
        rise = model.pdf(bands["oldest"] + 0.5) - model.pdf(bands["youngest"] - 0.5)
        return _counts(patients, model, bands).assign(expected=len(patients) * rise)

    def half_added_to_the_log(patients, mu, sigma, bands):
        """Your `expected` widens each band by a half on the log scale. The half is in years, so it goes on before the
        log.
        """
        chances = np.diff(
            stats.norm.cdf(np.log(bands[["youngest", "oldest"]]) + np.array([-0.5, 0.5]), mu, sigma)
        ).ravel()
        return _counts(patients, _lognormal(mu, sigma), bands).assign(expected=len(patients) * chances)

    def heights_added(patients, mu, sigma, bands):
        """Your `expected` adds up the density at whole ages. That is close, but the step asks for the area under the
        curve.
        """
        model = _lognormal(mu, sigma)
        chances = [model.pdf(np.arange(band.youngest, band.oldest + 1)).sum() for band in bands.itertuples()]
        return _counts(patients, model, bands).assign(expected=len(patients) * np.array(chances))

    def always_318(patients, mu, sigma, bands):
        """Your `expected` is out of 318 patients. Count the rows of the table that you are given."""
        table = _counts(patients, _lognormal(mu, sigma), bands)
        return table.assign(expected=table["expected"] * 318 / len(patients))

    def only_upper_end_widened(patients, mu, sigma, bands):
        """Your `expected` reaches half a year past `oldest`, but starts at `youngest` exactly. Both ends need the
        allowance.
        """
        return _counts(patients, _lognormal(mu, sigma), bands, below=0)

    def only_lower_end_widened(patients, mu, sigma, bands):
        """Your `expected` starts half a year before `youngest`, but stops at `oldest` exactly. Both ends need the
        allowance.
        """
        return _counts(patients, _lognormal(mu, sigma), bands, above=0)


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


def _fracture_logliks(patients, by, null):
    """The highest log-likelihood of each group, and that of everyone when the chance is `null`."""
    groups = patients.groupby(by)["fracture"]
    separate = _bernoulli_peak(groups.sum().to_numpy(), groups.size().to_numpy())
    return separate, stats.bernoulli.logpmf(patients["fracture"], null).sum()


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

    def last_group_only(patients, by):
        """Your larger model has the log-likelihood of the last group alone, as happens when a loop replaces a total
        instead of adding to it.
        """
        separate, together = _fracture_logliks(patients, by, patients["fracture"].mean())
        return _test(2 * (separate[-1] - together), len(separate) - 1)

    def fair_null(patients, by):
        """Your null model has a θ of one half. The null says only that θ is the same for everyone, so estimate it."""
        separate, together = _fracture_logliks(patients, by, 0.5)
        return _test(2 * (separate.sum() - together), len(separate) - 1)

    def shares_averaged(patients, by):
        """Your null θ is the average of the groups' shares, which counts a small group as much as a large one. It
        should be the share among all the patients.
        """
        separate, together = _fracture_logliks(patients, by, patients.groupby(by)["fracture"].mean().mean())
        return _test(2 * (separate.sum() - together), len(separate) - 1)

    def same_theta_in_both(patients, by):
        """Your `w` is 0, as it is when every group is scored at the overall share. In the larger model each has its
        own θ.
        """
        return _test(0, patients[by].nunique() - 1)

    def pearson(patients, by):
        """Your `w` is Pearson's chi-squared statistic. It tests the same null, but the step asks for the likelihood
        ratio.
        """
        w, _, df, _ = stats.chi2_contingency(pd.crosstab(patients[by], patients["fracture"]))
        return _test(w, df)

    def lower_tail(patients, by):
        """Your `p` is the chance of a smaller statistic. It is large values that count against the null hypothesis."""
        gain, groups = _fracture_gain(patients, by)
        return _test(2 * gain, groups - 1) | {"p": stats.chi2.cdf(2 * gain, groups - 1)}

    def sign_reversed(patients, by):
        """Your `w` is negative. The larger model can never fit worse, so check the order of the subtraction."""
        gain, groups = _fracture_gain(patients, by)
        return _test(-2 * gain, groups - 1)

    def averages_compared(patients, by):
        """Your `w` is built from average log-likelihoods, per patient. Each model's log-likelihood is a total."""
        gain, groups = _fracture_gain(patients, by, lambda broken, n: _bernoulli_peak(broken, n) / n)
        return _test(2 * gain, groups - 1)

    def always_by_sex(patients, by):
        """Your test compares the sexes, whatever `by` says. Group by the column whose name is in `by`."""
        gain, groups = _fracture_gain(patients, "sex")
        return _test(2 * gain, groups - 1)

    def pearson_uncorrected(patients, by):
        """Your `w` is Pearson's sum of squared misses. That is another test of the same null: the step asks you to
        compare log-likelihoods.
        """
        w, _, df, _ = stats.chi2_contingency(pd.crosstab(patients[by], patients["fracture"]), correction=False)
        return _test(w, df)

    def density_for_tail(patients, by):
        """Your `p` is the height of the chi-squared density at `w`. A p-value is an area under that curve."""
        gain, groups = _fracture_gain(patients, by)
        return _test(2 * gain, groups - 1) | {"p": stats.chi2.pdf(2 * gain, groups - 1)}

    def pure_groups_not_counted(patients, by):
        """Your `df` leaves out the groups in which nobody, or everybody, has a fracture. Each of them still has a θ
        of its own.
        """
        mixed = patients.groupby(by)["fracture"].nunique() == 2
        return _test(2 * _fracture_gain(patients, by)[0], mixed.sum() - 1)
