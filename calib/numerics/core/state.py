"""What a component remembers between periods: a frozen dataclass of numbers, arrays and more such state."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

import numpy as np

from calib.numerics.core.races import Floats

Summable = TypeVar("Summable", bound=Any)
Vectors = dict[str, Floats]  # Statistics by bet type, as they are stored. Win stands for all that is not exotic.


def starting_at(make: Callable[[], Any]) -> Any:
    """A field whose value before any race is `make()`. That also fixes its shape."""
    return field(default_factory=make)


@dataclass(frozen=True)
class State:
    """Every field has a default of its final shape, so the state is stored as one vector."""

    def to_vector(self) -> Floats:
        """Every number, in the order of the fields."""
        leaves: list[Any] = []
        _map(leaves.append, self)
        return np.concatenate(leaves, axis=None, dtype=np.float64)

    @classmethod
    def from_vector(cls, vector: Floats, like: Self | None = None) -> Self:
        """The inverse of `to_vector`. `like` gives the shapes where they are not the defaults."""
        taken = 0

        def take(default: Any) -> Any:
            nonlocal taken
            if isinstance(default, np.ndarray):
                taken += default.size
                return vector[taken - default.size : taken].reshape(default.shape)
            taken += 1
            return type(default)(vector[taken - 1])

        state: Self = _map(take, like or cls())
        if taken != len(vector):
            raise ValueError(f"{cls.__name__} holds {taken} numbers, got {len(vector)}")
        return state


@dataclass(frozen=True)
class SufficientStatistics(State):
    """Sums over races. Those of separate races add."""

    def __add__(self, other: Self) -> Self:
        return _map(operator.add, self, other)

    def __mul__(self, weight: float) -> Self:
        return _map(lambda total: total * weight, self)


@dataclass(frozen=True)
class CountedStatistics(SufficientStatistics):
    """Sums that a market has over all of its races, and a model over those that it predicted."""

    n_races: int = 0

    def topped_up(self, market: Self) -> Self:
        """These sums, and the market's in the share of its races that they lack. So no race counts twice."""
        return self + market * (1 - self.n_races / market.n_races) if market.n_races > self.n_races else self


def added(sums: dict[str, Summable], more: dict[str, Summable], sign: int = 1) -> dict[str, Summable]:
    """Sums by name, such as by bet type, where either side may lack a name."""
    return sums | {name: sums[name] + own * sign if name in sums else own * sign for name, own in more.items()}


def as_vectors(win: State, exotics: Mapping[str, State]) -> Vectors:
    """A window is summed in this form, which is many times quicker."""
    return {name: own.to_vector() for name, own in {"win": win, **exotics}.items()}


def _map(function: Callable[..., Any], *states: Any) -> Any:
    """Apply `function` to the matching numbers and arrays of like states."""
    first = states[0]
    if not isinstance(first, (State, tuple, dict)):
        return function(*states)
    if isinstance(first, tuple):
        return tuple([_map(function, *parts) for parts in zip(*states, strict=True)])
    if isinstance(first, dict):
        return {name: _map(function, *[state[name] for state in states]) for name in first}
    return type(first)(
        *[_map(function, *parts) for parts in zip(*[vars(state).values() for state in states], strict=True)]
    )
