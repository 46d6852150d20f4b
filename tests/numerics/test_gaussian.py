import numpy as np
import pytest
from scipy.optimize import nnls

from calib.numerics.core.gaussian import Gaussian


def test_a_floor_gives_the_constrained_optimum():
    random = np.random.default_rng(0)
    for _ in range(200):
        design, target = random.normal(size=(15, 13)), random.normal(size=15)
        posterior = Gaussian(design.T @ np.column_stack([design, target]), floor=0)
        assert posterior.mode == pytest.approx(nnls(design, target)[0], abs=1e-6)


def test_the_line_search_converges_where_plain_newton_diverges():
    def log_cosh(theta):  # Newton's method overshoots further and further from 1.09 away.
        gap = theta[0] - 3
        return np.logaddexp(gap, -gap), np.tanh([gap]), np.array([[1 - np.tanh(gap) ** 2]])

    prior = Gaussian.centered(100)
    assert prior.updated(prior.evidence(log_cosh, tolerance=1e-12)).mode == pytest.approx([3], abs=1e-3)


def test_weak_evidence_of_an_effect_is_doubted_and_strong_evidence_is_not():
    prior = Gaussian.centered(0.3)
    weak, strong = (prior.updated(np.array([[400, 400 * effect]])) for effect in (0.05, 0.4))
    assert weak.spike_and_slab_mean(prior, 4) < 0.1 * weak.mode
    assert strong.spike_and_slab_mean(prior, 4) == pytest.approx(strong.mode)
