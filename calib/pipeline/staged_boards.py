"""The staged boards and results of the exotic types, as the numerics take them."""

from collections import defaultdict
from datetime import date

import numpy as np

from calib.config.settings import Config
from calib.numerics.core.bet_types import EXOTICS
from calib.numerics.core.races import Integers
from calib.numerics.exotics.boards import Board, Exotics, RaceBoards
from calib.numerics.market.pool import CLOSING, SEEN
from calib.numerics.thresholds import AGE_BANDS
from calib.sources.cross_checks import TOLERANCES
from calib.warehouse.database import Database

BOARDS_AT_ONCE = 2048


def stage_exotics(db: Database, config: Config, from_date: date) -> Exotics:
    """Once the starters from that date are staged."""
    types = [name for name in config.betting.types if name in EXOTICS]
    names = {"seen": SEEN, "closing": CLOSING, "age_bands": list(AGE_BANDS)}
    db.run("staging/staged_boards", "staging/staged_hits", from_date=from_date, types=types, **names, **TOLERANCES)
    found: dict[str, dict[int, RaceBoards]] = defaultdict(lambda: defaultdict(RaceBoards))
    layouts: dict[bytes, Integers] = {}  # Most boards list the same selections as others.
    for batch in db.batches("queries/run/boards", n_rows=BOARDS_AT_ONCE):
        columns = (column.to_numpy(zero_copy_only=False) for column in batch.columns)
        for race, bet_type, uses, age, win_odds, codes, odds, odds_high in zip(*columns, strict=True):
            layout = layouts.setdefault(key := codes.tobytes(), np.frombuffer(key, codes.dtype))
            board = Board(layout, odds, odds_high, age, win_odds)
            found[bet_type][int(race)].boards |= dict.fromkeys(uses.tolist(), board)
    hits = (column.tolist() for column in db.arrays("queries/run/hits").values())
    for race, bet_type, code, paid in zip(*hits, strict=True):
        found[bet_type][race].paid[code] = paid
    return {name: dict(found[name]) for name in EXOTICS if name in found}
