"""What a bet of 1 should return, with its uncertainty. Every bet type gives one of these."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from calib.numerics.core.races import Flags, Floats
from calib.numerics.thresholds import Z_95


@dataclass(frozen=True)
class ExpectedValue:
    """The bet is paid with the chance `p`. `value` includes the stake, and its error is taken as lognormal."""

    p: Floats
    value: Floats
    log_variance: Floats

    @classmethod
    def select(cls, choices: Sequence[tuple[Flags, Self]]) -> Self:
        """For each row, the first choice that applies to it. The last applies to the rest."""
        *earlier, (_, chosen) = choices
        for applies, choice in reversed(earlier):
            chosen = cls(*(np.where(applies, own, vars(chosen)[name]) for name, own in vars(choice).items()))
        return chosen

    def net_of(self, commission: float) -> Self:
        """Commission is taken from winnings: value - commission × (value - p)."""
        return replace(self, value=self.value - commission * (self.value - self.p))

    def interval(self) -> tuple[Floats, Floats]:
        """The 95% interval: value × exp(±1.96 √log_variance)."""
        margin = np.exp(Z_95 * np.sqrt(self.log_variance))
        return self.value / margin, self.value * margin

    def is_clear_profit(self) -> Flags:
        """Whether the whole interval is above 1."""
        return self.interval()[0] > 1
