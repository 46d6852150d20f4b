"""Choosing among the race-aware calibrators by prequential log loss: each race is scored before it is learned from."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Self

import numpy as np

from calib.numerics.calibrators.curves import CURVES, NORMALIZE, RACE_AWARE, Curve, normalized_log_p
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.races import Floats
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.thresholds import SELECTION_LEAD


class Reason(StrEnum):
    """Why a method is in use."""

    CONFIGURED = auto()
    NAMED = auto()
    BY_SIZE = auto()
    NO_CLEAR_LEAD = auto()
    LOWEST_LOSS = auto()
    NO_CLEAR_LEAD_WITH_ODDS = auto()
    LOWEST_LOSS_WITH_ODDS = auto()
    ENSEMBLE = auto()


@dataclass(frozen=True)
class Selection:
    """The method in use, and the grounds for it."""

    method: str
    reason: Reason
    figures: dict[str, float] = field(default_factory=dict)  # Those that the reason's words quote.
    scores: dict[str, float] = field(default_factory=dict)  # Each candidate's prequential winner log loss.


@dataclass(frozen=True)
class CalibratorStatistics(SufficientStatistics):
    """By method: the evidence on its slopes, and its total loss over `wins` winners."""

    wins: float = 0.0
    evidence: dict[str, Floats] = starting_at(lambda: {name: each.prior.no_evidence() for name, each in CURVES.items()})
    loss: dict[str, float] = starting_at(lambda: dict.fromkeys(RACE_AWARE, 0.0))

    @classmethod
    def blank(cls, curves: dict[str, Curve]) -> Self:
        """Those of no races, for other candidates than the usual."""
        evidence = {name: curve.prior.no_evidence() for name, curve in curves.items()}
        return cls(0.0, evidence, dict.fromkeys([NORMALIZE, *curves], 0.0))


def select(past: CalibratorStatistics, method: str = "auto", *, with_odds: bool = False) -> Selection:
    """The method asked for or, for `auto`, the best curve if its total loss leads normalising by `SELECTION_LEAD`."""
    n_races = max(past.wins, 1)
    scores = {name: float(past.loss[name] / n_races) for name in RACE_AWARE}
    if method != "auto":
        return Selection(method, Reason.CONFIGURED, scores=scores)
    best = min(CURVES, key=scores.__getitem__)
    lead = scores[NORMALIZE] - scores[best]
    figures = {"n_races": n_races, "lead": lead}
    if lead * n_races < SELECTION_LEAD:
        reason = Reason.NO_CLEAR_LEAD_WITH_ODDS if with_odds else Reason.NO_CLEAR_LEAD
        return Selection(NORMALIZE, reason, figures, scores)
    return Selection(best, Reason.LOWEST_LOSS_WITH_ODDS if with_odds else Reason.LOWEST_LOSS, figures, scores)


class Candidates:
    """Every candidate's probabilities for some races, as fitted on `past`."""

    def __init__(self, predictions: Predictions, past: CalibratorStatistics, curves: dict[str, Curve] = CURVES) -> None:
        self._is_predicted = predictions.is_predicted
        self.fits = {name: curve.on(predictions, past.evidence[name]) for name, curve in curves.items()}
        self.log_p = {NORMALIZE: normalized_log_p(predictions)} | {name: fit.log_p for name, fit in self.fits.items()}

    def slopes(self, method: str) -> list[float]:
        """The posterior mode. Normalising has none."""
        return [] if method == NORMALIZE else self.fits[method].posterior.mode.tolist()

    def statistics(self, wins: Floats) -> CalibratorStatistics:
        """What these results add."""
        wins = np.where(self._is_predicted, wins, 0)  # A skipped winner says nothing about the others' order.
        return CalibratorStatistics(
            wins=wins.sum(),
            evidence={name: fit.evidence(wins) for name, fit in self.fits.items()},
            loss=self.losses(wins),
        )

    def losses(self, wins: Floats) -> dict[str, float]:
        """Each candidate's -Σ wins × log p over the predicted horses."""
        return {name: -float((wins * self._is_predicted) @ log_p) for name, log_p in self.log_p.items()}
