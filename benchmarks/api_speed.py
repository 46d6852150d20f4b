"""The Python API beside other libraries, within one process. `benchmarks.speed` runs these."""

import timeit
from collections.abc import Callable
from datetime import datetime

import numpy as np
import pandas as pd
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

import calib
from benchmarks.timing import Timing, show
from calib.demo.world import make_world

FIELD = 14


def best(label: str, work: Callable[[], object], repeat: int = 5) -> Timing:
    """The quickest call, which leaves out the imports of the first."""
    return Timing(label, min(timeit.repeat(work, number=1, repeat=repeat)))


def races(n_races: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A prediction, an outcome and a race's number for each horse."""
    random = np.random.default_rng(0)
    strength = random.normal(size=(n_races, FIELD))
    noisy = 0.8 * strength + random.gumbel(size=strength.shape)
    p = np.exp(strength) / np.exp(strength).sum(axis=1, keepdims=True)
    return p.ravel(), (noisy == noisy.max(axis=1, keepdims=True)).ravel(), np.arange(n_races).repeat(FIELD)


def time_api() -> None:
    for n_races in (72, 30_000):
        _time_arrays(*races(n_races))
    world = make_world(72, now=datetime.now())
    frame = world.results.merge(world.predictions.query("model == 'sharp'")[["race_id", "horse_no", "value"]])
    show(best(f"expected_values, {len(frame):,} rows", lambda: calib.expected_values(frame, "value"), repeat=2))


def _time_arrays(p: np.ndarray, won: np.ndarray, race: np.ndarray) -> None:
    ids, log_odds = pd.Series(race).astype(str), np.log(p / (1 - p))[:, None]
    pairs = {
        "reliability": (
            lambda: calib.reliability(p, won),
            "calibration_curve",
            lambda: calibration_curve(won, p, n_bins=10),
        ),
        "metrics": (
            lambda: calib.metrics(p, won, ids),
            "Brier, log loss and AUC",
            lambda: [score(won, p) for score in (brier_score_loss, log_loss, roc_auc_score)],
        ),
        "Calibrator().fit": (
            lambda: calib.Calibrator().fit(p, won, ids),
            "LogisticRegression",
            lambda: LogisticRegression().fit(log_odds, won),
        ),
    }
    for label, (ours, yardstick, theirs) in pairs.items():
        show(best(f"{label}, {len(p):,} rows", ours), beside=best(f"scikit-learn's {yardstick}", theirs))


def time_softmax() -> None:
    from xlogit import MultinomialLogit

    p, won, race = races(70_000)
    horse, theirs, ours = np.arange(len(p)) % FIELD, MultinomialLogit(), calib.Calibrator("softmax_log")
    xlogit = best(
        "xlogit", lambda: theirs.fit(np.log(p)[:, None], won, ["log_p"], horse, race, verbose=0, skip_std_errs=True)
    )
    show(best("softmax_log, 70,000 races", lambda: ours.fit(p, won, race)), beside=xlogit)
    print(f"  slopes {ours.parameters_['slopes'][0]:.4f} and {theirs.coeff_[0]:.4f}")
