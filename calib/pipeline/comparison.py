"""Holding the methods against one another, and the models, on the same races."""

from datetime import date

import numpy as np
from threadpoolctl import threadpool_limits

from calib.config.settings import Config
from calib.errors import CalibError
from calib.numerics.calibrators.methods import sums_to_one
from calib.numerics.core.notes import UNUSABLE
from calib.numerics.evaluation.method_comparison import RAW, walk_all
from calib.numerics.evaluation.metrics import measure
from calib.numerics.thresholds import MIN_RACES_FOR_INTERVAL, Z_95
from calib.pipeline.days import to_date
from calib.pipeline.staging import Staging
from calib.warehouse.database import Database, Row
from calib.warehouse.publication import writing
from calib.warehouse.rows import replace_rows


def compare(config: Config) -> None:
    """Fill `method_comparison` and `model_comparison`."""
    with writing(config.database, wait_seconds=config.lock_wait_seconds) as db, threadpool_limits(1):
        models = db.rows("queries/comparison/models")
        if not models:
            raise CalibError("No model is calibrated yet, so there is nothing to compare. Start with `calib run`.")
        staging = Staging(db, config)
        rows = [row for model in models if not model["members"] for row in _compare_methods(db, staging, config, model)]
        replace_rows(db, "method_comparison", rows)
        db.run("intermediate/model_versions", "marts/model_comparison", min_races=MIN_RACES_FOR_INTERVAL, z=Z_95)


def _compare_methods(db: Database, staging: Staging, config: Config, model: Row) -> list[Row]:
    calibration = config.calibration
    rows = staging.starters(model["model"], date.min)[model["market"]]
    usable = db.arrays("queries/comparison/usable_races", model=model["model"], unusable_codes=UNUSABLE.codes())
    if not len(rows):
        return []
    is_missing = ~np.isin(rows.race, usable["race_no"]) | np.isnan(rows.value)
    rows = rows[(rows.races.total(is_missing) == 0) & (rows.races.total(rows.wins) > 0)]
    changes = np.array(model["changes"], dtype=int)
    scored = walk_all(rows, model["kind"], window_days=calibration.window_days, changes=changes)
    is_scored = ~np.isnan(scored[RAW, False])
    if not is_scored.any():
        return []
    rows = rows[is_scored]
    won = np.sign(rows.wins)
    measures = {way: measure(p[is_scored], won, rows.races, bins=calibration.bins) for way, p in scored.items()}
    in_use = model["method"], sums_to_one(model["method"], calibration.normalize)
    table = []
    for way, own in measures.items():
        difference = own["log_loss"] - measures[in_use]["log_loss"]
        low, high = difference.interval()
        table.append(
            {"model": model["model"], "market": model["market"]}
            | {"method": way[0], "is_normalized": way[1], "in_use": way == in_use}
            | {"n_races": len(rows.races), "last_date": to_date(int(rows.day[-1]))}
            | {name: own[name].value for name in ("log_loss", "brier", "ece")}
            | {"difference": difference.value, "difference_low": low, "difference_high": high}
        )
    return table
