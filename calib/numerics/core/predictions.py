"""A model's output of any kind, put on one scale."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from calib.numerics.core.probabilities import soft_logit
from calib.numerics.core.races import Flags, Floats, Races
from calib.numerics.thresholds import SCORE_SPREAD_RANGE

Kind = Literal["win", "top3", "score"]

ABSENT = -200.0  # The strength of a horse with no prediction: it takes no share, and the arithmetic stays finite.


def score_scale(value: Floats, races: Races) -> float:
    """What to divide scores by to bring their mean standard deviation within a race into `SCORE_SPREAD_RANGE`."""
    spread, (lowest, highest) = float(races.deviation(value).mean()), SCORE_SPREAD_RANGE
    return spread / min(max(spread, lowest), highest) if spread > 0 else 1.0


@dataclass(frozen=True)
class Predictions:
    """What a model said about each horse. NaN marks a horse that it skipped."""

    value: Floats
    races: Races
    kind: Kind = "win"
    scale: float = 1.0

    @cached_property
    def is_predicted(self) -> Flags:
        """Whether the model gave the horse a value."""
        return ~np.isnan(self.value)

    @cached_property
    def offset(self) -> Floats:
        """What to add to a strength so that a softmax passes over the skipped horses."""
        return np.where(self.is_predicted, 0.0, ABSENT)

    @cached_property
    def logit(self) -> Floats:
        """The soft logit of the probability, or of softmax(score / scale)."""
        p = self._softmax(self.scale) if self.kind == "score" else self.value
        return soft_logit(np.where(self.is_predicted, p, 0.5))

    @cached_property
    def log_p(self) -> Floats:
        """The log of the probability that `logit` stands for."""
        return -np.log1p(np.exp(-self.logit))

    def raw_probability(self) -> Floats:
        """Win probabilities as given. Top-3 values are divided by their race's sum, and scores go through a softmax."""
        if self.kind == "win":
            return self.value
        if self.kind == "score":
            return self._softmax(1.0)
        value = np.where(self.is_predicted, np.maximum(self.value, 1e-300), 0)
        return value / self.races.total(value)

    def _softmax(self, scale: float) -> Floats:
        return np.exp(self.races.log_softmax(np.where(self.is_predicted, self.value / scale, -np.inf)))
