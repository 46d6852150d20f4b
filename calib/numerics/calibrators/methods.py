"""One interface to every calibration method, fitted exactly on one set of races."""

from dataclasses import replace

import numpy as np

from calib.numerics.calibrators import curves, textbook
from calib.numerics.calibrators.curves import CURVES, RACE_AWARE, Parameters
from calib.numerics.calibrators.selection import CalibratorStatistics, Candidates, Reason, Selection, select
from calib.numerics.calibrators.teacher import TeacherStatistics
from calib.numerics.calibrators.textbook import TEXTBOOK
from calib.numerics.core.predictions import Predictions, score_scale
from calib.numerics.core.probabilities import probability
from calib.numerics.core.races import Floats, Races
from calib.numerics.thresholds import SELECTION_BLOCKS

METHODS = ("auto", *RACE_AWARE, *TEXTBOOK)
FITTED = (*RACE_AWARE, "platt", "isotonic")  # What `auto` and `by_size` can come to.


def fit(
    predictions: Predictions, wins: Floats, method: str, *, p_market: Floats | None = None
) -> tuple[Selection, Parameters]:
    """Fit on races in time order. `wins` is 1 for a winner, or its share of a dead heat.

    `p_market`, NaN where unknown, sets the prior of a race-aware method. `wins` may then be all zero.
    """
    is_predicted = predictions.is_predicted
    if method in TEXTBOOK:
        return textbook.fit(predictions.raw_probability()[is_predicted], wins[is_predicted] > 0, method)
    if predictions.kind == "score":
        predictions = replace(predictions, scale=score_scale(predictions.value, predictions.races))
    wins = np.where(is_predicted, wins, 0)
    prior = CalibratorStatistics()
    if p_market is not None:
        results = Candidates(predictions, prior).statistics(wins)
        prior = TeacherStatistics().lesson(predictions, p_market).as_prior(results, wins.sum())
    selection = Selection(method, Reason.NAMED)
    if method == "auto":
        selection = select(_score_in_blocks(predictions, wins, prior), with_odds=prior.wins > 0)
    slopes = []
    if curve := CURVES.get(selection.method):
        taught = curve.on(predictions, prior.evidence[selection.method])
        slopes = taught.posterior.updated(taught.evidence(wins, tolerance=1e-6)).mode.tolist()
    return selection, curves.to_parameters(selection.method, slopes, predictions.scale)


def apply(predictions: Predictions, method: str, parameters: Parameters, *, normalize: bool = True) -> Floats:
    """Probabilities from a fit, summing to one over each race's predicted horses unless `normalize` is off."""
    if method in RACE_AWARE:
        return probability(curves.log_p(predictions, method, parameters))
    p = np.where(predictions.is_predicted, textbook.apply(predictions.raw_probability(), method, parameters), 0)
    return p / predictions.races.total(p) if normalize else p


def sums_to_one(method: str, normalize: bool) -> bool:
    """Only a textbook method can leave its races unnormalised."""
    return normalize or method not in TEXTBOOK


def _score_in_blocks(predictions: Predictions, wins: Floats, past: CalibratorStatistics) -> CalibratorStatistics:
    races = predictions.races
    race = races.to_rows(np.arange(len(races)))
    block = race * SELECTION_BLOCKS // len(races)
    for rows in np.split(np.arange(len(race)), Races(block).starts[1:]):
        part = replace(predictions, value=predictions.value[rows], races=Races(race[rows]))
        past += Candidates(part, past).statistics(wins[rows])
    return past
