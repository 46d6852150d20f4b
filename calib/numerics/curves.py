"""The race-aware calibrators. Each is a strictly increasing curve of the prediction, under a softmax.

To add one, add it to `CURVES`: `auto` then tries it, and `method` accepts its name.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from calib.numerics.belief import Belief
from calib.numerics.opinion import Opinion
from calib.numerics.races import Floats
from calib.numerics.softmax import Softmax, ramp_centers, ramps, smooth_covariance

MIN_SLOPE = 0.02  # Above zero, so that no two horses are tied or swapped.
KNOTS = np.array([-9, -7, -5.5, -4.5, -3.5, -2.75, -2, -1.25, -0.5, 0.25, 1, 2])  # On the logit scale.


@dataclass(frozen=True)
class Curve:
    features: Callable[[Opinion], Floats]
    prior: Belief

    def on(self, opinion: Opinion, evidence: Floats | float = 0.0) -> Softmax:
        return Softmax(self.prior.given(evidence), opinion.races, self.features(opinion), opinion.offset)

    def log_p(self, opinion: Opinion, slopes: Floats) -> Floats:
        return opinion.races.log_softmax(opinion.offset + slopes @ self.features(opinion))


def _spline_prior() -> Belief:
    """Centred on log p, which is no change. It moves easily toward a power of p or of the odds, and bends less so."""
    centers = ramp_centers(KNOTS)
    p = 1 / (1 + np.exp(-centers))
    covariance = 0.3**2 * np.outer(1 - p, 1 - p) + 0.6**2 * np.outer(p, p)
    return Belief.prior(1 - p, covariance + smooth_covariance(centers, deviation=0.08, reach=1.5), MIN_SLOPE)


def _linear_prior(deviation: float) -> Belief:
    return Belief.prior([1.0], np.array([[deviation**2]]), MIN_SLOPE)


CURVES = {
    "softmax_log": Curve(lambda opinion: opinion.log_p[None], _linear_prior(0.3)),
    "softmax_logit": Curve(lambda opinion: opinion.logit[None], _linear_prior(1.5)),  # Quick to mend a model far off.
    "softmax_spline": Curve(lambda opinion: ramps(opinion.logit, KNOTS), _spline_prior()),
}
