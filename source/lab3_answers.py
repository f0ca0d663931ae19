"""Other right answers to lab 3, and the mistakes that its checks name."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import special, stats


def _ledger(marks, alice, balls, bob_won):
    return pd.DataFrame({"mark": marks, "alice": alice, "bob": balls - alice, "bob_won": bob_won})


def _played(marks, early_chance, late_chance, balls, target, rng):
    alice = rng.binomial(balls, early_chance, size=len(marks))
    later = rng.binomial(2 * target - 1 - balls, late_chance, size=len(marks))
    return _ledger(marks, alice, balls, alice + later < target)


def _true_ledger(n_games, balls, target, a, b, rng):
    marks = rng.beta(a, b, n_games)
    return _played(marks, marks, marks, balls, target, rng)


def _played_on(n_games, balls, a, b, rng, more, bob_won):
    """`more` balls follow the bets, and `bob_won` decides the game from Alice's points and Bob's."""
    marks = rng.beta(a, b, n_games)
    early = rng.binomial(balls, marks)
    alice = early + rng.binomial(more, marks)
    return _ledger(marks, early, balls, bob_won(alice, balls + more - alice))


class simulate_ledger:
    equivalent = {"rng ignored": "any stream of random numbers is as good as another"}

    def exact(n_games, balls, target, a, b, rng):
        """The chance of each event, and margins that a right answer exceeds with probability under 1e-7.

        Alice's early and late points have a joint beta-binomial distribution, and the mark given both is Beta.
        Games are independent, so each event's count is binomial. Five are random, and each margin reaches both
        of that count's 1e-8 quantiles, with 1% more to allow for the table's rounding.
        """
        left = 2 * target - 1 - balls
        early, late = np.meshgrid(np.arange(balls + 1), np.arange(left + 1))
        chance = stats.betabinom.pmf(early, balls, a, b) * stats.betabinom.pmf(late, left, a + early, b + balls - early)
        high = stats.beta.sf(0.5, a + early + late, b + balls + left - early - late)
        lead, won = 2 * early - balls, early + late < target
        events = [high, lead > 0, won, np.where(won, lead > 0, lead < 0), np.where(won, high, 1 - high)]
        shares = np.array([np.sum(chance * event) for event in events])
        count = stats.binom(n_games, shares)
        margins = np.maximum(shares - count.ppf(1e-8) / n_games, count.isf(1e-8) / n_games - shares)
        return [*shares, 1], [*(1.01 * margins), 1e-6]

    def right_by_rolling_every_ball(n_games, balls, target, a, b, rng):
        marks = stats.beta(a, b).rvs(n_games, random_state=rng)
        points = rng.random((n_games, 2 * target - 1)) < marks[:, None]
        return _ledger(marks, points[:, :balls].sum(axis=1), balls, (~points).sum(axis=1) >= target)

    def right_game_by_game(n_games, balls, target, a, b, rng):
        rows = []
        for _ in range(n_games):
            mark = rng.beta(a, b)
            alice = bob = 0
            while max(alice, bob) < target:
                if rng.random() < mark:
                    alice += 1
                else:
                    bob += 1
                if alice + bob == balls:
                    row = {"alice": alice, "bob": bob, "mark": mark}
            rows.append(row | {"bob_won": int(bob == target)})
        return pd.DataFrame(rows)

    def mean_mark(n_games, balls, target, a, b, rng):
        return _played(rng.beta(a, b, n_games), a / (a + b), a / (a + b), balls, target, rng)

    def new_mark_after_the_bets(n_games, balls, target, a, b, rng):
        marks = rng.beta(a, b, n_games)
        return _played(marks, marks, rng.beta(a, b, n_games), balls, target, rng)

    def uniform_marks(n_games, balls, target, a, b, rng):
        return _true_ledger(n_games, balls, target, 1, 1, rng)

    def mark_is_bobs_chance(n_games, balls, target, a, b, rng):
        marks = rng.beta(a, b, n_games)
        return _played(marks, 1 - marks, 1 - marks, balls, target, rng)

    def alice_won(n_games, balls, target, a, b, rng):
        ledger = _true_ledger(n_games, balls, target, a, b, rng)
        return ledger.assign(bob_won=~ledger["bob_won"])

    def score_forgotten(n_games, balls, target, a, b, rng):
        ledger = _true_ledger(n_games, balls, target, a, b, rng)
        return ledger.assign(bob_won=rng.binomial(2 * target - 1, ledger["mark"]) < target)

    def leader_always_wins(n_games, balls, target, a, b, rng):
        ledger = _true_ledger(n_games, balls, target, a, b, rng)
        return ledger.assign(bob_won=ledger["bob"] > ledger["alice"])

    def alice_needs_one_more(n_games, balls, target, a, b, rng):
        ledger = _true_ledger(n_games, balls, target, a, b, rng)
        later = rng.binomial(2 * target - 1 - balls, ledger["mark"])
        return ledger.assign(bob_won=ledger["alice"] + later <= target)

    def one_mark_for_all(n_games, balls, target, a, b, rng):
        marks = np.full(n_games, rng.beta(a, b))
        return _played(marks, marks, marks, balls, target, rng)

    def final_score(n_games, balls, target, a, b, rng):
        return _true_ledger(n_games, 2 * target - 1, target, a, b, rng)

    def shapes_swapped(n_games, balls, target, a, b, rng):
        return _true_ledger(n_games, balls, target, b, a, rng)

    def bob_needs_one_more(n_games, balls, target, a, b, rng):
        return _played_on(n_games, balls, a, b, rng, 2 * target - 1 - balls, lambda _, bob: bob > target)

    def extra_ball_for_bob(n_games, balls, target, a, b, rng):
        return _played_on(n_games, balls, a, b, rng, 2 * target - balls, lambda _, bob: bob >= target)

    def extra_ball_for_alice(n_games, balls, target, a, b, rng):
        return _played_on(n_games, balls, a, b, rng, 2 * target - balls, lambda alice, _: alice < target)

    def whole_game_after_the_bets(n_games, balls, target, a, b, rng):
        return _played_on(n_games, balls, a, b, rng, 2 * target - 1, lambda _, bob: bob >= target)

    def scores_drawn_apart(n_games, balls, target, a, b, rng):
        ledger = _true_ledger(n_games, balls, target, a, b, rng)
        return ledger.assign(bob=rng.binomial(balls, 1 - ledger["mark"]))

    def target_balls_in_all(n_games, balls, target, a, b, rng):
        return _played_on(n_games, balls, a, b, rng, target - balls, lambda _, bob: bob >= target)

    def one_ball_decides(n_games, balls, target, a, b, rng):
        ledger = _true_ledger(n_games, balls, target, a, b, rng)
        return ledger.assign(bob_won=rng.random(n_games) > ledger["mark"])

    def later_points_to_bob(n_games, balls, target, a, b, rng):
        marks = rng.beta(a, b, n_games)
        return _played(marks, marks, 1 - marks, balls, target, rng)


def _remaining(ledger, target):
    """How many points Bob needs, and how many balls the longest game has left."""
    return target - ledger["bob"], 2 * target - 1 - ledger["alice"] - ledger["bob"]


def _bobs_share(ledger):
    return ledger["bob"] / (ledger["alice"] + ledger["bob"])


def _forecasts(ledger, target, a, b, spare=1):
    needed, left = _remaining(ledger, target)
    return ledger.assign(
        plug_in=stats.binom.sf(needed - spare, left, _bobs_share(ledger)),
        bayes=stats.betabinom.sf(needed - spare, left, b + ledger["bob"], a + ledger["alice"]),
    )


def _bobs_mean(ledger, a, b):
    return (b + ledger["bob"]) / (a + b + ledger["alice"] + ledger["bob"])


def _chances(ledger, a, b, needed, left):
    """Both forecasts that Bob takes at least `needed` of `left` balls."""
    return ledger.assign(
        plug_in=stats.binom.sf(needed - 1, left, _bobs_share(ledger)),
        bayes=stats.betabinom.sf(needed - 1, left, b + ledger["bob"], a + ledger["alice"]),
    )


class add_forecasts:
    def right_from_bobs_side(ledger, target, a, b):
        return _forecasts(ledger, target, a, b)

    def right_on_a_grid(ledger, target, a, b):
        grid = (np.arange(2000) + 0.5) / 2000
        rows = []
        for alice, bob in zip(ledger["alice"], ledger["bob"], strict=True):
            weights = stats.beta.pdf(grid, a + alice, b + bob)
            thetas = np.append(grid, alice / (alice + bob))
            chances = stats.binom.sf(target - bob - 1, 2 * target - 1 - alice - bob, 1 - thetas)
            rows.append((chances[-1], np.average(chances[:-1], weights=weights)))
        return ledger.join(pd.DataFrame(rows, columns=["plug_in", "bayes"], index=ledger.index))

    def alices_chances(ledger, target, a, b):
        right = _forecasts(ledger, target, a, b)
        return right.assign(plug_in=1 - right["plug_in"], bayes=1 - right["bayes"])

    def next_point_only(ledger, target, a, b):
        return ledger.assign(plug_in=_bobs_share(ledger), bayes=_bobs_mean(ledger, a, b))

    def posterior_mean_plugged_in(ledger, target, a, b):
        needed, left = _remaining(ledger, target)
        return _forecasts(ledger, target, a, b).assign(bayes=stats.binom.sf(needed - 1, left, _bobs_mean(ledger, a, b)))

    def one_point_too_many(ledger, target, a, b):
        return _forecasts(ledger, target, a, b, spare=0)

    def always_uniform(ledger, target, a, b):
        return _forecasts(ledger, target, 1, 1)

    def prior_reversed(ledger, target, a, b):
        return _forecasts(ledger, target, b, a)

    def prior_not_updated(ledger, target, a, b):
        needed, left = _remaining(ledger, target)
        return _forecasts(ledger, target, a, b).assign(bayes=stats.betabinom.sf(needed - 1, left, b, a))

    def plug_in_one_too_many(ledger, target, a, b):
        return _forecasts(ledger, target, a, b).assign(plug_in=_forecasts(ledger, target, a, b, spare=0)["plug_in"])

    def all_in_a_row(ledger, target, a, b):
        needed, _ = _remaining(ledger, target)
        return _chances(ledger, a, b, needed, needed)

    def exactly_enough(ledger, target, a, b):
        at_least, more = _forecasts(ledger, target, a, b), _forecasts(ledger, target, a, b, spare=0)
        return at_least.assign(plug_in=at_least["plug_in"] - more["plug_in"], bayes=at_least["bayes"] - more["bayes"])

    def one_ball_too_many(ledger, target, a, b):
        needed, left = _remaining(ledger, target)
        return _chances(ledger, a, b, needed, left + 1)

    def played_balls_rolled_again(ledger, target, a, b):
        return _chances(ledger, a, b, target - ledger["bob"], 2 * target - 1)

    def points_forgotten(ledger, target, a, b):
        return _chances(ledger, a, b, target, _remaining(ledger, target)[1])

    def alices_theta_for_bob(ledger, target, a, b):
        mirrored = _chances(ledger.assign(alice=ledger["bob"], bob=ledger["alice"]), b, a, *_remaining(ledger, target))
        return ledger.assign(plug_in=mirrored["plug_in"], bayes=mirrored["bayes"])

    def posterior_from_alices_side(ledger, target, a, b):
        needed, left = _remaining(ledger, target)
        bayes = stats.betabinom.sf(needed - 1, left, a + ledger["alice"], b + ledger["bob"])
        return _forecasts(ledger, target, a, b).assign(bayes=bayes)

    def bayes_one_too_many(ledger, target, a, b):
        return _forecasts(ledger, target, a, b).assign(bayes=_forecasts(ledger, target, a, b, spare=0)["bayes"])

    def one_point_too_few(ledger, target, a, b):
        return _forecasts(ledger, target, a, b, spare=2)


def _credible(wins, n):
    return stats.beta.ppf(0.025, wins + 1, n - wins + 1), stats.beta.isf(0.025, wins + 1, n - wins + 1)


def _bin_numbers(forecasts, edges, side="left"):
    return np.searchsorted(edges[1:-1], forecasts, side=side)


def _calibration(ledger, column, edges, side="left", interval=_credible):
    rows = []
    for _, games in ledger.groupby(_bin_numbers(ledger[column], edges, side)):
        wins, n = games["bob_won"].sum(), len(games)
        rows.append((n, games[column].mean(), wins / n, *interval(wins, n)))
    return pd.DataFrame(rows, columns=["n", "forecast", "observed", "low", "high"])


def _wald(wins, n):
    margin = stats.norm.isf(0.025) * np.sqrt(wins * (n - wins) / n**3)
    return wins / n - margin, wins / n + margin


def _binned_by(ledger, column, bins):
    return pd.concat(
        [_calibration(games, column, np.array([0, 1])) for _, games in ledger.groupby(bins)], ignore_index=True
    )


class calibration_table:
    def right_by_loop(ledger, column, edges):
        return _calibration(ledger, column, edges)

    def right_with_intervals_as_index(ledger, column, edges):
        groups = ledger.groupby(pd.cut(ledger[column], edges, include_lowest=True), observed=True)
        table = groups.agg(forecast=(column, "mean"), observed=("bob_won", "mean"), n=("bob_won", "count"))
        table["low"], table["high"] = _credible(groups["bob_won"].sum(), table["n"])
        return table

    def zeros_left_out(ledger, column, edges):
        return _calibration(ledger[ledger[column] > 0], column, edges)

    def empty_bins_kept(ledger, column, edges):
        used = np.unique(_bin_numbers(ledger[column], edges))
        table = _calibration(ledger, column, edges).set_axis(used).reindex(range(len(edges) - 1))
        return table.fillna({"n": 0, "low": 0.025, "high": 0.975})

    def edges_go_up(ledger, column, edges):
        return _calibration(ledger, column, edges, side="right")

    def middles_of_the_bins(ledger, column, edges):
        used = np.unique(_bin_numbers(ledger[column], edges))
        return _calibration(ledger, column, edges).assign(forecast=(edges[used] + edges[used + 1]) / 2)

    def wald_intervals(ledger, column, edges):
        return _calibration(ledger, column, edges, interval=_wald)

    def games_as_losses(ledger, column, edges):
        return _calibration(ledger, column, edges, interval=lambda wins, n: _credible(wins, n + wins))

    def ninety_per_cent(ledger, column, edges):
        return _calibration(
            ledger, column, edges, interval=lambda wins, n: stats.beta.interval(0.9, wins + 1, n - wins + 1)
        )

    def wins_counted(ledger, column, edges):
        table = _calibration(ledger, column, edges)
        return table.assign(observed=table["observed"] * table["n"])

    def ones_left_out(ledger, column, edges):
        return _calibration(ledger[ledger[column] < 1], column, edges, side="right")

    def prior_left_out(ledger, column, edges):
        return _calibration(ledger, column, edges, interval=lambda wins, n: _credible(wins - 1, n - 2))

    def intervals_for_alice(ledger, column, edges):
        return _calibration(ledger, column, edges, interval=lambda wins, n: _credible(n - wins, n))

    def shares_as_counts(ledger, column, edges):
        return _calibration(ledger, column, edges, interval=lambda wins, n: _credible(wins / n, 1))

    def intervals_around_the_forecast(ledger, column, edges):
        table = _calibration(ledger, column, edges)
        low, high = _credible(table["forecast"] * table["n"], table["n"])
        return table.assign(low=low, high=high)

    def posterior_mean_as_observed(ledger, column, edges):
        table = _calibration(ledger, column, edges)
        return table.assign(observed=(table["observed"] * table["n"] + 1) / (table["n"] + 2))

    def ones_in_a_bin_of_their_own(ledger, column, edges):
        return _binned_by(ledger, column, np.digitize(ledger[column], edges))

    def zeros_in_a_bin_of_their_own(ledger, column, edges):
        return _binned_by(ledger, column, np.digitize(ledger[column], edges, right=True))


def _calibration_axes(ax):
    ax.plot([0, 1], [0, 1])
    ax.set(xlabel="Forecast", ylabel="Observed")


def _points_and_lines(ax, x, y, low, high):
    ax.plot(x, y, "o")
    ax.vlines(x, low, high)
    _calibration_axes(ax)


def _with_line(table, ax, x, y):
    ax.plot(table["forecast"], table["observed"], "o")
    ax.vlines(table["forecast"], table["low"], table["high"])
    ax.plot(x, y)
    ax.set(xlabel="Forecast", ylabel="Observed")


class plot_calibration:
    def right_by_error_bars(table, ax):
        lengths = [table["observed"] - table["low"], table["high"] - table["observed"]]
        ax.errorbar(table["forecast"], table["observed"], yerr=lengths, fmt="o-", capsize=3)
        _calibration_axes(ax)

    def right_by_pandas(table, ax):
        table.plot.scatter(x="forecast", y="observed", ax=ax)
        for row in table.itertuples():
            ax.plot([row.forecast, row.forecast], [row.low, row.high])
        ax.axline((0, 0), slope=1)

    def ends_as_lengths(table, ax):
        y = table["observed"]
        _points_and_lines(ax, table["forecast"], y, y - table["low"], y + table["high"])

    def symmetric_intervals(table, ax):
        y, half = table["observed"], (table["high"] - table["low"]) / 2
        _points_and_lines(ax, table["forecast"], y, y - half, y + half)

    def row_numbers(table, ax):
        _points_and_lines(ax, np.arange(len(table)), table["observed"], table["low"], table["high"])

    def forecast_against_itself(table, ax):
        _points_and_lines(ax, table["forecast"], table["forecast"], table["low"], table["high"])

    def points_in_the_middle(table, ax):
        _points_and_lines(ax, table["forecast"], (table["low"] + table["high"]) / 2, table["low"], table["high"])

    def no_diagonal(table, ax):
        _with_line(table, ax, [], [])

    def falling_diagonal(table, ax):
        _with_line(table, ax, [0, 1], [1, 0])

    def whole_length_each_way(table, ax):
        y, length = table["observed"], table["high"] - table["low"]
        _points_and_lines(ax, table["forecast"], y, y - length, y + length)

    def intervals_lying_down(table, ax):
        ax.plot(table["forecast"], table["observed"], "o")
        ax.hlines(table["forecast"], table["low"], table["high"])
        _calibration_axes(ax)

    def points_turned(table, ax):
        ax.plot(table["observed"], table["forecast"], "o")
        ax.vlines(table["forecast"], table["low"], table["high"])
        _calibration_axes(ax)


def _by_side(ledger, on_bob, on_alice, level=0):
    return np.select([ledger["bob"] < ledger["alice"], ledger["alice"] < ledger["bob"]], [on_bob, on_alice], level)


def _tickets(ledger, column):
    """The profit of a ticket on Bob, and of one on Alice."""
    return ledger["bob_won"] - ledger[column], ~ledger["bob_won"] - (1 - ledger[column])


class underdog_profits:
    def right_by_cases(ledger, column):
        return pd.Series(_by_side(ledger, *_tickets(ledger, column)), index=ledger.index)

    def right_by_loop(ledger, column):
        profits = []
        for _, game in ledger.iterrows():
            if game["alice"] == game["bob"]:
                profits.append(0)
            elif game["bob"] < game["alice"]:
                profits.append(int(game["bob_won"]) - game[column])
            else:
                profits.append(int(not game["bob_won"]) - (1 - game[column]))
        return profits

    def signs_reversed(ledger, column):
        return -_by_side(ledger, *_tickets(ledger, column))

    def always_on_bob(ledger, column):
        return _tickets(ledger, column)[0]

    def alice_at_bobs_price(ledger, column):
        return _by_side(ledger, _tickets(ledger, column)[0], ~ledger["bob_won"] - ledger[column])

    def level_on_alice(ledger, column):
        on_bob, on_alice = _tickets(ledger, column)
        return _by_side(ledger, on_bob, on_alice, on_alice)

    def level_on_bob(ledger, column):
        on_bob, on_alice = _tickets(ledger, column)
        return _by_side(ledger, on_bob, on_alice, on_bob)

    def price_left_out(ledger, column):
        return _by_side(ledger, 1.0 * ledger["bob_won"], 1.0 * ~ledger["bob_won"])

    def winners_keep_the_price(ledger, column):
        profits = _by_side(ledger, *_tickets(ledger, column))
        return np.where(profits > 0, 1, profits)

    def underdog_by_the_price(ledger, column):
        on_bob, on_alice = _tickets(ledger, column)
        return np.select([ledger[column] < 0.5, ledger[column] > 0.5], [on_bob, on_alice], 0)

    def never_on_alice(ledger, column):
        return _by_side(ledger, _tickets(ledger, column)[0], 0)

    def alice_paid_when_bob_wins(ledger, column):
        return _by_side(ledger, _tickets(ledger, column)[0], ledger["bob_won"] - (1 - ledger[column]))

    def prices_swapped(ledger, column):
        return _by_side(ledger, *_tickets(ledger.assign(other=1 - ledger[column]), "other"))

    def losers_pay_nothing(ledger, column):
        return np.maximum(_by_side(ledger, *_tickets(ledger, column)), 0)

    def losers_pay_a_chip(ledger, column):
        profits = _by_side(ledger, *_tickets(ledger, column))
        return np.where(_by_side(ledger, ~ledger["bob_won"], ledger["bob_won"]), -1, profits)

    def level_games_left_out(ledger, column):
        bets = ledger[ledger["alice"] != ledger["bob"]]
        return _by_side(bets, *_tickets(bets, column))

    def a_ticket_for_each_point(ledger, column):
        return (ledger["alice"] - ledger["bob"]) * _tickets(ledger, column)[0]


def _lines(totals, x=None):
    if x is None:
        x = np.arange(len(totals)) + 1
    _, ax = plt.subplots()
    ax.plot(x, totals.to_numpy())
    ax.legend(list(totals))
    ax.axhline(0)
    ax.set(xlabel="Games", ylabel="Profit")


class plot_running_profit:
    def right_by_pandas(profits):
        totals = profits.cumsum().set_axis(range(1, len(profits) + 1))
        ax = totals.plot(xlabel="Games", ylabel="Chips", marker=".")
        ax.hlines(0, 1, len(profits))

    def right_all_at_once(profits):
        _lines(profits.cumsum())

    def not_added_up(profits):
        _lines(profits)

    def running_mean(profits):
        _lines(profits.expanding().mean())

    def counted_from_zero(profits):
        _lines(profits.cumsum(), np.arange(len(profits)))

    def against_the_index(profits):
        _lines(profits.cumsum(), profits.index)

    def added_across(profits):
        _lines(profits.cumsum(axis=1))

    def index_plus_one(profits):
        _lines(profits.cumsum(), profits.index + 1)

    def columns_added(profits):
        _lines(profits.sum(axis=1).cumsum().to_frame("total"))

    def last_column_only(profits):
        _lines(profits.cumsum().iloc[:, -1:])


def _casino(alice="A", bob="B", winner="Bob"):
    table = pd.read_csv("synthetic_ledger.csv")
    points = table["points"].str
    return table.assign(alice=points.count(alice), bob=points.count(bob), bob_won=table["winner"] == winner)


class casino_ledger:
    def right_by_lists():
        table = pd.read_csv("synthetic_ledger.csv")
        table["bob_won"] = table["winner"] != "Alice"
        table["bob"] = [text.count("B") for text in table["points"]]
        table["alice"] = table["points"].map(len) - table["bob"]
        return table

    def right_with_ones_and_zeros():
        return _casino().astype({"bob_won": int})

    def no_new_columns():
        return pd.read_csv("synthetic_ledger.csv")

    def scores_swapped():
        return _casino(alice="B", bob="A")

    def never_true():
        return _casino(winner="bob")

    def reversed_column():
        return _casino(winner="Alice")

    def leader_as_winner():
        table = _casino()
        return table.assign(bob_won=table["bob"] > table["alice"])

    def no_points_found():
        return _casino(alice="a")

    def no_points_for_either():
        return _casino(alice="a", bob="b")

    def rest_of_six():
        table = _casino()
        return table.assign(bob=6 - table["alice"])

    def winner_as_text():
        table = _casino()
        return table.assign(bob_won=table["winner"])

    def any_point_at_all():
        table = _casino()
        return table.assign(alice=table["alice"] > 0, bob=table["bob"] > 0)

    def alices_points_twice():
        return _casino(bob="A")

    def last_ball_as_winner():
        table = _casino()
        return table.assign(bob_won=table["points"].str.endswith("B"))


def _log_chances(ledger, strengths):
    """A row for each strength, and a column for each game."""
    s = np.asarray(strengths)[:, None]
    alice, bob = ledger["alice"].to_numpy(), ledger["bob"].to_numpy()
    return np.log(special.comb(alice + bob, alice)) + special.betaln(s + alice, s + bob) - special.betaln(s, s)


class prior_loglik:
    def right_by_beta_function(ledger, strengths):
        return _log_chances(ledger, strengths).sum(axis=1)

    def right_by_tallies(ledger, strengths):
        tally = ledger.groupby(["alice", "bob"]).size().reset_index(name="games")
        balls = tally["alice"] + tally["bob"]
        return pd.Series(
            {s: tally["games"] @ np.log(stats.betabinom.pmf(tally["bob"], balls, s, s)) for s in strengths}
        )

    def one_mark_for_all(ledger, strengths):
        return _log_chances(ledger[["alice", "bob"]].sum().to_frame().T, strengths).sum(axis=1)

    def posterior_parameters(ledger, strengths):
        alice, bob = ledger["alice"], ledger["bob"]
        return [stats.betabinom.logpmf(alice, alice + bob, s + alice, s + bob).sum() for s in strengths]

    def constant_dropped(ledger, strengths):
        constant = np.log(special.comb(ledger["alice"] + ledger["bob"], ledger["alice"])).sum()
        return _log_chances(ledger, strengths).sum(axis=1) - constant

    def averaged(ledger, strengths):
        return _log_chances(ledger, strengths).mean(axis=1)

    def probabilities_added(ledger, strengths):
        return np.exp(_log_chances(ledger, strengths)).sum(axis=1)

    def underflow(ledger, strengths):
        with np.errstate(divide="ignore"):
            return np.log(np.exp(_log_chances(ledger, strengths)).prod(axis=1))

    def sign_reversed(ledger, strengths):
        return -_log_chances(ledger, strengths).sum(axis=1)

    def prior_constant_dropped(ledger, strengths):
        return _log_chances(ledger, strengths).sum(axis=1) + len(ledger) * special.betaln(strengths, strengths)

    def prior_constant_once(ledger, strengths):
        return _log_chances(ledger, strengths).sum(axis=1) + (len(ledger) - 1) * special.betaln(strengths, strengths)

    def both_players_counted(ledger, strengths):
        return 2 * _log_chances(ledger, strengths).sum(axis=1)

    def log_of_the_sum(ledger, strengths):
        return special.logsumexp(_log_chances(ledger, strengths), axis=1)

    def one_added_to_the_shapes(ledger, strengths):
        return _log_chances(ledger, strengths + 1).sum(axis=1)

    def likelihood_not_logged(ledger, strengths):
        return np.exp(_log_chances(ledger, strengths).sum(axis=1))

    def total_not_reset(ledger, strengths):
        return _log_chances(ledger, strengths).sum(axis=1).cumsum()

    def bobs_points_as_balls(ledger, strengths):
        return [stats.betabinom.logpmf(ledger["alice"], ledger["bob"], s, s).sum() for s in strengths]


def _paired_se(first, second):
    return stats.sem(first - second)


def _contest(ledger, current, proposed, by, loss=np.square, se=_paired_se):
    rows = {}
    for name, games in ledger.groupby(by):
        first, second = (loss(games[column] - games["bob_won"]).to_numpy() for column in (current, proposed))
        rows[name] = [first.mean(), second.mean(), first.mean() - second.mean(), se(first, second)]
    return pd.DataFrame(rows, index=["brier_current", "brier_proposed", "gain", "se"]).T


class compare_forecasts:
    def right_by_loop(ledger, current, proposed, by):
        return _contest(ledger, current, proposed, by)

    def right_column_by_column(ledger, current, proposed, by):
        losses = ledger[[current, proposed]].sub(ledger["bob_won"].astype(int), axis=0) ** 2
        losses.columns = ["brier_current", "brier_proposed"]
        losses["gain"] = losses["brier_current"] - losses["brier_proposed"]
        groups = losses.groupby(ledger[by])
        return groups.mean().assign(se=groups["gain"].std() / np.sqrt(groups.size())).reset_index()

    def absolute_errors(ledger, current, proposed, by):
        return _contest(ledger, current, proposed, by, loss=np.abs)

    def unpaired(ledger, current, proposed, by):
        return _contest(
            ledger, current, proposed, by, se=lambda first, second: np.hypot(stats.sem(first), stats.sem(second))
        )

    def sd_for_se(ledger, current, proposed, by):
        return _contest(ledger, current, proposed, by, se=lambda first, second: np.std(first - second, ddof=1))

    def divides_by_n(ledger, current, proposed, by):
        return _contest(ledger, current, proposed, by, se=lambda first, second: stats.sem(first - second, ddof=0))

    def gain_reversed(ledger, current, proposed, by):
        table = _contest(ledger, current, proposed, by)
        return table.assign(gain=-table["gain"])

    def alices_outcome(ledger, current, proposed, by):
        return _contest(ledger.assign(bob_won=~ledger["bob_won"]), current, proposed, by)

    def whole_ledger_as_n(ledger, current, proposed, by):
        def se(first, second):
            return np.std(first - second, ddof=1) / np.sqrt(len(ledger))

        return _contest(ledger, current, proposed, by, se=se)

    def errors_not_squared(ledger, current, proposed, by):
        return _contest(ledger, current, proposed, by, loss=np.positive)

    def totals(ledger, current, proposed, by):
        table = _contest(ledger, current, proposed, by)
        scores = ["brier_current", "brier_proposed", "gain"]
        table[scores] = table[scores].mul(ledger.groupby(by).size(), axis=0)
        return table

    def ses_subtracted(ledger, current, proposed, by):
        return _contest(ledger, current, proposed, by, se=lambda first, second: stats.sem(first) - stats.sem(second))

    def n_without_root(ledger, current, proposed, by):
        return _contest(
            ledger, current, proposed, by, se=lambda first, second: _paired_se(first, second) / np.sqrt(len(first))
        )

    def variance_for_sd(ledger, current, proposed, by):
        def se(first, second):
            return np.var(first - second, ddof=1) / np.sqrt(len(first))

        return _contest(ledger, current, proposed, by, se=se)

    def one_sd_for_all(ledger, current, proposed, by):
        differences = (ledger[current] - ledger["bob_won"]) ** 2 - (ledger[proposed] - ledger["bob_won"]) ** 2
        return _contest(ledger, current, proposed, by, se=lambda first, _: differences.std() / np.sqrt(len(first)))

    def se_of_the_forecasts(ledger, current, proposed, by):
        differences = ledger[current] - ledger[proposed]
        return _contest(ledger, current, proposed, by).assign(se=differences.groupby(ledger[by]).sem())

    def corrected_twice(ledger, current, proposed, by):
        def se(first, second):
            return np.std(first - second, ddof=1) / np.sqrt(len(first) - 1)

        return _contest(ledger, current, proposed, by, se=se)
