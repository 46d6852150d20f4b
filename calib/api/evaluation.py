"""The report's figures for a user's own arrays.

`p` holds probabilities, `y` is 1 for winners and else 0, and `groups` holds race ids, in any order.
"""

from typing import Any, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from calib.config.settings import Calibration
from calib.numerics.core.races import Floats, Races
from calib.numerics.evaluation.corp import Corp, decompose
from calib.numerics.evaluation.diagnosis import fine_bins
from calib.numerics.evaluation.metrics import chance_ece, interval_rows, measure
from calib.numerics.evaluation.reliability import Binning, reliability_table
from calib.pipeline.steps.diagnoses import diagnosis

METRICS = ("n_races", "n_rows", "brier", "ece", "log_loss", "winner_log_loss", "auc", "top_pick_hit_rate")
NEED_RACES = ("n_races", "winner_log_loss", "top_pick_hit_rate")


def reliability(p: ArrayLike, y: ArrayLike, *, bins: int = 10, binning: Binning = "uniform") -> pd.DataFrame:
    """A row per bin that holds a horse, with the columns of the table `reliability`.

    >>> reliability([0.1, 0.3, 0.8], [0, 1, 1], bins=2)[["count", "actual_rate"]].values.tolist()
    [[2.0, 0.5], [1.0, 1.0]]
    """
    if binning not in get_args(Binning):
        raise ValueError(f"binning must be uniform or log_odds, got {binning!r}")
    values, won, _ = _checked(p, y)
    return pd.DataFrame(reliability_table(values, won, bins=_checked_bins(bins), binning=binning))


def metrics(p: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None, *, bins: int = 10) -> dict[str, Any]:
    """The columns of the table `metrics`, with None where undefined. Those that need races need `groups`."""
    values, won, races = _checked(p, y, groups)
    measures = measure(values, won, races, bins=_checked_bins(bins), is_win=groups is not None)
    found = {"n_races": len(races), "n_rows": len(values)} | {name: own.value for name, own in measures.items()}
    return {name: found.get(name) for name in METRICS if groups is not None or name not in NEED_RACES}


def intervals(
    p: ArrayLike, y: ArrayLike, groups: ArrayLike, *, after: ArrayLike | None = None, bins: int = 10
) -> pd.DataFrame:
    """The rows of `metric_intervals`. `p` is called p_raw; `after` adds p_win, and the change from one to the other."""
    bins, measures, by_chance = _checked_bins(bins), {}, {}
    for name, given in before_and_after(p, after).items():
        values, won, races = _checked(given, y, groups)
        measures[name], by_chance[name] = measure(values, won, races, bins=bins), chance_ece(values, races, bins=bins)
    return pd.DataFrame(interval_rows(measures, by_chance))


def diagnose(p: ArrayLike, y: ArrayLike, groups: ArrayLike) -> dict[str, Any]:
    """The columns of the table `diagnoses`, for win probabilities."""
    values, won, races = _checked(p, y, groups)
    return diagnosis("win", len(races), *fine_bins(values, won))


def corp(p: ArrayLike, y: ArrayLike) -> Corp:
    """The CORP decomposition of the Brier score, and the reliability curve behind it."""
    values, won, _ = _checked(p, y)
    return decompose(values, won)


def before_and_after(p: ArrayLike, after: ArrayLike | None) -> dict[str, ArrayLike]:
    """The arrays under the names that the tables give them."""
    return {"p_raw": p} if after is None else {"p_raw": p, "p_win": after}


def _checked_bins(bins: int) -> int:
    return Calibration.model_validate({"bins": bins}).bins


def _checked(p: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> tuple[Floats, Floats, Races]:
    """The arrays, race by race. Without `groups`, all rows form one race."""
    values, won = np.asarray(p, dtype=float), np.asarray(y, dtype=float)
    race = np.zeros(values.shape, dtype=np.int64) if groups is None else pd.Series(groups).factorize()[0]
    if values.ndim != 1 or not values.size or not values.shape == won.shape == race.shape:
        raise ValueError(
            f"p, y and groups must hold one value per horse, got shapes {values.shape}, {won.shape}, {race.shape}"
        )
    if n_bad := np.count_nonzero(~((values >= 0) & (values <= 1))):  # Negated so that NaN counts as bad.
        raise ValueError(f"p must lie in [0, 1], but {n_bad} of {len(values)} values do not")
    if ((won != 0) & (won != 1)).any():
        raise ValueError("y must hold only 0 and 1")
    if (race < 0).any():
        raise ValueError("groups must hold a race id for every horse")
    order = np.argsort(race, kind="stable") if (race[1:] < race[:-1]).any() else slice(None)
    return values[order], won[order], Races(race[order])
