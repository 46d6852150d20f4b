"""The CORP reliability curve and Brier decomposition (Dimitriadis, Gneiting and Jordan, PNAS 2021)."""

from dataclasses import dataclass

import numpy as np

from calib.numerics.core.races import Floats


@dataclass(frozen=True)
class Corp:
    """brier = miscalibration - discrimination + uncertainty. `curve` has the columns of `corp_curves`."""

    brier: float
    miscalibration: float
    discrimination: float
    uncertainty: float
    curve: dict[str, np.ndarray]


def decompose(p: Floats, won: Floats) -> Corp:
    """Recalibrate by isotonic regression. Miscalibration is what that takes off the Brier score, and discrimination
    how far the recalibrated forecast beats the base rate.
    """
    from scipy.optimize import isotonic_regression  # It takes a third of a second to import.

    values, counts = np.unique(p, return_counts=True)  # Equal forecasts must share a step.
    hits = np.bincount(np.searchsorted(values, np.sort(p[won > 0])), minlength=len(values))
    fit = isotonic_regression(hits / counts, weights=counts)
    starts, ends = fit.blocks[:-1], fit.blocks[1:] - 1
    rate = fit.x[starts]
    brier = float(np.mean((p - won) ** 2))
    recalibrated = float(fit.weights @ (rate * (1 - rate))) / len(p)
    uncertainty = float(won.mean() * (1 - won.mean()))
    curve = {"p_low": values[starts], "p_high": values[ends], "count": fit.weights.astype(int), "actual_rate": rate}
    return Corp(brier, brier - recalibrated, uncertainty - recalibrated, uncertainty, curve)
