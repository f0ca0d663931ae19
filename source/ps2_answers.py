"""Other right answers to problem set 2, and the mistakes that its checks name."""

import math
import statistics

import numpy as np
import pandas as pd
from scipy import integrate, optimize, special, stats

_LEVEL = "the slope is zero at the peak, so a step to one side measures the same curvature"
_SAME_SUMMIT = "the optimiser reaches the same summit from another start"


def _fit(y, ddof=0):
    return np.log(y).mean(), np.log(y).std(ddof=ddof)


def _loglik(mu, sigma, y):
    return stats.lognorm.logpdf(y, s=sigma, scale=np.exp(mu)).sum()


def _climb(loglik, start, method="Nelder-Mead"):
    """Maximise at default tolerances. The last parameter is positive, and is searched on the log scale."""
    found = optimize.minimize(
        lambda p: -loglik(*p[:-1], np.exp(p[-1])), [*start[:-1], np.log(start[-1])], method=method
    ).x
    return *found[:-1], np.exp(found[-1])


def _climbed_fit(y, method="Nelder-Mead"):
    return _climb(lambda mu, sigma: _loglik(mu, sigma, y), [3, 0.5], method)


def _information(loglik, at, h=1e-3):
    return -(loglik(at - h) - 2 * loglik(at) + loglik(at + h)) / h**2


class lognormal_mle:
    def right_by_scipy(y):
        sigma, _, median = stats.lognorm.fit(y, floc=0)
        return math.log(median), sigma

    def right_by_loop(y):
        logs = [math.log(value) for value in y]
        return [statistics.fmean(logs), statistics.pstdev(logs)]

    def right_by_nelder_mead(y):
        return _climbed_fit(y)

    def right_by_bfgs(y):
        return _climbed_fit(y, "BFGS")

    def right_by_powell(y):
        return _climb(lambda mu, sigma: _loglik(mu, sigma, y), [4, 0.2], "Powell")

    def n_minus_1(y):
        z = pd.Series(np.log(y))
        return z.mean(), z.std()

    def variance(y):
        return np.log(y).mean(), np.log(y).var()

    def log_of_mean(y):
        return np.log(y.mean()), np.log(y).std()

    def unlogged(y):
        return y.mean(), y.std()

    def free_shift(y):
        sigma, _, median = stats.lognorm.fit(y)
        return np.log(median), sigma

    def median_for_mu(y):
        sigma, _, median = stats.lognorm.fit(y, floc=0)
        return median, sigma

    def base_10(y):
        return np.log10(y).mean(), np.log10(y).std()

    def log_sigma(y):
        mu, sigma = _fit(y)
        return mu, np.log(sigma)

    def sd_of_y(y):
        """Your second value is the SD of the data themselves. Like μ, σ describes their logs."""
        return np.log(y).mean(), np.std(y)

    def log_of_sd(y):
        """Your second value is the log of the data's SD. Take the logs first, and then their SD."""
        return np.log(y).mean(), np.log(np.std(y))

    def deviations_not_logged(y):
        """Your σ measures how far y itself lies from μ. Both should be on the log scale."""
        mu = np.log(y).mean()
        return mu, np.sqrt(np.mean((y - mu) ** 2))

    def scipy_order(y):
        """These are SciPy's shape and `scale`, in its order. The shape is σ, and the scale is the median of Y."""
        return np.log(y).std(), np.exp(np.log(y).mean())

    def logs_taken_last(y):
        """These are the logs of the data's mean and SD. Take the logs first, and summarise them afterwards."""
        return np.log(y.mean()), np.log(y.std())

    def log_of_mean_throughout(y):
        """Your μ is the log of the mean, and your σ is measured from there. The score equation gives the mean of the
        logs.
        """
        mu = np.log(y.mean())
        return mu, np.sqrt(np.mean((np.log(y) - mu) ** 2))

    def sample_median(y):
        """Your μ is the log of the sample's median. The model's median estimates the same thing, but the MLE uses
        every value.
        """
        return np.log(np.median(y)), np.log(y).std()

    def matched_moments(y):
        """Your log-normal has the sample's mean and variance. That is another estimator, and does not maximise the
        likelihood.
        """
        variance = np.log1p(y.var() / y.mean() ** 2)
        return np.log(y.mean()) - variance / 2, np.sqrt(variance)

    def mean_not_subtracted(y):
        """Your σ is the root of the mean squared log. Its squares should be measured from μ."""
        return np.log(y).mean(), np.sqrt(np.mean(np.log(y) ** 2))


def _between(model, low, high):
    return model.cdf(high) - model.cdf(low)


def _lognormal(mu, sigma):
    return stats.lognorm(s=sigma, scale=np.exp(mu))


class fitted_share:
    def right_by_quadrature(low, high, y):
        return integrate.quad(stats.lognorm(*stats.lognorm.fit(y, floc=0)).pdf, low, high)[0]

    def right_by_optimiser(low, high, y):
        model = _lognormal(*_climbed_fit(y))
        return model.sf(low) - model.sf(high)

    def counted(low, high, y):
        return np.mean((low < y) & (y < high))

    def n_minus_1(low, high, y):
        return _between(_lognormal(*_fit(y, ddof=1)), low, high)

    def normal_model(low, high, y):
        return _between(stats.norm(y.mean(), y.std()), low, high)

    def mu_as_scale(low, high, y):
        mu, sigma = _fit(y)
        return _between(stats.lognorm(s=sigma, scale=mu), low, high)

    def all_below_high(low, high, y):
        return _lognormal(*_fit(y)).cdf(high)

    def densities(low, high, y):
        model = _lognormal(*_fit(y))
        return model.pdf(high) - model.pdf(low)

    def limits_not_logged(low, high, y):
        return _between(stats.norm(*_fit(y)), low, high)

    def fit_not_logged(low, high, y):
        """Your value is what results when μ and σ are the mean and SD of the data themselves. They describe the
        logs.
        """
        return np.diff(stats.norm.cdf(np.log([low, high]), np.mean(y), np.std(y)))[0]

    def variance_for_sd(low, high, y):
        """Your value is what results when the variance of the logs is used as σ."""
        return np.diff(stats.norm.cdf(np.log([low, high]), np.log(y).mean(), np.log(y).var()))[0]

    def limits_widened(low, high, y):
        """Your range reaches half a unit beyond each limit. The caller has made that allowance already, so use the
        limits as they are given.
        """
        return _between(_lognormal(*_fit(y)), low - 0.5, high + 0.5)

    def logged_twice(low, high, y):
        """Your value is what results when the limits are logged and then given to the log-normal, which takes them in
        the units of Y.
        """
        return _between(_lognormal(*_fit(y)), np.log(low), np.log(high))

    def log_of_mean(low, high, y):
        """Your value comes from a μ that is the log of the mean. The MLE is the mean of the logs."""
        return _between(_lognormal(np.log(y.mean()), np.log(y).std()), low, high)

    def tails_multiplied(low, high, y):
        """Your value multiplies the chance of being above `low` by that of being below `high`. Those events concern
        the same Y, so they are not independent.
        """
        model = _lognormal(*_fit(y))
        return model.sf(low) * model.cdf(high)

    def standard_error_for_sigma(low, high, y):
        """Your value uses the standard error of μ as the spread. Patients vary by σ, however many of them there are."""
        mu, sigma = _fit(y)
        return _between(_lognormal(mu, sigma / np.sqrt(len(y))), low, high)

    def lessons_fit(low, high, y):
        """Your value uses the lesson's fit to the 318 ages, whatever `y` holds. Fit the sample that you are given."""
        return _between(_lognormal(3.115, 0.368), low, high)


def _informations(y):
    return np.array([1, 2]) * len(y) / np.log(y).var()


class lognormal_mle_se:
    def right_by_small_steps(y):
        mu, sigma = _climbed_fit(y)
        along_mu = _information(lambda m: _loglik(m, sigma, y), mu)
        along_sigma = _information(lambda s: _loglik(mu, s, y), sigma)
        return along_mu**-0.5, along_sigma**-0.5

    def right_by_matrix(y):
        mu, sigma = _fit(y)
        gaps, n = np.log(y) - mu, len(y)
        mixed = 2 * gaps.sum() / sigma**3
        information = [[n / sigma**2, mixed], [mixed, 3 * (gaps @ gaps) / sigma**4 - n / sigma**2]]
        return np.sqrt(np.diag(np.linalg.inv(information)))

    def n_minus_1(y):
        return np.log(y).std(ddof=1) / np.sqrt([len(y), 2 * len(y)])

    def variances(y):
        return 1 / _informations(y)

    def information(y):
        return _informations(y)

    def same_for_both(y):
        return np.log(y).std() / np.sqrt([len(y), len(y)])

    def of_the_variance(y):
        return np.log(y).std() / np.sqrt(len(y)), np.log(y).var() * np.sqrt(2 / len(y))

    def of_log_sigma(y):
        return np.log(y).std() / np.sqrt(len(y)), 1 / np.sqrt(2 * len(y))

    def unlogged(y):
        return y.std() / np.sqrt([len(y), 2 * len(y)])

    def always_318(y):
        return np.log(y).std() / np.sqrt([318, 2 * 318])

    def two_outside_root(y):
        """Your SE of σ is half that of μ, which needs four times the information. Check the signs of the two
        terms in the second derivative, and that all of the information goes under the root.
        """
        se = np.log(y).std() / np.sqrt(len(y))
        return se, se / 2

    def n_outside_root(y):
        """Your standard errors shrink in proportion to n. They should shrink with its square root."""
        se = np.log(y).std() / len(y)
        return se, se / 2

    def one_term_of_curvature(y):
        """Your SE of σ comes from only one of the two terms in the second derivative. The term in log σ has a
        curvature too.
        """
        return np.log(y).std() / np.sqrt([len(y), 3 * len(y)])

    def two_on_top(y):
        """Your SE of σ is larger than that of μ. The log-likelihood curves more sharply along σ, so check where the 2
        goes when you invert.
        """
        return np.log(y).std() / np.sqrt([len(y), len(y) / 2])

    def not_inverted(y):
        """These are the square roots of the informations, so they grow with the sample. A standard error should
        shrink.
        """
        return np.sqrt(_informations(y))

    def variance_for_sigma(y):
        """Your values have σ² where σ belongs. A standard error is in the units of its estimate."""
        return np.log(y).var() / np.sqrt([len(y), 2 * len(y)])

    def sigma_not_squared(y):
        """Your informations divide by σ where they need σ². Differentiate the score again, and keep track of the
        powers.
        """
        return np.sqrt(np.log(y).std() / np.array([len(y), 2 * len(y)]))


def _peak(loglik, low, high):
    """Where the peak is, and the information there."""
    best = optimize.minimize_scalar(lambda t: -loglik(t), bounds=(low, high), method="bounded").x
    return best, _information(loglik, best)


class peak_and_se:
    equivalent = {
        "information = (2 * loglik(best) - loglik(best - h) - loglik(best - h)) / h ** 2": _LEVEL,
        "information = (2 * loglik(best) - loglik(best + h) - loglik(best + h)) / h ** 2": _LEVEL,
    }

    def right_by_grid(loglik, low, high):
        best = max(np.linspace(low, high, 2001), key=loglik)
        return best, _information(loglik, best, h=(high - low) / 1000) ** -0.5

    def right_by_root_of_score(loglik, low, high):
        best = optimize.brentq(lambda t: loglik(t + 1e-6) - loglik(t - 1e-6), low + 1e-3, high - 1e-3)
        return best, _information(loglik, best, h=1e-4) ** -0.5

    def right_by_minimize(loglik, low, high):
        best = optimize.minimize(lambda p: -loglik(p[0]), [(low + high) / 2], bounds=[(low, high)]).x[0]
        return best, _information(loglik, best, h=0.01) ** -0.5

    def minimised(loglik, low, high):
        worst = optimize.minimize_scalar(loglik, bounds=(low, high), method="bounded").x
        return worst, 1 / np.sqrt(_information(loglik, worst))

    def height(loglik, low, high):
        best, information = _peak(loglik, low, high)
        return loglik(best), information**-0.5

    def variance(loglik, low, high):
        best, information = _peak(loglik, low, high)
        return best, 1 / information

    def information(loglik, low, high):
        return _peak(loglik, low, high)

    def not_inverted(loglik, low, high):
        best, information = _peak(loglik, low, high)
        return best, np.sqrt(information)

    def sign_kept(loglik, low, high):
        best, information = _peak(loglik, low, high)
        return best, 1 / np.sqrt(-information)

    def step_not_squared(loglik, low, high):
        """Your SE is what results if the second difference is divided by the step, and not by its square."""
        estimate, information = _peak(loglik, low, high)
        return estimate, 1 / np.sqrt(0.001 * information)

    def peak_counted_once(loglik, low, high):
        """Your second difference takes the height of the peak once. It is compared with two neighbours, so it counts
        twice.
        """
        estimate, information = _peak(loglik, low, high)
        return estimate, 1 / np.sqrt(information - loglik(estimate) / 0.001**2)

    def lowest_value(loglik, low, high):
        """Your first value is the lowest value that the optimiser found, `.fun`. The estimate is the place where it
        found it.
        """
        best, information = _peak(loglik, low, high)
        return -loglik(best), information**-0.5

    def estimate_negated(loglik, low, high):
        """Your estimate has the wrong sign. Negating the function turns its peak into a dip, and leaves its place as
        it was.
        """
        best, information = _peak(loglik, low, high)
        return -best, information**-0.5

    def curvature_at_the_middle(loglik, low, high):
        """Your SE comes from the curvature half way between the limits. The observed information is measured at the
        peak.
        """
        return _peak(loglik, low, high)[0], _information(loglik, (low + high) / 2) ** -0.5

    def step_doubled(loglik, low, high):
        """Your SE is twice too large, as it is when the second difference is divided by the square of twice the step.
        Each neighbour is one step from the peak.
        """
        best, information = _peak(loglik, low, high)
        return best, 2 / np.sqrt(information)

    def one_sided_difference(loglik, low, high):
        """Your SE is √2 times too large, as it is when the curvature comes from the drop on one side only. A second
        difference takes both neighbours.
        """
        best, information = _peak(loglik, low, high)
        return best, np.sqrt(2 / information)


def _statistic(null_mu, y):
    null_sigma = np.sqrt(np.mean((np.log(y) - null_mu) ** 2))
    return 2 * (_loglik(*_fit(y), y) - _loglik(null_mu, null_sigma, y))


def _tested(statistic):
    return statistic, stats.chi2.sf(statistic, df=1)


def _null_sigma(median, y, ddof=0):
    return np.sqrt(np.sum(np.log(y / median) ** 2) / (len(y) - ddof))


class median_test:
    def right_by_optimiser(median, y):
        (null_sigma,) = _climb(lambda sigma: _loglik(np.log(median), sigma, y), [0.5])
        statistic = 2 * (_loglik(*_climbed_fit(y), y) - _loglik(np.log(median), null_sigma, y))
        return statistic, 1 - stats.chi2.cdf(statistic, 1)

    def right_by_t_statistic(median, y):
        t = stats.ttest_1samp(np.log(y), np.log(median)).statistic
        statistic = len(y) * math.log1p(t**2 / (len(y) - 1))
        return statistic, 2 * stats.norm.sf(math.sqrt(statistic))

    def right_by_powell(median, y):
        (null_sigma,) = _climb(lambda sigma: _loglik(np.log(median), sigma, y), [0.5], "Powell")
        return _tested(2 * (_loglik(*_climbed_fit(y, "Powell"), y) - _loglik(np.log(median), null_sigma, y)))

    def sigma_not_refitted(median, y):
        mu, sigma = _fit(y)
        return _tested(2 * (_loglik(mu, sigma, y) - _loglik(np.log(median), sigma, y)))

    def not_doubled(median, y):
        return _tested(_statistic(np.log(median), y) / 2)

    def two_degrees(median, y):
        statistic = _statistic(np.log(median), y)
        return statistic, stats.chi2.sf(statistic, df=2)

    def lower_tail(median, y):
        statistic = _statistic(np.log(median), y)
        return statistic, stats.chi2.cdf(statistic, df=1)

    def median_as_mu(median, y):
        z = np.log(y)
        return _tested(len(z) * np.log(np.mean((z - median) ** 2) / z.var()))

    def negated(median, y):
        return _tested(-_statistic(np.log(median), y))

    def tail_doubled(median, y):
        statistic, p_value = _tested(_statistic(np.log(median), y))
        return statistic, 2 * p_value

    def density_for_tail(median, y):
        statistic = _statistic(np.log(median), y)
        return statistic, stats.chi2.pdf(statistic, df=1)

    def n_minus_1(median, y):
        shortfall = _loglik(*_fit(y), y) - _loglik(*_fit(y, ddof=1), y)
        return _tested(_statistic(np.log(median), y) - 2 * shortfall)

    def ratio_of_logs(median, y):
        """Your statistic divides one log-likelihood by the other. The log of a likelihood ratio is their difference."""
        null_sigma = np.sqrt(np.mean(np.log(y / median) ** 2))
        return _tested(2 * _loglik(*_fit(y), y) / _loglik(np.log(median), null_sigma, y))

    def sample_degrees(median, y):
        """Your p-value has n − 1 degrees of freedom, as in a t-test. Wilks's theorem counts the parameters that the
        null fixes.
        """
        statistic = _statistic(np.log(median), y)
        return statistic, stats.chi2.sf(statistic, len(y) - 1)

    def tail_arguments_swapped(median, y):
        """Your p-value has the statistic and the degrees of freedom in each other's places. SciPy takes the value
        first.
        """
        statistic = _statistic(np.log(median), y)
        return statistic, stats.chi2.sf(1, statistic)

    def t_test(median, y):
        """These come from a t-test on the logs. It asks the same question, but the exercise asks for the
        likelihood-ratio statistic.
        """
        return tuple(stats.ttest_1samp(np.log(y), np.log(median)))

    def never_logged(median, y):
        """Your test treats the data themselves as normal, with `median` as their mean. The model describes their
        logs.
        """
        return _tested(len(y) * np.log(np.mean((y - median) ** 2) / y.var()))

    def null_n_minus_1(median, y):
        """Your null model uses a σ that divides by n − 1, so it is a little below its own maximum."""
        return _tested(2 * (_loglik(*_fit(y), y) - _loglik(np.log(median), _null_sigma(median, y, ddof=1), y)))

    def variance_for_sigma(median, y):
        """Your null model has a variance where its σ belongs, so it is far from its own best fit."""
        return _tested(2 * (_loglik(*_fit(y), y) - _loglik(np.log(median), _null_sigma(median, y) ** 2, y)))

    def null_sigma_not_logged(median, y):
        """Your null model's σ measures how far y itself lies from the median. Like μ, it describes the logs."""
        return _tested(2 * (_loglik(*_fit(y), y) - _loglik(np.log(median), np.sqrt(np.mean((y - median) ** 2)), y)))

    def median_as_mu_not_refitted(median, y):
        """Your null model sets μ to the median itself, which is not on the log scale, and it borrows σ from the
        unrestricted fit.
        """
        mu, sigma = _fit(y)
        return _tested(len(y) * ((mu - median) / sigma) ** 2)

    def likelihood_ratio_itself(median, y):
        """Your statistic is the ratio of the two likelihoods. Wilks's theorem is about a multiple of its logarithm."""
        return _tested(np.exp(_statistic(np.log(median), y) / 2))

    def normal_tail(median, y):
        """Your p-value compares the statistic with a normal distribution. Under the null, W is chi-squared."""
        statistic = _statistic(np.log(median), y)
        return statistic, stats.norm.sf(statistic)

    def mu_as_scale(median, y):
        """Your log-likelihoods are what results when each μ is passed as SciPy's `scale`, which is the median of Y
        itself.
        """
        mu, sigma = _fit(y)
        null = stats.lognorm.logpdf(y, _null_sigma(median, y), scale=np.log(median)).sum()
        return _tested(2 * (stats.lognorm.logpdf(y, sigma, scale=mu).sum() - null))


def _line(x, z, slope=None):
    """The intercept, slope and residual SD of a line through the means, by default the least-squares one."""
    if slope is None:
        slope = stats.linregress(x, z).slope
    return z.mean() - slope * x.mean(), slope, np.std(z - slope * x)


class lognormal_regression:
    def right_by_linregress(x, y):
        return _line(x, np.log(y))

    def right_by_lstsq(x, y):
        coefficients, squares, *_ = np.linalg.lstsq(np.column_stack([np.ones(len(x)), x]), np.log(y))
        return [*coefficients, math.sqrt(squares[0] / len(y))]

    def right_by_nelder_mead(x, y):
        return _climb(lambda a, b, sigma: _loglik(a + b * x, sigma, y), [3, 0.1, 0.4])

    def right_by_bfgs(x, y):
        return _climb(lambda a, b, sigma: _loglik(a + b * x, sigma, y), [0, 0, 1], "BFGS")

    def right_by_powell(x, y):
        return _climb(lambda a, b, sigma: _loglik(a + b * x, sigma, y), [0, 0, 1], "Powell")

    def unlogged(x, y):
        return _line(x, y)

    def n_minus_2(x, y):
        intercept, slope, sigma = _line(x, np.log(y))
        return intercept, slope, sigma * np.sqrt(len(y) / (len(y) - 2))

    def overall_sigma(x, y):
        intercept, slope, _ = _line(x, np.log(y))
        return intercept, slope, np.log(y).std()

    def variance(x, y):
        intercept, slope, sigma = _line(x, np.log(y))
        return intercept, slope, sigma**2

    def slope_first(x, y):
        intercept, slope, sigma = _line(x, np.log(y))
        return slope, intercept, sigma

    def mixed_divisors(x, y):
        return _line(x, np.log(y), slope=np.cov(x, np.log(y))[0, 1] / np.var(x))

    def two_groups(x, y):
        z = np.log(y)
        intercept = z[x == 0].mean()
        slope = z[x == 1].mean() - intercept
        return intercept, slope, np.sqrt(np.mean((z - intercept - slope * x) ** 2))

    def n_minus_1(x, y):
        intercept, slope, sigma = _line(x, np.log(y))
        return intercept, slope, sigma * np.sqrt(len(y) / (len(y) - 1))

    def se_of_slope(x, y):
        line = stats.linregress(x, np.log(y))
        return line.intercept, line.slope, line.stderr

    def log_sigma(x, y):
        intercept, slope, sigma = _line(x, np.log(y))
        return intercept, slope, np.log(sigma)

    def residuals_not_logged(x, y):
        """Your σ is the spread of y itself around the line. The line predicts log y, so the residuals are on that
        scale too.
        """
        slope, intercept = np.polyfit(x, np.log(y), 1)
        return intercept, slope, np.std(y - intercept - slope * x)

    def residual_squares_not_logged(x, y):
        """Your σ measures how far y itself lies from the line, but the line predicts log y."""
        slope, intercept = np.polyfit(x, np.log(y), 1)
        return intercept, slope, np.sqrt(np.mean((y - intercept - slope * x) ** 2))

    def squares_not_averaged(x, y):
        """Your σ is the root of the sum of the squared residuals. It should be the root of their mean."""
        slope, intercept = np.polyfit(x, np.log(y), 1)
        return intercept, slope, np.linalg.norm(np.log(y) - intercept - slope * x)

    def roles_exchanged(x, y):
        """Your line predicts x from log y. The covariate comes first in SciPy's and NumPy's line fitters."""
        line = stats.linregress(np.log(y), x)
        return line.intercept, line.slope, np.sqrt(np.mean((np.log(y) - line.intercept - line.slope * x) ** 2))

    def slope_first_throughout(x, y):
        """Your intercept and slope are in each other's places, and your σ is measured from that wrong line.
        `np.polyfit` gives the slope first.
        """
        intercept, slope = np.polyfit(x, np.log(y), 1)
        return intercept, slope, np.sqrt(np.mean((np.log(y) - intercept - slope * x) ** 2))

    def slope_first_with_std(x, y):
        """Your intercept and slope are exchanged, which spoils the residuals behind your σ too. The line fitters give
        the slope first.
        """
        intercept, slope = np.polyfit(x, np.log(y), 1)
        return intercept, slope, np.std(np.log(y) - slope * x)

    def exponentiated(x, y):
        """Your intercept and slope have been exponentiated. The model's parameters are on the log scale."""
        intercept, slope, sigma = _line(x, np.log(y))
        return np.exp(intercept), np.exp(slope), sigma

    def residuals_in_units_of_y(x, y):
        """Your σ is the spread of y around the fitted medians. In this model it is a spread on the log scale."""
        intercept, slope, _ = _line(x, np.log(y))
        return intercept, slope, np.std(y - np.exp(intercept + slope * x))

    def correlation_for_sigma(x, y):
        """Your third value is the correlation, which is the third thing that `linregress` returns. The parameter σ is
        the spread of the logs around the line.
        """
        line = stats.linregress(x, np.log(y))
        return line.intercept, line.slope, line.rvalue

    def spread_of_the_line(x, y):
        """Your σ is the spread of the fitted values. It should be the spread of what the line leaves unexplained."""
        intercept, slope, _ = _line(x, np.log(y))
        return intercept, slope, np.std(slope * x)

    def mean_as_intercept(x, y):
        """Your intercept is the mean of the logs, which is the line's height at the mean of x. The intercept is its
        height at x = 0.
        """
        _, slope, _ = _line(x, np.log(y))
        return np.log(y).mean(), slope, np.sqrt(np.mean((np.log(y) - np.log(y).mean() - slope * x) ** 2))

    def mean_absolute_residual(x, y):
        """Your σ is the mean size of the residuals. The MLE is built from their squares."""
        intercept, slope, _ = _line(x, np.log(y))
        return intercept, slope, np.mean(abs(np.log(y) - intercept - slope * x))


def _gamma_loglik(shape, rate, y):
    return stats.gamma.logpdf(y, shape, scale=1 / rate).sum()


def _best_gamma(y):
    shape, _, scale = stats.gamma.fit(y, floc=0)
    return _gamma_loglik(shape, 1 / scale, y)


class lognormal_advantage:
    def right_by_nelder_mead(y):
        log_shape, rate = _climb(lambda log_shape, rate: _gamma_loglik(np.exp(log_shape), rate, y), [1, 0.5])
        return _loglik(*_climbed_fit(y), y) - _gamma_loglik(np.exp(log_shape), rate, y)

    def right_by_score_equation(y):
        gap = np.log(y.mean()) - np.log(y).mean()
        shape = optimize.brentq(lambda a: np.log(a) - special.digamma(a) - gap, 0.01, 1000)
        return _loglik(*_fit(y), y) - _gamma_loglik(shape, shape / y.mean(), y)

    def right_by_powell(y):
        log_shape, rate = _climb(lambda log_shape, rate: _gamma_loglik(np.exp(log_shape), rate, y), [0, 1], "Powell")
        return _loglik(*_fit(y), y) - _gamma_loglik(np.exp(log_shape), rate, y)

    def reversed_sign(y):
        return _best_gamma(y) - _loglik(*_fit(y), y)

    def doubled(y):
        return 2 * (_loglik(*_fit(y), y) - _best_gamma(y))

    def density_of_logs(y):
        return stats.norm.logpdf(np.log(y), *_fit(y)).sum() - _best_gamma(y)

    def constant_dropped(y):
        mu, sigma = _fit(y)
        return -len(y) * np.log(sigma) - np.sum((np.log(y) - mu) ** 2) / (2 * sigma**2) - _best_gamma(y)

    def matched_moments(y):
        return _loglik(*_fit(y), y) - _gamma_loglik(y.mean() ** 2 / y.var(), y.mean() / y.var(), y)

    def n_minus_1(y):
        return _loglik(*_fit(y, ddof=1), y) - _best_gamma(y)

    def scale_as_rate(y):
        shape, _, scale = stats.gamma.fit(y, floc=0)
        return _loglik(*_fit(y), y) - _gamma_loglik(shape, scale, y)

    def ratio_of_logs(y):
        """You have divided one log-likelihood by the other. The exercise asks for their difference."""
        return _loglik(*_fit(y), y) / stats.gamma.logpdf(y, *stats.gamma.fit(y, floc=0)).sum()

    def mu_as_scale(y):
        """Your log-normal term is what results when μ is passed as SciPy's `scale`, which is the median of Y itself."""
        mu, sigma = _fit(y)
        return stats.lognorm.logpdf(y, sigma, scale=mu).sum() - _best_gamma(y)

    def logged_twice(y):
        """Your log-normal term gives logged values to the log-normal density, which takes the logarithm itself."""
        return _loglik(*_fit(y), np.log(y)) - _best_gamma(y)

    def densities_added(y):
        """Your value compares sums of densities. A log-likelihood adds their logarithms."""
        return _lognormal(*_fit(y)).pdf(y).sum() - stats.gamma.pdf(y, *stats.gamma.fit(y, floc=0)).sum()

    def shape_left_at_one(y):
        """Your gamma has a shape of 1, which makes it an exponential. That is only a starting point: the shape must
        be estimated too.
        """
        return _loglik(*_fit(y), y) - _gamma_loglik(1, 1 / y.mean(), y)

    def gamma_negated(y):
        """Your value adds the two log-likelihoods. An optimiser's `.fun` is minus the log-likelihood, so its sign
        must be changed back.
        """
        return _loglik(*_fit(y), y) + _best_gamma(y)

    def no_root_two_pi(y):
        """Your log-normal term lacks the constant that comes from √(2π). Between two families it does not cancel."""
        return _loglik(*_fit(y), y) + len(y) * np.log(2 * np.pi) / 2 - _best_gamma(y)


def _top_coded(cap, y, tail=stats.norm.logsf, n_capped=None, method="Nelder-Mead"):
    """The fit in which each top-coded value adds `tail` at the cap to the log-likelihood."""
    count = np.sum(y == cap) if n_capped is None else n_capped
    return _climb(
        lambda mu, sigma: _loglik(mu, sigma, y[y < cap]) + count * tail(np.log(cap), mu, sigma), _fit(y), method
    )


class top_coded_mle:
    equivalent = {
        "mu, log_sigma = optimize.minimize(negative_loglik, [np.median(exact), -1]).x": _SAME_SUMMIT,
        "mu, log_sigma = optimize.minimize(negative_loglik, [np.median(exact), 1]).x": _SAME_SUMMIT,
    }

    def right_by_nelder_mead(cap, y):
        return _top_coded(cap, y)

    def right_by_bfgs(cap, y):
        return _top_coded(cap, y, method="BFGS")

    def right_by_censored_data(cap, y):
        sigma, _, median = stats.lognorm.fit(stats.CensoredData.right_censored(y, y >= cap), floc=0)
        return np.log(median), sigma

    def right_by_powell(cap, y):
        return _top_coded(cap, y, method="Powell")

    def taken_as_exact(cap, y):
        return _fit(y)

    def dropped(cap, y):
        return _fit(y[y < cap])

    def lower_tail(cap, y):
        return _top_coded(cap, y, tail=stats.norm.logcdf)

    def counted_once(cap, y):
        return _top_coded(cap, y, n_capped=1)

    def tail_not_logged(cap, y):
        return _top_coded(cap, y, tail=stats.norm.sf)

    def log_sigma(cap, y):
        mu, sigma = _top_coded(cap, y)
        return mu, np.log(sigma)

    def counted_twice(cap, y):
        count = np.sum(y == cap)
        return _climb(
            lambda mu, sigma: _loglik(mu, sigma, y) + count * stats.norm.logsf(np.log(cap), mu, sigma), _fit(y)
        )

    def largest_as_cap(cap, y):
        return _top_coded(y.max(), y)

    def cap_not_logged(cap, y):
        """Your tail term compares `cap`, in the units of Y, with a normal distribution that describes log Y."""
        return _top_coded(cap, y, tail=lambda _, *params: stats.norm.logsf(cap, *params))

    def median_for_mu(cap, y):
        """Your first value is the fitted median, which SciPy calls `scale`. The parameter μ is on the log scale."""
        mu, sigma = _top_coded(cap, y)
        return np.exp(mu), sigma

    def never_logged(cap, y):
        """These describe a normal distribution for the values themselves. The parameters μ and σ describe their
        logs.
        """
        return stats.norm.fit(stats.CensoredData.right_censored(y, y >= cap))
