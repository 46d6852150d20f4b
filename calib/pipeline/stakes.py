"""Kelly stakes for the bets that the morning's verdicts allow, each race by itself."""

import numpy as np
import pyarrow as pa

from calib.numerics.bets.kelly import exclusive_stakes, joint_stakes
from calib.numerics.core.bet_types import bet_type, to_horses
from calib.numerics.core.races import Floats, Races
from calib.pipeline.rescore import Walked
from calib.warehouse.database import Database


def kelly_stakes(db: Database, markets: list[Walked], *, fraction: float) -> pa.Table:
    """A row per bet, before the daily limit."""
    allowed = db.table("queries/run/allowed_bets")
    bets = {name: allowed[name].to_numpy() for name in allowed.column_names}
    stakes = np.zeros(len(allowed))
    for walked in markets:
        if (is_own := np.isin(bets["race_no"], walked.rows.race)).any():
            stakes[is_own] = _in_market(walked, *(values[is_own] for values in bets.values()))
    return allowed.drop_columns("offer").append_column("stake", pa.array(fraction * stakes))


def _in_market(walked: Walked, race: np.ndarray, names: np.ndarray, codes: np.ndarray, ev: Floats) -> Floats:
    rows, strengths, races = walked.rows, walked.scored.strengths, Races(race)
    stakes, is_win_only = np.zeros(len(race)), races.total(names != "win") == 0
    at = np.searchsorted(
        1000 * rows.race.astype(np.int64) + rows.horse, (1000 * race.astype(np.int64) + codes)[is_win_only]
    )
    stakes[is_win_only] = exclusive_stakes(strengths[0, at], ev[is_win_only], Races(race[is_win_only]))
    for start, size in zip(races.starts.tolist(), races.sizes.tolist(), strict=True):
        if not is_win_only[start]:
            own, field = slice(start, start + size), slice(*np.searchsorted(rows.race, [race[start], race[start] + 1]))
            starter, places = (
                {horse: n for n, horse in enumerate(rows.horse[field].tolist())},
                int(rows.places[field.start]),
            )
            bets = [
                (bet_type(name, places), [starter[horse] for horse in to_horses(code)])
                for name, code in zip(names[own], codes[own].tolist(), strict=True)
            ]
            stakes[own] = joint_stakes(strengths[:, field], bets, ev[own])
    return stakes
