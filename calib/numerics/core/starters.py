"""The races of one market, with one model's output, as the numerics see them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calib.numerics.core.placings import Placings
from calib.numerics.core.prices import Prices
from calib.numerics.core.races import Flags, Floats, Integers


@dataclass(frozen=True)
class Starters(Prices):
    """A row per starter, sorted by day and race."""

    day: Integers  # Days since 1970.
    horse: Integers
    value: Floats  # The model's output.
    members: Floats  # For an ensemble, a row per member: its calibrated probability.
    member_logits: Floats  # The same of its own output.
    member_slopes: Floats  # What its calibration multiplies that by.
    members_changed_on: Integers  # The day of the latest change in any member of the race; 0 before any.
    members_look_odd: Flags
    is_incomplete: Flags  # Whether the race had starters that are missing here. It then has no `wins`.
    morning_odds: Floats  # The latest price known before the first race of the day.
    position: Integers  # 0 if unknown.
    places: Integers
    placed: Floats
    place_odds: Floats  # Two rows, the low and the high end, seen with `odds`.
    final_place_odds: Floats
    band_place_odds: Floats  # For each end, a row per age band.
    won: Floats  # Unlike `wins`, 1 in a dead heat, and NaN until the race is settled.
    win_return: Floats
    place_return: Floats
    has_outdated_place_odds: Flags  # Whether they priced a horse scratched since. They are then NaN.
    has_doubtful_odds: Flags  # Whether the race's only odds failed a check. `odds` is then NaN.

    def since(self, day: int) -> "Starters":
        """The rows from this day on."""
        return self[int(np.searchsorted(self.day, day)) :]

    @cached_property
    def placings(self) -> Placings:
        """The first three of each race."""
        return Placings(self.races, self.wins, self.position, self.placed)

    @cached_property
    def has_place_bet(self) -> Flags:
        """Whether 1 to 3 places are paid, in a field larger than that."""
        return (self.places >= 1) & (self.places <= 3) & (self.places < self.races.to_rows(self.races.sizes))
