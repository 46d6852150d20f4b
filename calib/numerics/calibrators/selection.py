"""Choosing among the race-aware calibrators by prequential log loss: each race is scored before it is learned from."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

import numpy as np

from calib.numerics.calibrators.curves import CURVES, NORMALIZE, RACE_AWARE, normalized_log_p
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


def select(past: CalibratorStatistics, method: str = "auto") -> Selection:
    """The method asked for or, for `auto`, the best curve if its total loss leads normalising by `SELECTION_LEAD`."""
    n_races = max(past.wins, 1)
    scores = {name: float(past.loss[name] / n_races) for name in RACE_AWARE}
    if method != "auto":
        return Selection(method, Reason.CONFIGURED, scores=scores)
    best = min(CURVES, key=scores.__getitem__)
    lead = scores[NORMALIZE] - scores[best]
    figures = {"n_races": n_races, "lead": lead}
    if lead * n_races < SELECTION_LEAD:
        return Selection(NORMALIZE, Reason.NO_CLEAR_LEAD, figures, scores)
    return Selection(best, Reason.LOWEST_LOSS, figures, scores)


class Candidates:
    """Every candidate's probabilities for some races, as fitted on `past`."""

    def __init__(self, predictions: Predictions, past: CalibratorStatistics) -> None:
        self._is_predicted = predictions.is_predicted
        self.fits = {name: curve.on(predictions, past.evidence[name]) for name, curve in CURVES.items()}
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
            loss={name: -float(wins @ log_p) for name, log_p in self.log_p.items()},
        )
