"""Naming what is wrong with probabilities, from fine bins of them.

The error in log odds is split into a shift, a tilt and a bend. The largest that is both clear and big enough to
matter names the pattern, so no two patterns overlap.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from calib.numerics.belief import Belief
from calib.numerics.methods import CLIP
from calib.numerics.races import Floats

Z_95 = 1.96
LEVEL = 0.01  # Of each of the three tests.
MIN_ERROR = 0.05  # In log odds: about 5% of a horse's chance.
BEND_WEIGHT = 2  # The straight line absorbs much of an S, while a true tilt or shift leaves almost no bend.
MIN_RACES = 100
MAX_NOISE = 0.05  # The standard error above which finding no fault does not clear a model.
BINS_PER_LOG_ODDS = 16
TOO_FEW, SOUND = "too few races", "well calibrated"


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float

    def p_value(self, null: float = 0.0) -> float:
        return 2 * NormalDist().cdf(-abs(self.value - null) / self.error)

    def columns(self, name: str) -> dict[str, float]:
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
        sizes = {}
        is_tilted = self.slope.p_value(1) < LEVEL and self.tilt >= MIN_ERROR
        if is_tilted:
            sizes["overconfident" if self.slope.value < 1 else "underconfident"] = self.tilt
        if self.shift.p_value() < LEVEL:
            # A tilt about 0.5 also moves the typical horse. "Throughout" is only what holds at both points.
            at_evens = self.intercept.value * np.sign(self.shift.value) if is_tilted else math.inf
            sizes["too high" if self.shift.value < 0 else "too low"] = min(abs(self.shift.value), at_evens)
        if self.curvature_p_value < LEVEL and self.curvature >= MIN_ERROR:
            sizes["sigmoid distortion"] = BEND_WEIGHT * self.curvature
        if max(sizes.values(), default=0) >= MIN_ERROR:
            return max(sizes, key=sizes.__getitem__)
        return SOUND if self.shift.error <= MAX_NOISE else TOO_FEW

    def columns(self) -> dict[str, float]:
        columns: dict[str, float] = {}
        for name, part in vars(self).items():
            columns |= part.columns(name) if isinstance(part, Estimate) else {name: part}
        return columns


def fine_bins(p: Floats, won: Floats) -> tuple[Floats, Floats, Floats]:
    """The arguments of `fit_shape`, from one value per horse."""
    log_odds = _logit(p)
    index = ((log_odds - log_odds.min()) * BINS_PER_LOG_ODDS).astype(int)
    sums = np.array([np.bincount(index, weights) for weights in (None, won, p)])
    n, hits, total_p = sums[:, sums[0] > 0]
    return n, hits, total_p


def fit_shape(n: Floats, hits: Floats, total_p: Floats) -> Shape:
    """Fit to bins of `n` horses.

    With one winner a race, a sum of a(won - p) has the variance Σpa² - (Σpa)² in each race. Bins cannot give the
    second term, so errors rest on the first: an upper bound. Taking horses as independent would understate them.
    """
    x = _logit(total_p / n)
    line = np.array([np.ones_like(x), x])

    def loss(theta: Floats) -> tuple[float, Floats, Floats]:
        log_odds = theta @ line
        log_q = -np.logaddexp(0, log_odds)
        p = -np.expm1(log_q)
        return -float(hits @ log_odds + n @ log_q), line @ (n * p - hits), (line * n * p * np.exp(log_q)) @ line.T

    prior = Belief.no_effect(10, 10)  # Only keeps constant or perfect predictions finite.
    belief = prior.given(prior.evidence(loss, tolerance=1e-6))
    intercept, slope = belief.best.tolist()
    p = np.clip(np.exp(-np.logaddexp(0, -belief.best @ line)), CLIP, 1 - CLIP)
    covariance = belief.covariance @ ((line * n * p) @ line.T + prior.precision) @ belief.covariance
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


def _logit(p: Floats) -> Floats:
    p = np.clip(p, CLIP, 1 - CLIP)
    return np.log(p / (1 - p))
