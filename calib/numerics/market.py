"""What the odds say by themselves."""

import numpy as np

from calib.numerics.belief import Belief
from calib.numerics.races import Flags, Floats, Races
from calib.numerics.softmax import Softmax, ramp_centers, ramps, smooth_covariance

# Sums of 1/odds outside these are no whole market: a runner is missing, or the odds are in other units.
MIN_FINAL_BOOK, MIN_SNAPSHOT_BOOK, MAX_BOOK = 0.9, 0.6, 3.0

_KNOTS = np.array([-5.5, -4.5, -3.5, -2.5, -1.5, -0.9])  # In log probability.
_CENTERS = ramp_centers(_KNOTS)
_IS_LONG_SHOT = _CENTERS < -3.5
_LEEWAY = np.array([0.4, 0.25, 0.08, 0.025, 0.025, 0.025, 0.025])
# Long shots are over-bet or fair. A few lucky winners must not make all of them look like bargains.
_BIAS_PRIOR = Belief.prior(
    np.ones(len(_CENTERS)),
    np.outer(_LEEWAY, _LEEWAY) * smooth_covariance(_CENTERS, deviation=1, reach=1),
    floor=np.where(_IS_LONG_SHOT, 1, 0.2),
)


class Price:
    """One set of win odds. A race without a whole market gets even shares, and `is_whole` says so."""

    def __init__(self, odds: Floats, races: Races, *, is_final: Flags | bool) -> None:
        book = races.total(1 / odds)
        self.odds, self.races = odds, races
        self.is_complete = ~np.isnan(book)
        self.is_whole = (book >= np.where(is_final, MIN_FINAL_BOOK, MIN_SNAPSHOT_BOOK)) & (book <= MAX_BOOK)
        self.pool_return = np.where(self.is_whole, 1 / book, 1.0)
        self.p = np.where(self.is_whole, self.pool_return / odds, races.to_rows(1 / races.sizes))
        self.log_p = np.log(self.p)

    def without_bias(self, evidence: Floats | float) -> Softmax:
        """The odds' probabilities, bent to correct the favourite-longshot bias."""
        return Softmax(_BIAS_PRIOR.given(evidence), self.races, ramps(self.log_p, _KNOTS))
