"""The report's figures for a user's own arrays.

`p` holds probabilities, `y` is 1 for winners and else 0, and `groups` holds race ids, in any order.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from calib.config.settings import Calibration, Config
from calib.numerics.core.races import Floats, Integers, Races
from calib.numerics.evaluation.corp import Corp, decompose
from calib.numerics.evaluation.diagnosis import fine_bins
from calib.numerics.evaluation.metrics import chance_ece, measure
from calib.pipeline.report_statistics import CHANGE, interval_rows
from calib.pipeline.staging import Staging
from calib.pipeline.steps.aggregates import aggregate
from calib.pipeline.steps.diagnoses import diagnosis
from calib.report import plots
from calib.report.findings import where
from calib.report.images import styled
from calib.report.words import load_words
from calib.warehouse.database import Database, Row
from calib.warehouse.schema import bring_up_to_date

MODEL = "given"


def reliability(
    p: ArrayLike, y: ArrayLike, *, bins: int = 10, binning: Literal["uniform", "log_odds"] = "uniform"
) -> pd.DataFrame:
    """A row per bin that holds a horse, with the columns of the table `reliability`.

    >>> reliability([0.1, 0.3, 0.8], [0, 1, 1], bins=2)[["count", "actual_rate"]].values.tolist()
    [[2.0, 0.5], [1.0, 1.0]]
    """
    if binning not in ("uniform", "log_odds"):
        raise ValueError(f"binning must be uniform or log_odds, got {binning!r}")
    rows = pd.DataFrame(where(_reliability_rows(p, y, bins), binning=binning))
    return rows.drop(columns=["model", "market", "probability", "binning", "segment"])


def metrics(p: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None, *, bins: int = 10) -> Row:
    """The columns of the table `metrics`. Those that need races are left out without `groups`."""
    with _aggregated(p, y, groups, bins) as db:
        (row,) = db.rows("queries/api/metrics")
    by_race = ("n_races", "winner_log_loss", "top_pick_hit_rate") if groups is None else ()
    return {name: value for name, value in row.items() if name not in by_race}


def intervals(
    p: ArrayLike, y: ArrayLike, groups: ArrayLike, *, after: ArrayLike | None = None, bins: int = 10
) -> pd.DataFrame:
    """The rows of `metric_intervals`. `p` is called p_raw; `after` adds p_win, and the change from one to the other."""
    bins, rows, measures = _settings(bins).bins, [], []
    for name, given in _named(p, after).items():
        values, won, race = _checked(given, y, groups)
        measures.append(measure(values, won, Races(race), bins=bins))
        rows += list(interval_rows(name, measures[-1], chance_ece(values, Races(race), bins=bins)))
    if after is not None:
        rows += interval_rows(CHANGE, {metric: measures[1][metric] - before for metric, before in measures[0].items()})
    return pd.DataFrame(rows)


def diagnose(p: ArrayLike, y: ArrayLike, groups: ArrayLike) -> Row:
    """The columns of the table `diagnoses`, for win probabilities."""
    values, won, race = _checked(p, y, groups)
    return diagnosis("win", len(Races(race)), *fine_bins(values, won))


def corp(p: ArrayLike, y: ArrayLike) -> Corp:
    """The CORP decomposition of the Brier score, and the reliability curve behind it."""
    values, won, _ = _checked(p, y)
    return decompose(values, won)


def plot_reliability(
    p: ArrayLike,
    y: ArrayLike,
    *,
    after: ArrayLike | None = None,
    bins: int = 10,
    log_scale: bool = False,
    language: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """Draw `p`, and `after` if given, against the diagonal. Save it with `.figure.savefig("plot.png")`."""
    words, named = load_words(language), _named(p, after)
    rows = [row | {"probability": name} for name in named for row in _reliability_rows(named[name], y, bins)]
    with styled():
        ax = ax or Figure((5, 4.5), layout="constrained").add_subplot()
        (plots.long_shots if log_scale else plots.reliability)(ax, rows, words)
    return ax


def _settings(bins: int) -> Calibration:
    return Calibration.model_validate({"bins": bins})


def _named(p: ArrayLike, after: ArrayLike | None) -> dict[str, ArrayLike]:
    return {"p_raw": p} if after is None else {"p_raw": p, "p_win": after}


def _reliability_rows(p: ArrayLike, y: ArrayLike, bins: int) -> list[Row]:
    with _aggregated(p, y, None, bins) as db:
        return where(db.rows("queries/report/reliability"), probability="p_raw")


@contextmanager
def _aggregated(p: ArrayLike, y: ArrayLike, groups: ArrayLike | None, bins: int) -> Iterator[Database]:
    """A database in memory, after the same aggregation as a run's."""
    values, won, race = _checked(p, y, groups)
    given = pd.DataFrame({"p": values, "won": won > 0, "race": race, "horse_no": np.arange(len(race)) + 1})
    config = Config.model_construct(database=Path(), calibration=_settings(bins))
    with Database.open() as db:
        bring_up_to_date(db)
        with db.showing(given=given):
            db.run("maintenance/load_arrays", model=MODEL)
        Staging(db, config)
        db.run("staging/staged_matches")
        aggregate(db, config, {MODEL: date.min})
        yield db


def _checked(p: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> tuple[Floats, Floats, Integers]:
    """The arrays, race by race. Without `groups`, all rows form one race."""
    values, won = np.asarray(p, dtype=float), np.asarray(y, dtype=float)
    race = np.zeros(values.shape, dtype=np.int64) if groups is None else pd.Series(groups).factorize()[0]
    if values.ndim != 1 or not values.size or not values.shape == won.shape == race.shape:
        raise ValueError(
            f"p, y and groups must hold one value per horse, got shapes {values.shape}, {won.shape}, {race.shape}"
        )
    if n_bad := np.count_nonzero(~((values >= 0) & (values <= 1))):  # Negated so that NaN counts as bad.
        raise ValueError(f"p must lie in [0, 1], but {n_bad} of {len(values)} values do not")
    if not np.isin(won, (0, 1)).all():
        raise ValueError("y must hold only 0 and 1")
    if (race < 0).any():
        raise ValueError("groups must hold a race id for every horse")
    order = np.argsort(race, kind="stable")
    return values[order], won[order], race[order]
