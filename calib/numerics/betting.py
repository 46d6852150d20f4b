"""Everything that needs odds, for one period's races: the blend, EV with its interval, stakes and place bets."""

from collections.abc import Iterator

import numpy as np

from calib.numerics.blend import Blend
from calib.numerics.kelly import kelly_stakes
from calib.numerics.market import Price
from calib.numerics.methods import probability
from calib.numerics.notes import MIN_RACES, Note
from calib.numerics.place import Place
from calib.numerics.races import Flags, Floats
from calib.numerics.settlement import Settlement
from calib.numerics.softmax import Softmax
from calib.numerics.starters import AGE_BANDS, Starters
from calib.numerics.tally import Tally

Z_95 = 1.96
PROOF_OF_EDGE = 3.0  # Total gain in log loss over the odds alone: a likelihood ratio of 20.
SUSPECT_RETURN = 1.15  # A book this much kinder than usual, on which every horse would pay, has a runner missing.


class Betting:
    """`market` sums the whole window of history; `model` only the part since the model last changed."""

    def __init__(self, rows: Starters, curve: Softmax, is_predicted: Flags, *, market: Tally, model: Tally) -> None:
        self._rows, self._curve, self._is_predicted = rows, curve, is_predicted
        self._market, self._model = market, model
        self._usual_return = market["pool return"] / market["priced races"] if market["priced races"] else 1.0
        self._is_final = np.isnan(rows.odds_age)
        self.closing = self._blend(rows.closing_odds, rows.has_final_odds)
        is_closing = (self._is_final & rows.has_final_odds).all()
        self.seen = self.closing if is_closing else self._blend(rows.odds, self._is_final)
        self._bands = list(self._seen_bands())
        log_p = self.seen.log_p
        for in_band, settlement in self._bands:
            log_p = np.where(in_band, settlement.log_p, log_p)
        self._p_blend = probability(log_p)
        self.place = Place(rows, self._p_blend, market)

    def columns(self, kelly_fraction: float) -> tuple[dict[str, Floats], np.ndarray]:
        """The published values, NaN where they cannot be stood behind, and each row's notes."""
        price = self.seen.price
        if self._market["priced races"] < MIN_RACES:
            return {}, np.where(price.is_complete, Note.SHORT_ODDS_HISTORY, Note.NO_ODDS)
        is_suspect = self._is_final & (price.pool_return > max(1, SUSPECT_RETURN * self._usual_return))
        has_ev = price.is_whole & ~is_suspect
        notes = np.where(has_ev, 0, np.where(price.is_complete, Note.BROKEN_BOOK, Note.NO_ODDS))
        notes[has_ev & np.isnan(self.place.p)] |= Note.NO_PLACE_BET

        ev = self._p_blend * price.odds
        variance = self.seen.model_variance() + self.seen.odds_only.log_p_variance()
        for in_band, settlement in self._bands:
            ev = np.where(in_band, np.exp(settlement.log_ev), ev)
            variance = np.where(in_band, settlement.log_ev_variance(), variance)
            if settlement.n_races < MIN_RACES:
                notes[in_band & has_ev] |= Note.DEFAULT_SHRINK
        margin = np.exp(Z_95 * np.sqrt(variance))
        is_bet = has_ev & self._is_predicted & (ev / margin > 1) & (self._model["blend gain"] > PROOF_OF_EDGE)
        columns = {
            "p_odds_only": np.exp(self.seen.odds_only.log_p),
            "p_blend": self._p_blend,
            "ev": ev,
            "ev_low": ev / margin,
            "ev_high": ev * margin,
            "stake": kelly_fraction * kelly_stakes(self._p_blend, ev, self._rows.races, is_bet=is_bet),
            "p_place": self.place.p,
            "ev_place": self.place.ev(ev / (self._p_blend * price.odds)),
        }
        return {name: np.where(has_ev, values, np.nan) for name, values in columns.items()}, notes

    def evidence(self) -> Tally:
        rows = self._rows
        is_settled = rows.races.total(rows.wins) > 0
        tally = self.closing.evidence(rows.wins)
        tally.update(self.place.evidence(is_settled & self.seen.price.is_whole))
        if not self._market["priced races"]:
            return tally  # The usual return is not known yet.
        has_final = is_settled & rows.has_final_odds & self.closing.price.is_whole
        for band in np.flatnonzero(~np.isnan(rows.band_odds).all(axis=1)).tolist():
            earlier = self._blend(rows.band_odds[band], False)
            if (usable := has_final & earlier.price.is_whole).any():
                settlement = self._settlement(earlier, rows.band_age[band], band)
                tally.update(settlement.evidence(self.closing, rows.wins, usable))
        return tally

    def _seen_bands(self) -> Iterator[tuple[Flags, Settlement]]:
        band_of_row = np.searchsorted(AGE_BANDS, self._rows.odds_age, side="right") - 1
        for band in np.unique(band_of_row[~self._is_final]).tolist():
            yield ~self._is_final & (band_of_row == band), self._settlement(self.seen, self._rows.odds_age, band)

    def _blend(self, odds: Floats, is_final: Flags | bool) -> Blend:
        price = Price(odds, self._rows.races, is_final=is_final)
        return Blend(price, self._curve, self._is_predicted, market=self._market, model=self._model)

    def _settlement(self, seen: Blend, age: Floats, band: int) -> Settlement:
        return Settlement(seen, age, self._rows.races, band=band, past=self._model, usual_return=self._usual_return)
