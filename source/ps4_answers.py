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


class metropolis:
    equivalent = {
        "proposal = current - jumps[i]": "the noise is symmetric",
        "if thresholds[i] <= proposed_height - height:": "a continuous draw never equals the difference",
        "rng ignored": "any stream of random numbers is as good as another",
    }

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


_RATES = np.linspace(0.001, 3, 3000)


def _survey_kernel(lam, quick, total, cutoff, shape, rate):
    return lam ** (shape - 1) * np.exp(-lam * (rate + (total - quick) * cutoff)) * (1 - np.exp(-lam * cutoff)) ** quick


def _by_quad(arguments, upper, **options):
    area, first, second = (
        integrate.quad(lambda lam, k=k: lam**k * _survey_kernel(lam, *arguments), 0, upper, **options)[0]
        for k in range(3)
    )
    return first / area, math.sqrt(second / area - (first / area) ** 2)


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
