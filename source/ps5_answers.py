"""Other right answers to problem set 5, and the mistakes that its checks name."""

import math
from fractions import Fraction
from functools import cache
from statistics import NormalDist

import numpy as np
from scipy import optimize, special, stats


def _chance(count, trials, theta):
    return math.comb(trials, count) * theta**count * (1 - theta) ** (trials - count)


def _multiplier(level):
    return NormalDist().inv_cdf(0.5 + level / 2)


def _variance(successes, trials):
    return successes * (trials - successes) / trials**3


def _around(centre, margin):
    return centre - margin, centre + margin


def _chance_between(lowest, highest, trials, theta):
    return stats.binom.pmf(np.arange(lowest, highest + 1), trials, theta).sum()


class prob_share_within:
    equivalent = {
        "counts = np.arange(trials + 2)": "a count above the number of trials has probability 0",
        "close = abs(counts / trials - theta) < margin": "the prompt rules out ties",
    }

    def right_by_cdf(theta, trials, margin):
        count = stats.binom(trials, theta)
        return count.cdf(trials * (theta + margin)) - count.cdf(trials * (theta - margin))

    def right_by_loop(theta, trials, margin):
        return sum(_chance(y, trials, theta) for y in range(trials + 1) if theta - margin < y / trials < theta + margin)

    def normal_approximation(theta, trials, margin):
        return 2 * stats.norm.cdf(margin / np.sqrt(theta * (1 - theta) / trials)) - 1

    def outside(theta, trials, margin):
        return 1 - prob_share_within.right_by_cdf(theta, trials, margin)

    def one_side(theta, trials, margin):
        return stats.binom.cdf(trials * (theta + margin), trials, theta)

    def half_margin(theta, trials, margin):
        return prob_share_within.right_by_cdf(theta, trials, margin / 2)

    def lowest_count_dropped(theta, trials, margin):
        count = stats.binom(trials, theta)
        return count.cdf(math.floor(trials * (theta + margin))) - count.cdf(math.ceil(trials * (theta - margin)))

    def last_count_dropped(theta, trials, margin):
        return sum(_chance(y, trials, theta) for y in range(trials) if abs(y / trials - theta) <= margin)

    def zero_count_dropped(theta, trials, margin):
        count = stats.binom(trials, theta)
        return count.cdf(trials * (theta + margin)) - count.cdf(trials * max(0, theta - margin))

    def margin_in_counts(theta, trials, margin):
        """Your value is what results when `margin` is taken as a number of patients. It is a share."""
        counts = np.arange(trials + 1)
        return stats.binom.pmf(counts[abs(counts - theta * trials) <= margin], trials, theta).sum()

    def limits_truncated(theta, trials, margin):
        """Your range starts one count too low, as it does when `int` drops the fraction of the lower limit. That
        count is outside the margin.
        """
        counts = np.arange(int((theta - margin) * trials), int((theta + margin) * trials) + 1)
        return stats.binom.pmf(counts, trials, theta).sum()

    def shares_as_counts(theta, trials, margin):
        """Your value is what results when shares are used as counts. The binomial's values are numbers of successes,
        while `theta` and `margin` are shares.
        """
        return np.diff(stats.binom.cdf([theta - margin, theta + margin], trials, theta))[0]

    def limits_rounded(theta, trials, margin):
        """Your range rounds each limit to the nearest count, which can take in a count that is outside the margin."""
        return _chance_between(round((theta - margin) * trials), round((theta + margin) * trials), trials, theta)

    def rounded_outwards(theta, trials, margin):
        """Your range rounds both limits outwards, so it takes in a count beyond the margin at each end."""
        return _chance_between(
            math.floor((theta - margin) * trials), math.ceil((theta + margin) * trials), trials, theta
        )

    def highest_count_dropped(theta, trials, margin):
        """You leave out the highest count that is close enough. `range` and `np.arange` stop one short of their end."""
        lowest, highest = math.ceil((theta - margin) * trials), math.floor((theta + margin) * trials)
        return _chance_between(lowest, highest - 1, trials, theta)

    def range_one_too_low(theta, trials, margin):
        """Your range of counts is one too low at both ends, as happens when `int` cuts both limits and `range` leaves
        out its end.
        """
        return _chance_between(int((theta - margin) * trials), int((theta + margin) * trials) - 1, trials, theta)

    def unweighted(theta, trials, margin):
        """This is the fraction of the possible counts that are close enough. The counts are not equally probable."""
        return np.mean(abs(np.arange(trials + 1) / trials - theta) <= margin)

    def relative_margin(theta, trials, margin):
        """Your value treats `margin` as a proportion of `theta`. It is a distance between two shares."""
        return prob_share_within.right_by_cdf(theta, trials, margin * theta)

    def coefficient_left_out(theta, trials, margin):
        """Your probabilities are each for one order of the patients. Many orders give the same count."""
        counts = np.flatnonzero(abs(np.arange(trials + 1) / trials - theta) <= margin)
        return np.sum(theta**counts * (1 - theta) ** (trials - counts))

    def end_counts_subtracted(theta, trials, margin):
        """Your value is the difference between the probabilities of two single counts. You need the total over all
        the counts between them.
        """
        return np.diff(
            stats.binom.pmf([int((theta - margin) * trials), int((theta + margin) * trials)], trials, theta)
        )[0]


class wald_interval:
    def right_by_counts(successes, trials, level):
        return _around(successes / trials, _multiplier(level) * math.sqrt(_variance(successes, trials)))

    def right_by_outcomes(successes, trials, level):
        outcomes = np.arange(trials) < successes
        return outcomes.mean() + np.array(stats.norm.interval(level)) * outcomes.std() / np.sqrt(trials)

    def always_95(successes, trials, level):
        return wald_interval.right_by_counts(successes, trials, 0.95)

    def one_tail(successes, trials, level):
        return _around(successes / trials, stats.norm.ppf(level) * np.sqrt(_variance(successes, trials)))

    def no_root(successes, trials, level):
        return _around(successes / trials, _multiplier(level) * _variance(successes, trials))

    def one_trial_sd(successes, trials, level):
        share = successes / trials
        return _around(share, _multiplier(level) * np.sqrt(share * (1 - share)))

    def n_outside_root(successes, trials, level):
        share = successes / trials
        return _around(share, _multiplier(level) * np.sqrt(share * (1 - share)) / trials)

    def clipped(successes, trials, level):
        return np.clip(wald_interval.right_by_counts(successes, trials, level), 0, 1)

    def n_minus_one(successes, trials, level):
        share = successes / trials
        return _around(share, _multiplier(level) * np.sqrt(share * (1 - share) / (trials - 1)))

    def zero_scale(successes, trials, level):
        return stats.norm.interval(level, successes / trials, np.sqrt(_variance(successes, trials)))

    def negative_multiplier(successes, trials, level):
        """Your limits are in the reverse order, as happens when the multiplier is the lower quantile, which is
        negative.
        """
        return _around(successes / trials, -_multiplier(level) * math.sqrt(_variance(successes, trials)))

    def level_as_multiplier(successes, trials, level):
        """Your multiplier is `level` itself. It should be the normal quantile that goes with that level."""
        return _around(successes / trials, level * math.sqrt(_variance(successes, trials)))

    def level_halved(successes, trials, level):
        """Your multiplier is the quantile at 1 − level/2. It is 1 − level that the two tails share."""
        return _around(successes / trials, _multiplier(1 - level) * math.sqrt(_variance(successes, trials)))

    def centred_on_count(successes, trials, level):
        """Your interval is centred on the number of successes. It should be centred on their share."""
        return _around(successes, _multiplier(level) * math.sqrt(_variance(successes, trials)))

    def t_multiplier(successes, trials, level):
        """Your multiplier comes from the t distribution. The Wald interval uses the normal."""
        multiplier = stats.t.ppf((1 + level) / 2, trials - 1)
        return _around(successes / trials, multiplier * math.sqrt(_variance(successes, trials)))

    def sd_of_the_count(successes, trials, level):
        """Your margin uses the SD of the number of successes, so it grows with the sample. The interval is for their
        share.
        """
        return _around(successes / trials, _multiplier(level) * trials * math.sqrt(_variance(successes, trials)))

    def failures_left_out(successes, trials, level):
        """Your variance has the share of successes but not that of the failures. It should vanish at both ends of the
        range.
        """
        return _around(successes / trials, _multiplier(level) * math.sqrt(successes) / trials)

    def lower_one_tail(successes, trials, level):
        """Your multiplier is the normal quantile at 1 − level, which is negative, and leaves all of that in each
        tail.
        """
        return _around(successes / trials, stats.norm.ppf(1 - level) * math.sqrt(_variance(successes, trials)))

    def quantile_at_half_level(successes, trials, level):
        """Your multiplier is the normal quantile at level/2, which is negative. The upper limit has `level` and one
        tail below it.
        """
        return _around(successes / trials, stats.norm.ppf(level / 2) * math.sqrt(_variance(successes, trials)))

    def wilson(successes, trials, level):
        """This is the Wilson interval. It is the better method, but the exercise asks for Wald's, faults and all."""
        return tuple(stats.binomtest(successes, trials).proportion_ci(level, method="wilson"))

    def clopper_pearson(successes, trials, level):
        """This is the exact interval that `proportion_ci` gives by default. The exercise asks for Wald's."""
        return tuple(stats.binomtest(successes, trials).proportion_ci(level))


def _coverage(theta, trials, level, interval):
    limits = (interval(y, trials, level) for y in range(trials + 1))
    return sum(_chance(y, trials, theta) for y, (low, high) in enumerate(limits) if low <= theta <= high)


class wald_coverage:
    equivalent = {
        "counts = np.arange(trials + 2)": "a count above the number of trials has no interval, and probability 0",
        "counts = np.arange(trials + 0)": "when every trial succeeds the interval is the point 1, which never covers",
        "covers = abs(shares - theta) < margins": "the prompt rules out ties",
    }

    def right_by_loop(theta, trials, level):
        return _coverage(theta, trials, level, wald_interval.right_by_counts)

    def right_by_squares(theta, trials, level):
        y = np.arange(1, trials)
        covers = (y / trials - theta) ** 2 / _variance(y, trials) < stats.chi2.ppf(level, 1)
        return covers @ stats.binom(trials, theta).pmf(y)

    def nominal(theta, trials, level):
        return level

    def true_se(theta, trials, level):
        return prob_share_within.right_by_cdf(theta, trials, _multiplier(level) * np.sqrt(theta * (1 - theta) / trials))

    def unweighted(theta, trials, level):
        limits = [wald_interval.right_by_counts(y, trials, level) for y in range(trials + 1)]
        return np.mean([low <= theta <= high for low, high in limits])

    def always_95(theta, trials, level):
        return wald_coverage.right_by_squares(theta, trials, 0.95)

    def one_tail(theta, trials, level):
        return wald_coverage.right_by_squares(theta, trials, 2 * level - 1)

    def misses(theta, trials, level):
        return 1 - wald_coverage.right_by_squares(theta, trials, level)

    def upper_limit_only(theta, trials, level):
        return _coverage(theta, trials, level, lambda *sample: (0, wald_interval.right_by_counts(*sample)[1]))

    def own_share_in_pmf(theta, trials, level):
        """Your value takes each count's probability from its own estimate. It is the true share that produces the
        counts.
        """
        counts = np.arange(trials + 1)
        covering = counts[abs(counts / trials - theta) <= _multiplier(level) * np.sqrt(_variance(counts, trials))]
        return stats.binom.pmf(covering, trials, covering / trials).sum()

    def every_count_covers(theta, trials, level):
        """Your coverage is always 1, so every count is passing your test. That happens if its two comparisons are
        joined by “or”, or if each interval is centred on `theta`.
        """
        return stats.binom.pmf(np.arange(trials + 1), trials, theta).sum()

    def lower_limit_only(theta, trials, level):
        """You check that the lower limit is below the true share, but an interval can also lie wholly below it."""
        return _coverage(theta, trials, level, lambda *sample: (wald_interval.right_by_counts(*sample)[0], 1))

    def no_root(theta, trials, level):
        """Your intervals are built from the variance of the share, where its standard error is needed."""
        return _coverage(theta, trials, level, wald_interval.no_root)

    def one_trial_sd(theta, trials, level):
        """Your intervals use the SD of a single trial, so they do not shrink as the sample grows."""
        return _coverage(theta, trials, level, wald_interval.one_trial_sd)

    def level_halved(theta, trials, level):
        """Your intervals use the quantile at 1 − level/2. It is 1 − level that the two tails share."""
        return _coverage(theta, trials, level, wald_interval.level_halved)

    def intervals_counted(theta, trials, level):
        """This is the number of counts whose interval succeeds. Add up their probabilities instead."""
        return wald_coverage.unweighted(theta, trials, level) * (trials + 1)

    def never_covers(theta, trials, level):
        """Your coverage is always 0, so no count is passing your test. That happens if the limits are in reverse
        order, or are compared with a count and not with `theta`.
        """
        return 0


class binomial_p_value:
    def right_by_binomtest(successes, trials, null):
        return stats.binomtest(successes, trials, null, alternative="greater").pvalue

    def right_by_loop(successes, trials, null):
        return sum(_chance(y, trials, null) for y in range(successes, trials + 1))

    def right_by_complement(successes, trials, null):
        return 1 - stats.binom.pmf(np.arange(successes), trials, null).sum()

    def strictly_more(successes, trials, null):
        return stats.binom.sf(successes, trials, null)

    def exactly(successes, trials, null):
        return stats.binom.pmf(successes, trials, null)

    def lower_tail(successes, trials, null):
        return stats.binom.cdf(successes, trials, null)

    def two_sided(successes, trials, null):
        return stats.binomtest(successes, trials, null).pvalue

    def doubled(successes, trials, null):
        return 2 * stats.binom.sf(successes - 1, trials, null)

    def fair_null(successes, trials, null):
        return stats.binom.sf(successes - 1, trials, 0.5)

    def normal_approximation(successes, trials, null):
        return stats.norm.sf(successes, trials * null, np.sqrt(trials * null * (1 - null)))

    def all_successes_dropped(successes, trials, null):
        """Your tail leaves out the case in which every trial succeeds. A `range` stops one short of its end."""
        return stats.binom.pmf(np.arange(successes, trials), trials, null).sum()

    def shifted_the_wrong_way(successes, trials, null):
        """Your tail starts two counts too high. `sf(k)` is the probability of more than k, so k must go down to take
        in the observed count.
        """
        return stats.binom.sf(successes + 1, trials, null)

    def observed_share_as_null(successes, trials, null):
        """Your value uses the sample's share as the chance of a success. A p-value is computed under `null`."""
        return stats.binom.sf(successes - 1, trials, successes / trials)

    def strictly_fewer(successes, trials, null):
        """This is the probability of fewer successes than were seen. The p-value is all the rest."""
        return stats.binom.cdf(successes - 1, trials, null)

    def any_other_count(successes, trials, null):
        """This is the probability of any count but the observed one. Only counts at least as high belong in the
        tail.
        """
        return 1 - stats.binom.pmf(successes, trials, null)

    def share_as_count(successes, trials, null):
        """Your value is what results when the sample's share is used as a count. The binomial's values are numbers of
        successes.
        """
        return stats.binom.sf(successes / trials, trials, null)

    def coefficient_left_out(successes, trials, null):
        """Your probabilities are each for one order of the trials. Many orders give the same count."""
        counts = np.arange(successes, trials + 1)
        return np.sum(null**counts * (1 - null) ** (trials - counts))

    def wald_test(successes, trials, null):
        """This is a normal approximation, with the sample's own standard error. The exercise asks for the exact
        probability under the null.
        """
        return stats.norm.sf((successes / trials - null) / np.sqrt(_variance(successes, trials)))

    def smaller_tail(successes, trials, null):
        """Your value is the smaller of the two tails. This test always uses the upper one, even when the count is
        low.
        """
        return min(stats.binom.sf(successes - 1, trials, null), stats.binom.cdf(successes, trials, null))


class upper_limit:
    def right_by_beta_quantile(successes, trials, level):
        return special.betaincinv(successes + 1, trials - successes, level)

    def right_by_binomtest(successes, trials, level):
        return stats.binomtest(successes, trials, alternative="less").proportion_ci(level).high

    def right_by_grid(successes, trials, level):
        thetas = np.linspace(0, 1, 10_001)
        return thetas[stats.binom.cdf(successes, trials, thetas) >= 1 - level].max()

    def right_by_minimising(successes, trials, level):
        def miss(theta):
            return (stats.binom.cdf(successes, trials, theta[0]) - 1 + level) ** 2

        return optimize.minimize(miss, [(successes + 1) / (trials + 2)], method="Nelder-Mead").x[0]

    def two_sided(successes, trials, level):
        return stats.binomtest(successes, trials).proportion_ci(level).high

    def level_as_tail(successes, trials, level):
        return upper_limit.right_by_beta_quantile(successes, trials, 1 - level)

    def upper_tail(successes, trials, level):
        return stats.binomtest(successes, trials, alternative="greater").proportion_ci(level).low

    def strictly_fewer(successes, trials, level):
        return upper_limit.right_by_beta_quantile(successes - 1, trials, level) if successes else 0

    def wald(successes, trials, level):
        return wald_interval.one_tail(successes, trials, level)[1]

    def credible_limit(successes, trials, level):
        return stats.beta.ppf(level, successes + 1, trials - successes + 1)

    def always_95(successes, trials, level):
        return upper_limit.right_by_beta_quantile(successes, trials, 0.95)

    def exactly_this_count(successes, trials, level):
        """At your limit, it is the probability of exactly this count that equals 1 − level. The lower counts belong
        in the tail too.
        """

        def excess(theta):
            return stats.binom.pmf(successes, trials, theta) - (1 - level)

        share = successes / trials
        return optimize.brentq(excess, share, 1) if excess(share) > 0 else np.nan

    def quantile_of_the_share(successes, trials, level):
        """This is a quantile of the sample's share, if the estimate were the truth. The limit comes from varying θ
        and holding the count fixed.
        """
        return stats.binom.ppf(level, trials, successes / trials) / trials

    def two_sided_wald(successes, trials, level):
        """This is the top of the Wald interval, which fails for rare events. Work from the exact binomial
        probabilities, with one tail.
        """
        return wald_interval.right_by_counts(successes, trials, level)[1]

    def one_count_more(successes, trials, level):
        """Your tail reaches one count above the observed one. `cdf(k)` includes k already."""
        return special.betaincinv(successes + 2, trials - successes - 1, level) if successes + 1 < trials else np.nan

    def only_no_successes(successes, trials, level):
        """Your limit is the one for no successes, whatever the count. The tail holds every count up to the observed
        one.
        """
        return upper_limit.right_by_beta_quantile(0, trials, level)


def _difference_within(variance, y1, n1, y2, n2, level):
    return _around(y1 / n1 - y2 / n2, _multiplier(level) * np.sqrt(variance))


class difference_interval:
    def right_by_counts(y1, n1, y2, n2, level):
        return _around(y1 / n1 - y2 / n2, _multiplier(level) * math.sqrt(_variance(y1, n1) + _variance(y2, n2)))

    def right_by_combining_margins(y1, n1, y2, n2, level):
        first, second = (wald_interval.right_by_outcomes(y, n, level) for y, n in [(y1, n1), (y2, n2)])
        return _around(first.mean() - second.mean(), np.hypot(np.ptp(first), np.ptp(second)) / 2)

    def errors_added(y1, n1, y2, n2, level):
        return _around(y1 / n1 - y2 / n2, _multiplier(level) * (_variance(y1, n1) ** 0.5 + _variance(y2, n2) ** 0.5))

    def variances_subtracted(y1, n1, y2, n2, level):
        return _around(y1 / n1 - y2 / n2, _multiplier(level) * np.sqrt(abs(_variance(y1, n1) - _variance(y2, n2))))

    def pooled(y1, n1, y2, n2, level):
        share = (y1 + y2) / (n1 + n2)
        return _around(y1 / n1 - y2 / n2, _multiplier(level) * np.sqrt(share * (1 - share) * (1 / n1 + 1 / n2)))

    def total_trials(y1, n1, y2, n2, level):
        variance = (n1 * _variance(y1, n1) + n2 * _variance(y2, n2)) / (n1 + n2)
        return _around(y1 / n1 - y2 / n2, _multiplier(level) * np.sqrt(variance))

    def second_minus_first(y1, n1, y2, n2, level):
        return difference_interval.right_by_counts(y2, n2, y1, n1, level)

    def one_tail(y1, n1, y2, n2, level):
        return difference_interval.right_by_counts(y1, n1, y2, n2, 2 * level - 1)

    def always_95(y1, n1, y2, n2, level):
        return difference_interval.right_by_counts(y1, n1, y2, n2, 0.95)

    def one_sample_size(y1, n1, y2, n2, level):
        """Both of your variances divide by the size of the first group. Each group has its own."""
        variance = _variance(y1, n1) + _variance(y2, n2) * n2 / n1
        return _around(y1 / n1 - y2 / n2, _multiplier(level) * np.sqrt(variance))

    def negative_variance(y1, n1, y2, n2, level):
        """You subtract one variance from the other, which can leave a negative number. Noise in either sample adds."""
        return _around(y1 / n1 - y2 / n2, _multiplier(level) * np.sqrt(_variance(y1, n1) - _variance(y2, n2)))

    def no_root(successes_1, trials_1, successes_2, trials_2, level):
        """Your margin uses the variance of the difference. The standard error is its square root."""
        variance = _variance(successes_1, trials_1) + _variance(successes_2, trials_2)
        return _around(successes_1 / trials_1 - successes_2 / trials_2, _multiplier(level) * variance)

    def no_multiplier(successes_1, trials_1, successes_2, trials_2, level):
        """Your interval reaches one standard error to each side, whatever the `level`."""
        variance = _variance(successes_1, trials_1) + _variance(successes_2, trials_2)
        return _around(successes_1 / trials_1 - successes_2 / trials_2, math.sqrt(variance))

    def limits_subtracted(y1, n1, y2, n2, level):
        """Your limits are the differences between those of two separate intervals, so their margins cancel. Noise in
        either sample adds to the noise of the difference.
        """
        first, second = wald_interval.right_by_counts(y1, n1, level), wald_interval.right_by_counts(y2, n2, level)
        return np.subtract(first, second)

    def size_of_difference(y1, n1, y2, n2, level):
        """Your interval is centred on the size of the difference. Its sign matters: it is negative when the second
        share is higher.
        """
        return _around(abs(y1 / n1 - y2 / n2), _multiplier(level) * np.sqrt(_variance(y1, n1) + _variance(y2, n2)))

    def one_trial_variances(y1, n1, y2, n2, level):
        """Your variances are those of single trials, so the interval does not shrink as the groups grow."""
        return _difference_within(n1 * _variance(y1, n1) + n2 * _variance(y2, n2), y1, n1, y2, n2, level)

    def variances_averaged(y1, n1, y2, n2, level):
        """Your standard error averages the two variances. The difference carries the noise of both groups in full."""
        return _difference_within((_variance(y1, n1) + _variance(y2, n2)) / 2, y1, n1, y2, n2, level)

    def errors_under_root(y1, n1, y2, n2, level):
        """Your standard error is the root of the sum of the two standard errors. It is their squares that add."""
        return _difference_within(_variance(y1, n1) ** 0.5 + _variance(y2, n2) ** 0.5, y1, n1, y2, n2, level)

    def variances_squared(y1, n1, y2, n2, level):
        """Your standard error squares the two variances before adding them. They are squares already."""
        return _difference_within(_variance(y1, n1) ** 2 + _variance(y2, n2) ** 2, y1, n1, y2, n2, level)

    def divided_twice(y1, n1, y2, n2, level):
        """Your standard error is divided by the total sample size as well. Each group's variance already allows for
        its own size.
        """
        return _difference_within((_variance(y1, n1) + _variance(y2, n2)) / (n1 + n2), y1, n1, y2, n2, level)

    def level_halved(y1, n1, y2, n2, level):
        """Your multiplier is the quantile at 1 − level/2. It is 1 − level that the two tails share."""
        return difference_interval.right_by_counts(y1, n1, y2, n2, 1 - level)

    def difference_as_a_share(y1, n1, y2, n2, level):
        """Your standard error treats the difference as one share from one sample. Each group has a variance of its
        own.
        """
        difference = y1 / n1 - y2 / n2
        return _difference_within(difference * (1 - difference) / (n1 + n2), y1, n1, y2, n2, level)


def _dealt_to_first(first, second, n_shuffles, rng):
    pooled = np.concatenate([first, second])
    return rng.hypergeometric(np.sum(pooled == 1), np.sum(pooled == 0), len(first), n_shuffles)


class shuffle_p_value:
    equivalent = {
        "n_shuffles ignored": "no case has more shuffles than the first, and more only bring the result closer",
        "rng ignored": "any stream of random numbers is as good as another",
    }
    at_own_seed = ("shuffled_once",)

    def exact(first, second, n_shuffles, rng):
        """The hypergeometric tail, and a margin that a right answer exceeds with probability under 1e-7.

        The shuffles are independent, so the number that reach the observed count is binomial. The margin reaches
        the further of the two quantiles that cut off 5e-8 each; eight cases stay under 1e-6. Two more shuffles'
        worth allow for counting the observed data as a shuffle, and for rounding the margin.
        """
        tail = stats.hypergeom.sf(sum(first) - 1, len(first) + len(second), sum(first) + sum(second), len(first))
        extremes = np.array(stats.binom.interval(1 - 1e-7, n_shuffles, tail))
        return tail, (abs(extremes - n_shuffles * tail).max() + 2) / n_shuffles

    def right_by_loop(first, second, n_shuffles, rng):
        pooled, observed = np.append(first, second), first.sum()
        return sum(rng.permutation(pooled)[: len(first)].sum() >= observed for _ in range(n_shuffles)) / n_shuffles

    def right_by_hypergeometric_draws(first, second, n_shuffles, rng):
        return np.mean(_dealt_to_first(first, second, n_shuffles, rng) >= first.sum())

    def right_by_counting_the_data_too(first, second, n_shuffles, rng):
        pooled = np.concatenate([second, first])
        dealt = pooled[rng.random((n_shuffles, len(pooled))).argsort()][:, : len(second)]
        return (1 + np.sum(dealt.sum(axis=1) <= second.sum())) / (1 + n_shuffles)

    def right_by_permutation_test(first, second, n_shuffles, rng):
        def gap(one, other, axis):
            return one.mean(axis) - other.mean(axis)

        groups = first, second
        return stats.permutation_test(groups, gap, n_resamples=n_shuffles, alternative="greater", rng=rng).pvalue

    def strictly_more(first, second, n_shuffles, rng):
        return np.mean(_dealt_to_first(first, second, n_shuffles, rng) > first.sum())

    def lower_tail(first, second, n_shuffles, rng):
        return np.mean(_dealt_to_first(first, second, n_shuffles, rng) <= first.sum())

    def exactly(first, second, n_shuffles, rng):
        return np.mean(_dealt_to_first(first, second, n_shuffles, rng) == first.sum())

    def with_replacement(first, second, n_shuffles, rng):
        return np.mean(rng.choice(np.append(first, second), (n_shuffles, len(first))).sum(axis=1) >= first.sum())

    def groups_not_mixed(first, second, n_shuffles, rng):
        return np.mean(rng.permuted(np.tile(first, (n_shuffles, 1)), axis=1).sum(axis=1) >= first.sum())

    def second_groups_size(first, second, n_shuffles, rng):
        """Your share is about what results if the first group is dealt as many outcomes as the second has. Each
        keeps its own size.
        """
        return np.mean(_dealt_to_first(second, first, n_shuffles, rng) >= first.sum())

    def shuffled_once(first, second, n_shuffles, rng):
        """Your share is always 0 or 1, as it is when the outcomes are shuffled once and then counted again and again.
        Each turn needs a new shuffle.
        """
        return float(rng.permutation(np.concatenate([first, second]))[: len(first)].sum() >= first.sum())

    def two_sided(first, second, n_shuffles, rng):
        """Your share is about that of the shuffles with as large a gap in either direction. This test counts only
        those that favour the first group.
        """
        expected = len(first) * np.concatenate([first, second]).mean()
        dealt = _dealt_to_first(first, second, n_shuffles, rng)
        return np.mean(abs(dealt - expected) >= abs(first.sum() - expected) - 1e-9)

    def groups_compared(first, second, n_shuffles, rng):
        """Your share is about that of the shuffles in which the first group gets at least as many successes as the
        second. Compare it with what it really had.
        """
        dealt = _dealt_to_first(first, second, n_shuffles, rng)
        return np.mean(dealt >= first.sum() + second.sum() - dealt)

    def seconds_successes(first, second, n_shuffles, rng):
        """Your share is about what results if each shuffle is compared with the second group's real successes. The
        mark to reach is the first group's own.
        """
        return np.mean(_dealt_to_first(first, second, n_shuffles, rng) >= second.sum())

    def first_resampled(first, second, n_shuffles, rng):
        """Your share is about what results if the first group is redrawn from its own outcomes. Under the null, it
        could as well have had the second group's.
        """
        return np.mean(rng.binomial(len(first), first.mean(), n_shuffles) >= first.sum())

    def halves(first, second, n_shuffles, rng):
        """Your share is about what results if the outcomes are dealt into two halves. Each group keeps its original
        size.
        """
        pooled = np.concatenate([first, second])
        return np.mean(_dealt_to_first(*np.split(pooled, [len(pooled) // 2]), n_shuffles, rng) >= first.sum())


def _bob_gets_there_first(alice, bob, target, bobs_chance):
    return stats.nbinom.cdf(target - alice - 1, target - bob, bobs_chance)


def _bob_takes_enough(alice, bob, target, rolls):
    return stats.binom.sf(target - bob - 1, rolls, bob / (alice + bob))


class plug_in_bob_wins:
    def right_by_negative_binomial(alice, bob, target):
        return _bob_gets_there_first(alice, bob, target, bob / (alice + bob))

    def right_by_recursion(alice, bob, target):
        theta = Fraction(alice, alice + bob)

        @cache
        def wins_from(a, b):
            if target in (a, b):
                return int(b == target)
            return theta * wins_from(a + 1, b) + (1 - theta) * wins_from(a, b + 1)

        return wins_from(alice, bob)

    def in_a_row(alice, bob, target):
        return (bob / (alice + bob)) ** (target - bob)

    def alice_wins(alice, bob, target):
        return 1 - _bob_gets_there_first(alice, bob, target, bob / (alice + bob))

    def alices_share(alice, bob, target):
        return _bob_gets_there_first(alice, bob, target, alice / (alice + bob))

    def fair_table(alice, bob, target):
        return _bob_gets_there_first(alice, bob, target, 0.5)

    def exactly_enough(alice, bob, target):
        return stats.binom.pmf(target - bob, 2 * target - alice - bob - 1, bob / (alice + bob))

    def one_roll_too_many(alice, bob, target):
        return stats.binom.sf(target - bob - 1, 2 * target - alice - bob, bob / (alice + bob))

    def one_point_too_many(alice, bob, target):
        return stats.binom.sf(target - bob, 2 * target - alice - bob - 1, bob / (alice + bob))

    def share_of_target(alice, bob, target):
        """Your estimate divides a score by `target`. A share of the points so far divides by the number played."""
        return _bob_gets_there_first(alice, bob, target, bob / target)

    def alices_share_of_target(alice, bob, target):
        """Your estimate of Alice's chance divides her score by `target`. It should divide by the number of points
        played.
        """
        return _bob_gets_there_first(alice, bob, target, 1 - alice / target)

    def alices_need(alice, bob, target):
        """You ask Bob for as many points as Alice needs. Count what he needs from his own score."""
        return stats.binom.sf(target - alice - 1, 2 * target - alice - bob - 1, bob / (alice + bob))

    def one_roll_too_few(alice, bob, target):
        """You allow one roll fewer than the game can last. Both players can come within a point of `target`, and a
        roll then decides.
        """
        return _bob_takes_enough(alice, bob, target, 2 * target - alice - bob - 2)

    def whole_game_of_rolls(alice, bob, target):
        """Your value allows as many further rolls as a whole game can take. Those already played have been used up."""
        return _bob_takes_enough(alice, bob, target, 2 * target - 1)

    def target_rolls(alice, bob, target):
        """Your value allows `target` further rolls. The most that the game can take depends on what both players
        still need.
        """
        return _bob_takes_enough(alice, bob, target, target)

    def at_most_enough(alice, bob, target):
        """This is the chance that Bob takes at most the points that he needs. He wins if he takes at least that
        many.
        """
        return stats.binom.cdf(target - bob, 2 * target - alice - bob - 1, bob / (alice + bob))

    def clean_sweep_dropped(alice, bob, target):
        """Your sum leaves out the case in which Bob takes every remaining roll. A `range` stops one short of
        its end.
        """
        rolls = 2 * target - alice - bob - 1
        return stats.binom.pmf(np.arange(target - bob, rolls), rolls, bob / (alice + bob)).sum()

    def last_point_anywhere(alice, bob, target):
        """Your sum over final scores lets Bob's points come in any order. The last point of a game that he wins must
        be his.
        """
        lost = np.arange(target - alice)
        return stats.binom.pmf(target - bob, target - bob + lost, bob / (alice + bob)).sum()

    def orders_left_out(alice, bob, target):
        """Your sum counts each final score once. Most of them can be reached in several orders."""
        chance = bob / (alice + bob)
        return np.sum(chance ** (target - bob) * (1 - chance) ** np.arange(target - alice))

    def posterior_mean(alice, bob, target):
        """Your estimate adds a point to each score, as a uniform prior would. The plug-in uses the share of the
        points itself.
        """
        return _bob_gets_there_first(alice, bob, target, (bob + 1) / (alice + bob + 2))
