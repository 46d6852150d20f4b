"""What a walk gave, as tables for SQL."""

import json

import numpy as np
import pyarrow as pa

from calib.messages.catalog import say, say_notes
from calib.numerics.core.notes import Note
from calib.numerics.core.races import Flags, Races
from calib.numerics.exotics.exotic_pool import Columns
from calib.numerics.walk_forward.scored import Fit
from calib.pipeline.days import to_date, to_day
from calib.pipeline.plan import Plan
from calib.pipeline.rescore import Walked
from calib.pipeline.stored_periods import periods_table

_GAINS = ("gain", "claimed_gain")
_FIT_COLUMNS = pa.schema(
    dict.fromkeys(("fit_id", "method", "reason", "candidate_scores", "parameters", "market_parameters"), pa.string())
    | dict.fromkeys(("applies_from", "train_from", "train_to"), pa.date32())
    | dict.fromkeys(("market", "learned_from"), pa.string())
    | {"n_races": pa.int32(), "n_priced_races": pa.int32(), "saw_later_races": pa.bool_()}
)
_KEYS = {"race_no": pa.int32(), "bet_type": pa.string()}
_BET_COLUMNS = pa.schema(
    _KEYS
    | {"code": pa.int64()}
    | dict.fromkeys(("p", "odds", "ev", "ev_low", "ev_high", "ev_live", "offer", "commission"), pa.float64())
)
_GAIN_COLUMNS = pa.schema(
    _KEYS
    | dict.fromkeys((*_GAINS, "random_log_loss"), pa.float64())
    | dict.fromkeys(("is_verified", "is_at_final_odds"), pa.bool_())
)
_BIN_COLUMNS = pa.schema(
    {"bet_type": pa.string(), "race_date": pa.date32(), "bin": pa.int32()}
    | dict.fromkeys(
        ("n", "total_p", "total_p_squared", "hits", "total_hit_p", "n_races", "total_log_loss"), pa.float64()
    )
)


def walked_tables(model: str, new: Walked, plan: Plan) -> dict[str, pa.Table]:
    """One market's part. Its walk may have begun before the days that are replaced."""
    from_day, market = to_day(plan.from_date), new.market
    suffix = "" if market == plan.first_market else f"/{market}"
    fits = pa.Table.from_pylist(
        [_fit_row(model, fit, suffix) | {"market": market} for fit in new.scored.fits], _FIT_COLUMNS
    )
    first_race = int(new.rows.race[new.rows.day < from_day].max(initial=0)) + 1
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
        "gains": _by_type(_gains(new), _GAIN_COLUMNS, first_race),
        "orders": _orders(new, is_new),
        "bets": _by_type(_with_starters(new, new.scored.exotic_bets), _BET_COLUMNS, first_race),
        "bins": _in_market(_bins(new, from_day), market),
        "markets": pa.table({"market": [market], "races_needed": [new.races_needed]}),
    }


def _in_market(table: pa.Table, market: str) -> pa.Table:
    return table.append_column("market", pa.array([market] * len(table), pa.string()))


def _rows(new: Walked, fits: pa.Table) -> pa.Table:
    scored = new.scored
    fit = pa.array(scored.fit, mask=scored.fit < 0)
    notes = pa.array(scored.notes, mask=scored.notes == 0).dictionary_encode()
    codes = [Note(note).codes() for note in notes.dictionary.to_pylist()]
    given = {name: getattr(new.rows, name) for name in ("odds_age", "won", "win_return", "placed", "place_return")}
    given |= {"win_odds": new.rows.odds, "place_odds": new.rows.place_odds[0]}
    columns = {
        name: pa.array(values, from_pandas=True)
        for name, values in (scored.columns | given).items()
        if name not in _GAINS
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


def _gains(new: Walked) -> list[tuple[str, Columns]]:
    """The winner may be a horse that the model skipped, so these are summed before such rows are dropped."""
    rows, first_rows = new.rows, new.rows.races.starts
    columns = {name: rows.races.sum(np.nan_to_num(new.scored.columns[name])) for name in _GAINS} | {
        "race_no": rows.race[first_rows],
        "is_at_final_odds": np.isnan(rows.odds_age[first_rows]),
        "random_log_loss": np.log(rows.races.sizes),
    }
    is_known = rows.races.sum(~np.isnan(new.scored.columns["gain"])) > 0
    exotic = [(name, own | {"claimed_gain": own["gain"]}) for name, own in new.scored.exotic_gains]
    return _with_starters(new, [("win", {name: values[is_known] for name, values in columns.items()}), *exotic])


def _with_starters(new: Walked, parts: list[tuple[str, Columns]]) -> list[tuple[str, Columns]]:
    def of_race(race: np.ndarray) -> Columns:
        at = np.searchsorted(new.rows.race, race)
        return {"commission": new.scored.commission[at], "is_verified": new.rows.is_verified[at]}

    return [(name, own | of_race(own["race_no"])) for name, own in parts]


def _joined(parts: list[tuple[str, Columns]], schema: pa.Schema) -> pa.Table:
    tables = (
        pa.table({"bet_type": pa.repeat(name, len(next(iter(own.values()))))} | own).select(schema.names).cast(schema)
        for name, own in parts
    )
    return pa.concat_tables([schema.empty_table(), *tables]).combine_chunks()


def _by_type(parts: list[tuple[str, Columns]], schema: pa.Schema, first_race: int) -> pa.Table:
    table = _joined(parts, schema)
    return table.filter(table["race_no"].to_numpy() >= first_race)


def _bins(new: Walked, from_day: int) -> pa.Table:
    parts = [
        (name, {column: values[own["day"] >= from_day] for column, values in own.items()})
        for name, own in new.scored.exotic_bins
    ]
    return _joined([(name, own | {"race_date": own["day"].astype(np.int32)}) for name, own in parts], _BIN_COLUMNS)


def _orders(new: Walked, is_new: Flags) -> pa.Table:
    is_kept = is_new & ~np.isnan(new.scored.strengths[0])
    race = new.rows.race[is_kept]
    starts = Races(race).starts
    lists = {"horses": new.rows.horse} | dict(
        zip(("for_first", "for_second", "for_third", "tie_second", "tie_third"), new.scored.strengths, strict=True)
    )
    offsets = pa.array(np.append(starts, len(race)), pa.int32())
    return pa.table(
        {"race_no": race[starts]}
        | {name: pa.ListArray.from_arrays(offsets, own[is_kept]) for name, own in lists.items()}
    )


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
