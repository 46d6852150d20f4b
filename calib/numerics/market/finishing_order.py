"""From win probabilities to the chance of a place: Harville's formula with Lo and Bacon-Shone's discounts."""

from dataclasses import dataclass

import numpy as np

from calib.numerics import priors
from calib.numerics.core.probabilities import clipped
from calib.numerics.core.races import Flags, Floats, Integers, Races
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.thresholds import NEWTON_TOLERANCE

_NUDGE = 1e-4  # For the slopes, by finite differences.


@dataclass(frozen=True)
class FinishingOrderStatistics(SufficientStatistics):
    """Over starters known to be placed or not."""

    discounts: Floats = starting_at(priors.PLACE_DISCOUNTS.no_evidence)


def discounted_place_probability(p_win: Floats, races: Races, places: Integers, discounts: Floats) -> Floats:
    """Second and third go by p_win raised to the first two discounts; the third bends both powers."""
    log_p = np.log(p_win)
    bend = discounts[2] * (np.maximum(log_p, -6) - priors.TYPICAL_LOG_P) ** 2
    second, third = np.exp(discounts[:2, None] * log_p + bend)
    return place_probability(p_win, second, third, races, places)


def place_probability(p_win: Floats, for_second: Floats, for_third: Floats, races: Races, places: Integers) -> Floats:
    """The chance of one of 1 to 3 paid places, where each goes to a horse still left in proportion to its strength."""
    is_horse = np.arange(races.sizes.max()) < races.sizes[:, None]
    first, second, third = np.zeros((3, *is_horse.shape))
    first[is_horse], second[is_horse], third[is_horse] = p_win, for_second, for_third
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


class FinishingOrder:
    """`p_place` is the chance of a paid place. It means something only where `is_sold`."""

    def __init__(self, rows: Starters, p_win: Floats, past: FinishingOrderStatistics) -> None:
        self._rows, self._p_win = rows, p_win
        self._posterior = priors.PLACE_DISCOUNTS.updated(past.discounts)
        self.discounts = self._posterior.mode
        self.p_place = self._probability(self.discounts)
        self.is_sold = (rows.places >= 1) & (rows.places <= 3) & (rows.places < rows.races.to_rows(rows.races.sizes))

    def p_place_from(self, p_win: Floats) -> Floats:
        """The same from other win probabilities."""
        return discounted_place_probability(p_win, self._rows.races, self._rows.places, self.discounts)

    def statistics(self, usable: Flags) -> FinishingOrderStatistics:
        """What the `usable` starters add, each as a Bernoulli trial, by Fisher scoring."""
        usable = usable & self.is_sold & ~np.isnan(self._rows.placed)
        if not usable.any():
            return FinishingOrderStatistics()
        placed = self._rows.placed[usable]

        def loss(theta: Floats) -> tuple[float, Floats, Floats]:
            p = (self.p_place if theta is self.discounts else self._probability(theta))[usable]
            slopes = np.array([self._probability(theta + nudge)[usable] - p for nudge in _NUDGE * np.eye(3)]) / _NUDGE
            p = clipped(p)
            scaled = slopes / (p * (1 - p))
            return -float(np.log(np.where(placed, p, 1 - p)).sum()), scaled @ (p - placed), scaled @ slopes.T

        return FinishingOrderStatistics(self._posterior.evidence(loss, tolerance=NEWTON_TOLERANCE * len(placed)))

    def _probability(self, discounts: Floats) -> Floats:
        return discounted_place_probability(self._p_win, self._rows.races, self._rows.places, discounts)
