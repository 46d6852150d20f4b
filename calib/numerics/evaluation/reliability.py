"""Bins of probabilities beside how often they came true. `sql/marts/reliability.sql` does the same from stored sums."""

from typing import Literal

import numpy as np

from calib.numerics.core.probabilities import clipped_logit
from calib.numerics.core.races import Floats, Integers
from calib.numerics.thresholds import Z_95

Binning = Literal["uniform", "log_odds"]

LOG_ODDS_EDGES = np.linspace(-7, 2, 19)


def uniform_bin(p: Floats, bins: int) -> Integers:
    """Equal widths, closed on the left even where p × bins rounds down. The last bin also holds 1."""
    return np.minimum((p * bins + 1e-12).astype(int), bins - 1)


def reliability_table(p: Floats, won: Floats, *, bins: int, binning: Binning) -> dict[str, np.ndarray]:
    """The columns of the table `reliability`, for the bins that hold a horse. The intervals are Wilson's."""
    if binning == "uniform":
        index, edges = uniform_bin(p, bins), np.arange(bins + 1) / bins
    else:
        index = np.clip(np.floor(2 * clipped_logit(p)) - 2 * LOG_ODDS_EDGES[0] + 1, 0, len(LOG_ODDS_EDGES)).astype(int)
        edges = np.concatenate([[0], 1 / (1 + np.exp(-LOG_ODDS_EDGES)), [1]])
    counts = np.bincount(index)
    used = np.flatnonzero(counts)
    n = counts[used]
    rate = np.bincount(index, won)[used] / n
    center = (n * rate + Z_95**2 / 2) / (n + Z_95**2)
    margin = Z_95 * np.sqrt(n * rate * (1 - rate) + Z_95**2 / 4) / (n + Z_95**2)
    return {
        "bin": used,
        "bin_low": edges[used],
        "bin_high": edges[used + 1],
        "count": n,
        "mean_pred": np.bincount(index, p)[used] / n,
        "actual_rate": rate,
        "ci_low": np.clip(center - margin, 0, rate),
        "ci_high": np.clip(center + margin, rate, 1),
    }
