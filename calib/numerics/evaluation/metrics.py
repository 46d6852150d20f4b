"""The metrics with their intervals, taking each race as one observation.

A metric's error is, to first order, a sum of one term per race. Those terms give its variance, as resampling races
would, and the terms of two probabilities on the same races subtract to give the variance of their difference.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from calib.numerics.core.races import Flags, Floats, Races
from calib.numerics.evaluation.reliability import uniform_bin
from calib.numerics.thresholds import MIN_RACES_FOR_INTERVAL, Z_95

DRAWS = 2000
CHANGE = "p_win - p_raw"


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
    measures = measure_errors(p, won, races, bins=bins)
    winning_rows = np.flatnonzero(won > 0)
    if 0 < len(winning_rows) < len(won):
        measures["auc"] = _auc(p, won > 0, races)
    if is_win and len(winning_rows):
        race, p_winner = np.searchsorted(races.starts, winning_rows, "right") - 1, p[winning_rows]
        winners, loss = (np.bincount(race, weights, len(races)) for weights in (None, -np.log(_inside(p_winner))))
        measures["winner_log_loss"] = _ratio(loss / np.maximum(winners, 1), np.sign(winners))
        highest = np.maximum.reduceat(p, races.starts)
        top_winners = np.bincount(race, p_winner == highest[race], len(races))
        top_picks = races.sum(p == races.to_rows(highest))
        measures["top_pick_hit_rate"] = _ratio(top_winners / top_picks, np.ones(len(races)))
    return measures


def measure_errors(p: Floats, won: Floats, races: Races, *, bins: int) -> dict[str, Measure]:
    """Log loss, Brier score and ECE: the metrics that need no ranking."""
    error = p - won
    gaps = _by_race_and_bin(p, races, bins, error)[0] / len(p)
    gap = gaps.sum(axis=0)
    return {
        "log_loss": _ratio(-races.sum(np.log(np.abs(1 - won - _inside(p)))), races.sizes),
        "brier": _ratio(races.sum(error**2), races.sizes),
        "ece": BinnedError(float(np.abs(gap).sum()), gaps - np.outer(races.sizes / len(p), gap)),
    }


def chance_ece(p: Floats, races: Races, *, bins: int) -> float:
    """The mean ECE if `p` were the truth: one winner in a race that sums to 1, and independent horses otherwise."""
    mass, squares = _by_race_and_bin(p, races, bins, p, p * p)
    is_whole = np.abs(races.sum(p) - 1) < 1e-6
    variance = (mass - np.where(is_whole[:, None], mass**2, squares)).sum(axis=0)
    return float(np.sqrt(2 / np.pi * np.maximum(variance, 0)).sum() / len(p))


def interval_rows(measures: dict[str, dict[str, Measure]], by_chance: dict[str, float]) -> Iterator[dict[str, Any]]:
    """The rows of `metric_intervals`, from each probability's measures and chance ECE. With p_win, its change too."""
    change = {metric: after - measures["p_raw"][metric] for metric, after in measures.get("p_win", {}).items()}
    for probability, by_metric in (measures | {CHANGE: change}).items():
        for metric, own in by_metric.items():
            low, high = own.interval()
            if probability != CHANGE:
                low, high = np.clip([low, high], 0, math.inf if metric.endswith("loss") else 1).tolist()
            row = {"probability": probability, "metric": metric, "n_races": len(own.terms), "value": own.value}
            chance = by_chance.get(probability, math.nan) if metric == "ece" else math.nan
            yield row | {"ci_low": low, "ci_high": high, "by_chance": chance}


def _inside(p: Floats) -> Floats:
    return np.clip(p, 1e-15, 1 - 1e-15)


def _ratio(totals: Floats, counts: np.ndarray) -> Measure:
    value = totals.sum() / counts.sum()
    return Measure(float(value), (totals - value * counts) / counts.sum())


def _by_race_and_bin(p: Floats, races: Races, bins: int, *columns: Floats) -> list[np.ndarray]:
    cell = uniform_bin(p, bins)
    cell += races.to_rows(np.arange(len(races)) * bins)
    return [np.bincount(cell, values, len(races) * bins).reshape(-1, bins) for values in columns]


def _auc(p: Floats, won: Flags, races: Races) -> Measure:
    """From each horse's share of the other side that it is rightly ordered against (DeLong's placements)."""
    order = np.argsort(p)
    ranked, winners = p[order], np.flatnonzero(won[order])
    n_winners, n_losers = len(winners), len(p) - len(winners)
    first, end = (np.searchsorted(ranked, ranked[winners], side) for side in ("left", "right"))
    # Going up the ranking, half of a winner is passed where its ties start, and the other half where they end.
    steps = np.diff(np.sort(np.concatenate([first, end])), prepend=0, append=len(p))
    winners_below = np.repeat(np.arange(len(steps)) / 2, steps)
    losers_below = ((first + end) / 2 - winners_below[winners]) / n_losers
    auc = float(losers_below.mean())
    terms = np.empty(len(p))
    terms[order] = (1 - auc - winners_below / n_winners) / n_losers
    terms[order[winners]] = (losers_below - auc) / n_winners
    return Measure(auc, races.sum(terms))
