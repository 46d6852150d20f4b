"""Naming each model's fault and its likely cause."""

import numpy as np
from numpy.typing import ArrayLike

from calib.messages.catalog import say
from calib.numerics.evaluation.diagnosis import BINS_PER_LOG_ODDS, REVERSED, TOO_FEW, fit_shape, likely_cause
from calib.numerics.thresholds import MIN_RACES_TO_DIAGNOSE
from calib.pipeline.digests import code_digest
from calib.warehouse.database import Database, Row
from calib.warehouse.rows import replace_rows


def diagnose(db: Database) -> None:
    """Fill `diagnoses`, and remove the report's statistics that this run has outdated."""
    db.run("intermediate/model_versions")
    models = db.rows("queries/run/diagnosis_bins", bins_per_log_odds=BINS_PER_LOG_ODDS)
    replace_rows(
        db, "diagnoses", [{key: row.pop(key) for key in ("model", "market")} | diagnosis(**row) for row in models]
    )
    expire_statistics(db)


def expire_statistics(db: Database) -> None:
    db.run("intermediate/metrics_digests", "maintenance/expire_statistics", code_digest=code_digest())


def diagnosis(
    kind: str, n_races: int, n: ArrayLike, hits: ArrayLike, total_p: ArrayLike, *, is_reversed: bool = False
) -> Row:
    """A row of `diagnoses`, from fine bins of the predictions."""
    row: Row = {"n_races": n_races, "race_sum": float(np.asarray(total_p).sum()) / n_races if n_races else None}
    if is_reversed:
        return row | {"pattern": REVERSED, "explanation": say("diagnosis", "reversed")}
    if n_races < MIN_RACES_TO_DIAGNOSE:
        return row | {"pattern": TOO_FEW, "explanation": say("diagnosis", "too_few", row)}
    shape = fit_shape(np.array(n), np.array(hits), np.array(total_p))
    row |= shape.columns() | {"pattern": shape.pattern()}
    cause = likely_cause(row["pattern"], kind, row["race_sum"])
    explanation = say("diagnosis", "evidence", row) + (f" {say('cause', cause)}" if cause else "")
    return row | {"cause": cause, "explanation": explanation}
