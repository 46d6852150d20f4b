"""The race-aware calibrators. Each is a strictly increasing curve of the prediction, under a softmax.

To add one, add it to `CURVES`: `auto` then tries it, and `method` accepts its name.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from calib.numerics import priors
from calib.numerics.core.conditional_logit import ConditionalLogit
from calib.numerics.core.gaussian import Gaussian
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.races import Floats
from calib.numerics.core.splines import ramps

Parameters = dict[str, Any]  # A fit as plain data, as in `fits.parameters`.

NORMALIZE = "normalize"


@dataclass(frozen=True)
class Curve:
    """log p = slopes·basis, normalised in the race. The basis is `transform` itself or, with `knots`, its ramps."""

    transform: Callable[[Predictions], Floats]
    prior: Gaussian
    knots: Floats | None = None

    def basis(self, predictions: Predictions) -> Floats:
        """A row per slope."""
        x = self.transform(predictions)
        return np.atleast_2d(x) if self.knots is None else ramps(x, self.knots)

    def on(self, predictions: Predictions, evidence: Floats) -> ConditionalLogit:
        """The curve for these predictions, as fitted on `evidence`."""
        posterior = self.prior.updated(evidence)
        return ConditionalLogit(posterior, predictions.races, self.basis(predictions), predictions.offset)


CURVES = {
    "softmax_log": Curve(lambda predictions: predictions.log_p, priors.LOG_SLOPE),
    "softmax_logit": Curve(lambda predictions: predictions.logit, priors.LOGIT_SLOPE),
    "softmax_spline": Curve(lambda predictions: predictions.logit, priors.SPLINE_SLOPES, priors.SPLINE_KNOTS),
}
RACE_AWARE = (NORMALIZE, *CURVES)


def to_parameters(method: str, slopes: list[float], scale: float) -> Parameters:
    """All that `log_p` needs to repeat a fit."""
    knots = None if method == NORMALIZE else CURVES[method].knots
    return {"slopes": slopes, "score_scale": scale} | ({} if knots is None else {"knots": knots.tolist()})


def log_p(predictions: Predictions, method: str, parameters: Parameters) -> Floats:
    """Apply a stored fit, with its own scale and knots."""
    predictions = replace(predictions, scale=parameters["score_scale"])
    if method == NORMALIZE:
        return normalized_log_p(predictions)
    curve = CURVES[method]
    if curve.knots is not None:
        curve = replace(curve, knots=np.array(parameters["knots"], dtype=float))
    return predictions.races.log_softmax(predictions.offset + np.array(parameters["slopes"]) @ curve.basis(predictions))


def normalized_log_p(predictions: Predictions) -> Floats:
    """log(p / Σp) over the race's predicted horses."""
    return predictions.races.log_softmax(predictions.offset + predictions.log_p)
