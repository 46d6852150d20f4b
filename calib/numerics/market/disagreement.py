"""What a model says of a horse beyond what it usually says at that price."""

from dataclasses import dataclass

import numpy as np

from calib.numerics import priors
from calib.numerics.core.conditional_logit import ConditionalLogit
from calib.numerics.core.races import Flags, Floats
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.longshot_bias import OddsOnly
from calib.numerics.thresholds import MAX_DISAGREEMENT, MIN_SLOPE

_N_ODDS_SLOPES, _N_MODEL_SLOPES = len(priors.BIAS_KNOTS) + 1, len(priors.SPLINE_KNOTS) + 1


@dataclass(frozen=True)
class DisagreementStatistics(SufficientStatistics):
    """The odds' basis times itself and times the model's. Kept per feature, as the model's curve keeps changing."""

    cross_products: Floats = starting_at(lambda: np.zeros((_N_ODDS_SLOPES, _N_ODDS_SLOPES + _N_MODEL_SLOPES)))


class Disagreement:
    """`value` is the residual of the model's `curve` after least squares on the odds, in log probability.

    An error in the model's own calibration therefore cannot lift every long shot at once. `steepness` is the curve's
    least-squares slope on the prior's, so `value / steepness` stays on one scale while the curve is being learned.
    """

    def __init__(
        self, odds_only: OddsOnly, curve: ConditionalLogit, is_predicted: Flags, past: DisagreementStatistics
    ) -> None:
        self._book, races = odds_only.book, odds_only.races
        both = np.vstack([odds_only.features, curve.features])
        self._centered = races.centered(both, is_predicted / races.total(is_predicted)) * is_predicted
        on_odds, on_model = past.cross_products[:, :_N_ODDS_SLOPES], past.cross_products[:, _N_ODDS_SLOPES:]
        usual = np.linalg.solve(on_odds + np.eye(_N_ODDS_SLOPES), on_model @ curve.posterior.mode + 1)
        residual = np.append(-usual, curve.posterior.mode) @ self._centered
        self.value = np.clip(residual, -MAX_DISAGREEMENT, MAX_DISAGREEMENT)
        unchanged = priors.SPLINE_SLOPES.mode @ curve.posterior.precision
        slope = unchanged @ curve.posterior.mode / (unchanged @ priors.SPLINE_SLOPES.mode)
        self.steepness = max(float(slope), MIN_SLOPE)

    def statistics(self, wins: Floats) -> DisagreementStatistics:
        """What the settled races with a whole book add."""
        weight = self._book.races.total(wins * self._book.is_whole)
        return DisagreementStatistics((self._centered[:_N_ODDS_SLOPES] * weight) @ self._centered.T)
