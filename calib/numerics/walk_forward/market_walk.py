"""The walk through a market's races with no model. Each model's periods lie within its periods."""

from bisect import bisect_right

import numpy as np

from calib.numerics.core.races import Races
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import Vectors, added, as_vectors
from calib.numerics.exotics.boards import Exotics
from calib.numerics.exotics.exotic_pool import ExoticStatistics
from calib.numerics.market.pool import no_model
from calib.numerics.thresholds import MAX_PERIOD_DAYS, REFIT_GROWTH
from calib.numerics.walk_forward.pools import Market, MarketStatistics, Pools

_NOTHING = as_vectors(MarketStatistics(), {})


class MarketHistory:
    """A market's periods, what each taught, and so what was known as each opened."""

    def __init__(self, window_days: float) -> None:
        self.first_days: list[int] = []
        self.learned: list[Vectors] = []
        self._window_days, self._oldest = window_days, 0
        self._known: list[Vectors] = []
        self._unpacked: dict[int, Market] = {}

    def open(self, first_day: int) -> None:
        """Start a period, and unlearn those that opened before its window. Append to `learned` before the next."""
        known = added(self._known[-1], self.learned[-1]) if self._known else _NOTHING
        self.first_days.append(first_day)
        while self.first_days[self._oldest] < first_day - self._window_days:
            known = added(known, self.learned[self._oldest], -1)
            self._oldest += 1
        self._known.append(known)

    def period_of(self, day: int) -> int:
        """The number of the period that holds a race day."""
        return bisect_right(self.first_days, day) - 1

    def known_on(self, day: int) -> Market:
        """The sums that serve a race day."""
        period = self.period_of(day)
        if period not in self._unpacked:
            known = self._known[period]
            exotics = {name: ExoticStatistics.from_vector(own) for name, own in known.items() if name != "win"}
            self._unpacked[period] = Market(MarketStatistics.from_vector(known["win"]), exotics)
        return self._unpacked[period]


def walk_market(rows: Starters, boards: Exotics, history: MarketHistory, *, live_age: float) -> None:
    """Add the periods of `rows`, which follow those in `history`."""
    days = Races(rows.day)
    day, row_at = rows.day[days.starts].tolist(), [*days.starts.tolist(), len(rows)]
    settled = np.round(days.sum(rows.wins)).tolist()
    first = 0
    while first < len(day):
        history.open(day[first])
        past, end = history.known_on(day[first]), first + 1
        enough = REFIT_GROWTH * past.statistics.n_races
        while end < len(day) and day[end] < day[first] + MAX_PERIOD_DAYS and sum(settled[first:end]) <= enough:
            end += 1
        own = rows[row_at[first] : row_at[end]]
        history.learned.append(_learn(own, boards, past, live_age) if any(settled[first:end]) else _NOTHING)
        first = end


def _learn(rows: Starters, boards: Exotics, past: Market, live_age: float) -> Vectors:
    exotics = {name: each.pool for name, each in past.exotics.items()}
    learned = Pools(rows, boards, no_model, past, past.statistics.betting, exotics, live_age=live_age).market()
    return as_vectors(learned.statistics, learned.exotics)
