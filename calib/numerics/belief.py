"""Penalised fits whose evidence adds up.

Near its optimum a loss is a quadratic, ½θ'Hθ - b'θ, stored as the matrix [H | b]. The quadratics of separate
races add. So a window of history is fitted by summing small matrices, and each race is read only once.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from calib.numerics.races import Floats

Loss = Callable[[Floats], tuple[float, Floats, Floats]]  # Parameters to value, gradient and Hessian.

MAX_STEPS = 50
MAX_HALVINGS = 30
ODDS_AGAINST_AN_EFFECT = 4  # Most things add nothing to final odds.


class Belief:
    """A Gaussian over parameters, none of which may fall below `floor`."""

    def __init__(self, quadratic: Floats, floor: Floats | float = -np.inf) -> None:
        self.quadratic = quadratic
        self.floor = floor
        self.precision, self.pull = quadratic[:, :-1], quadratic[:, -1]

    @classmethod
    def prior(cls, mean: ArrayLike, covariance: Floats, floor: Floats | float = -np.inf) -> "Belief":
        precision = np.linalg.inv(covariance)
        return cls(np.column_stack([precision, precision @ np.asarray(mean)]), floor)

    @classmethod
    def no_effect(cls, *deviations: float) -> "Belief":
        """Independent parameters, each expected to be zero give or take its deviation."""
        return cls.prior(np.zeros(len(deviations)), np.diag(np.square(deviations)))

    def given(self, evidence: Floats | float) -> "Belief":
        return Belief(self.quadratic + evidence, self.floor)

    @cached_property
    def covariance(self) -> Floats:
        return np.asarray(np.linalg.inv(self.precision), np.float64)

    @cached_property
    def best(self) -> Floats:
        """The most likely parameters, by Murty's pivoting: importing SciPy's solver would outlast a night's fits."""
        theta = self.covariance @ self.pull
        is_held = theta < self.floor
        if not is_held.any():
            return theta
        for _ in range(2 ** len(theta)):
            system = np.where(is_held[:, None], np.eye(len(theta)), self.precision)
            theta = np.where(is_held, self.floor, np.linalg.solve(system, np.where(is_held, self.floor, self.pull)))
            is_wrong = np.where(is_held, self.precision @ theta - self.pull < -1e-7, theta < self.floor)
            if not is_wrong.any():
                return theta
            is_held[is_wrong.argmax()] ^= True
        raise ArithmeticError("a fit found no optimum within its bounds")

    def doubted(self, prior: "Belief") -> Floats:
        """`best`, times the chance that there is any effect. This grew from `prior`, which is centred on zero."""
        narrowing = np.linalg.slogdet(self.precision)[1] - np.linalg.slogdet(prior.precision)[1]
        return self.best / (1 + ODDS_AGAINST_AN_EFFECT * np.exp((narrowing - self.best @ self.pull) / 2))

    def variance_of(self, gradient: Floats) -> Floats:
        """The variance of a quantity on each row, from its gradient (one row per parameter)."""
        return ((self.covariance @ gradient) * gradient).sum(axis=0)

    def evidence(self, loss: Loss, *, tolerance: float) -> Floats:
        """The quadratic of `loss` at the joint optimum, found by Newton's method with a line search.

        It stops once a further step would change `loss` by less than `tolerance` through its curvature.
        """
        theta = self.best
        value, gradient, hessian = loss(theta)
        for _ in range(MAX_STEPS):
            evidence = np.column_stack([hessian, hessian @ theta - gradient])
            step = self.given(evidence).best - theta
            if step @ hessian @ step <= tolerance:
                return evidence
            before = value + self._penalty(theta)
            for _ in range(MAX_HALVINGS):
                value, gradient, hessian = loss(theta + step)
                if value + self._penalty(theta + step) <= before + 1e-12 * abs(before):
                    break
                step = step / 2
            theta = theta + step
        raise ArithmeticError(f"a fit did not converge in {MAX_STEPS} steps")

    def _penalty(self, theta: Floats) -> float:
        return float(theta @ (self.precision @ theta / 2 - self.pull))
