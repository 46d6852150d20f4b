"""Replacing a model's rows with rescored ones, and auditing them."""

import json
from datetime import date

import numpy as np
import pyarrow as pa

from calib.config.settings import Config
from calib.errors import CalibError
from calib.messages.catalog import say, say_notes, texts
from calib.numerics.calibrators.methods import sums_to_one
from calib.numerics.core.notes import Note
from calib.numerics.core.predictions import Kind
from calib.numerics.core.races import Races
from calib.numerics.thresholds import LEAK_SHARPNESS
from calib.numerics.walk_forward.scored import Fit
from calib.pipeline.days import to_date
from calib.pipeline.digests import settings_digest
from calib.pipeline.rescore import Rescored
from calib.pipeline.steps.verdicts import judge_days
from calib.pipeline.stored_periods import periods_table
from calib.warehouse.database import Database, sql_names

EV_THRESHOLDS = [0.9, 1.0, 1.1, 1.2, 1.5, 2.0]

_GAINS = ("gain", "claimed_gain")
_FIT_COLUMNS = pa.schema(
    dict.fromkeys(("fit_id", "method", "reason", "candidate_scores", "parameters", "market_parameters"), pa.string())
    | dict.fromkeys(("applies_from", "train_from", "train_to"), pa.date32())
    | {"n_races": pa.int32(), "saw_later_races": pa.bool_()}
)


def write_model(db: Database, config: Config, model: str, kind: Kind, new: Rescored, *, is_complete: bool) -> None:
    """All or nothing. Unless `is_complete`, the next run takes these days again, to bring the aggregates along."""
    fits = pa.Table.from_pylist([_fit_row(model, fit) for fit in new.scored.fits], _FIT_COLUMNS)
    scope = {"model": model, "from_date": new.from_date}
    with (
        db.transaction(),
        db.showing(
            new_rows=_rows(new, fits),
            new_fits=fits.take(np.setdiff1d(new.scored.fit[~np.isnan(new.rows.value)], [-1])),
            new_periods=periods_table(new.scored.periods),
            new_days=_days(new),
            new_gains=_gains(new),
            change_texts=pa.table(texts("change")),
        ),
    ):
        db.run("marts/fits", "marts/state_periods", "marts/race_gains", "marts/state_cards", **scope)
        db.run("marts/state_days", **scope, no_excess=[0.0] * len(LEAK_SHARPNESS), is_complete=is_complete)
        db.run("intermediate/scored_starters", "marts/daily_returns", **scope, thresholds=EV_THRESHOLDS)
        judge_days(db, model, new.from_date)
        db.run(
            "intermediate/morning_verdicts",
            "intermediate/stake_shares",
            **scope,
            max_daily_share=config.betting.max_daily_share,
        )
        db.run("marts/calibrated", **scope, limit_note=say("note", "daily_limit"))
        db.run(
            "marts/models",
            model=model,
            kind=kind,
            races_needed=new.races_needed,
            window_days=config.calibration.window_days,
            settings_digest=settings_digest(config, model),
        )
        audit(db, config, model, new.from_date)


def audit(db: Database, config: Config, model: str, from_date: date) -> None:
    """Refuse the model's rows if any query of `sql/audits` finds a fault in them."""
    limits = {
        "sums_to_one": sums_to_one(config.calibration.method, config.calibration.normalize),
        "max_daily_share": config.betting.max_daily_share,
    }
    for name in sql_names("audits"):
        if failures := db.rows(name, model=model, from_date=from_date, **limits):
            raise CalibError(f"its new rows failed the check {name}, for example: {failures}")


def _rows(new: Rescored, fits: pa.Table) -> pa.Table:
    scored = new.scored
    fit = pa.array(scored.fit, mask=scored.fit < 0)
    notes = pa.array(scored.notes, mask=scored.notes == 0).dictionary_encode()
    codes = [Note(note).codes() for note in notes.dictionary.to_pylist()]
    columns = {
        name: pa.array(values, from_pandas=True) for name, values in scored.columns.items() if name not in _GAINS
    }
    columns |= {
        "is_verified": new.rows.is_verified,
        "commission": scored.commission,
        "race_no": new.rows.race,
        "horse_no": new.rows.horse,
        "fit_id": pa.DictionaryArray.from_arrays(fit, fits["fit_id"].combine_chunks()),
        "saw_later_races": fits["saw_later_races"].take(fit).fill_null(False),
        "note": pa.DictionaryArray.from_arrays(notes.indices, pa.array(map(say_notes, codes), pa.string())),
        "note_codes": pa.DictionaryArray.from_arrays(notes.indices, pa.array(map(" ".join, codes), pa.string())),
    }
    table = pa.table(columns)
    is_skipped = np.isnan(new.rows.value)
    return table.filter(~is_skipped) if is_skipped.any() else table


def _days(new: Rescored) -> pa.Table:
    first_rows = Races(new.rows.day).starts
    return pa.table(
        {
            "race_date": pa.array(new.days.tolist(), pa.date32()),
            "leak_excess": pa.array(new.leak_excess.tolist(), pa.list_(pa.float64())),
            "version": pa.array(new.scored.version[first_rows], pa.date32()),
            "is_reversed": new.scored.notes[first_rows] & Note.REVERSED > 0,
        }
    )


def _gains(new: Rescored) -> pa.Table:
    """The winner may be a horse that the model skipped, so these are summed before such rows are dropped."""
    rows, first_rows = new.rows, new.rows.races.starts
    columns = {name: rows.races.sum(np.nan_to_num(new.scored.columns[name])) for name in _GAINS} | {
        "race_no": rows.race[first_rows],
        "is_verified": rows.is_verified[first_rows],
        "is_at_final_odds": np.isnan(rows.odds_age[first_rows]),
    }
    return pa.table(columns).filter(rows.races.sum(~np.isnan(new.scored.columns["gain"])) > 0)


def _fit_row(model: str, fit: Fit) -> dict[str, object]:
    return {
        "fit_id": f"{model}/fold-{fit.fold}" if fit.fold else f"{model}/{to_date(fit.first_day)}",
        "method": fit.selection.method,
        "reason": say("selection", fit.selection.reason, fit.selection.figures),
        "candidate_scores": json.dumps(fit.selection.scores) if fit.selection.scores else None,
        "parameters": json.dumps(fit.parameters),
        "market_parameters": fit.market_parameters and json.dumps(fit.market_parameters),
        "applies_from": fit.first_day,
        "train_from": fit.train_from,
        "train_to": fit.train_to,
        "n_races": fit.n_races,
        "saw_later_races": fit.fold is not None,
    }
