"""Arithmetic within races, on arrays that hold one value per horse."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]


class Races:
    """Which rows belong to which race. The rows of a race must be adjacent."""

    def __init__(self, race: Integers) -> None:
        is_first = np.ones(len(race), dtype=bool)
        is_first[1:] = race[1:] != race[:-1]
        self.starts = np.flatnonzero(is_first)
        self.sizes = np.diff(self.starts, append=len(race))

    @classmethod
    def of_sizes(cls, sizes: Integers) -> "Races":
        """From the number of rows in each."""
        races = cls(sizes[:0])
        races.starts, races.sizes = np.cumsum(sizes) - sizes, sizes
        return races

    def __len__(self) -> int:
        return len(self.starts)

    def sum(self, values: Floats | Flags) -> Floats:
        """One total per race, taken along the last axis."""
        return np.add.reduceat(values, self.starts, axis=-1, dtype=np.float64)

    def to_rows(self, per_race: NDArray) -> NDArray:
        """One value per race, repeated on each of its rows."""
        return per_race.repeat(self.sizes, axis=-1)

    def total(self, values: Floats | Flags) -> Floats:
        """The race's total on each of its rows."""
        return self.to_rows(self.sum(values))

    def log_softmax(self, strength: Floats) -> Floats:
        """strength - log Σ exp(strength), with the sum over the race."""
        log_p = self.to_rows(-np.maximum.reduceat(strength, self.starts))
        log_p += strength
        log_p -= self.to_rows(np.log(self.sum(np.exp(log_p))))
        return log_p

    def centered(self, features: Floats, p: Floats) -> Floats:
        """Features less their race's mean under p: the gradient of log p in a softmax."""
        means = self.total(features * p)
        return np.subtract(features, means, out=means)

    def gaps(self, values: Floats) -> Floats:
        """Each value less its race's mean. NaN is passed over, and gets 0."""
        known = ~np.isnan(values)
        mean = self.sum(np.where(known, values, 0)) / np.maximum(self.sum(known), 1)
        return np.where(known, values - self.to_rows(mean), 0)

    def deviation(self, values: Floats) -> Floats:
        """The standard deviation in each race, ignoring NaN."""
        return np.sqrt(self.sum(self.gaps(values) ** 2) / np.maximum(self.sum(~np.isnan(values)), 1))
