"""Replacing a model's rows with rescored ones, and auditing them."""

import json

import numpy as np
import pyarrow as pa

from calib.config.settings import Config
from calib.errors import CalibError
from calib.numerics.leaks import SHARPNESS
from calib.numerics.methods import TEXTBOOK
from calib.numerics.notes import Note
from calib.numerics.opinion import Kind
from calib.numerics.scoring import Fit
from calib.pipeline import periods
from calib.pipeline.days import to_date
from calib.pipeline.rescoring import Rescored
from calib.pipeline.staging import settings_digest
from calib.warehouse.database import Database, sql_names

_FIT_COLUMNS = pa.schema(
    dict.fromkeys(("fit_id", "method", "reason", "candidate_scores", "parameters", "market_parameters"), pa.string())
    | dict.fromkeys(("applies_from", "train_from", "train_to"), pa.date32())
    | {"n_races": pa.int32(), "saw_later_races": pa.bool_()}
)


def write_model(db: Database, config: Config, model: str, kind: Kind, new: Rescored, *, is_complete: bool) -> None:
    """All or nothing. Unless `is_complete`, the next run takes these days again, to bring the aggregates along."""
    fits = pa.Table.from_pylist([_fit_row(model, fit) for fit in new.scored.fits], _FIT_COLUMNS)
    days = pa.table(
        {
            "race_date": pa.array(new.days.tolist(), pa.date32()),
            "leak_excess": pa.array(new.leak_excess.tolist(), pa.list_(pa.float64())),
        }
    )
    scope = {"model": model, "from_date": new.from_date}
    with (
        db.transaction(),
        db.showing(
            new_rows=_rows(new, fits),
            new_fits=fits.take(np.setdiff1d(new.scored.fit[~np.isnan(new.rows.value)], [-1])),
            new_periods=periods.to_table(new.scored.periods),
            new_days=days,
        ),
    ):
        db.run("calibration/clear", **scope)
        db.run("calibration/write_calibrated", **scope)
        db.run(
            "calibration/write_state",
            **scope,
            kind=kind,
            races_needed=new.races_needed,
            no_excess=[0.0] * len(SHARPNESS),
            is_complete=is_complete,
            window_days=config.calibration.window_days,
            settings_digest=settings_digest(config, model),
        )
        sums_to_one = config.calibration.normalize or config.calibration.method not in TEXTBOOK
        for audit in sql_names("audits"):
            if failures := db.rows(audit, **scope, sums_to_one=sums_to_one):
                raise CalibError(f"its new rows failed the check {audit}, for example: {failures}")


def _rows(new: Rescored, fits: pa.Table) -> pa.Table:
    scored = new.scored
    fit = pa.array(scored.fit, mask=scored.fit < 0)
    notes = np.flatnonzero(np.bincount(scored.notes))
    texts = pa.array([Note(note).text() for note in notes.tolist()], pa.string())
    columns = {name: pa.array(values, from_pandas=True) for name, values in scored.columns.items()}  # NaN to NULL.
    columns |= {
        "race_no": new.rows.race,
        "horse_no": new.rows.horse,
        "fit_id": pa.DictionaryArray.from_arrays(fit, fits["fit_id"].combine_chunks()),
        "saw_later_races": fits["saw_later_races"].take(fit).fill_null(False),
        "note": pa.DictionaryArray.from_arrays(np.searchsorted(notes, scored.notes), texts, mask=scored.notes == 0),
    }
    table = pa.table(columns)
    is_skipped = np.isnan(new.rows.value)
    return table.filter(~is_skipped) if is_skipped.any() else table


def _fit_row(model: str, fit: Fit) -> dict[str, object]:
    return {
        "fit_id": f"{model}/fold-{fit.fold}" if fit.fold else f"{model}/{to_date(fit.first_day)}",
        "method": fit.choice.method,
        "reason": fit.choice.reason,
        "candidate_scores": json.dumps(fit.choice.scores) if fit.choice.scores else None,
        "parameters": json.dumps(fit.parameters),
        "market_parameters": fit.market_parameters and json.dumps(fit.market_parameters),
        "applies_from": fit.first_day,
        "train_from": fit.train_from,
        "train_to": fit.train_to,
        "n_races": fit.n_races,
        "saw_later_races": fit.fold is not None,
    }
