"""Other right answers to problem set 11, and the mistakes that its checks name."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import integrate, optimize, special, stats


def _by_day(gaps, estimate=lambda waits: np.log(60 / waits.mean()), se=lambda waits: len(waits) ** -0.5):
    waits = gaps.groupby("day")["wait"]
    return pd.DataFrame({"estimate": waits.apply(estimate), "se": waits.apply(se)})


class daily_log_rates:
    def right_by_a_loop(gaps):
        rows = []
        for day in gaps["day"].unique():
            hours = gaps.loc[gaps["day"] == day, "wait"] / 60
            rows.append({"day": day, "estimate": -np.log(hours.mean()), "se": np.sqrt(1 / len(hours))})
        return pd.DataFrame(rows)

    def right_by_root_of_the_score(gaps):
        def peak(waits):
            return optimize.brentq(lambda theta: len(waits) - np.exp(theta) * waits.sum() / 60, -10, 10)

        return _by_day(gaps, peak, lambda waits: (np.exp(peak(waits)) * waits.sum() / 60) ** -0.5)

    def per_minute(gaps):
        return _by_day(gaps, lambda waits: np.log(1 / waits.mean()))

    def rate_not_logged(gaps):
        return _by_day(gaps, lambda waits: 60 / waits.mean())

    def log_of_the_wait(gaps):
        return _by_day(gaps, lambda waits: np.log(waits.mean()))

    def mean_of_the_logs(gaps):
        return _by_day(gaps, lambda waits: np.log(60 / waits).mean())

    def se_of_the_rate(gaps):
        return _by_day(gaps, se=lambda waits: 60 / waits.mean() / np.sqrt(len(waits)))

    def variance_for_se(gaps):
        return _by_day(gaps, se=lambda waits: 1 / len(waits))

    def one_se_for_all(gaps):
        return _by_day(gaps, se=lambda waits: len(gaps) ** -0.5)

    def multiplied_by_sixty(gaps):
        return _by_day(gaps, lambda waits: np.log(1 / (60 * waits.mean())))

    def log_of_the_wait_in_hours(gaps):
        return _by_day(gaps, lambda waits: np.log(waits.mean() / 60))

    def count_left_out(gaps):
        return _by_day(gaps, lambda waits: np.log(60 / waits.sum()))

    def mean_for_total(gaps):
        return _by_day(gaps, lambda waits: np.log(60 * len(waits) / waits.mean()))

    def curvature_at_zero(gaps):
        return _by_day(gaps, se=lambda waits: (waits.sum() / 60) ** -0.5)

    def information_not_inverted(gaps):
        return _by_day(gaps, se=lambda waits: np.sqrt(len(waits)))

    def estimate_over_root_n(gaps):
        return _by_day(gaps, se=lambda waits: np.log(60 / waits.mean()) / np.sqrt(len(waits)))

    def se_of_the_mean_wait(gaps):
        return _by_day(gaps, se=pd.Series.sem)

    def pickups_for_waits(gaps):
        return _by_day(
            gaps, lambda waits: np.log(60 * (len(waits) + 1) / waits.sum()), lambda waits: (len(waits) + 1) ** -0.5
        )


def _pool(estimates, variances):
    return np.average(estimates, weights=1 / variances), np.sum(1 / variances) ** -0.5


def _pooling(days, weights=None, lost=1):
    weights = days["se"] ** -2.0 if weights is None else weights
    mu = np.average(days["estimate"], weights=weights)
    q = np.sum(((days["estimate"] - mu) / days["se"]) ** 2)
    return {"mu": mu, "se": np.sum(days["se"] ** -2.0) ** -0.5, "q": q, "p": stats.chi2.sf(q, len(days) - lost)}


def _with_misfit(days, q):
    return _pooling(days) | {"q": q, "p": stats.chi2.sf(q, len(days) - 1)}


def _misses(days):
    return days["estimate"] - _pooling(days)["mu"]


class complete_pooling:
    def right_by_likelihood_ratio(days):
        mu, se = _pool(days["estimate"], days["se"] ** 2)
        apart = stats.norm.logpdf(days["estimate"], days["estimate"], days["se"]).sum()
        together = stats.norm.logpdf(days["estimate"], mu, days["se"]).sum()
        q = 2 * (apart - together)
        return pd.Series({"mu": mu, "se": se, "q": q, "p": 1 - stats.chi2.cdf(q, len(days) - 1)})

    def right_by_sums(days):
        y, w = days["estimate"].to_numpy(), 1 / days["se"].to_numpy() ** 2
        q = w @ y**2 - (w @ y) ** 2 / w.sum()
        return {"p": stats.chi2(len(y) - 1).sf(q), "q": q, "mu": w @ y / w.sum(), "se": w.sum() ** -0.5}

    def plain_mean(days):
        return _pooling(days, weights=np.ones(len(days)))

    def weights_not_squared(days):
        return _pooling(days, weights=1 / days["se"])

    def variance_for_se(days):
        return _pooling(days) | {"se": 1 / np.sum(days["se"] ** -2.0)}

    def se_from_the_scatter(days):
        return _pooling(days) | {"se": days["estimate"].sem()}

    def mean_not_counted(days):
        return _pooling(days, lost=0)

    def lower_tail(days):
        right = _pooling(days)
        return right | {"p": 1 - right["p"]}

    def one_degree_of_freedom(days):
        return _pooling(days, lost=len(days) - 1)

    def se_for_variance_throughout(days):
        return _pooling(days.assign(se=np.sqrt(days["se"])))

    def weighted_by_the_variances(days):
        return _pooling(days, weights=days["se"] ** 2)

    def se_of_the_plain_mean(days):
        return _pooling(days) | {"se": np.linalg.norm(days["se"]) / len(days)}

    def root_of_the_precision(days):
        return _pooling(days) | {"se": np.linalg.norm(1 / days["se"])}

    def misses_not_standardised(days):
        return _with_misfit(days, np.sum(_misses(days) ** 2))

    def squares_over_the_se(days):
        return _with_misfit(days, np.sum(_misses(days) ** 2 / days["se"]))

    def misses_in_pooled_ses(days):
        return _with_misfit(days, np.sum((_misses(days) / _pooling(days)["se"]) ** 2))

    def misfit_doubled(days):
        right = _pooling(days)
        return right | {"p": stats.chi2.sf(2 * right["q"], len(days) - 1)}

    def tail_doubled(days):
        right = _pooling(days)
        return right | {"p": 2 * right["p"]}

    def divided_by_the_days(days):
        mu = np.mean(days["estimate"] / days["se"] ** 2)
        return _with_misfit(days, np.sum(((days["estimate"] - mu) / days["se"]) ** 2)) | {"mu": mu}


def _shrunk(days, tau, keep=None, mu=None, sd=None):
    variances = tau**2 + days["se"] ** 2
    best_mu, mu_se = _pool(days["estimate"], variances)
    keep = tau**2 / variances if keep is None else keep
    mu = best_mu if mu is None else mu
    own, borrowed = np.sqrt(keep) * days["se"], (1 - keep) * mu_se
    spread = sd(own, borrowed, mu_se) if sd else np.hypot(own, borrowed)
    return pd.DataFrame({"keep": keep, "mean": keep * days["estimate"] + (1 - keep) * mu, "sd": spread})


class shrinkage_table:
    def right_by_weighted_average(days, tau):
        return days.join(_shrunk(days, tau))[["mean", "sd", "keep"]]

    def right_by_matrices(days, tau):
        # With a flat prior on mu, the estimates' errors are what generalised least squares leaves.
        y, noise = days["estimate"].to_numpy(), np.diag(days["se"] ** 2)
        w = 1 / (tau**2 + np.diag(noise))
        residual = np.diag(w) - np.outer(w, w) / w.sum()
        sd = np.sqrt(np.diag(noise - noise @ residual @ noise))
        return pd.DataFrame({"keep": tau**2 * w, "mean": y - noise @ residual @ y, "sd": sd}, index=days.index)

    def share_reversed(days, tau):
        return _shrunk(days, tau, keep=days["se"] ** 2 / (tau**2 + days["se"] ** 2))

    def share_of_the_sds(days, tau):
        return _shrunk(days, tau, keep=tau / (tau + days["se"]))

    def towards_complete_pooling(days, tau):
        return _shrunk(days, tau, mu=_pool(days["estimate"], days["se"] ** 2)[0])

    def towards_the_plain_mean(days, tau):
        return _shrunk(days, tau, mu=days["estimate"].mean())

    def mu_taken_as_known(days, tau):
        return _shrunk(days, tau, sd=lambda own, borrowed, mu_se: own)

    def all_of_mus_uncertainty(days, tau):
        return _shrunk(days, tau, sd=lambda own, borrowed, mu_se: np.hypot(own, mu_se))

    def sds_added(days, tau):
        return _shrunk(days, tau, sd=lambda own, borrowed, mu_se: own + borrowed)

    def tau_left_out_of_the_weights(days, tau):
        mu, mu_se = _pool(days["estimate"], days["se"] ** 2)
        pull = days["se"] ** 2 / (tau**2 + days["se"] ** 2)
        return _shrunk(days, tau, mu=mu, sd=lambda own, *_: np.hypot(own, pull * mu_se))

    def weight_not_squared(days, tau):
        return _shrunk(days, tau, sd=lambda own, borrowed, mu_se: np.sqrt(own**2 + borrowed * mu_se))

    def towards_zero(days, tau):
        return _shrunk(days, tau, mu=0)

    def mean_weights_swapped(days, tau):
        table = _shrunk(days, tau)
        mu, _ = _pool(days["estimate"], tau**2 + days["se"] ** 2)
        return table.assign(mean=days["estimate"] + mu - table["mean"])

    def variance_for_sd(days, tau):
        return _shrunk(days, tau, sd=lambda own, borrowed, mu_se: own**2 + borrowed**2)

    def keep_squared(days, tau):
        return _shrunk(days, tau, sd=lambda own, borrowed, mu_se: np.hypot(own**2 / days["se"], borrowed))

    def own_variance_not_shrunk(days, tau):
        return _shrunk(days, tau, sd=lambda own, borrowed, mu_se: np.hypot(days["se"], borrowed))

    def se_of_complete_pooling(days, tau):
        _, pooled_se = _pool(days["estimate"], days["se"] ** 2)
        return _shrunk(days, tau, sd=lambda own, borrowed, mu_se: np.hypot(own, borrowed * pooled_se / mu_se))

    def se_of_mu_as_variance(days, tau):
        return _shrunk(days, tau, sd=lambda own, borrowed, mu_se: np.sqrt(own**2 + borrowed**2 / mu_se))

    def tau_as_variance(days, tau):
        return _shrunk(days, np.sqrt(tau))

    def keep_times_tau_squared(days, tau):
        return _shrunk(days, tau, sd=lambda own, borrowed, mu_se: np.hypot(own * tau / days["se"], borrowed))

    def tau_for_mus_uncertainty(days, tau):
        return _shrunk(days, tau, sd=lambda own, borrowed, mu_se: np.hypot(own, borrowed * tau / mu_se))


def _log_heights(days, taus, scale, width=1, spread=np.hypot, mu=None):
    heights = []
    for tau in taus:
        sds = spread(days["se"].to_numpy(), tau)
        best_mu, mu_se = _pool(days["estimate"].to_numpy(), sds**2)
        misses = (days["estimate"].to_numpy() - (best_mu if mu is None else mu)) / sds
        loglik = -np.sum(np.log(sds) + misses**2 / 2)
        heights.append(loglik + width * np.log(mu_se) - (tau / scale) ** 2 / 2)
    return np.array(heights)


def _per_tau(days, taus):
    """The estimates' variances, with a row for each tau, and each tau's best mu."""
    variances = days["se"].to_numpy() ** 2 + taus[:, None] ** 2
    return variances, (days["estimate"].to_numpy() / variances).sum(axis=1) / (1 / variances).sum(axis=1)


class tau_posterior:
    def right_by_a_loop(days, taus, prior_scale):
        return special.softmax(_log_heights(days, taus, prior_scale))

    def right_by_adding_up_over_mu(days, taus, prior_scale):
        y, se = days["estimate"].to_numpy(), days["se"].to_numpy()
        heights = stats.norm.logpdf(taus, 0, prior_scale)
        for place, tau in enumerate(taus):
            sds = np.hypot(se, tau)
            mus, step = np.linspace(y.min() - 6 * sds.max(), y.max() + 6 * sds.max(), 400, retstep=True)
            logliks = -np.sum(np.log(sds) + ((y - mus[:, None]) / sds) ** 2 / 2, axis=1)
            heights[place] += special.logsumexp(logliks) + np.log(step)
        return special.softmax(heights)

    def width_left_out(days, taus, prior_scale):
        return special.softmax(_log_heights(days, taus, prior_scale, width=0))

    def divided_by_the_width(days, taus, prior_scale):
        return special.softmax(_log_heights(days, taus, prior_scale, width=-1))

    def flat_prior(days, taus, prior_scale):
        return special.softmax(_log_heights(days, taus, np.inf))

    def sds_added(days, taus, prior_scale):
        return special.softmax(_log_heights(days, taus, prior_scale, spread=np.add))

    def one_mu_throughout(days, taus, prior_scale):
        pooled, _ = _pool(days["estimate"], days["se"] ** 2)
        return special.softmax(_log_heights(days, taus, prior_scale, mu=pooled))

    def densities(days, taus, prior_scale):
        return special.softmax(_log_heights(days, taus, prior_scale)) / (taus[1] - taus[0])

    def underflow(days, taus, prior_scale):
        heights = np.exp(_log_heights(days, taus, prior_scale) - len(days) * np.log(2 * np.pi) / 2)
        return heights / heights.sum()

    def width_not_logged(days, taus, prior_scale):
        widths = [_pool(days["estimate"], days["se"] ** 2 + tau**2)[1] for tau in taus]
        return special.softmax(_log_heights(days, taus, prior_scale, width=0) + widths)

    def variance_as_scale(days, taus, prior_scale):
        variances, mus = _per_tau(days, taus)
        loglik = stats.norm.logpdf(days["estimate"], mus[:, None], variances).sum(axis=1)
        return special.softmax(loglik - np.log((1 / variances).sum(axis=1)) / 2 - (taus / prior_scale) ** 2 / 2)

    def prior_not_logged(days, taus, prior_scale):
        return special.softmax(_log_heights(days, taus, np.inf) + np.exp(-((taus / prior_scale) ** 2) / 2))

    def prior_scale_as_variance(days, taus, prior_scale):
        return special.softmax(_log_heights(days, taus, np.sqrt(prior_scale)))

    def prior_twice_as_steep(days, taus, prior_scale):
        return special.softmax(_log_heights(days, taus, prior_scale / np.sqrt(2)))

    def prior_for_every_day(days, taus, prior_scale):
        return special.softmax(_log_heights(days, taus, prior_scale / np.sqrt(len(days))))

    def variance_for_width(days, taus, prior_scale):
        return special.softmax(_log_heights(days, taus, prior_scale, width=2))

    def plain_mean_throughout(days, taus, prior_scale):
        return special.softmax(_log_heights(days, taus, prior_scale, mu=days["estimate"].mean()))

    def misfit_only(days, taus, prior_scale):
        variances, _ = _per_tau(days, taus)
        return special.softmax(_log_heights(days, taus, prior_scale) + np.log(variances).sum(axis=1) / 2)

    def highest_is_one(days, taus, prior_scale):
        heights = _log_heights(days, taus, prior_scale)
        return np.exp(heights - heights.max())

    def logs_normalised(days, taus, prior_scale):
        heights = _log_heights(days, taus, prior_scale) - len(days) * np.log(2 * np.pi) / 2
        return heights / heights.sum()

    def tau_left_out_of_the_likelihood(days, taus, prior_scale):
        variances, mus = _per_tau(days, taus)
        loglik = stats.norm.logpdf(days["estimate"], mus[:, None], days["se"]).sum(axis=1)
        return special.softmax(loglik - np.log((1 / variances).sum(axis=1)) / 2 - (taus / prior_scale) ** 2 / 2)


def _forest(own, centres, low, high):
    _, ax = plt.subplots()
    ax.hlines(own.index, low, high)
    ax.scatter(centres, own.index, label="Pooled")
    ax.scatter(own, own.index, label="Alone")
    ax.set_xlabel("Rate")
    ax.legend()


def _ends(draws, tail=0.025):
    return draws.quantile(tail), draws.quantile(1 - tail)


class plot_day_forest:
    def right_by_upright_errorbars(days, draws):
        rates = np.exp(draws.to_numpy())
        means = rates.mean(axis=0)
        low, high = np.percentile(rates, [2.5, 97.5], axis=0)
        plt.figure()
        plt.errorbar(days.index, means, yerr=[means - low, high - means], fmt="o", capsize=3, label="Model")
        plt.plot(days.index, np.exp(days["estimate"]), "x", label="Data")
        plt.ylabel("Cabs an hour")
        plt.legend()

    def right_by_a_row_at_a_time(days, draws):
        _, ax = plt.subplots()
        for row, day in enumerate(days.index):
            rates = np.exp(draws[day])
            ax.plot(np.quantile(rates, [0.025, 0.975]), [row, row], color="black")
        rows = np.arange(len(days))
        ax.scatter(np.exp(draws).mean(), rows, label="After")
        ax.scatter(np.exp(days["estimate"]), rows + 0.2, label="Before")
        ax.set_yticks(rows, days.index)
        ax.set_xlabel("Hourly rate")
        ax.legend()
        return ax

    def log_scale_kept(days, draws):
        _forest(days["estimate"], draws.mean(), *_ends(draws))

    def own_estimates_still_logs(days, draws):
        _forest(days["estimate"], np.exp(draws).mean(), *_ends(np.exp(draws)))

    def averaged_before_converting(days, draws):
        _forest(np.exp(days["estimate"]), np.exp(draws.mean()), *_ends(np.exp(draws)))

    def ninety_percent(days, draws):
        _forest(np.exp(days["estimate"]), np.exp(draws).mean(), *_ends(np.exp(draws), 0.05))

    def symmetric_intervals(days, draws):
        rates = np.exp(draws)
        margin = 1.96 * rates.std()
        _forest(np.exp(days["estimate"]), rates.mean(), rates.mean() - margin, rates.mean() + margin)

    def ends_as_lengths(days, draws):
        means = np.exp(draws).mean()
        low, high = _ends(np.exp(draws))
        _forest(np.exp(days["estimate"]), means, means - low, means + high)

    def medians(days, draws):
        _forest(np.exp(days["estimate"]), np.exp(draws).median(), *_ends(np.exp(draws)))

    def draws_still_logs(days, draws):
        _forest(np.exp(days["estimate"]), draws.mean(), *_ends(draws))

    def intervals_still_logs(days, draws):
        _forest(np.exp(days["estimate"]), np.exp(draws).mean(), *_ends(draws))

    def unpooled_intervals(days, draws):
        low, high = np.exp(stats.norm.interval(0.95, days["estimate"], days["se"]))
        _forest(np.exp(days["estimate"]), np.exp(draws).mean(), low, high)

    def fractions_as_percentiles(days, draws):
        low, high = np.percentile(np.exp(draws), [0.025, 0.975], axis=0)
        _forest(np.exp(days["estimate"]), np.exp(draws).mean(), low, high)

    def own_estimates_left_out(days, draws):
        rates = np.exp(draws)
        plt.hlines(days.index, *_ends(rates))
        plt.scatter(rates.mean(), days.index)

    def converted_to_hours_again(days, draws):
        rates = 60 * np.exp(draws)
        _forest(60 * np.exp(days["estimate"]), rates.mean(), *_ends(rates))


def _league(draws):
    ranks = stats.rankdata(-draws.to_numpy(), axis=1)
    return pd.DataFrame({"p_busiest": (ranks == 1).mean(axis=0), "mean_rank": ranks.mean(axis=0)}, index=draws.columns)


def _from_ranks(ranks, draws):
    ranks = pd.DataFrame(ranks, columns=draws.columns)
    return pd.DataFrame({"p_busiest": (ranks == 1).mean(), "mean_rank": ranks.mean()})


class league_table:
    def right_by_counting_winners(draws):
        wins = draws.idxmax(axis=1).value_counts(normalize=True).reindex(draws.columns, fill_value=0)
        return _league(draws).assign(p_busiest=wins)

    def right_by_comparing_columns(draws):
        rows = {}
        for day in draws:
            ahead = draws.gt(draws[day], axis=0).sum(axis=1)
            rows[day] = {"p_busiest": np.mean(ahead == 0), "mean_rank": 1 + ahead.mean()}
        return pd.DataFrame(rows).T

    def quietest_first(draws):
        return _league(-draws)

    def ranks_run_upwards(draws):
        return _league(draws).assign(mean_rank=draws.rank(axis=1).mean())

    def ranks_from_zero(draws):
        table = _league(draws)
        return table.assign(mean_rank=table["mean_rank"] - 1)

    def rank_of_the_means(draws):
        return _league(draws).assign(mean_rank=draws.mean().rank(ascending=False))

    def order_for_rank(draws):
        return _league(draws).assign(mean_rank=np.argsort(-draws.to_numpy(), axis=1).mean(axis=0) + 1)

    def wins_counted(draws):
        table = _league(draws)
        return table.assign(p_busiest=table["p_busiest"] * len(draws))

    def never_first_is_missing(draws):
        return _league(draws).assign(p_busiest=draws.idxmax(axis=1).value_counts(normalize=True))

    def ranked_down_the_columns(draws):
        ranks = draws.rank(ascending=False)
        return pd.DataFrame({"p_busiest": (ranks == 1).mean(), "mean_rank": ranks.mean()})

    def order_in_both_columns(draws):
        return _from_ranks(np.argsort(-draws.to_numpy(), axis=1) + 1, draws)

    def second_place_counted(draws):
        return _from_ranks(draws.rank(axis=1, ascending=False) - 1, draws)

    def chance_of_last_place(draws):
        return _league(draws).assign(p_busiest=_league(-draws)["p_busiest"])

    def median_rank(draws):
        return _league(draws).assign(mean_rank=draws.rank(axis=1, ascending=False).median())

    def divided_by_the_days(draws):
        table = _league(draws)
        return table.assign(p_busiest=table["p_busiest"] * len(draws) / len(table))

    def never_first_has_no_row(draws):
        return _league(draws).query("p_busiest > 0")

    def upwards_from_zero(draws):
        return _league(draws).assign(mean_rank=draws.rank(axis=1).mean() - 1)

    def winner_of_the_means(draws):
        return _league(draws).assign(p_busiest=draws.mean() == draws.mean().max())


def _conditionals(effects, mu, tau, centre=None, sd=None, lost=1, tail=0.025):
    centre = np.mean(effects) if centre is None else centre
    sd = tau / np.sqrt(len(effects)) if sd is None else sd
    mu_low, mu_high = stats.norm.ppf([tail, 1 - tail], centre, sd)
    squares = np.sum((effects - mu) ** 2)
    variance = stats.invgamma((len(effects) - lost) / 2, scale=squares / 2)
    tau_low, tau_high = np.sqrt(variance.ppf([tail, 1 - tail]))
    return {"mu_low": mu_low, "mu_high": mu_high, "tau_low": tau_low, "tau_high": tau_high}


def _with_tau(effects, mu, tau, change):
    right = _conditionals(effects, mu, tau)
    return right | {end: change(right[end]) for end in ("tau_low", "tau_high")}


class gibbs_intervals:
    def right_by_inverse_gamma(effects, mu, tau):
        return _conditionals(effects, mu, tau)

    def right_by_upper_tails(effects, mu, tau):
        count = len(effects)
        margin = stats.norm.isf(0.025) * tau / count**0.5
        length = np.linalg.norm(effects - mu)
        low, high = length / stats.chi.isf([0.025, 0.975], count - 1)
        centre = sum(effects) / count
        return {"tau_low": low, "tau_high": high, "mu_low": centre - margin, "mu_high": centre + margin}

    def a_degree_for_each_day(effects, mu, tau):
        return _conditionals(effects, mu, tau, lost=0)

    def squares_about_the_average(effects, mu, tau):
        return _conditionals(effects, np.mean(effects), tau)

    def ends_exchanged(effects, mu, tau):
        right = _conditionals(effects, mu, tau)
        return right | {"tau_low": right["tau_high"], "tau_high": right["tau_low"]}

    def variance_for_tau(effects, mu, tau):
        right = _conditionals(effects, mu, tau)
        return right | {"tau_low": right["tau_low"] ** 2, "tau_high": right["tau_high"] ** 2}

    def centred_on_current_mu(effects, mu, tau):
        return _conditionals(effects, mu, tau, centre=mu)

    def sd_of_one_day(effects, mu, tau):
        return _conditionals(effects, mu, tau, sd=tau)

    def ninety_percent(effects, mu, tau):
        return _conditionals(effects, mu, tau, tail=0.05)

    def variance_as_scale(effects, mu, tau):
        return _conditionals(effects, mu, tau, sd=tau**2 / len(effects))

    def count_without_root(effects, mu, tau):
        return _conditionals(effects, mu, tau, sd=tau / len(effects))

    def spread_of_the_effects(effects, mu, tau):
        return _conditionals(effects, mu, tau, sd=stats.sem(effects))

    def mean_of_the_squares(effects, mu, tau):
        return _with_tau(effects, mu, tau, lambda end: end / np.sqrt(len(effects)))

    def squares_not_halved(effects, mu, tau):
        return _with_tau(effects, mu, tau, lambda end: end * np.sqrt(2))

    def quantiles_of_u(effects, mu, tau):
        low, high = stats.chi2.interval(0.95, len(effects) - 1)
        return _conditionals(effects, mu, tau) | {"tau_low": low, "tau_high": high}

    def two_degrees_lost(effects, mu, tau):
        return _conditionals(effects, mu, tau, lost=2)

    def multiplied_by_u(effects, mu, tau):
        low, high = np.linalg.norm(effects - mu) * np.sqrt(stats.chi2.interval(0.95, len(effects) - 1))
        return _conditionals(effects, mu, tau) | {"tau_low": low, "tau_high": high}


def _averaged_tail(grid, level, sds):
    return np.average(stats.norm.sf(level, grid["mu"], sds), weights=grid["mass"])


def _new_day_sd(grid):
    return np.hypot(grid["tau"], grid["mu_se"])


class prob_new_day_above:
    def right_by_a_loop(grid, rate):
        below = 0
        for row in grid.itertuples():
            below += row.mass * stats.lognorm.cdf(rate, np.hypot(row.tau, row.mu_se), scale=np.exp(row.mu))
        return 1 - below

    def right_by_standardising(grid, rate):
        return special.ndtr((grid["mu"] - np.log(rate)) / _new_day_sd(grid)) @ grid["mass"]

    def mu_taken_as_known(grid, rate):
        return _averaged_tail(grid, np.log(rate), grid["tau"])

    def population_mean(grid, rate):
        return _averaged_tail(grid, np.log(rate), grid["mu_se"])

    def sds_added(grid, rate):
        return _averaged_tail(grid, np.log(rate), grid["tau"] + grid["mu_se"])

    def rate_not_logged(grid, rate):
        return _averaged_tail(grid, rate, _new_day_sd(grid))

    def likeliest_tau_plugged_in(grid, rate):
        best = grid[grid["mass"] == grid["mass"].max()]
        return _averaged_tail(best, np.log(rate), _new_day_sd(best))

    def masses_ignored(grid, rate):
        return stats.norm.sf(np.log(rate), grid["mu"], _new_day_sd(grid)).mean()

    def lower_tail(grid, rate):
        return 1 - _averaged_tail(grid, np.log(rate), _new_day_sd(grid))

    def variance_as_scale(grid, rate):
        return _averaged_tail(grid, np.log(rate), _new_day_sd(grid) ** 2)

    def rows_averaged_first(grid, rate):
        average = pd.DataFrame([grid["mass"] @ grid])
        return _averaged_tail(average, np.log(rate), _new_day_sd(average))

    def tails_added(grid, rate):
        return stats.norm.sf(np.log(rate), grid["mu"], _new_day_sd(grid)).sum()

    def averaged_twice(grid, rate):
        return _averaged_tail(grid, np.log(rate), _new_day_sd(grid)) / len(grid)

    def mean_converted_alone(grid, rate):
        return _averaged_tail(grid.assign(mu=np.exp(grid["mu"])), rate, _new_day_sd(grid))

    def rate_per_minute(grid, rate):
        return _averaged_tail(grid, np.log(rate / 60), _new_day_sd(grid))


def _mean_above(mu, sd, cutoff):
    z = (cutoff - mu) / sd
    return mu + sd * stats.norm.pdf(z) / stats.norm.sf(z)


def _with_truth(estimate, mu, keep):
    return {"estimate": estimate, "truth": mu + keep * (estimate - mu)}


def _keep(tau, se):
    return tau**2 / (tau**2 + se**2)


class record_day_means:
    def right_by_formula(mu, tau, se, cutoff):
        return _with_truth(_mean_above(mu, np.hypot(tau, se), cutoff), mu, _keep(tau, se))

    def right_by_integrating_over_the_truth(mu, tau, se, cutoff):
        z = np.linspace(-9, 9, 2001)
        truths = mu + tau * z
        weights = stats.norm.pdf(z) * stats.norm.sf(cutoff, truths, se)
        truth = integrate.trapezoid(truths * weights, z) / integrate.trapezoid(weights, z)
        return {"estimate": _mean_above(mu, np.hypot(tau, se), cutoff), "truth": truth}

    def noise_alone(mu, tau, se, cutoff):
        return _with_truth(_mean_above(mu, se, cutoff), mu, _keep(tau, se))

    def sds_added(mu, tau, se, cutoff):
        return _with_truth(_mean_above(mu, tau + se, cutoff), mu, _keep(tau, se))

    def cutoff_not_standardised(mu, tau, se, cutoff):
        estimate = stats.truncnorm.mean(cutoff, np.inf, mu, np.hypot(tau, se))
        return _with_truth(estimate, mu, _keep(tau, se))

    def selected_on_the_truth(mu, tau, se, cutoff):
        return {"estimate": _mean_above(mu, np.hypot(tau, se), cutoff), "truth": _mean_above(mu, tau, cutoff)}

    def face_value(mu, tau, se, cutoff):
        return _with_truth(_mean_above(mu, np.hypot(tau, se), cutoff), mu, 1)

    def share_reversed(mu, tau, se, cutoff):
        return _with_truth(_mean_above(mu, np.hypot(tau, se), cutoff), mu, 1 - _keep(tau, se))

    def shrunk_towards_zero(mu, tau, se, cutoff):
        return _with_truth(_mean_above(mu, np.hypot(tau, se), cutoff), 0, _keep(tau, se))

    def share_of_the_sds(mu, tau, se, cutoff):
        return _with_truth(_mean_above(mu, np.hypot(tau, se), cutoff), mu, tau / (tau + se))

    def root_of_the_share(mu, tau, se, cutoff):
        return _with_truth(_mean_above(mu, np.hypot(tau, se), cutoff), mu, np.sqrt(_keep(tau, se)))

    def truths_alone(mu, tau, se, cutoff):
        return _with_truth(_mean_above(mu, tau, cutoff), mu, _keep(tau, se))

    def variance_as_sd(mu, tau, se, cutoff):
        variance = tau**2 + se**2
        estimate = stats.truncnorm.mean((cutoff - mu) / variance, np.inf, mu, variance)
        return _with_truth(estimate, mu, _keep(tau, se))

    def cutoff_shrunk(mu, tau, se, cutoff):
        return _with_truth(cutoff, mu, _keep(tau, se)) | {"estimate": _mean_above(mu, np.hypot(tau, se), cutoff)}

    def selection_ignored(mu, tau, se, cutoff):
        return _with_truth(_mean_above(mu, np.hypot(tau, se), cutoff), mu, 0)

    def mean_not_added_back(mu, tau, se, cutoff):
        estimate = _mean_above(mu, np.hypot(tau, se), cutoff)
        return {"estimate": estimate, "truth": _keep(tau, se) * (estimate - mu)}

    def standard_units(mu, tau, se, cutoff):
        return _with_truth(_mean_above(0, 1, (cutoff - mu) / np.hypot(tau, se)), mu, _keep(tau, se))

    def below_the_cutoff(mu, tau, se, cutoff):
        return _with_truth(-_mean_above(-mu, np.hypot(tau, se), -cutoff), mu, _keep(tau, se))

    def turned_into_rates(mu, tau, se, cutoff):
        means = _with_truth(_mean_above(mu, np.hypot(tau, se), cutoff), mu, _keep(tau, se))
        return {name: np.exp(mean) for name, mean in means.items()}
