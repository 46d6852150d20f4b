"""Chances and stakes against an enumeration of every finishing order."""

from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import minimize

from calib.numerics.bets.expected_value import ExpectedValue
from calib.numerics.bets.kelly import exclusive_stakes, joint_stakes
from calib.numerics.bets.pool_values import is_worth_a_stake
from calib.numerics.core.bet_types import EXOTICS, bet_type
from calib.numerics.core.races import Races
from calib.numerics.order.chances import Orders, place_probability
from tests.enumeration import chance, every_order, is_paid


def field(n, seed=0):
    random = np.random.default_rng(seed)
    return np.vstack([random.dirichlet(np.full(n, 2), 3), random.uniform(-0.8, 0.5, (2, n))])


@pytest.mark.parametrize("places", [1, 2, 3])
def test_place_probability_sums_every_finishing_order(places):
    fields = [field(5), field(4, seed=1)]
    expected = [chance(every_order(own), "place", [horse], places) for own in fields for horse in range(own.shape[1])]
    actual = place_probability(np.hstack(fields), Races(np.repeat([0, 1], [5, 4])), np.full(9, places))
    assert actual == pytest.approx(expected)


@pytest.mark.parametrize("name", EXOTICS)
def test_so_does_each_exotic_selection(name):
    fields, bet = [field(6), field(6, seed=1)], EXOTICS[name]
    expected = [[chance(every_order(own), name, horses) for horses in bet.selections(6).tolist()] for own in fields]
    assert Orders(np.stack(fields, axis=1)).of_selections(bet) == pytest.approx(np.array(expected))
    assert np.sum(expected, axis=1) == pytest.approx(bet.n_paid)


def test_a_lone_bet_gets_the_textbook_kelly_stake():
    assert exclusive_stakes(np.array([0.3]), np.array([1.5]), Races(np.zeros(1, int))) == pytest.approx([0.5 / 4])


def test_win_bets_alone_need_no_solver():
    strengths, ev = field(5), np.array([1.2, 1.4, 1.05])
    solved = joint_stakes(strengths, [(bet_type("win", 3), [horse]) for horse in range(3)], ev)
    assert exclusive_stakes(strengths[0, :3], ev, Races(np.zeros(3, int))) == pytest.approx(solved, abs=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_overlapping_bets_maximise_growth_together(seed):
    random, strengths = np.random.default_rng(seed), field(6, seed)
    names = ["win", "place", *EXOTICS] * 2
    bets = [(name, random.permutation(5)[: bet_type(name, 2).n_horses].tolist()) for name in names]
    orders, ev = every_order(strengths), random.uniform(1.02, 1.4, len(bets))
    odds = ev / [chance(orders, name, horses, 2) for name, horses in bets]
    profit = np.array([[is_paid(order, name, horses, 2) for name, horses in bets] for order in orders]) * odds - 1

    def loss(stakes):
        return -np.array(list(orders.values())) @ np.log(np.maximum(1 + profit @ stakes, 1e-9))

    best = minimize(loss, np.zeros(len(bets)), bounds=[(0, 1)] * len(bets), method="SLSQP", tol=1e-14)
    stakes = joint_stakes(strengths, [(bet_type(name, 2), horses) for name, horses in bets], ev)
    assert stakes == pytest.approx(best.x, abs=1e-3) and loss(stakes) <= best.fun + 1e-8


def test_bets_that_cover_every_order_never_stake_more_than_the_bankroll():
    bets = [(EXOTICS["exacta"], list(horses)) for horses in permutations(range(4), 2)]
    assert 0.9 < joint_stakes(field(4), bets, np.full(12, 1.1)).sum() < 1


def test_of_very_many_bets_those_that_promise_most_growth_are_staked():
    bets = [(EXOTICS["trifecta"], list(horses)) for horses in permutations(range(6), 3)]
    stakes = joint_stakes(field(9), bets, np.where(np.arange(120) % 2, 1.5, 1.0001))
    assert (stakes[1::2] > 0).all() and not stakes[::2].any()


def test_the_interval_is_lognormal_and_a_clear_profit_lies_wholly_above_one():
    bet = ExpectedValue(np.full(2, 0.3), np.array([1.21, 1.22]), np.full(2, 0.1**2))  # exp(0.196) is 1.2165.
    assert np.ravel(bet.interval()) == pytest.approx([0.9946, 1.0029, 1.4720, 1.4842], abs=1e-4)
    assert bet.is_clear_profit().tolist() == [False, True]


def test_commission_is_taken_from_winnings_only():
    # At odds of 5 a winner gets 1 + 4 * 0.95 = 4.8.
    assert ExpectedValue(np.array([0.25]), np.array([1.25]), np.zeros(1)).net_of(0.05).value == pytest.approx([1.2])


def test_a_bet_needs_both_intervals_above_one():
    published, live = (ExpectedValue(np.full(3, 0.3), np.where(np.arange(3) == n, 1.1, 1.3), 0.1**2) for n in (1, 2))
    assert is_worth_a_stake(published, live).tolist() == [True, False, False]
