"""Platt scaling and isotonic regression, through scikit-learn. They see single horses, not races."""

import numpy as np

from calib.numerics.calibrators.curves import Parameters
from calib.numerics.calibrators.selection import Reason, Selection
from calib.numerics.core.probabilities import clipped, clipped_logit, expit
from calib.numerics.core.races import Flags, Floats
from calib.numerics.thresholds import ISOTONIC_FROM_ROWS

TEXTBOOK = ("platt", "isotonic", "by_size")


def fit(p: Floats, won: Flags, method: str) -> tuple[Selection, Parameters]:
    """Platt: unregularised logistic regression on the clipped logit. Isotonic: pool adjacent violators."""
    # scikit-learn takes a second to import, and the default method does not need it.
    from sklearn.isotonic import IsotonicRegression
    from sklearn.linear_model import LogisticRegression

    selection = Selection(method, Reason.NAMED)
    if method == "by_size":
        selection = Selection("isotonic" if len(p) >= ISOTONIC_FROM_ROWS else "platt", Reason.BY_SIZE, {"rows": len(p)})
    if selection.method == "isotonic":
        steps = IsotonicRegression(out_of_bounds="clip").fit(p, won)
        return selection, {"x": steps.X_thresholds_.tolist(), "y": steps.y_thresholds_.tolist()}
    line = LogisticRegression(C=np.inf, tol=1e-9, max_iter=1000).fit(clipped_logit(p)[:, None], won)
    return selection, {"slope": float(line.coef_[0, 0]), "intercept": float(line.intercept_[0])}


def apply(p: Floats, method: str, parameters: Parameters) -> Floats:
    """Platt: expit(intercept + slope × logit p). Isotonic: linear between its steps, and flat outside them."""
    if method == "platt":
        return expit(parameters["intercept"] + parameters["slope"] * clipped_logit(p))
    return clipped(np.interp(p, parameters["x"], parameters["y"]))
