"""What can be bet on in one pool, with its prices: horses to win, or the selections of another bet type."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

from calib.numerics.core.races import Flags, Floats, Integers, Races


@dataclass(frozen=True)
class Prices:
    """A row per selection. Those of a race are adjacent. NaN stands for unknown."""

    race: Integers
    is_verified: Flags  # Whether the race's predictions are known to be made without its result.
    wins: Floats  # 1 for the winner, shared in a dead heat. All zero until the race is settled.
    closing_odds: Floats  # Final odds or, failing those, the last snapshot.
    has_final_odds: Flags
    odds: Floats  # The price to judge a bet by.
    odds_age: Floats  # Its minutes before post; NaN for final odds.
    band_odds: Floats  # A row per age band: the latest price of that age.
    band_age: Floats

    def __len__(self) -> int:
        return len(self.race)

    def __getitem__(self, rows: slice | Flags) -> Self:
        return type(self)(*[getattr(self, field.name)[..., rows] for field in fields(self)])

    @cached_property
    def races(self) -> Races:
        """Which rows belong to which race."""
        return Races(self.race)
