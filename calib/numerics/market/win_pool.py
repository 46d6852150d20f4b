"""The win pool for one period's races: the blend at the closing price, and at the price that a bet is judged by."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calib.numerics.core.notes import Note
from calib.numerics.core.probabilities import probability
from calib.numerics.core.races import Flags, Floats, Integers
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.blend import Blend, BlendStatistics
from calib.numerics.market.book import Book
from calib.numerics.market.late_money import LateMoney, LateMoneyStatistics
from calib.numerics.market.longshot_bias import OddsOnly, OddsStatistics
from calib.numerics.thresholds import AGE_BANDS, MIN_RACES_TO_CALIBRATE


@dataclass(frozen=True)
class ModelTerms:
    """What a model brings to the `Blend` at one set of odds. Only an ensemble has two different disagreements."""

    disagreement: Floats  # As verified races have shaped it.
    claimed_disagreement: Floats
    group: Floats
    steepness: float = 1.0


def no_model(odds_only: OddsOnly) -> ModelTerms:
    """The terms that leave the odds to themselves."""
    zeros = np.zeros(len(odds_only.log_p))
    return ModelTerms(zeros, zeros, np.array([zeros] * 3))


@dataclass(frozen=True)
class WinPoolStatistics(SufficientStatistics):
    """How one model stands to the win odds."""

    blend: BlendStatistics = starting_at(BlendStatistics)
    claimed_blend: BlendStatistics = starting_at(BlendStatistics)
    late_money: tuple[LateMoneyStatistics, ...] = starting_at(lambda: (LateMoneyStatistics(),) * len(AGE_BANDS))


class WinPool:
    """Only verified predictions move the blends `closing` and `seen`. `claimed` takes them all at their word.

    `p` is the win probability given the model and the price seen. Nobody can bet at final odds, so the live rule
    takes them as seen `live_age` minutes before the post. `bands` has the rows of each age, and `p_live` their `p`.
    `market` is what the same pool taught with no model.
    """

    def __init__(
        self,
        rows: Starters,
        terms: Callable[[OddsOnly], ModelTerms],
        odds: OddsStatistics,
        past: WinPoolStatistics,
        market: WinPoolStatistics,
        *,
        live_age: float,
    ) -> None:
        self._rows, self._terms, self._odds, self._past, self._market = rows, terms, odds, past, market
        self.is_final = np.isnan(rows.odds_age)
        self.closing, own = self._blend(rows.closing_odds, rows.has_final_odds)
        is_closing = (self.is_final & rows.has_final_odds).all()
        self.seen = self.closing if is_closing else self._blend(rows.odds, self.is_final)[0]
        self.claimed = Blend(
            self.closing.odds_only, own.claimed_disagreement, own.group, past.claimed_blend, steepness=own.steepness
        )

        age = np.where(self.is_final, live_age, rows.odds_age)
        self.band = np.searchsorted(AGE_BANDS, age, side="right") - 1
        self.bands = [(self.band == band, self._late_money(self.seen, age, band)) for band in np.unique(self.band)]
        self.p_live = probability(np.select(*zip(*((own, late.log_p) for own, late in self.bands), strict=True)))
        self.p = np.where(self.is_final, probability(self.seen.log_p), self.p_live)

    @cached_property
    def earlier(self) -> dict[int, Blend]:
        """The blend at the settled races' prices of each age band that has any."""
        odds = self._rows.band_odds
        return {
            band: self._blend(odds[band], False)[0] for band in np.flatnonzero(~np.isnan(odds).all(axis=1)).tolist()
        }

    def notes(self) -> Integers:
        """Why each row's price gives no EV, or a weaker one."""
        book = self.seen.book
        unpriced = np.where(self._rows.has_doubtful_odds, Note.BROKEN_BOOK, Note.NO_ODDS)
        if self._odds.n_races < MIN_RACES_TO_CALIBRATE:
            return np.where(book.is_complete, Note.SHORT_ODDS_HISTORY, unpriced)
        is_unlearned = np.array([band.n_races < MIN_RACES_TO_CALIBRATE for band in self._past.late_money])
        caveats = (
            Note.DEFAULT_SHRINK * (~self.is_final & is_unlearned[self.band]) | Note.UNVERIFIED * ~self._rows.is_verified
        )
        return np.select([~book.is_complete, ~book.is_whole], [unpriced, Note.BROKEN_BOOK], caveats)

    def gains(self) -> tuple[Floats, Floats]:
        """On each winner's row, log p of the blend less that of the odds alone: as verified, and as claimed.

        Both are at the closing price, so a model earns nothing for having seen it. NaN if that is no whole book.
        """
        wins = np.where((self._rows.wins > 0) & self.closing.book.is_whole, self._rows.wins, np.nan)
        return wins * self.closing.edge, wins * self.claimed.edge

    def statistics(self) -> WinPoolStatistics:
        """What these races' results and closing odds add."""
        rows, bands = self._rows, [LateMoneyStatistics()] * len(AGE_BANDS)
        has_final = (rows.races.total(rows.wins) > 0) & rows.has_final_odds & self.closing.book.is_whole
        if self._odds.n_races:  # Until then the usual return is unknown.
            for band, earlier in self.earlier.items():
                if (usable := has_final & earlier.book.is_whole).any():
                    late_money = self._late_money(earlier, rows.band_age[band], band)
                    bands[band] = late_money.statistics(self.closing, rows.wins, usable)
        return WinPoolStatistics(self.closing.statistics(rows.wins), self.claimed.statistics(rows.wins), tuple(bands))

    def _blend(self, odds: Floats, is_final: Flags | bool) -> tuple[Blend, ModelTerms]:
        odds_only = OddsOnly(Book(odds, self._rows.races, is_final=is_final), self._odds)
        terms, is_verified = self._terms(odds_only), self._rows.is_verified
        heard = terms.disagreement * is_verified, terms.group * is_verified
        return Blend(odds_only, *heard, self._past.blend, steepness=terms.steepness), terms

    def _late_money(self, seen: Blend, age: Floats, band: int) -> LateMoney:
        past = self._past.late_money[band].topped_up(self._market.late_money[band])
        return LateMoney(seen, age, past, usual_return=self._odds.usual_return)
