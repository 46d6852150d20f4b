"""The bet types, as data."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, permutations

import numpy as np

from calib.numerics.core.races import Integers


@dataclass(frozen=True)
class BetType:
    """A bet on `n_horses` is paid if they finish within the first `depth`, and in their order if `is_ordered`.

    `typical_log_p` is that of a typical selection, and `spread` how much wider than horses' the log chances lie.
    """

    name: str
    n_horses: int
    depth: int
    is_ordered: bool = False
    typical_log_p: float = 0.0
    spread: float = 1.0

    @property
    def finishes(self) -> list[tuple[int, ...]]:
        """The positions, from 0, in which the selection's horses may come.

        >>> BetType("quinella", 2, 2).finishes
        [(0, 1), (1, 0)]
        """
        return [tuple(range(self.depth))] if self.is_ordered else list(permutations(range(self.depth), self.n_horses))

    @property
    def n_paid(self) -> int:
        """How many selections a race pays, dead heats aside."""
        return len(list(combinations(range(self.depth), self.n_horses)))

    def selections(self, n_starters: int) -> Integers:
        """Every selection in a field, in order, as a row of starters counted from 0."""
        return _selections(self.n_horses, self.is_ordered, n_starters)

    def codes(self, horses: tuple[int, ...]) -> Integers:
        """The same as codes, which rise, for starters with these numbers."""
        return _codes(self, horses)


@lru_cache(maxsize=256)
def _codes(bet: BetType, horses: tuple[int, ...]) -> Integers:
    return to_codes(np.array(horses)[bet.selections(len(horses))])


@cache
def _selections(n_horses: int, is_ordered: bool, n_starters: int) -> Integers:
    return np.array(list((permutations if is_ordered else combinations)(range(n_starters), n_horses)))


def to_codes(horses: Integers) -> Integers:
    """Two digits a horse, from the numbers along the last axis.

    >>> to_codes(np.array([[3, 7, 12]])).tolist()
    [30712]
    """
    return horses @ 100 ** np.arange(horses.shape[-1])[::-1]


def to_horses(code: int) -> list[int]:
    """The inverse of `to_codes`, for one selection."""
    return [horse for power in (10_000, 100, 1) if (horse := code // power % 100)]


# The typical selections are those of JRA's fields, and only place the knots of a curve.
EXOTICS = {
    each.name: each
    for each in (
        BetType("quinella", 2, 2, typical_log_p=-4.1, spread=1.2),
        BetType("wide", 2, 3, typical_log_p=-4.3, spread=1.0),
        BetType("exacta", 2, 2, is_ordered=True, typical_log_p=-4.8, spread=1.2),
        BetType("trio", 3, 3, typical_log_p=-5.1, spread=1.3),
        BetType("trifecta", 3, 3, is_ordered=True, typical_log_p=-6.7, spread=1.4),
    )
}


def bet_type(name: str, places: int) -> BetType:
    """Any type, in a race that pays so many places."""
    return EXOTICS.get(name) or BetType(name, 1, places if name == "place" else 1)
