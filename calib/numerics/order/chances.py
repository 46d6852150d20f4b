"""From a few numbers a horse to the chance of any bet. Each position goes to a horse still left, by its strength.

Strengths are five rows. The first three, for first, second and third, each sum to 1 over a race. The other two are the
ties for second and third: a strength is multiplied by 1 + the horse's tie × that of the horse just ahead. So upsets
come together, as they do on real days.
"""

from functools import cached_property

import numpy as np

from calib.numerics.core.bet_types import BetType
from calib.numerics.core.races import Floats, Integers, Races

N_STRENGTHS = 5


def powers(p_win: Floats, races: Races, for_second: float, for_third: float) -> Floats:
    """The strengths of Lo and Bacon-Shone's model: powers of the win probability, and no ties."""
    rows = np.exp([races.log_softmax(power * np.log(p_win)) for power in (1, for_second, for_third)])
    return np.vstack([rows, np.zeros((2, len(p_win)))])


def place_probability(strengths: Floats, races: Races, places: Integers) -> Floats:
    """The chance of one of 1 to 3 paid places."""
    is_horse = np.arange(races.sizes.max()) < races.sizes[:, None]
    padded = np.zeros((N_STRENGTHS, *is_horse.shape))
    padded[:, is_horse] = strengths
    p_second, p_third = (p[is_horse] for p in Orders(padded).of_later_positions())
    return np.minimum(strengths[0] + (places >= 2) * p_second + (places >= 3) * p_third, 1 - 1e-15)


class Orders:
    """The chance of each order of the first two and three, in races of one field size.

    `strengths` has the shape (5, races, starters). `of_two` is by race, winner and second.
    """

    def __init__(self, strengths: Floats) -> None:
        first, second, self._third, tie, self._tie = strengths
        self._ones = np.ones(first.shape[1])  # A product with these sums a short axis far quicker than `sum`.
        self.of_two = _behind(second, tie)
        self.of_two *= (first / np.maximum(self.of_two @ self._ones, 1e-300))[:, :, None]

    @cached_property
    def of_three(self) -> Floats:
        """By race, winner, second and third."""
        behind, per_strength = self._for_third
        orders = per_strength[..., None] * behind[:, None]
        orders *= 1 - np.eye(len(self._ones))[:, None, :]
        return orders

    def of_later_positions(self) -> tuple[Floats, Floats]:
        """Each horse's chance of second, and of third, without going through every order of three."""
        behind, per_strength = self._for_third
        as_any = ((self._ones @ per_strength)[:, None] @ behind)[:, 0]
        return self._ones @ self.of_two, np.maximum(as_any - np.einsum("rcb,rbc->rc", per_strength, behind), 0)

    @cached_property
    def _for_third(self) -> tuple[Floats, Floats]:
        """Each horse's strength behind each second, and the chance of a first two over the strength that they leave."""
        behind = _behind(self._third, self._tie)
        left = (behind @ self._ones)[:, None, :] - behind.transpose(0, 2, 1)
        return behind, self.of_two / np.maximum(left, 1e-12, out=left)

    def of_selections(self, bet: BetType) -> Floats:
        """A row per race and a column for each of `bet.selections`.

        >>> harville = powers(np.array([0.5, 0.3, 0.2]), Races(np.zeros(3, int)), 1, 1)
        >>> Orders(harville[:, None]).of_selections(BetType("quinella", 2, 2)).round(3).tolist()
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


def _behind(strength: Floats, tie: Floats) -> Floats:
    """By race, horse ahead and horse: strength × (1 + the product of their ties), and 0 for a horse behind itself."""
    behind = np.stack([np.ones_like(tie), tie], axis=2) @ np.stack([strength, tie * strength], axis=1)
    horses = np.arange(tie.shape[1])
    behind[:, horses, horses] = 0
    return behind
