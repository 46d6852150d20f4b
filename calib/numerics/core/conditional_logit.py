"""A softmax within the race, fitted to the winners: the conditional logit of Bolton and Chapman (1986)."""

import numpy as np

from calib.numerics.core.gaussian import Gaussian
from calib.numerics.core.races import Floats, Races
from calib.numerics.thresholds import NEWTON_TOLERANCE


class ConditionalLogit:
    """log p = offset + θ·features, less whatever makes each race sum to one. Features have a row per parameter."""

    def __init__(self, posterior: Gaussian, races: Races, features: Floats, offset: Floats | float = 0.0) -> None:
        self.posterior, self.races, self.features, self.offset = posterior, races, features, offset
        self.log_p = self.log_p_at(posterior.mode)

    def log_p_at(self, theta: Floats) -> Floats:
        """log p with `theta` in place of the posterior's mode."""
        return self.races.log_softmax(self.offset + theta @ self.features)

    def log_p_variance(self) -> Floats:
        """The variance of each log p under the posterior, by the delta method."""
        return self.posterior.variance_of(self.races.centered(self.features, np.exp(self.log_p)))

    def squared_error_of(self, log_p: Floats) -> Floats:
        """The expected squared error of another estimate, if this fit is right: its variance plus their gap squared."""
        return self.log_p_variance() + (self.log_p - log_p) ** 2

    def evidence(self, wins: Floats, *, tolerance: float = NEWTON_TOLERANCE) -> Floats:
        """The quadratic of -Σ wins × log p. A race whose `wins` are all zero adds nothing."""

        def loss(theta: Floats) -> tuple[float, Floats, Floats]:
            log_p = self.log_p if theta is self.posterior.mode else self.log_p_at(theta)
            return winner_log_loss(self.races, log_p, self.features, wins)

        return self.posterior.evidence(loss, tolerance=tolerance * wins.sum())


def winner_log_loss(races: Races, log_p: Floats, features: Floats, wins: Floats) -> tuple[float, Floats, Floats]:
    """-Σ wins × log p, with its gradient and Hessian in the coefficients of `features`."""
    p = np.exp(log_p)
    centered = races.centered(features, p)
    return -float(wins @ log_p), -(centered @ wins), (centered * (races.total(wins) * p)) @ centered.T
