"""Place bets."""

from dataclasses import dataclass

import numpy as np

from calib.numerics.core.races import Flags, Floats
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics
from calib.numerics.priors import PAYOUT_POSITION, PAYOUT_POSITION_WEIGHT


@dataclass(frozen=True)
class PayoutStatistics(SufficientStatistics):
    """Over placed horses, as shares of the high end of their odds."""

    above_low: float = 0.0
    width: float = 0.0


def place_payout(rows: Starters, win_drift: Floats, past: PayoutStatistics) -> Floats:
    """The usual position in the odds' range, lowered by `win_drift`: the expected final win price over the one seen."""
    position = (past.above_low + PAYOUT_POSITION * PAYOUT_POSITION_WEIGHT) / (past.width + PAYOUT_POSITION_WEIGHT)
    low, high = rows.place_low, rows.place_high
    return np.clip((low + position * (high - low)) * np.minimum(win_drift, 1), low, high)


def payout_statistics(rows: Starters, usable: Flags) -> PayoutStatistics:
    """What the payouts of the `usable` starters add."""
    paid = usable & (rows.place_return > 0) & (rows.place_high > rows.place_low)
    low, high = rows.place_low[paid], rows.place_high[paid]
    return PayoutStatistics(((rows.place_return[paid] - low) / high).sum(), ((high - low) / high).sum())
