"""Generalised linear models, as losses for `Gaussian.evidence`. Features have a row per parameter."""

import numpy as np

from calib.numerics.core.gaussian import Loss
from calib.numerics.core.races import Floats


def gamma_loss(amount: Floats, features: Floats, offset: Floats, dispersion: float) -> Loss:
    """Σ(amount / μ + log μ) / dispersion, where log μ = offset + θ·features."""

    def loss(theta: Floats) -> tuple[float, Floats, Floats]:
        log_mean = offset + theta @ features
        ratio = amount / np.exp(log_mean)
        value = float((ratio + log_mean).sum())
        return value / dispersion, features @ (1 - ratio) / dispersion, (features * ratio) @ features.T / dispersion

    return loss


def logistic_loss(hits: Floats, features: Floats, offset: Floats | float = 0.0, n: Floats | float = 1.0) -> Loss:
    """-Σ(hits log p + (n - hits) log(1 - p)), where logit p = offset + θ·features."""

    def loss(theta: Floats) -> tuple[float, Floats, Floats]:
        log_odds = offset + theta @ features
        log_q = -np.logaddexp(0, log_odds)
        p = -np.expm1(log_q)
        value = -float(hits @ log_odds + (n * log_q).sum())
        return value, features @ (n * p - hits), (features * n * p * np.exp(log_q)) @ features.T

    return loss
