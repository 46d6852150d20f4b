"""The race-aware calibrators side by side, each scored on races before it learns from them."""

from dataclasses import dataclass

import numpy as np

from calib.numerics.curves import CURVES
from calib.numerics.opinion import Opinion
from calib.numerics.races import Floats
from calib.numerics.tally import Tally

NORMALIZE = "normalize"
CANDIDATES = (NORMALIZE, *CURVES)
LEAD_NEEDED = 1.5  # In total log loss. Until a calibrator leads by this much, its lead is as likely luck.


@dataclass(frozen=True)
class Choice:
    method: str
    reason: str
    scores: dict[str, float]  # Winner log loss, each race scored before the candidate was fitted on it.


def choose(past: Tally, method: str = "auto") -> Choice:
    """The method asked for or, for `auto`, the best so far."""
    races = max(past["wins"], 1)
    scores = {name: float(past[f"{name} loss"] / races) for name in CANDIDATES}
    if method != "auto":
        return Choice(method, "set by calibration.method", scores)
    best = min(CURVES, key=scores.__getitem__)
    lead = scores[NORMALIZE] - scores[best]
    unseen = f"on {races:.0f} earlier races, each scored before it was fitted on"
    if lead * races < LEAD_NEEDED:
        return Choice(NORMALIZE, f"no calibrator clearly beat only normalising {unseen}", scores)
    return Choice(best, f"lowest winner log loss, {lead:.4f} below only normalising, {unseen}", scores)


class Contest:
    """Every candidate's probabilities for some races, as fitted on `past`."""

    def __init__(self, opinion: Opinion, past: Tally) -> None:
        self._is_predicted = opinion.is_predicted
        self.fits = {name: curve.on(opinion, past[name]) for name, curve in CURVES.items()}
        self.log_p = {name: fit.log_p for name, fit in self.fits.items()}
        self.log_p[NORMALIZE] = opinion.races.log_softmax(opinion.offset + opinion.log_p)

    def slopes(self, method: str) -> list[float]:
        return [] if method == NORMALIZE else self.fits[method].belief.best.tolist()

    def evidence(self, wins: Floats) -> Tally:
        wins = np.where(self._is_predicted, wins, 0)  # A skipped winner says nothing about the others' order.
        tally = Tally({name: fit.evidence(wins) for name, fit in self.fits.items()}, wins=wins.sum())
        tally.update({f"{name} loss": -(wins @ log_p) for name, log_p in self.log_p.items()})
        return tally
