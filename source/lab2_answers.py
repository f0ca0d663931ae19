"""Other right answers to lab 2, and the mistakes that its checks name."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import integrate, optimize, special, stats

from helpers import datasets
from helpers.checks.arguments import pack_argument, unpack_argument


def _gamma(alpha, beta):
    return stats.gamma(alpha, scale=1 / beta)


def _with_hour(hour_of):
    times = datasets.taxi_pickups()
    return pd.DataFrame({"pickup": times, "hour": hour_of(times)})


class trips:
    def right_by_converting_afterwards():
        table = pd.read_csv(datasets.FOLDER / "nyc_green_taxi_pickups.csv")
        table["hour"] = table["pickup"].str[11:13].astype(int)
        table["pickup"] = pd.to_datetime(table["pickup"])
        return table

    def right_by_list():
        return _with_hour(lambda times: [time.hour for time in times])

    def times_as_text():
        table = _with_hour(lambda times: times.dt.hour)
        return table.astype({"pickup": str})

    def no_new_column():
        return datasets.taxi_pickups().to_frame()

    def nearest_hour():
        return _with_hour(lambda times: times.dt.round("h").dt.hour)

    def twelve_hour_clock():
        return _with_hour(lambda times: times.dt.strftime("%I").astype(int))

    def counted_from_one():
        return _with_hour(lambda times: times.dt.hour + 1)

    def first_rows():
        return _with_hour(lambda times: times.dt.hour).head()

    def day_of_month():
        """Your `hour` holds the day of the month."""
        return _with_hour(lambda times: times.dt.day)

    def hour_as_timestamp():
        """Your `hour` holds timestamps, cut back to the start of the hour. The step asks for a whole number from 0 to
        23.
        """
        return _with_hour(lambda times: times.dt.floor("h"))

    def hour_with_fraction():
        """Your `hour` includes the minutes as a fraction. The step asks for a whole number."""
        return _with_hour(lambda times: times.dt.hour + times.dt.minute / 60)


def _minutes(intervals):
    return intervals.dt.total_seconds() / 60


def _looking_ahead(trips, measure=_minutes):
    return trips.assign(gap=measure(trips["pickup"].shift(-1) - trips["pickup"]))


def _looking_back(trips):
    return trips.assign(gap=_minutes(trips["pickup"].diff()))


class gaps_to_next:
    def right_by_numpy(trips):
        ordered = trips.iloc[np.argsort(trips["pickup"].to_numpy())]
        table = ordered.iloc[:-1].copy()
        table["gap"] = np.diff(ordered["pickup"].to_numpy()) / np.timedelta64(1, "m")
        return table

    def right_from_last_to_first(trips):
        backwards = trips.sort_values("pickup", ascending=False).reset_index(drop=True)
        backwards["gap"] = backwards["pickup"].diff().abs() / pd.Timedelta(minutes=1)
        return backwards.iloc[1:]

    def since_the_previous(trips):
        ordered = trips.sort_values("pickup")
        return ordered.assign(gap=_minutes(ordered["pickup"].diff())).dropna()

    def unsorted(trips):
        return _looking_ahead(trips).dropna()

    def last_row_kept(trips):
        return _looking_ahead(trips.sort_values("pickup"))

    def last_gap_zero(trips):
        return _looking_ahead(trips.sort_values("pickup")).fillna({"gap": 0})

    def in_seconds(trips):
        return _looking_ahead(trips.sort_values("pickup"), lambda gaps: gaps.dt.total_seconds()).dropna()

    def whole_days_lost(trips):
        return _looking_ahead(trips.sort_values("pickup"), lambda gaps: gaps.dt.seconds / 60).dropna()

    def negative(trips):
        return _looking_ahead(trips.sort_values("pickup"), lambda gaps: -_minutes(gaps)).dropna()

    def whole_minutes(trips):
        """Your gaps are cut down to whole minutes. Keep their fractions."""
        return _looking_ahead(trips.sort_values("pickup"), lambda gaps: _minutes(gaps) // 1).dropna()

    def minutes_past_the_hour(trips):
        """Your gaps subtract the minutes on the clock, so they ignore the hours and the seconds. Subtract the whole
        timestamps.
        """
        ordered = trips.sort_values("pickup")
        return ordered.assign(gap=-ordered["pickup"].dt.minute.diff(-1)).dropna()

    def in_hours(trips):
        """Your gaps are in hours. The step asks for minutes."""
        return _looking_ahead(trips.sort_values("pickup"), lambda gaps: _minutes(gaps) / 60).dropna()

    def previous_and_last_dropped(trips):
        """Your gaps run back to the previous pickup, so the first is missing. Each row should look ahead to the
        next.
        """
        return _looking_back(trips.sort_values("pickup")).iloc[:-1]

    def previous_and_unsorted(trips):
        """Your gaps run back to the row above. They should run ahead to the next pickup, in order of time."""
        return _looking_back(trips).dropna()

    def shifted_the_wrong_way(trips):
        """Your gaps are negative and run back to the previous pickup. `shift(1)` brings the row above, and you need
        the row below.
        """
        table = _looking_back(trips.sort_values("pickup")).dropna()
        return table.assign(gap=-table["gap"])

    def beside_the_wrong_rows(trips):
        """Your gaps are right, but stand beside the wrong pickups when the table is out of order. Sort the whole
        table, and not only its times.
        """
        in_order = _looking_ahead(trips.sort_values("pickup"))["gap"].to_numpy()
        return trips.assign(gap=in_order).dropna()

    def last_label_dropped(trips):
        """You drop the last row of the table as it came. The row to go is that of the latest pickup."""
        return _looking_ahead(trips.sort_values("pickup")).drop(trips.index[-1])

    def previous_with_first_kept(trips):
        """Your gaps run back to the previous pickup, and the first row has none. Look ahead to the next pickup, and
        leave out the row that has no gap.
        """
        return _looking_back(trips.sort_values("pickup"))

    def first_row_dropped(trips):
        """You have dropped the first pickup, and the last is still there with a missing gap. It is the last that has
        no next one.
        """
        return _looking_ahead(trips.sort_values("pickup")).iloc[1:]

    def whole_hours_lost(trips):
        """Your gaps are only the minutes field of each difference, without its hours or seconds. Convert the whole
        difference.
        """
        ordered = trips.sort_values("pickup")
        return _looking_ahead(ordered, lambda gaps: gaps.dt.components["minutes"]).dropna()


def _weekday(gaps):
    return gaps["pickup"].dt.day_of_week


def _on_holiday(gaps, holidays):
    return gaps["pickup"].dt.normalize().isin(pd.to_datetime(holidays))


class keep_workdays:
    def right_by_business_days(gaps, holidays):
        days = gaps["pickup"].to_numpy().astype("datetime64[D]")
        return gaps[np.is_busday(days, holidays=list(holidays))]

    def right_one_holiday_at_a_time(gaps, holidays):
        kept = gaps[~gaps["pickup"].dt.day_name().isin(["Saturday", "Sunday"])]
        for holiday in holidays:
            kept = kept[kept["pickup"].dt.date != pd.Timestamp(holiday).date()]
        return kept.reset_index(drop=True)

    def holidays_kept(gaps, holidays):
        return gaps[_weekday(gaps) < 5]

    def saturday_kept(gaps, holidays):
        return gaps[(_weekday(gaps) <= 5) & ~_on_holiday(gaps, holidays)]

    def tuesday_to_saturday(gaps, holidays):
        return gaps[_weekday(gaps).between(1, 5) & ~_on_holiday(gaps, holidays)]

    def either_condition(gaps, holidays):
        return gaps[(_weekday(gaps) < 5) | ~_on_holiday(gaps, holidays)]

    def always_thanksgiving(gaps, holidays):
        return gaps[(_weekday(gaps) < 5) & ~gaps["pickup"].dt.day.isin([27, 28])]

    def weekends_kept(gaps, holidays):
        return gaps[~_on_holiday(gaps, holidays)]

    def only_holidays(gaps, holidays):
        """You have kept only the weekdays that are holidays. `isin` marks the holidays, and `~` turns a condition
        round.
        """
        return gaps[(_weekday(gaps) < 5) & _on_holiday(gaps, holidays)]

    def friday_dropped(gaps, holidays):
        """Fridays have gone too. pandas numbers Monday 0, so the working week has five numbers from there."""
        return gaps[(_weekday(gaps) < 4) & ~_on_holiday(gaps, holidays)]

    def sunday_kept(gaps, holidays):
        """Sundays are still there. pandas numbers the days from 0 to 6, so the weekend has the last two numbers."""
        return gaps[(_weekday(gaps) != 5) & ~_on_holiday(gaps, holidays)]

    def only_weekends(gaps, holidays):
        """You have kept the weekends and dropped the working week. Check the direction of the comparison."""
        return gaps[(_weekday(gaps) >= 5) & ~_on_holiday(gaps, holidays)]

    def days_off_kept(gaps, holidays):
        """These are the rows that should go: the weekends and the holidays. Keep the others."""
        return gaps[(_weekday(gaps) >= 5) | _on_holiday(gaps, holidays)]

    def last_holiday_only(gaps, holidays):
        """Only the last of the holidays has gone, as happens when each turn of a loop filters the original table
        again.
        """
        return gaps[(_weekday(gaps) < 5) & ~_on_holiday(gaps, holidays[-1:])]

    def nothing_dropped(gaps, holidays):
        """Every row is still there. Filtering gives a new table, so keep the result and return that."""
        return gaps

    def day_of_month(gaps, holidays):
        """You have kept the first days of the month, as happens with `.dt.day`. The day of the week has another
        name.
        """
        return gaps[(gaps["pickup"].dt.day < 5) & ~_on_holiday(gaps, holidays)]

    def first_holiday_only(gaps, holidays):
        """Only the first of the holidays has gone. There may be any number of them, and `isin` takes them all at
        once.
        """
        return gaps[(_weekday(gaps) < 5) & ~_on_holiday(gaps, holidays[:1])]


def _hourly_counts(gaps):
    return pd.Series(np.bincount(gaps["hour"], minlength=24))


def _days(gaps):
    return gaps["pickup"].dt.normalize().nunique()


def _bars(heights, align="center"):
    _, ax = plt.subplots()
    ax.bar(heights.index, heights, align=align)
    ax.set(xlabel="Hour", ylabel="Pickups")


class plot_hourly_pickups:
    def right_by_pandas(gaps):
        by_day = pd.crosstab(gaps["pickup"].dt.date, gaps["hour"])
        return by_day.mean().reindex(range(24), fill_value=0).plot.bar(xlabel="Hour", ylabel="Mean pickups")

    def right_by_weighted_histogram(gaps):
        plt.figure()
        plt.hist(gaps["hour"], bins=np.arange(25) - 0.5, weights=np.full(len(gaps), 1 / _days(gaps)))
        plt.xlabel("hour")
        plt.ylabel("pickups a day")

    def totals(gaps):
        _bars(_hourly_counts(gaps))

    def empty_days_skipped(gaps):
        _bars(gaps.groupby(["hour", gaps["pickup"].dt.date]).size().groupby("hour").mean())

    def shares(gaps):
        _bars(_hourly_counts(gaps) / len(gaps))

    def always_18_days(gaps):
        _bars(_hourly_counts(gaps) / 18)

    def not_centred(gaps):
        _bars(_hourly_counts(gaps) / _days(gaps), align="edge")

    def mean_gap(gaps):
        _bars(gaps.groupby("hour")["gap"].mean())

    def minutes_added(gaps):
        """Your bars add up the minutes in the `gap` column. The step asks how many pickups there are, and each row is
        one.
        """
        _bars(gaps.groupby("hour")["gap"].sum() / _days(gaps))

    def divided_by_24(gaps):
        """Your bars divide each hour's total by 24. To get a mean per day, divide by the number of days."""
        _bars(_hourly_counts(gaps) / 24)

    def tallest_first(gaps):
        """Your bars are in order of height, as `value_counts` leaves them, and no longer stand at their own hours."""
        _bars(_hourly_counts(gaps).sort_values(ascending=False, ignore_index=True) / _days(gaps))


def _labelled(gaps, starts, side="right", shift=0, early=-1):
    """`early` is the position of the part that gets the hours before the first start."""
    names = np.array(list(starts))
    started = np.searchsorted(list(starts.values()), gaps["hour"], side=side)
    return gaps.assign(part=names[np.where(started > 0, started - 1 + shift, early) % len(names)])


def _before_first(gaps, starts):
    return gaps["hour"] < min(starts.values())


class label_parts:
    def right_by_function_of_one_hour(gaps, starts):
        def part_at(hour):
            return min(starts, key=lambda name: (hour - starts[name]) % 24)

        return gaps.assign(part=gaps["hour"].map(part_at))

    def right_by_cutting(gaps, starts):
        parts = pd.cut(gaps["hour"], [*starts.values(), 24], labels=list(starts), right=False)
        return gaps.assign(part=parts.fillna(list(starts)[-1]))

    def early_hours_in_first_part(gaps, starts):
        return _labelled(gaps, starts, early=0)

    def early_hours_missing(gaps, starts):
        table = _labelled(gaps, starts)
        return table.assign(part=table["part"].mask(_before_first(gaps, starts)))

    def starts_an_hour_late(gaps, starts):
        return _labelled(gaps, starts, side="left")

    def starts_read_as_ends(gaps, starts):
        return _labelled(gaps, starts, shift=1, early=0)

    def always_the_example(gaps, starts):
        return _labelled(gaps, {"morning": 7, "afternoon": 12, "evening": 17, "night": 21})

    def first_part_started(gaps, starts):
        """Every hour from the first start on is in your first part. Several parts may have started by a given hour,
        and it belongs to the latest of them.
        """
        return gaps.assign(part=np.where(_before_first(gaps, starts), list(starts)[-1], next(iter(starts))))

    def all_in_last_part(gaps, starts):
        """Every row is in your last part. Either the last relabelling covers them all, so check its comparison,
        or none takes effect: assign with `.loc[rows, "part"]` in one step.
        """
        return gaps.assign(part=list(starts)[-1])

    def only_starting_hours(gaps, starts):
        """Only the hour at which a part starts has its name. A part lasts until the next one starts."""
        names = {hour: name for name, hour in starts.items()}
        return gaps.assign(part=gaps["hour"].map(names).fillna(list(starts)[-1]))

    def last_part_missing(gaps, starts):
        """No row is in your last part. It runs past midnight, so no hour is both after its start and before its end."""
        table = _labelled(gaps, starts)
        return table.assign(part=table["part"].mask(table["part"] == list(starts)[-1]))

    def hours_for_names(gaps, starts):
        """Your `part` holds the hour at which each part starts. It should hold the name, which is the dictionary's
        key.
        """
        table = _labelled(gaps, starts)
        return table.assign(part=table["part"].map(starts))

    def alphabetical_order(gaps, starts):
        """Your labels are what results when the parts are taken in alphabetical order. `starts` is in order of time
        already.
        """
        table = gaps.assign(part=list(starts)[-1])
        for name in sorted(starts):
            table.loc[table["hour"] >= starts[name], "part"] = name
        return table

    def early_hours_always_night(gaps, starts):
        """The hours before the first start are called "night", whatever `starts` holds. They belong to its last part,
        which may have any name.
        """
        table = _labelled(gaps, starts)
        return table.assign(part=table["part"].mask(_before_first(gaps, starts), "night"))

    def late_and_early_hours_missing(gaps, starts):
        """Each of your parts starts an hour late, as with `pd.cut` by default, and the hours before the first have no
        part. Those belong to the last.
        """
        return gaps.assign(part=pd.cut(gaps["hour"], [*starts.values(), 24], labels=list(starts)))

    def ends_included(gaps, starts):
        """The hour at which a part starts is in the part before, as happens when each range includes both of its
        ends. A part stops short of the next one's start.
        """
        table = _labelled(gaps, starts, side="left")
        return table.assign(part=table["part"].mask(gaps["hour"] == min(starts.values()), next(iter(starts))))


def _counts_and_totals(gaps):
    by_part = gaps.groupby("part")["gap"]
    return by_part.size(), by_part.sum()


def _summaries(alphas, betas, level, minutes=60):
    low, high = stats.gamma.ppf([[(1 - level) / 2], [(1 + level) / 2]], alphas, scale=minutes / betas)
    table = pd.DataFrame({"alpha": alphas, "beta": betas})
    return table.assign(per_hour=minutes * alphas / betas, low=low, high=high)


def _updated(gaps, alpha, beta, level):
    n, total = _counts_and_totals(gaps)
    return _summaries(alpha + n, beta + total, level)


def _with_interval(table, belief, level):
    low, high = belief.interval(level)
    return table.assign(low=60 * low, high=60 * high)


class part_posteriors:
    def right_by_loop(gaps, alpha, beta, level):
        rows = []
        for part in gaps["part"].unique():
            own = gaps.loc[gaps["part"] == part, "gap"]
            belief = _gamma(alpha + len(own), beta + own.sum())
            low, high = belief.interval(level)
            rows.append([part, alpha + len(own), beta + own.sum(), 60 * belief.mean(), 60 * low, 60 * high])
        return pd.DataFrame(rows, columns=["part", "alpha", "beta", "per_hour", "low", "high"])

    def right_by_chi_squared(gaps, alpha, beta, level):
        table = gaps.groupby("part").agg(alpha=("gap", "count"), beta=("gap", "sum")).add([alpha, beta])
        table["high"] = 30 * stats.chi2.isf((1 - level) / 2, 2 * table["alpha"]) / table["beta"]
        table["low"] = 30 * stats.chi2.ppf((1 - level) / 2, 2 * table["alpha"]) / table["beta"]
        table["per_hour"] = 60 * table["alpha"] / table["beta"]
        return table

    def per_minute(gaps, alpha, beta, level):
        n, total = _counts_and_totals(gaps)
        return _summaries(alpha + n, beta + total, level, minutes=1)

    def interval_per_minute(gaps, alpha, beta, level):
        n, total = _counts_and_totals(gaps)
        table = _summaries(alpha + n, beta + total, level, minutes=1)
        return table.assign(per_hour=60 * table["per_hour"])

    def parts_accumulated(gaps, alpha, beta, level):
        n, total = _counts_and_totals(gaps)
        return _summaries(alpha + n.cumsum(), beta + total.cumsum(), level)

    def prior_left_out(gaps, alpha, beta, level):
        return _summaries(*_counts_and_totals(gaps), level)

    def mean_for_total(gaps, alpha, beta, level):
        n, total = _counts_and_totals(gaps)
        return _summaries(alpha + n, beta + total / n, level)

    def one_tail(gaps, alpha, beta, level):
        n, total = _counts_and_totals(gaps)
        return _summaries(alpha + n, beta + total, 2 * level - 1)

    def always_95(gaps, alpha, beta, level):
        n, total = _counts_and_totals(gaps)
        return _summaries(alpha + n, beta + total, 0.95)

    def rate_as_scale(gaps, alpha, beta, level):
        """Your interval is what results when β is passed as SciPy's `scale`. Our β is a rate, which is its
        reciprocal.
        """
        table = _updated(gaps, alpha, beta, level)
        return _with_interval(table, stats.gamma(table["alpha"], scale=table["beta"]), level)

    def rate_as_scale_throughout(gaps, alpha, beta, level):
        """Your mean is α times β, and your interval lies around it, as happens when β is used as a scale. Our β is a
        rate.
        """
        table = _updated(gaps, alpha, beta, level)
        return _summaries(table["alpha"], 1 / table["beta"], level).assign(beta=table["beta"])

    def interval_of_the_prior(gaps, alpha, beta, level):
        """Your interval is the same for every part: it is the prior's. Use each part's updated parameters."""
        return _with_interval(_updated(gaps, alpha, beta, level), _gamma(alpha, beta), level)

    def normal_interval(gaps, alpha, beta, level):
        """Your interval lies evenly either side of the mean, as for a normal distribution. The Gamma is skewed, so
        use its own quantiles.
        """
        table = _updated(gaps, alpha, beta, level)
        belief = _gamma(table["alpha"], table["beta"])
        return _with_interval(table, stats.norm(belief.mean(), belief.std()), level)

    def count_and_time_swapped(gaps, alpha, beta, level):
        """You have added minutes to `alpha` and pickups to `beta`. Recall which of the two stands for earlier gaps,
        and which for their total time.
        """
        n, total = _counts_and_totals(gaps)
        return _summaries(alpha + total, beta + n, level)

    def all_gaps_for_each(gaps, alpha, beta, level):
        """Every part has the posterior from the whole table. Each should learn from its own gaps alone."""
        n, _ = _counts_and_totals(gaps)
        return _summaries(pd.Series(alpha + len(gaps), n.index), pd.Series(beta + gaps["gap"].sum(), n.index), level)

    def all_gaps_counted(gaps, alpha, beta, level):
        """Your `alpha` counts the gaps of the whole table. Each part should count its own."""
        n, total = _counts_and_totals(gaps)
        return _summaries(pd.Series(alpha + len(gaps), n.index), beta + total, level)

    def divided_by_60(gaps, alpha, beta, level):
        """Your rates are divided by 60. An hour holds more pickups than a minute."""
        n, total = _counts_and_totals(gaps)
        return _summaries(alpha + n, beta + total, level, minutes=1 / 60)

    def mle_for_mean(gaps, alpha, beta, level):
        """Your `per_hour` comes from the gaps alone. The posterior mean includes the prior."""
        n, total = _counts_and_totals(gaps)
        return _updated(gaps, alpha, beta, level).assign(per_hour=60 * n / total)

    def mean_gap_for_rate(gaps, alpha, beta, level):
        """Your `per_hour` is built on β over α, which is a number of minutes per pickup. The rate is the other way
        up.
        """
        table = _updated(gaps, alpha, beta, level)
        return table.assign(per_hour=60 * table["beta"] / table["alpha"])

    def prior_returned(gaps, alpha, beta, level):
        """Your `alpha` and `beta` are still the prior's. Those columns should hold the posterior's parameters."""
        return _updated(gaps, alpha, beta, level).assign(alpha=alpha, beta=beta)

    def level_in_the_tails(gaps, alpha, beta, level):
        """Your interval leaves out the probability `level`. That is the share that it should hold."""
        return _updated(gaps, alpha, beta, 1 - level)

    def one_added(gaps, alpha, beta, level):
        """Your `alpha` grows by 1 however many gaps there are. That is the update for a single gap."""
        n, total = _counts_and_totals(gaps)
        return _summaries(pd.Series(alpha + 1, n.index), beta + total, level)

    def mode_for_mean(gaps, alpha, beta, level):
        """Your `per_hour` is the posterior's mode, where its density peaks. The long right tail puts the mean above
        it.
        """
        table = _updated(gaps, alpha, beta, level)
        return table.assign(per_hour=60 * (table["alpha"] - 1) / table["beta"])


def _curves(posteriors, belief_of=_gamma, height=lambda belief, rates: belief.pdf(rates)):
    _, ax = plt.subplots()
    for part, row in posteriors.iterrows():
        belief = belief_of(row["alpha"], row["beta"])
        rates = np.linspace(*belief.interval(0.99), 100)
        ax.plot(rates, height(belief, rates), label=part)
    ax.set(xlabel="Rate", ylabel="Density")
    ax.legend()


class plot_part_posteriors:
    def right_by_pandas_on_one_grid(posteriors):
        beliefs = {part: _gamma(row["alpha"], row["beta"]) for part, row in posteriors.iterrows()}
        rates = np.linspace(0, max(belief.ppf(0.999) for belief in beliefs.values()), 1000)
        table = pd.DataFrame({part: belief.pdf(rates) for part, belief in beliefs.items()}, index=rates)
        return table.plot(xlabel="Pickups per minute", ylabel="Density")

    def right_by_pyplot_with_shading(posteriors):
        plt.figure()
        for part in reversed(posteriors.index):
            belief = _gamma(posteriors["alpha"][part], posteriors["beta"][part])
            rates = belief.ppf(np.linspace(0.025, 0.975, 100))
            plt.plot(rates, belief.pdf(rates), label=part.title())
            plt.fill_between(rates, belief.pdf(rates), alpha=0.2)
        plt.xlabel("rate")
        plt.ylabel("density")
        plt.legend()

    def per_hour(posteriors):
        _curves(posteriors, lambda alpha, beta: _gamma(alpha, beta / 60))

    def rate_as_scale(posteriors):
        _curves(posteriors, lambda alpha, beta: stats.gamma(alpha, scale=beta))

    def rate_as_shift(posteriors):
        _curves(posteriors, stats.gamma)

    def cumulative(posteriors):
        _curves(posteriors, height=lambda belief, rates: belief.cdf(rates))

    def updated_again(posteriors):
        _curves(posteriors, lambda alpha, beta: _gamma(alpha + 1, beta))

    def axis_per_hour(posteriors):
        """Your curves have the right heights, but stand at 60 times the rate. This plot is of λ itself, per minute."""
        _curves(posteriors, lambda alpha, beta: _gamma(alpha, beta / 60), lambda belief, rates: 60 * belief.pdf(rates))

    def scale_left_out(posteriors):
        """Your curves are centred on α, as happens when SciPy is given no `scale`. They depend on β too."""
        _curves(posteriors, lambda alpha, _: stats.gamma(alpha))

    def last_part_only(posteriors):
        """Only the last part is on your axes, as happens when the figure is made inside the loop, or the curve is
        drawn after it.
        """
        _curves(posteriors.tail(1))


def _on_the_grid(gaps, prior, log_prior, summary=np.dot):
    """`summary` turns the masses and the rates per hour into one number."""
    rates = prior["rate"].to_numpy()
    results = {}
    for part, own in gaps.groupby("part")["gap"]:
        mass = special.softmax(np.asarray(log_prior) + len(own) * np.log(rates) - rates * own.sum())
        results[part] = summary(mass, 60 * rates)
    return pd.Series(results)


def _under(loglik, gaps, prior):
    """The hourly means when `loglik(rates, own)` stands for the log-likelihood of a part's own gaps."""
    rates = prior["rate"].to_numpy()
    means = {}
    for part, own in gaps.groupby("part")["gap"]:
        mass = special.softmax(np.log(prior["weight"].to_numpy()) + loglik(rates, own.to_numpy()))
        means[part] = 60 * mass @ rates
    return pd.Series(means)


def _exponential(rates, own):
    return len(own) * np.log(rates) - rates * own.sum()


class grid_hourly_rates:
    def right_gap_by_gap(gaps, prior):
        rates = prior["rate"].to_numpy()
        means = {}
        for part, own in gaps.groupby("part")["gap"]:
            mass = prior["weight"].to_numpy()
            for gap in own:
                mass = mass * rates * np.exp(-rates * gap)
                mass = mass / mass.sum()
            means[part] = 60 * mass @ rates
        return means

    def right_by_scipy(gaps, prior):
        def mean_rate(own):
            logs = stats.expon.logpdf(own.to_numpy()[:, None], scale=1 / prior["rate"]).sum(axis=0)
            logs = logs + np.log(prior["weight"])
            return 60 * np.exp(special.logsumexp(logs, b=prior["rate"]) - special.logsumexp(logs))

        return gaps.groupby("part")["gap"].apply(mean_rate)

    def underflow(gaps, prior):
        means = _on_the_grid(gaps, prior, np.log(prior["weight"]))
        n, total = _counts_and_totals(gaps)
        return means.where(np.exp(n * np.log(n / total) - n) > 0)

    def weights_not_logged(gaps, prior):
        return _on_the_grid(gaps, prior, prior["weight"])

    def prior_left_out(gaps, prior):
        return _on_the_grid(gaps, prior, 0)

    def per_minute(gaps, prior):
        return _on_the_grid(gaps, prior, np.log(prior["weight"])) / 60

    def mode_for_mean(gaps, prior):
        return _on_the_grid(gaps, prior, np.log(prior["weight"]), lambda mass, rates: rates[mass.argmax()])

    def not_normalised(gaps, prior):
        return _on_the_grid(gaps, prior, np.log(prior["weight"]), lambda mass, rates: mass @ rates / mass.max())

    def underflow_summed_to_zero(gaps, prior):
        """A part with many gaps comes out as 0, since its weights underflow. Subtract the highest log first."""
        return grid_hourly_rates.underflow(gaps, prior).fillna(0)

    def rate_as_scale(gaps, prior):
        """Your likelihood treats each rate as the mean gap, which is SciPy's `scale`. The mean gap is 1/λ."""
        return _under(lambda rates, own: _exponential(1 / rates, own), gaps, prior)

    def log_rate_once(gaps, prior):
        """Your likelihood has one factor of λ for the whole part. Every gap contributes its own."""
        return _under(lambda rates, own: np.log(rates) - rates * own.sum(), gaps, prior)

    def log_rate_left_out(gaps, prior):
        """Your likelihood has only the exponential factor, so the lowest rate always fits best. The density has a
        factor in front too.
        """
        return _under(lambda rates, own: -rates * own.sum(), gaps, prior)

    def mean_for_total(gaps, prior):
        """Your likelihood uses the mean gap where it needs the total of the gaps."""
        return _under(lambda rates, own: len(own) * np.log(rates) - rates * own.mean(), gaps, prior)

    def count_and_time_swapped(gaps, prior):
        """Your likelihood has the number of gaps and their total in each other's places. Write out the product of the
        densities.
        """
        return _under(lambda rates, own: own.sum() * np.log(rates) - rates * len(own), gaps, prior)

    def all_gaps_for_each(gaps, prior):
        """Every part has the mean from the whole table. Each should learn from its own gaps alone."""
        return _under(lambda rates, _: _exponential(rates, gaps["gap"]), gaps, prior)

    def prior_alone(gaps, prior):
        """This is the prior's mean, so the gaps have had no effect. Weight the rates by their posterior masses."""
        return _under(lambda rates, _: 0, gaps, prior)

    def weights_times_logs(gaps, prior):
        """Your result multiplies the log-likelihood by the prior weights. On the log scale, the two parts of Bayes'
        rule add.
        """
        weights = prior["weight"].to_numpy()
        return _under(lambda rates, own: weights * _exponential(rates, own) - np.log(weights), gaps, prior)

    def products_averaged(gaps, prior):
        """Your result is the plain mean of the rates times their masses. The masses add up to 1, so the weighted mean
        is a sum.
        """
        return _under(_exponential, gaps, prior) / len(prior)

    def divided_by_60(gaps, prior):
        """Your means are divided by 60. An hour holds more pickups than a minute."""
        return _under(_exponential, gaps, prior) / 3600

    def logs_as_weights(gaps, prior):
        """Your result weights the rates by the logs of their masses. Leave the log scale before you average."""
        rates = prior["rate"].to_numpy()
        means = {}
        for part, own in gaps.groupby("part")["gap"]:
            means[part] = 60 * np.average(rates, weights=np.log(prior["weight"]) + _exponential(rates, own))
        return pd.Series(means)

    def densities_added(gaps, prior):
        """Your log-likelihood adds the densities themselves. It is their logarithms that add."""
        return _under(lambda rates, own: stats.expon.pdf(own[:, None], scale=1 / rates).sum(axis=0), gaps, prior)


def _survival(posteriors, limit):
    return (1 + limit / posteriors["beta"]) ** -posteriors["alpha"]


def _beside(predicted, gaps, is_long):
    return pd.DataFrame({"predicted": predicted, "observed": is_long.groupby(gaps["part"]).mean()})


def _forecast(gaps, posteriors, limit):
    return _beside(_survival(posteriors, limit), gaps, gaps["gap"] > limit)


class long_gap_forecast:
    def right_by_quad(gaps, posteriors, limit):
        def chance(alpha, beta):
            def weighted(rate):
                log_density = special.xlogy(alpha - 1, beta * rate) - beta * rate - special.gammaln(alpha)
                return beta * np.exp(log_density - rate * limit)

            return integrate.quad(weighted, *_gamma(alpha, beta).ppf([1e-9, 1 - 1e-9]))[0]

        rows = {}
        for part, group in gaps.groupby("part"):
            predicted = chance(posteriors.loc[part, "alpha"], posteriors.loc[part, "beta"])
            rows[part] = {"predicted": predicted, "observed": sum(group["gap"] > limit) / len(group)}
        return pd.DataFrame(rows).T

    def right_by_lomax(gaps, posteriors, limit):
        table = gaps.assign(observed=gaps["gap"].gt(limit)).groupby("part")[["observed"]].mean()
        beliefs = posteriors.loc[table.index]
        return table.assign(predicted=stats.lomax.sf(limit, beliefs["alpha"], scale=beliefs["beta"]))

    def plug_in(gaps, posteriors, limit):
        return _beside(np.exp(-limit * posteriors["alpha"] / posteriors["beta"]), gaps, gaps["gap"] > limit)

    def shorter_predicted(gaps, posteriors, limit):
        return _beside(1 - _survival(posteriors, limit), gaps, gaps["gap"] > limit)

    def rows_by_position(gaps, posteriors, limit):
        return _beside(_survival(posteriors, limit).to_numpy(), gaps, gaps["gap"] > limit)

    def limit_included(gaps, posteriors, limit):
        return _beside(_survival(posteriors, limit), gaps, gaps["gap"] >= limit)

    def updated_again(gaps, posteriors, limit):
        n, total = _counts_and_totals(gaps)
        twice = posteriors.assign(alpha=posteriors["alpha"] + n, beta=posteriors["beta"] + total)
        return _beside(_survival(twice, limit), gaps, gaps["gap"] > limit)

    def share_of_all_gaps(gaps, posteriors, limit):
        table = _beside(_survival(posteriors, limit), gaps, gaps["gap"] > limit)
        return table.assign(observed=table["observed"] * gaps["part"].value_counts(normalize=True))

    def tail_of_the_rate(gaps, posteriors, limit):
        tails = _gamma(posteriors["alpha"], posteriors["beta"]).sf(limit)
        return _beside(pd.Series(tails, index=posteriors.index), gaps, gaps["gap"] > limit)

    def parameters_exchanged(gaps, posteriors, limit):
        """Your `predicted` has α and β in each other's places. It is β that is in minutes, like `limit`."""
        exchanged = posteriors.rename(columns={"alpha": "beta", "beta": "alpha"})
        return _beside(_survival(exchanged, limit), gaps, gaps["gap"] > limit)

    def missing_for_none(gaps, posteriors, limit):
        """Your `observed` is missing for a part with no long gaps, as happens when the table is filtered before it is
        grouped. That share is 0.
        """
        table = _forecast(gaps, posteriors, limit)
        return table.assign(observed=table["observed"].replace(0, np.nan))

    def same_for_every_part(gaps, posteriors, limit):
        """Your `observed` is the same for every part: it is the share in the whole table. Use each part's own gaps."""
        return _forecast(gaps, posteriors, limit).assign(observed=(gaps["gap"] > limit).mean())

    def counts_observed(gaps, posteriors, limit):
        """Your `observed` is the number of long gaps. To stand beside a probability, it must be a share."""
        return _forecast(gaps, posteriors, limit).assign(observed=(gaps["gap"] > limit).groupby(gaps["part"]).sum())

    def shorter_observed(gaps, posteriors, limit):
        """Your `observed` is the share of gaps that are shorter than the limit."""
        return _beside(_survival(posteriors, limit), gaps, gaps["gap"] < limit)

    def density_predicted(gaps, posteriors, limit):
        """Your `predicted` is the height of the predictive density at the limit. A probability is an area."""
        heights = _survival(posteriors, limit) * posteriors["alpha"] / (posteriors["beta"] + limit)
        return _beside(heights, gaps, gaps["gap"] > limit)

    def power_too_high(gaps, posteriors, limit):
        """Your `predicted` belongs to a shape that is larger by 1. The table holds the posterior's own parameters."""
        return _forecast(gaps, posteriors.assign(alpha=posteriors["alpha"] + 1), limit)

    def mean_rate_as_scale(gaps, posteriors, limit):
        """Your `predicted` uses the mean rate as the mean gap. The two are reciprocals, and a single rate ignores the
        uncertainty besides.
        """
        return _beside(np.exp(-limit * posteriors["beta"] / posteriors["alpha"]), gaps, gaps["gap"] > limit)

    def mean_gap_exceeds(gaps, posteriors, limit):
        """Your `predicted` is the chance that the mean gap, 1/λ, exceeds the limit. Even for a known λ, the next gap
        is random.
        """
        chances = _gamma(posteriors["alpha"], posteriors["beta"]).cdf(1 / limit)
        return _beside(pd.Series(chances, index=posteriors.index), gaps, gaps["gap"] > limit)

    def always_20(gaps, posteriors, limit):
        """Your values are for a limit of 20 minutes, whatever `limit` says."""
        return _forecast(gaps, posteriors, 20)

    def observed_by_position(gaps, posteriors, limit):
        """Your `observed` has the right numbers against the wrong parts. `groupby` sorts the parts, and `.values`
        drops their names, so match them by name.
        """
        observed = (gaps["gap"] > limit).groupby(gaps["part"]).mean()
        return pd.DataFrame({"predicted": _survival(posteriors, limit), "observed": observed.to_numpy()})

    def mean_of_long_gaps(gaps, posteriors, limit):
        """Your `observed` is the mean length of the long gaps. A share is the mean of the comparison itself, and not
        of the gaps that pass it.
        """
        return _forecast(gaps, posteriors, limit).assign(
            observed=gaps[gaps["gap"] > limit].groupby("part")["gap"].mean()
        )

    def mle_plugged_in(gaps, posteriors, limit):
        """Your `predicted` treats each part's own mean gap as the truth, and leaves `posteriors` unused. Average the
        chance over the posterior.
        """
        return _beside(np.exp(-limit / gaps.groupby("part")["gap"].mean()), gaps, gaps["gap"] > limit)


def _statistics(statistic, scales, n_gaps, n_replicates, rng):
    return np.array([statistic(row) for row in rng.exponential(scales, size=(n_replicates, n_gaps))])


def _rates(alpha, beta, size, rng):
    return rng.gamma(alpha, 1 / beta, size)


def _bernstein(values, chances, draws):
    """The mean of a discrete variable, and a margin that the mean of `draws` copies exceeds with chance under 5e-8."""
    mean = chances @ values
    variance = chances @ (values - mean) ** 2
    exponent = np.log(2 / 5e-8) / draws
    linear = exponent * np.abs(values - mean).max() / 3
    return mean, linear + np.sqrt(linear**2 + 2 * exponent * variance)


class replicate_statistic:
    equivalent = {"rng ignored": "any stream of random numbers is as good as another"}
    at_own_seed = (
        "rate_drawn_once",
        "gaps_from_the_gamma",
        "both_scales_are_rates",
        "one_replicate_repeated",
        "means_returned",
    )

    def exact(alpha, beta, n_gaps, statistic, n_replicates, rng):
        """The statistic's mean and SD, and margins that a right answer exceeds with probability under 1e-7.

        In every case the statistic is the share of gaps on one side of a limit. Given the rate, the count is
        binomial, and averaging over 4,000 quantiles of the rate gives its distribution. Bernstein's inequality
        then bounds the errors in the mean and in the mean squared deviation from the true mean, at 5e-8 each.
        The sample variance is the second less the square of the first error, which gives the margin of the SD.
        """
        share_of = unpack_argument(pack_argument(statistic))
        limit = optimize.bisect(lambda gap: share_of(np.array([gap])) - 0.5, 0, 1000)
        longer = np.exp(-limit * _gamma(alpha, beta).ppf((np.arange(4000) + 0.5) / 4000))
        counts = np.arange(n_gaps + 1)
        chances = stats.binom.pmf(counts[:, None], n_gaps, longer).mean(axis=1)
        shares = counts / n_gaps
        if share_of(np.zeros(1)):
            shares = 1 - shares
        mean, mean_margin = _bernstein(shares, chances, n_replicates)
        variance, variance_margin = _bernstein((shares - mean) ** 2, chances, n_replicates)
        lowest_sd = np.sqrt(variance - variance_margin - mean_margin**2)
        return [mean, np.sqrt(variance)], [mean_margin, np.sqrt(variance) - lowest_sd]

    def right_by_table(alpha, beta, n_gaps, statistic, n_replicates, rng):
        rates = _gamma(alpha, beta).rvs(size=(n_replicates, 1), random_state=rng)
        return np.apply_along_axis(statistic, 1, rng.exponential(1 / rates, size=(n_replicates, n_gaps)))

    def right_by_inverting_uniforms(alpha, beta, n_gaps, statistic, n_replicates, rng):
        values = []
        while len(values) < n_replicates:
            rate = rng.standard_gamma(alpha) / beta
            values.append(statistic(-np.log(rng.random(n_gaps)) / rate))
        return values

    def one_rate_for_all(alpha, beta, n_gaps, statistic, n_replicates, rng):
        return _statistics(statistic, beta / alpha, n_gaps, n_replicates, rng)

    def new_rate_for_each_gap(alpha, beta, n_gaps, statistic, n_replicates, rng):
        return _statistics(statistic, 1 / _rates(alpha, beta, (n_replicates, n_gaps), rng), n_gaps, n_replicates, rng)

    def rate_as_exponential_scale(alpha, beta, n_gaps, statistic, n_replicates, rng):
        return _statistics(statistic, _rates(alpha, beta, (n_replicates, 1), rng), n_gaps, n_replicates, rng)

    def beta_as_gamma_scale(alpha, beta, n_gaps, statistic, n_replicates, rng):
        return _statistics(statistic, 1 / rng.gamma(alpha, beta, (n_replicates, 1)), n_gaps, n_replicates, rng)

    def single_gaps(alpha, beta, n_gaps, statistic, n_replicates, rng):
        return _statistics(statistic, 1 / _rates(alpha, beta, (n_replicates, 1), rng), 1, n_replicates, rng)

    def statistic_of_the_rates(alpha, beta, n_gaps, statistic, n_replicates, rng):
        return np.array([statistic(row) for row in 1 / _rates(alpha, beta, (n_replicates, n_gaps), rng)])

    def rate_drawn_once(alpha, beta, n_gaps, statistic, n_replicates, rng):
        """Your values vary too little and are off centre, as happens when one rate is drawn and then used for every
        replicate. Each needs its own.
        """
        return _statistics(statistic, 1 / rng.gamma(alpha, 1 / beta), n_gaps, n_replicates, rng)

    def gaps_from_the_gamma(alpha, beta, n_gaps, statistic, n_replicates, rng):
        """Your values are like the statistic of draws from the Gamma itself. Those are rates, and the gaps come from
        an exponential at such a rate.
        """
        return np.array([statistic(row) for row in _rates(alpha, beta, (n_replicates, n_gaps), rng)])

    def both_scales_are_rates(alpha, beta, n_gaps, statistic, n_replicates, rng):
        """Your gaps behave as if both β and λ were passed as a `scale`. Each of them is a rate."""
        return _statistics(statistic, rng.gamma(alpha, beta, (n_replicates, 1)), n_gaps, n_replicates, rng)

    def one_replicate_repeated(alpha, beta, n_gaps, statistic, n_replicates, rng):
        """Your values are all the same, as they are when one replicate is simulated and then used again and again.
        Each turn needs new draws.
        """
        gaps = rng.exponential(1 / rng.gamma(alpha, 1 / beta), n_gaps)
        return np.full(n_replicates, statistic(gaps))

    def means_returned(alpha, beta, n_gaps, statistic, n_replicates, rng):
        """Your values are like the mean gap of each replicate. Apply the `statistic` that you are given."""
        rates = (rng.gamma(alpha, 1 / beta) for _ in range(n_replicates))
        return np.array([rng.exponential(1 / rate, n_gaps).mean() for rate in rates])


def _histogram_and_line(values, bins, place, line="axvline", **options):
    _, ax = plt.subplots()
    ax.hist(values, bins=bins, **options)
    getattr(ax, line)(place)
    ax.set(xlabel="Statistic", ylabel="Replicates")


class plot_predictive_check:
    def right_by_pandas(replicated, observed, bins):
        ax = pd.Series(replicated).plot.hist(bins=bins, xlabel="Share", title="A check")
        ax.vlines(observed, 0, ax.get_ylim()[1], color="black")
        return ax

    def right_by_bars_and_pyplot(replicated, observed, bins):
        counts, edges = np.histogram(replicated, bins)
        plt.figure()
        plt.bar(edges[:-1], counts, width=np.diff(edges), align="edge")
        plt.plot([observed, observed], [0, counts.max()], "r")
        plt.xlabel("statistic")
        plt.ylabel("count")

    def line_at_the_mean(replicated, observed, bins):
        _histogram_and_line(replicated, bins, np.mean(replicated))

    def horizontal_line(replicated, observed, bins):
        _histogram_and_line(replicated, bins, observed, line="axhline")

    def density(replicated, observed, bins):
        _histogram_and_line(replicated, bins, observed, density=True)

    def default_bins(replicated, observed, bins):
        _histogram_and_line(replicated, 10, observed)

    def cumulative(replicated, observed, bins):
        _histogram_and_line(replicated, bins, observed, cumulative=True)
