"""Place bets. Each age band of prices is learned from by itself, and so are final odds."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from calib.numerics.bets.expected_value import ExpectedValue
from calib.numerics.core.notes import Note
from calib.numerics.core.races import Floats, Integers
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.blend import Blend
from calib.numerics.market.place_price import PlacePrice, PlaceStatistics
from calib.numerics.market.pool import Pool
from calib.numerics.order.finishing_order import FinishingOrder
from calib.numerics.thresholds import AGE_BANDS, MIN_RACES_TO_CALIBRATE

FINAL = len(AGE_BANDS)


@dataclass(frozen=True)
class PlaceBetStatistics(SufficientStatistics):
    """By age band, and last for final odds."""

    bands: tuple[PlaceStatistics, ...] = starting_at(lambda: (PlaceStatistics(),) * (FINAL + 1))


class PlaceBets:
    """One period's place bets, given its win pool. `market` is what the place pool taught with no model."""

    def __init__(
        self,
        rows: Starters,
        pool: Pool,
        order_at: Callable[[Blend], FinishingOrder],
        past: PlaceBetStatistics,
        market: PlaceBetStatistics,
        *,
        usual_return: float,
    ) -> None:
        self._rows, self._pool, self._order_at, self._usual_return = rows, pool, order_at, usual_return
        self._past = [own.topped_up(shared) for own, shared in zip(past.bands, market.bands, strict=True)]
        self._band = np.where(pool.is_final, FINAL, pool.band)

    def values(self) -> tuple[ExpectedValue, ExpectedValue]:
        """p × payout, to publish and by the live rule, as for win bets. NaN without a whole set of place odds."""
        if np.isnan(self._rows.place_odds[0]).all():
            unpriced = ExpectedValue(*np.full((3, len(self._rows)), np.nan))
            return unpriced, unpriced
        by_band = {band: self._value(band) for band in np.union1d(self._band, self._pool.band).tolist()}
        published, live = (
            ExpectedValue.select([(own == band, value) for band, value in by_band.items()])
            for own in (self._band, self._pool.band)
        )
        return published, live

    def notes(self, published: ExpectedValue) -> Integers:
        """Why a row has no place EV in spite of place odds, or a weaker one."""
        is_unlearned = np.array([band.n_races < MIN_RACES_TO_CALIBRATE for band in self._past])[self._band]
        is_unpriced = self._rows.races.total(~np.isnan(self._rows.place_odds[0])) == 0
        return np.select(
            [~self._rows.has_place_bet, is_unpriced, np.isnan(published.value), is_unlearned],
            [Note.NO_PLACE_BET, 0, Note.BROKEN_PLACE_BOOK, Note.SHORT_PLACE_HISTORY],
        )

    def statistics(self) -> PlaceBetStatistics:
        """What these races' place odds of every age add."""
        rows, bands = self._rows, list(PlaceBetStatistics().bands)
        prices = {band: (rows.band_place_odds[:, band], blend) for band, blend in self._pool.earlier.items()}
        for band, (odds, blend) in (prices | {FINAL: (rows.final_place_odds, self._pool.closing)}).items():
            if not np.isnan(odds[0]).all():
                bands[band] = self._price(odds, blend, band).statistics()
        return PlaceBetStatistics(tuple(bands))

    def _value(self, band: int) -> ExpectedValue:
        price = self._price(self._rows.place_odds, self._pool.seen, band)
        return ExpectedValue(price.p, np.where(price.is_whole, price.p * price.payout, np.nan), price.log_ev_variance())

    def _price(self, odds: Floats, blend: Blend, band: int) -> PlacePrice:
        return PlacePrice(
            self._rows, odds, blend, self._order_at(blend), self._past[band], usual_return=self._usual_return
        )
