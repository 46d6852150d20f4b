"""Finding a model that runs backwards, such as ranks given as scores. A calibrator keeps order, so cannot mend it."""

from dataclasses import dataclass

import numpy as np

from calib.numerics.core.races import Flags, Floats, Races
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics
from calib.numerics.thresholds import REVERSAL_ALARM


@dataclass(frozen=True)
class OrderStatistics(SufficientStatistics):
    """The winners' standardised values summed, and that sum's variance if the values said nothing."""

    total: float = 0.0
    variance: float = 0.0

    @property
    def is_reversed(self) -> bool:
        """Whether winners are rated below their fields beyond chance."""
        return bool(self.total < -REVERSAL_ALARM * np.sqrt(max(self.variance, 1)))


def order_statistics(rows: Starters) -> OrderStatistics:
    """What these results add."""
    standard = _standardized(rows.value, rows.races)
    is_ordered = ~np.isnan(rows.value) & (rows.races.total(standard**2) > 0)
    return OrderStatistics(float(rows.wins @ standard), float(rows.wins @ is_ordered))


def opposes_odds(rows: Starters) -> Flags:
    """The rows of each day whose values fall as the horses' chances on the board rise. It needs no result."""
    return is_against_odds(rows.value, rows.odds, rows.races, Races(rows.day))


def is_against_odds(value: Floats, odds: Floats, races: Races, days: Races) -> Flags:
    """The same for any groups of whole races.

    With n horses, a race's correlation r has the variance 1 / (n - 1) by chance. The test is on Σ r (n - 1).
    """
    is_known = ~np.isnan(value + odds)
    own, market = (_standardized(np.where(is_known, x, np.nan), races) for x in (value, -np.log(odds)))
    n = np.maximum(races.total(is_known), 1)
    weight = is_known * (n - 1) / n
    return days.total(own * market * weight) < -REVERSAL_ALARM * np.sqrt(np.maximum(days.total(weight), 1))


def _standardized(values: Floats, races: Races) -> Floats:
    """Mean 0 and variance 1 in each race. NaN, and a race of equal values, give 0."""
    gap, spread = races.gaps(values), races.to_rows(races.deviation(values))
    return np.divide(gap, spread, out=np.zeros(len(gap)), where=spread > 1e-12 * np.abs(np.nan_to_num(values)))
