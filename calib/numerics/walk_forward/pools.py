"""The win and place pools on one period's races: with a model, to price bets, or with none, to learn the market."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from calib.numerics.bets.kelly import chosen, kelly_stakes, place_stakes
from calib.numerics.bets.place import PlaceBets, PlaceBetStatistics
from calib.numerics.bets.win import win_values
from calib.numerics.core.notes import NO_EV
from calib.numerics.core.races import Floats, Integers
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.finishing_order import FinishingOrder, FinishingOrderStatistics
from calib.numerics.market.longshot_bias import OddsOnly, OddsStatistics
from calib.numerics.market.win_pool import ModelTerms, WinPool, WinPoolStatistics


@dataclass(frozen=True)
class PoolStatistics(SufficientStatistics):
    """How one model, or none, stands to the odds of each pool."""

    win: WinPoolStatistics = starting_at(WinPoolStatistics)
    place: PlaceBetStatistics = starting_at(PlaceBetStatistics)


@dataclass(frozen=True)
class MarketStatistics(SufficientStatistics):
    """What the odds say, from all of a market's settled races. Every model shares it."""

    n_races: int = 0
    odds: OddsStatistics = starting_at(OddsStatistics)
    finishing_order: FinishingOrderStatistics = starting_at(FinishingOrderStatistics)
    pools: PoolStatistics = starting_at(PoolStatistics)


class Pools:
    """`terms` gives the model's part in the blend at any set of odds."""

    def __init__(
        self,
        rows: Starters,
        terms: Callable[[OddsOnly], ModelTerms],
        market: MarketStatistics,
        past: PoolStatistics,
        *,
        live_age: float,
    ) -> None:
        self._rows = rows
        self.win = WinPool(rows, terms, market.odds, past.win, market.pools.win, live_age=live_age)
        self.order = FinishingOrder(rows, self.win.p, market.finishing_order)
        self._place = PlaceBets(
            rows, self.win, self.order, past.place, market.pools.place, usual_return=market.odds.usual_return
        )

    def columns(self, *, commission: float, kelly_fraction: float) -> tuple[dict[str, Floats], Integers]:
        """The values that need odds, NaN where they cannot be stood behind, and each row's notes.

        The stakes are what each race would get by itself. The verdict and the daily limit come later.
        """
        pool, rows, notes = self.win, self._rows, self.win.notes()
        has_ev = notes & NO_EV == 0
        win, live_win, place, live_place = (ev.net_of(commission) for ev in (*win_values(pool), *self._place.values()))
        is_win_bet, is_place_bet = (chosen(rows, *values) & has_ev for values in ((win, live_win), (place, live_place)))
        win_stakes = kelly_stakes(live_win, rows.races, is_bet=is_win_bet)
        columns = {
            "p_odds_only": np.exp(pool.seen.odds_only.log_p),
            "p_blend": pool.p,
            "ev": win.value,
            "ev_live": live_win.value,
            "stake": kelly_fraction * win_stakes,
            "p_place": np.where(self.order.is_sold, self.order.p_place, np.nan),
            "ev_place": place.value,
            "stake_place": kelly_fraction * place_stakes(live_place, win_stakes, is_bet=is_place_bet),
        }
        columns["ev_low"], columns["ev_high"] = win.interval()
        columns["ev_place_low"], columns["ev_place_high"] = place.interval()
        columns["gain"], columns["claimed_gain"] = pool.gains()
        columns["stake_place"][np.isnan(place.value)] = np.nan
        notes |= self._place.notes(place) * has_ev
        return {name: np.where(has_ev, values, np.nan) for name, values in columns.items()}, notes

    def statistics(self) -> PoolStatistics:
        """What these races' results add to the model's."""
        return PoolStatistics(self.win.statistics(), self._place.statistics())

    def market_statistics(self) -> MarketStatistics:
        """What they add to the market's. For pools with no model."""
        wins = self._rows.wins
        is_priced = (self._rows.races.total(wins) > 0) & self.win.seen.book.is_whole
        bias, order = self.win.closing.odds_only.statistics(wins), self.order.statistics(is_priced)
        return MarketStatistics(round(wins.sum()), bias, order, self.statistics())
