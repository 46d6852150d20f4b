"""Win bets."""

import numpy as np

from calib.numerics.bets.expected_value import ExpectedValue
from calib.numerics.market.win_pool import WinPool


def win_values(pool: WinPool) -> tuple[ExpectedValue, ExpectedValue]:
    """The EV to publish, which at final odds is p × odds, and the live rule's: what is left after late money."""
    seen = pool.seen
    live = ExpectedValue.select(
        [(own, ExpectedValue(pool.p_live, np.exp(late.log_ev), late.log_ev_variance())) for own, late in pool.bands]
    )
    final = ExpectedValue(pool.p, pool.p * seen.book.odds, seen.model_variance + seen.odds_only.bias_variance)
    return ExpectedValue.select([(pool.is_final, final), (~pool.is_final, live)]), live
