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
from calib.numerics.core.races import Flags, Races
from calib.numerics.thresholds import LEAK_SHARPNESS
from calib.numerics.walk_forward.scored import Fit
from calib.pipeline.days import to_date, to_day
from calib.pipeline.digests import settings_digest
from calib.pipeline.rescore import Plan, Rescored, Walked
from calib.pipeline.steps.verdicts import judge_days
from calib.pipeline.stored_periods import periods_table
from calib.warehouse.database import Database, sql_names

EV_THRESHOLDS = [0.9, 1.0, 1.1, 1.2, 1.5, 2.0]

_GAINS = ("gain", "claimed_gain")
_FIT_COLUMNS = pa.schema(
    dict.fromkeys(("fit_id", "method", "reason", "candidate_scores", "parameters", "market_parameters"), pa.string())
    | dict.fromkeys(("applies_from", "train_from", "train_to"), pa.date32())
    | dict.fromkeys(("market", "learned_from"), pa.string())
    | {"n_races": pa.int32(), "n_priced_races": pa.int32(), "saw_later_races": pa.bool_()}
)


def write_model(db: Database, config: Config, model: str, kind: Kind, new: Rescored, *, is_complete: bool) -> None:
    """All or nothing. Unless `is_complete`, the next run takes these days again, to bring the aggregates along."""
    from_date, members = new.plan.from_date, config.ensembles.get(model, [])
    scope = {"model": model, "from_date": from_date}
    parts = [_tables(model, walked, new.plan) for walked in new.markets]
    tables = {name: pa.concat_tables(part[name] for part in parts) for name in parts[0]}
    with (
        db.transaction(),
        db.showing(
            new_rows=tables["rows"],
            new_fits=tables["fits"],
            new_periods=tables["periods"],
            new_days=tables["days"],
            new_gains=tables["gains"],
            new_markets=tables["markets"],
            change_texts=pa.table(texts("change")),
        ),
    ):
        db.run("marts/fits", "marts/state_periods", "marts/race_gains", **scope)
        db.run("marts/state_days", **scope, no_excess=[0.0] * len(LEAK_SHARPNESS), is_complete=is_complete)
        db.run("intermediate/scored_starters", "marts/daily_returns", **scope, thresholds=EV_THRESHOLDS)
        db.run("marts/state_members", **scope, is_member=model in config.members())
        judge_days(db, model, from_date)
        db.run(
            "intermediate/morning_verdicts",
            "intermediate/stake_shares",
            **scope,
            max_daily_share=config.betting.max_daily_share,
        )
        db.run("marts/calibrated", **scope, limit_note=say("note", "daily_limit"))
        if members:
            db.run("marts/calibrated__no_member", **scope, members=members, note=say("note", "no_member"))
        db.run(
            "marts/models",
            "marts/state_cards",
            **scope,
            kind=kind,
            members=members,
            window_days=config.calibration.window_days,
            settings_digest=settings_digest(config, model),
        )
        audit(db, config, model, from_date)


def audit(db: Database, config: Config, model: str, from_date: date) -> None:
    """Refuse the model's rows if any query of `sql/audits` finds a fault in them."""
    limits = {
        "sums_to_one": sums_to_one(config.calibration.method, config.calibration.normalize),
        "max_daily_share": config.betting.max_daily_share,
    }
    for name in sql_names("audits"):
        if failures := db.rows(name, model=model, from_date=from_date, **limits):
            raise CalibError(f"its new rows failed the check {name}, for example: {failures}")


def _tables(model: str, new: Walked, plan: Plan) -> dict[str, pa.Table]:
    """One market's part. Its walk may have begun before the days that are replaced."""
    from_day, market = to_day(plan.from_date), new.market
    suffix = "" if market == plan.first_market else f"/{market}"
    fits = pa.Table.from_pylist(
        [_fit_row(model, fit, suffix) | {"market": market} for fit in new.scored.fits], _FIT_COLUMNS
    )
    is_new, is_predicted = new.rows.day >= from_day, ~np.isnan(new.rows.value)
    used = [
        number
        for number in np.setdiff1d(new.scored.fit[is_predicted], [-1])
        if new.scored.fits[number].first_day >= from_day
    ]
    rows, periods = _rows(new, fits), periods_table([each for each in new.scored.periods if each.first_day >= from_day])
    return {
        "rows": rows if (is_new & is_predicted).all() else rows.filter(is_new & is_predicted),
        "fits": fits.take(pa.array(used, pa.int64())),
        "periods": _in_market(periods, market),
        "days": _in_market(_days(new, is_new), market),
        "gains": _gains(new, is_new),
        "markets": pa.table({"market": [market], "races_needed": [new.races_needed]}),
    }


def _in_market(table: pa.Table, market: str) -> pa.Table:
    return table.append_column("market", pa.array([market] * len(table), pa.string()))


def _rows(new: Walked, fits: pa.Table) -> pa.Table:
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
        "version": pa.array(scored.version, pa.date32()),
        "race_no": new.rows.race,
        "horse_no": new.rows.horse,
        "fit_id": pa.DictionaryArray.from_arrays(fit, fits["fit_id"].combine_chunks()),
        "saw_later_races": fits["saw_later_races"].take(fit).fill_null(False),
        "note": pa.DictionaryArray.from_arrays(notes.indices, pa.array(map(say_notes, codes), pa.string())),
        "note_codes": pa.DictionaryArray.from_arrays(notes.indices, pa.array(map(" ".join, codes), pa.string())),
    }
    return pa.table(columns)


def _days(new: Walked, is_new: Flags) -> pa.Table:
    first_rows = Races(new.rows.day).starts
    first_rows = first_rows[is_new[first_rows]]
    return pa.table(
        {
            "race_date": pa.array(new.days.tolist(), pa.date32()),
            "leak_excess": pa.array(new.leak_excess.tolist(), pa.list_(pa.float64())),
            "version": pa.array(new.scored.version[first_rows], pa.date32()),
            "is_reversed": new.scored.notes[first_rows] & Note.REVERSED > 0,
        }
    )


def _gains(new: Walked, is_new: Flags) -> pa.Table:
    """The winner may be a horse that the model skipped, so these are summed before such rows are dropped."""
    rows, first_rows = new.rows, new.rows.races.starts
    columns = {name: rows.races.sum(np.nan_to_num(new.scored.columns[name])) for name in _GAINS} | {
        "race_no": rows.race[first_rows],
        "is_verified": rows.is_verified[first_rows],
        "is_at_final_odds": np.isnan(rows.odds_age[first_rows]),
    }
    return pa.table(columns).filter(rows.races.sum(is_new & ~np.isnan(new.scored.columns["gain"])) > 0)


def _fit_row(model: str, fit: Fit, suffix: str) -> dict[str, object]:
    train_from, train_to = fit.training_days or (None, None)
    teachers = {
        "results": fit.n_races,
        "earlier odds": fit.n_priced_races - fit.n_card_races,
        "card odds": fit.n_card_races,
    }
    return {
        "fit_id": (f"{model}/fold-{fit.fold}" if fit.fold else f"{model}/{to_date(fit.first_day)}") + suffix,
        "method": fit.selection.method,
        "reason": say("selection", fit.selection.reason, fit.selection.figures),
        "candidate_scores": json.dumps(fit.selection.scores) if fit.selection.scores else None,
        "parameters": json.dumps(fit.parameters),
        "market_parameters": fit.market_parameters and json.dumps(fit.market_parameters),
        "applies_from": fit.first_day,
        "train_from": train_from,
        "train_to": train_to,
        "n_races": fit.n_races,
        "n_priced_races": fit.n_priced_races,
        "learned_from": ", ".join(name for name, n_races in teachers.items() if n_races) or None,
        "saw_later_races": fit.fold is not None,
    }
