"""Stakes that maximise the growth of a bankroll."""

import numpy as np

from calib.numerics.races import Flags, Floats, Races


def kelly_stakes(p: Floats, ev: Floats, races: Races, *, is_bet: Flags) -> Floats:
    """The share of the bankroll for each chosen horse, taking a race's bets together, since only one can win.

    Every chosen horse must have ev > 1 (Smoczynski and Tomkins, 2010). Alone, one gets (ev - 1) / (odds - 1).
    """
    p = np.where(is_bet, p, 0)
    price = np.where(is_bet, p / ev, 0)
    reserve = (1 - races.total(p)) / (1 - races.total(price))
    return p - reserve * price
