"""What a bet into the win pool, or an exotic one, should return."""

import numpy as np

from calib.numerics.bets.expected_value import ExpectedValue
from calib.numerics.core.races import Flags
from calib.numerics.market.pool import Pool


def pool_values(pool: Pool) -> tuple[ExpectedValue, ExpectedValue]:
    """The EV to publish, which at final odds is p × odds, and the live rule's: what is left after late money."""
    seen = pool.seen
    live = ExpectedValue.select(
        [(own, ExpectedValue(pool.p_live, np.exp(late.log_ev), late.log_ev_variance())) for own, late in pool.bands]
    )
    final = ExpectedValue(pool.p, pool.p * seen.book.odds, seen.model_variance + seen.odds_only.bias_variance)
    return ExpectedValue.select([(pool.is_final, final), (~pool.is_final, live)]), live


def is_worth_a_stake(published: ExpectedValue, live: ExpectedValue) -> Flags:
    """A clear profit, both as published and by the live rule."""
    return published.is_clear_profit() & live.is_clear_profit()
