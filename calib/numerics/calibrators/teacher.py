"""The odds as teacher: the curves fitted to the market's probabilities in place of winners, as a prior for results.

A race's odds rate every horse, where its result names one. So a few priced races teach what hundreds of results would.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from calib.numerics.calibrators.curves import CURVES, Curve
from calib.numerics.calibrators.selection import CalibratorStatistics, Candidates
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.races import Floats
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.thresholds import CONTRADICTION, MAX_ODDS_WORTH, PRICED_RACE_WORTH, RACES_TO_OUTGROW_ODDS


def priced_race_weight(n_priced: float, n_settled: float = 0) -> float:
    """How many results the odds of each of `n_priced` races count for.

    >>> [round(100 * priced_race_weight(100, n_settled)) for n_settled in (0, 1000, 2000)]
    [375, 188, 0]
    """
    return max(1 - n_settled / RACES_TO_OUTGROW_ODDS, 0) / (1 / PRICED_RACE_WORTH + n_priced / MAX_ODDS_WORTH)


@dataclass(frozen=True)
class TeacherStatistics(SufficientStatistics):
    """Over races with a whole book, settled or not, each with the weight of one result."""

    n_races: int = 0
    calibrators: CalibratorStatistics = starting_at(CalibratorStatistics)

    def as_prior(
        self, results: CalibratorStatistics, n_settled: float, curves: dict[str, Curve] = CURVES
    ) -> CalibratorStatistics:
        """What to add to the statistics of so many results. It counts for less if they clearly contradict it.

        With χ² the squared gap between the first curve's two fits, per slope and in standard errors, the prior widens
        until it explains what of χ² is beyond chance: to the worth of n / (χ² - `CONTRADICTION`) results.
        """
        prior = self.calibrators * priced_race_weight(self.n_races, n_settled)
        name, curve = next(iter(curves.items()))
        taught, observed = (curve.prior.updated(each.evidence[name]).mode for each in (self._unfaded(), results))
        gap = taught - observed
        excess = float(gap @ results.evidence[name][:, :-1] @ gap) / len(gap) - CONTRADICTION
        return prior * (results.wins / (excess * prior.wins)) if excess * prior.wins > results.wins else prior

    def lesson(self, predictions: Predictions, p_market: Floats, curves: dict[str, Curve] = CURVES) -> Self:
        """What further races add. `p_market` is NaN in those without a whole book.

        The losses are taken after the fit. With a target on every horse, that flatters the curves little.
        """
        target = np.nan_to_num(p_market)
        if not (n_races := round(target.sum())):
            return self * 0
        weight = priced_race_weight(self.n_races + n_races)
        added = Candidates(predictions, self.calibrators * weight, curves).statistics(target * weight) * (1 / weight)
        losses = Candidates(predictions, (self.calibrators + added) * weight, curves).losses(target)
        return replace(self, n_races=n_races, calibrators=replace(added, loss=losses))

    def _unfaded(self) -> CalibratorStatistics:
        return self.calibrators * priced_race_weight(self.n_races)
