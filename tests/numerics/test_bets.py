from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import minimize

from calib.numerics.bets.kelly import kelly_stakes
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
    stakes = kelly_stakes(p, p * odds, Races(np.zeros(2, int)), is_bet=np.array([True, False]))
    assert stakes == pytest.approx([(1.5 - 1) / (5 - 1), 0])


def test_bets_in_one_race_maximise_growth_together():
    p, odds = np.array([0.3, 0.2, 0.5]), np.array([4, 7, 1.2])

    def loss(stakes):
        return -p @ np.log(1 - stakes.sum() + np.append(stakes, 0) * odds)

    stakes = kelly_stakes(p, p * odds, Races(np.zeros(3, int)), is_bet=p * odds > 1)
    assert stakes[:2] == pytest.approx(minimize(loss, [0.05, 0.05]).x, abs=1e-4)
