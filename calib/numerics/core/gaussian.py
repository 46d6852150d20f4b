"""Gaussian posteriors whose evidence adds up (Laplace's approximation, in information form).

Near its optimum a loss is a quadratic, ½θ'Hθ - b'θ, stored as the matrix [H | b]. The quadratics of separate
races add. So a window of history is fitted by summing small matrices, and each race is read only once.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from calib.numerics.core.races import Floats

Loss = Callable[[Floats], tuple[float, Floats, Floats]]  # Parameters to value, gradient and Hessian.

MAX_STEPS = 50
MAX_HALVINGS = 30


def quadratic(theta: Floats, gradient: Floats, hessian: Floats) -> Floats:
    """[H | Hθ - gradient]: the second-order expansion of a loss about θ."""
    return np.column_stack([hessian, hessian @ theta - gradient])


def rescaled(evidence: Floats, factors: Floats) -> Floats:
    """The same evidence, had each feature been multiplied by its factor f: H × ff' and b × f."""
    return evidence * np.outer(factors, np.append(factors, 1))


def along(evidence: Floats, start: Floats, direction: Floats) -> Floats:
    """The evidence on t, where θ = start + t × direction: [d'Hd | d'(b - H start)]."""
    hessian, information = evidence[:, :-1], evidence[:, -1]
    return np.array([[direction @ hessian @ direction, direction @ (information - hessian @ start)]])


class Gaussian:
    """A prior or posterior over parameters, none of which may fall below `floor`."""

    def __init__(self, quadratic: Floats, floor: Floats | float = -np.inf) -> None:
        self.quadratic = quadratic
        self.floor = floor
        self.precision, self.information = quadratic[:, :-1], quadratic[:, -1]

    @classmethod
    def prior(cls, mean: ArrayLike, covariance: Floats, floor: Floats | float = -np.inf) -> "Gaussian":
        """H = covariance⁻¹ and b = H mean."""
        precision = np.linalg.inv(covariance)
        return cls(np.column_stack([precision, precision @ np.asarray(mean)]), floor)

    @classmethod
    def centered(cls, *deviations: float) -> "Gaussian":
        """Independent parameters, each zero give or take its standard deviation."""
        return cls.prior(np.zeros(len(deviations)), np.diag(np.square(deviations)))

    def no_evidence(self) -> Floats:
        """The quadratic of no races: zeros."""
        return np.zeros(self.quadratic.shape)

    def updated(self, evidence: Floats) -> "Gaussian":
        """Bayes' rule: the quadratics add."""
        return Gaussian(self.quadratic + evidence, self.floor)

    @cached_property
    def covariance(self) -> Floats:
        """H⁻¹."""
        return np.asarray(np.linalg.inv(self.precision), np.float64)

    @cached_property
    def mode(self) -> Floats:
        """H⁻¹b or, where that breaks the floor, the bounded optimum by Murty's least-index pivoting.

        Importing SciPy's solver would outlast a night's fits.
        """
        theta = self.covariance @ self.information
        is_held = theta < self.floor
        if not is_held.any():
            return theta
        for _ in range(2 ** len(theta)):
            system = np.where(is_held[:, None], np.eye(len(theta)), self.precision)
            target = np.where(is_held, self.floor, self.information)
            theta = np.where(is_held, self.floor, np.linalg.solve(system, target))
            is_wrong = np.where(is_held, self.precision @ theta - self.information < -1e-7, theta < self.floor)
            if not is_wrong.any():
                return theta
            is_held[is_wrong.argmax()] ^= True
        raise ArithmeticError("a fit found no optimum within its bounds")

    def spike_and_slab_mean(self, slab: "Gaussian", odds_against: float) -> Floats:
        """The mode times the chance of any effect: mode / (1 + odds_against / B).

        This posterior grew from `slab`, which is centred on zero. B is the Bayes factor of the slab against no
        effect, exp(mode'b / 2) √(|H of the slab| / |H|).
        """
        narrowing = np.linalg.slogdet(self.precision)[1] - np.linalg.slogdet(slab.precision)[1]
        return self.mode / (1 + odds_against * np.exp((narrowing - self.mode @ self.information) / 2))

    def variance_of(self, gradient: Floats) -> Floats:
        """The delta method, g'H⁻¹g, for each column g of `gradient`."""
        return ((self.covariance @ gradient) * gradient).sum(axis=0)

    def evidence(self, loss: Loss, *, tolerance: float) -> Floats:
        """The quadratic of `loss` at the joint optimum, found by Newton's method with a line search.

        It stops once a further step would change `loss` by less than `tolerance` through its curvature.
        """
        theta = self.mode
        value, gradient, hessian = loss(theta)
        for _ in range(MAX_STEPS):
            evidence = quadratic(theta, gradient, hessian)
            step = self.updated(evidence).mode - theta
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
        return float(theta @ (self.precision @ theta / 2 - self.information))
