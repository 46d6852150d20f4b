"""What a model adds to the odds: the combined model of Benter (1994)."""

from dataclasses import dataclass

import numpy as np

from calib.numerics import priors
from calib.numerics.core.conditional_logit import ConditionalLogit
from calib.numerics.core.races import Flags, Floats
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.longshot_bias import OddsOnly
from calib.numerics.thresholds import MAX_DISAGREEMENT

_N_ODDS_SLOPES, _N_MODEL_SLOPES = len(priors.BIAS_KNOTS) + 1, len(priors.SPLINE_KNOTS) + 1


@dataclass(frozen=True)
class BlendStatistics(SufficientStatistics):
    """Over settled races with a whole book."""

    # The odds' basis times itself and times the model's. Kept per feature, as the model's curve keeps changing.
    cross_products: Floats = starting_at(lambda: np.zeros((_N_ODDS_SLOPES, _N_ODDS_SLOPES + _N_MODEL_SLOPES)))
    weights: Floats = starting_at(priors.BLEND_WEIGHTS.no_evidence)
    gain: float = 0.0  # The winner log loss of the odds alone, less the blend's.


class Blend:
    """log p = log p of the odds alone + weight × disagreement, normalised in the race.

    The disagreement is the residual of the model's `curve` after least squares on the odds: what it says of a horse
    beyond what it usually says at that price. An error in its own calibration cannot lift every long shot at once.
    """

    def __init__(
        self, odds_only: OddsOnly, curve: ConditionalLogit, is_predicted: Flags, past: BlendStatistics
    ) -> None:
        self.odds_only, self.book, races = odds_only, odds_only.book, odds_only.races
        both = np.vstack([odds_only.features, curve.features])
        self._centered = races.centered(both, is_predicted / races.total(is_predicted)) * is_predicted
        on_odds, on_model = np.hsplit(past.cross_products, [_N_ODDS_SLOPES])
        usual = np.linalg.solve(on_odds + np.eye(_N_ODDS_SLOPES), on_model @ curve.posterior.mode + 1)
        residual = np.append(-usual, curve.posterior.mode) @ self._centered
        self.disagreement = np.clip(residual, -MAX_DISAGREEMENT, MAX_DISAGREEMENT)

        favour = np.clip(priors.TYPICAL_FAVOUR + odds_only.strength / priors.FAVOUR_SPAN, 0, 1)
        features = self.disagreement * np.array([favour, 1 - favour])
        posterior = priors.BLEND_WEIGHTS.updated(past.weights)
        self.unshrunk = ConditionalLogit(posterior, races, features, odds_only.log_p)
        likely = posterior.spike_and_slab_mean(priors.BLEND_WEIGHTS, priors.ODDS_AGAINST_AN_EFFECT)
        self.weights = priors.BLEND_SHRINKAGE * likely
        self.log_p = self.unshrunk.log_p_at(self.weights)
        if not is_predicted.all():  # Skipped horses keep their share of the market.
            rest = races.total(self.book.p * is_predicted) / races.total(np.exp(self.log_p) * is_predicted)
            self.log_p = np.where(is_predicted, self.log_p + np.log(rest), self.book.log_p)

    def model_variance(self) -> Floats:
        """How far `log_p` may be off through the weights: their posterior variance, plus the shrinkage squared."""
        return self.unshrunk.log_p_variance() + (self.unshrunk.log_p - self.log_p) ** 2

    def statistics(self, wins: Floats) -> BlendStatistics:
        """What these results add."""
        wins = wins * self.book.is_whole
        return BlendStatistics(
            cross_products=(self._centered[:_N_ODDS_SLOPES] * self.book.races.total(wins)) @ self._centered.T,
            weights=self.unshrunk.evidence(wins),
            gain=float(wins @ (self.log_p - self.odds_only.log_p)),
        )
