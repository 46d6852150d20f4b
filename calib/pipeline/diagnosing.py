"""The step that names each model's fault and its likely cause."""

import numpy as np
from numpy.typing import ArrayLike

from calib.numerics.diagnosis import BINS_PER_LOG_ODDS, MIN_RACES, SOUND, TOO_FEW, fit_shape
from calib.pipeline.staging import code_digest
from calib.pipeline.storing import insert
from calib.warehouse.database import Database, Row

CAUSES = {
    "overfitting": "High predictions win less often than promised. Suspect overfitting or a leak.",
    "regularisation": "Predictions are squeezed to the middle. Suspect heavy regularisation or ensemble averaging.",
    "loss function": "The error changes direction along the range. Suspect class imbalance or the loss function.",
    "top-3 as win": "Races sum to about 3. Suspect top-3 probabilities (set kind: top3), or else class weights.",
    "class weights": "Suspect class weights or undersampled losers, or a target wider than winning.",
    "base rate": "Suspect training on races with other field sizes, or reweighted or rescaled output.",
    "score scale": "This judges a plain softmax of the scores, whose scale is arbitrary; the ranking is not at fault.",
    "top-3 conversion": "This judges top-3 values over their race's sum, a conversion that is seldom calibrated.",
}
_USUAL_CAUSE = {
    "overconfident": "overfitting",
    "underconfident": "regularisation",
    "sigmoid distortion": "loss function",
}
_CONVERSION = {"score": "score scale", "top3": "top-3 conversion"}


def diagnose(db: Database) -> None:
    """Fill `diagnoses`, and remove the report's statistics that this run has outdated."""
    models = db.rows("diagnosis/bins", bins_per_log_odds=BINS_PER_LOG_ODDS)
    db.run("diagnosis/clear")
    insert(db, "diagnoses", [{"model": row.pop("model")} | diagnosis(**row) for row in models])
    db.run("statistics/expire", code_digest=code_digest())


def diagnosis(kind: str, n_races: int, n: ArrayLike, hits: ArrayLike, total_p: ArrayLike) -> Row:
    """A row of `diagnoses`, from fine bins of the predictions."""
    row: Row = {"n_races": n_races, "race_sum": float(np.asarray(total_p).sum()) / n_races if n_races else None}
    if n_races < MIN_RACES:
        explanation = f"Only {n_races} settled races can be judged; a diagnosis needs {MIN_RACES}."
        return row | {"pattern": TOO_FEW, "explanation": explanation}
    shape = fit_shape(np.array(n), np.array(hits), np.array(total_p))
    pattern = shape.pattern()
    cause = _cause(pattern, kind, row["race_sum"])
    evidence = (
        "Slope {slope:.2f} ({slope_low:.2f} to {slope_high:.2f}), curvature {curvature:.2f}, race sum {race_sum:.2f}."
    )
    row |= shape.columns()
    return row | {
        "pattern": pattern,
        "cause": cause,
        "explanation": f"{evidence.format(**row)} {CAUSES.get(cause or '', '')}".strip(),
    }


def _cause(pattern: str, kind: str, race_sum: float) -> str | None:
    if pattern in (SOUND, TOO_FEW):
        return None
    if kind in _CONVERSION:
        return _CONVERSION[kind]
    if 2.6 < race_sum < 3.3:
        return "top-3 as win"
    if race_sum > (1.2 if pattern == "too high" else 2):
        return "class weights"
    return _USUAL_CAUSE.get(pattern, "base rate")
