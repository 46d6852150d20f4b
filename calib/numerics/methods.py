"""Every calibration method, fitted exactly on one set of races. A fit is plain data, as in `fits.parameters`."""

from dataclasses import replace
from typing import Any

import numpy as np

from calib.numerics.contest import CANDIDATES, NORMALIZE, Choice, Contest, choose
from calib.numerics.curves import CURVES, KNOTS
from calib.numerics.opinion import Opinion, score_scale
from calib.numerics.races import Floats, Races
from calib.numerics.tally import Tally

Parameters = dict[str, Any]

TEXTBOOK = ("platt", "isotonic", "by_size")
METHODS = ("auto", *CANDIDATES, *TEXTBOOK)
ISOTONIC_FROM_ROWS = 5000
CLIP = 1e-6
BLOCKS = 10  # For `auto`: each block of races is scored by fits on the blocks before it.


def fit(opinion: Opinion, wins: Floats, method: str) -> tuple[Choice, Parameters]:
    """Fit on races in time order. `wins` is 1 for a winner, or its share of a dead heat."""
    if opinion.kind == "score":
        opinion = replace(opinion, scale=score_scale(opinion.value, opinion.races))
    wins = np.where(opinion.is_predicted, wins, 0)
    choice = choose(_hold_contest(opinion, wins)) if method == "auto" else Choice(method, "asked for by name", {})
    if method in TEXTBOOK:
        return _fit_textbook(opinion.naive()[opinion.is_predicted], wins[opinion.is_predicted] > 0, choice)
    slopes = []
    if choice.method != NORMALIZE:
        softmax = CURVES[choice.method].on(opinion)
        slopes = softmax.belief.given(softmax.evidence(wins, tolerance=1e-6)).best.tolist()
    return choice, curve_parameters(choice.method, slopes, opinion.scale)


def curve_parameters(method: str, slopes: list[float], scale: float) -> Parameters:
    knots = {"knots": KNOTS.tolist()} if method == "softmax_spline" else {}
    return {"slopes": slopes, "score_scale": scale} | knots


def apply(opinion: Opinion, method: str, parameters: Parameters, *, normalize: bool = True) -> Floats:
    """Probabilities from a fit, summing to one over each race's predicted horses unless `normalize` is off."""
    if method in CANDIDATES:
        opinion = replace(opinion, scale=parameters["score_scale"])
        curve, slopes = ("softmax_log", [1.0]) if method == NORMALIZE else (method, parameters["slopes"])
        return probability(CURVES[curve].log_p(opinion, np.array(slopes)))
    if method == "platt":
        p = 1 / (1 + np.exp(-parameters["intercept"] - parameters["slope"] * _clipped_logit(opinion.naive())))
    else:
        p = np.interp(opinion.naive(), parameters["x"], parameters["y"])
    p = np.where(opinion.is_predicted, np.clip(p, CLIP, 1 - CLIP), 0)
    return p / opinion.races.total(p) if normalize else p


def probability(log_p: Floats) -> Floats:
    """Strictly between 0 and 1, even where rounding would reach a bound."""
    return np.clip(np.exp(log_p), 1e-300, 1 - 1e-15)


def _hold_contest(opinion: Opinion, wins: Floats) -> Tally:
    past = Tally()
    race = opinion.races.to_rows(np.arange(len(opinion.races)))
    block = race * BLOCKS // len(opinion.races)
    for rows in np.split(np.arange(len(race)), Races(block).starts[1:]):
        part = replace(opinion, value=opinion.value[rows], races=Races(race[rows]))
        past.add(Contest(part, past).evidence(wins[rows]))
    return past


def _fit_textbook(p: Floats, won: np.ndarray, choice: Choice) -> tuple[Choice, Parameters]:
    # scikit-learn takes a second to import, and the default method does not need it.
    from sklearn.isotonic import IsotonicRegression
    from sklearn.linear_model import LogisticRegression

    if choice.method == "by_size":
        method = "isotonic" if len(p) >= ISOTONIC_FROM_ROWS else "platt"
        choice = Choice(method, f"by_size: {len(p)} rows, and isotonic needs {ISOTONIC_FROM_ROWS}", {})
    if choice.method == "isotonic":
        steps = IsotonicRegression(out_of_bounds="clip").fit(p, won)
        return choice, {"x": steps.X_thresholds_.tolist(), "y": steps.y_thresholds_.tolist()}
    line = LogisticRegression(C=np.inf, tol=1e-9, max_iter=1000).fit(_clipped_logit(p)[:, None], won)
    return choice, {"slope": float(line.coef_[0, 0]), "intercept": float(line.intercept_[0])}


def _clipped_logit(p: Floats) -> Floats:
    p = np.clip(p, CLIP, 1 - CLIP)
    return np.log(p / (1 - p))
