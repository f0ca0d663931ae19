"""Other right answers to problem set 8, and the mistakes that its checks name."""

import itertools
import math
from statistics import NormalDist, stdev

import numpy as np
from scipy import integrate, optimize, special, stats


def _critical(alpha):
    return -special.ndtri(alpha / 2)


def _tails(effect, se, alpha):
    """The chances of a significant estimate below zero and above it."""
    return special.ndtr(-_critical(alpha) - effect / se), special.ndtr(effect / se - _critical(alpha))


def _power(effect, se, alpha):
    return sum(_tails(effect, se, alpha))


def _type_s(effect, se, alpha):
    return min(_tails(effect, se, alpha)) / _power(effect, se, alpha)


def _tail_integrals(effect, se, alpha):
    """The integral of the estimate's size times its density, over the lower tail and the upper one."""
    cutoff, density = _critical(alpha) * se, NormalDist(effect, se).pdf
    return [integrate.quad(lambda y: abs(y) * density(y), *ends)[0] for ends in [(-np.inf, -cutoff), (cutoff, np.inf)]]


def _exaggeration(effect, se, alpha):
    return sum(_tail_integrals(effect, se, alpha)) / _power(effect, se, alpha) / abs(effect)


def _beyond(factor, effect, se, alpha, side=1):
    """The chance of a significant estimate beyond factor times the truth, on the effect's side of zero or the other."""
    return special.ndtr((side * abs(effect) - max(_critical(alpha) * se, factor * abs(effect))) / se)


def _counted(effect, se, alpha):
    """Those of the lesson's 100,000 evenly spaced estimates that are significant, for a positive effect."""
    estimates = abs(effect) + se * special.ndtri((np.arange(100_000) + 0.5) / 100_000)
    return estimates[abs(estimates) > _critical(alpha) * se]


def _unrounded_size(effect, sd, target_power, alpha):
    return ((_critical(alpha) + special.ndtri(target_power)) * sd / effect) ** 2


def _successes(effect, ses, alpha):
    return stats.poisson_binom(_power(effect, ses, alpha))


def _conditional_mle(estimate, se, alpha, chance=_power):
    def loss(effect):
        return ((estimate - effect) / se) ** 2 / 2 + np.log(chance(effect, se, alpha))

    return optimize.minimize_scalar(loss, bracket=(estimate / 2, estimate)).x


class significance_cutoff:
    def right_by_sem(values, alpha):
        return stats.norm.interval(1 - alpha, scale=stats.sem(values))[1]

    def right_by_standard_library(values, alpha):
        return NormalDist().inv_cdf(1 - alpha / 2) * stdev(values.tolist()) / math.sqrt(len(values))

    def divisor_n(values, alpha):
        return _critical(alpha) * np.std(values) / np.sqrt(len(values))

    def variance_for_sd(values, alpha):
        return _critical(alpha) * np.var(values, ddof=1) / np.sqrt(len(values))

    def n_without_root(values, alpha):
        return _critical(alpha) * np.std(values, ddof=1) / len(values)

    def sd_for_se(values, alpha):
        return _critical(alpha) * np.std(values, ddof=1)

    def one_sided(values, alpha):
        return stats.norm.isf(alpha) * stats.sem(values)

    def always_5_percent(values, alpha):
        return 1.96 * stats.sem(values)

    def t_quantile(values, alpha):
        return stats.t.isf(alpha / 2, len(values) - 1) * stats.sem(values)

    def mean_added(values, alpha):
        """Your value is the top of a confidence interval around the mean. The cut-off is measured from zero, the
        value under the null.
        """
        return np.mean(values) + _critical(alpha) * stats.sem(values)

    def lower_quantile(values, alpha):
        """Your cut-off is negative, because the quantile at alpha/2 lies in the lower tail."""
        return -_critical(alpha) * stats.sem(values)

    def critical_value(values, alpha):
        """This is the critical value, which counts standard errors. The exercise asks for the units of the data."""
        return _critical(alpha)

    def standard_error(values, alpha):
        return stats.sem(values)

    def corrected_twice(values, alpha):
        return _critical(alpha) * np.std(values, ddof=1) / np.sqrt(len(values) - 1)

    def spread_of_the_sizes(values, alpha):
        return _critical(alpha) * stats.sem(np.abs(values))


class power:
    def right_by_quadrature(effect, se, alpha):
        cutoff = stats.norm.ppf(1 - alpha / 2, scale=se)
        return 1 - integrate.quad(NormalDist(effect, se).pdf, -cutoff, cutoff)[0]

    def right_by_folded_normal(effect, se, alpha):
        return stats.foldnorm.sf(_critical(alpha), abs(effect) / se)

    def upper_tail_only(effect, se, alpha):
        return _tails(effect, se, alpha)[1]

    def wrong_tail_left_out(effect, se, alpha):
        return max(_tails(effect, se, alpha))

    def type_ii(effect, se, alpha):
        return 1 - _power(effect, se, alpha)

    def under_the_null(effect, se, alpha):
        return _power(0, se, alpha)

    def one_sided(effect, se, alpha):
        return _power(effect, se, 2 * alpha)

    def always_5_percent(effect, se, alpha):
        return _power(effect, se, 0.05)

    def cutoff_unscaled(effect, se, alpha):
        return stats.norm.sf(_critical(alpha), effect, se) + stats.norm.cdf(-_critical(alpha), effect, se)

    def counted(effect, se, alpha):
        return len(_counted(effect, se, alpha)) / 100_000

    def lower_tail_reversed(effect, se, alpha):
        """Your lower tail is the area above the lower cut-off. The significant estimates there lie below it."""
        lower, upper = _tails(effect, se, alpha)
        return 1 - lower + upper

    def upper_tail_reversed(effect, se, alpha):
        """Your upper tail is the area below the upper cut-off. The significant estimates there lie above it."""
        lower, upper = _tails(effect, se, alpha)
        return lower + 1 - upper

    def tail_doubled(effect, se, alpha):
        """You double one tail. The two are equal only when the effect is zero."""
        return 2 * _tails(effect, se, alpha)[1]

    def effect_not_standardised(effect, se, alpha):
        """You compare `effect` itself with the critical value, which counts standard errors."""
        return _power(effect, 1, alpha)

    def negative_critical_value(effect, se, alpha):
        """Your result is above 1, as happens when the critical value is the lower quantile, which is negative. The
        two tails then overlap.
        """
        return 2 - _power(effect, se, alpha)

    def one_sided_test(effect, se, alpha):
        return _tails(effect, se, 2 * alpha)[1]

    def one_sided_towards_the_effect(effect, se, alpha):
        return max(_tails(effect, se, 2 * alpha))


class type_s:
    def right_by_smaller_tail(effect, se, alpha):
        return _type_s(effect, se, alpha)

    def right_by_quadrature(effect, se, alpha):
        cutoff, density = _critical(alpha) * se, NormalDist(effect, se).pdf
        below, above = integrate.quad(density, -np.inf, -cutoff)[0], integrate.quad(density, cutoff, np.inf)[0]
        return (below if effect > 0 else above) / (below + above)

    def among_all_studies(effect, se, alpha):
        return min(_tails(effect, se, alpha))

    def odds(effect, se, alpha):
        return min(_tails(effect, se, alpha)) / max(_tails(effect, se, alpha))

    def negative_is_wrong(effect, se, alpha):
        return _tails(effect, se, alpha)[0] / _power(effect, se, alpha)

    def significance_ignored(effect, se, alpha):
        return stats.norm.cdf(0, abs(effect), se)

    def complement(effect, se, alpha):
        return 1 - _type_s(effect, se, alpha)

    def one_sided(effect, se, alpha):
        return _type_s(effect, se, 2 * alpha)

    def always_5_percent(effect, se, alpha):
        return _type_s(effect, se, 0.05)

    def counted(effect, se, alpha):
        return np.mean(_counted(effect, se, alpha) < 0)

    def cutoff_unscaled(effect, se, alpha):
        """You compare the estimate itself with the critical value. That value counts standard errors, so the two are
        in different units.
        """
        estimate = stats.norm(abs(effect), se)
        wrong = estimate.cdf(-_critical(alpha))
        return wrong / (wrong + estimate.sf(_critical(alpha)))

    def all_wrong_signs_on_top(effect, se, alpha):
        """Your numerator holds every estimate of the wrong sign. It should hold only the significant ones."""
        return stats.norm.cdf(-abs(effect) / se) / _power(effect, se, alpha)

    def divided_by_alpha(effect, se, alpha):
        """You divide by `alpha`, which is the chance of significance only when there is no effect."""
        return min(_tails(effect, se, alpha)) / alpha

    def wrong_tail_under_the_null(effect, se, alpha):
        return alpha / 2 / _power(effect, se, alpha)

    def given_the_wrong_sign(effect, se, alpha):
        return min(_tails(effect, se, alpha)) / stats.norm.cdf(-abs(effect) / se)


class exaggeration:
    def right_by_quadrature(effect, se, alpha):
        return _exaggeration(effect, se, alpha)

    def right_by_truncated_normals(effect, se, alpha):
        c, delta = _critical(alpha), effect / se
        means = [stats.truncnorm.mean(*ends, effect, se) for ends in [(-np.inf, -c - delta), (c - delta, np.inf)]]
        return np.average(np.abs(means), weights=_tails(effect, se, alpha)) / abs(effect)

    def right_by_grid(effect, se, alpha):
        estimates = effect + se * np.linspace(-9, 9, 100_001)
        kept = estimates[abs(estimates) > _critical(alpha) * se]
        return np.average(abs(kept), weights=stats.norm.pdf(kept, effect, se)) / abs(effect)

    def tails_cancel(effect, se, alpha):
        below, above = _tail_integrals(effect, se, alpha)
        return (above - below) / _power(effect, se, alpha) / effect

    def all_studies(effect, se, alpha):
        return stats.foldnorm.mean(abs(effect) / se, scale=se) / abs(effect)

    def wrong_tail_left_out(effect, se, alpha):
        return max(_tail_integrals(effect, se, alpha)) / max(_tails(effect, se, alpha)) / abs(effect)

    def not_conditioned(effect, se, alpha):
        return sum(_tail_integrals(effect, se, alpha)) / abs(effect)

    def negative_ratio(effect, se, alpha):
        return sum(_tail_integrals(effect, se, alpha)) / _power(effect, se, alpha) / effect

    def overshoot_probability(effect, se, alpha):
        return _beyond(5, effect, se, alpha) / _power(effect, se, alpha)

    def always_5_percent(effect, se, alpha):
        return _exaggeration(effect, se, 0.05)

    def size_for_ratio(effect, se, alpha):
        return _exaggeration(effect, se, alpha) * abs(effect)

    def cutoff_for_mean(effect, se, alpha):
        """This is the cut-off as a multiple of the effect. Significant estimates lie beyond the cut-off, so their
        mean is larger.
        """
        return _critical(alpha) * se / abs(effect)

    def lower_mean_signed(effect, se, alpha):
        """In your lower tail the term with the effect has the wrong sign. The size of a negative estimate is minus
        the estimate.
        """
        c, delta = _critical(alpha), abs(effect) / se
        return 1 + (stats.norm.pdf(c - delta) + stats.norm.pdf(c + delta)) / _power(effect, se, alpha) / delta

    def one_sided(effect, se, alpha):
        """Your critical value leaves all of `alpha` in one tail. A two-sided test shares it between the two."""
        return _exaggeration(effect, se, 2 * alpha)

    def densities_not_scaled(effect, se, alpha):
        c, delta = _critical(alpha), abs(effect) / se
        wrong, right = _tails(abs(effect), se, alpha)
        total = abs(effect) * (right - wrong) + stats.norm.pdf(c - delta) + stats.norm.pdf(c + delta)
        return total / (right + wrong) / abs(effect)

    def tails_weighted_equally(effect, se, alpha):
        means = np.divide(_tail_integrals(effect, se, alpha), _tails(effect, se, alpha))
        return means.mean() / abs(effect)

    def tail_means_added(effect, se, alpha):
        means = np.divide(_tail_integrals(effect, se, alpha), _tails(effect, se, alpha))
        return means.sum() / abs(effect)

    def one_tail_on_top(effect, se, alpha):
        return max(_tail_integrals(effect, se, alpha)) / _power(effect, se, alpha) / abs(effect)

    def upper_tail_only(effect, se, alpha):
        return _tail_integrals(effect, se, alpha)[1] / _tails(effect, se, alpha)[1] / abs(effect)

    def cutoff_unscaled(effect, se, alpha):
        return _exaggeration(effect, se, 2 * stats.norm.sf(_critical(alpha) / se))

    def limits_not_standardised(effect, se, alpha):
        size, cutoff = abs(effect), _critical(alpha) * se
        means = [stats.truncnorm.mean(*ends, size, se) for ends in [(-np.inf, -cutoff), (cutoff, np.inf)]]
        return np.average(np.multiply(means, [-1, 1]), weights=_tails(size, se, alpha)) / size

    def centred_on_zero(effect, se, alpha):
        return sum(_tail_integrals(0, se, alpha)) / alpha / abs(effect)


class prob_overshoot:
    def right_by_smaller_event(factor, effect, se, alpha):
        estimate, cutoff = stats.norm(effect, se), _critical(alpha) * se
        if effect > 0:
            both = min(estimate.sf(cutoff), estimate.sf(factor * effect))
        else:
            both = min(estimate.cdf(-cutoff), estimate.cdf(factor * effect))
        return both / (1 - estimate.cdf(cutoff) + estimate.cdf(-cutoff))

    def right_by_quadrature(factor, effect, se, alpha):
        start = max(_critical(alpha) * se, factor * abs(effect))
        return integrate.quad(NormalDist(abs(effect), se).pdf, start, np.inf)[0] / _power(effect, se, alpha)

    def cutoff_ignored(factor, effect, se, alpha):
        return stats.norm.sf(factor * abs(effect), abs(effect), se) / _power(effect, se, alpha)

    def factor_ignored(factor, effect, se, alpha):
        return 1 - _type_s(effect, se, alpha)

    def among_all_studies(factor, effect, se, alpha):
        return _beyond(factor, effect, se, alpha)

    def either_sign(factor, effect, se, alpha):
        return sum(_beyond(factor, effect, se, alpha, side) for side in (1, -1)) / _power(effect, se, alpha)

    def given_right_sign(factor, effect, se, alpha):
        return _beyond(factor, effect, se, alpha) / max(_tails(effect, se, alpha))

    def upper_tail_always(factor, effect, se, alpha):
        return stats.norm.sf(max(_critical(alpha) * se, factor * effect), effect, se) / _power(effect, se, alpha)

    def always_5_percent(factor, effect, se, alpha):
        return _beyond(factor, effect, se, 0.05) / _power(effect, se, 0.05)

    def counted(factor, effect, se, alpha):
        return np.mean(_counted(effect, se, alpha) > factor * abs(effect))

    def nearer_bar(factor, effect, se, alpha):
        """You count the estimates that pass either bar. To meet both conditions, one must pass the further bar."""
        bar = min(_critical(alpha) * se, factor * abs(effect))
        return stats.norm.sf(bar, abs(effect), se) / _power(effect, se, alpha)

    def one_sided(factor, effect, se, alpha):
        """Your critical value leaves all of `alpha` in one tail. A two-sided test shares it between the two."""
        c, delta = _critical(2 * alpha), abs(effect) / se
        return stats.norm.sf(max(c, factor * delta) - delta) / _power(effect, se, 2 * alpha)

    def centred_on_zero(factor, effect, se, alpha):
        """Your numerator is a tail of a distribution centred on zero. The estimate is centred on the true effect."""
        return stats.norm.sf(max(_critical(alpha), factor * abs(effect) / se)) / _power(effect, se, alpha)

    def significance_ignored(factor, effect, se, alpha):
        return stats.norm.sf(factor * abs(effect), abs(effect), se)

    def multiple_of_the_cutoff(factor, effect, se, alpha):
        return stats.norm.sf(factor * _critical(alpha) * se, abs(effect), se) / _power(effect, se, alpha)

    def bar_in_mixed_units(factor, effect, se, alpha):
        bar = max(_critical(alpha), factor * abs(effect))
        return stats.norm.sf(bar, abs(effect), se) / _power(effect, se, alpha)

    def only_the_bar_reflected(factor, effect, se, alpha):
        return _beyond(factor, effect, se, alpha, side=np.sign(effect)) / _power(effect, se, alpha)

    def conditions_multiplied(factor, effect, se, alpha):
        beyond = stats.norm.sf(factor * abs(effect), abs(effect), se)
        return beyond * max(_tails(effect, se, alpha)) / _power(effect, se, alpha)


class sample_size:
    def right_by_counting_up(effect, sd, target_power, alpha):
        return next(n for n in itertools.count(1) if _power(effect, sd / math.sqrt(n), alpha) >= target_power)

    def right_by_root_finding(effect, sd, target_power, alpha):
        return np.ceil(optimize.brentq(lambda n: _power(effect, sd / np.sqrt(n), alpha) - target_power, 1e-6, 1e6))

    def rounded_down(effect, sd, target_power, alpha):
        return int(_unrounded_size(effect, sd, target_power, alpha))

    def rounded_to_nearest(effect, sd, target_power, alpha):
        return round(_unrounded_size(effect, sd, target_power, alpha))

    def no_power_term(effect, sd, target_power, alpha):
        return math.ceil((_critical(alpha) * sd / effect) ** 2)

    def one_sided(effect, sd, target_power, alpha):
        return math.ceil(_unrounded_size(effect, sd, target_power, 2 * alpha))

    def not_squared(effect, sd, target_power, alpha):
        return math.ceil(math.sqrt(_unrounded_size(effect, sd, target_power, alpha)))

    def power_quantile_negated(effect, sd, target_power, alpha):
        return math.ceil(_unrounded_size(effect, sd, 1 - target_power, alpha))

    def always_2_point_8(effect, sd, target_power, alpha):
        return math.ceil((2.8 * sd / effect) ** 2)

    def not_whole(effect, sd, target_power, alpha):
        return _unrounded_size(effect, sd, target_power, alpha)

    def power_for_quantile(effect, sd, target_power, alpha):
        """You add `target_power` itself to the critical value. It is a probability, and needs turning into a normal
        quantile first.
        """
        return math.ceil(((_critical(alpha) + target_power) * sd / effect) ** 2)

    def two_groups(effect, sd, target_power, alpha):
        """Your sample is twice as large as it need be, as in the formula for comparing two groups. This study has
        one mean.
        """
        return math.ceil(2 * _unrounded_size(effect, sd, target_power, alpha))

    def power_two_sided(effect, sd, target_power, alpha):
        """Your quantile for the power is two-sided. Only `alpha` is shared between two tails."""
        return math.ceil(_unrounded_size(effect, sd, (1 + target_power) / 2, alpha))

    def ratio_inverted(effect, sd, target_power, alpha):
        """Your sample grows with the effect and shrinks with the SD. Larger effects are easier to detect."""
        return math.ceil(_unrounded_size(sd, effect, target_power, alpha))

    def sd_not_squared(effect, sd, target_power, alpha):
        """Your sample grows in proportion to `sd`. The SD is squared along with the rest."""
        return math.ceil(_unrounded_size(effect, math.sqrt(sd), target_power, alpha))

    def quantiles_squared_apart(effect, sd, target_power, alpha):
        squares = _critical(alpha) ** 2 + special.ndtri(target_power) ** 2
        return math.ceil(squares * (sd / effect) ** 2)

    def one_too_many(effect, sd, target_power, alpha):
        return math.ceil(_unrounded_size(effect, sd, target_power, alpha)) + 1

    def rounded_before_squaring(effect, sd, target_power, alpha):
        return math.ceil(math.sqrt(_unrounded_size(effect, sd, target_power, alpha))) ** 2


class prob_enough_successes:
    def right_by_enumeration(count, effect, ses, alpha):
        powers = _power(effect, ses, alpha)
        patterns = itertools.product([False, True], repeat=len(ses))
        return sum(np.where(pattern, powers, 1 - powers).prod() for pattern in patterns if sum(pattern) >= count)

    def right_by_poisson_binomial(count, effect, ses, alpha):
        return _successes(effect, ses, alpha).sf(count - 1)

    def average_power(count, effect, ses, alpha):
        return stats.binom.sf(count - 1, len(ses), _power(effect, ses, alpha).mean())

    def average_se(count, effect, ses, alpha):
        return stats.binom.sf(count - 1, len(ses), _power(effect, ses.mean(), alpha))

    def exactly(count, effect, ses, alpha):
        return _successes(effect, ses, alpha).pmf(count)

    def more_than(count, effect, ses, alpha):
        return _successes(effect, ses, alpha).sf(count)

    def at_most(count, effect, ses, alpha):
        return _successes(effect, ses, alpha).cdf(count)

    def all_succeed(count, effect, ses, alpha):
        return _power(effect, ses, alpha).prod()

    def wrong_tail_left_out(count, effect, ses, alpha):
        return stats.poisson_binom(_tails(abs(effect), ses, alpha)[1]).sf(count - 1)

    def always_5_percent(count, effect, ses, alpha):
        return _successes(effect, ses, 0.05).sf(count - 1)

    def one_sided(count, effect, ses, alpha):
        """Your critical value leaves all of `alpha` in one tail. A two-sided test shares it between the two."""
        return _successes(effect, ses, 2 * alpha).sf(count - 1)

    def upper_tail_only(count, effect, ses, alpha):
        """You count only significant estimates above zero. Those below the lower cut-off are significant too."""
        chances = [1]
        for se in ses:
            upper = _tails(effect, se, alpha)[1]
            chances = np.convolve(chances, [1 - upper, upper])
        return np.sum(chances[count:])

    def failures_left_out(count, effect, ses, alpha):
        """Your patterns multiply only the chances of the successes. Each failure has a probability too."""
        totals = [1]
        for se in ses:
            totals = np.convolve(totals, [1, _power(effect, se, alpha)])
        return np.sum(totals[count:])

    def new_chances_reused(count, effect, ses, alpha):
        chances = np.zeros(len(ses) + 1)
        chances[0] = 1
        for success in _power(effect, ses, alpha):
            chances[0] *= 1 - success
            for k in range(1, len(chances)):
                chances[k] = chances[k] * (1 - success) + chances[k - 1] * success
        return chances[count:].sum()

    def failures_counted(count, effect, ses, alpha):
        return _successes(effect, ses, alpha).cdf(len(ses) - count)

    def expected_number(count, effect, ses, alpha):
        return _power(effect, ses, alpha).sum()

    def one_pattern_only(count, effect, ses, alpha):
        return _power(effect, ses, alpha)[:count].prod()

    def cutoff_unscaled(count, effect, ses, alpha):
        return _successes(effect, ses, 2 * stats.norm.sf(_critical(alpha) / ses)).sf(count - 1)


def _filtered_loss(effect, estimate, se, alpha):
    return np.log(_power(effect, se, alpha)) - stats.norm.logpdf(estimate, effect, se)


class corrected_estimate:
    def right_by_bfgs(estimate, se, alpha):
        return optimize.minimize(_filtered_loss, estimate, args=(estimate, se, alpha)).x

    def right_by_nelder_mead(estimate, se, alpha):
        return optimize.minimize(_filtered_loss, 0, args=(estimate, se, alpha), method="Nelder-Mead").x[0]

    def right_by_bounded_likelihood(estimate, se, alpha):
        def loss(effect):
            return -stats.norm.pdf(estimate, effect, se) / _power(effect, se, alpha)

        return optimize.minimize_scalar(loss, bounds=sorted([0, estimate])).x

    def right_by_grid(estimate, se, alpha):
        effects = np.linspace(0, estimate, 1000)
        return effects[np.argmin(_filtered_loss(effects, estimate, se, alpha))]

    def uncorrected(estimate, se, alpha):
        return estimate

    def divided_by_exaggeration(estimate, se, alpha):
        return estimate / _exaggeration(estimate, se, alpha)

    def multiplied_by_power(estimate, se, alpha):
        return _conditional_mle(estimate, se, alpha, lambda *design: 1 / _power(*design))

    def one_tail_only(estimate, se, alpha):
        return _conditional_mle(estimate, se, alpha, lambda *design: _tails(*design)[int(estimate > 0)])

    def in_standard_errors(estimate, se, alpha):
        return _conditional_mle(estimate / se, 1, alpha)

    def sign_lost(estimate, se, alpha):
        return _conditional_mle(abs(estimate), se, alpha)

    def one_sided(estimate, se, alpha):
        return _conditional_mle(estimate, se, 2 * alpha)

    def always_5_percent(estimate, se, alpha):
        return _conditional_mle(estimate, se, 0.05)

    def power_not_logged(estimate, se, alpha):
        """Your value results when the power itself is subtracted from the log density. It needs a log too."""
        return _conditional_mle(estimate, se, alpha, lambda *design: np.exp(_power(*design)))

    def height_of_the_peak(estimate, se, alpha):
        return _filtered_loss(_conditional_mle(estimate, se, alpha), estimate, se, alpha)

    def scaled_by_power(estimate, se, alpha):
        return estimate * _power(estimate, se, alpha)
