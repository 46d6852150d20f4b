"""The prices and results of one exotic bet type, as they are stored."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from calib.numerics.core.bet_types import BetType
from calib.numerics.core.races import Floats, Integers


@dataclass(frozen=True)
class Board:
    """One race's prices at one time. Selections that nobody has bet on are left out."""

    selections: Integers  # As codes.
    odds: Floats
    odds_high: Floats | None
    age: float  # In minutes before the post; NaN for final odds.
    win_odds: Floats  # Each starter's, from the same time.

    def laid_out(self, bet: BetType, horses: Integers, into: Floats) -> None:
        """Put the prices in the columns of `bet.selections`: the odds in the first row, and any high end in a second.

        Those that name a scratched horse are dropped.
        """
        given, column = _columns(bet, tuple(horses.tolist()), self.selections.astype(np.int32).tobytes())
        for row, odds in zip(into, (self.odds, self.odds_high), strict=False):
            if odds is not None:
                row[column] = odds[given]


@dataclass
class RaceBoards:
    """`boards` are named as the prices of a `Pool`. `paid` has the codes that came in, with any payout on 1."""

    boards: dict[int, Board] = field(default_factory=dict)
    paid: dict[int, float] = field(default_factory=dict)


Exotics = dict[str, dict[int, RaceBoards]]  # By bet type and race.


@lru_cache(maxsize=256)
def _columns(bet: BetType, horses: tuple[int, ...], selections: bytes) -> tuple[Integers | slice, Integers | slice]:
    every, codes = bet.codes(horses), np.frombuffer(selections, np.int32)
    if np.array_equal(every, codes):
        return slice(None), slice(None)
    _, given, column = np.intersect1d(codes, every, assume_unique=True, return_indices=True)
    return given, column
