"""Other right answers to lab 4, and the mistakes that its checks name."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import stats

from helpers import datasets


def _with_batch(is_first, names=("first", "second")):
    table = datasets.bem_participants()
    return table.assign(batch=np.where(is_first(table), *names))


def _had_twelve(table):
    return table["erotic_trials"] == 12


class participants:
    def right_by_mapping():
        table = datasets.bem_participants()
        return table.assign(batch=table["erotic_trials"].map({12: "first", 18: "second"}))

    def right_by_number():
        return _with_batch(lambda table: table["participant"] <= 40)

    def no_new_column():
        return datasets.bem_participants()

    def names_swapped():
        return _with_batch(_had_twelve, ("second", "first"))

    def split_in_half():
        return _with_batch(lambda table: table["participant"] <= 50)

    def hits_for_trials():
        return _with_batch(lambda table: table["erotic_hits"] == 12)

    def only_the_first_batch():
        return _with_batch(_had_twelve).query("batch == 'first'")

    def capitals():
        return _with_batch(_had_twelve, ("First", "Second"))

    def nobody_first():
        return _with_batch(lambda table: table["erotic_trials"] == "12")

    def everybody_first():
        return _with_batch(lambda table: table["erotic_trials"] >= 12)

    def true_or_false():
        return _with_batch(_had_twelve, (True, False))


def _stacked(participants, counts=None):
    """`counts` gives, for each kind of picture, the columns that its trials and hits are taken from."""
    counts = counts or {kind: (f"{kind}_trials", f"{kind}_hits") for kind in ("erotic", "control")}
    rows = []
    for person in participants.to_dict("records"):
        for kind, (trials, hits) in counts.items():
            rows.append((person["participant"], person["batch"], kind, person[trials], person[hits]))
    long = pd.DataFrame(rows, columns=["participant", "batch", "pictures", "trials", "hits"])
    return long.assign(rate=long["hits"] / long["trials"])


_EROTIC = ("erotic_trials", "erotic_hits")
_CONTROL = ("control_trials", "control_hits")


class to_long:
    equivalent = {"return pd.concat(halves, ignore_index=False)": "the rows may be numbered in any way"}

    def right_row_by_row(participants):
        return _stacked(participants)

    def right_by_melting(participants):
        melted = participants.melt(id_vars=["participant", "batch"])
        melted[["pictures", "count"]] = melted["variable"].str.split("_", expand=True)
        long = melted.pivot(index=["participant", "batch", "pictures"], columns="count", values="value").reset_index()
        return long.assign(rate=long["hits"] / long["trials"])

    def labels_swapped(participants):
        return _stacked(participants, {"erotic": _CONTROL, "control": _EROTIC})

    def erotic_twice(participants):
        return _stacked(participants, {"erotic": _EROTIC, "control": _EROTIC})

    def erotic_trials_twice(participants):
        return _stacked(participants, {"erotic": _EROTIC, "control": ("erotic_trials", "control_hits")})

    def last_kind_only(participants):
        return _stacked(participants, {"control": _CONTROL})

    def out_of_all_trials(participants):
        long = _stacked(participants)
        return long.assign(rate=long["hits"] / 36)

    def percentages(participants):
        long = _stacked(participants)
        return long.assign(rate=100 * long["rate"])

    def index_for_participant(participants):
        return _stacked(participants.assign(participant=participants.index))

    def first_kind_only(participants):
        return _stacked(participants, {"erotic": _EROTIC})

    def erotic_hits_twice(participants):
        return _stacked(participants, {"erotic": _EROTIC, "control": ("control_trials", "erotic_hits")})

    def counts_swapped(participants):
        return _stacked(participants, {"erotic": _EROTIC[::-1], "control": _CONTROL[::-1]})

    def rate_upside_down(participants):
        long = _stacked(participants)
        return long.assign(rate=1 / long["rate"])

    def one_rate_for_both(participants):
        long = _stacked(participants)
        totals = long.groupby("participant")[["hits", "trials"]].transform("sum")
        return long.assign(rate=totals["hits"] / totals["trials"])

    def one_table_twice(participants):
        control = _stacked(participants, {"control": _CONTROL})
        return pd.concat([control, control], ignore_index=True)


def _two_sided(t, df):
    return 2 * stats.t.sf(abs(t), df)


def _mean_rate(rows):
    return rows["rate"].mean()


def _tests(long, by, null=0.5, se=stats.sem, tail=stats.t.sf, centre=_mean_rate):
    rows = {}
    for name, group in long.groupby(by):
        estimate, error = centre(group), se(group["rate"].to_numpy())
        t = (estimate - null) / error
        rows[name] = {"n": len(group), "estimate": estimate, "se": error, "t": t, "p": tail(t, len(group) - 1)}
    return pd.DataFrame(rows).T


class rate_tests:
    def right_by_loop(long, by):
        return _tests(long, by)

    def right_by_scipy(long, by):
        rows = []
        for name in long[by].unique():
            rates = long.loc[long[by] == name, "rate"]
            test = stats.ttest_1samp(rates, 0.5, alternative="greater")
            rows.append((name, len(rates), rates.mean(), rates.std() / len(rates) ** 0.5, test.statistic, test.pvalue))
        return pd.DataFrame(rows, columns=[by, "n", "estimate", "se", "t", "p"]).set_index(by)

    def two_sided(long, by):
        return _tests(long, by, tail=_two_sided)

    def either_direction(long, by):
        return _tests(long, by, tail=lambda t, df: stats.t.sf(abs(t), df))

    def lower_tail(long, by):
        return _tests(long, by, tail=stats.t.cdf)

    def normal_tail(long, by):
        return _tests(long, by, tail=lambda t, df: stats.norm.sf(t))

    def divides_by_n(long, by):
        return _tests(long, by, se=lambda rates: stats.sem(rates, ddof=0))

    def sd_for_se(long, by):
        return _tests(long, by, se=lambda rates: rates.std(ddof=1))

    def against_zero(long, by):
        return _tests(long, by, null=0)

    def pooled_trials(long, by):
        return _tests(long, by, centre=lambda rows: rows["hits"].sum() / rows["trials"].sum())

    def n_degrees(long, by):
        return _tests(long, by, tail=lambda t, df: stats.t.sf(t, df + 1))

    def degrees_of_the_whole_table(long, by):
        return _tests(long, by, tail=lambda t, df: stats.t.sf(t, len(long) - 1))

    def whole_table_as_n(long, by):
        return _tests(long, by, se=lambda rates: rates.std(ddof=1) / np.sqrt(len(long)))

    def n_without_root(long, by):
        return _tests(long, by, se=lambda rates: rates.std(ddof=1) / len(rates))

    def se_of_a_proportion(long, by):
        return _tests(long, by, se=lambda rates: np.sqrt(rates.mean() * (1 - rates.mean()) / len(rates)))

    def root_n_twice(long, by):
        table = _tests(long, by)
        t = table["t"] * np.sqrt(table["n"])
        return table.assign(t=t, p=stats.t.sf(t, table["n"] - 1))

    def trials_as_n(long, by):
        return _tests(long, by).assign(n=long.groupby(by)["trials"].sum())


def _z(level):
    return stats.norm.ppf(0.5 + level / 2)


def _rates_with(margins, tests, line=0.5):
    _, ax = plt.subplots()
    ax.scatter(tests.index, tests["estimate"])
    ax.vlines(tests.index, tests["estimate"] - margins, tests["estimate"] + margins)
    ax.axhline(line)
    ax.set_ylabel("Hit rate")


class plot_hit_rates:
    def right_by_lines(tests, level):
        _rates_with(_z(level) * tests["se"], tests)

    def right_sideways(tests, level):
        _, ax = plt.subplots()
        ax.errorbar(tests["estimate"], tests.index, xerr=_z(level) * tests["se"], fmt="s", capsize=4)
        ax.axvline(0.5)
        ax.set_xlabel("Hit rate")

    def right_by_pandas(tests, level):
        ax = tests["estimate"].plot.bar(yerr=_z(level) * tests["se"], ylabel="Hit rate")
        ax.axhline(0.5)

    def one_standard_error(tests, level):
        _rates_with(tests["se"], tests)

    def one_sided_quantile(tests, level):
        _rates_with(stats.norm.ppf(level) * tests["se"], tests)

    def always_95(tests, level):
        _rates_with(1.96 * tests["se"], tests)

    def whole_width(tests, level):
        _rates_with(2 * _z(level) * tests["se"], tests)

    def t_quantile(tests, level):
        _rates_with(stats.t.ppf(0.5 + level / 2, tests["n"] - 1) * tests["se"], tests)

    def line_at_zero(tests, level):
        _rates_with(_z(level) * tests["se"], tests, line=0)

    def level_as_alpha(tests, level):
        _rates_with(_z(1 - level) * tests["se"], tests)

    def root_n_twice(tests, level):
        _rates_with(_z(level) * tests["se"] / np.sqrt(tests["n"]), tests)

    def level_for_quantile(tests, level):
        _rates_with(level * tests["se"], tests)

    def ends_as_lengths(tests, level):
        margins = _z(level) * tests["se"]
        _, ax = plt.subplots()
        ax.errorbar(tests.index, tests["estimate"], [tests["estimate"] - margins, tests["estimate"] + margins], fmt="o")
        ax.axhline(0.5)

    def in_per_cent(tests, level):
        _rates_with(100 * _z(level) * tests["se"], 100 * tests, line=50)


def _pairs(long):
    erotic, control = (
        long[long["pictures"] == kind].set_index("participant")["rate"] for kind in ("erotic", "control")
    )
    return erotic, control


def _differences(long):
    erotic, control = _pairs(long)
    return (erotic - control).dropna()


def _summary(differences, tail=stats.t.sf, ddof=1):
    estimate, se = np.mean(differences), stats.sem(differences, ddof=ddof)
    return {"estimate": estimate, "se": se, "p": tail(estimate / se, len(differences) - 1)}


def _with_se(differences, se):
    estimate = differences.mean()
    return {"estimate": estimate, "se": se, "p": stats.t.sf(estimate / se, len(differences) - 1)}


def _complete_pairs(long):
    return _pairs(long[long.duplicated("participant", keep=False)])


class paired_test:
    def right_by_aligning(long):
        return _summary(_differences(long))

    def right_by_merging(long):
        both = long[long["pictures"] == "erotic"].merge(long[long["pictures"] == "control"], on="participant")
        test = stats.ttest_rel(both["rate_x"], both["rate_y"], alternative="greater")
        differences = both["rate_x"] - both["rate_y"]
        return {"p": test.pvalue, "estimate": differences.mean(), "se": differences.std() / np.sqrt(len(both))}

    def two_sided(long):
        return _summary(_differences(long), tail=_two_sided)

    def control_minus_erotic(long):
        return _summary(-_differences(long))

    def independent_samples(long):
        erotic, control = _pairs(long)
        test = stats.ttest_ind(erotic, control, alternative="greater")
        se = np.hypot(erotic.sem(), control.sem())
        return {"estimate": erotic.mean() - control.mean(), "se": se, "p": test.pvalue}

    def absent_as_zero(long):
        erotic, control = _pairs(long)
        return _summary(erotic.sub(control, fill_value=0))

    def absent_kept(long):
        erotic, control = _pairs(long)
        test = stats.ttest_1samp(erotic - control, 0, alternative="greater")
        return _summary(_differences(long)) | {"p": test.pvalue}

    def divides_by_n(long):
        return _summary(_differences(long), ddof=0)

    def hits_for_rates(long):
        return _summary(_differences(long.assign(rate=long["hits"])))

    def absent_counted(long):
        erotic, control = _pairs(long)
        differences = erotic - control
        test = stats.ttest_1samp(differences, 0, alternative="greater")
        return {"estimate": differences.mean(), "se": differences.std() / np.sqrt(len(differences)), "p": test.pvalue}

    def absent_in_n(long):
        erotic, control = _pairs(long)
        differences = erotic - control
        return _with_se(differences, differences.std() / np.sqrt(len(differences)))

    def unpaired_se(long):
        erotic, control = _complete_pairs(long)
        return _with_se(_differences(long), np.hypot(erotic.sem(), control.sem()))

    def independent_test_of_the_pairs(long):
        erotic, control = _complete_pairs(long)
        test = stats.ttest_ind(erotic, control, alternative="greater")
        return _with_se(_differences(long), np.hypot(erotic.sem(), control.sem())) | {"p": test.pvalue}

    def unpaired_p(long):
        test = stats.ttest_ind(*_complete_pairs(long), alternative="greater")
        return _summary(_differences(long)) | {"p": test.pvalue}

    def against_a_half(long):
        differences = _differences(long)
        return _summary(differences) | {"p": _summary(differences - 0.5)["p"]}

    def sd_for_se(long):
        differences = _differences(long)
        return _with_se(differences, differences.std())

    def normal_tail(long):
        return _summary(_differences(long), tail=lambda t, df: stats.norm.sf(t))

    def lower_tail(long):
        return _summary(_differences(long), tail=stats.t.cdf)

    def n_degrees(long):
        return _summary(_differences(long), tail=lambda t, df: stats.t.sf(t, df + 1))

    def rows_as_n(long):
        differences = _differences(long)
        estimate, se = differences.mean(), differences.std() / np.sqrt(len(long))
        return {"estimate": estimate, "se": se, "p": stats.t.sf(estimate / se, len(long) - 1)}

    def either_direction(long):
        return _summary(_differences(long), tail=lambda t, df: stats.t.sf(abs(t), df))

    def paired_by_position(long):
        erotic, control = (rates.reset_index(drop=True) for rates in _complete_pairs(long))
        return _summary(erotic - control)


def _outcomes(people):
    """Each outcome, less its null value."""
    erotic, control = (people[f"{kind}_hits"] / people[f"{kind}_trials"] for kind in ("erotic", "control"))
    overall = np.average([erotic, control], weights=[people["erotic_trials"], people["control_trials"]], axis=0)
    return (
        pd.DataFrame({"erotic": erotic, "control": control, "overall": overall})
        .sub(0.5)
        .assign(difference=erotic - control)
    )


def _paths(outcomes, batches, tail=stats.t.sf):
    rows = {}
    for name in ("second", "first", "everyone"):
        sample = outcomes if name == "everyone" else outcomes[batches == name]
        rows[name] = tail((sample.mean() / sample.sem()).to_numpy(), len(sample) - 1)
    return pd.DataFrame(rows, index=outcomes.columns).T


def _shifted(participants, shift):
    """The paths, if the three rates are this much higher than they should be."""
    outcomes = _outcomes(participants)
    outcomes[["erotic", "control", "overall"]] += shift
    return _paths(outcomes, participants["batch"])


def _tail_with_divisor_n(t, df):
    return stats.t.sf(t * np.sqrt((df + 1) / df), df)


class path_p_values:
    def right_by_formula(participants):
        return _paths(_outcomes(participants), participants["batch"])

    def right_cell_by_cell(participants):
        table = pd.DataFrame()
        for sample, batches in {"everyone": ["first", "second"], "first": ["first"], "second": ["second"]}.items():
            for name, values in _outcomes(participants[participants["batch"].isin(batches)]).items():
                table.loc[sample, name] = stats.ttest_1samp(values, 0, alternative="greater").pvalue
        return table

    def two_sided(participants):
        return _paths(_outcomes(participants), participants["batch"], _two_sided)

    def either_direction(participants):
        return _paths(_outcomes(participants), participants["batch"], lambda t, df: stats.t.sf(abs(t), df))

    def mean_of_the_two_rates(participants):
        outcomes = _outcomes(participants)
        return _paths(outcomes.assign(overall=(outcomes["erotic"] + outcomes["control"]) / 2), participants["batch"])

    def difference_against_a_half(participants):
        outcomes = _outcomes(participants)
        return _paths(outcomes.assign(difference=outcomes["difference"] - 0.5), participants["batch"])

    def difference_reversed(participants):
        outcomes = _outcomes(participants)
        return _paths(outcomes.assign(difference=-outcomes["difference"]), participants["batch"])

    def everyone_in_every_row(participants):
        table = _paths(_outcomes(participants), participants["batch"])
        return pd.DataFrame(dict.fromkeys(table.index, table.loc["everyone"])).T

    def degrees_of_everyone(participants):
        return _paths(
            _outcomes(participants), participants["batch"], lambda t, df: stats.t.sf(t, len(participants) - 1)
        )

    def null_taken_off_twice(participants):
        return _shifted(participants, -0.5)

    def rates_against_zero(participants):
        return _shifted(participants, 0.5)

    def lower_tail(participants):
        return _paths(_outcomes(participants), participants["batch"], stats.t.cdf)

    def normal_tail(participants):
        return _paths(_outcomes(participants), participants["batch"], lambda t, df: stats.norm.sf(t))

    def divides_by_n(participants):
        return _paths(_outcomes(participants), participants["batch"], _tail_with_divisor_n)

    def statistics_returned(participants):
        return _paths(_outcomes(participants), participants["batch"], lambda t, df: t)

    def difference_of_hits(participants):
        difference = participants["erotic_hits"] - participants["control_hits"]
        return _paths(_outcomes(participants).assign(difference=difference), participants["batch"])

    def two_rates_added(participants):
        outcomes = _outcomes(participants)
        return _paths(outcomes.assign(overall=outcomes["erotic"] + outcomes["control"] + 0.5), participants["batch"])

    def batches_swapped(participants):
        return _paths(_outcomes(participants), participants["batch"]).rename({"first": "second", "second": "first"})

    def control_over_erotic_trials(participants):
        outcomes = _outcomes(participants.assign(control_trials=participants["erotic_trials"]))
        return _paths(outcomes.assign(overall=_outcomes(participants)["overall"]), participants["batch"])

    def always_36_trials(participants):
        overall = (participants["erotic_hits"] + participants["control_hits"]) / 36 - 0.5
        return _paths(_outcomes(participants).assign(overall=overall), participants["batch"])


def _running(people, start, tail=stats.t.sf):
    rates = (people["erotic_hits"] / people["erotic_trials"]).to_numpy()
    sizes = range(start, len(rates) + 1)
    t = np.array([(rates[:n].mean() - 0.5) * np.sqrt(n) / rates[:n].std(ddof=1) for n in sizes])
    return pd.Series(tail(t, np.array(sizes) - 1), index=sizes)


def _in_order(people):
    return people.sort_values("participant")


def _p_plot(p_values, alpha):
    _, ax = plt.subplots()
    ax.semilogy(p_values.index, p_values.to_numpy(), "o")
    ax.axhline(alpha)
    ax.set(xlabel="n", ylabel="p")


class plot_running_p:
    def right_by_loop(participants, start, alpha):
        _p_plot(_running(_in_order(participants), start), alpha)

    def right_by_pandas(participants, start, alpha):
        ax = _running(_in_order(participants), start).plot(logy=True, marker="o", xlabel="People", ylabel="p-value")
        ax.hlines(alpha, start, len(participants))

    def two_sided(participants, start, alpha):
        _p_plot(_running(_in_order(participants), start, _two_sided), alpha)

    def not_sorted(participants, start, alpha):
        _p_plot(_running(participants, start), alpha)

    def last_person_left_out(participants, start, alpha):
        _p_plot(_running(_in_order(participants), start).iloc[:-1], alpha)

    def counted_from_zero(participants, start, alpha):
        _p_plot(_running(_in_order(participants), start).reset_index(drop=True), alpha)

    def normal_tail(participants, start, alpha):
        _p_plot(_running(_in_order(participants), start, lambda t, df: stats.norm.sf(t)), alpha)

    def lower_tail(participants, start, alpha):
        _p_plot(_running(_in_order(participants), start, stats.t.cdf), alpha)

    def divides_by_n(participants, start, alpha):
        _p_plot(_running(_in_order(participants), start, _tail_with_divisor_n), alpha)

    def either_direction(participants, start, alpha):
        _p_plot(_running(_in_order(participants), start, lambda t, df: stats.t.sf(abs(t), df)), alpha)

    def against_zero(participants, start, alpha):
        raised = participants.assign(erotic_hits=participants["erotic_hits"] + participants["erotic_trials"] / 2)
        _p_plot(_running(_in_order(raised), start), alpha)

    def hits_for_rates(participants, start, alpha):
        _p_plot(_running(_in_order(participants.assign(erotic_trials=1)), start), alpha)

    def one_person_ahead(participants, start, alpha):
        _p_plot(_running(_in_order(participants), start).shift(-1).ffill(), alpha)

    def first_look_left_out(participants, start, alpha):
        _p_plot(_running(_in_order(participants), start + 1), alpha)

    def line_at_five_per_cent(participants, start, alpha):
        _p_plot(_running(_in_order(participants), start), 0.05)

    def everyone_at_every_n(participants, start, alpha):
        p_values = _running(participants, start)
        _p_plot(pd.Series(p_values.iloc[-1], index=p_values.index), alpha)


def _alarms(significant, alpha):
    rows = {}
    for k, name in enumerate(significant, 1):
        rows[name] = [significant[name].mean(), significant.iloc[:, :k].any(axis=1).mean(), stats.binom.sf(0, k, alpha)]
    return pd.DataFrame(rows, index=["alone", "so_far", "if_independent"]).T


def _right_alarms(p_values, alpha):
    return _alarms(p_values <= alpha, alpha)


class false_alarm_rates:
    def right_by_loop(p_values, alpha):
        return _alarms(p_values <= alpha, alpha)

    def right_by_counting(p_values, alpha):
        significant = p_values.to_numpy() <= alpha
        columns = {
            "so_far": (significant.cumsum(axis=1) > 0).mean(axis=0),
            "alone": significant.mean(axis=0),
            "if_independent": 1 - np.cumprod(np.full(p_values.shape[1], 1 - alpha)),
        }
        return pd.DataFrame(columns, index=p_values.columns)

    def strictly_below(p_values, alpha):
        return _alarms(p_values < alpha, alpha)

    def shares_added(p_values, alpha):
        table = _alarms(p_values <= alpha, alpha)
        return table.assign(so_far=table["alone"].cumsum())

    def share_of_the_tests(p_values, alpha):
        table = _alarms(p_values <= alpha, alpha)
        return table.assign(so_far=table["alone"].expanding().mean())

    def every_path_significant(p_values, alpha):
        return _alarms(p_values <= alpha, alpha).assign(so_far=(p_values.cummax(axis=1) <= alpha).mean())

    def counted_from_zero(p_values, alpha):
        table = _alarms(p_values <= alpha, alpha)
        return table.assign(if_independent=table["if_independent"].shift(fill_value=0))

    def k_times_alpha(p_values, alpha):
        return _alarms(p_values <= alpha, alpha).assign(if_independent=alpha * (np.arange(p_values.shape[1]) + 1))

    def any_down_the_columns(p_values, alpha):
        significant = p_values <= alpha
        return _alarms(significant, alpha).assign(so_far=significant.any().expanding().mean())

    def own_path_left_out(p_values, alpha):
        table = _right_alarms(p_values, alpha)
        return table.assign(so_far=table["so_far"].shift(fill_value=0))

    def k_from_zero_in_both(p_values, alpha):
        table = _right_alarms(p_values, alpha)
        return table.shift(fill_value=0).assign(alone=table["alone"])

    def all_paths_in_every_row(p_values, alpha):
        table = _right_alarms(p_values, alpha)
        return table.assign(so_far=table["so_far"].iloc[-1])

    def largest_share_so_far(p_values, alpha):
        table = _right_alarms(p_values, alpha)
        return table.assign(so_far=table["alone"].cummax())

    def experiments_counted(p_values, alpha):
        table = _right_alarms(p_values, alpha)
        table[["alone", "so_far"]] *= len(p_values)
        return table

    def chance_of_none(p_values, alpha):
        table = _right_alarms(p_values, alpha)
        return table.assign(if_independent=1 - table["if_independent"])

    def chance_of_not_all(p_values, alpha):
        return _right_alarms(p_values, alpha).assign(if_independent=1 - alpha ** (np.arange(p_values.shape[1]) + 1))

    def observed_rates_combined(p_values, alpha):
        table = _right_alarms(p_values, alpha)
        return table.assign(if_independent=1 - (1 - table["alone"]).cumprod())

    def every_path_as_k(p_values, alpha):
        table = _right_alarms(p_values, alpha)
        return table.assign(if_independent=table["if_independent"].iloc[-1])

    def accumulated_down_the_columns(p_values, alpha):
        return _right_alarms(p_values, alpha).assign(so_far=(p_values.cummin() <= alpha).mean())


def _wrong_sign(rows):
    return (rows["estimate"] * rows["truth"] < 0).mean()


def _size_ratio(rows):
    return rows["estimate"].abs().mean() / abs(rows["truth"].iloc[0])


def _is_significant(studies, alpha):
    return 2 * stats.norm.sf(abs(studies["estimate"] / studies["se"])) <= alpha


def _filtered(studies, alpha, type_s=_wrong_sign, exaggeration=_size_ratio):
    rows = {}
    for truth, group in studies.groupby("truth"):
        published = group[_is_significant(group, alpha)]
        rows[truth] = [len(published) / len(group), type_s(published), exaggeration(published)]
    return pd.DataFrame(rows, index=["power", "type_s", "exaggeration"]).T.rename_axis("truth")


def _among(studies, significant):
    """The table, whichever studies count as significant."""
    ratios = (studies["estimate"] / studies["truth"]).where(significant)
    columns = {"power": significant, "type_s": (1 - np.sign(ratios)) / 2, "exaggeration": ratios.abs()}
    return pd.DataFrame(columns).groupby(studies["truth"]).mean()


class filter_table:
    equivalent = {
        "significant = studies['estimate'].abs() >= cutoffs": "no estimate is on the cut-off",
    }

    def right_by_loop(studies, alpha):
        return _filtered(studies, alpha)

    def right_by_masking(studies, alpha):
        significant = _is_significant(studies, alpha)
        ratios = (studies["estimate"] / studies["truth"]).where(significant)
        columns = {"power": significant, "type_s": (1 - np.sign(ratios)) / 2, "exaggeration": ratios.abs()}
        return pd.DataFrame(columns).groupby(studies["truth"]).mean()

    def one_sided_cutoff(studies, alpha):
        return _filtered(studies, 2 * alpha)

    def always_five_per_cent(studies, alpha):
        return _filtered(studies, 0.05)

    def type_s_of_all_studies(studies, alpha):
        table = _filtered(studies, alpha)
        return table.assign(type_s=table["type_s"] * table["power"])

    def negative_is_wrong(studies, alpha):
        return _filtered(studies, alpha, type_s=lambda rows: (rows["estimate"] < 0).mean())

    def signs_cancel(studies, alpha):
        return _filtered(studies, alpha, exaggeration=lambda rows: (rows["estimate"] / rows["truth"]).mean())

    def negative_ratio(studies, alpha):
        return _filtered(studies, alpha, exaggeration=lambda rows: (rows["estimate"].abs() / rows["truth"]).mean())

    def no_filter(studies, alpha):
        sizes = (studies["estimate"] / studies["truth"]).abs()
        return _filtered(studies, alpha).assign(exaggeration=sizes.groupby(studies["truth"]).mean())

    def upper_tail_only(studies, alpha):
        return _among(studies, _is_significant(studies, alpha) & (studies["estimate"] > 0))

    def one_sided_test(studies, alpha):
        return _among(studies, _is_significant(studies, 2 * alpha) & (studies["estimate"] > 0))

    def cutoff_unscaled(studies, alpha):
        return _among(studies, _is_significant(studies.assign(se=1), alpha))

    def tested_against_the_truth(studies, alpha):
        return _among(studies, _is_significant(studies.assign(estimate=studies["estimate"] - studies["truth"]), alpha))

    def every_wrong_sign(studies, alpha):
        wrong = studies["estimate"] * studies["truth"] < 0
        return _filtered(studies, alpha).assign(type_s=wrong.groupby(studies["truth"]).mean())

    def complement_of_type_s(studies, alpha):
        return _filtered(studies, alpha, type_s=lambda rows: 1 - _wrong_sign(rows))

    def size_for_ratio(studies, alpha):
        return _filtered(studies, alpha, exaggeration=lambda rows: rows["estimate"].abs().mean())

    def wrong_signs_left_out(studies, alpha):
        def ratio(rows):
            return _size_ratio(rows[rows["estimate"] * rows["truth"] > 0])

        return _filtered(studies, alpha, exaggeration=ratio)

    def studies_counted(studies, alpha):
        table = _filtered(studies, alpha)
        return table.assign(power=table["power"] * studies.groupby("truth").size())

    def size_of_the_mean(studies, alpha):
        return _filtered(studies, alpha, exaggeration=lambda rows: abs((rows["estimate"] / rows["truth"]).mean()))

    def power_out_of_the_whole_table(studies, alpha):
        table = _filtered(studies, alpha)
        return table.assign(power=table["power"] * studies["truth"].value_counts(normalize=True))
