"""The metrics with their intervals, taking each race as one observation.

A metric's error is, to first order, a sum of one term per race. Those terms give its variance, as resampling races
would, and the terms of two probabilities on the same races subtract to give the variance of their difference.
"""

import math
from dataclasses import dataclass

import numpy as np

from calib.numerics.core.races import Floats, Races
from calib.numerics.thresholds import MIN_RACES_FOR_INTERVAL, Z_95

DRAWS = 2000


@dataclass(frozen=True)
class Measure:
    """A metric's value, and each race's influence on it."""

    value: float
    terms: Floats  # One per race.

    def __sub__(self, other: "Measure") -> "Measure":
        return Measure(self.value - other.value, self.terms - other.terms)

    def margin(self) -> float:
        """1.96 √Σ terms²."""
        return Z_95 * math.sqrt(np.sum(self.terms**2))

    def interval(self) -> tuple[float, float]:
        """The 95% interval, or NaN on too few races."""
        margin = self.margin() if len(self.terms) >= MIN_RACES_FOR_INTERVAL else math.nan
        return self.value - margin, self.value + margin


class BinnedError(Measure):
    """ECE, whose `terms` have a column per bin. It has a kink at zero, just where a calibrated model lies, so its
    margin is a bound that holds anywhere: ECE cannot be further from the truth than its bins' errors add up to."""

    def __sub__(self, other: Measure) -> Measure:
        return BinnedError(self.value - other.value, np.hstack([self.terms, other.terms]))

    def margin(self) -> float:
        """The 95% point of Σ|error of each bin|, by seeded draws from the bins' joint normal distribution."""
        variances, axes = np.linalg.eigh(self.terms.T @ self.terms)
        root = (axes * np.sqrt(np.maximum(variances, 0))) @ axes.T
        errors = np.random.default_rng(0).normal(size=(DRAWS, len(root))) @ root
        return float(np.quantile(np.abs(errors).sum(axis=1), 0.95))


def measure(p: Floats, won: Floats, races: Races, *, bins: int, is_win: bool = True) -> dict[str, Measure]:
    """Every column of the table `metrics`. Unless `is_win`, those that need a race's winner are left out."""
    safe_p = np.clip(p, 1e-15, 1 - 1e-15)
    loss = -np.log(np.where(won > 0, safe_p, 1 - safe_p))
    gaps = _by_race_and_bin(p - won, p, races, bins) / len(p)
    gap = gaps.sum(axis=0)
    measures = {
        "log_loss": _ratio(races.sum(loss), races.sizes),
        "brier": _ratio(races.sum((p - won) ** 2), races.sizes),
        "ece": BinnedError(float(np.abs(gap).sum()), gaps - np.outer(races.sizes / len(p), gap)),
    }
    if 0 < won.sum() < len(won):
        measures["auc"] = _auc(p, won > 0, races)
    if is_win and won.any():
        winners = races.sum(won)
        measures["winner_log_loss"] = _ratio(races.sum(won * loss) / np.maximum(winners, 1), np.sign(winners))
        is_top = p == races.to_rows(np.maximum.reduceat(p, races.starts))
        measures["top_pick_hit_rate"] = _ratio(races.sum(is_top * won) / races.sum(is_top), np.ones(len(races)))
    return measures


def chance_ece(p: Floats, races: Races, *, bins: int) -> float:
    """The mean ECE if `p` were the truth: one winner in a race that sums to 1, and independent horses otherwise."""
    mass = _by_race_and_bin(p, p, races, bins)
    is_whole = np.abs(races.sum(p) - 1) < 1e-6
    squares = np.where(is_whole[:, None], mass**2, _by_race_and_bin(p * p, p, races, bins))
    return float(np.sqrt(2 / np.pi * np.maximum((mass - squares).sum(axis=0), 0)).sum() / len(p))


def _ratio(totals: Floats, counts: np.ndarray) -> Measure:
    value = totals.sum() / counts.sum()
    return Measure(float(value), (totals - value * counts) / counts.sum())


def _by_race_and_bin(values: Floats, p: Floats, races: Races, bins: int) -> Floats:
    cell = races.to_rows(np.arange(len(races)) * bins) + np.minimum((p * bins + 1e-12).astype(int), bins - 1)
    return np.bincount(cell, values, len(races) * bins).reshape(-1, bins).astype(float, copy=False)


def _auc(p: Floats, won: np.ndarray, races: Races) -> Measure:
    """From each horse's share of the other side that it is rightly ordered against (DeLong's placements)."""
    order = np.argsort(p)
    ranked = p[order]
    ties = Races(ranked.view(np.int64))
    winners = ties.sum(won[order])
    losers = ties.sizes - winners
    losers_below = (np.cumsum(losers) - losers / 2) / losers.sum()
    winners_above = 1 - (np.cumsum(winners) - winners / 2) / winners.sum()
    auc = float(np.average(losers_below, weights=winners))
    terms = np.empty(len(p))
    terms[order] = np.where(
        won[order],
        ties.to_rows((losers_below - auc) / winners.sum()),
        ties.to_rows((winners_above - auc) / losers.sum()),
    )
    return Measure(auc, races.sum(terms))
