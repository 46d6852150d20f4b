from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import minimize

from calib.numerics.bets.expected_value import ExpectedValue
from calib.numerics.bets.kelly import chosen, kelly_stakes, place_stakes
from calib.numerics.core.races import Races
from calib.numerics.market.finishing_order import discounted_place_probability


@pytest.mark.parametrize("places", [1, 2, 3])
def test_place_probability_sums_every_finishing_order(places):
    fields = [np.array([0.5, 0.2, 0.15, 0.1, 0.05]), np.array([0.4, 0.3, 0.2, 0.1])]
    expected = []
    for p in fields:
        chance = np.zeros(len(p))
        for order in permutations(range(len(p)), 3):
            odds_of_order = 1
            for position, power in enumerate((1, 0.8, 0.6)):
                odds_of_order *= p[order[position]] ** power / np.delete(p**power, order[:position]).sum()
            chance[list(order[:places])] += odds_of_order
        expected.extend(chance)
    races = Races(np.repeat([0, 1], [5, 4]))
    actual = discounted_place_probability(np.concatenate(fields), races, np.full(9, places), np.array([0.8, 0.6, 0]))
    assert actual == pytest.approx(expected)


def test_a_lone_bet_gets_the_textbook_kelly_stake():
    p, odds = np.array([0.3, 0.7]), np.array([5, 1.1])
    stakes = kelly_stakes(ExpectedValue(p, p * odds, 0 * p), Races(np.zeros(2, int)), is_bet=np.array([True, False]))
    assert stakes == pytest.approx([(1.5 - 1) / (5 - 1), 0])


def test_bets_in_one_race_maximise_growth_together():
    p, odds = np.array([0.3, 0.2, 0.5]), np.array([4, 7, 1.2])

    def loss(stakes):
        return -p @ np.log(1 - stakes.sum() + np.append(stakes, 0) * odds)

    stakes = kelly_stakes(ExpectedValue(p, p * odds, 0 * p), Races(np.zeros(3, int)), is_bet=p * odds > 1)
    assert stakes[:2] == pytest.approx(minimize(loss, [0.05, 0.05]).x, abs=1e-4)


def test_place_bets_are_sized_singly_and_make_room_for_the_win_bet():
    # Kelly alone: 0.2 / 1, 0.2 / 3 and 0.2 / 3. The fourth is not chosen.
    bet = ExpectedValue(np.array([0.6, 0.3, 0.3, 0.5]), np.full(4, 1.2), np.zeros(4))
    stakes = place_stakes(bet, np.array([0.05, 0, 0.1, 0]), is_bet=np.array([True, True, True, False]))
    assert stakes == pytest.approx([0.15, 0.2 / 3, 0, 0])


def test_the_interval_is_lognormal_and_a_clear_profit_lies_wholly_above_one():
    bet = ExpectedValue(np.full(2, 0.3), np.array([1.21, 1.22]), np.full(2, 0.1**2))  # exp(0.196) is 1.2165.
    assert np.ravel(bet.interval()) == pytest.approx([0.9946, 1.0029, 1.4720, 1.4842], abs=1e-4)
    assert bet.is_clear_profit().tolist() == [False, True]


def test_commission_is_taken_from_winnings_only():
    # At odds of 5 a winner gets 1 + 4 * 0.95 = 4.8.
    assert ExpectedValue(np.array([0.25]), np.array([1.25]), np.zeros(1)).net_of(0.05).value == pytest.approx([1.2])


def test_a_bet_needs_a_verified_prediction_and_both_intervals_above_one():
    rows = SimpleNamespace(value=np.array([0.3, np.nan, 0.3, 0.3, 0.3]), is_verified=np.arange(5) != 2)
    published, live = (ExpectedValue(np.full(5, 0.3), np.where(np.arange(5) == n, 1.1, 1.3), 0.1**2) for n in (3, 4))
    assert chosen(rows, published, live).tolist() == [True, False, False, False, False]
