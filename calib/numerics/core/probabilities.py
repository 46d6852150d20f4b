"""Moving between probabilities, their logs and their logits without reaching an infinity."""

import numpy as np

from calib.numerics.core.races import Floats
from calib.numerics.thresholds import PROBABILITY_CLIP, SOFT_LOGIT_RANGE


def probability(log_p: Floats) -> Floats:
    """exp(log_p), strictly between 0 and 1 even where rounding would reach a bound."""
    return np.clip(np.exp(log_p), 1e-300, 1 - 1e-15)


def expit(log_odds: Floats) -> Floats:
    """1 / (1 + exp(-log_odds)), strictly between 0 and 1."""
    return clipped(1 / (1 + np.exp(-np.maximum(log_odds, -700))))


def clipped(p: Floats) -> Floats:
    """p, at least `PROBABILITY_CLIP` away from 0 and 1."""
    return np.clip(p, PROBABILITY_CLIP, 1 - PROBABILITY_CLIP)


def clipped_logit(p: Floats) -> Floats:
    """log(p / (1 - p)) of the clipped p."""
    p = clipped(p)
    return np.log(p / (1 - p))


def soft_logit(p: Floats) -> Floats:
    """The logit, with its tails compressed by log1p and not clipped: finite at 0 and from 1 up, and still in order."""
    lowest, highest = SOFT_LOGIT_RANGE
    inside = np.clip(p, lowest, highest)
    logit = np.log(inside / (1 - inside))
    low, high = p < lowest, p > highest
    logit[low] -= np.log1p(np.log(lowest) - np.log(p[low] + 5e-324))
    logit[high] += np.log1p((p[high] - highest) / (highest * (1 - highest)))
    return logit
