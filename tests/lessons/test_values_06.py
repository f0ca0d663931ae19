"""The pool table's reference values, recomputed without the Beta formulas, and problem set 6's agreement with them."""

from fractions import Fraction
from itertools import product

import pytest
from scipy import integrate

from coursegrader.authoring.exercises import read_exercises
from helpers import datasets
from tests.course_files import ROOT


@pytest.fixture(scope="module")
def solved():
    _, exercises = read_exercises(ROOT / "source/ps6/ps6.ipynb")
    return {exercise.name: exercise.define(exercise.solution_source)[exercise.name] for exercise in exercises}


def posterior_average(function, alice=5, bob=3, low=0):
    """The integral of `function` from `low` to 1 against the normalised likelihood of this score."""

    def likelihood(theta):
        return theta**alice * (1 - theta) ** bob

    weighted = integrate.quad(lambda theta: function(theta) * likelihood(theta), low, 1, epsabs=0)[0]
    return weighted / integrate.quad(likelihood, 0, 1, epsabs=0)[0]


def bob_wins(theta, alice, bob, target):
    """Bob's chance for a known mark, by following every continuation of the game."""
    if target in (alice, bob):
        return int(bob == target)
    return theta * bob_wins(theta, alice + 1, bob, target) + (1 - theta) * bob_wins(theta, alice, bob + 1, target)


def test_the_posterior_at_five_three(solved):
    mean = posterior_average(lambda theta: theta)
    variance = posterior_average(lambda theta: (theta - mean) ** 2)
    assert (mean, variance) == pytest.approx((0.6, 0.021818), abs=5e-7)
    assert solved["beta_posterior"](1, 1, 5, 8) == (6, 4)
    assert solved["beta_summary"](6, 4) == pytest.approx((mean, 5 / 8, variance**0.5))
    assert solved["beta_from_moments"](mean, variance**0.5) == pytest.approx((6, 4))


def test_the_probability_that_the_table_favours_alice(solved):
    assert posterior_average(lambda _: 1, low=0.5) == pytest.approx(191 / 256)
    assert solved["prob_theta_above"](0.5, 6, 4) == pytest.approx(191 / 256)


def test_bob_wins_one_game_in_eleven_and_the_plug_in_says_less(solved):
    assert posterior_average(lambda theta: bob_wins(theta, 5, 3, 6)) == pytest.approx(1 / 11)
    assert solved["prob_bob_wins"](5, 3, 6) == pytest.approx(1 / 11)
    assert bob_wins(Fraction(5, 8), 5, 3, 6) == Fraction(27, 512)


@pytest.mark.parametrize(("alice", "bob"), list(product(range(6), repeat=2)))
def test_bobs_chance_from_every_score(solved, alice, bob):
    chance = posterior_average(lambda theta: bob_wins(theta, alice, bob, 6), alice, bob)
    assert solved["prob_bob_wins"](alice, bob, 6) == pytest.approx(chance)


def test_bob_is_as_badly_off_at_one_nil_as_at_five_four(solved):
    assert [solved["prob_bob_wins"](*score, 6) for score in [(1, 0), (5, 4)]] == pytest.approx([5 / 22, 5 / 22])


def test_the_share_of_fractures(solved):
    fracture = datasets.wall_punches()["diagnosis"] == "fracture"
    assert (fracture.sum(), len(fracture)) == (144, 318)
    most = posterior_average(lambda _: 1, 144, 174, low=0.5)
    assert solved["prob_theta_above"](0.5, *solved["beta_posterior"](1, 1, 144, 318)) == pytest.approx(most)
