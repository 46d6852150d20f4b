"""Place bets: Harville's formula with discounts for second and third (Lo and Bacon-Shone), and the likely payout."""

import numpy as np

from calib.numerics.belief import Belief
from calib.numerics.races import Flags, Floats, Integers, Races
from calib.numerics.starters import Starters
from calib.numerics.tally import Tally

_DISCOUNT_PRIOR = Belief.prior([0.8, 0.7, 0], np.diag([0.1, 0.1, 0.02]) ** 2, floor=np.array([0.2, 0.2, -0.1]))
_NUDGE = 1e-4  # For the slopes, by finite differences.

# Before history, a payout is expected a quarter of the way up its range, with the weight of about 20 placed horses.
_PAYOUT_POSITION, _PAYOUT_WEIGHT = 0.25, 5.0


def place_probability(p_win: Floats, races: Races, places: Integers, discounts: Floats) -> Floats:
    """The chance of a paid place, for 1 to 3 places.

    Second and third go by p_win raised to the first two discounts; the third bends both powers.
    """
    is_horse = np.arange(races.sizes.max()) < races.sizes[:, None]
    first = np.zeros(is_horse.shape)
    first[is_horse] = p_win
    second, third = np.zeros((2, *is_horse.shape))
    log_p = np.log(p_win)
    bend = discounts[2] * (np.maximum(log_p, -6) + 2.5) ** 2
    second[is_horse], third[is_horse] = np.exp(discounts[:2, None] * log_p + bend)
    wins_per_rest = first / np.maximum(second.sum(1, keepdims=True) - second, 1e-12)
    p_second = second * (wins_per_rest.sum(1, keepdims=True) - wins_per_rest)

    # pair[race, j, k]: the chance that j wins and k is second, over the strength left to contest third.
    left = (third.sum(1, keepdims=True) - third)[:, :, None] - third[:, None, :]
    np.einsum("rjj->rj", left)[:] = np.inf
    pair = np.divide(second[:, None, :], np.maximum(left, 1e-12, out=left), out=left)
    as_winner = wins_per_rest * np.einsum("rjk->rj", pair)
    as_second = np.matmul(wins_per_rest[:, None, :], pair)[:, 0]
    p_third = third * np.maximum(as_winner.sum(1, keepdims=True) - as_winner - as_second, 0)
    return np.minimum(p_win + (places >= 2) * p_second[is_horse] + (places >= 3) * p_third[is_horse], 1 - 1e-15)


class Place:
    """Place probabilities and expected returns; NaN where the race has no place bet that can be priced."""

    def __init__(self, rows: Starters, p_win: Floats, past: Tally) -> None:
        self._rows, self._p_win = rows, p_win
        self._belief = _DISCOUNT_PRIOR.given(past["place"])
        self.discounts = self._belief.best
        self._p = self._probability(self.discounts)
        self._is_sold = (rows.places >= 1) & (rows.places <= 3) & (rows.places < rows.races.to_rows(rows.races.sizes))
        self.p = np.where(self._is_sold, self._p, np.nan)
        self._position = (past["above low"] + _PAYOUT_POSITION * _PAYOUT_WEIGHT) / (past["range"] + _PAYOUT_WEIGHT)

    def ev(self, win_drift: Floats) -> Floats:
        """`win_drift` is the expected final win price over the one seen. Late money shortens both prices alike."""
        low, high = self._rows.place_low, self._rows.place_high
        return self.p * np.clip((low + self._position * (high - low)) * np.minimum(win_drift, 1), low, high)

    def evidence(self, usable: Flags) -> Tally:
        rows = self._rows
        usable = usable & self._is_sold & ~np.isnan(rows.placed)
        if not usable.any():
            return Tally()
        placed = rows.placed[usable]

        def loss(theta: Floats) -> tuple[float, Floats, Floats]:
            p = (self._p if theta is self.discounts else self._probability(theta))[usable]
            slopes = np.array([self._probability(theta + nudge)[usable] - p for nudge in _NUDGE * np.eye(3)]) / _NUDGE
            p = np.clip(p, 1e-6, 1 - 1e-6)
            scaled = slopes / (p * (1 - p))
            return -float(np.log(np.where(placed, p, 1 - p)).sum()), scaled @ (p - placed), scaled @ slopes.T

        paid = usable & (rows.place_return > 0) & (rows.place_high > rows.place_low)
        low, high = rows.place_low[paid], rows.place_high[paid]
        return Tally(
            {
                "place": self._belief.evidence(loss, tolerance=0.01 * len(placed)),
                "above low": ((rows.place_return[paid] - low) / high).sum(),
                "range": ((high - low) / high).sum(),
            }
        )

    def _probability(self, discounts: Floats) -> Floats:
        return place_probability(self._p_win, self._rows.races, self._rows.places, discounts)
