"""The CORP reliability curve and Brier decomposition (Dimitriadis, Gneiting and Jordan, PNAS 2021)."""

from dataclasses import dataclass

import numpy as np

from calib.numerics.core.races import Flags, Floats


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
    curve = isotonic_steps(p, won > 0)
    rate = curve["actual_rate"]
    brier = float(np.mean((p - won) ** 2))
    recalibrated = float(curve["count"] @ (rate * (1 - rate))) / len(p)
    uncertainty = float(won.mean() * (1 - won.mean()))
    return Corp(brier, brier - recalibrated, uncertainty - recalibrated, uncertainty, curve)


def isotonic_steps(p: Floats, won: Flags) -> dict[str, np.ndarray]:
    """The steps of the rising curve that is nearest to the outcomes, with the columns of `corp_curves`."""
    from scipy.optimize import isotonic_regression  # It takes a third of a second to import.

    values, counts = np.unique(p, return_counts=True)  # Equal forecasts must share a step.
    hits = np.bincount(np.searchsorted(values, np.sort(p[won])), minlength=len(values))
    fit = isotonic_regression(hits / counts, weights=counts)
    starts, ends = fit.blocks[:-1], fit.blocks[1:] - 1
    return {
        "p_low": values[starts],
        "p_high": values[ends],
        "count": fit.weights.astype(int),
        "actual_rate": fit.x[starts],
    }
