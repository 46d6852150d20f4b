"""Holding the methods against one another, and the models, on the same races."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Lock

import numpy as np
from threadpoolctl import threadpool_limits

from calib.config.settings import Calibration, Config
from calib.errors import CalibError
from calib.numerics.calibrators.methods import sums_to_one
from calib.numerics.core.notes import UNUSABLE
from calib.numerics.core.starters import Starters
from calib.numerics.evaluation.method_comparison import RAW, walk_all
from calib.numerics.evaluation.metrics import measure_errors
from calib.numerics.thresholds import MIN_RACES_FOR_INTERVAL, Z_95
from calib.pipeline.days import to_date
from calib.pipeline.report_statistics import WORKERS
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
        reading = Lock()

        def compare_methods(model: Row) -> list[Row]:
            with reading:
                rows = _usable_starters(db, staging, model)
            return _compare_methods(rows, config.calibration, model)

        with ThreadPoolExecutor(WORKERS) as pool:
            tables = pool.map(compare_methods, [model for model in models if not model["members"]])
            rows = [row for table in tables for row in table]
        replace_rows(db, "method_comparison", rows)
        db.run("intermediate/model_versions", "marts/model_comparison", min_races=MIN_RACES_FOR_INTERVAL, z=Z_95)


def _usable_starters(db: Database, staging: Staging, model: Row) -> Starters:
    """The model's settled, wholly predicted races that may fit or judge a calibrator."""
    rows = staging.starters(model["model"], date.min)[model["market"]]
    usable = db.arrays("queries/comparison/usable_races", model=model["model"], unusable_codes=UNUSABLE.codes())
    is_missing = ~np.isin(rows.race, usable["race_no"]) | np.isnan(rows.value)
    return rows[(rows.races.total(is_missing) == 0) & (rows.races.total(rows.wins) > 0)]


def _compare_methods(rows: Starters, calibration: Calibration, model: Row) -> list[Row]:
    changes = np.array(model["changes"], dtype=int)
    scored = walk_all(rows, model["kind"], window_days=calibration.window_days, changes=changes)
    is_scored = ~np.isnan(scored[RAW, False])
    if not is_scored.any():
        return []
    rows = rows[is_scored]
    won = np.sign(rows.wins)
    measures = {way: measure_errors(p[is_scored], won, rows.races, bins=calibration.bins) for way, p in scored.items()}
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
