"""How often the selections of an exotic type come in, against the chances that the finishing order gives them."""

import numpy as np

from calib.numerics.core.bet_types import BetType
from calib.numerics.core.races import Floats
from calib.numerics.core.starters import Starters
from calib.numerics.exotics.boards import RaceBoards
from calib.numerics.exotics.field import Field

N_BINS = 14  # Half-decades, from 1 downward. The last takes all below it.


def daily_bins(
    bet: BetType, rows: Starters, strengths: Floats, results: dict[int, RaceBoards]
) -> dict[str, np.ndarray]:
    """Sums by day and bin, over every selection of the races with a result and strengths."""
    race, starts = rows.race[rows.races.starts].tolist(), rows.races.starts
    has_result = np.array([bool(each in results and results[each].paid) for each in race])
    field = Field(bet, rows, has_result & ~np.isnan(strengths[0, starts]) & (rows.races.sum(rows.wins) > 0))
    if not len(field):
        return {}
    p = np.minimum(field.chances(strengths) * bet.n_paid, 1)
    hits, _ = field.hits([results[race[number]] for number in field.numbers])
    days, day = np.unique(rows.day[field.first_rows], return_inverse=True)
    cell = field.races.to_rows(day * N_BINS) + np.minimum(-2 * np.log10(p), N_BINS - 1).astype(np.int64)
    share = 1 / np.bincount(field.race_of(hits))[field.race_of(hits)]  # A race counts once, however many it pays.
    sums = {
        "n": (cell, None),
        "total_p": (cell, p),
        "total_p_squared": (cell, p * p),
        "hits": (cell[hits], None),
        "total_hit_p": (cell[hits], p[hits]),
        "n_races": (cell[hits], share),
        "total_log_loss": (cell[hits], -share * np.log(p[hits])),
    }
    columns = {name: np.bincount(*own, minlength=len(days) * N_BINS).astype(float) for name, own in sums.items()}
    filled = np.flatnonzero(columns["n"])
    return {name: values[filled] for name, values in columns.items()} | {
        "day": days[filled // N_BINS],
        "bin": filled % N_BINS,
    }
