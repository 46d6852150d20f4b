"""What a model adds to the odds: the combined model of Benter (1994)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calib.numerics import priors
from calib.numerics.core.conditional_logit import ConditionalLogit
from calib.numerics.core.gaussian import rescaled
from calib.numerics.core.races import Floats
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.longshot_bias import OddsOnly, by_favour


@dataclass(frozen=True)
class BlendStatistics(SufficientStatistics):
    """Over settled races with a whole book, for the disagreement divided by its steepness."""

    weights: Floats = starting_at(priors.BLEND_WEIGHTS.no_evidence)


class Blend:
    """log p = log p of the odds alone + weights × (disagreement, group), normalised in the race.

    The disagreement has one weight for favourites and one for long shots. `group` has the features by which a model
    that skips some horses can raise the others together. Where both are 0, the blend is the odds' own.
    """

    def __init__(
        self, odds_only: OddsOnly, disagreement: Floats, group: Floats, past: BlendStatistics, *, steepness: float
    ) -> None:
        self.odds_only, self.book, self.disagreement = odds_only, odds_only.book, disagreement
        features = np.array([*by_favour(disagreement, odds_only.strength), *group])
        self._scales = np.array([steepness, steepness, 1, 1, 1])
        posterior = priors.BLEND_WEIGHTS.updated(rescaled(past.weights, self._scales))
        self.unshrunk = ConditionalLogit(posterior, odds_only.races, features, odds_only.log_p)
        self.weights = posterior.spike_and_slab_mean(priors.BLEND_WEIGHTS, priors.ODDS_AGAINST_AN_EFFECT)
        self.log_p = self.unshrunk.log_p_at(self.weights)
        self.edge = self.log_p - odds_only.log_p

    def on_fixed_scale(self) -> tuple[Floats, Floats]:
        """The features and the weights in use, free of the curve's steepness."""
        return self.unshrunk.features / self._scales[:, None], self.weights * self._scales

    @cached_property
    def model_variance(self) -> Floats:
        """How far `log_p` may be off through the weights: their posterior variance, plus the shrinkage squared."""
        return self.unshrunk.squared_error_of(self.log_p)

    def statistics(self, wins: Floats) -> BlendStatistics:
        """What these results add."""
        return BlendStatistics(rescaled(self.unshrunk.evidence(wins * self.book.is_whole), 1 / self._scales))
