"""What is believed before any race is seen. Each says where it comes from, as in `thresholds.py`."""

import numpy as np

from calib.numerics.core.gaussian import Gaussian
from calib.numerics.core.races import Floats
from calib.numerics.core.splines import ramp_centers, smooth_covariance
from calib.numerics.thresholds import MIN_SLOPE

# --- Calibrators


def _spline_slopes() -> Gaussian:
    centers = ramp_centers(SPLINE_KNOTS)
    p = 1 / (1 + np.exp(-centers))
    covariance = 0.3**2 * np.outer(1 - p, 1 - p) + 0.6**2 * np.outer(p, p)
    return Gaussian.prior(1 - p, covariance + smooth_covariance(centers, deviation=0.08, reach=1.5), MIN_SLOPE)


# Judged: centred on no change.
LOG_SLOPE = Gaussian.prior([1.0], np.array([[0.3**2]]), MIN_SLOPE)
# Judged: wide, so as to be quick to mend a model that is far off.
LOGIT_SLOPE = Gaussian.prior([1.0], np.array([[1.5**2]]), MIN_SLOPE)
# Judged: knots on the logit scale. The slopes start at log p, which is no change. They move easily toward a power
# of p or of the odds, and bend less so.
SPLINE_KNOTS = np.array([-9, -7, -5.5, -4.5, -3.5, -2.75, -2, -1.25, -0.5, 0.25, 1, 2])
SPLINE_SLOPES = _spline_slopes()
# Judged: the predicted horses' chance starts at their share of the market and, without odds, at the model's own total.
SHARE_WITH_ODDS = Gaussian.centered(0.5, 0.5, 0.2)
SHARE_WITHOUT_ODDS = Gaussian.prior([0, 1, 0], np.diag([1.0, 0.5, 0.5]) ** 2)

# --- Ensembles


def stack_weights(n_members: int) -> Gaussian:
    """Judged: equal shares of 1, as each member is calibrated. Their total is far surer than any one share."""
    mean = np.full((n_members, n_members), 1 / n_members)
    covariance = 0.3**2 * (np.eye(n_members) - mean) + 0.2**2 * mean / n_members
    return Gaussian.prior(mean[0], covariance, floor=0)


def member_weights(n_members: int) -> Gaussian:
    """Judged: beside the odds, each member starts as a single model does, at zero and never below."""
    return Gaussian.prior(np.zeros(n_members), 0.5**2 * np.eye(n_members), floor=0)


# --- The market


def _bias_slopes(tilt: float) -> Gaussian:
    centers, leeway = ramp_centers(BIAS_KNOTS), np.array([0.4, 0.25, 0.08, 0.025, 0.025, 0.025, 0.025])
    covariance = np.outer(leeway, leeway) * smooth_covariance(centers, deviation=1, reach=1) + tilt**2
    return Gaussian.prior(np.ones(len(centers)), covariance, floor=np.where(centers < -3.5, 1, 0.2))


# Judged: knots in log probability. Long shots are over-bet or fair: a few lucky winners must not make all of them
# look like bargains. Markets differ, so all slopes may also be off together.
BIAS_KNOTS = np.array([-5.5, -4.5, -3.5, -2.5, -1.5, -0.9])
BIAS_SLOPES = _bias_slopes(tilt=0.03)
# Judged: for the interval only, they may be further off.
WIDE_BIAS_SLOPES = _bias_slopes(tilt=0.1)
# Judged: a typical horse, at about 12 to 1. Features are centred on it.
TYPICAL_LOG_P = -2.5


def _blend_weights() -> Gaussian:
    covariance = np.diag([0.5, 0.5, 0.4, 0.4, 0.15]) ** 2
    covariance[0, 1] = covariance[1, 0] = 0.93 * covariance[0, 0]
    return Gaussian.prior(np.zeros(5), covariance, floor=np.array([0, 0, -np.inf, 0, -np.inf]))


# Judged: the model's weight for favourites and for long shots, never negative, as its dislike is no reason to bet.
# Then, for its picks as a group: their level, the weight of their total, and that of their price.
BLEND_WEIGHTS = _blend_weights()
# Judged: the typical horse takes this much of the favourites' weight, and it changes over this span of log p.
TYPICAL_FAVOUR = 0.6
FAVOUR_SPAN = 5
# Judged: most things add nothing to final odds.
ODDS_AGAINST_AN_EFFECT = 4

# --- Late money

# Judged: half of an edge lasts from just before the post, and half of that from this many minutes out. In the study
# `late_moves`, more than that was left for a model that sees no odds, and nothing for one that sees late ones.
LASTING_SHARE = 0.5
LASTING_SHARE_HALVED_AT = 720
# Judged: of a starter's expected return. Set high, as the starters of one race are not independent.
RETURN_DISPERSION = 0.25
# Judged: what the late move adds to the blend on final odds.
LATE_MOVE_EFFECT = Gaussian.centered(0.5)
# Judged: what the edge, the disagreement and the price add to the blend on an earlier price.
EARLY_EFFECTS = Gaussian.centered(0.6, 0.2, 0.1)
# Judged: corrections to the default return, for the edge, its decay with age, the level, the bias, the price, the
# book and the race's mean edge.
RETURN_EFFECTS = Gaussian.centered(0.2, 0.4, 0.03, 0.4, 0.02, 0.7, 0.2)
# Measured: in log ev. With it the interval covers the truth at its nominal rate in the study `planted`.
LATE_MONEY_MISFIT = 0.008

# --- The finishing order


def _position_curve(knots: Floats, power: float, leeway: list[float]) -> Gaussian:
    centers = ramp_centers(knots)
    covariance = np.diag([*np.zeros(len(centers)), 0.08, 0.025]) ** 2
    covariance[:-2, :-2] = np.outer(leeway, leeway) * smooth_covariance(centers, deviation=1, reach=1.5) + 0.1**2
    floor = np.append(np.where(centers < -4.5, power, MIN_SLOPE), [-0.2, 0])
    return Gaussian.prior([*[power] * len(centers), 0, 0.015], covariance, floor)


# Judged: near Lo and Bacon-Shone's powers of the win probability for second and third.
POSITION_POWERS = (0.8, 0.7)
# Judged: a curve for each starts there, and may bend most among the long shots: only against them, as for the win odds.
# Then come its change with the entropy of the race's win probabilities beyond a typical one, and the tie to the horse
# ahead, which starts slight.
POSITION_KNOTS = np.array([-6, -5.25, -4.5, -3.5, -2.5, -1.5, -0.9])
POSITION_CURVES = [
    _position_curve(POSITION_KNOTS, power, [0.9, 0.6, 0.3, 0.12, 0.1, 0.1, 0.15, 0.2]) for power in POSITION_POWERS
]
# Measured: about that of JRA's races.
TYPICAL_ENTROPY = 2.0
# Judged: a model's edge counts for second and third as any chance of winning does, and its disagreement not at all.
POSITION_WEIGHTS = [Gaussian.prior([power, 0], np.diag([0.2, 0.05]) ** 2) for power in POSITION_POWERS]

# --- Exotic pools


def _exotic_slopes(tilt: float) -> Gaussian:
    slopes, covariance = _bias_slopes(tilt), np.zeros((len(BIAS_KNOTS) + 3,) * 2)
    covariance[:-2, :-2], covariance[-2:, -2:] = slopes.covariance, 0.2**2 * np.array([[1, 0.8], [0.8, 1]])
    return Gaussian.prior([*1.05 * slopes.mode, 0, 0], covariance, floor=np.append(slopes.floor, [0, 0]))


# Judged: an exotic pool starts with a slight long-shot bias. Then come the weights, for favourites and for long shots,
# of what the win odds say beyond it. They start at zero, as such a pool mostly knows more than the win pool.
EXOTIC_SLOPES = _exotic_slopes(tilt=0.05)
WIDE_EXOTIC_SLOPES = _exotic_slopes(tilt=0.12)
# Judged: corrections to the log payout of a price with a range, in its level and for the range's width.
RANGE_EFFECTS = Gaussian.centered(0.05, 0.2)

# --- Place

# Judged: a payout lies this far up its range, in logs. A range wider than 2 to 1 comes of an unlikely upset, and counts
# only that far. A missing high end is taken as 1.6 times the low.
PAYOUT_POSITION = 0.3
WIDE_PLACE_RANGE = np.log(2)
USUAL_PLACE_WIDTH = np.log(1.6)
# Judged: the squared coefficient of variation of a payout. Set high, as a race's payouts are not independent.
PAYOUT_DISPERSION = 0.2
# Judged: corrections to the log payout, in its level and for a missing high end, the range, its excess, the book, the
# win odds, each piece of the pool's log probability, and the edge.
PAYOUT_KNOTS = np.array([-1.6, -0.7])
PAYOUT_EFFECTS = Gaussian.centered(0.1, 0.1, 0.2, 0.2, 0.5, 0.4, 0.15, 0.15, 0.15, 0.3)
# Judged: corrections to the pool's logit, in its level and for the win odds, each piece of that logit, the edge and
# the disagreement.
PLACE_KNOTS = np.array([-1.4, 0.0])
PLACE_EFFECTS = Gaussian.centered(0.05, 0.25, 0.1, 0.1, 0.2, 0.6, 0.05)
# Judged: in log ev. No history brings two straight-line fits closer than this.
PLACE_MISFIT = 0.04

# --- Diagnosis

# Judged: so wide that it only keeps the line finite for constant or perfect predictions.
CALIBRATION_LINE = Gaussian.centered(10, 10)
