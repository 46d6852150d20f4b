"""Bringing reliability, metrics and returns up to date with the rescored rows."""

from datetime import date

import pyarrow as pa

from calib.config.settings import Config
from calib.messages.catalog import texts
from calib.numerics.core.notes import NO_EV
from calib.numerics.thresholds import Z_95
from calib.warehouse.database import Database

EXACT_AUC_ROWS = 20_000
BATCH_ROWS = 800_000  # Models are summed a few at a time, so that memory does not grow with their number.


def aggregate(db: Database, config: Config, rescored: dict[str, date]) -> None:
    """`rescored` has the first date that was replaced for each model."""
    if rescored:
        _renew_sums(db, rescored, bins=config.calibration.bins)
        db.run("macros/aggregates", "intermediate/stale_bins")
        db.run(
            "marts/reliability",
            "marts/metrics",
            "marts/bet_returns",
            "marts/returns",
            bins=config.calibration.bins,
            z=Z_95,
        )
    with db.showing(note_texts=pa.table(texts("note"))):
        db.run("marts/left_out", no_ev_codes=NO_EV.codes())


def _renew_sums(db: Database, rescored: dict[str, date], *, bins: int) -> None:
    with db.showing(rescored=pa.table({"model": list(rescored), "from_date": list(rescored.values())})):
        db.run("intermediate/stale_sums", exact_auc_rows=EXACT_AUC_ROWS, batch_rows=BATCH_ROWS)
    db.run("intermediate/sum_groups", "intermediate/sum_series")
    db.run("intermediate/race_labels", "intermediate/segments", "intermediate/race_segments")
    for batch in db.rows("queries/run/batches"):
        db.run("intermediate/judged_starters", "intermediate/judged_probabilities", **batch)
        db.run("marts/state_bins", "marts/state_races", **batch, bins=bins)
