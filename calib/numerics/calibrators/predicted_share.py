"""For a model that skips some horses: the chance that the winner is among those it predicted."""

from dataclasses import dataclass

import numpy as np

from calib.numerics import priors
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.probabilities import clipped_logit, expit
from calib.numerics.core.races import Floats
from calib.numerics.core.regression import logistic_loss
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.thresholds import MIN_RACES_FOR_SHARE, OWN_TOTAL_RANGE, REVERSAL_ALARM


@dataclass(frozen=True)
class ShareStatistics(SufficientStatistics):
    """Over settled races that the model predicted in part."""

    n_races: int = 0
    with_odds: Floats = starting_at(priors.SHARE_WITH_ODDS.no_evidence)
    without_odds: Floats = starting_at(priors.SHARE_WITHOUT_ODDS.no_evidence)

    @property
    def is_reversed(self) -> bool:
        """Whether picks win less the higher their total, beyond chance. This needs no order within races."""
        if not self.n_races:
            return False
        posterior = priors.SHARE_WITHOUT_ODDS.updated(self.without_odds)
        return bool(posterior.mode[1] < -REVERSAL_ALARM * np.sqrt(posterior.covariance[1, 1]))


class PredictedShare:
    """logit share = b + θ·(1, logit of the model's own total - b, b), by logistic regression over races.

    b is the logit of the predicted horses' share of the market or, without odds, of their share of the field.
    `p_market` is NaN in a race without odds.
    """

    def __init__(self, predictions: Predictions, past: ShareStatistics) -> None:
        self._predictions, self._past, races = predictions, past, predictions.races
        self._of_field = races.sum(predictions.is_predicted) / races.sizes
        self._is_partial = self._of_field < 1
        self._with_odds = priors.SHARE_WITH_ODDS.updated(past.with_odds)
        self._without_odds = priors.SHARE_WITHOUT_ODDS.updated(past.without_odds)

    def share(self, p_market: Floats) -> Floats:
        """On each row: 1 in a whole race, and NaN where there are neither odds nor enough such races."""
        if not self._is_partial.any():
            return np.ones(len(p_market))
        base, features = self._design(self._of_market(p_market))
        share = expit(base + self._with_odds.mode @ features)
        if self._past.n_races >= MIN_RACES_FOR_SHARE:
            base, features = self._design(self._of_field)
            share = np.where(np.isnan(share), expit(base + self._without_odds.mode @ features), share)
        return self._predictions.races.to_rows(np.where(self._is_partial, share, 1))

    def group_features(self, p: Floats) -> Floats:
        """The regression's three features on each predicted horse of a partial race, given the probabilities `p`."""
        if not self._is_partial.any():
            return np.zeros((3, len(p)))
        features = self._design(self._of_market(p))[1] * self._is_partial
        return self._predictions.races.to_rows(features) * self._predictions.is_predicted

    def statistics(self, p_market: Floats, wins: Floats) -> ShareStatistics:
        """What these results add."""
        races = self._predictions.races
        if not (usable := self._is_partial & (races.sum(wins) > 0)).any():
            return ShareStatistics()
        hits, evidence = races.sum(wins * self._predictions.is_predicted), []
        for posterior, share in ((self._with_odds, self._of_market(p_market)), (self._without_odds, self._of_field)):
            (base, features), known = self._design(share), usable & ~np.isnan(share)
            loss = logistic_loss(hits[known], features[:, known], base[known])
            evidence.append(posterior.evidence(loss, tolerance=1e-3))
        return ShareStatistics(int(usable.sum()), *evidence)

    def _of_market(self, p: Floats) -> Floats:
        return self._predictions.races.sum(p * self._predictions.is_predicted)

    def _design(self, share: Floats) -> tuple[Floats, Floats]:
        predictions, base = self._predictions, clipped_logit(share)
        own = base  # Scores have no total.
        if predictions.kind != "score":
            total = predictions.races.sum(np.nan_to_num(predictions.value)) / (3 if predictions.kind == "top3" else 1)
            own = clipped_logit(np.clip(total, *OWN_TOTAL_RANGE))
        return base, np.array([np.ones_like(base), own - base, base])
