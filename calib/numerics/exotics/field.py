"""Every selection of one bet type in some races, as flat arrays."""

import numpy as np

from calib.numerics.core.bet_types import BetType, to_codes
from calib.numerics.core.races import Flags, Floats, Integers, Races
from calib.numerics.core.starters import Starters
from calib.numerics.exotics.boards import RaceBoards
from calib.numerics.order.chances import Orders
from calib.numerics.thresholds import MIN_EXOTIC_FIELD


class Field:
    """The races go by field size, so that those of one size are computed together.

    `numbers` are their positions among the races of `rows`, and `first_rows` their first starters.
    """

    def __init__(self, bet: BetType, rows: Starters, is_taken: Flags) -> None:
        self.bet, self._rows, sizes = bet, rows, rows.races.sizes
        taken = np.flatnonzero(is_taken & (sizes >= MIN_EXOTIC_FIELD))
        self.numbers = taken[np.argsort(sizes[taken], kind="stable")]
        self.first_rows, self.sizes = rows.races.starts[self.numbers], sizes[self.numbers]
        counts = np.array([len(bet.selections(size)) for size in self.sizes.tolist()], dtype=np.int64)
        self.races = Races.of_sizes(counts)
        self.spans = [
            slice(start, start + n) for start, n in zip(self.races.starts.tolist(), counts.tolist(), strict=True)
        ]

    def __len__(self) -> int:
        return int(self.races.sizes.sum())

    def horses(self, race: int) -> Integers:
        """The numbers of one race's starters."""
        return self._rows.horse[self.first_rows[race] : self.first_rows[race] + self.sizes[race]]

    def chances(self, strengths: Floats) -> Floats:
        """The chance of each selection by the finishing order, over the number that a race pays."""
        parts = [
            Orders(strengths[:, self.first_rows[self.sizes == size, None] + np.arange(size)]).of_selections(self.bet)
            for size in np.unique(self.sizes)
        ]
        return np.maximum(np.concatenate(parts, axis=None) / self.bet.n_paid, 1e-300)

    def race_of(self, selections: Integers) -> Integers:
        """Which of the races each of these is in."""
        return np.searchsorted(self.races.starts, selections, side="right") - 1

    def codes(self, selections: Integers) -> Integers:
        """Their horses' numbers."""
        race, codes = self.race_of(selections), np.zeros(len(selections), dtype=np.int64)
        for size in np.unique(self.sizes[race]).tolist():
            own = self.sizes[race] == size
            starters = self.bet.selections(size)[selections[own] - self.races.starts[race[own]]]
            codes[own] = to_codes(self._rows.horse[self.first_rows[race[own], None] + starters])
        return codes

    def hits(self, results: list[RaceBoards]) -> tuple[Integers, Floats]:
        """Where the selections that came in are, in order of race, and what each paid."""
        at, paid = [], []
        for race, result in enumerate(results):
            codes = self.bet.codes(tuple(self.horses(race).tolist()))
            for code, position in zip(result.paid, np.searchsorted(codes, list(result.paid)).tolist(), strict=True):
                if position < len(codes) and codes[position] == code:
                    at.append(self.spans[race].start + position)
                    paid.append(result.paid[code])
        return np.array(at, dtype=np.int64), np.array(paid, dtype=float)
