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
