"""Naming what is wrong with probabilities, from fine bins of them.

The error in log odds is split into a shift, a tilt and a bend. The largest that is both clear and big enough to
matter names the pattern, so no two patterns overlap.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from calib.numerics import priors, thresholds
from calib.numerics.core.probabilities import clipped_logit, expit
from calib.numerics.core.races import Floats
from calib.numerics.core.regression import logistic_loss
from calib.numerics.thresholds import BEND_WEIGHT, DIAGNOSIS_LEVEL, MAX_SHIFT_ERROR, MIN_FAULT_SIZE, Z_95

BINS_PER_LOG_ODDS = 16
TOO_FEW, SOUND, REVERSED = "too few races", "well calibrated", "reversed"

_USUAL_CAUSE = {
    "overconfident": "overfitting",
    "underconfident": "regularisation",
    "sigmoid distortion": "loss function",
}
_CONVERSION = {"score": "score scale", "top3": "top-3 conversion"}


@dataclass(frozen=True)
class Estimate:
    """A value and its standard error."""

    value: float
    error: float

    def p_value(self, null: float = 0.0) -> float:
        """Of a two-sided Wald test."""
        return 2 * NormalDist().cdf(-abs(self.value - null) / self.error)

    def columns(self, name: str) -> dict[str, float]:
        """The value and its 95% interval."""
        margin = Z_95 * self.error
        return {name: self.value, f"{name}_low": self.value - margin, f"{name}_high": self.value + margin}


@dataclass(frozen=True)
class Shape:
    """The logistic regression of outcomes on log odds (Cox's), and what it leaves. See the table `diagnoses`."""

    slope: Estimate
    intercept: Estimate
    shift: Estimate
    tilt: float
    curvature: float
    curvature_p_value: float

    def pattern(self) -> str:
        """The code of the largest fault that is both significant and big enough to matter."""
        sizes = {}
        is_tilted = self.slope.p_value(1) < DIAGNOSIS_LEVEL and self.tilt >= MIN_FAULT_SIZE
        if is_tilted:
            sizes["overconfident" if self.slope.value < 1 else "underconfident"] = self.tilt
        if self.shift.p_value() < DIAGNOSIS_LEVEL:
            # A tilt about 0.5 also moves the typical horse. "Throughout" is only what holds at both points.
            at_evens = self.intercept.value * np.sign(self.shift.value) if is_tilted else math.inf
            sizes["too high" if self.shift.value < 0 else "too low"] = min(abs(self.shift.value), at_evens)
        if self.curvature_p_value < DIAGNOSIS_LEVEL and self.curvature >= MIN_FAULT_SIZE:
            sizes["sigmoid distortion"] = BEND_WEIGHT * self.curvature
        if max(sizes.values(), default=0) >= MIN_FAULT_SIZE:
            return max(sizes, key=sizes.__getitem__)
        return SOUND if self.shift.error <= MAX_SHIFT_ERROR else TOO_FEW

    def columns(self) -> dict[str, float]:
        """As in `diagnoses`."""
        columns: dict[str, float] = {}
        for name, part in vars(self).items():
            columns |= part.columns(name) if isinstance(part, Estimate) else {name: part}
        return columns


def fine_bins(p: Floats, won: Floats) -> tuple[Floats, Floats, Floats]:
    """The arguments of `fit_shape`, from one value per horse."""
    log_odds = clipped_logit(p)
    index = ((log_odds - log_odds.min()) * BINS_PER_LOG_ODDS).astype(int)
    sums = np.array([np.bincount(index, weights) for weights in (None, won, p)])
    n, hits, total_p = sums[:, sums[0] > 0]
    return n, hits, total_p


def fit_shape(n: Floats, hits: Floats, total_p: Floats) -> Shape:
    """Fit to bins of `n` horses.

    With one winner a race, a sum of a(won - p) has the variance Σpa² - (Σpa)² in each race. Bins cannot give the
    second term, so errors rest on the first: an upper bound. Taking horses as independent would understate them.
    """
    x = clipped_logit(total_p / n)
    line = np.array([np.ones_like(x), x])
    prior = priors.CALIBRATION_LINE
    posterior = prior.updated(prior.evidence(logistic_loss(hits, line, n=n), tolerance=1e-6))
    intercept, slope = posterior.mode.tolist()
    p = expit(posterior.mode @ line)
    covariance = posterior.covariance @ ((line * n * p) @ line.T + prior.precision) @ posterior.covariance
    weight = n * p * (1 - p)
    center = float(np.average(x, weights=weight))
    spread = math.sqrt(np.average((x - center) ** 2, weights=weight))
    typical = np.array([1, center])

    # A score test for a bow and an S together. Clipping keeps a few extreme predictions from steering it.
    z = np.clip((x - center) / max(spread, 1e-9), -2.5, 2.5)
    root = np.sqrt(weight)
    basis, scales = np.linalg.qr((np.array([*line, z**2, z**3]) * root).T)
    bends = basis[:, (np.arange(len(scales)) >= 2) & (np.abs(np.diag(scales)) > 1e-6)].T
    score, noise = bends @ ((hits - n * p) / root), (bends / (1 - p)) @ bends.T

    return Shape(
        slope=Estimate(slope, math.sqrt(covariance[1, 1])),
        intercept=Estimate(intercept, math.sqrt(covariance[0, 0])),
        shift=Estimate(intercept + (slope - 1) * center, math.sqrt(typical @ covariance @ typical)),
        tilt=abs(slope - 1) * spread,
        curvature=math.sqrt(max(score @ score - np.trace(noise), 0) / weight.sum()),
        curvature_p_value=math.exp(-score @ np.linalg.solve(noise, score) / 2),
    )


def likely_cause(pattern: str, kind: str, race_sum: float) -> str | None:
    """The code of what most often gives `pattern`, for this kind of output and this mean sum over a race."""
    if pattern in (SOUND, TOO_FEW):
        return None
    if kind in _CONVERSION:
        return _CONVERSION[kind]
    if thresholds.TOP3_RACE_SUMS[0] < race_sum < thresholds.TOP3_RACE_SUMS[1]:
        return "top-3 as win"
    if race_sum > (thresholds.WEIGHTED_RACE_SUM if pattern == "too high" else thresholds.SURELY_WEIGHTED_RACE_SUM):
        return "class weights"
    return _USUAL_CAUSE.get(pattern, "base rate")
