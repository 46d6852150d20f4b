"""Each horse's strengths for first, second and third: from the odds, from a model alone, or from both."""

from functools import cached_property

import numpy as np

from calib.numerics import priors
from calib.numerics.core.races import Floats, Races
from calib.numerics.core.splines import ramps
from calib.numerics.market.blend import Blend
from calib.numerics.order.positions import Positions, PositionStatistics
from calib.numerics.thresholds import FAVOUR_RANGE


def no_curves() -> PositionStatistics:
    """For `position_curves`, before any race."""
    return PositionStatistics.blank(priors.POSITION_CURVES)


def no_weights() -> PositionStatistics:
    """For a model's weights in `FinishingOrder`, before any race."""
    return PositionStatistics.blank(priors.POSITION_WEIGHTS)


def position_curves(log_p: Floats, races: Races, past: PositionStatistics) -> Positions:
    """A linear spline of log win probability for each position, in place of Harville's straight line."""
    entropy = -races.total(np.exp(log_p) * log_p)
    features = np.vstack(
        [ramps(log_p, priors.POSITION_KNOTS), log_p * np.clip(entropy - priors.TYPICAL_ENTROPY, -1, 1)]
    )
    return Positions(priors.POSITION_CURVES, past, features, favour=np.clip(log_p + entropy, *FAVOUR_RANGE))


def strengths(log_p: Floats, log_strengths: Floats, ties: Floats, races: Races) -> Floats:
    """The rows that `chances` takes."""
    return np.vstack([np.exp([log_p, *map(races.log_softmax, log_strengths)]), ties])


class FinishingOrder:
    """At one set of win odds. `log_p` is the win probability with the model, and by default the blend's."""

    def __init__(
        self, blend: Blend, curves: PositionStatistics, weights: PositionStatistics, log_p: Floats | None = None
    ) -> None:
        odds_only, log_p = blend.odds_only, blend.log_p if log_p is None else log_p
        self.curves = position_curves(odds_only.log_p, odds_only.races, curves)
        terms = np.array([log_p - odds_only.log_p, blend.disagreement])
        self.weights = Positions(priors.POSITION_WEIGHTS, weights, terms, offsets=self.curves.log_strengths)
        self._odds_only, self._log_p = odds_only, log_p

    @cached_property
    def by_odds(self) -> Floats:
        """By the market's curves."""
        return strengths(self._odds_only.log_p, self.curves.log_strengths, self.curves.ties, self._odds_only.races)

    @cached_property
    def with_model(self) -> Floats:
        """With the model's edge and disagreement added at each position."""
        return strengths(self._log_p, self.weights.log_strengths, self.curves.ties, self._odds_only.races)
