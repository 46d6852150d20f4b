"""A softmax within the race, fitted to the winners (conditional logit)."""

import numpy as np

from calib.numerics.belief import Belief
from calib.numerics.races import Floats, Races

# Per race. A quadratic taken this close to the optimum errs far less than the results' own noise.
TOLERANCE = 0.01


class Softmax:
    """log p = offset + θ·features, less whatever makes each race sum to one. Features have a row per parameter."""

    def __init__(self, belief: Belief, races: Races, features: Floats, offset: Floats | float = 0.0) -> None:
        self.belief, self.races, self.features, self.offset = belief, races, features, offset
        self.log_p = self.log_p_at(belief.best)

    def log_p_variance(self) -> Floats:
        return self.belief.variance_of(self.races.centered(self.features, np.exp(self.log_p)))

    def evidence(self, wins: Floats, *, tolerance: float = TOLERANCE) -> Floats:
        """What these results add to the belief. A race whose `wins` are all zero adds nothing."""
        weight = self.races.total(wins)

        def loss(theta: Floats) -> tuple[float, Floats, Floats]:
            log_p = self.log_p if theta is self.belief.best else self.log_p_at(theta)
            p = np.exp(log_p)
            centered = self.races.centered(self.features, p)
            return -float(wins @ log_p), -(centered @ wins), (centered * (weight * p)) @ centered.T

        return self.belief.evidence(loss, tolerance=tolerance * wins.sum())

    def log_p_at(self, theta: Floats) -> Floats:
        return self.races.log_softmax(self.offset + theta @ self.features)


def ramps(x: Floats, knots: Floats) -> Floats:
    """The basis of a linear spline whose coefficients are its slopes: below, between and above the knots."""
    low, high = np.append(-np.inf, knots), np.append(knots, np.inf)
    return np.minimum(np.maximum(x, low[:, None]), high[:, None]) - np.append(knots[0], knots)[:, None]


def ramp_centers(knots: Floats) -> Floats:
    return np.concatenate([[knots[0] - 1], (knots[1:] + knots[:-1]) / 2, [knots[-1] + 1]])


def smooth_covariance(centers: Floats, *, deviation: float, reach: float) -> Floats:
    """A prior for slopes under which neighbours within about `reach` move together."""
    gap = np.abs(centers[:, None] - centers) / reach
    return deviation**2 * (1 + gap) * np.exp(-gap)
