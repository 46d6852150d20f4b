"""The races of one market, with one model's output, as the numerics see them."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from calib.numerics.core.races import Flags, Floats, Integers, Races


@dataclass(frozen=True)
class Starters:
    """A row per starter, sorted by day and race. NaN stands for unknown."""

    day: Integers  # Days since 1970.
    race: Integers
    horse: Integers
    value: Floats  # The model's output.
    is_verified: Flags  # Whether the race's predictions are known to be made without its result.
    members: Floats  # For an ensemble, a row per member: its calibrated probability.
    member_logits: Floats  # The same of its own output.
    member_slopes: Floats  # What its calibration multiplies that by.
    members_changed_on: Integers  # The day of the latest change in any member of the race; 0 before any.
    members_look_odd: Flags
    wins: Floats  # 1 for the winner, shared in a dead heat. All zero until the race is settled.
    is_incomplete: Flags  # Whether the race had starters that are missing here. It then has no `wins`.
    closing_odds: Floats  # Final odds or, failing those, the last snapshot.
    has_final_odds: Flags
    odds: Floats  # The price to judge a bet by.
    odds_age: Floats  # Its minutes before post; NaN for final odds.
    morning_odds: Floats  # The latest price known before the first race of the day.
    band_odds: Floats  # A row per age band: the latest price of that age.
    band_age: Floats
    places: Integers
    placed: Floats
    place_odds: Floats  # Two rows, the low and the high end, seen with `odds`.
    final_place_odds: Floats
    band_place_odds: Floats  # For each end, a row per age band.
    place_return: Floats
    has_outdated_place_odds: Flags  # Whether they priced a horse scratched since. They are then NaN.
    has_doubtful_odds: Flags  # Whether the race's only odds failed a check. `odds` is then NaN.

    def __len__(self) -> int:
        return len(self.day)

    def __getitem__(self, rows: slice | Flags) -> "Starters":
        return Starters(*(getattr(self, field.name)[..., rows] for field in fields(self)))

    def since(self, day: int) -> "Starters":
        """The rows from this day on."""
        return self[int(np.searchsorted(self.day, day)) :]

    @cached_property
    def races(self) -> Races:
        """Which rows belong to which race."""
        return Races(self.race)
