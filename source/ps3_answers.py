"""Other right answers to problem set 3, and the mistakes that its checks name."""

import math

import numpy as np
from scipy import integrate, optimize, special, stats


def _gamma(shape, rate):
    return stats.gamma(shape, scale=1 / rate)


def _on_a_grid(shape, rate):
    rates = np.linspace(0.001, 3, 3000)
    heights = _gamma(shape, rate).pdf(rates)
    return rates, heights / heights.sum()


def _minus_loglik(rate, waits):
    return -stats.expon.logpdf(waits, scale=1 / rate).sum() if rate > 0 else np.inf


class exponential_mle:
    def right_by_scipy_fit(waits):
        return 1 / stats.expon.fit(waits, floc=0)[1]

    def right_by_nelder_mead(waits):
        return optimize.minimize(lambda x: _minus_loglik(x[0], waits), [1.0], method="Nelder-Mead").x

    def right_by_bounded_search(waits):
        return optimize.minimize_scalar(_minus_loglik, bounds=(1e-6, 10), args=(waits,)).x

    def right_by_root_of_the_slope(waits):
        return optimize.brentq(lambda rate: sum(1 / rate - wait for wait in waits), 1e-6, 100)

    def mean_wait(waits):
        return np.mean(waits)

    def mean_of_reciprocals(waits):
        return np.mean(1 / waits)

    def count_left_out(waits):
        return 1 / np.sum(waits)

    def shift_fitted(waits):
        return 1 / np.float64(np.mean(waits) - np.min(waits))

    def one_wait_fewer(waits):
        return (len(waits) - 1) / np.sum(waits)

    def median_wait(waits):
        return 1 / np.median(waits)

    def per_hour(waits):
        """This is the rate in taxis per hour. The exercise asks for taxis per minute."""
        return 60 / np.mean(waits)

    def with_the_lessons_prior(waits):
        """This is the posterior mean under the lesson's prior. The MLE uses the data alone."""
        return (3 + len(waits)) / (10 + np.sum(waits))

    def height_of_the_peak(waits):
        """This is the log-likelihood at its peak. The estimate is the rate at which that height is reached."""
        return -_minus_loglik(1 / np.mean(waits), waits)


class gamma_prior:
    def right_by_coefficient_of_variation(mean, sd):
        shape = (sd / mean) ** -2
        return [shape, shape / mean]

    def right_by_solving(mean, sd):
        def misfit(logs):
            belief = _gamma(*np.exp(logs))
            return np.log([belief.mean() / mean, belief.std() / sd])

        return np.exp(optimize.root(misfit, [0.0, 0.0]).x)

    def scale_returned(mean, sd):
        return (mean / sd) ** 2, sd**2 / mean

    def sd_as_variance(mean, sd):
        return mean**2 / sd, mean / sd

    def mean_wait_matched(mean, sd):
        return (mean / sd) ** 2, (mean / sd) ** 2 * mean

    def shape_not_squared(mean, sd):
        return mean / sd, 1 / sd

    def shape_upside_down(mean, sd):
        return (sd / mean) ** 2, sd**2 / mean**3

    def shape_is_mean_over_rate(mean, sd):
        """Your shape is the mean divided by the rate parameter. The Gamma's mean is α/β, so solve that for α again."""
        return sd**2, mean / sd**2

    def rate_upside_down(mean, sd):
        """Your rate parameter is the variance over the mean, which is the scale, and your shape is built on it. Write
        out both moments in α and β before you divide.
        """
        return sd**2, sd**2 / mean

    def mean_not_squared(mean, sd):
        """Your Gamma has the right mean, but its shape is the mean over the variance. That ratio is the other
        parameter.
        """
        return mean / sd**2, 1 / sd**2

    def rate_from_sd(mean, sd):
        """Your rate parameter divides the mean by the SD. It is the variance that cancels against the mean."""
        return (mean / sd) ** 2, mean / sd

    def shape_rounded(mean, sd):
        """Your shape is rounded. It can be read as a number of earlier waits, but it need not be whole."""
        return round((mean / sd) ** 2), mean / sd**2

    def beta_formulas(mean, sd):
        """These are the parameters of a Beta distribution with this mean and SD. A Gamma's moments have other
        formulas.
        """
        total = mean * (1 - mean) / sd**2 - 1
        return mean * total, (1 - mean) * total


class gamma_posterior:
    def right_one_wait_at_a_time(shape, rate, waits):
        for wait in waits:
            shape, rate = shape + 1, rate + wait
        return shape, rate

    def right_by_mean(shape, rate, waits):
        return np.array([shape, rate]) + waits.size * np.array([1, waits.mean()])

    def one_added(shape, rate, waits):
        return shape + 1, rate + waits.sum()

    def mean_added(shape, rate, waits):
        return shape + len(waits), rate + waits.mean()

    def count_and_time_swapped(shape, rate, waits):
        return shape + waits.sum(), rate + len(waits)

    def power_as_shape(shape, rate, waits):
        return shape + len(waits) - 1, rate + waits.sum()

    def scale_returned(shape, rate, waits):
        return shape + len(waits), 1 / (rate + waits.sum())

    def prior_rate_as_scale(shape, rate, waits):
        return shape + len(waits), 1 / rate + waits.sum()

    def prior_left_out(shape, rate, waits):
        return len(waits), waits.sum()

    def time_subtracted(shape, rate, waits):
        """Your rate parameter falls with the waits. The prior and the likelihood both have a minus sign in the
        exponent, so the two add.
        """
        return shape + len(waits), rate - np.sum(waits)

    def mean_as_one_wait(shape, rate, waits):
        """Your posterior treats the data as one wait of average length. Every wait brings a taxi and its own
        minutes.
        """
        return shape + 1, rate + waits.mean()

    def mle_added(shape, rate, waits):
        """Your rate parameter grows by the estimated taxi rate. Despite its name, β is in minutes, and it counts the
        time spent waiting.
        """
        return shape + len(waits), rate + 1 / waits.mean()

    def rate_unchanged(shape, rate, waits):
        """Your rate parameter is still the prior's. The likelihood has an exponential factor too, which joins the
        prior's.
        """
        return shape + len(waits), rate

    def last_wait_only(shape, rate, waits):
        """Your posterior has learnt from the last wait alone, as happens when each turn of a loop starts again from
        the prior.
        """
        return shape + 1, rate + waits[-1]

    def parameters_multiplied(shape, rate, waits):
        """Your values multiply the prior's parameters by the count and the total. It is the densities that multiply,
        and then their exponents add.
        """
        return shape * len(waits), rate * waits.sum()


class gamma_summary:
    def right_on_a_grid(shape, rate):
        rates, masses = _on_a_grid(shape, rate)
        mean = rates @ masses
        return mean, np.sqrt((rates - mean) ** 2 @ masses), (1 / rates) @ masses

    def right_by_scipy(shape, rate):
        belief = _gamma(shape, rate)
        return belief.mean(), belief.std(), stats.invgamma.mean(shape, scale=rate)

    def right_by_quadrature(shape, rate):
        first, second, inverse = (
            integrate.quad(lambda x, k=k: x**k * stats.gamma.pdf(x, shape, scale=1 / rate), 0, np.inf)[0]
            for k in (1, 2, -1)
        )
        return first, math.sqrt(second - first**2), inverse

    def right_by_gamma_integral(shape, rate):
        return shape / rate, math.sqrt(shape / rate**2), rate * math.gamma(shape - 1) / math.gamma(shape)

    def plug_in_wait(shape, rate):
        return shape / rate, np.sqrt(shape) / rate, rate / shape

    def variance_for_sd(shape, rate):
        return shape / rate, shape / rate**2, rate / (shape - 1)

    def mode_for_mean(shape, rate):
        return (shape - 1) / rate, np.sqrt(shape) / rate, rate / (shape - 1)

    def rate_as_scale(shape, rate):
        return shape * rate, np.sqrt(shape) * rate, 1 / (rate * (shape - 1))

    def variance_and_plug_in(shape, rate):
        return shape / rate, shape / rate**2, rate / shape

    def rate_not_squared(shape, rate):
        return shape / rate, np.sqrt(shape / rate), rate / (shape - 1)

    def wait_shape_plus_one(shape, rate):
        """Your wait divides by α + 1. Averaging 1/λ lowers the power of λ in the integral, and does not raise it."""
        return shape / rate, np.sqrt(shape) / rate, rate / (shape + 1)

    def wait_upside_down(shape, rate):
        """Your third value is the mode of λ, in taxis per minute. A wait is in minutes."""
        return shape / rate, np.sqrt(shape) / rate, (shape - 1) / rate

    def rate_as_scale_and_plug_in(shape, rate):
        """These values use `rate` as SciPy's `scale`, which is its reciprocal, and the wait is 1 over that mean."""
        return shape * rate, np.sqrt(shape) * rate, 1 / (shape * rate)

    def rate_as_lambda(shape, rate):
        """Your wait is 1/`rate`, as if `rate` were the taxi rate λ. It is the parameter β of the belief about λ."""
        return shape / rate, np.sqrt(shape) / rate, 1 / rate

    def rate_averaged(shape, rate):
        """Your wait is the mean of λ again. For a known λ the mean wait is not λ, and it is the wait that must be
        averaged.
        """
        return shape / rate, np.sqrt(shape) / rate, shape / rate

    def constant_left_out(shape, rate):
        """Your wait averages over the Gamma's kernel, whose area is not 1. Keep the normalising constant."""
        return shape / rate, np.sqrt(shape) / rate, special.gamma(shape - 1) / rate ** (shape - 1)

    def wait_shape_less_two(shape, rate):
        """Your wait divides by α − 2, which is the power of λ in the integral. The gamma integral gives back one more
        than that power.
        """
        return shape / rate, np.sqrt(shape) / rate, rate / (shape - 2)

    def mean_not_subtracted(shape, rate):
        """Your second value is the root of the mean square. A variance measures the squares from the mean."""
        return shape / rate, np.sqrt(shape * (shape + 1)) / rate, rate / (shape - 1)

    def sd_is_mean(shape, rate):
        """Your SD equals the mean, as an exponential's does. It is λ that is being described, and λ has a Gamma
        distribution.
        """
        return shape / rate, shape / rate, rate / (shape - 1)

    def gamma_ratio_upside_down(shape, rate):
        """Your wait multiplies by α − 1, so it grows as taxis are seen. Check which gamma function belongs on top."""
        return shape / rate, np.sqrt(shape) / rate, rate * (shape - 1)


class gamma_interval:
    def right_by_interval(shape, rate, level):
        return _gamma(shape, rate).interval(level)

    def right_by_chi_squared(shape, rate, level):
        return [stats.chi2.ppf((1 + sign * level) / 2, 2 * shape) / (2 * rate) for sign in (-1, 1)]

    def right_by_root_finding(shape, rate, level):
        return [
            optimize.brentq(lambda x, area=area: special.gammainc(shape, rate * x) - area, 0, 1000)
            for area in (0.5 - level / 2, 0.5 + level / 2)
        ]

    def rate_as_scale(shape, rate, level):
        return stats.gamma.interval(level, shape, scale=rate)

    def rate_as_loc(shape, rate, level):
        return stats.gamma.interval(level, shape, rate)

    def scale_as_loc(shape, rate, level):
        return stats.gamma.interval(level, shape, 1 / rate)

    def tail_not_halved(shape, rate, level):
        return _gamma(shape, rate).ppf([1 - level, level])

    def always_95(shape, rate, level):
        return _gamma(shape, rate).interval(0.95)

    def normal_approximation(shape, rate, level):
        return stats.norm.interval(level, shape / rate, np.sqrt(shape) / rate)

    def cdf_for_quantile(shape, rate, level):
        return _gamma(shape, rate).cdf([(1 - level) / 2, (1 + level) / 2])

    def level_in_the_tails(shape, rate, level):
        return _gamma(shape, rate).ppf([level / 2, 1 - level / 2])

    def upper_not_halved(shape, rate, level):
        """Your lower limit is right, but the upper one leaves all of the excluded probability above it."""
        return _gamma(shape, rate).ppf([(1 - level) / 2, level])

    def always_90(shape, rate, level):
        """Your interval holds 90%, as in the example, whatever `level` asks for."""
        return _gamma(shape, rate).interval(0.9)

    def interval_for_mean_wait(shape, rate, level):
        """These limits are for the mean wait, 1/λ. The exercise asks about the rate itself."""
        return stats.invgamma.interval(level, shape, scale=rate)

    def upper_at_half_level(shape, rate, level):
        """Your upper limit has only half of `level` below it. It should have the whole of `level`, and the lower tail
        too.
        """
        return _gamma(shape, rate).ppf([(1 - level) / 2, level / 2])

    def lower_not_halved(shape, rate, level):
        """Your upper limit is right, but the lower one leaves all of the excluded probability below it."""
        return _gamma(shape, rate).ppf([1 - level, (1 + level) / 2])

    def heights_for_quantiles(shape, rate, level):
        """Your values are heights of the density. You need the points that have given areas to their left."""
        return _gamma(shape, rate).pdf([(1 - level) / 2, (1 + level) / 2])


class prob_wait_exceeds:
    def right_on_a_grid(t, shape, rate):
        rates, masses = _on_a_grid(shape, rate)
        return np.exp(-t * rates) @ masses

    def right_by_quadrature(t, shape, rate):
        return integrate.quad(lambda x: np.exp(-x * t) * stats.gamma.pdf(x, shape, scale=1 / rate), 0, np.inf)[0]

    def right_by_lomax(t, shape, rate):
        return stats.lomax.sf(t, shape, scale=rate)

    def right_by_two_powers(t, shape, rate):
        return rate**shape / (rate + t) ** shape

    def plug_in(t, shape, rate):
        return np.exp(-t * shape / rate)

    def other_tail(t, shape, rate):
        return 1 - (rate / (rate + t)) ** shape

    def tail_of_the_rate(t, shape, rate):
        return _gamma(shape, rate).sf(t)

    def rate_as_scale(t, shape, rate):
        return (1 + t * rate) ** -shape

    def density(t, shape, rate):
        return stats.lomax.pdf(t, shape, scale=rate)

    def power_too_high(t, shape, rate):
        return (rate / (rate + t)) ** (shape + 1)

    def power_too_low(t, shape, rate):
        return (rate / (rate + t)) ** (shape - 1)

    def mean_wait_plugged_in(t, shape, rate):
        return np.exp(-t * (shape - 1) / rate)

    def t_on_top(t, shape, rate):
        """Your fraction has `t` on top, so it grows with `t`. Try t = 0: every wait is longer than that."""
        return (t / (rate + t)) ** shape

    def rate_as_lambda(t, shape, rate):
        """Your value uses `rate` as the taxi rate λ. It is the parameter β of the belief about λ."""
        return np.exp(-rate * t)

    def upside_down(t, shape, rate):
        """Your fraction is upside down, so the result exceeds 1."""
        return ((rate + t) / rate) ** shape

    def constant_left_out(t, shape, rate):
        """Your value averages over the Gamma's kernel, whose area is not 1. Keep the normalising constant. Try t = 0,
        which must give 1.
        """
        return special.gamma(shape) / (rate + t) ** shape

    def numerator_not_raised(t, shape, rate):
        """Your value raises only the denominator to the power. The Gamma's constant has a power of β too. Try t = 0,
        which must give 1.
        """
        return rate / (rate + t) ** shape

    def lambda_as_scale(t, shape, rate):
        """Your value treats λ as the mean wait, which is SciPy's `scale`. The mean wait is 1/λ."""
        rates, masses = _on_a_grid(shape, rate)
        return np.exp(-t / rates) @ masses

    def mean_rate_as_scale(t, shape, rate):
        """Your value uses the mean of λ as the mean wait. The two are reciprocals, and one value of λ ignores its
        uncertainty besides.
        """
        return np.exp(-t * rate / shape)

    def plug_in_other_tail(t, shape, rate):
        """This is the chance that a taxi comes within `t` minutes at the mean rate. You need the other tail, averaged
        over all the rates.
        """
        return 1 - np.exp(-t * shape / rate)

    def mean_wait_exceeds(t, shape, rate):
        """This is the probability that the mean wait, 1/λ, exceeds `t`. Even for a known λ, the next wait is random."""
        return stats.invgamma.sf(t, shape, scale=rate)

    def density_left_out(t, shape, rate):
        """Your value integrates the chance of a long wait without weighting it by the Gamma density, so it counts
        every λ as equally plausible.
        """
        return integrate.quad(lambda lam: np.exp(-lam * t), 0, 3)[0]

    def updated_with_t(t, shape, rate):
        """Your value first updates the belief as if a wait of `t` had been seen. It has not happened yet, so there is
        nothing to update.
        """
        return ((rate + t) / (rate + 2 * t)) ** (shape + 1)


class censored_posterior:
    def right_one_person_at_a_time(shape, rate, waits, caught):
        for wait, got_one in zip(waits, caught, strict=True):
            rate += wait
            if got_one:
                shape += 1
        return shape, rate

    def right_by_two_groups(shape, rate, waits, caught):
        return shape + len(waits[caught]), rate + waits[caught].sum() + waits[~caught].sum()

    def all_counted_as_taxis(shape, rate, waits, caught):
        return shape + len(waits), rate + waits.sum()

    def walkers_dropped(shape, rate, waits, caught):
        return shape + caught.sum(), rate + waits[caught].sum()

    def walkers_counted(shape, rate, waits, caught):
        return shape + (~caught).sum(), rate + waits.sum()

    def walkers_counted_without_time(shape, rate, waits, caught):
        return shape + len(waits), rate + waits[caught].sum()

    def power_as_shape(shape, rate, waits, caught):
        return shape + caught.sum() - 1, rate + waits.sum()

    def no_taxis_counted(shape, rate, waits, caught):
        return shape + sum(got_one is True for got_one in caught), rate + waits.sum()

    def only_walkers_time(shape, rate, waits, caught):
        """Your rate parameter adds only the minutes of those who left. Everyone's minutes count."""
        return shape + np.sum(caught), rate + np.sum(waits[~caught])

    def count_and_time_swapped(shape, rate, waits, caught):
        """You have added minutes to the shape and taxis to the rate parameter. It goes the other way round."""
        return shape + np.sum(waits), rate + np.sum(caught)

    def prior_left_out(shape, rate, waits, caught):
        """These values come from the data alone. The prior's earlier waits count too."""
        return caught.sum(), waits.sum()

    def only_walkers(shape, rate, waits, caught):
        """Your posterior uses only the people who left. `caught` is True for those who got a taxi, and both kinds of
        person are evidence.
        """
        return shape + (~caught).sum(), rate + waits[~caught].sum()

    def walkers_time_subtracted(shape, rate, waits, caught):
        """Your rate parameter falls with the minutes of those who left. Their factor of the likelihood has a minus
        sign in its exponent, like everyone's.
        """
        return shape + caught.sum(), rate + waits[caught].sum() - waits[~caught].sum()

    def share_for_count(shape, rate, waits, caught):
        """Your shape grows by the share of people who caught a taxi. Each taxi contributes a factor of λ of its own."""
        return shape + caught.mean(), rate + waits.sum()

    def mean_added(shape, rate, waits, caught):
        """Your rate parameter grows by the mean wait, but it keeps track of all the time spent waiting."""
        return shape + caught.sum(), rate + waits.mean()


class prob_busier:
    def right_on_a_grid(shape_a, rate_a, shape_b, rate_b):
        rates, masses = _on_a_grid(shape_b, rate_b)
        return _gamma(shape_a, rate_a).sf(rates) @ masses

    def right_by_averaging_over_b(shape_a, rate_a, shape_b, rate_b):
        a, b = _gamma(shape_a, rate_a), _gamma(shape_b, rate_b)
        return integrate.quad(lambda x: a.sf(x) * b.pdf(x), 0, np.inf)[0]

    def right_by_averaging_over_a(shape_a, rate_a, shape_b, rate_b):
        a, b = _gamma(shape_a, rate_a), _gamma(shape_b, rate_b)
        grid = np.linspace(0, a.ppf(1 - 1e-9), 2001)
        return integrate.trapezoid(b.cdf(grid) * a.pdf(grid), grid)

    def right_by_f_distribution(shape_a, rate_a, shape_b, rate_b):
        return stats.f.sf((shape_b / rate_b) / (shape_a / rate_a), 2 * shape_a, 2 * shape_b)

    def right_by_simulation(shape_a, rate_a, shape_b, rate_b):
        rng = np.random.default_rng(0)
        return np.mean(rng.gamma(shape_a, 1 / rate_a, 200_000) > rng.gamma(shape_b, 1 / rate_b, 200_000))

    def other_way_round(shape_a, rate_a, shape_b, rate_b):
        return stats.beta.cdf(rate_a / (rate_a + rate_b), shape_a, shape_b)

    def b_plugged_in(shape_a, rate_a, shape_b, rate_b):
        return _gamma(shape_a, rate_a).sf(shape_b / rate_b)

    def a_plugged_in(shape_a, rate_a, shape_b, rate_b):
        return _gamma(shape_b, rate_b).cdf(shape_a / rate_a)

    def rate_as_scale(shape_a, rate_a, shape_b, rate_b):
        return stats.beta.sf(rate_b / (rate_a + rate_b), shape_a, shape_b)

    def normal_approximation(shape_a, rate_a, shape_b, rate_b):
        sd = np.sqrt(shape_a / rate_a**2 + shape_b / rate_b**2)
        return stats.norm.sf(0, shape_a / rate_a - shape_b / rate_b, sd)

    def means_compared(shape_a, rate_a, shape_b, rate_b):
        return float(shape_a / rate_a > shape_b / rate_b)

    def share_of_the_means(shape_a, rate_a, shape_b, rate_b):
        return (shape_a / rate_a) / (shape_a / rate_a + shape_b / rate_b)

    def densities_multiplied(shape_a, rate_a, shape_b, rate_b):
        """Your value integrates the product of the two densities. For a known λ_B you need an area under A's
        density, and not its height.
        """
        first, second = _gamma(shape_a, rate_a), _gamma(shape_b, rate_b)
        return integrate.quad(lambda lam: first.pdf(lam) * second.pdf(lam), 0, 3)[0]

    def density_left_out(shape_a, rate_a, shape_b, rate_b):
        """Your value integrates A's tail without weighting it by B's density, so it counts every λ_B as equally
        plausible.
        """
        return shape_a / rate_a

    def own_density(shape_a, rate_a, shape_b, rate_b):
        """Your value is one half in every case, as it is when a belief is compared with itself. Check that A and B
        each use their own parameters.
        """
        return 0.5

    def tails_multiplied(shape_a, rate_a, shape_b, rate_b):
        """Your value integrates the product of two areas. One factor should be an area, and the other the density
        that weights it.
        """
        first, second = _gamma(shape_a, rate_a), _gamma(shape_b, rate_b)
        rates = np.linspace(0, 3, 3001)
        return integrate.trapezoid(first.sf(rates) * second.cdf(rates), rates)

    def difference_of_means(shape_a, rate_a, shape_b, rate_b):
        """This is the difference between the two mean rates. The exercise asks how probable it is that the difference
        is positive.
        """
        return shape_a / rate_a - shape_b / rate_b

    def scale_left_out(shape_a, rate_a, shape_b, rate_b):
        """Your value does not depend on the rate parameters. Each Gamma has a scale of 1 unless you give it another."""
        return stats.beta.sf(0.5, shape_a, shape_b)
