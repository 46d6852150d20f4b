"""Win bets."""

import numpy as np

from calib.numerics.bets.expected_value import ExpectedValue
from calib.numerics.market.win_pool import WinPool


def win_value(pool: WinPool) -> ExpectedValue:
    """p × odds at final odds, and at an earlier price the return to expect once late money has moved it."""
    ev = pool.p * pool.seen.book.odds
    variance = pool.seen.model_variance() + pool.seen.odds_only.log_p_variance()
    for in_band, late_money in pool.bands:
        ev = np.where(in_band, np.exp(late_money.log_ev), ev)
        variance = np.where(in_band, late_money.log_ev_variance(), variance)
    return ExpectedValue(ev, variance)
