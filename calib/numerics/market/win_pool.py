"""The win pool for one period's races: the blend at the closing price, and at the price that a bet is judged by."""

from dataclasses import dataclass

import numpy as np

from calib.numerics.core.conditional_logit import ConditionalLogit
from calib.numerics.core.notes import Note
from calib.numerics.core.probabilities import probability
from calib.numerics.core.races import Flags, Floats, Integers
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.blend import Blend, BlendStatistics
from calib.numerics.market.book import Book
from calib.numerics.market.late_money import LateMoney, LateMoneyStatistics
from calib.numerics.market.longshot_bias import OddsOnly, OddsStatistics
from calib.numerics.thresholds import AGE_BANDS, MIN_RACES_TO_CALIBRATE, SUSPECT_RETURN


@dataclass(frozen=True)
class WinPoolStatistics(SufficientStatistics):
    """How one model stands to the win odds."""

    blend: BlendStatistics = starting_at(BlendStatistics)
    late_money: tuple[LateMoneyStatistics, ...] = starting_at(lambda: (LateMoneyStatistics(),) * len(AGE_BANDS))


class WinPool:
    """`p` is the win probability given the model and the price seen. `bands` has the rows of each age of price."""

    def __init__(
        self,
        rows: Starters,
        curve: ConditionalLogit,
        is_predicted: Flags,
        odds: OddsStatistics,
        past: WinPoolStatistics,
    ) -> None:
        self._rows, self._curve, self._is_predicted = rows, curve, is_predicted
        self._odds, self._past = odds, past
        self._is_final = np.isnan(rows.odds_age)
        self.closing = self._blend(rows.closing_odds, rows.has_final_odds)
        is_closing = (self._is_final & rows.has_final_odds).all()
        self.seen = self.closing if is_closing else self._blend(rows.odds, self._is_final)
        self._band = np.where(self._is_final, -1, np.searchsorted(AGE_BANDS, rows.odds_age, side="right") - 1)
        self.bands = [
            (self._band == band, self._late_money(self.seen, rows.odds_age, band))
            for band in np.unique(self._band[~self._is_final]).tolist()
        ]
        log_p = self.seen.log_p
        for in_band, late_money in self.bands:
            log_p = np.where(in_band, late_money.log_p, log_p)
        self.p = probability(log_p)

    def notes(self) -> Integers:
        """Why each row's price gives no EV, or a weaker one."""
        book = self.seen.book
        if self._odds.n_races < MIN_RACES_TO_CALIBRATE:
            return np.where(book.is_complete, Note.SHORT_ODDS_HISTORY, Note.NO_ODDS)
        is_suspect = self._is_final & (book.pool_return > max(1, SUSPECT_RETURN * self._odds.usual_return))
        is_unlearned = np.array([band.n_races < MIN_RACES_TO_CALIBRATE for band in self._past.late_money])
        return np.select(
            [~book.is_complete, ~book.is_whole | is_suspect, ~self._is_final & is_unlearned[self._band]],
            [Note.NO_ODDS, Note.BROKEN_BOOK, Note.DEFAULT_SHRINK],
        )

    def statistics(self) -> WinPoolStatistics:
        """What these races' results and closing odds add."""
        rows, bands = self._rows, [LateMoneyStatistics()] * len(AGE_BANDS)
        has_final = (rows.races.total(rows.wins) > 0) & rows.has_final_odds & self.closing.book.is_whole
        if self._odds.n_races:  # Until then the usual return is unknown.
            for band in np.flatnonzero(~np.isnan(rows.band_odds).all(axis=1)).tolist():
                earlier = self._blend(rows.band_odds[band], False)
                if (usable := has_final & earlier.book.is_whole).any():
                    late_money = self._late_money(earlier, rows.band_age[band], band)
                    bands[band] = late_money.statistics(self.closing, rows.wins, usable)
        return WinPoolStatistics(self.closing.statistics(rows.wins), tuple(bands))

    def _blend(self, odds: Floats, is_final: Flags | bool) -> Blend:
        odds_only = OddsOnly(Book(odds, self._rows.races, is_final=is_final), self._odds)
        return Blend(odds_only, self._curve, self._is_predicted, self._past.blend)

    def _late_money(self, seen: Blend, age: Floats, band: int) -> LateMoney:
        return LateMoney(seen, age, self._past.late_money[band], usual_return=self._odds.usual_return)
