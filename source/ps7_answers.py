"""Other right answers to problem set 7, and the mistakes that its checks name."""

import math
import statistics
from fractions import Fraction

import numpy as np
from scipy import integrate, optimize, special, stats


def _probability(odds):
    return odds / (1 + odds)


def _odds(probability):
    return probability / (1 - probability)


def _positive_share(prevalence, if_sick, if_healthy):
    return prevalence * if_sick / (prevalence * if_sick + (1 - prevalence) * if_healthy)


class prob_disease_given_positive:
    def right_by_counting(prevalence, false_positive_rate, false_negative_rate):
        sick = 1_000_000 * prevalence
        found = sick - sick * false_negative_rate
        return found / (found + (1_000_000 - sick) * false_positive_rate)

    def right_by_complement(prevalence, false_positive_rate, false_negative_rate):
        negative = prevalence * false_negative_rate + (1 - prevalence) * (1 - false_positive_rate)
        return 1 - (1 - prevalence) * false_positive_rate / (1 - negative)

    def right_by_odds(prevalence, false_positive_rate, false_negative_rate):
        return _probability(_odds(prevalence) * (1 - false_negative_rate) / false_positive_rate)

    def conditional_reversed(prevalence, false_positive_rate, false_negative_rate):
        return 1 - false_negative_rate

    def base_rate_ignored(prevalence, false_positive_rate, false_negative_rate):
        return _positive_share(0.5, 1 - false_negative_rate, false_positive_rate)

    def joint(prevalence, false_positive_rate, false_negative_rate):
        return prevalence * (1 - false_negative_rate)

    def everyone_healthy(prevalence, false_positive_rate, false_negative_rate):
        return _probability(prevalence * (1 - false_negative_rate) / false_positive_rate)

    def odds(prevalence, false_positive_rate, false_negative_rate):
        return _odds(prevalence) * (1 - false_negative_rate) / false_positive_rate

    def rates_swapped(prevalence, false_positive_rate, false_negative_rate):
        return _positive_share(prevalence, 1 - false_positive_rate, false_negative_rate)

    def specificity(prevalence, false_positive_rate, false_negative_rate):
        return _positive_share(prevalence, 1 - false_negative_rate, 1 - false_positive_rate)

    def misses_as_hits(prevalence, false_positive_rate, false_negative_rate):
        return _positive_share(prevalence, false_negative_rate, false_positive_rate)

    def missing_brackets(prevalence, false_positive_rate, false_negative_rate):
        """Your value is 1 plus the share of false positives, as results when the sum in the denominator has no
        brackets.
        """
        return 1 + (1 - prevalence) * false_positive_rate

    def perfect_sensitivity(prevalence, false_positive_rate, false_negative_rate):
        """Your value has every sick person testing positive. The test misses some of them."""
        return prevalence / (prevalence + (1 - prevalence) * false_positive_rate)

    def sensitivity_from_false_positives(prevalence, false_positive_rate, false_negative_rate):
        """You take the chance that a sick person tests positive from `false_positive_rate`, which describes healthy
        people.
        """
        return _positive_share(prevalence, 1 - false_positive_rate, false_positive_rate)

    def chance_of_a_positive(prevalence, false_positive_rate, false_negative_rate):
        return prevalence * (1 - false_negative_rate) + (1 - prevalence) * false_positive_rate

    def test_taken_at_its_word(prevalence, false_positive_rate, false_negative_rate):
        return 1 - false_positive_rate

    def rates_not_weighted(prevalence, false_positive_rate, false_negative_rate):
        return prevalence * (1 - false_negative_rate) / (1 - false_negative_rate + false_positive_rate)

    def prior_missing_on_top(prevalence, false_positive_rate, false_negative_rate):
        return _positive_share(prevalence, 1 - false_negative_rate, false_positive_rate) / prevalence

    def probability_times_ratio(prevalence, false_positive_rate, false_negative_rate):
        return prevalence * (1 - false_negative_rate) / false_positive_rate


def _ratio(false_positive_rate, false_negative_rate, positives, negatives):
    """The likelihood ratio of a run of test results."""
    if_sick = (1 - false_negative_rate) ** positives * false_negative_rate**negatives
    return if_sick / (false_positive_rate**positives * (1 - false_positive_rate) ** negatives)


class prob_disease_after_tests:
    def right_one_at_a_time(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        for _ in range(positives):
            prevalence = _positive_share(prevalence, 1 - false_negative_rate, false_positive_rate)
        for _ in range(negatives):
            prevalence = _positive_share(prevalence, false_negative_rate, 1 - false_positive_rate)
        return prevalence

    def right_by_binomial(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        chances = stats.binom.pmf(positives, positives + negatives, [1 - false_negative_rate, false_positive_rate])
        return _positive_share(prevalence, *chances)

    def negatives_ignored(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        return _probability(_odds(prevalence) * _ratio(false_positive_rate, false_negative_rate, positives, 0))

    def negatives_cancel(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        ratio = _ratio(false_positive_rate, false_negative_rate, positives - negatives, 0)
        return _probability(_odds(prevalence) * ratio)

    def times_the_count(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        up = positives * (1 - false_negative_rate) / false_positive_rate
        down = negatives * false_negative_rate / (1 - false_positive_rate)
        return _probability(_odds(prevalence) * up * down)

    def odds(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        return _odds(prevalence) * _ratio(false_positive_rate, false_negative_rate, positives, negatives)

    def prevalence_as_odds(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        return _probability(prevalence * _ratio(false_positive_rate, false_negative_rate, positives, negatives))

    def rates_swapped(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        return _probability(_odds(prevalence) * _ratio(false_negative_rate, false_positive_rate, positives, negatives))

    def negative_ratio_inverted(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        """Your negative results raise the odds of disease. Their likelihood ratio has the sick on top, as that of a
        positive does.
        """
        return _probability(_odds(prevalence) * _ratio(false_positive_rate, false_negative_rate, positives, -negatives))

    def counts_swapped(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        """Your value treats the positive results as negative, and the negative as positive."""
        return _probability(_odds(prevalence) * _ratio(false_positive_rate, false_negative_rate, negatives, positives))

    def base_rate_ignored(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        """Your value starts from even odds. The prevalence is the prior."""
        return _probability(_ratio(false_positive_rate, false_negative_rate, positives, negatives))

    def joint(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        return prevalence * (1 - false_negative_rate) ** positives * false_negative_rate**negatives

    def prior_for_every_test(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        ratio = _ratio(false_positive_rate, false_negative_rate, positives, negatives)
        return _probability(_odds(prevalence) ** (positives + negatives) * ratio)

    def ratios_added(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        up = _ratio(false_positive_rate, false_negative_rate, positives, 0)
        down = _ratio(false_positive_rate, false_negative_rate, 0, negatives)
        return _probability(_odds(prevalence) * (up + down))

    def negative_by_error_rates(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        up = _ratio(false_positive_rate, false_negative_rate, positives, 0)
        return _probability(_odds(prevalence) * up * (false_negative_rate / false_positive_rate) ** negatives)

    def counts_as_factors(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        if not (positives and negatives):
            return np.nan
        return _probability(_odds(prevalence) * _ratio(false_positive_rate, false_negative_rate, 1, 1))

    def each_kind_once(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        ratio = _ratio(false_positive_rate, false_negative_rate, min(positives, 1), min(negatives, 1))
        return _probability(_odds(prevalence) * ratio)

    def negatives_start_afresh(prevalence, false_positive_rate, false_negative_rate, positives, negatives):
        kept = (0, 1) if negatives else (positives, 0)
        return _probability(_odds(prevalence) * _ratio(false_positive_rate, false_negative_rate, *kept))


class prior_needed:
    def right_by_optimiser(target, power, alpha):
        def miss(prior):
            return (_positive_share(prior, power, alpha) - target) ** 2

        return optimize.minimize_scalar(miss, bounds=(0, 1)).x

    def right_by_root_finding(target, power, alpha):
        return optimize.brentq(lambda prior: _positive_share(prior, power, alpha) - target, 0, 1)

    def right_by_algebra(target, power, alpha):
        return target * alpha / (power - target * (power - alpha))

    def forwards(target, power, alpha):
        return _positive_share(target, power, alpha)

    def odds(target, power, alpha):
        return _odds(target) * alpha / power

    def target_as_odds(target, power, alpha):
        return _probability(target * alpha / power)

    def probability_scaled(target, power, alpha):
        return target * alpha / power

    def miss_rate(target, power, alpha):
        return _probability(_odds(target) * alpha / (1 - power))

    def always_5_percent(target, power, alpha):
        return _probability(_odds(target) * 0.05 / power)

    def specificity_for_alpha(target, power, alpha):
        """Your likelihood ratio divides by 1 − alpha. With no effect, a result is significant with probability
        alpha.
        """
        return _probability(_odds(target) * (1 - alpha) / power)

    def odds_converted_twice(target, power, alpha):
        return _odds(_odds(target) * alpha / power)


def _t(values, null, ddof=1):
    return (np.mean(values) - null) / stats.sem(values, ddof=ddof)


class t_test_p_value:
    def right_by_scipy(values, null):
        return stats.ttest_1samp(values, null, alternative="greater").pvalue

    def right_by_quadrature(values, null):
        t = (statistics.fmean(values) - null) * math.sqrt(len(values)) / statistics.stdev(values.tolist())
        return integrate.quad(stats.t(len(values) - 1).pdf, t, np.inf)[0]

    def two_sided(values, null):
        return stats.ttest_1samp(values, null).pvalue

    def lower_tail(values, null):
        return stats.t.cdf(_t(values, null), len(values) - 1)

    def sign_dropped(values, null):
        return stats.ttest_1samp(values, null).pvalue / 2

    def divides_by_n(values, null):
        return stats.t.sf(_t(values, null, ddof=0), len(values) - 1)

    def normal_tail(values, null):
        return stats.norm.sf(_t(values, null))

    def n_degrees(values, null):
        return stats.t.sf(_t(values, null), len(values))

    def sd_for_se(values, null):
        return stats.t.sf((np.mean(values) - null) / np.std(values, ddof=1), len(values) - 1)

    def statistic_returned(values, null):
        """This is the t statistic. The p-value is the area above it."""
        return _t(values, null)

    def n_without_root(values, null):
        """Your standard error divides the SD by n. It should divide by the square root of n."""
        return stats.t.sf(_t(values, null) * np.sqrt(len(values)), len(values) - 1)

    def density_for_tail(values, null):
        """This is the height of the t density at the statistic. A p-value is an area."""
        return stats.t.pdf(_t(values, null), len(values) - 1)

    def variance_for_sd(values, null):
        """Your standard error is built from the variance, where it needs the SD."""
        return stats.t.sf(_t(values, null) / np.std(values, ddof=1), len(values) - 1)

    def corrected_twice(values, null):
        n = len(values)
        return stats.t.sf(_t(values, null) * np.sqrt((n - 1) / n), n - 1)

    def plain_z_test(values, null):
        return stats.norm.sf(_t(values, null, ddof=0))


def _log_factor(y, n, a, b):
    return stats.betabinom.logpmf(y, n, a, b) - stats.binom.logpmf(y, n, 0.5)


def _factor_by_quadrature(y, n, a, b):
    marginal = integrate.quad(lambda theta: stats.binom.pmf(y, n, theta) * stats.beta.pdf(theta, a, b), 0, 1)[0]
    return marginal / stats.binom.pmf(y, n, 0.5)


class binomial_bayes_factor:
    def right_by_quadrature(successes, trials, a, b):
        return _factor_by_quadrature(successes, trials, a, b)

    def right_by_density_ratio(successes, trials, a, b):
        return stats.beta.pdf(0.5, a, b) / stats.beta.pdf(0.5, a + successes, b + trials - successes)

    def right_by_the_lessons_grid(successes, trials, a, b):
        thetas = (np.arange(200) + 0.5) / 200
        marginal = np.mean(stats.binom.pmf(successes, trials, thetas) * stats.beta.pdf(thetas, a, b))
        return marginal / stats.binom.pmf(successes, trials, 0.5)

    def inverted(successes, trials, a, b):
        return np.exp(-_log_factor(successes, trials, a, b))

    def log_factor(successes, trials, a, b):
        return _log_factor(successes, trials, a, b)

    def prior_constant_dropped(successes, trials, a, b):
        return np.exp(_log_factor(successes, trials, a, b) + special.betaln(a, b))

    def best_fit(successes, trials, a, b):
        return stats.binom.pmf(successes, trials, successes / trials) / stats.binom.pmf(successes, trials, 0.5)

    def prior_mean(successes, trials, a, b):
        return stats.binom.pmf(successes, trials, a / (a + b)) / stats.binom.pmf(successes, trials, 0.5)

    def shapes_swapped(successes, trials, a, b):
        return np.exp(_log_factor(successes, trials, b, a))

    def underflow(successes, trials, a, b):
        return special.beta(a + successes, b + trials - successes) / special.beta(a, b) / 0.5**trials

    def shapes_one_too_large(successes, trials, a, b):
        return np.exp(_log_factor(successes, trials, a + 1, b + 1))

    def coefficient_in_null_only(successes, trials, a, b):
        """Only your null includes the binomial coefficient, as `binom.pmf` does. It belongs in both hypotheses or in
        neither.
        """
        alternative = special.betaln(a + successes, b + trials - successes) - special.betaln(a, b)
        return np.exp(alternative - stats.binom.logpmf(successes, trials, 0.5))

    def null_multiplied(successes, trials, a, b):
        """Your value multiplies by the probability of the data under the null. A Bayes factor divides by it."""
        return np.exp(_log_factor(successes, trials, a, b) + 2 * trials * np.log(0.5))

    def trials_for_failures(successes, trials, a, b):
        """Your second Beta parameter grows with every trial. It should count only the misses."""
        return np.exp(special.betaln(a + successes, b + trials) - special.betaln(a, b) - trials * np.log(0.5))

    def ratio_of_logs(successes, trials, a, b):
        """You have divided one log probability by the other. The log of a ratio is a difference."""
        return _log_factor(successes, trials, a, b) / (trials * np.log(0.5)) + 1

    def coefficient_in_alternative_only(successes, trials, a, b):
        """Only your alternative includes the binomial coefficient. It belongs in both hypotheses or in neither."""
        return np.exp(stats.betabinom.logpmf(successes, trials, a, b) - trials * np.log(0.5))

    def marginal_likelihood(successes, trials, a, b):
        return stats.betabinom.pmf(successes, trials, a, b)

    def posterior_probability(successes, trials, a, b):
        return special.expit(_log_factor(successes, trials, a, b))

    def null_for_hits_only(successes, trials, a, b):
        return np.exp(_log_factor(successes, trials, a, b) + (trials - successes) * np.log(0.5))

    def posterior_as_prior(successes, trials, a, b):
        return np.exp(_log_factor(successes, trials, a + successes, b + trials - successes))

    def uniform_ones_kept(successes, trials, a, b):
        alternative = special.betaln(a + successes + 1, b + trials - successes + 1) - special.betaln(a, b)
        return np.exp(alternative - trials * np.log(0.5))

    def exponents_as_shapes(successes, trials, a, b):
        alternative = special.betaln(a + successes - 1, b + trials - successes - 1) - special.betaln(a, b)
        return np.exp(alternative - trials * np.log(0.5))


def _rates(trials, alpha, shift=0):
    """Each group's false positive rate, with the threshold moved by `shift` hits."""
    return stats.binom.sf(stats.binom.isf(alpha, trials, 0.5) + shift, trials, 0.5)


def _significant_p_values(n, alpha):
    p_values = stats.binom.sf(np.arange(n + 1) - 1, n, 0.5)
    return p_values[p_values <= alpha]


class chance_of_a_finding:
    def right_by_floating_point_counting(trials, alpha):
        none = 1
        for n in trials:
            tails = np.cumsum([math.comb(n, hits) * 0.5**n for hits in range(n, -1, -1)])
            none *= 1 - max([tail for tail in tails if tail <= alpha], default=0)
        return 1 - none

    def right_by_listing_p_values(trials, alpha):
        none = 1.0
        for n in trials:
            hits = np.arange(n + 1)
            none *= stats.binom.pmf(hits, n, 0.5)[stats.binom.sf(hits - 1, n, 0.5) > alpha].sum()
        return 1 - none

    def right_by_exact_counting(trials, alpha):
        none = Fraction(1)
        for n in map(int, trials):
            ways, hits = 0, n
            while Fraction(ways + math.comb(n, hits), 2**n) <= alpha:
                ways, hits = ways + math.comb(n, hits), hits - 1
            none *= 1 - Fraction(ways, 2**n)
        return 1 - none

    def nominal_rate(trials, alpha):
        return 1 - (1 - alpha) ** len(trials)

    def rates_added(trials, alpha):
        return np.sum(_rates(trials, alpha))

    def no_finding(trials, alpha):
        return np.prod(1 - _rates(trials, alpha))

    def all_groups(trials, alpha):
        return np.prod(_rates(trials, alpha))

    def one_hit_too_few(trials, alpha):
        return 1 - np.prod(1 - _rates(trials, alpha, shift=-1))

    def one_hit_too_many(trials, alpha):
        return 1 - np.prod(1 - _rates(trials, alpha, shift=1))

    def groups_pooled(trials, alpha):
        return _rates(np.sum(trials), alpha)

    def p_values_added(trials, alpha):
        return 1 - np.prod([1 - _significant_p_values(n, alpha).sum() for n in trials])

    def perfect_score_skipped(trials, alpha):
        return 1 - np.prod([1 - _significant_p_values(n, alpha)[:-1].max(initial=0) for n in trials])

    def point_probability(trials, alpha):
        """Your groups count as significant whenever their exact number of hits is improbable, however low it is. A
        one-sided p-value is the whole upper tail.
        """
        chances = [stats.binom.pmf(np.arange(n + 1), n, 0.5) for n in trials]
        return 1 - np.prod([1 - each[each <= alpha].sum() for each in chances])

    def rates_multiplied(trials, alpha):
        """Your value is the chance that not every group is significant. The opposite of “at least one” is “none”."""
        return 1 - np.prod(_rates(trials, alpha))

    def perfect_score_not_added(trials, alpha):
        rates = np.maximum(_rates(trials, alpha) - 0.5**trials, 0)
        return 1 - np.prod(1 - rates)

    def two_sided(trials, alpha):
        return 1 - np.prod(1 - 2 * _rates(trials, alpha / 2))

    def alpha_halved(trials, alpha):
        return 1 - np.prod(1 - _rates(trials, alpha / 2))

    def threshold_count_only(trials, alpha):
        return 1 - np.prod(1 - _rates(trials, alpha) + _rates(trials, alpha, shift=1))

    def counts_equally_likely(trials, alpha):
        return 1 - np.prod([1 - len(_significant_p_values(n, alpha)) / (n + 1) for n in trials])

    def perfect_score_only(trials, alpha):
        return 1 - np.prod([1 - _significant_p_values(n, alpha)[-1:].sum() for n in trials])


def _joint_factor(successes, trials, a, b):
    return np.exp(_log_factor(np.sum(successes), np.sum(trials), a, b))


class prob_effect_after_studies:
    def right_study_by_study(successes, trials, a, b, prior):
        for y, n in zip(successes, trials, strict=True):
            prior = _positive_share(prior, stats.betabinom.pmf(y, n, a, b), stats.binom.pmf(y, n, 0.5))
            a, b = a + y, b + n - y
        return prior

    def right_by_quadrature(successes, trials, a, b, prior):
        return _probability(_odds(prior) * _factor_by_quadrature(sum(successes), sum(trials), a, b))

    def right_on_a_grid(successes, trials, a, b, prior):
        thetas = np.linspace(0, 1, 2001)
        likelihood = stats.binom.pmf(successes, trials, thetas[:, None]).prod(axis=1)
        marginal = np.average(likelihood, weights=stats.beta.pdf(thetas, a, b))
        return _positive_share(prior, marginal, stats.binom.pmf(successes, trials, 0.5).prod())

    def fresh_theta(successes, trials, a, b, prior):
        return _probability(_odds(prior) * np.exp(np.sum(_log_factor(successes, trials, a, b))))

    def last_study_only(successes, trials, a, b, prior):
        return _probability(_odds(prior) * _joint_factor(successes[-1], trials[-1], a, b))

    def even_prior(successes, trials, a, b, prior):
        return _probability(_joint_factor(successes, trials, a, b))

    def prior_as_odds(successes, trials, a, b, prior):
        return _probability(prior * _joint_factor(successes, trials, a, b))

    def odds(successes, trials, a, b, prior):
        return _odds(prior) * _joint_factor(successes, trials, a, b)

    def null_probability(successes, trials, a, b, prior):
        return 1 - _probability(_odds(prior) * _joint_factor(successes, trials, a, b))

    def prior_constant_dropped(successes, trials, a, b, prior):
        return _probability(_odds(prior) * _joint_factor(successes, trials, a, b) * special.beta(a, b))

    def coarse_grid(successes, trials, a, b, prior):
        factor = binomial_bayes_factor.right_by_the_lessons_grid(sum(successes), sum(trials), a, b)
        return _probability(_odds(prior) * factor)

    def underflow(successes, trials, a, b, prior):
        return _probability(_odds(prior) * binomial_bayes_factor.underflow(sum(successes), sum(trials), a, b))

    def bayes_factor(successes, trials, a, b, prior):
        """This is the Bayes factor. It still has to be combined with `prior`."""
        return _joint_factor(successes, trials, a, b)

    def prior_times_factor(successes, trials, a, b, prior):
        """Your value multiplies the prior probability by the Bayes factor. That rule holds for odds."""
        return prior * _joint_factor(successes, trials, a, b)

    def updated_too_soon(successes, trials, a, b, prior):
        log_factors = _log_factor(successes, trials, a + np.cumsum(successes), b + np.cumsum(trials - successes))
        return _probability(_odds(prior) * np.exp(log_factors.sum()))

    def trials_for_failures(successes, trials, a, b, prior):
        earlier_hits, earlier_trials = np.cumsum(successes) - successes, np.cumsum(trials) - trials
        log_factors = _log_factor(successes, trials, a + earlier_hits, b + earlier_trials)
        return _probability(_odds(prior) * np.exp(log_factors.sum()))

    def factor_inverted(successes, trials, a, b, prior):
        return _probability(_odds(prior) / _joint_factor(successes, trials, a, b))

    def factors_added(successes, trials, a, b, prior):
        return _probability(_odds(prior) * np.exp(_log_factor(successes, trials, a, b)).sum())

    def posterior_mean(successes, trials, a, b, prior):
        return (a + np.sum(successes)) / (a + b + np.sum(trials))

    def odds_not_carried_on(successes, trials, a, b, prior):
        earlier = _joint_factor(successes[:-1], trials[:-1], a, b)
        return _probability(_odds(prior) * _joint_factor(successes, trials, a, b) / earlier)

    def factors_averaged(successes, trials, a, b, prior):
        return _probability(_odds(prior) * np.exp(_log_factor(successes, trials, a, b)).mean())


def _scores(means, sds, sizes):
    """One sample made of studies that have exactly these summaries."""
    studies = zip(means, sds, sizes, strict=True)
    return np.concatenate([mean + sd * stats.zscore(np.arange(size), ddof=1) for mean, sd, size in studies])


def _test(mean, variance, n):
    t = mean / np.sqrt(variance / n)
    return t, stats.t.sf(t, n - 1)


class pooled_t_test:
    def right_by_rebuilding_scores(means, sds, sizes):
        result = stats.ttest_1samp(_scores(means, sds, sizes), 0, alternative="greater")
        return result.statistic, result.pvalue

    def right_by_raw_moments(means, sds, sizes):
        n, total = sum(sizes), means @ sizes
        squares = sds**2 @ (sizes - 1) + means**2 @ sizes
        return _test(total / n, (squares - total**2 / n) / (n - 1), n)

    def within_only(means, sds, sizes):
        return _test(np.average(means, weights=sizes), sds**2 @ (sizes - 1) / (sum(sizes) - 1), sum(sizes))

    def within_studies_variance(means, sds, sizes):
        return _test(np.average(means, weights=sizes), np.average(sds**2, weights=sizes - 1), sum(sizes))

    def unweighted_mean(means, sds, sizes):
        squares = sds**2 @ (sizes - 1) + (means - np.mean(means)) ** 2 @ sizes
        return _test(np.mean(means), squares / (sum(sizes) - 1), sum(sizes))

    def sds_as_population(means, sds, sizes):
        mean = np.average(means, weights=sizes)
        return _test(mean, (sds**2 + (means - mean) ** 2) @ sizes / (sum(sizes) - 1), sum(sizes))

    def two_sided(means, sds, sizes):
        return tuple(stats.ttest_1samp(_scores(means, sds, sizes), 0))

    def sign_dropped(means, sds, sizes):
        t = _t(_scores(means, sds, sizes), 0)
        return t, stats.t.sf(abs(t), sum(sizes) - 1)

    def normal_tail(means, sds, sizes):
        t = _t(_scores(means, sds, sizes), 0)
        return t, stats.norm.sf(t)

    def degrees_per_study(means, sds, sizes):
        t = _t(_scores(means, sds, sizes), 0)
        return t, stats.t.sf(t, sum(sizes) - len(sizes))

    def gaps_counted_once(means, sds, sizes):
        mean = np.average(means, weights=sizes)
        squares = sds**2 @ (sizes - 1) + np.sum((means - mean) ** 2)
        return _test(mean, squares / (sum(sizes) - 1), sum(sizes))

    def sds_not_squared(means, sds, sizes):
        """Your sum of squares within each study uses its SD, where it needs the variance."""
        mean = np.average(means, weights=sizes)
        squares = sds @ (sizes - 1) + sizes @ (means - mean) ** 2
        return _test(mean, squares / (sum(sizes) - 1), sum(sizes))

    def sd_for_se(means, sds, sizes):
        """Your t divides the mean by the SD of the scores. It should divide by the standard error of the mean."""
        scores = _scores(means, sds, sizes)
        return _test(scores.mean(), scores.var(ddof=1) * len(scores), len(scores))

    def divides_by_n(means, sds, sizes):
        """Your overall variance divides by the number of scores. The t-test divides by one less."""
        scores = _scores(means, sds, sizes)
        return _test(scores.mean(), scores.var(), len(scores))

    def sds_averaged(means, sds, sizes):
        """Your overall SD is the average of the studies' SDs. Build it from the sum of squared deviations instead."""
        return _test(np.average(means, weights=sizes), np.mean(sds) ** 2, np.sum(sizes))

    def lower_tail(means, sds, sizes):
        """Your p-value is the area below t. The alternative is a greater mean."""
        t = _t(_scores(means, sds, sizes), 0)
        return t, stats.t.cdf(t, np.sum(sizes) - 1)

    def degrees_count_studies(means, sds, sizes):
        """Your degrees of freedom count the studies. The one sample is made of all their participants."""
        t = _t(_scores(means, sds, sizes), 0)
        return t, stats.t.sf(t, len(sizes) - 1)

    def squares_about_zero(means, sds, sizes):
        squares = sds**2 @ (sizes - 1) + means**2 @ sizes
        return _test(np.average(means, weights=sizes), squares / (sum(sizes) - 1), sum(sizes))

    def divisor_for_each_study(means, sds, sizes):
        scores = _scores(means, sds, sizes)
        return _test(scores.mean(), scores.var(ddof=len(sizes)), len(scores))

    def studies_as_n(means, sds, sizes):
        scores = _scores(means, sds, sizes)
        return _test(scores.mean(), scores.var(ddof=1) * len(scores) / len(sizes), len(scores))

    def variances_averaged(means, sds, sizes):
        return _test(np.average(means, weights=sizes), np.average(sds**2, weights=sizes), sum(sizes))

    def two_sample_pooling(means, sds, sizes):
        t, _ = _test(np.average(means, weights=sizes), np.average(sds**2, weights=sizes - 1), sum(sizes))
        return t, stats.t.sf(t, sum(sizes) - len(sizes))

    def variances_as_squares(means, sds, sizes):
        mean = np.average(means, weights=sizes)
        squares = np.sum(sds**2) + sizes @ (means - mean) ** 2
        return _test(mean, squares / (sum(sizes) - 1), sum(sizes))

    def variance_for_sd(means, sds, sizes):
        scores = _scores(means, sds, sizes)
        return _test(scores.mean(), scores.var(ddof=1) ** 2, len(scores))
