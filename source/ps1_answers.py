"""Other right answers to problem set 1, and the mistakes that its checks name."""

import itertools
import math

import numpy as np
from scipy import integrate, special, stats


def _model(mu, sigma):
    return stats.lognorm(s=sigma, scale=np.exp(mu))


def _density(y, mu, sigma):
    return math.exp(-((math.log(y) - mu) ** 2) / (2 * sigma**2)) / (y * sigma * math.sqrt(2 * math.pi))


def _squares(mu, sigma, y):
    return np.sum((np.log(y) - mu) ** 2) / (2 * sigma**2)


def _kernel(mu, sigma, y):
    return -len(y) * np.log(sigma) - _squares(mu, sigma, y)


def _constant(y):
    return -np.sum(np.log(y * np.sqrt(2 * np.pi)))


def _loglik(mu, sigma, y):
    return _kernel(mu, sigma, y) + _constant(y)


def _table(entry, mus, sigmas, y):
    return np.array([[entry(mu, sigma, y) for sigma in sigmas] for mu in mus])


def _span(grid, kept):
    return grid[kept][0], grid[kept][-1]


def _qualifying(logliks, fraction):
    return np.flatnonzero(np.exp(logliks - logliks.max()) >= fraction)


def _chances(mu, sigma, edges):
    return np.diff(_model(mu, sigma).cdf(edges))


class lognormal_mean:
    def right_by_scipy(mu, sigma):
        return _model(mu, sigma).mean()

    def right_by_quadrature(mu, sigma):
        return integrate.quad(lambda y: y * _density(y, mu, sigma), 0, np.inf)[0]

    def median(mu, sigma):
        return np.exp(mu)

    def mode(mu, sigma):
        return np.exp(mu - sigma**2)

    def whole_variance(mu, sigma):
        return np.exp(mu + sigma**2)

    def sigma_not_squared(mu, sigma):
        return np.exp(mu + sigma / 2)

    def half_squared(mu, sigma):
        return np.exp(mu + (sigma / 2) ** 2)

    def log_scale(mu, sigma):
        return mu + sigma**2 / 2

    def mu_as_scale(mu, sigma):
        return stats.lognorm.mean(s=sigma, scale=mu)

    def factors_added(mu, sigma):
        return np.exp(mu) + np.exp(sigma**2 / 2)

    def half_outside(mu, sigma):
        """Your value halves μ as well as the variance. Check where the brackets close."""
        return np.exp((mu + sigma**2) / 2)

    def sigma_as_factor(mu, sigma):
        """Your value has σ as a factor outside the exponential. It multiplies Z inside the exponent, and cannot be
        taken out.
        """
        return np.exp(mu) * sigma * np.exp(0.5)

    def one_sd_above(mu, sigma):
        """Your value is the age one SD above the median, on the log scale. Z is random, so average over it with the
        fact that the exercise gives.
        """
        return np.exp(mu + sigma)

    def mu_inside_square(mu, sigma):
        """Your value applies the fact about Z with μ + σ as t. Only the number that multiplies Z plays that part."""
        return np.exp((mu + sigma) ** 2 / 2)

    def correction_in_years(mu, sigma):
        """Your value adds the correction for the skew to the median, in the units of Y. That correction belongs on
        the log scale.
        """
        return np.exp(mu) + sigma**2 / 2

    def sigma_added(mu, sigma):
        """Your value splits the exponential of σZ into one of σ and one of Z. It is a sum in the exponent that
        splits, and σZ is a product.
        """
        return np.exp(mu + sigma + 0.5)


class lognormal_share:
    def right_by_normal_tails(mu, sigma, low, high):
        return stats.norm.sf(math.log(low), mu, sigma) - stats.norm.sf(math.log(high), mu, sigma)

    def right_by_quadrature(mu, sigma, low, high):
        return integrate.quad(_density, low, high, args=(mu, sigma))[0]

    def right_by_trapezoids(mu, sigma, low, high):
        y = np.linspace(low, high, 1000)
        return integrate.trapezoid(_model(mu, sigma).pdf(y), y)

    def heights(mu, sigma, low, high):
        return _density(high, mu, sigma) - _density(low, mu, sigma)

    def low_ignored(mu, sigma, low, high):
        return _model(mu, sigma).cdf(high)

    def negative(mu, sigma, low, high):
        return _model(mu, sigma).cdf(low) - _model(mu, sigma).cdf(high)

    def limits_not_logged(mu, sigma, low, high):
        return stats.norm.cdf(high, mu, sigma) - stats.norm.cdf(low, mu, sigma)

    def mu_as_scale(mu, sigma, low, high):
        return stats.lognorm.cdf(high, sigma, scale=mu) - stats.lognorm.cdf(low, sigma, scale=mu)

    def variance_for_sd(mu, sigma, low, high):
        return _model(mu, sigma**2).cdf(high) - _model(mu, sigma**2).cdf(low)

    def r_order(mu, sigma, low, high):
        return stats.lognorm.cdf(high, mu, sigma) - stats.lognorm.cdf(low, mu, sigma)

    def logged_twice(mu, sigma, low, high):
        """Your value is what results when the limits are logged and then given to the log-normal, which takes them
        in the units of Y.
        """
        return np.diff(_model(mu, sigma).cdf(np.log([low, high])))[0]

    def scale_left_out(mu, sigma, low, high):
        """Your value does not depend on μ. SciPy's log-normal has a median of 1 unless you give it a `scale`."""
        return np.diff(stats.lognorm.cdf([low, high], sigma))[0]

    def tails_mixed(mu, sigma, low, high):
        """Your value mixes the area below one limit with the area above the other. Sketch the two areas whose
        difference you need.
        """
        return _model(mu, sigma).cdf(high) - _model(mu, sigma).sf(low)

    def limits_widened(mu, sigma, low, high):
        """Your range reaches half a unit beyond each limit. Y is continuous here, so use the limits as they are
        given.
        """
        return np.diff(_model(mu, sigma).cdf([low - 0.5, high + 0.5]))[0]

    def tails_multiplied(mu, sigma, low, high):
        """Your value multiplies the chance of being above `low` by that of being below `high`. Those events concern
        the same Y, so they are not independent.
        """
        return _model(mu, sigma).sf(low) * _model(mu, sigma).cdf(high)

    def normal_around_median(mu, sigma, low, high):
        """Your value comes from a normal curve centred on the median of Y. It is log Y that is normal."""
        return np.diff(stats.norm.cdf([low, high], np.exp(mu), sigma))[0]

    def sigma_exponentiated(mu, sigma, low, high):
        """Your value is what results when σ is exponentiated along with μ. SciPy's shape `s` is the SD of log Y
        itself.
        """
        return np.diff(_model(mu, np.exp(sigma)).cdf([low, high]))[0]

    def density_lacks_one_over_y(mu, sigma, low, high):
        """Your value integrates the density of log Y over values of Y. The density of Y has one more factor, which
        converts the units.
        """
        return integrate.quad(lambda y: y * _density(y, mu, sigma), low, high)[0]

    def whole_values_added(mu, sigma, low, high):
        """Your value adds up the density at whole numbers. Y is continuous, so its probability is the area between
        the limits.
        """
        return _model(mu, sigma).pdf(np.arange(low, high + 1)).sum()

    def width_as_limit(mu, sigma, low, high):
        """Your value is the area below `high` − `low`. Find the area below each limit first, and subtract
        afterwards.
        """
        return _model(mu, sigma).cdf(high - low)


class lognormal_loglik:
    def right_by_formula(mu, sigma, y):
        return _loglik(mu, sigma, y)

    def right_by_normal_loop(mu, sigma, y):
        return sum(stats.norm.logpdf(math.log(value), mu, sigma) - math.log(value) for value in y)

    def mu_as_scale(mu, sigma, y):
        return stats.lognorm.logpdf(y, s=sigma, scale=mu).sum()

    def mu_as_loc(mu, sigma, y):
        return stats.lognorm.logpdf(y, s=sigma, loc=mu).sum()

    def r_order(mu, sigma, y):
        return stats.lognorm.logpdf(y, mu, sigma).sum()

    def variance_for_sd(mu, sigma, y):
        return _loglik(mu, sigma**2, y)

    def density_of_logs(mu, sigma, y):
        return stats.norm.logpdf(np.log(y), mu, sigma).sum()

    def never_logged(mu, sigma, y):
        return stats.norm.logpdf(y, mu, sigma).sum()

    def logged_twice(mu, sigma, y):
        return _model(mu, sigma).logpdf(np.log(y)).sum()

    def product_first(mu, sigma, y):
        return np.log(_model(mu, sigma).pdf(y).prod())

    def density_first(mu, sigma, y):
        return np.log(_model(mu, sigma).pdf(y)).sum()

    def log_of_sum(mu, sigma, y):
        return np.log(_model(mu, sigma).pdf(y).sum())

    def sum_of_densities(mu, sigma, y):
        return _model(mu, sigma).pdf(y).sum()

    def average(mu, sigma, y):
        return _model(mu, sigma).logpdf(y).mean()

    def base_ten(mu, sigma, y):
        return np.log10(_model(mu, sigma).pdf(y)).sum()

    def log_sigma_once(mu, sigma, y):
        return _constant(y) - np.log(sigma) - _squares(mu, sigma, y)

    def log_sigma_dropped(mu, sigma, y):
        return _constant(y) - _squares(mu, sigma, y)

    def missing_brackets(mu, sigma, y):
        return _constant(y) + np.sum(-np.log(sigma) - (np.log(y) - mu) ** 2 / 2 * sigma**2)

    def kernel_only(mu, sigma, y):
        return _kernel(mu, sigma, y)

    def no_root_two_pi(mu, sigma, y):
        return _kernel(mu, sigma, y) - np.log(y).sum()

    def negated(mu, sigma, y):
        return -_loglik(mu, sigma, y)

    def front_factor_once(mu, sigma, y):
        """You have counted the factor 1/(σ√(2π)) once. Every observation contributes it."""
        return _loglik(mu, sigma, y) + (len(y) - 1) * np.log(sigma * np.sqrt(2 * np.pi))

    def root_dropped(mu, sigma, y):
        """Your constant has 2π where the density has its square root."""
        return _loglik(mu, sigma, y) - len(y) * np.log(2 * np.pi) / 2

    def half_dropped(mu, sigma, y):
        """Your sum of squares is divided by σ² alone. The exponent of the density has a 2 there as well."""
        return _loglik(mu, sigma, y) - np.sum((np.log(y) - mu) ** 2) / (2 * sigma**2)

    def log_y_added(mu, sigma, y):
        """Your value adds the logs of the data. The density divides by y, so they are subtracted."""
        return _loglik(mu, sigma, y) + 2 * np.sum(np.log(y))

    def y_not_logged_in_square(mu, sigma, y):
        """Your squares compare y itself with μ, which is the mean of log y."""
        return np.sum(stats.norm.logpdf(y, mu, sigma) - np.log(y))

    def sum_squared(mu, sigma, y):
        """Your value squares the sum of the deviations. Square each one first, and then add."""
        z = (np.log(y) - mu) / sigma
        return _loglik(mu, sigma, y) + (np.sum(z**2) - np.sum(z) ** 2) / 2

    def sigma_under_root(mu, sigma, y):
        """Your term in log σ is half its proper size, as it is when σ stands under the root with 2π. Under the root
        it would have to be σ².
        """
        return _loglik(mu, sigma, y) + len(y) * np.log(sigma) / 2

    def log_variance(mu, sigma, y):
        """Your term in log σ is twice its proper size, as it is when the density is divided by σ². The factor in
        front has σ itself.
        """
        return _loglik(mu, sigma, y) - len(y) * np.log(sigma)

    def sigma_as_variance(mu, sigma, y):
        """Your value is what results when σ is treated as the variance of log Y. It is the SD."""
        return _loglik(mu, np.sqrt(sigma), y)

    def y_itself_subtracted(mu, sigma, y):
        """Your value subtracts the data themselves. The density has a factor of 1/y, and that factor is logged like
        the rest.
        """
        return _loglik(mu, sigma, y) + np.sum(np.log(y) - y)

    def constant_once(mu, sigma, y):
        """You have counted the term from √(2π) once. Every observation contributes it."""
        return _loglik(mu, sigma, y) + (len(y) - 1) * np.log(2 * np.pi) / 2

    def logs_multiplied(mu, sigma, y):
        """You have multiplied the log densities. Taking logs turns the product into a sum."""
        return _model(mu, sigma).logpdf(y).prod()

    def own_fit(mu, sigma, y):
        """This is the log-likelihood at the sample's own best fit. Score the `mu` and `sigma` that you are given."""
        return _loglik(np.log(y).mean(), np.log(y).std(), y)

    def log_of_total_y(mu, sigma, y):
        """Your value subtracts the log of the sum of the data. Each observation has its own factor of 1/y, so their
        logs add.
        """
        return _loglik(mu, sigma, y) + np.sum(np.log(y)) - np.log(np.sum(y))


class likelihood_ratio:
    def right_by_kernels(mu_a, sigma_a, mu_b, sigma_b, y):
        return math.exp(_kernel(mu_a, sigma_a, y) - _kernel(mu_b, sigma_b, y))

    def right_by_product_of_ratios(mu_a, sigma_a, mu_b, sigma_b, y):
        logs = np.log(y)
        return np.exp(stats.norm.logpdf(logs, mu_a, sigma_a) - stats.norm.logpdf(logs, mu_b, sigma_b)).prod()

    def ratio_of_logs(mu_a, sigma_a, mu_b, sigma_b, y):
        return _loglik(mu_a, sigma_a, y) / _loglik(mu_b, sigma_b, y)

    def left_as_log(mu_a, sigma_a, mu_b, sigma_b, y):
        return _loglik(mu_a, sigma_a, y) - _loglik(mu_b, sigma_b, y)

    def upside_down(mu_a, sigma_a, mu_b, sigma_b, y):
        return np.exp(_loglik(mu_b, sigma_b, y) - _loglik(mu_a, sigma_a, y))

    def underflow(mu_a, sigma_a, mu_b, sigma_b, y):
        return np.exp(_loglik(mu_a, sigma_a, y)) / np.exp(_loglik(mu_b, sigma_b, y))

    def per_observation(mu_a, sigma_a, mu_b, sigma_b, y):
        return np.exp((_loglik(mu_a, sigma_a, y) - _loglik(mu_b, sigma_b, y)) / len(y))

    def log_sigma_dropped(mu_a, sigma_a, mu_b, sigma_b, y):
        return np.exp(_squares(mu_b, sigma_b, y) - _squares(mu_a, sigma_a, y))

    def mu_as_scale(mu_a, sigma_a, mu_b, sigma_b, y):
        return np.exp(lognormal_loglik.mu_as_scale(mu_a, sigma_a, y) - lognormal_loglik.mu_as_scale(mu_b, sigma_b, y))

    def density_first(mu_a, sigma_a, mu_b, sigma_b, y):
        return np.prod(_model(mu_a, sigma_a).pdf(y) / _model(mu_b, sigma_b).pdf(y))

    def better_on_top(mu_a, sigma_a, mu_b, sigma_b, y):
        return np.exp(abs(_loglik(mu_a, sigma_a, y) - _loglik(mu_b, sigma_b, y)))

    def exp_of_ratio(mu_a, sigma_a, mu_b, sigma_b, y):
        """Your value exponentiates one log-likelihood divided by the other. On the log scale a ratio becomes a
        difference.
        """
        return np.exp(_loglik(mu_a, sigma_a, y) / _loglik(mu_b, sigma_b, y))

    def densities_added(mu_a, sigma_a, mu_b, sigma_b, y):
        """Your value compares sums of densities. The likelihood of independent observations is their product."""
        return _model(mu_a, sigma_a).pdf(y).sum() / _model(mu_b, sigma_b).pdf(y).sum()

    def ratios_added(mu_a, sigma_a, mu_b, sigma_b, y):
        """Your value adds up each observation's own ratio. For independent observations, the ratios multiply."""
        return np.exp(_model(mu_a, sigma_a).logpdf(y) - _model(mu_b, sigma_b).logpdf(y)).sum()

    def ratios_averaged(mu_a, sigma_a, mu_b, sigma_b, y):
        """Your value averages each observation's own ratio. The likelihood of the whole sample is a product, and so
        is its ratio.
        """
        return np.exp(_model(mu_a, sigma_a).logpdf(y) - _model(mu_b, sigma_b).logpdf(y)).mean()

    def likelihoods_subtracted(mu_a, sigma_a, mu_b, sigma_b, y):
        """This is one likelihood minus the other. Subtraction stands for a ratio only on the log scale."""
        return np.exp(_loglik(mu_a, sigma_a, y)) - np.exp(_loglik(mu_b, sigma_b, y))

    def never_logged(mu_a, sigma_a, mu_b, sigma_b, y):
        """Your ratio treats the data themselves as normal. It is their logarithms that have mean μ and SD σ."""
        return np.exp(lognormal_loglik.never_logged(mu_a, sigma_a, y) - lognormal_loglik.never_logged(mu_b, sigma_b, y))

    def power_of_ten(mu_a, sigma_a, mu_b, sigma_b, y):
        """Your value raises 10 to the difference of the log-likelihoods. They are natural logarithms."""
        return 10 ** (_loglik(mu_a, sigma_a, y) - _loglik(mu_b, sigma_b, y))


class loglik_surface:
    def right_by_broadcasting(mus, sigmas, y):
        return stats.lognorm.logpdf(y, s=sigmas[:, None], scale=np.exp(mus)[:, None, None]).sum(axis=-1)

    def right_by_mesh(mus, sigmas, y):
        mu, sigma = np.meshgrid(mus, sigmas, indexing="ij")
        return _constant(y) + sum(-np.log(sigma) - (log_y - mu) ** 2 / (2 * sigma**2) for log_y in np.log(y))

    def right_by_nested_lists(mus, sigmas, y):
        return [[float(_loglik(mu, sigma, y)) for sigma in sigmas] for mu in mus]

    def transposed(mus, sigmas, y):
        return _table(_loglik, mus, sigmas, y).T

    def reshaped(mus, sigmas, y):
        return _table(_loglik, mus, sigmas, y).T.reshape(len(mus), len(sigmas))

    def shared_rows(mus, sigmas, y):
        table = [[0.0] * len(sigmas)] * len(mus)
        for i, j in np.ndindex(len(mus), len(sigmas)):
            table[i][j] = _loglik(mus[i], sigmas[j], y)
        return table

    def kernel_only(mus, sigmas, y):
        return _table(_kernel, mus, sigmas, y)

    def density_of_logs(mus, sigmas, y):
        return _table(lognormal_loglik.density_of_logs, mus, sigmas, y)

    def mu_as_scale(mus, sigmas, y):
        return _table(lognormal_loglik.mu_as_scale, mus, sigmas, y)

    def product_first(mus, sigmas, y):
        return _table(lognormal_loglik.product_first, mus, sigmas, y)

    def density_first(mus, sigmas, y):
        return _table(lognormal_loglik.density_first, mus, sigmas, y)

    def sorted_grid(mus, sigmas, y):
        return _table(_loglik, sorted(mus), sorted(sigmas), y)

    def column_as_row(mus, sigmas, y):
        return np.atleast_2d(_table(_loglik, mus, sigmas, y).squeeze())

    def last_column_only(mus, sigmas, y):
        """Only your last column is filled, as happens when the line that stores an entry stands after the inner loop
        and not inside it.
        """
        table = _table(_loglik, mus, sigmas, y)
        table[:, :-1] = 0
        return table

    def positions_as_values(mus, sigmas, y):
        """Your table is what results when the positions 0, 1, 2, … are used as μ and σ. Look up the value at each
        position.
        """
        return _table(lambda mu, sigma, y: _model(mu, sigma).logpdf(y).sum(), range(len(mus)), range(len(sigmas)), y)

    def relative_to_peak(mus, sigmas, y):
        """Your entries are measured down from the highest, which is 0. The exercise asks for the log-likelihoods
        themselves.
        """
        table = _table(_loglik, mus, sigmas, y)
        return table - table.max()

    def running_total(mus, sigmas, y):
        """Each of your entries includes all those before it. Start the total afresh for every pairing."""
        return _table(_loglik, mus, sigmas, y).cumsum().reshape(len(mus), len(sigmas))

    def log_sigma_once(mus, sigmas, y):
        """Your entries count the term in log σ once. Every observation contributes it."""
        return _table(lognormal_loglik.log_sigma_once, mus, sigmas, y)


class likelihood_interval:
    equivalent = {
        "kept = np.asarray(grid)[logliks > np.max(logliks) + np.log(fraction)]": "no value is exactly on the cut-off",
    }

    def right_by_relative_likelihood(grid, logliks, fraction):
        return _span(grid, _qualifying(logliks, fraction))

    def right_by_loop(grid, logliks, fraction):
        kept = [x for x, score in zip(grid, logliks, strict=True) if max(logliks) - score < math.log(1 / fraction)]
        return [min(kept), max(kept)]

    def fraction_of_logs(grid, logliks, fraction):
        return _span(grid, logliks.max() / logliks >= fraction)

    def fraction_not_logged(grid, logliks, fraction):
        return _span(grid, logliks >= logliks.max() - fraction)

    def base_ten(grid, logliks, fraction):
        return _span(grid, logliks >= logliks.max() + np.log10(fraction))

    def underflow(grid, logliks, fraction):
        return _span(grid, np.exp(logliks) >= fraction * np.exp(logliks).max())

    def positions(grid, logliks, fraction):
        return _qualifying(logliks, fraction)[[0, -1]]

    def one_step_out(grid, logliks, fraction):
        kept = _qualifying(logliks, fraction)
        return grid.take([kept[0] - 1, kept[-1] + 1], mode="clip")

    def first_hump_only(grid, logliks, fraction):
        kept = _qualifying(logliks, fraction)
        low = high = logliks.argmax()
        while low - 1 in kept:
            low -= 1
        while high + 1 in kept:
            high += 1
        return grid[low], grid[high]

    def always_an_eighth(grid, logliks, fraction):
        return _span(grid, _qualifying(logliks, 1 / 8))

    def heights(grid, logliks, fraction):
        kept = logliks[_qualifying(logliks, fraction)]
        return kept.min(), kept.max()

    def comparison_reversed(grid, logliks, fraction):
        """Your interval spans the values whose likelihood is below the cut-off. Keep those at or above it."""
        outside = grid[logliks < np.max(logliks) + np.log(fraction)]
        return (outside.min(), outside.max()) if outside.size else (np.nan, np.nan)

    def fraction_as_drop(grid, logliks, fraction):
        """Your interval keeps the values whose likelihood is within `fraction` of the highest. They need only reach
        `fraction` times the highest.
        """
        return _span(grid, _qualifying(logliks, 1 - fraction))

    def fraction_of_range(grid, logliks, fraction):
        """Your cut-off lies part of the way from the lowest log-likelihood to the highest. It should depend only on
        the peak and `fraction`.
        """
        return _span(grid, logliks >= logliks.min() + fraction * np.ptp(logliks))

    def reciprocal_not_logged(grid, logliks, fraction):
        """You have gone down from the peak by 1/`fraction`. That is a ratio of likelihoods, and the heights here are
        logs.
        """
        return _span(grid, logliks >= logliks.max() - 1 / fraction)

    def whole_grid(grid, logliks, fraction):
        """These are the ends of the whole grid, so every value is passing your test. Print your cut-off beside
        `logliks`, and check that the test selects from `grid`.
        """
        return grid[0], grid[-1]

    def peak_only(grid, logliks, fraction):
        """Both of your limits are the best value on the grid. The interval takes in all those that are nearly as
        good.
        """
        return _span(grid, [logliks.argmax()])

    def fraction_times_peak(grid, logliks, fraction):
        """Your cut-off is `fraction` times the highest log-likelihood, which lies above the peak when that is
        negative. The fraction applies to likelihoods, and a product becomes a sum on the log scale.
        """
        kept = grid[logliks >= fraction * logliks.max()]
        return (kept[0], kept[-1]) if kept.size else (np.nan, np.nan)

    def peak_left_out(grid, logliks, fraction):
        """Your interval keeps the values whose likelihood itself is at least `fraction`. It is the likelihood
        relative to the highest that counts.
        """
        kept = grid[logliks >= np.log(fraction)]
        return (kept[0], kept[-1]) if kept.size else (np.nan, np.nan)


class weibull_loglik:
    def right_by_scipy(shape, scale, y):
        return stats.weibull_min.logpdf(y, shape, scale=scale).sum()

    def right_by_collected_terms(shape, scale, y):
        front = len(y) * (math.log(shape) - shape * math.log(scale))
        return front + (shape - 1) * sum(map(math.log, y)) - sum(value**shape for value in y) / scale**shape

    def first_factor_once(shape, scale, y):
        return np.log(shape / scale) + np.sum((shape - 1) * np.log(y / scale) - (y / scale) ** shape)

    def first_factor_dropped(shape, scale, y):
        return np.sum((shape - 1) * np.log(y / scale) - (y / scale) ** shape)

    def power_k(shape, scale, y):
        return np.sum(np.log(shape / scale) + shape * np.log(y / scale) - (y / scale) ** shape)

    def middle_not_scaled(shape, scale, y):
        return np.sum(np.log(shape / scale) + (shape - 1) * np.log(y) - (y / scale) ** shape)

    def exponent_brought_down(shape, scale, y):
        return np.sum(np.log(shape / scale) + (shape - 1) * np.log(y / scale) - shape * y / scale)

    def scale_as_loc(shape, scale, y):
        return stats.weibull_min.logpdf(y, shape, scale).sum()

    def product_first(shape, scale, y):
        return np.log(stats.weibull_min.pdf(y, shape, scale=scale).prod())

    def density_first(shape, scale, y):
        return np.log(stats.weibull_min.pdf(y, shape, scale=scale)).sum()

    def power_of_scale(shape, scale, y):
        return np.sum(np.log(shape / scale) + (shape - 1) * np.log(y / scale) - y / scale**shape)

    def middle_multiplied(shape, scale, y):
        middle = (shape - 1) * np.log(np.prod(y / scale))
        return len(y) * np.log(shape / scale) + middle - np.sum((y / scale) ** shape)

    def last_term_added(shape, scale, y):
        """Your last term has the wrong sign. The density's exponent is negative."""
        return np.sum(stats.weibull_min.logpdf(y, shape, scale=scale) + 2 * (y / scale) ** shape)

    def last_term_logged(shape, scale, y):
        """Your last term has a log in it. Taking the log of the density only undoes the exp there."""
        return np.sum(np.log(shape / scale) + (shape - 1) * np.log(y / scale) - shape * np.log(y / scale))

    def sum_raised(shape, scale, y):
        """Your last term raises the sum of the data to the power k. Raise each value first, and then add."""
        return np.sum(np.log(shape / scale) + (shape - 1) * np.log(y / scale)) - np.sum(y / scale) ** shape

    def k_minus_1_unbracketed(shape, scale, y):
        """Your value is what results when k − 1 has no brackets, so that only the 1 multiplies the log."""
        return np.sum(np.log(shape / scale) + shape - np.log(y / scale) - (y / scale) ** shape)

    def log_raised(shape, scale, y):
        """Your middle term raises the log to the power k − 1. The log of a power is a multiple of the log."""
        return np.sum(np.log(shape / scale) + np.log(y / scale) ** (shape - 1) - (y / scale) ** shape)

    def exp_kept(shape, scale, y):
        """Your last term still has its exponential. Taking the log of the density undoes it."""
        return np.sum(np.log(shape / scale) + (shape - 1) * np.log(y / scale) + np.exp(-((y / scale) ** shape)))

    def first_factor_not_logged(shape, scale, y):
        """Your value adds k/c itself for each observation. That factor is logged like the other two."""
        return np.sum(shape / scale + (shape - 1) * np.log(y / scale) - (y / scale) ** shape)

    def scale_as_rate(shape, scale, y):
        """Your value is what results when c is treated as a rate. It is a scale, in the units of y."""
        return stats.weibull_min.logpdf(y, shape, scale=1 / scale).sum()

    def sum_of_densities(shape, scale, y):
        """You have added the densities themselves. It is their logarithms that add."""
        return stats.weibull_min.pdf(y, shape, scale=scale).sum()

    def scale_counted_twice(shape, scale, y):
        """Your value has one term in log c too many for each observation. Check how you collected those from the
        first two factors.
        """
        return stats.weibull_min.logpdf(y, shape, scale=scale).sum() - len(y) * np.log(scale)

    def terms_multiplied(shape, scale, y):
        """Your value multiplies the logs of the three factors. The log of a product is a sum."""
        return np.sum(np.log(shape / scale) * (shape - 1) * np.log(y / scale) * -((y / scale) ** shape))

    def logs_divided(shape, scale, y):
        """Your middle term divides log y by log c. The log of a ratio is a difference."""
        return np.sum(np.log(shape / scale) + (shape - 1) * np.log(y) / np.log(scale) - (y / scale) ** shape)


class grouped_loglik:
    def right_by_quadrature(mu, sigma, edges, counts):
        chances = [integrate.quad(_density, *band, args=(mu, sigma))[0] for band in itertools.pairwise(edges)]
        return sum(count * math.log(chance) for count, chance in zip(counts, chances, strict=True))

    def right_by_one_row_per_patient(mu, sigma, edges, counts):
        above = stats.norm.sf(np.log(edges), mu, sigma)
        return np.log(np.repeat(above[:-1] - above[1:], counts)).sum()

    def counts_ignored(mu, sigma, edges, counts):
        return np.log(_chances(mu, sigma, edges)).sum()

    def count_inside_log(mu, sigma, edges, counts):
        return np.log(counts * _chances(mu, sigma, edges)).sum()

    def midpoint_density(mu, sigma, edges, counts):
        return np.sum(counts * _model(mu, sigma).logpdf((edges[:-1] + edges[1:]) / 2))

    def cumulative(mu, sigma, edges, counts):
        return np.sum(counts * _model(mu, sigma).logcdf(edges[1:]))

    def rescaled(mu, sigma, edges, counts):
        chances = _chances(mu, sigma, edges)
        return np.sum(counts * np.log(chances / chances.sum()))

    def with_coefficient(mu, sigma, edges, counts):
        log_coefficient = special.gammaln(counts.sum() + 1) - special.gammaln(counts + 1).sum()
        return log_coefficient + np.sum(counts * np.log(_chances(mu, sigma, edges)))

    def mu_as_scale(mu, sigma, edges, counts):
        return np.sum(counts * np.log(np.diff(stats.lognorm.cdf(edges, s=sigma, scale=mu))))

    def product_first(mu, sigma, edges, counts):
        return np.log(np.prod(_chances(mu, sigma, edges) ** counts))

    def ends_opened(mu, sigma, edges, counts):
        return np.sum(counts * np.log(_chances(mu, sigma, [0, *edges[1:-1], np.inf])))

    def not_logged(mu, sigma, edges, counts):
        """This adds up the patients' probabilities. The log of their product is the sum of their logs."""
        return np.sum(counts * _chances(mu, sigma, edges))

    def last_band_dropped(mu, sigma, edges, counts):
        """Your value leaves out the last band. There is one band for each count, and `range` already stops one
        short.
        """
        return np.sum((counts * np.log(_chances(mu, sigma, edges)))[:-1])

    def edges_not_logged(mu, sigma, edges, counts):
        """Your value compares edges in the units of Y with a normal distribution that describes log Y."""
        return np.sum(counts * np.log(np.diff(stats.norm.cdf(edges, mu, sigma))))

    def log_of_total(mu, sigma, edges, counts):
        """You have added over the bands before taking the log. The log of a product is a sum of logs, one for each
        factor.
        """
        return np.log(np.sum(counts * _chances(mu, sigma, edges)))

    def logs_subtracted(mu, sigma, edges, counts):
        """Your value subtracts the logs of two areas. A band's probability is the difference of the areas, and the
        log comes afterwards.
        """
        return np.sum(counts * np.diff(_model(mu, sigma).logcdf(edges)))

    def heights_subtracted(mu, sigma, edges, counts):
        """Your value rests on the difference between the density's heights at a band's edges. A band's probability is
        an area.
        """
        return np.sum(counts * np.log(np.diff(_model(mu, sigma).pdf(edges))))

    def shares_for_counts(mu, sigma, edges, counts):
        """Your value weights each band by its share of the patients, which gives the average per patient. The
        log-likelihood is the total.
        """
        return np.average(np.log(_chances(mu, sigma, edges)), weights=counts)

    def log_raised(mu, sigma, edges, counts):
        """Your value raises each log probability to its count. The log of a power is a multiple of the log."""
        return np.sum(np.log(_chances(mu, sigma, edges)) ** counts)

    def first_band_dropped(mu, sigma, edges, counts):
        """Your value leaves out the first band. Positions start at 0."""
        return np.sum((counts * np.log(_chances(mu, sigma, edges)))[1:])

    def binomial_for_each_band(mu, sigma, edges, counts):
        """Your value treats each band's count as a binomial of its own. Each patient contributes one factor, for the
        band that they are in.
        """
        return stats.binom.logpmf(counts, counts.sum(), _chances(mu, sigma, edges)).sum()

    def logged_twice(mu, sigma, edges, counts):
        """Your value is what results when the edges are logged and then given to the log-normal, which takes them in
        the units of Y.
        """
        return np.sum(counts * np.log(_chances(mu, sigma, np.log(edges))))

    def density_at_lower_edge(mu, sigma, edges, counts):
        """You have used the density at each band's lower edge. What was observed is the whole band, whose probability
        is an area.
        """
        return np.sum(counts * _model(mu, sigma).logpdf(edges[:-1]))
