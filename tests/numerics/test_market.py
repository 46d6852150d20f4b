"""The market's components against their formulas, on one race."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import softmax

from calib.numerics.core.gaussian import along, rescaled
from calib.numerics.core.races import Races
from calib.numerics.market.blend import Blend, BlendStatistics
from calib.numerics.market.book import Book
from calib.numerics.market.commission import commission_rate
from calib.numerics.market.late_money import LateMoney, LateMoneyStatistics
from calib.numerics.market.longshot_bias import OddsOnly, OddsStatistics

RACE = Races(np.zeros(4, int))
P = np.array([0.4, 0.3, 0.2, 0.1])
DISAGREEMENT = np.array([0.5, -0.5, 0, 1])


def sure_of(*values):
    return 1e10 * np.column_stack([np.eye(len(values)), values])


def blend(pool_return=0.8, weight=0.6):
    odds_only = OddsOnly(Book(pool_return / P, RACE, is_final=False), OddsStatistics())
    return Blend(
        odds_only, DISAGREEMENT, np.zeros((3, 4)), BlendStatistics(sure_of(weight, weight, 0, 0, 0)), steepness=1
    )


@pytest.mark.parametrize(
    ("overround", "is_final", "is_whole"),
    [
        (0.89, True, False),
        (0.91, True, True),
        (0.59, False, False),
        (0.61, False, True),
        (2.99, True, True),
        (3.01, False, False),
    ],
)
def test_a_whole_book(overround, is_final, is_whole):
    assert set(Book(1 / (overround * P), RACE, is_final=is_final).is_whole) == {is_whole}


def test_the_blend_moves_the_odds_by_its_weight_and_never_against_the_model():
    assert np.exp(blend().log_p) == pytest.approx(softmax(np.log(P) + 0.6 * DISAGREEMENT))
    assert np.exp(blend(weight=-0.6).log_p) == pytest.approx(P)


@pytest.mark.parametrize(("age", "share"), [(0, 0.5), (720, 0.25)])
@pytest.mark.parametrize(("shown", "expected"), [(0.75, 0.75), (0.95, 0.808)])  # A generous book is not believed.
def test_with_no_history_a_set_share_of_the_edge_lasts(age, share, shown, expected):
    seen = blend(shown)
    late = LateMoney(seen, np.full(4, age), LateMoneyStatistics(), usual_return=0.8)
    assert np.exp(late.log_ev) == pytest.approx(expected * (np.exp(seen.log_p) / P) ** share)


def test_history_can_show_that_all_of_the_edge_lasts():
    past = replace(LateMoneyStatistics(), returns=sure_of(0.5, 0, 0, 0, 0, 0, 0))
    late = LateMoney(blend(), np.zeros(4), past, usual_return=0.8)
    assert np.exp(late.log_ev) == pytest.approx(0.8 * (np.exp(blend().log_p) / P))


def test_evidence_can_be_rescaled_and_restricted_as_least_squares_would_be():
    x, y = np.random.default_rng(0).normal(size=(9, 3)), np.arange(9.0)

    def evidence(x, y):
        return x.T @ np.column_stack([x, y])

    assert rescaled(evidence(x, y), np.array([2, 3, 1])) == pytest.approx(evidence(x * [2, 3, 1], y))
    start, direction = np.array([0, 2, 3]), np.array([1, -1, 0.5])
    assert along(evidence(x, y), start, direction) == pytest.approx(evidence(x @ direction[:, None], y - x @ start))


@pytest.mark.parametrize(
    ("shown", "usual", "configured", "rate"),
    [
        (0.91, None, None, 0.05),
        (0.89, None, None, 0),
        (np.nan, None, None, 0),
        (0.8, 0.91, None, 0.05),  # History outweighs the odds at hand.
        (1.0, 0.89, None, 0),
        (1.0, 1.0, 0, 0),
        (0.8, 0.8, 0.02, 0.02),
    ],
)
def test_commission_is_charged_where_the_odds_carry_no_takeout_unless_it_is_set(shown, usual, configured, rate):
    rows = SimpleNamespace(odds=shown / P, odds_age=np.zeros(4), races=RACE)
    past = OddsStatistics(10, 10 * usual) if usual else OddsStatistics()
    assert commission_rate(rows, past, configured) == rate
