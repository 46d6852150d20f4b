"""Linear splines whose coefficients are their slopes, so that a floor on them keeps the curve rising."""

import numpy as np

from calib.numerics.core.races import Floats


def ramps(x: Floats, knots: Floats) -> Floats:
    """The basis: x clipped to each piece (below, between and above the knots), less that piece's first knot.

    >>> ramps(np.array([-1.0, 0.5, 3.0]), np.array([0.0, 1.0])).tolist()
    [[-1.0, 0.0, 0.0], [0.0, 0.5, 1.0], [0.0, 0.0, 2.0]]
    """
    edges = np.concatenate([[-np.inf], knots, [np.inf]])[:, None]
    basis = x.clip(edges[:-1], edges[1:])
    basis -= np.maximum(edges[:-1], knots[0])
    return basis


def ramp_centers(knots: Floats) -> Floats:
    """The middle of each piece; for the two open ones, 1 beyond their knot."""
    return np.concatenate([[knots[0] - 1], (knots[1:] + knots[:-1]) / 2, [knots[-1] + 1]])


def smooth_covariance(centers: Floats, *, deviation: float, reach: float) -> Floats:
    """A Matérn 3/2 kernel, deviation² (1 + d) exp(-d) with d = distance / reach: nearby slopes move together."""
    gap = np.abs(centers[:, None] - centers) / reach
    return deviation**2 * (1 + gap) * np.exp(-gap)
