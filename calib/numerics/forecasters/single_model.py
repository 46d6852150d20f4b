"""One model's output, through the calibrator that suits it."""

from dataclasses import replace

from calib.numerics import priors
from calib.numerics.calibrators.curves import CURVES, RACE_AWARE, Parameters, to_parameters
from calib.numerics.calibrators.selection import select
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.races import Floats
from calib.numerics.core.starters import Starters
from calib.numerics.forecasters.forecaster import Forecaster, ForecasterStatistics
from calib.numerics.market.disagreement import Disagreement, capped
from calib.numerics.market.longshot_bias import OddsOnly
from calib.numerics.market.pool import ModelTerms
from calib.numerics.thresholds import MIN_SLOPE


class SingleModel(Forecaster):
    """Whatever gives `p_win`, the blend hears the spline as results alone fit it. The odds would flatten an edge."""

    def __init__(
        self,
        rows: Starters,
        predictions: Predictions,
        past: ForecasterStatistics,
        p_morning: Floats | None,
        *,
        method: str,
    ) -> None:
        super().__init__(rows, predictions, CURVES, past, p_morning)
        # Drift is judged by a race-aware calibrator even when a textbook one is published.
        method = method if method in RACE_AWARE else "auto"
        self.selection = select(self._known, method, with_odds=self.n_priced_races > 0)
        self._spline = self._by_results.fits["softmax_spline"]

    def for_ensembles(self) -> tuple[Floats, float]:
        """log p by the spline, and the slope of the straight line in the logit."""
        return self._candidates.log_p["softmax_spline"], self._candidates.slopes("softmax_logit")[0]

    def parameters(self) -> Parameters:
        """The curve in use."""
        method = self.selection.method
        return to_parameters(method, self._candidates.slopes(method), self._predictions.scale)

    def terms(self, odds_only: OddsOnly, group: Floats) -> ModelTerms:
        """The steepness is the curve's least-squares slope on the prior's.

        The disagreement over it stays on one scale while the curve is being learned.
        """
        posterior, value = self._spline.posterior, capped(self._disagreement(odds_only).residual)
        unchanged = priors.SPLINE_SLOPES.mode @ posterior.precision
        slope = unchanged @ posterior.mode / (unchanged @ priors.SPLINE_SLOPES.mode)
        return ModelTerms(value, value, group, steepness=max(float(slope), MIN_SLOPE))

    def _beside_odds(self, closing: OddsOnly) -> ForecasterStatistics:
        return replace(self._past, disagreements=(self._disagreement(closing).statistics(self._rows.wins),))

    def _disagreement(self, odds_only: OddsOnly) -> Disagreement:
        curve, is_predicted = self._spline, self._predictions.is_predicted
        return Disagreement(odds_only, curve.features, curve.posterior.mode, is_predicted, self._past.disagreements[0])
