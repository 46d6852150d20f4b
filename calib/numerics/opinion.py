"""A model's output of any kind, put on one scale."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from calib.numerics.races import Flags, Floats, Races

Kind = Literal["win", "top3", "score"]

LOWEST, HIGHEST = 1e-6, 0.99
ABSENT = -200.0  # The strength of a horse with no prediction: it takes no share, and the arithmetic stays finite.


def soft_logit(p: Floats) -> Floats:
    """The logit, with its tails compressed rather than clipped: finite at 0 and from 1 up, and still in order."""
    inside = np.clip(p, LOWEST, HIGHEST)
    logit = np.log(inside / (1 - inside))
    low, high = p < LOWEST, p > HIGHEST
    logit[low] -= np.log1p(np.log(LOWEST) - np.log(p[low] + 5e-324))
    logit[high] += np.log1p((p[high] - HIGHEST) / (HIGHEST * (1 - HIGHEST)))
    return logit


def score_scale(value: Floats, races: Races) -> float:
    """What to divide scores by so that they spread like log odds; 1 if they already do."""
    spread = float(races.deviation(value).mean())
    return spread / min(max(spread, 0.5), 2.0) if spread > 0 else 1.0


@dataclass(frozen=True)
class Opinion:
    """What a model said about each horse. NaN marks a horse that it skipped."""

    value: Floats
    races: Races
    kind: Kind = "win"
    scale: float = 1.0

    @cached_property
    def is_predicted(self) -> Flags:
        return ~np.isnan(self.value)

    @cached_property
    def offset(self) -> Floats:
        return np.where(self.is_predicted, 0.0, ABSENT)

    @cached_property
    def logit(self) -> Floats:
        p = self._softmax(self.scale) if self.kind == "score" else self.value
        return soft_logit(np.where(self.is_predicted, p, 0.5))

    @cached_property
    def log_p(self) -> Floats:
        return -np.log1p(np.exp(-self.logit))

    def naive(self) -> Floats:
        """Win probabilities as given. Other kinds are shared out among the predicted horses."""
        if self.kind == "win":
            return self.value
        if self.kind == "score":
            return self._softmax(1.0)
        value = np.where(self.is_predicted, np.maximum(self.value, 1e-300), 0)
        return value / self.races.total(value)

    def _softmax(self, scale: float) -> Floats:
        return np.exp(self.races.log_softmax(np.where(self.is_predicted, self.value / scale, -np.inf)))
