"""What each selection of an exotic type returned."""

import numpy as np

from calib.numerics.core.races import Floats, Integers
from calib.numerics.exotics.boards import RaceBoards
from calib.numerics.exotics.field import Field
from calib.numerics.exotics.price_sets import PriceSet
from calib.numerics.thresholds import MAX_PAYOUT_RATIO, ODDS_CAPS


def paid_selections(field: Field, results: list[RaceBoards]) -> tuple[Integers, Floats]:
    """Where the paid selections are in `field`, in order, and what each returned."""
    at = np.concatenate([np.zeros(0, int), *(field.find(race, list(each.paid)) for race, each in enumerate(results))])
    paid = np.array([value for each in results for value in each.paid.values()])
    order = np.flatnonzero(at >= 0)[np.argsort(at[at >= 0])]
    return at[order], paid[order]


class Settlement:
    """By the track's payouts or, without them, by the final odds. `hits` are the selections that came in.

    A race is not settled if its payout is unknown, or far from its final odds with no dead heat to explain that.
    """

    def __init__(self, field: Field, results: list[RaceBoards], closing: PriceSet) -> None:
        self._field, n_races = field, len(results)
        self.hits, self._paid = paid_selections(field, results)
        race = field.race_of(self.hits)
        n_hits = np.bincount(race, minlength=n_races)
        self._is_plain = (n_hits == field.bet.n_paid)[race]
        if field.bet.n_paid == 1:
            final = np.where(np.isnan(closing.age[race]), closing.quoted[self.hits], np.nan)
            is_capped = (self._paid > final) & np.isin(np.round(final, 1), ODDS_CAPS)
            is_off = self._is_plain & ~is_capped & (np.abs(np.log(self._paid / final)) > np.log(MAX_PAYOUT_RATIO))
            self._paid = np.where(np.isnan(self._paid), np.maximum(final / n_hits[race], 1), self._paid)
            self._paid[is_off] = np.nan
        self._consolation = np.array([each.consolation for each in results])
        self._is_settled = (n_hits > 0) & (np.bincount(race, np.isnan(self._paid), minlength=n_races) == 0)
        self._is_settled |= self._consolation > 0

    def returned(self, selections: Integers) -> Floats:
        """For a bet of 1 on each; NaN in a race that is not settled."""
        race = self._field.race_of(selections)
        returned = self._consolation[race]
        is_hit = np.isin(selections, self.hits) & (returned == 0)
        returned[is_hit] = self._paid[np.searchsorted(self.hits, selections[is_hit])]
        return np.where(self._is_settled[race], returned, np.nan)

    def plain_payouts(self) -> tuple[Integers, Floats]:
        """The hits whose payout is known, outside dead heats."""
        known = self._is_plain & ~np.isnan(self._paid)
        return self.hits[known], self._paid[known]
