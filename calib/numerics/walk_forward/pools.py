"""All pools on one period's races: with a model, to price bets, or with none, to learn the market."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

import numpy as np

from calib.numerics.bets.place import PlaceBets, PlaceBetStatistics
from calib.numerics.bets.pool_values import is_worth_a_stake, pool_values
from calib.numerics.core.bet_types import EXOTICS
from calib.numerics.core.notes import NO_EV, Note
from calib.numerics.core.races import Flags, Floats, Integers
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.exotics.boards import Exotics
from calib.numerics.exotics.exotic_pool import ExoticPool, ExoticStatistics
from calib.numerics.market.blend import Blend
from calib.numerics.market.book import Book
from calib.numerics.market.longshot_bias import OddsOnly, OddsStatistics
from calib.numerics.market.pool import ModelTerms, Pool, PoolStatistics
from calib.numerics.order.finishing_order import FinishingOrder, no_curves, no_weights
from calib.numerics.order.positions import PositionStatistics
from calib.numerics.thresholds import MIN_RACES_TO_CALIBRATE


@dataclass(frozen=True)
class BettingStatistics(SufficientStatistics):
    """How one model, or none, stands to the win odds, the place odds and the finishing order."""

    win: PoolStatistics = starting_at(PoolStatistics)
    place: PlaceBetStatistics = starting_at(PlaceBetStatistics)
    positions: PositionStatistics = starting_at(no_weights)


@dataclass(frozen=True)
class MarketStatistics(SufficientStatistics):
    """What the odds say, from all of a market's settled races. Every model shares it."""

    n_races: int = 0
    odds: OddsStatistics = starting_at(OddsStatistics)
    positions: PositionStatistics = starting_at(no_curves)
    betting: BettingStatistics = starting_at(BettingStatistics)


@dataclass(frozen=True)
class Market:
    """What is known of a market on some day. Only the exotic types that it has boards of take any room."""

    statistics: MarketStatistics
    exotics: dict[str, ExoticStatistics] = field(default_factory=dict)


class Pools:
    """`terms` gives the model's part in the blend at any set of win odds. `order` is at the price seen."""

    def __init__(
        self,
        rows: Starters,
        boards: Exotics,
        terms: Callable[[OddsOnly], ModelTerms],
        market: Market,
        past: BettingStatistics,
        past_exotics: dict[str, PoolStatistics],
        *,
        live_age: float,
    ) -> None:
        self._rows, self._boards, self._market, self._past_exotics = rows, boards, market, past_exotics
        self._live_age, known = live_age, market.statistics

        def read(book: Book, _: int) -> tuple[OddsOnly, ModelTerms]:
            odds_only = OddsOnly(book, known.odds)
            return odds_only, terms(odds_only)

        self.win = Pool(rows, read, known.odds, past.win, known.betting.win, live_age=live_age)
        self.order = FinishingOrder(self.win.seen, known.positions, past.positions, np.log(self.win.p))
        self._order_at: Callable[[Blend], FinishingOrder] = cache(
            lambda blend: FinishingOrder(blend, known.positions, past.positions)
        )
        self._place = PlaceBets(
            rows, self.win, self._order_at, past.place, known.betting.place, usual_return=known.odds.usual_return
        )

    @cached_property
    def exotics(self) -> dict[str, ExoticPool]:
        """The types that have a board in these races."""
        order_for_odds = partial(_order_for_odds, self.win, self._order_at, {})
        pools = {
            name: ExoticPool(
                EXOTICS[name],
                self._rows,
                boards,
                order_for_odds,
                self._market.exotics.get(name) or ExoticStatistics(),
                self._past_exotics.get(name) or PoolStatistics(),
                live_age=self._live_age,
                win_return=self._market.statistics.odds.usual_return,
            )
            for name, boards in self._boards.items()
        }
        return {name: pool for name, pool in pools.items() if len(pool.field)}

    def columns(self, *, commission: float) -> tuple[dict[str, Floats], Integers]:
        """The values that need win odds, NaN where they cannot be stood behind, and each row's notes.

        An offer is the live EV of a bet that is worth a stake, and else 0. The verdict and the stakes come later.
        """
        pool, rows, notes = self.win, self._rows, self._notes()
        has_ev, is_backed = notes & NO_EV == 0, rows.is_verified & ~np.isnan(rows.value)
        win, live_win, place, live_place = (ev.net_of(commission) for ev in (*pool_values(pool), *self._place.values()))
        columns = {
            "p_odds_only": np.exp(pool.seen.odds_only.log_p),
            "p_blend": pool.p,
            "ev": win.value,
            "ev_live": live_win.value,
            "win_offer": np.where(is_backed & is_worth_a_stake(win, live_win), live_win.value, 0),
            "ev_place": place.value,
            "place_offer": np.where(is_backed & is_worth_a_stake(place, live_place), live_place.value, 0 * place.value),
            "gain": pool.gain(pool.closing),
            "claimed_gain": pool.gain(pool.claimed),
        }
        columns["ev_low"], columns["ev_high"] = win.interval()
        columns["ev_place_low"], columns["ev_place_high"] = place.interval()
        notes |= self._place.notes(place) * has_ev
        return {name: np.where(has_ev, values, np.nan) for name, values in columns.items()}, notes

    def statistics(self) -> BettingStatistics:
        """What these races' results add to the model's."""
        positions = self.order.weights.statistics(self._rows, self.win.seen.book.is_whole & self._rows.is_verified)
        return BettingStatistics(self.win.statistics(), self._place.statistics(), positions)

    def exotic_statistics(self) -> dict[str, PoolStatistics]:
        """The same for the exotic types that they teach anything of."""
        return {name: pool.statistics() for name, pool in self.exotics.items() if pool.is_instructive()}

    def market(self) -> Market:
        """What they add to the market. For pools with no model."""
        wins = self._rows.wins
        curves = self.order.curves.statistics(self._rows, self.win.seen.book.is_whole)
        return Market(
            MarketStatistics(round(wins.sum()), self.win.closing.odds_only.statistics(wins), curves, self.statistics()),
            {name: pool.market_statistics() for name, pool in self.exotics.items() if pool.is_instructive()},
        )

    def _notes(self) -> Integers:
        """Why each row's win odds give no EV, or a weaker one."""
        book, rows = self.win.seen.book, self._rows
        unpriced = np.where(rows.has_doubtful_odds, Note.BROKEN_BOOK, Note.NO_ODDS)
        if self._market.statistics.odds.n_races < MIN_RACES_TO_CALIBRATE:
            return np.where(book.is_complete, Note.SHORT_ODDS_HISTORY, unpriced)
        caveats = Note.DEFAULT_SHRINK * self.win.is_shrunk_by_default | Note.UNVERIFIED * ~rows.is_verified
        return np.select([~book.is_complete, ~book.is_whole], [unpriced, Note.BROKEN_BOOK], caveats)


def _order_for_odds(
    win: Pool, order_at: Callable[[Blend], FinishingOrder], blends: dict[bytes, Blend], odds: Floats, is_final: Flags
) -> tuple[FinishingOrder, Flags]:
    if (key := odds.tobytes() + is_final.tobytes()) not in blends:  # The types mostly share their times.
        blends[key] = win.blend_at(odds, is_final)
    return order_at(blends[key]), blends[key].book.is_whole
