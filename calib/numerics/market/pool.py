"""One pool for one period's races: the blend at the closing price, and at the price that a bet is judged by.

The win pool and every exotic pool go through this. What differs between them is given by a `Reader`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calib.numerics.core.prices import Prices
from calib.numerics.core.probabilities import probability
from calib.numerics.core.races import Flags, Floats
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.blend import Blend, BlendStatistics
from calib.numerics.market.book import Book
from calib.numerics.market.late_money import LateMoney, LateMoneyStatistics
from calib.numerics.market.longshot_bias import OddsOnly, OddsStatistics
from calib.numerics.thresholds import AGE_BANDS, MIN_RACES_TO_CALIBRATE

CLOSING, SEEN = -2, -1  # Beside the numbers of the age bands, these name a set of prices.


@dataclass(frozen=True)
class ModelTerms:
    """What a model brings to the `Blend` at one set of odds. Only an ensemble has two different disagreements."""

    disagreement: Floats  # As verified races have shaped it.
    claimed_disagreement: Floats
    group: Floats
    steepness: float = 1.0


Reader = Callable[[Book, int], tuple[OddsOnly, ModelTerms]]  # What a named set of prices says, and the model beside it.


def only_disagreeing(disagreement: Floats) -> ModelTerms:
    """The terms of a model that says this and no more."""
    return ModelTerms(disagreement, disagreement, np.zeros((3, len(disagreement))))


def no_model(odds_only: OddsOnly) -> ModelTerms:
    """The terms that leave the odds to themselves."""
    return only_disagreeing(np.zeros(len(odds_only.log_p)))


@dataclass(frozen=True)
class PoolStatistics(SufficientStatistics):
    """How one model, or none, stands to a pool's odds."""

    blend: BlendStatistics = starting_at(BlendStatistics)
    claimed_blend: BlendStatistics = starting_at(BlendStatistics)
    late_money: tuple[LateMoneyStatistics, ...] = starting_at(lambda: (LateMoneyStatistics(),) * len(AGE_BANDS))


class Pool:
    """Only verified predictions move the blends `closing` and `seen`. `claimed` takes them all at their word.

    Nobody can bet at final odds, so the live rule takes them as seen `live_age` minutes before the post.
    `market` is what the same pool taught with no model.
    """

    def __init__(
        self,
        rows: Prices,
        read: Reader,
        odds: OddsStatistics,
        past: PoolStatistics,
        market: PoolStatistics,
        *,
        live_age: float,
    ) -> None:
        self._rows, self._read, self._odds, self._past, self._market = rows, read, odds, past, market
        self.is_final = np.isnan(rows.odds_age)
        self._age = np.where(self.is_final, live_age, rows.odds_age)
        self.band = rows.races.to_rows(np.searchsorted(AGE_BANDS, self._age[rows.races.starts], side="right") - 1)

    def blend_at(self, odds: Floats, is_final: Flags | bool, name: int = SEEN) -> Blend:
        """The blend at any prices."""
        return self._blend(*self._read(Book(odds, self._rows.races, is_final=is_final), name))

    @cached_property
    def closing(self) -> Blend:
        """At final odds or, failing those, the last snapshot."""
        return self._blend(*self._closing_reading)

    @cached_property
    def claimed(self) -> Blend:
        """At the closing price too."""
        odds_only, own = self._closing_reading
        return Blend(odds_only, own.claimed_disagreement, own.group, self._past.claimed_blend, steepness=own.steepness)

    @cached_property
    def seen(self) -> Blend:
        """At the price that a bet is judged by."""
        is_closing = (self.is_final & self._rows.has_final_odds).all()
        return self.closing if is_closing else self.blend_at(self._rows.odds, self.is_final)

    @cached_property
    def earlier(self) -> dict[int, Blend]:
        """At the settled races' prices of each age band that has any."""
        odds = self._rows.band_odds
        bands = np.flatnonzero(~np.isnan(odds).all(axis=1)).tolist()
        return {band: self.blend_at(odds[band], False, band) for band in bands}

    @cached_property
    def bands(self) -> list[tuple[Flags, LateMoney]]:
        """The rows whose price is of each age, and what late money does to it."""
        present = np.unique(self.band[self._rows.races.starts])
        return [(self.band == band, self._late_money(self.seen, self._age, band)) for band in present]

    @cached_property
    def p_live(self) -> Floats:
        """The chance of being paid, by the live rule."""
        return probability(np.select(*zip(*((own, late.log_p) for own, late in self.bands), strict=True)))

    @cached_property
    def p(self) -> Floats:
        """The chance of being paid, given the model and the price seen."""
        return np.where(self.is_final, probability(self.seen.log_p), self.p_live)

    @property
    def is_shrunk_by_default(self) -> Flags:
        """The rows whose price is of an age that the model has little history of."""
        is_unlearned = np.array([band.n_races < MIN_RACES_TO_CALIBRATE for band in self._past.late_money])
        return ~self.is_final & is_unlearned[self.band]

    def gain(self, blend: Blend) -> Floats:
        """On each winner's row, log p of `closing` or `claimed` less that of the odds alone.

        Both are at the closing price, so a model earns nothing for having seen it. NaN if that is no whole book.
        """
        return np.where((self._rows.wins > 0) & blend.book.is_whole, self._rows.wins * blend.edge, np.nan)

    def statistics(self) -> PoolStatistics:
        """What these races' results and closing odds add."""
        rows, bands = self._rows, [LateMoneyStatistics()] * len(AGE_BANDS)
        has_final = (rows.races.total(rows.wins) > 0) & rows.has_final_odds & self.closing.book.is_whole
        if self._odds.n_races:  # Until then the usual return is unknown.
            for band, earlier in self.earlier.items():
                if (usable := has_final & earlier.book.is_whole).any():
                    late_money = self._late_money(earlier, rows.band_age[band], band)
                    bands[band] = late_money.statistics(self.closing, rows.wins, usable)
        return PoolStatistics(self.closing.statistics(rows.wins), self.claimed.statistics(rows.wins), tuple(bands))

    @cached_property
    def _closing_reading(self) -> tuple[OddsOnly, ModelTerms]:
        rows = self._rows
        return self._read(Book(rows.closing_odds, rows.races, is_final=rows.has_final_odds), CLOSING)

    def _blend(self, odds_only: OddsOnly, terms: ModelTerms) -> Blend:
        heard = terms.disagreement * self._rows.is_verified, terms.group * self._rows.is_verified
        return Blend(odds_only, *heard, self._past.blend, steepness=terms.steepness)

    def _late_money(self, seen: Blend, age: Floats, band: int) -> LateMoney:
        past = self._past.late_money[band].topped_up(self._market.late_money[band])
        return LateMoney(seen, age, past, usual_return=self._odds.usual_return)
