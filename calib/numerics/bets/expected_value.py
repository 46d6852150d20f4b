"""What a bet of 1 should return, with its uncertainty. Every bet type gives one of these."""

from dataclasses import dataclass

import numpy as np

from calib.numerics.core.races import Floats
from calib.numerics.thresholds import Z_95


@dataclass(frozen=True)
class ExpectedValue:
    """The return includes the stake. Its error is taken as lognormal."""

    value: Floats
    log_variance: Floats

    def interval(self) -> tuple[Floats, Floats]:
        """The 95% interval: value × exp(±1.96 √log_variance)."""
        margin = np.exp(Z_95 * np.sqrt(self.log_variance))
        return self.value / margin, self.value * margin
