"""One set of win odds, and the probabilities that they imply."""

import numpy as np

from calib.numerics.core.races import Flags, Floats, Races
from calib.numerics.core.starters import Starters
from calib.numerics.thresholds import MAX_BOOK, MIN_FINAL_BOOK, MIN_SNAPSHOT_BOOK


class Book:
    """pool_return = 1 / Σ(1 / odds), and p = pool_return / odds.

    A race without a whole market gets even shares, and `is_whole` says so.

    >>> Book(np.array([1.6, 3.2, 3.2]), Races(np.zeros(3, int)), is_final=True).p.tolist()
    [0.5, 0.25, 0.25]
    """

    def __init__(self, odds: Floats, races: Races, *, is_final: Flags | bool) -> None:
        overround = races.total(1 / odds)
        self.odds, self.races = odds, races
        self.is_complete = ~np.isnan(overround)
        self.is_whole = (overround >= np.where(is_final, MIN_FINAL_BOOK, MIN_SNAPSHOT_BOOK)) & (overround <= MAX_BOOK)
        self.pool_return = np.where(self.is_whole, 1 / overround, 1.0)
        self.p = np.where(self.is_whole, self.pool_return / odds, races.to_rows(1 / races.sizes))
        self.log_p = np.log(self.p)

    @property
    def p_if_whole(self) -> Floats:
        """p, or NaN without a whole market."""
        return np.where(self.is_whole, self.p, np.nan)


def seen_book(rows: Starters) -> Book:
    """The book of the prices that bets are judged by."""
    return Book(rows.odds, rows.races, is_final=np.isnan(rows.odds_age))
