"""Who came first, second and third, as far as the results tell."""

import numpy as np

from calib.numerics.core.races import Flags, Floats, Integers, Races


class Placings:
    """`is_known` marks races with one winner and one or two known horses behind it.

    In those that are `is_open`, the order of these two is unknown, and the lower number is given as second.
    """

    def __init__(self, races: Races, wins: Floats, position: Integers, placed: Floats) -> None:
        self.is_first: Flags = wins == 1
        n_second = races.total(position == 2)
        behind = np.where(n_second > 0, (position == 2) | (position == 3), placed == 1) & ~self.is_first
        n_behind, so_far = races.total(behind), np.cumsum(behind)
        self.is_known: Flags = (races.total(self.is_first) == 1) & (n_behind >= 1) & (n_behind <= 2)
        self.is_open: Flags = self.is_known & (n_behind == 2) & (n_second != 1)
        is_lower = so_far - races.to_rows((so_far - behind)[races.starts]) == 1
        self.is_second: Flags = behind & np.where(n_second == 1, position == 2, is_lower)
        self.is_third: Flags = behind & ~self.is_second
