"""Stakes that maximise the growth of a bankroll."""

import numpy as np

from calib.numerics.core.races import Flags, Floats, Races


def kelly_stakes(p: Floats, ev: Floats, races: Races, *, is_bet: Flags) -> Floats:
    """The share of the bankroll for each chosen horse, taking a race's bets together, since only one can win.

    stake = p - reserve / odds, with reserve = (1 - Σp) / (1 - Σ 1/odds) over the chosen horses and odds = ev / p
    (Smoczynski and Tomkins, 2010). Each must have ev > 1. Alone, one gets (ev - 1) / (odds - 1).
    """
    p = np.where(is_bet, p, 0)
    price = np.where(is_bet, p / ev, 0)
    reserve = (1 - races.total(p)) / (1 - races.total(price))
    return p - reserve * price
