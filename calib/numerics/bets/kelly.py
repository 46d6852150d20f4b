"""Stakes that maximise the growth of a bankroll (Kelly, 1956), as shares of it."""

import numpy as np

from calib.numerics.bets.expected_value import ExpectedValue
from calib.numerics.core.races import Flags, Floats, Races
from calib.numerics.core.starters import Starters


def chosen(rows: Starters, published: ExpectedValue, live: ExpectedValue) -> Flags:
    """The bets worth a stake: on a verified prediction, and a clear profit both as published and by the live rule."""
    return ~np.isnan(rows.value) & rows.is_verified & published.is_clear_profit() & live.is_clear_profit()


def kelly_stakes(bet: ExpectedValue, groups: Races, *, is_bet: Flags) -> Floats:
    """For chosen bets with ev > 1, of which at most one in each group can be paid (Smoczynski and Tomkins, 2010).

    stake = p - reserve / odds, with odds = ev / p and reserve = (1 - Σp) / (1 - Σ 1/odds) over the group's chosen
    bets. Alone, one gets (ev - 1) / (odds - 1).
    """
    p = np.where(is_bet, bet.p, 0)
    price = np.where(is_bet, p / bet.value, 0)
    reserve = (1 - groups.total(p)) / (1 - groups.total(price))
    return p - reserve * price


def place_stakes(bet: ExpectedValue, win_stakes: Floats, *, is_bet: Flags) -> Floats:
    """Each place bet's own Kelly stake, less the win stake on its horse, which is lost along with it."""
    return np.maximum(kelly_stakes(bet, Races(np.arange(len(is_bet))), is_bet=is_bet) - win_stakes, 0)
