"""Holding the methods against one another, and the models, on the same races."""

from datetime import date

import numpy as np
from threadpoolctl import threadpool_limits

from calib.config.settings import Config
from calib.errors import CalibError
from calib.numerics.comparison import RAW, walk_all
from calib.numerics.methods import TEXTBOOK
from calib.numerics.notes import Note
from calib.numerics.uncertainty import MIN_RACES, measure
from calib.pipeline.days import to_date
from calib.pipeline.staging import Staging
from calib.pipeline.storing import insert
from calib.pipeline.summary import markdown_table
from calib.warehouse.database import Database, Row
from calib.warehouse.publishing import writing

_BARRED = [note.text() for note in (Note.TRAINED_ON, Note.LEAKED, Note.WALKOVER, Note.INCOMPLETE_FIELD)]


def compare(config: Config) -> str:
    """Fill `method_comparison` and `model_comparison`, and return them as Markdown."""
    with writing(config.database, wait_seconds=config.lock_wait_seconds) as db, threadpool_limits(1):
        models = db.rows("comparison/begin")
        if not models:
            raise CalibError("No model is calibrated yet, so there is nothing to compare. Start with `calib run`.")
        staging = Staging(db, config)
        for model in models:
            insert(db, "method_comparison", _compare_methods(db, staging, config, model))
        db.run("comparison/models", min_races=MIN_RACES)
        return _summary(db.rows("report/methods"), db.rows("report/rivals"))


def _compare_methods(db: Database, staging: Staging, config: Config, model: Row) -> list[Row]:
    calibration = config.calibration
    rows = staging.starters(model["model"], date.min)
    usable = db.arrays("comparison/usable", model=model["model"], barred=_BARRED)["race_no"]
    if not len(rows):
        return []
    is_missing = ~np.isin(rows.race, usable) | np.isnan(rows.value)
    rows = rows[(rows.races.total(is_missing) == 0) & (rows.races.total(rows.wins) > 0)]
    changes = np.array(model["changes"], dtype=int)
    scored = walk_all(rows, model["kind"], window_days=calibration.window_days, changes=changes)
    is_scored = ~np.isnan(scored[RAW, False])
    if not is_scored.any():
        return []
    rows = rows[is_scored]
    won = np.sign(rows.wins)
    measures = {way: measure(p[is_scored], won, rows.races, bins=calibration.bins) for way, p in scored.items()}
    in_use = model["method"], calibration.normalize or model["method"] not in TEXTBOOK
    table = []
    for way, own in measures.items():
        difference = own["log_loss"] - measures[in_use]["log_loss"]
        low, high = difference.interval()
        table.append(
            {"model": model["model"], "method": way[0], "is_normalized": way[1], "in_use": way == in_use}
            | {"n_races": len(rows.races), "last_date": to_date(int(rows.day[-1]))}
            | {name: own[name].value for name in ("log_loss", "brier", "ece")}
            | {"difference": difference.value, "difference_low": low, "difference_high": high}
        )
    return table


def _summary(methods: list[Row], rivals: list[Row]) -> str:
    by_method = [
        {
            "model": row["model"],
            "method": row["method"] + (", normalised" if row["is_normalized"] and row["method"] in TEXTBOOK else ""),
            "races": f"{row['n_races']:,}",
            "log loss": f"{row['log_loss']:.5f}",
            "against the one in use": "in use" if row["in_use"] else _difference(row),
        }
        for row in methods
    ]
    sections = [
        f"Methods, best first:\n\n{markdown_table(by_method)}" if methods else "Too few races to compare methods."
    ]
    if rivals:
        by_model = [
            {
                "model": row["model"],
                "shared races": f"{row['n_races']:,}",
                "winner log loss, against it": _difference(row),
            }
            for row in rivals
        ]
        sections.append(f"The leading model is {rivals[0]['other_model']}:\n\n{markdown_table(by_model)}")
    return "\n\n".join(sections)


def _difference(row: Row) -> str:
    interval = "" if row["difference_low"] is None else " ({difference_low:+.5f} to {difference_high:+.5f})"
    return ("{difference:+.5f}" + interval).format(**row)
