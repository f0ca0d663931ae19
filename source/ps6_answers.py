"""Other right answers to problem set 6, and the mistakes that its checks name."""

import bisect
import math
from fractions import Fraction

import numpy as np
from scipy import integrate, optimize, special, stats

_QUADRATURE = (
    "return integrate.quad(lambda theta: stats.beta.sf(theta, *first) * stats.beta.pdf(theta, *second), {})[0]"
)
STRIPS = (np.arange(1000) + 0.5) / 1000


def uniform_posterior(successes, trials):
    return stats.beta(successes + 1, trials - successes + 1)


def bob_given(theta, alice, bob, target):
    """Bob's chance of winning on a table whose mark is known."""
    return stats.binom.cdf(target - alice - 1, 2 * target - 1 - alice - bob, theta)


def observed_share(successes, trials):
    return successes / trials if trials else 0.5


def play_out(marks, alice, bob, target, rng):
    """Whether Bob wins each of these games, played on from the score."""
    return alice + rng.binomial(2 * target - 1 - alice - bob, marks) < target


def marks_that_reach(alice, bob, n_games, rng):
    marks = rng.random(n_games)
    return marks[rng.binomial(alice + bob, marks) == alice]


class beta_posterior:
    equivalent = {"b and trials swapped": "the two enter only through their sum"}

    def right_by_arrays(a, b, successes, trials):
        return np.array([a, b]) + np.array([successes, trials - successes])

    def right_one_trial_at_a_time(a, b, successes, trials):
        for trial in range(trials):
            a, b = (a + 1, b) if trial < successes else (a, b + 1)
        return [a, b]

    def trials_for_failures(a, b, successes, trials):
        return a + successes, b + trials

    def counts_swapped(a, b, successes, trials):
        return a + trials - successes, b + successes

    def no_prior(a, b, successes, trials):
        return successes, trials - successes

    def always_uniform(a, b, successes, trials):
        return successes + 1, trials - successes + 1

    def prior_twice(a, b, successes, trials):
        return a + successes + 1, b + trials - successes + 1

    def exponents(a, b, successes, trials):
        return a + successes - 1, b + trials - successes - 1

    def failures_negated(a, b, successes, trials):
        """Your second parameter falls with each failure. The failures are the trials less the successes."""
        return a + successes, b + successes - trials

    def failures_ignored(a, b, successes, trials):
        """Your second parameter is still the prior's. The failures are evidence about θ too."""
        return a + successes, b

    def shares_added(a, b, successes, trials):
        """Your parameters grow by the shares of successes and failures. They count trials, so that more data give a
        surer belief.
        """
        share = observed_share(successes, trials)
        return a + share, b + 1 - share

    def parameters_multiplied(a, b, successes, trials):
        """Your values multiply the prior's parameters by the counts. It is the densities that multiply, and then
        their exponents add.
        """
        return a * successes, b * (trials - successes)


class beta_summary:
    def right_by_optimiser(a, b):
        belief = stats.beta(a, b)
        peak = optimize.minimize_scalar(lambda theta: -belief.logpdf(theta), bounds=(0, 1))
        return belief.mean(), peak.x, belief.std()

    def right_by_nelder_mead(a, b):
        belief = stats.beta(a, b)
        peak = optimize.minimize(lambda theta: -belief.logpdf(theta[0]), [0.5], method="Nelder-Mead")
        return belief.mean(), peak.x[0], belief.var() ** 0.5

    def right_by_grid(a, b):
        theta = np.linspace(0, 1, 10001)
        weights = theta ** (a - 1) * (1 - theta) ** (b - 1)
        mean = np.average(theta, weights=weights)
        return mean, theta[weights.argmax()], np.average((theta - mean) ** 2, weights=weights) ** 0.5

    def right_by_the_lessons_grid(a, b):
        return stats.beta.mean(a, b), STRIPS[stats.beta.pdf(STRIPS, a, b).argmax()], stats.beta.std(a, b)

    def variance_for_sd(a, b):
        return a / (a + b), (a - 1) / (a + b - 2), stats.beta.var(a, b)

    def variance_lacks_one(a, b):
        return a / (a + b), (a - 1) / (a + b - 2), np.sqrt(a * b / (a + b) ** 3)

    def mode_is_mean(a, b):
        return a / (a + b), a / (a + b), stats.beta.std(a, b)

    def median_for_mode(a, b):
        return a / (a + b), stats.beta.median(a, b), stats.beta.std(a, b)

    def height_for_mode(a, b):
        return a / (a + b), stats.beta.pdf((a - 1) / (a + b - 2), a, b), stats.beta.std(a, b)

    def of_failure(a, b):
        return b / (a + b), (b - 1) / (a + b - 2), stats.beta.std(a, b)

    def mode_total_one_over(a, b):
        """Your mode divides by a + b − 1. The density has two powers, and each is one less than its parameter."""
        return a / (a + b), (a - 1) / (a + b - 1), stats.beta.std(a, b)

    def total_not_squared(a, b):
        """Your variance has a + b in its denominator where it needs the square of a + b."""
        return a / (a + b), (a - 1) / (a + b - 2), np.sqrt(a * b / (a + b) / (a + b + 1))

    def mode_total_unchanged(a, b):
        """Your mode divides by a + b. Both powers in the density are one less than their parameters, and that
        changes the total too.
        """
        return a / (a + b), (a - 1) / (a + b), stats.beta.std(a, b)

    def one_trial_sd(a, b):
        """Your third value is the SD of a single trial with this chance. The SD of θ shrinks as a + b grows."""
        return a / (a + b), (a - 1) / (a + b - 2), np.sqrt(a * b) / (a + b)

    def odds_for_mode(a, b):
        """Your second value is the odds θ/(1 − θ) at the peak. Solve for θ itself."""
        return a / (a + b), (a - 1) / (b - 1), stats.beta.std(a, b)

    def mode_numerator_unchanged(a, b):
        """Your mode has `a` on top. The power of θ in the density is one less than that."""
        return a / (a + b), a / (a + b - 2), stats.beta.std(a, b)

    def odds_for_mean(a, b):
        """Your first value is a / b, which is a Gamma's mean. A Beta's mean lies between 0 and 1."""
        return a / b, (a - 1) / (a + b - 2), stats.beta.std(a, b)

    def mean_not_subtracted(a, b):
        """Your third value is the root of the mean square. A variance measures the squares from the mean."""
        return a / (a + b), (a - 1) / (a + b - 2), np.sqrt(stats.beta.moment(2, a, b))


class prob_theta_above:
    def right_by_complement(threshold, a, b):
        return 1 - special.betainc(a, b, threshold)

    def right_by_quadrature(threshold, a, b):
        return integrate.quad(stats.beta(a, b).pdf, threshold, 1)[0]

    def right_by_grid(threshold, a, b):
        return stats.beta.pdf(STRIPS[threshold < STRIPS], a, b).sum() / len(STRIPS)

    def lower_tail(threshold, a, b):
        return stats.beta.cdf(threshold, a, b)

    def height(threshold, a, b):
        return stats.beta.pdf(threshold, a, b)

    def parameters_swapped(threshold, a, b):
        return stats.beta.sf(threshold, b, a)

    def updated_again(threshold, a, b):
        return stats.beta.sf(threshold, a + 1, b + 1)

    def always_half(threshold, a, b):
        return stats.beta.sf(0.5, a, b)

    def normal_curve(threshold, a, b):
        return stats.norm.sf(threshold, stats.beta.mean(a, b), stats.beta.std(a, b))

    def constant_left_out(threshold, a, b):
        """This is the area under the Beta's kernel, whose whole area is not 1. Keep the normalising constant."""
        return stats.beta.sf(threshold, a, b) * special.beta(a, b)

    def quantile(threshold, a, b):
        """This is the value of θ that has probability `threshold` below it. You are given a value of θ, and need a
        probability.
        """
        return stats.beta.ppf(threshold, a, b)

    def quantile_subtracted(threshold, a, b):
        """Your value is 1 minus a quantile, which is a value of θ. You need an area."""
        return 1 - stats.beta.ppf(threshold, a, b)

    def mean_compared(threshold, a, b):
        """You have reported only whether the mean is above the threshold. θ is uncertain, so the answer lies between
        0 and 1.
        """
        return float(a / (a + b) > threshold)

    def exponents_as_parameters(threshold, a, b):
        """You have taken 1 from each parameter. SciPy takes `a` and `b` themselves, and not the exponents in the
        density.
        """
        return stats.beta.sf(threshold, a - 1, b - 1)


def _shared_out(total, mean):
    return mean * total, (1 - mean) * total


class beta_from_moments:
    def right_by_solving_for_a(mean, sd):
        a = mean**2 * ((1 - mean) / sd**2 - 1 / mean)
        return a, a * (1 / mean - 1)

    def right_by_root_finding(mean, sd):
        total = optimize.brentq(lambda total: stats.beta.std(mean * total, (1 - mean) * total) - sd, 1e-3, 1e5)
        return np.array([mean, 1 - mean]) * total

    def sd_as_variance(mean, sd):
        return np.array([mean, 1 - mean]) * (mean * (1 - mean) / sd - 1)

    def total_one_over(mean, sd):
        return np.array([mean, 1 - mean]) * mean * (1 - mean) / sd**2

    def total_two_over(mean, sd):
        return np.array([mean, 1 - mean]) * (mean * (1 - mean) / sd**2 + 1)

    def as_counts(mean, sd):
        return np.array([mean, 1 - mean]) * (mean * (1 - mean) / sd**2 - 1) + 1

    def gamma_formulas(mean, sd):
        return mean**2 / sd**2, mean / sd**2

    def shares_swapped(mean, sd):
        """Your total is right, but `a` has the failures' share of it. The mean is a / (a + b)."""
        total = mean * (1 - mean) / sd**2 - 1
        return (1 - mean) * total, mean * total

    def one_taken_from_each(mean, sd):
        """You subtract 1 from each parameter. It comes off the total, before that is shared out."""
        total = mean * (1 - mean) / sd**2
        return mean * total - 1, (1 - mean) * total - 1

    def ratio_upside_down(mean, sd):
        """Your total has the variance on top, so it is negative. A smaller SD should give a larger a + b."""
        return _shared_out(sd**2 / (mean * (1 - mean)) - 1, mean)

    def failures_left_out(mean, sd):
        """Your total lacks the factor 1 − mean. The Beta's variance treats successes and failures alike."""
        return _shared_out(mean / sd**2 - 1, mean)

    def total_for_b(mean, sd):
        """Your second value is the total a + b. The second parameter is only the failures' part of it."""
        total = mean * (1 - mean) / sd**2 - 1
        return mean * total, total

    def b_as_share_of_a(mean, sd):
        """Your `b` is the share 1 − mean of `a`. It should be that share of the total."""
        a = mean * (mean * (1 - mean) / sd**2 - 1)
        return a, (1 - mean) * a

    def b_completes_one(mean, sd):
        """Your two parameters add up to 1. They are like counts, and it is the mean and its complement that add up to
        1.
        """
        a = mean * (mean * (1 - mean) / sd**2 - 1)
        return a, 1 - a


class prob_bob_wins:
    def right_by_recursion(alice, bob, target):
        if target in (alice, bob):
            return Fraction(bob == target)
        hers = Fraction(alice + 1, alice + bob + 2)
        onward = prob_bob_wins.right_by_recursion
        return hers * onward(alice + 1, bob, target) + (1 - hers) * onward(alice, bob + 1, target)

    def right_by_quadrature(alice, bob, target):
        density = uniform_posterior(alice, alice + bob).pdf
        return integrate.quad(lambda theta: bob_given(theta, alice, bob, target) * density(theta), 0, 1)[0]

    def right_by_grid(alice, bob, target):
        return np.average(bob_given(STRIPS, alice, bob, target), weights=STRIPS**alice * (1 - STRIPS) ** bob)

    def right_by_final_score(alice, bob, target):
        routes = (
            math.comb(target - bob - 1 + lost, lost) * special.beta(alice + lost + 1, target + 1)
            for lost in range(target - alice)
        )
        return sum(routes) / special.beta(alice + 1, bob + 1)

    def plug_in_mle(alice, bob, target):
        return bob_given(observed_share(alice, alice + bob), alice, bob, target)

    def plug_in_mean(alice, bob, target):
        return bob_given((alice + 1) / (alice + bob + 2), alice, bob, target)

    def fair_table(alice, bob, target):
        return bob_given(0.5, alice, bob, target)

    def straight_run(alice, bob, target):
        return special.beta(alice + 1, target + 1) / special.beta(alice + 1, bob + 1)

    def next_point(alice, bob, target):
        return (bob + 1) / (alice + bob + 2)

    def alice_wins(alice, bob, target):
        return stats.betabinom.sf(target - alice - 1, 2 * target - 1 - alice - bob, alice + 1, bob + 1)

    def prior_not_updated(alice, bob, target):
        return (target - alice) / (2 * target - alice - bob)

    def one_point_too_many(alice, bob, target):
        return stats.betabinom.sf(target - bob, 2 * target - 1 - alice - bob, bob + 1, alice + 1)

    def alices_posterior(alice, bob, target):
        """You count Bob's points with the posterior for Alice's chance. His chance is 1 − θ."""
        return stats.betabinom.sf(target - bob - 1, 2 * target - 1 - alice - bob, alice + 1, bob + 1)

    def exactly_enough(alice, bob, target):
        """This is the chance that Bob takes exactly the points that he needs. If all are played, more will do too."""
        return stats.betabinom.pmf(target - bob, 2 * target - 1 - alice - bob, bob + 1, alice + 1)

    def one_roll_too_many(alice, bob, target):
        """Your game lasts one point too long. It ends before both players can reach `target`."""
        return stats.betabinom.sf(target - bob - 1, 2 * target - alice - bob, bob + 1, alice + 1)

    def prior_left_out(alice, bob, target):
        """Your posterior has the two scores as its parameters. The uniform prior adds 1 to each."""
        return stats.betabinom.sf(target - bob - 1, 2 * target - alice - bob - 1, bob, alice)

    def constant_left_out(alice, bob, target):
        """Your value averages over the posterior's kernel, whose area is not 1. Keep the normalising constant."""
        return prob_bob_wins.right_by_final_score(alice, bob, target) * special.beta(alice + 1, bob + 1)

    def likelihood_as_weights(alice, bob, target):
        """This is the chance that a new game reaches this score and Bob then wins. The score is given, so divide by
        the chance of reaching it.
        """
        return prob_bob_wins.right_by_final_score(alice, bob, target) / (alice + bob + 1)

    def table_favours_bob(alice, bob, target):
        """This is the probability that the table favours Bob. He can lose on such a table, and win on another."""
        return stats.beta.cdf(0.5, alice + 1, bob + 1)

    def plug_in_straight_run(alice, bob, target):
        """This is the chance that Bob takes all his points in a row, if θ is exactly its posterior mean. He can drop
        some points, and θ is uncertain.
        """
        return ((bob + 1) / (alice + bob + 2)) ** (target - bob)

    def alices_need(alice, bob, target):
        """You ask Bob for as many points as Alice needs. Count what he needs from his own score."""
        return stats.betabinom.sf(target - alice - 1, 2 * target - 1 - alice - bob, bob + 1, alice + 1)

    def at_most_enough(alice, bob, target):
        """This is the chance that Bob takes at most the points that he needs. He wins if he takes at least that
        many.
        """
        return stats.betabinom.cdf(target - bob, 2 * target - 1 - alice - bob, bob + 1, alice + 1)

    def clean_sweep_dropped(alice, bob, target):
        """Your sum leaves out the case in which Bob takes every remaining point. A `range` stops one short of its
        end.
        """
        remaining = 2 * target - 1 - alice - bob
        return stats.betabinom.pmf(np.arange(target - bob, remaining), remaining, bob + 1, alice + 1).sum()

    def trials_for_failures(alice, bob, target):
        """Your posterior counts every point played in its second parameter, which should count only Bob's."""
        return stats.betabinom.cdf(target - alice - 1, 2 * target - 1 - alice - bob, alice + 1, alice + bob + 1)

    def whole_game_remaining(alice, bob, target):
        """Your value allows as many further points as a whole game can take. Those already played have been used up."""
        return stats.betabinom.sf(target - bob - 1, 2 * target - 1, bob + 1, alice + 1)

    def lessons_plug_in(alice, bob, target):
        """This is the chance that Bob takes all his points in a row, if θ is exactly the share so far. He can drop
        some points, and θ is uncertain.
        """
        return observed_share(bob, alice + bob) ** (target - bob)


class simulate_bob_wins:
    equivalent = {"rng ignored": "any stream of random numbers is as good as another"}
    at_own_seed = ("one_mark_for_all",)

    def exact(alice, bob, target, n_games, rng):
        """The true value, and a margin that a right answer exceeds with probability under 1e-7.

        Under a uniform mark all splits of m points are equally likely, so the number K of games that reach the
        score is Binomial(n_games, 1 / (m + 1)). Given K, Bob's wins are Binomial(K, truth). The chance of a miss
        is summed exactly over K, with K = 0 and the far tails of K counted as misses, and the margin is the first
        multiple of 0.001 that brings it under 1e-7. Nine cases then miss with probability under 1e-6.
        """
        truth = prob_bob_wins.right_by_final_score(alice, bob, target)
        reaching = stats.binom(n_games, 1 / (alice + bob + 1))
        kept = np.arange(max(1, reaching.ppf(1e-10)), reaching.isf(1e-10) + 1)
        weights = reaching.pmf(kept)

        def miss(margin):
            low = stats.binom.cdf(kept * (truth - margin), kept, truth)
            high = stats.binom.sf(np.ceil(kept * (truth + margin)) - 1, kept, truth)
            return weights @ (low + high) + 1 - weights.sum()

        return truth, bisect.bisect(range(1000), False, key=lambda steps: bool(miss(steps / 1000) < 1e-7)) / 1000

    def right_point_by_point(alice, bob, target, n_games, rng):
        reached = won = 0
        for _ in range(n_games):
            mark = rng.uniform(0, 1)
            hers = his = 0
            seen = False
            while max(hers, his) < target:
                seen = seen or (hers, his) == (alice, bob)
                if rng.uniform(0, 1) < mark:
                    hers += 1
                else:
                    his += 1
            reached += seen
            won += seen and his == target
        return won / reached

    def right_by_table_of_balls(alice, bob, target, n_games, rng):
        his = rng.random((n_games, 2 * target - 1)) > rng.random((n_games, 1))
        return (his[his[:, : alice + bob].sum(axis=1) == bob].sum(axis=1) >= target).mean()

    def all_games_below(alice, bob, target, n_games, rng):
        return play_out(marks_that_reach(alice, bob, n_games, rng), alice, bob, target, rng).sum() / n_games

    def alice_wins(alice, bob, target, n_games, rng):
        return 1 - play_out(marks_that_reach(alice, bob, n_games, rng), alice, bob, target, rng).mean()

    def no_sifting(alice, bob, target, n_games, rng):
        return play_out(rng.random(n_games), 0, 0, target, rng).mean()

    def fair_points(alice, bob, target, n_games, rng):
        return play_out(np.full(n_games, 0.5), alice, bob, target, rng).mean()

    def head_start(alice, bob, target, n_games, rng):
        return play_out(rng.random(n_games), alice, bob, target, rng).mean()

    def plug_in(alice, bob, target, n_games, rng):
        return play_out(np.full(n_games, observed_share(alice, alice + bob)), alice, bob, target, rng).mean()

    def plug_in_mean(alice, bob, target, n_games, rng):
        return play_out(np.full(n_games, (alice + 1) / (alice + bob + 2)), alice, bob, target, rng).mean()

    def one_mark_for_all(alice, bob, target, n_games, rng):
        """Your share is about what results if one mark is drawn and then used for every game. Each game needs its
        own.
        """
        return bob_given(rng.random(), alice, bob, target)

    def share_that_reach(alice, bob, target, n_games, rng):
        """Your share is about that of the games that reach this score. Among those, count the ones that Bob wins."""
        return len(marks_that_reach(alice, bob, n_games, rng)) / n_games

    def all_wins_on_top(alice, bob, target, n_games, rng):
        """Your share is about what results if Bob's wins in all the games are divided by the number that reach the
        score. Count a win only in a game that reached it.
        """
        return play_out(rng.random(n_games), 0, 0, target, rng).sum() / len(marks_that_reach(alice, bob, n_games, rng))

    def straight_run(alice, bob, target, n_games, rng):
        """Your share is about that of the games in which Bob takes all the points he needs in a row. He can drop some
        on the way.
        """
        marks = marks_that_reach(alice, bob, n_games, rng)
        return np.mean(rng.binomial(target - bob, marks) == 0)

    def sides_changed(alice, bob, target, n_games, rng):
        """Your share is about what results if the mark is Alice's chance up to the score, and Bob's after it. It is
        hers throughout.
        """
        return play_out(1 - marks_that_reach(alice, bob, n_games, rng), alice, bob, target, rng).mean()

    def one_point_too_many(alice, bob, target, n_games, rng):
        """Your share is about what results if Bob needs one point more than `target`. Reaching it is enough."""
        marks = marks_that_reach(alice, bob, n_games, rng)
        return np.mean(bob + rng.binomial(2 * target - 1 - alice - bob, 1 - marks) > target)

    def start_not_checked(alice, bob, target, n_games, rng):
        """Your share is right at other scores, but no game is found at 0–0. That happens if the score is looked at
        only after each point, and never before the first.
        """
        if alice + bob == 0:
            return np.nan
        return play_out(marks_that_reach(alice, bob, n_games, rng), alice, bob, target, rng).mean()


class prob_run_short:
    def right_by_quadrature(splints, patients, a, b):
        def enough(theta):
            return stats.binom.cdf(splints, patients, theta) * stats.beta.pdf(theta, a, b)

        return 1 - integrate.quad(enough, 0, 1)[0]

    def right_by_grid(splints, patients, a, b):
        return np.average(stats.binom.sf(splints, patients, STRIPS), weights=stats.beta.pdf(STRIPS, a, b))

    def right_by_beta_functions(splints, patients, a, b):
        counts = range(splints + 1, patients + 1)
        return sum(math.comb(patients, k) * special.beta(a + k, b + patients - k) for k in counts) / special.beta(a, b)

    def plug_in(splints, patients, a, b):
        return stats.binom.sf(splints, patients, a / (a + b))

    def last_splint(splints, patients, a, b):
        return stats.betabinom.sf(splints - 1, patients, a, b)

    def enough(splints, patients, a, b):
        return stats.betabinom.cdf(splints, patients, a, b)

    def one_count(splints, patients, a, b):
        return stats.betabinom.pmf(splints, patients, a, b)

    def theta_only(splints, patients, a, b):
        return stats.beta.sf(splints / patients, a, b)

    def updated_again(splints, patients, a, b):
        return stats.betabinom.sf(splints, patients, a + 1, b + 1)

    def unbroken(splints, patients, a, b):
        return stats.betabinom.sf(splints, patients, b, a)

    def all_fractures_dropped(splints, patients, a, b):
        """Your sum leaves out the case in which every patient has a fracture. A `range` stops one short of its end."""
        return stats.betabinom.pmf(np.arange(splints + 1, patients), patients, a, b).sum()

    def plug_in_and_last_splint(splints, patients, a, b):
        """Your value fixes θ at its mean, and also counts using the last splint as running short."""
        return stats.binom.sf(splints - 1, patients, a / (a + b))

    def coefficient_left_out(splints, patients, a, b):
        """Your probabilities are each for one order of the patients. Multiply by the number of orders that give that
        count.
        """
        counts = np.arange(splints + 1, patients + 1)
        return np.exp(special.betaln(a + counts, b + patients - counts) - special.betaln(a, b)).sum()

    def one_fracture_spare(splints, patients, a, b):
        """Your tail starts two fractures above the number of splints. `sf(k)` is already the probability of more than
        k.
        """
        return stats.betabinom.sf(splints + 1, patients, a, b)

    def exactly_one_short(splints, patients, a, b):
        """This is the probability of running short by exactly one. Every larger count is a shortage too."""
        return stats.betabinom.pmf(splints + 1, patients, a, b)

    def mode_plugged_in(splints, patients, a, b):
        """This is the risk if θ is exactly its mode. Average the risk over all the values that θ might have."""
        return stats.binom.sf(splints, patients, (a - 1) / np.float64(a + b - 2))

    def density_left_out(splints, patients, a, b):
        """Your value averages the risk over θ without weighting it by the Beta density, so it counts every θ as
        equally plausible.
        """
        return stats.betabinom.sf(splints, patients, 1, 1)

    def constant_left_out(splints, patients, a, b):
        """Your value averages over the Beta's kernel, whose area is not 1. Keep the normalising constant."""
        return stats.betabinom.sf(splints, patients, a, b) * special.beta(a, b)

    def splints_as_data(splints, patients, a, b):
        """Your value updates the belief as if `splints` fractures had been seen. These patients have not come yet, so
        there is nothing to update.
        """
        return stats.betabinom.sf(splints, patients, a + splints, b + patients - splints)

    def expected_count_compared(splints, patients, a, b):
        """You have reported only whether the expected number of fractures exceeds the splints. The real number is
        random.
        """
        return float(patients * a / (a + b) > splints)


class prob_first_higher:
    equivalent = {
        _QUADRATURE.format("0, 2"): "the integrand is 0 beyond 1",
        _QUADRATURE.format("-1, 1"): "the integrand is 0 below 0",
    }

    def right_by_quadrature(successes_1, trials_1, successes_2, trials_2):
        first, second = uniform_posterior(successes_1, trials_1), uniform_posterior(successes_2, trials_2)
        return integrate.quad(lambda theta: first.pdf(theta) * second.cdf(theta), 0, 1)[0]

    def right_by_order_statistics(successes_1, trials_1, successes_2, trials_2):
        return stats.betabinom.cdf(successes_1, trials_1 + 1, successes_2 + 1, trials_2 - successes_2 + 1)

    def right_by_grid(successes_1, trials_1, successes_2, trials_2):
        theta = np.linspace(0, 1, 2001)
        first, second = stats.binom.pmf(successes_1, trials_1, theta), stats.binom.pmf(successes_2, trials_2, theta)
        return first @ second.cumsum() / (first.sum() * second.sum())

    def right_by_joint_grid(successes_1, trials_1, successes_2, trials_2):
        first, second = uniform_posterior(successes_1, trials_1), uniform_posterior(successes_2, trials_2)
        joint = np.outer(first.pdf(STRIPS), second.pdf(STRIPS))
        return np.tril(joint, -1).sum() / joint.sum()

    def second_higher(successes_1, trials_1, successes_2, trials_2):
        return prob_first_higher.right_by_order_statistics(successes_2, trials_2, successes_1, trials_1)

    def second_plugged_in(successes_1, trials_1, successes_2, trials_2):
        return uniform_posterior(successes_1, trials_1).sf((successes_2 + 1) / (trials_2 + 2))

    def second_at_mle(successes_1, trials_1, successes_2, trials_2):
        return uniform_posterior(successes_1, trials_1).sf(observed_share(successes_2, trials_2))

    def first_plugged_in(successes_1, trials_1, successes_2, trials_2):
        return uniform_posterior(successes_2, trials_2).cdf((successes_1 + 1) / (trials_1 + 2))

    def trials_for_failures(successes_1, trials_1, successes_2, trials_2):
        right = prob_first_higher.right_by_order_statistics
        return right(successes_1, trials_1 + successes_1, successes_2, trials_2 + successes_2)

    def next_patients(successes_1, trials_1, successes_2, trials_2):
        return (successes_1 + 1) / (trials_1 + 2) * (1 - (successes_2 + 1) / (trials_2 + 2))

    def normal_curves(successes_1, trials_1, successes_2, trials_2):
        first, second = uniform_posterior(successes_1, trials_1), uniform_posterior(successes_2, trials_2)
        return stats.norm.cdf((first.mean() - second.mean()) / np.hypot(first.std(), second.std()))

    def densities_multiplied(successes_1, trials_1, successes_2, trials_2):
        """Your value integrates the product of the two densities. For a known θ₂ you need an area under the first
        posterior, and not its height.
        """
        first, second = uniform_posterior(successes_1, trials_1), uniform_posterior(successes_2, trials_2)
        return integrate.quad(lambda theta: first.pdf(theta) * second.pdf(theta), 0, 1)[0]

    def prior_left_out(successes_1, trials_1, successes_2, trials_2):
        """Your posteriors have the counts themselves as their parameters, which fails when a count is 0. The uniform
        prior contributes to both.
        """
        if 0 in (successes_1, successes_2, trials_1 - successes_1, trials_2 - successes_2):
            return np.nan
        return prob_first_higher.right_by_order_statistics(successes_1 - 1, trials_1 - 2, successes_2 - 1, trials_2 - 2)

    def means_compared(successes_1, trials_1, successes_2, trials_2):
        """You have reported only which posterior mean is larger. The two posteriors overlap, so the answer lies
        between 0 and 1.
        """
        return float((successes_1 + 1) / (trials_1 + 2) > (successes_2 + 1) / (trials_2 + 2))

    def density_left_out(successes_1, trials_1, successes_2, trials_2):
        """This is the first group's posterior mean, which is what its tail integrates to when it is not weighted by
        the second group's density.
        """
        return (successes_1 + 1) / (trials_1 + 2)

    def difference_of_means(successes_1, trials_1, successes_2, trials_2):
        """This is the difference between the two posterior means. The exercise asks how probable it is that the
        difference is positive.
        """
        return (successes_1 + 1) / (trials_1 + 2) - (successes_2 + 1) / (trials_2 + 2)

    def tails_multiplied(successes_1, trials_1, successes_2, trials_2):
        """Your value integrates the product of two areas. One factor should be an area, and the other the density
        that weights it.
        """
        first, second = uniform_posterior(successes_1, trials_1), uniform_posterior(successes_2, trials_2)
        return np.mean(first.sf(STRIPS) * second.cdf(STRIPS))

    def own_density(successes_1, trials_1, successes_2, trials_2):
        """Your value is one half in every case, as it is when a posterior is compared with itself. Check that each
        group uses its own counts.
        """
        return 0.5

    def heights_compared(successes_1, trials_1, successes_2, trials_2):
        """Your value is the share of a grid on which the first density is higher. Compare values of θ, and not
        heights of their densities.
        """
        first, second = uniform_posterior(successes_1, trials_1), uniform_posterior(successes_2, trials_2)
        return np.mean(first.pdf(STRIPS) > second.pdf(STRIPS))

    def share_of_the_means(successes_1, trials_1, successes_2, trials_2):
        """This is the first group's share of the two posterior means. It ignores how sure we are of each, which the
        probability must reflect.
        """
        first, second = (successes_1 + 1) / (trials_1 + 2), (successes_2 + 1) / (trials_2 + 2)
        return first / (first + second)

    def same_draws(successes_1, trials_1, successes_2, trials_2):
        """Your value is 0 for two groups with the same counts, as it is when both sets of draws start from the same
        seed. The posteriors are independent, so draw both from one generator.
        """
        if (successes_1, trials_1) == (successes_2, trials_2):
            return 0
        return prob_first_higher.right_by_order_statistics(successes_1, trials_1, successes_2, trials_2)
