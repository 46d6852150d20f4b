"""Platt scaling and isotonic regression. They see single horses, not races."""

import numpy as np

from calib.numerics.calibrators.curves import Parameters
from calib.numerics.calibrators.selection import Reason, Selection
from calib.numerics.core.gaussian import Gaussian
from calib.numerics.core.probabilities import clipped, clipped_logit, expit
from calib.numerics.core.races import Flags, Floats
from calib.numerics.core.regression import logistic_loss
from calib.numerics.evaluation.corp import isotonic_steps
from calib.numerics.evaluation.diagnosis import fine_bins
from calib.numerics.thresholds import ISOTONIC_FROM_ROWS

TEXTBOOK = ("platt", "isotonic", "by_size")


def fit(p: Floats, won: Flags, method: str) -> tuple[Selection, Parameters]:
    """Platt: unregularised logistic regression on the clipped logit. Isotonic: pool adjacent violators."""
    selection = Selection(method, Reason.NAMED)
    if method == "by_size":
        selection = Selection("isotonic" if len(p) >= ISOTONIC_FROM_ROWS else "platt", Reason.BY_SIZE, {"rows": len(p)})
    if selection.method == "isotonic":
        steps = isotonic_steps(p, won)
        x, first = np.unique([steps["p_low"], steps["p_high"]], return_index=True)
        return selection, {"x": x.tolist(), "y": np.tile(steps["actual_rate"], 2)[first].tolist()}
    n, hits, total_p = fine_bins(p, won.astype(float))
    nearly = _line(total_p / n, hits, n, start=np.zeros(2))  # Bins are cheap, and leave the rows one step.
    intercept, slope = _line(p, won.astype(float), 1.0, start=nearly).tolist()
    return selection, {"slope": slope, "intercept": intercept}


def _line(p: Floats, hits: Floats, n: Floats | float, *, start: Floats) -> Floats:
    """The prior is flat but for keeping the line finite where the winners and losers do not overlap."""
    flat = Gaussian.prior(start, 1e9 * np.eye(2))
    loss = logistic_loss(hits, np.array([np.ones_like(p), clipped_logit(p)]), n=n)
    return flat.updated(flat.evidence(loss, tolerance=1e-6)).mode


def apply(p: Floats, method: str, parameters: Parameters) -> Floats:
    """Platt: expit(intercept + slope × logit p). Isotonic: linear between its steps, and flat outside them."""
    if method == "platt":
        return expit(parameters["intercept"] + parameters["slope"] * clipped_logit(p))
    return clipped(np.interp(p, parameters["x"], parameters["y"]))
