"""Other right answers to problem set 4, and the mistakes that its checks name."""

import math
import statistics

import numpy as np
from scipy import integrate, special, stats

from helpers.checks.arguments import pack_argument, unpack_argument


class grid_posterior:
    equivalent = {"log_prior and log_lik swapped": "only their sum matters"}

    def right_by_softmax(log_prior, log_lik):
        return special.softmax(log_prior + log_lik)

    def right_by_logsumexp(log_prior, log_lik):
        return np.exp(log_prior + log_lik - special.logsumexp(log_prior + log_lik))

    def right_by_loop(log_prior, log_lik):
        logs = [a + b for a, b in zip(log_prior, log_lik, strict=True)]
        weights = [math.exp(value - max(logs)) for value in logs]
        return [weight / sum(weights) for weight in weights]

    def underflow(log_prior, log_lik):
        weights = np.exp(log_prior + log_lik)
        return weights / weights.sum()

    def not_normalised(log_prior, log_lik):
        return np.exp(log_prior + log_lik - np.max(log_prior + log_lik))

    def prior_left_out(log_prior, log_lik):
        return special.softmax(log_lik)

    def logs_multiplied(log_prior, log_lik):
        return special.softmax(log_prior * log_lik)

    def still_logs(log_prior, log_lik):
        return special.log_softmax(log_prior + log_lik)

    def shifted_separately(log_prior, log_lik):
        weights = np.exp(log_prior - log_prior.max()) * np.exp(log_lik - log_lik.max())
        return weights / weights.sum()

    def shifted_by_mean(log_prior, log_lik):
        weights = np.exp(log_prior + log_lik - np.mean(log_prior + log_lik))
        return weights / weights.sum()

    def shifted_at_mle(log_prior, log_lik):
        logs = log_prior + log_lik
        weights = np.exp(logs - logs[log_lik.argmax()])
        return weights / weights.sum()

    def shifted_by_min(log_prior, log_lik):
        """Your masses are what results when the smallest log is subtracted, which lets the others overflow. Which
        one should become zero?
        """
        weights = np.exp(log_prior + log_lik - np.min(log_prior + log_lik))
        return weights / weights.sum()

    def logs_normalised(log_prior, log_lik):
        """Your masses are the logs divided by their sum. Leave the log scale before you normalise."""
        return (log_prior + log_lik) / np.sum(log_prior + log_lik)

    def densities_added(log_prior, log_lik):
        """Your masses add the prior to the likelihood. Bayes' rule multiplies them."""
        return special.softmax(np.logaddexp(log_prior, log_lik))

    def prior_still_a_log(log_prior, log_lik):
        """Your masses multiply the likelihood by the log of the prior. Both must be on the same scale when you
        combine them.
        """
        weights = log_prior * np.exp(log_lik - log_lik.max())
        return weights / weights.sum()

    def divided_by_max(log_prior, log_lik):
        """Your masses are what results when the logs are divided by the highest. Rescaling a density subtracts from
        its log.
        """
        weights = np.exp((log_prior + log_lik) / np.max(log_prior + log_lik))
        return weights / weights.sum()

    def shifted_logs_normalised(log_prior, log_lik):
        """Your masses are the shifted logs divided by their sum, so the best point gets none. Exponentiate before you
        normalise.
        """
        logs = log_prior + log_lik - np.max(log_prior + log_lik)
        return logs / logs.sum()

    def sum_of_logs_subtracted(log_prior, log_lik):
        """Your masses are what results when the sum of the logs is subtracted. The normalising constant is the sum of
        the weights, and its log is not the sum of their logs.
        """
        return np.exp(log_prior + log_lik - np.sum(log_prior + log_lik))

    def never_exponentiated(log_prior, log_lik):
        """These are the logs of the unnormalised posterior. Turn them into masses that add to 1."""
        return log_prior + log_lik

    def prior_exponentiated_alone(log_prior, log_lik):
        """Your weights all round to 0 when the log prior is very negative or at odds with the data. Add the two logs
        first, and shift their sum.
        """
        weights = np.exp(log_prior) * np.exp(log_lik - log_lik.max())
        return weights / weights.sum()


def _collect(grid, masses, level, order, extra=1):
    collected = grid[order[: max(1, np.searchsorted(np.cumsum(masses[order]), level) + extra)]]
    return collected.min(), collected.max()


class densest_interval:
    def right_by_the_shortest_window(grid, weights, level):
        running = np.append(0, np.cumsum(weights)) / weights.sum()
        width = next(k for k in range(1, len(running)) if np.max(running[k:] - running[:-k]) >= level)
        first = np.argmax(running[width:] - running[:-width])
        return grid[first], grid[first + width - 1]

    def right_by_growing_from_the_peak(grid, weights, level):
        low = high = int(np.argmax(weights))
        while weights[low : high + 1].sum() < level * weights.sum():
            left = weights[low - 1] if low > 0 else -1
            right = weights[high + 1] if high + 1 < len(grid) else -1
            low, high = (low - 1, high) if left > right else (low, high + 1)
        return grid[low], grid[high]

    def right_by_lowering_a_line(grid, weights, level):
        line = max(height for height in weights if weights[weights >= height].sum() > level * weights.sum())
        return grid[weights >= line][[0, -1]]

    def equal_tails(grid, weights, level):
        return grid[np.searchsorted(np.cumsum(weights) / weights.sum(), [(1 - level) / 2, (1 + level) / 2])]

    def one_point_short(grid, weights, level):
        return _collect(grid, weights / weights.sum(), level, np.argsort(-weights), extra=0)

    def not_normalised(grid, weights, level):
        return _collect(grid, weights, level, np.argsort(-weights))

    def smallest_first(grid, weights, level):
        return _collect(grid, weights / weights.sum(), level, np.argsort(weights))

    def positions(grid, weights, level):
        return _collect(np.arange(len(grid)), weights / weights.sum(), level, np.argsort(-weights))

    def always_95(grid, weights, level):
        return _collect(grid, weights / weights.sum(), 0.95, np.argsort(-weights))

    def first_and_last_collected(grid, weights, level):
        order = np.argsort(-weights)
        return grid[order[[0, np.searchsorted(np.cumsum(weights[order]) / weights.sum(), level)]]]

    def weights_returned(grid, weights, level):
        """These are the lowest and highest weights that you collected. The interval is made of values from `grid`."""
        descending = np.sort(weights)[::-1]
        return descending[np.searchsorted(np.cumsum(descending) / weights.sum(), level)], descending[0]

    def one_point_over(grid, weights, level):
        """You collect one point more than you need. Stop as soon as the total reaches `level`."""
        return _collect(grid, weights / weights.sum(), level, np.argsort(-weights), extra=2)

    def left_to_right(grid, weights, level):
        """Your interval starts at the first grid point, as happens when the weights are sorted and the grid is not.
        Keep each weight with its own grid value.
        """
        count = np.searchsorted(np.cumsum(np.sort(weights)[::-1]) / weights.sum(), level)
        return grid[0], grid[count]

    def total_in_grid_order(grid, weights, level):
        """Your running total adds the weights from left to right, while the points are collected by size. Both must
        follow the same order.
        """
        count = np.searchsorted(np.cumsum(weights) / weights.sum(), level)
        collected = grid[np.argsort(-weights)[: count + 1]]
        return collected.min(), collected.max()

    def never_sorted(grid, weights, level):
        """Your interval collects the points from left to right. Take them in order of their mass."""
        return _collect(grid, weights / weights.sum(), level, np.arange(len(grid)))

    def scaled_by_the_peak(grid, weights, level):
        """Your weights are divided by the largest, so the first point already passes `level`. Masses are shares of
        the sum.
        """
        return _collect(grid, weights / weights.max(), level, np.argsort(-weights))

    def level_left_out(grid, weights, level):
        """Your points hold the share 1 − `level`. That is what should be left outside."""
        return _collect(grid, weights / weights.sum(), 1 - level, np.argsort(-weights))

    def share_of_the_peak(grid, weights, level):
        """Your interval keeps the points whose weight is at least 1 − `level` times the largest. It is their total
        mass that `level` describes.
        """
        return grid[weights >= (1 - level) * weights.max()][[0, -1]]


def _moments(values, weights):
    mean = np.sum(values * weights) / np.sum(weights)
    return mean, np.sqrt(np.sum((values - mean) ** 2 * weights) / np.sum(weights))


def _mean_ages(mus, sigmas):
    return np.exp(np.add.outer(mus, sigmas**2 / 2))


class mean_age_posterior:
    def right_by_loops(mus, sigmas, masses):
        first = second = 0
        for i, mu in enumerate(mus):
            for j, sigma in enumerate(sigmas):
                age = stats.lognorm.mean(sigma, scale=math.exp(mu))
                first += masses[i, j] * age
                second += masses[i, j] * age**2
        return first, math.sqrt(second - first**2)

    def right_by_matrix_products(mus, sigmas, masses):
        mean = np.exp(mus) @ masses @ np.exp(sigmas**2 / 2)
        return [mean, (np.exp(2 * mus) @ masses @ np.exp(sigmas**2) - mean**2) ** 0.5]

    def median_age(mus, sigmas, masses):
        return _moments(np.exp(mus), masses.sum(axis=1))

    def plug_in(mus, sigmas, masses):
        mean = np.exp(mus @ masses.sum(axis=1) + (sigmas @ masses.sum(axis=0)) ** 2 / 2)
        return mean, np.sqrt(np.sum((_mean_ages(mus, sigmas) - mean) ** 2 * masses))

    def variance(mus, sigmas, masses):
        mean, sd = _moments(_mean_ages(mus, sigmas), masses)
        return mean, sd**2

    def marginals_multiplied(mus, sigmas, masses):
        return _moments(_mean_ages(mus, sigmas), np.outer(masses.sum(axis=1), masses.sum(axis=0)))

    def unweighted_sd(mus, sigmas, masses):
        ages = _mean_ages(mus, sigmas)
        return np.sum(ages * masses), ages.std()

    def sigma_not_squared(mus, sigmas, masses):
        return _moments(np.exp(mus[:, None] + sigmas / 2), masses)

    def axes_swapped(mus, sigmas, masses):
        mu, sigma = np.meshgrid(mus, sigmas)
        return _moments(np.exp(mu + sigma**2 / 2).ravel(), masses.ravel())

    def sd_of_ages(mus, sigmas, masses):
        mean = np.sum(_mean_ages(mus, sigmas) * masses)
        return mean, np.sqrt(np.exp(2 * mus) @ masses @ np.exp(2 * sigmas**2) - mean**2)

    def mean_not_subtracted(mus, sigmas, masses):
        """Your second value is the root of the mean square. A variance measures the squares from the mean."""
        ages = _mean_ages(mus, sigmas)
        return np.sum(ages * masses), np.sqrt(np.sum(ages**2 * masses))

    def masses_ignored(mus, sigmas, masses):
        """Your values treat every grid point as equally probable. Weight each by its mass."""
        return _mean_ages(mus, sigmas).mean(), _mean_ages(mus, sigmas).std()

    def half_dropped(mus, sigmas, masses):
        """Your mean ages have the whole of σ² in the exponent, where the formula has half."""
        return _moments(np.exp(mus[:, None] + sigmas**2), masses)

    def sd_of_products(mus, sigmas, masses):
        """Your SD is that of the table of ages times masses. The masses should weight the squared deviations of the
        ages themselves.
        """
        products = _mean_ages(mus, sigmas) * masses
        return products.sum(), products.std()

    def products_averaged(mus, sigmas, masses):
        """Your values are the plain mean and SD of the ages times the masses. The masses add to 1, so a weighted mean
        is a sum.
        """
        products = _mean_ages(mus, sigmas) * masses
        return products.mean(), products.std()

    def masses_squared(mus, sigmas, masses):
        """Your SD squares the masses along with the deviations. Square each deviation first, and then weight it."""
        ages = _mean_ages(mus, sigmas)
        mean = np.sum(ages * masses)
        return mean, np.sqrt(np.sum(((ages - mean) * masses) ** 2))

    def deviations_not_weighted(mus, sigmas, masses):
        """Your SD measures from the right mean, but averages the squared deviations as if every cell were equally
        probable.
        """
        ages = _mean_ages(mus, sigmas)
        mean = np.sum(ages * masses)
        return mean, np.sqrt(np.mean((ages - mean) ** 2))

    def left_as_logs(mus, sigmas, masses):
        """These values summarise the log of the mean age. Exponentiate at every grid point, before you average."""
        return _moments(np.log(_mean_ages(mus, sigmas)), masses)

    def exponentiated_last(mus, sigmas, masses):
        """Your values summarise the log of the mean age, and are then exponentiated. The mean of an exponential is
        not the exponential of the mean.
        """
        return np.exp(_moments(np.log(_mean_ages(mus, sigmas)), masses))


class acceptance_probability:
    def right_by_capping_the_ratio(log_density, current, proposal):
        return min(1, math.exp(log_density(proposal) - log_density(current)))

    def right_by_cases(log_density, current, proposal):
        here, there = log_density(current), log_density(proposal)
        if there == -np.inf:
            return 0
        return 1 if there >= here else 1 / np.exp(here - there)

    def upside_down(log_density, current, proposal):
        return min(1, np.exp(log_density(current) - log_density(proposal)))

    def not_capped(log_density, current, proposal):
        return np.exp(log_density(proposal) - log_density(current))

    def ratio_of_logs(log_density, current, proposal):
        return min(1, log_density(proposal) / log_density(current))

    def still_a_log(log_density, current, proposal):
        return min(0, log_density(proposal) - log_density(current))

    def underflow(log_density, current, proposal):
        return min(1, np.exp(log_density(proposal)) / np.exp(log_density(current)))

    def share_of_the_two(log_density, current, proposal):
        return special.expit(log_density(proposal) - log_density(current))

    def negatives_rejected(log_density, current, proposal):
        return min(1, np.exp(log_density(proposal) - log_density(current))) if proposal > 0 else 0

    def larger_taken(log_density, current, proposal):
        """Your result is never below 1, as happens when `max` is used to cap it. A cap takes the smaller number."""
        return max(1, np.exp(log_density(proposal) - log_density(current)))

    def log_capped_at_one(log_density, current, proposal):
        """Your result caps the log of the ratio at 1. It is the ratio itself that cannot pass 1, and then its log
        cannot pass 0.
        """
        return np.exp(min(1, log_density(proposal) - log_density(current)))

    def difference_capped(log_density, current, proposal):
        """Your value is the difference of the logs, capped at 1. Turn it into a ratio of densities first."""
        return min(1, log_density(proposal) - log_density(current))

    def difference_alone(log_density, current, proposal):
        """This is the log of the ratio. It still has to be turned into a probability."""
        return log_density(proposal) - log_density(current)

    def only_uphill(log_density, current, proposal):
        """Your result is always 0 or 1. A downhill move is accepted some of the time, and the exercise asks how
        often.
        """
        return float(log_density(proposal) >= log_density(current))

    def exp_of_ratio(log_density, current, proposal):
        """Your value exponentiates one log density divided by the other. On the log scale a ratio becomes a
        difference.
        """
        return min(1, np.exp(log_density(proposal) / log_density(current)))

    def proposal_alone(log_density, current, proposal):
        """Your value is the kernel's height at the proposal. That has an unknown constant, which cancels only in a
        ratio.
        """
        return min(1, np.exp(log_density(proposal)))

    def ratio_of_values(log_density, current, proposal):
        """Your value compares the two values of the parameter. The rule compares the posterior density at them."""
        return min(1, proposal / current)

    def logged_again(log_density, current, proposal):
        """Your value is what results when the log is taken of `log_density`. Its values are logs already."""
        return min(1, np.exp(np.log(log_density(proposal)) - np.log(log_density(current))))


def _walk(log_density, start, jumps, thresholds):
    """The positions of a chain that moves when the rise in log density exceeds the threshold."""
    current, height, draws = start, log_density(start), []
    for jump, threshold in zip(jumps.tolist(), thresholds.tolist(), strict=True):
        proposed = log_density(current + jump)
        if threshold < proposed - height:
            current, height = current + jump, proposed
        draws.append(current)
    return np.array(draws)


def _discretised(log_density, points=500):
    """Evenly spaced values that span all but a negligible part of a density within (-30, 30), and its logs there."""
    values = np.linspace(-30, 30, 6001)
    for _ in range(3):
        logs = np.array([log_density(value) for value in values])
        inside = np.flatnonzero(logs > logs.max() - 22)
        values = np.linspace(values[max(inside[0] - 1, 0)], values[min(inside[-1] + 1, len(values) - 1)], points)
    logs = np.array([log_density(value) for value in values])
    return values[np.isfinite(logs)], logs[np.isfinite(logs)]


def _step_by_step(log_density, start, n_draws, rng, propose, accepts=lambda u, new, old: math.log(u) < new - old):
    """A chain that uses `rng` in the order that most students do: a proposal, and then a uniform draw."""
    current, draws = start, []
    for _ in range(n_draws):
        proposal = propose(current)
        if accepts(rng.random(), log_density(proposal), log_density(current)):
            current = proposal
        draws.append(current)
    return np.array(draws)


def _normal_steps(step, rng):
    return lambda current: rng.normal(current, step)


class metropolis:
    equivalent = {
        "proposal = current - jumps[i]": "the noise is symmetric",
        "if thresholds[i] <= proposed_height - height:": "a continuous draw never equals the difference",
        "rng ignored": "any stream of random numbers is as good as another",
    }
    at_own_seed = (
        "height_never_updated",
        "step_as_mean",
        "step_squared",
        "centred_on_start",
        "noise_alone",
        "always_accepted",
        "ratio_of_logs",
        "rejections_left_at_zero",
        "upside_down",
        "comparison_reversed",
        "never_moved_on",
    )

    def exact(log_density, start, step, n_draws, rng):
        """The long-run statistics of the chain, with margins of 7 SDs.

        On a fine grid the chain has a transition matrix P and stationary masses p. With Z the inverse of
        I - P + 1p', the mean of a centred f over N draws has variance p·(2 f Zf - f²) / N. A quartile's error is
        that of an indicator's mean, divided by the density there. Whether a step moves is correlated with later
        steps only through where it lands. A normal error passes 7 SDs with probability 3e-12, which leaves a factor
        of thousands for skew before the four statistics of a case reach 1e-7. The first draw is the start, or at
        most one normal jump from it. Every start is forgotten long before draw 1,000.
        """
        x, logs = _discretised(unpack_argument(pack_argument(log_density)))
        width, p = x[1] - x[0], special.softmax(logs)
        accepted = width * stats.norm.pdf(x - x[:, None], scale=step) * np.exp(np.minimum(0, logs - logs[:, None]))
        moves = accepted.sum(axis=1)
        fundamental = np.linalg.inv(np.diag(moves) - accepted + p)

        def variance(f):
            f = f - p @ f
            return p @ (2 * f * (fundamental @ f) - f**2)

        lower, upper = np.interp([0.25, 0.75], np.cumsum(p), x + width / 2)
        spread = ((x < lower) / np.interp(lower, x, p) - (x < upper) / np.interp(upper, x, p)) * width
        share = p @ moves
        share_variance = share * (1 - share) + 2 * (p * moves) @ fundamental @ (moves - share)
        errors = np.sqrt(np.array([variance(x), variance(spread), share_variance]) / (n_draws - 1000))
        return (start, p @ x, upper - lower, share), 7 * np.array([step, *errors])

    def right_with_the_start_as_first_draw(log_density, start, step, n_draws, rng):
        draws = np.full(n_draws, start)
        for i in range(1, n_draws):
            proposal = rng.normal(draws[i - 1], step)
            chance = min(1, math.exp(log_density(proposal) - log_density(draws[i - 1])))
            draws[i] = proposal if rng.uniform() < chance else draws[i - 1]
        return draws

    def right_with_a_draw_only_for_downhill_moves(log_density, start, step, n_draws, rng):
        draws = []
        while len(draws) < n_draws:
            proposal = start + step * rng.standard_normal()
            drop = log_density(start) - log_density(proposal)
            if drop <= 0 or rng.exponential() > drop:
                start = proposal
            draws.append(start)
        return draws

    def rejections_dropped(log_density, start, step, n_draws, rng):
        draws = _walk(log_density, start, rng.normal(0, step, 4 * n_draws), np.log(rng.random(4 * n_draws)))
        return draws[np.diff(draws, prepend=start) != 0][:n_draws]

    def proposals_recorded(log_density, start, step, n_draws, rng):
        jumps = rng.normal(0, step, n_draws)
        return np.append(start, _walk(log_density, start, jumps, np.log(rng.random(n_draws)))[:-1]) + jumps

    def uniform_noise(log_density, start, step, n_draws, rng):
        return _walk(log_density, start, rng.uniform(-step, step, n_draws), np.log(rng.random(n_draws)))

    def step_as_variance(log_density, start, step, n_draws, rng):
        return _walk(log_density, start, rng.normal(0, step**0.5, n_draws), np.log(rng.random(n_draws)))

    def underflow(log_density, start, step, n_draws, rng):
        current, density, draws = start, np.exp(log_density(start)), []
        for jump, uniform in zip(rng.normal(0, step, n_draws).tolist(), rng.random(n_draws).tolist(), strict=True):
            proposed = np.exp(log_density(current + jump))
            if uniform < proposed / density:
                current, density = current + jump, proposed
            draws.append(current)
        return draws

    def only_uphill(log_density, start, step, n_draws, rng):
        return _walk(log_density, start, rng.normal(0, step, n_draws), np.zeros(n_draws))

    def burn_in_removed(log_density, start, step, n_draws, rng):
        return _walk(log_density, start, rng.normal(0, step, n_draws + 500), np.log(rng.random(n_draws + 500)))[500:]

    def impossible_avoided(log_density, start, step, n_draws, rng):
        current, draws = start, []
        while len(draws) < n_draws:
            proposal = rng.normal(current, step)
            rise = log_density(proposal) - log_density(current)
            if rise > -np.inf:
                current = proposal if -rng.exponential() < rise else current
                draws.append(current)
        return draws

    def negatives_rejected(log_density, start, step, n_draws, rng):
        def positive_only(value):
            return log_density(value) if value > 0 or value == start else -np.inf

        return _walk(positive_only, start, rng.normal(0, step, n_draws), np.log(rng.random(n_draws)))

    def height_never_updated(log_density, start, step, n_draws, rng):
        """Your chain wanders freely wherever the density is above that at `start`, as it does when the stored log
        density is not updated after a move.
        """
        first = log_density(start)
        return _step_by_step(
            log_density, start, n_draws, rng, _normal_steps(step, rng), lambda u, new, _: math.log(u) < new - first
        )

    def step_as_mean(log_density, start, step, n_draws, rng):
        """Your chain moves like one whose noise has mean `step` and SD 1. The first argument of `rng.normal` is the
        mean.
        """
        return _step_by_step(log_density, start, n_draws, rng, lambda current: current + rng.normal(step))

    def step_squared(log_density, start, step, n_draws, rng):
        """Your chain moves as often as one whose noise has an SD of `step` squared. NumPy's `scale` is the SD, and
        not the variance.
        """
        return _step_by_step(log_density, start, n_draws, rng, _normal_steps(step**2, rng))

    def centred_on_start(log_density, start, step, n_draws, rng):
        """Your chain stays within reach of `start`, as it does when every proposal is centred there. Propose from the
        current value.
        """
        return _step_by_step(log_density, start, n_draws, rng, lambda _: rng.normal(start, step))

    def noise_alone(log_density, start, step, n_draws, rng):
        """Your chain behaves as if each proposal were the noise alone, centred on 0. Add the noise to the current
        value.
        """
        return _step_by_step(log_density, start, n_draws, rng, lambda _: rng.normal(0, step))

    def always_accepted(log_density, start, step, n_draws, rng):
        """Your chain accepts almost everything and drifts away, as it does when the log of a uniform draw is compared
        with the ratio itself. Both must be on one scale.
        """
        return _step_by_step(
            log_density,
            start,
            n_draws,
            rng,
            _normal_steps(step, rng),
            lambda u, new, old: math.log(u) < np.exp(new - old),
        )

    def ratio_of_logs(log_density, start, step, n_draws, rng):
        """Your chain behaves as if one log density were divided by the other. The log of a ratio is a difference."""
        return _step_by_step(
            log_density, start, n_draws, rng, _normal_steps(step, rng), lambda u, new, old: u < new / old
        )

    def rejections_left_at_zero(log_density, start, step, n_draws, rng):
        """Your draws are 0 wherever a proposal was rejected. The current position must be recorded at every step."""
        draws = _step_by_step(log_density, start, n_draws, rng, _normal_steps(step, rng))
        return np.where(np.diff(draws, prepend=start) == 0, 0, draws)

    def upside_down(log_density, start, step, n_draws, rng):
        """Your chain runs away from the peak, as it does when the ratio is upside down. It is the proposal's density
        that goes on top.
        """
        return _step_by_step(
            log_density, start, n_draws, rng, _normal_steps(step, rng), lambda u, new, old: math.log(u) < old - new
        )

    def comparison_reversed(log_density, start, step, n_draws, rng):
        """Your chain never climbs, as happens when it moves only if the uniform draw is above the ratio. A larger
        ratio should make a move more likely.
        """
        return _step_by_step(
            log_density, start, n_draws, rng, _normal_steps(step, rng), lambda u, new, old: math.log(u) > new - old
        )

    def never_moved_on(log_density, start, step, n_draws, rng):
        """Your draws are all within one step of `start`, as they are when an accepted proposal is recorded but does
        not become the current value.
        """
        return np.array(
            [_step_by_step(log_density, start, 1, rng, _normal_steps(step, rng))[0] for _ in range(n_draws)]
        )


def _r_hat(kept, m=None, within_ddof=1, between_ddof=1):
    m = m or kept.shape[1]
    return np.sqrt((m - 1) / m + kept.mean(axis=1).var(ddof=between_ddof) / kept.var(axis=1, ddof=within_ddof).mean())


class r_hat:
    def right_by_plain_python(chains, burn_in):
        kept = [chain[burn_in:].tolist() for chain in chains]
        within = statistics.mean(map(statistics.variance, kept))
        return math.sqrt(1 - 1 / len(kept[0]) + statistics.variance(map(statistics.mean, kept)) / within)

    def right_by_analysis_of_variance(chains, burn_in):
        return np.sqrt(1 + (stats.f_oneway(*chains[:, burn_in:]).statistic - 1) / (chains.shape[1] - burn_in))

    def burn_in_kept(chains, burn_in):
        return _r_hat(chains)

    def divides_by_count(chains, burn_in):
        return _r_hat(chains[:, burn_in:], within_ddof=0, between_ddof=0)

    def only_within_corrected(chains, burn_in):
        return _r_hat(chains[:, burn_in:], between_ddof=0)

    def no_root(chains, burn_in):
        return _r_hat(chains[:, burn_in:]) ** 2

    def wrong_axis(chains, burn_in):
        return _r_hat(chains[:, burn_in:].T, m=chains.shape[1] - burn_in)

    def m_includes_burn_in(chains, burn_in):
        return _r_hat(chains[:, burn_in:], m=chains.shape[1])

    def pooled_variance(chains, burn_in):
        kept = chains[:, burn_in:]
        return np.sqrt(1 - 1 / kept.shape[1] + kept.mean(axis=1).var(ddof=1) / kept.var(ddof=1))

    def only_between_corrected(chains, burn_in):
        return _r_hat(chains[:, burn_in:], within_ddof=0)

    def m_counts_chains(chains, burn_in):
        """Your m is the number of chains, which is what `len` gives for a table. It should count the draws in each."""
        return _r_hat(chains[:, burn_in:], m=len(chains))

    def sds_for_variances(chains, burn_in):
        """Your W and B are standard deviations. The formula takes variances."""
        kept = chains[:, burn_in:]
        return np.sqrt(1 - 1 / kept.shape[1] + kept.mean(axis=1).std(ddof=1) / kept.std(axis=1, ddof=1).mean())

    def between_times_m(chains, burn_in):
        """Your B is m times the variance of the chains' means, as some books define it. Here it is that variance
        itself.
        """
        kept = chains[:, burn_in:]
        m = kept.shape[1]
        return np.sqrt(1 - 1 / m + m * kept.mean(axis=1).var(ddof=1) / kept.var(axis=1, ddof=1).mean())

    def only_b_divided(chains, burn_in):
        """Your value divides only B by W. The whole of the numerator needs brackets."""
        kept = chains[:, burn_in:]
        within = kept.var(axis=1, ddof=1).mean()
        return np.sqrt((1 - 1 / kept.shape[1]) * within + kept.mean(axis=1).var(ddof=1) / within)

    def one_more_dropped(chains, burn_in):
        """You drop one draw too many. Positions start at 0, so the first draw to keep is at `burn_in`."""
        return _r_hat(chains[:, burn_in + 1 :])

    def chains_dropped(chains, burn_in):
        """Your value is what results when the burn-in drops whole chains. The chains are the rows, and the draws run
        along the columns.
        """
        kept = chains[burn_in:]
        return _r_hat(kept) if len(kept) > 1 else np.nan

    def burn_in_alone(chains, burn_in):
        """Your value uses the first `burn_in` draws. Those are the ones to drop."""
        return _r_hat(chains[:, :burn_in]) if burn_in > 1 else np.nan

    def within_summed(chains, burn_in):
        """Your W is the sum of the chains' variances. It should be their average."""
        kept = chains[:, burn_in:]
        return np.sqrt(1 - 1 / kept.shape[1] + kept.mean(axis=1).var(ddof=1) / kept.var(axis=1, ddof=1).sum())

    def factor_left_out(chains, burn_in):
        """Your numerator has the whole of W. The formula shrinks it by a factor that depends on m."""
        return _r_hat(chains[:, burn_in:], m=np.inf)

    def between_from_all_draws(chains, burn_in):
        """Your B is the variance of all the draws together. It should be that of the chains' means."""
        kept = chains[:, burn_in:]
        return np.sqrt(1 - 1 / kept.shape[1] + kept.var(ddof=1) / kept.var(axis=1, ddof=1).mean())

    def between_over_m(chains, burn_in):
        """Your B is divided by m, as it is in books that define B as m times larger. Here it is added as it stands."""
        kept = chains[:, burn_in:]
        m = kept.shape[1]
        return np.sqrt(1 - 1 / m + kept.mean(axis=1).var(ddof=1) / m / kept.var(axis=1, ddof=1).mean())


class reweighted_mean:
    def right_by_softmax(draws, old_log_prior, new_log_prior):
        return draws @ special.softmax(new_log_prior(draws) - old_log_prior(draws))

    def right_by_loop(draws, old_log_prior, new_log_prior):
        logs = [new_log_prior(draw) - old_log_prior(draw) for draw in draws.tolist()]
        highest = max(logs)
        return statistics.fmean(draws, [math.exp(value - highest) for value in logs])

    def old_prior_kept(draws, old_log_prior, new_log_prior):
        return draws @ special.softmax(new_log_prior(draws))

    def upside_down(draws, old_log_prior, new_log_prior):
        return draws @ special.softmax(old_log_prior(draws) - new_log_prior(draws))

    def logs_as_weights(draws, old_log_prior, new_log_prior):
        return np.average(draws, weights=new_log_prior(draws) - old_log_prior(draws))

    def divided_by_count(draws, old_log_prior, new_log_prior):
        logs = new_log_prior(draws) - old_log_prior(draws)
        return np.mean(draws * np.exp(logs - logs.max()))

    def unweighted(draws, old_log_prior, new_log_prior):
        return draws.mean()

    def underflow(draws, old_log_prior, new_log_prior):
        weights = np.exp(new_log_prior(draws) - old_log_prior(draws))
        return draws @ weights / weights.sum()

    def logs_divided(draws, old_log_prior, new_log_prior):
        weights = new_log_prior(draws) / old_log_prior(draws)
        return draws @ weights / weights.sum()

    def priors_multiplied(draws, old_log_prior, new_log_prior):
        """Your weights multiply the two priors. The old one is already in the draws, and must be divided out."""
        return draws @ special.softmax(new_log_prior(draws) + old_log_prior(draws))

    def not_normalised(draws, old_log_prior, new_log_prior):
        """Your value is the weighted total. Divide it by the total of the weights."""
        logs = new_log_prior(draws) - old_log_prior(draws)
        return draws @ np.exp(logs - logs.max())

    def normalised_and_averaged(draws, old_log_prior, new_log_prior):
        """Your value divides by the number of draws as well as by the total weight. With weights that add to 1, the
        sum is the mean.
        """
        return np.mean(draws * special.softmax(new_log_prior(draws) - old_log_prior(draws)))

    def raw_weights_averaged(draws, old_log_prior, new_log_prior):
        """Your value is the plain mean of the draws times the prior ratios. The priors are known only up to a
        constant, so the weights must be normalised.
        """
        return np.mean(draws * np.exp(new_log_prior(draws) - old_log_prior(draws)))

    def raw_weights_summed(draws, old_log_prior, new_log_prior):
        """Your value is the sum of the draws times the prior ratios. Those ratios do not add to 1 until you make
        them.
        """
        return draws @ np.exp(new_log_prior(draws) - old_log_prior(draws))

    def exp_of_ratio(draws, old_log_prior, new_log_prior):
        """Your weights exponentiate one log prior divided by the other. On the log scale a ratio becomes a
        difference.
        """
        return draws @ special.softmax(new_log_prior(draws) / old_log_prior(draws))

    def shifted_logs_as_weights(draws, old_log_prior, new_log_prior):
        """Your weights are the shifted log ratios. Exponentiate them after the shift."""
        logs = new_log_prior(draws) - old_log_prior(draws)
        return np.average(draws, weights=logs - logs.max())

    def priors_exponentiated(draws, old_log_prior, new_log_prior):
        """Your weights exponentiate each log prior on its own, which underflows or overflows when it carries a large
        constant. Subtract the logs, and bring them near zero first.
        """
        weights = np.exp(new_log_prior(draws)) / np.exp(old_log_prior(draws))
        return draws @ weights / weights.sum()


_RATES = np.linspace(0.001, 3, 3000)


def _survey_kernel(lam, quick, total, cutoff, shape, rate):
    return lam ** (shape - 1) * np.exp(-lam * (rate + (total - quick) * cutoff)) * (1 - np.exp(-lam * cutoff)) ** quick


def _by_quad(arguments, upper, **options):
    area, first, second = (
        integrate.quad(lambda lam, k=k: lam**k * _survey_kernel(lam, *arguments), 0, upper, **options)[0]
        for k in range(3)
    )
    return first / area, math.sqrt(second / area - (first / area) ** 2)


def _under_the_prior(likelihood, shape, rate):
    return _moments(_RATES, stats.gamma.pdf(_RATES, shape, scale=1 / rate) * likelihood)


class survey_posterior:
    equivalent = {
        "grid = np.linspace(0.001, 4, 3000)": "a wider grid is as good",
        "grid = np.linspace(0.001, 3, 3001)": "one more point changes nothing",
        "grid = np.linspace(0.001, 3, 2999)": "one point fewer changes nothing",
    }

    def right_by_logs_on_a_wide_grid(quick, total, cutoff, shape, rate):
        grid = np.linspace(0.001, 10, 5000)
        yes = 1 - np.exp(-grid * cutoff)
        logs = quick * np.log(yes) + (total - quick) * np.log(1 - yes) + (shape - 1) * np.log(grid) - rate * grid
        return _moments(grid, special.softmax(logs))

    def right_by_quad(quick, total, cutoff, shape, rate):
        return _by_quad((quick, total, cutoff, shape, rate), np.inf, epsabs=0)

    def right_by_quad_at_its_defaults(quick, total, cutoff, shape, rate):
        return _by_quad((quick, total, cutoff, shape, rate), np.inf)

    def right_by_quad_up_to_3(quick, total, cutoff, shape, rate):
        return _by_quad((quick, total, cutoff, shape, rate), 3)

    def right_by_a_coarse_grid_of_logs(quick, total, cutoff, shape, rate):
        grid = np.linspace(0, 3, 500)
        wait = stats.expon(scale=1 / grid[1:])
        logs = stats.gamma.logpdf(grid[1:], shape, scale=1 / rate)
        logs += quick * wait.logcdf(cutoff) + (total - quick) * wait.logsf(cutoff)
        return _moments(grid[1:], special.softmax(logs))

    def answers_swapped(quick, total, cutoff, shape, rate):
        return _moments(_RATES, _survey_kernel(_RATES, total - quick, total, cutoff, shape, rate))

    def noes_left_out(quick, total, cutoff, shape, rate):
        return _moments(_RATES, _survey_kernel(_RATES, quick, quick, cutoff, shape, rate))

    def density_for_chance(quick, total, cutoff, shape, rate):
        return _moments(_RATES, stats.gamma.pdf(_RATES, shape + quick, scale=1 / (rate + total * cutoff)))

    def rate_as_scale(quick, total, cutoff, shape, rate):
        return _moments(_RATES, _survey_kernel(_RATES, quick, total, cutoff, shape, 1 / rate))

    def prior_left_out(quick, total, cutoff, shape, rate):
        return _moments(_RATES, _survey_kernel(_RATES, quick, total, cutoff, 1, 0))

    def exponent_is_shape(quick, total, cutoff, shape, rate):
        return _moments(_RATES, _survey_kernel(_RATES, quick, total, cutoff, shape + 1, rate))

    def variance(quick, total, cutoff, shape, rate):
        mean, sd = _moments(_RATES, _survey_kernel(_RATES, quick, total, cutoff, shape, rate))
        return mean, sd**2

    def grid_too_short(quick, total, cutoff, shape, rate):
        grid = np.linspace(0.0005, 1.5, 3000)
        return _moments(grid, _survey_kernel(grid, quick, total, cutoff, shape, rate))

    def density_as_chance_of_yes(quick, total, cutoff, shape, rate):
        """Your chance of a yes is the exponential's density at `cutoff`. A yes covers every wait up to there, which
        is an area.
        """
        yes = _RATES * np.exp(-_RATES * cutoff)
        prior = stats.gamma.pdf(_RATES, shape, scale=1 / rate)
        return _moments(_RATES, prior * yes**quick * (1 - yes) ** (total - quick))

    def total_for_noes(quick, total, cutoff, shape, rate):
        """Your likelihood counts `total` noes. Only those who did not say yes are noes."""
        return _moments(_RATES, _survey_kernel(_RATES, quick, total + quick, cutoff, shape, rate))

    def lambda_as_scale(quick, total, cutoff, shape, rate):
        """Your chance of a yes treats λ as the mean wait, which is SciPy's `scale`. The mean wait is 1/λ."""
        prior = stats.gamma.pdf(_RATES, shape, scale=1 / rate)
        return _moments(_RATES, prior * stats.binom.pmf(quick, total, stats.expon.cdf(cutoff, scale=_RATES)))

    def prior_alone(quick, total, cutoff, shape, rate):
        """These are the prior's mean and SD, which is what results when the likelihood does not vary with λ. Work out
        the chance of a yes at every grid point.
        """
        return _under_the_prior(1, shape, rate)

    def yeses_as_timed_waits(quick, total, cutoff, shape, rate):
        """Your posterior counts only the yeses, each as a wait of exactly `cutoff` minutes. Nobody timed a wait, so
        the Gamma update does not apply.
        """
        return _under_the_prior(stats.expon.pdf(cutoff, scale=1 / _RATES) ** quick, shape, rate)

    def everyone_as_timed_wait(quick, total, cutoff, shape, rate):
        """Your posterior gives everyone a taxi after exactly `cutoff` minutes. The answers say only on which side of
        `cutoff` each wait fell.
        """
        return _under_the_prior(stats.expon.pdf(cutoff, scale=1 / _RATES) ** total, shape, rate)

    def cutoff_left_out(quick, total, cutoff, shape, rate):
        """Your chance of a yes is that of a taxi within one minute. It depends on `cutoff` too."""
        return _moments(_RATES, _survey_kernel(_RATES, quick, total, 1, shape, rate))

    def log_prior_as_density(quick, total, cutoff, shape, rate):
        """Your posterior adds the prior density itself to the log-likelihood. On the log scale, the prior must be a
        log too.
        """
        prior = stats.gamma.pdf(_RATES, shape, scale=1 / rate)
        return _moments(_RATES, np.exp(prior) * _survey_kernel(_RATES, quick, total, cutoff, 1, 0))

    def mean_not_subtracted(quick, total, cutoff, shape, rate):
        """Your second value is the root of the mean square. A variance measures the squares from the mean."""
        mean, sd = _moments(_RATES, _survey_kernel(_RATES, quick, total, cutoff, shape, rate))
        return mean, np.hypot(mean, sd)

    def chance_of_yes_summarised(quick, total, cutoff, shape, rate):
        """These values describe the chance of a yes. The exercise asks about the rate λ behind it."""
        return _moments(1 - np.exp(-_RATES * cutoff), _survey_kernel(_RATES, quick, total, cutoff, shape, rate))

    def yeses_without_time(quick, total, cutoff, shape, rate):
        """Your posterior is a Gamma that gives each yes a taxi at once, with no time waited. A yes has a probability
        of its own, and the posterior is not a Gamma.
        """
        return _under_the_prior(_RATES**quick * np.exp(-_RATES * cutoff * (total - quick)), shape, rate)

    def not_normalised(quick, total, cutoff, shape, rate):
        """Your values are integrals of the prior times the likelihood, whose area is not 1. Normalise before you take
        moments.
        """
        kernel = stats.gamma.pdf(_RATES, shape, scale=1 / rate) * stats.binom.pmf(
            quick, total, -np.expm1(-_RATES * cutoff)
        )
        mean = integrate.trapezoid(_RATES * kernel, _RATES)
        return mean, np.sqrt(integrate.trapezoid((_RATES - mean) ** 2 * kernel, _RATES))
