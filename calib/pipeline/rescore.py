"""Scoring one model from the first day that a change affects."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

import numpy as np

from calib.config.settings import Config
from calib.numerics.calibrators.textbook import TEXTBOOK
from calib.numerics.core.notes import Note
from calib.numerics.core.predictions import Kind
from calib.numerics.core.races import Flags, Floats, Integers
from calib.numerics.core.starters import Starters
from calib.numerics.monitoring import leaks
from calib.numerics.monitoring.reversal import opposes_odds
from calib.numerics.walk_forward.refits import cross_fit, refit_textbook
from calib.numerics.walk_forward.scored import Scored
from calib.numerics.walk_forward.settings import Settings
from calib.numerics.walk_forward.walk import finish, walk_forward
from calib.pipeline.days import to_date, to_day
from calib.pipeline.staging import Staging
from calib.pipeline.stored_periods import load_history
from calib.warehouse.database import Database


@dataclass(frozen=True)
class Rescored:
    """A model's new rows, from `from_date` on."""

    from_date: date
    rows: Starters
    scored: Scored
    days: Integers
    leak_excess: Floats
    races_needed: int


def resume_date(db: Database, config: Config, model: str, stale_from: date) -> date:
    if config.calibration.validation == "cross_fit":
        return date.min  # Every fold depends on every other.
    first_day: date | None = db.rows("queries/run/resume_day", model=model, stale_from=stale_from)[0]["first_day"]
    return first_day or date.min


def prepare_rescoring(
    db: Database, staging: Staging, config: Config, model: str, kind: Kind, from_date: date
) -> Callable[[], Rescored]:
    """Read all that the model needs, and return the computation, which no longer touches the database."""
    calibration = config.calibration
    window_days = calibration.window_days
    settings = Settings(
        kind,
        calibration.method,
        calibration.normalize,
        window_days,
        config.betting.kelly_fraction,
        config.betting.commission,
        config.odds.minutes_before_post,
    )
    trained_until = to_day(config.trained_until(model) or date.min)
    rows = staging.starters(model, from_date)

    days, excess = leaks.daily_excess(rows, kind)
    excess[days <= trained_until] = 0
    leaked, first_change = _leaked_days(db, model, to_day(from_date), days, excess)
    if first_change < to_day(from_date):
        from_date = resume_date(db, config, model, to_date(first_change))
        return prepare_rescoring(db, staging, config, model, kind, from_date)

    history = load_history(db, model, from_date, window_days)
    # The walk learns from sums, but the textbook methods need the rows of their window.
    with_window = (
        staging.starters(model, to_date(to_day(from_date) - window_days)) if settings.method in TEXTBOOK else rows
    )

    def left_out(part: Starters) -> Integers:
        faults = part.day <= trained_until, np.isin(part.day, leaked), opposes_odds(part)
        return np.select(faults, [Note.TRAINED_ON, Note.LEAKED, Note.REVERSED])

    def is_known(part: Starters) -> Flags:
        return (left_out(part) == 0) & (part.races.total(part.wins) > 0)

    def rescore() -> Rescored:
        scored = walk_forward(rows, left_out(rows), history, settings)
        if settings.method in TEXTBOOK:
            refit_textbook(rows, scored, with_window[is_known(with_window)], settings)
        if calibration.validation == "cross_fit":
            cross_fit(rows, scored, is_known(rows), settings)
        finish(rows, scored, settings)
        return Rescored(from_date, rows, scored, days, excess, history.races_needed())

    return rescore


def _leaked_days(db: Database, model: str, from_day: int, days: Integers, excess: Floats) -> tuple[Integers, int]:
    """The model's leaked days, and the first earlier day on which that differs from the last run's finding."""
    stored = db.arrays("queries/run/leak_excess", model=model)
    old_excess = np.concatenate([[], *stored["leak_excess"]]).reshape(-1, excess.shape[1])
    kept = stored["day"] < from_day
    before = stored["day"][leaks.leaked_days(old_excess) & kept]
    now = np.append(stored["day"][kept], days)[leaks.leaked_days(np.vstack([old_excess[kept], excess]))]
    return now, int(np.setxor1d(before, now).min(initial=from_day))
