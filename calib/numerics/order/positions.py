"""Second and third, each by a conditional logit of its own among the horses still left."""

from dataclasses import dataclass
from typing import Self, cast

import numpy as np

from calib.numerics.core.conditional_logit import ConditionalLogit
from calib.numerics.core.gaussian import Gaussian
from calib.numerics.core.predictions import ABSENT
from calib.numerics.core.races import Flags, Floats, Integers, Races
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics
from calib.numerics.thresholds import MAX_TIE


@dataclass(frozen=True)
class PositionStatistics(SufficientStatistics):
    """The evidence of who came second, and of who came third."""

    evidence: tuple[Floats, ...]

    @classmethod
    def blank(cls, priors: list[Gaussian]) -> Self:
        """Those of no races."""
        return cls(tuple(prior.no_evidence() for prior in priors))


class Positions:
    """`log_strengths` has a row for second and one for third: offset + θ·features, with each position's own θ.

    With a `favour` for each horse, the last of θ is γ: a strength is multiplied by 1 + γ × its favour × that of the
    horse just ahead. `ties` are then √γ × favour.
    """

    def __init__(
        self,
        priors: list[Gaussian],
        past: PositionStatistics,
        features: Floats,
        *,
        offsets: Floats | None = None,
        favour: Floats | None = None,
    ) -> None:
        self._posteriors = [prior.updated(evidence) for prior, evidence in zip(priors, past.evidence, strict=True)]
        self._features, self._offsets = features, np.zeros((2, features.shape[1])) if offsets is None else offsets
        self.parameters = np.array([posterior.mode for posterior in self._posteriors])
        self.log_strengths = self._offsets + self.parameters[:, : len(features)] @ features
        self._favour, self._gammas = favour, np.minimum(self.parameters[:, -1], MAX_TIE)

    @property
    def ties(self) -> Floats:
        """A row for second and one for third."""
        return np.outer(np.sqrt(self._gammas), cast(Floats, self._favour))

    def statistics(self, rows: Starters, usable: Flags) -> PositionStatistics:
        """What the `usable` races add. Two placed horses of unknown order count both ways, each by its chance."""
        placings = rows.placings
        if not (usable := usable & placings.is_known).any():
            return PositionStatistics(tuple(posterior.no_evidence() for posterior in self._posteriors))
        first, second, third = (usable & each for each in (placings.is_first, placings.is_second, placings.is_third))
        at: slice | Integers = slice(None)
        trials, weight = rows.races, np.ones(len(rows))
        if (is_open := usable & placings.is_open).any():  # These races come again, with the two swapped.
            one, other = (self._log_chance(trials, first, *order) for order in ((second, third), (third, second)))
            share = np.where(is_open, 1 / (1 + np.exp(np.clip(other - one, -30, 30))), 1)
            at = np.append(np.arange(len(rows)), np.flatnonzero(is_open))
            trials, weight = Races(np.append(rows.race, -1 - rows.race[is_open])), np.append(share, 1 - share[is_open])
            first, second, third = first[at], np.append(second, third[is_open]), np.append(third, second[is_open])
        evidence, stages = [], ((first, first, second), (first | second, second, third))
        for position, (is_gone, is_ahead, is_next) in enumerate(stages):
            features, offset = self._features[:, at], self._offsets[position, at] + ABSENT * is_gone
            if self._favour is not None:  # log(1 + γz), as a straight line in γ about its present value.
                gamma, product = self._gammas[position], self._favour[at] * trials.total(self._favour[at] * is_ahead)
                slope = product / (1 + gamma * product)
                features, offset = np.vstack([features, slope]), offset + np.log1p(gamma * product) - gamma * slope
            fit = ConditionalLogit(self._posteriors[position], trials, features, offset)
            evidence.append(fit.evidence(weight * is_next))
        return PositionStatistics(tuple(evidence))

    def _log_chance(self, races: Races, is_first: Flags, is_second: Flags, is_third: Flags) -> Floats:
        second = races.log_softmax(self.log_strengths[0] + ABSENT * is_first)
        third = races.log_softmax(self.log_strengths[1] + ABSENT * (is_first | is_second))
        return races.total(second * is_second + third * is_third)
