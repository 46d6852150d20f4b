"""The step that brings reliability, metrics, returns and verdicts up to date with the rescored rows."""

from datetime import date

import pyarrow as pa

from calib.config.settings import Config
from calib.warehouse.database import Database

BY_SEGMENT = {"p_raw": True, "p_win": True, "p_market": False, "p_blend": False, "p_place": False}
EV_THRESHOLDS = [0.9, 1.0, 1.1, 1.2, 1.5, 2.0]
VERDICT_NEEDS = {"min_races": 100, "min_bets": 200}
EXACT_AUC_ROWS = 20_000
BATCH_ROWS = 800_000  # Models are summed a few at a time, so that memory does not grow with their number.


def aggregate(db: Database, config: Config, rescored: dict[str, date]) -> None:
    if rescored:
        with db.showing(rescored=pa.table({"model": list(rescored), "from_date": list(rescored.values())})):
            batches = db.rows("aggregates/begin", exact_auc_rows=EXACT_AUC_ROWS, batch_rows=BATCH_ROWS)
        db.run("aggregates/segments")
        for batch in batches:
            db.run("aggregates/judged", **batch)
            for probability, by_segment in BY_SEGMENT.items():
                for sums in ("aggregates/state_bins", "aggregates/state_races"):
                    db.run(sums, probability=probability, by_segment=by_segment, bins=config.calibration.bins)
            db.run("aggregates/daily_returns", **batch, thresholds=EV_THRESHOLDS)
        for table in ("bins", "reliability", "metrics", "returns", "verdicts"):
            db.run(f"aggregates/{table}", bins=config.calibration.bins, **VERDICT_NEEDS)
    db.run("aggregates/left_out")
