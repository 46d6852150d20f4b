"""From three strengths a horse to the chance of any bet. Each position goes to a horse still left, by its strength.

Strengths are three rows, for first, second and third, each of which sums to 1 over a race.
"""

from functools import cached_property

import numpy as np

from calib.numerics.core.bet_types import BetType
from calib.numerics.core.races import Floats, Integers, Races


def place_probability(strengths: Floats, races: Races, places: Integers) -> Floats:
    """The chance of one of 1 to 3 paid places."""
    p_win, for_second, for_third = strengths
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


class Orders:
    """The chance of each order of the first two and three, in races of one field size.

    `strengths` has the shape (3, races, starters).
    """

    def __init__(self, strengths: Floats) -> None:
        first, second, self._third = strengths
        self._is_other = ~np.eye(first.shape[1], dtype=bool)
        self.of_two = (first / np.maximum(1 - second, 1e-12))[:, :, None] * second[:, None, :] * self._is_other

    @cached_property
    def of_three(self) -> Floats:
        """By race, winner, second and third."""
        third, is_other = self._third, self._is_other
        per_rest = self.of_two / np.maximum(1 - third[:, :, None] - third[:, None, :], 1e-12)
        orders = per_rest[..., None] * third[:, None, None, :]
        orders *= is_other[:, None, :] & is_other[None, :, :]
        return orders

    def of_selections(self, bet: BetType) -> Floats:
        """A row per race and a column for each of `bet.selections`.

        >>> Orders(np.array([[[0.5, 0.3, 0.2]]] * 3)).of_selections(BetType("quinella", 2, 2)).round(3).tolist()
        [[0.514, 0.325, 0.161]]
        """
        orders = self.of_three if bet.depth == 3 else self.of_two
        n_races, n_starters = orders.shape[:2]
        horses, total = bet.selections(n_starters), np.zeros(1)
        by_positions: dict[tuple[int, ...], Floats] = {}
        for finish in bet.finishes:
            if (positions := tuple(sorted(finish))) not in by_positions:
                others = tuple(1 + position for position in range(bet.depth) if position not in finish)
                by_positions[positions] = (orders.sum(axis=others) if others else orders).reshape(n_races, -1)
            cells = horses @ n_starters ** (len(finish) - 1 - np.argsort(np.argsort(finish)))
            total = total + by_positions[positions].take(cells, axis=1)
        return total
