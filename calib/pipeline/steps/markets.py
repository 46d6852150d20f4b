"""Bringing what each market's odds say up to date, once for all models."""

from datetime import date

from threadpoolctl import threadpool_limits

from calib.config.settings import Config
from calib.numerics.walk_forward.market_walk import walk_market
from calib.pipeline.steps.changes import Changes
from calib.pipeline.stored_periods import load_market, market_periods_table
from calib.sources.cross_checks import TOLERANCES
from calib.warehouse.database import Database


def learn_markets(db: Database, config: Config, changes: Changes, *, is_complete: bool) -> None:
    """Unless `is_complete`, earlier days were not checked, so the next run takes these days again."""
    first_days = [
        *changes.stale_markets.values(),
        *(model.plan.first_read for model in changes.stale if not model.problem),
    ]
    changes.staging.reach_back(min(first_days, default=date.max))
    for market, from_date in changes.stale_markets.items():
        history = load_market(db, market, from_date, from_date, config.calibration.window_days)
        with threadpool_limits(1):  # BLAS threads only slow such thin matrices down.
            rows = changes.staging.market_starters(market, from_date)
            walk_market(rows, changes.staging.exotics, history, live_age=config.odds.minutes_before_post)
        with db.transaction(), db.showing(new_periods=market_periods_table(history, from_date)):
            steps = "marts/state_market_periods", "marts/state_market_days", "marts/settlements"
            db.run(*steps, market=market, from_date=from_date, is_complete=is_complete, **TOLERANCES)
