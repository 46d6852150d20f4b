"""Scoring one model, in each of its markets, from the first day that a change affects."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache, partial

import numpy as np

from calib.config.settings import Config
from calib.numerics.calibrators.textbook import TEXTBOOK
from calib.numerics.core.notes import Note
from calib.numerics.core.predictions import Kind
from calib.numerics.core.races import Flags, Floats, Integers
from calib.numerics.core.starters import Starters
from calib.numerics.exotics.boards import Exotics
from calib.numerics.monitoring import leaks
from calib.numerics.monitoring.reversal import opposes_odds
from calib.numerics.walk_forward.market_walk import MarketHistory
from calib.numerics.walk_forward.outputs import finish
from calib.numerics.walk_forward.refits import cross_fit, refit_textbook
from calib.numerics.walk_forward.scored import Scored
from calib.numerics.walk_forward.settings import Settings
from calib.numerics.walk_forward.walk import races_needed, walk_forward
from calib.pipeline.days import to_date, to_day
from calib.pipeline.plan import Plan, is_cross_fitted, plan_rescoring
from calib.pipeline.staging import Staging
from calib.pipeline.stored_periods import load_history, load_market
from calib.warehouse.database import Database


@dataclass(frozen=True)
class Walked:
    """A model's new rows in one market."""

    market: str
    rows: Starters
    scored: Scored
    days: Integers
    leak_excess: Floats
    races_needed: int


@dataclass(frozen=True)
class Rescored:
    plan: Plan
    markets: list[Walked]


class Rescorer:
    """What the rescorings of one run share."""

    def __init__(self, db: Database, staging: Staging, config: Config) -> None:
        self._db, self._staging, self._config = db, staging, config
        self._market_from = cache(partial(load_market, db, until=date.max, window_days=config.calibration.window_days))

    def prepare(self, model: str, kind: Kind, plan: Plan) -> Callable[[], Rescored]:
        """Read all that the model needs, and return the computation, which no longer touches the database."""
        db, config, settings = self._db, self._config, _settings(self._config, model, kind)
        # The walk learns from sums, but the textbook methods need the rows of their window.
        reach = settings.window_days if settings.method in TEXTBOOK else 0
        starters = self._staging.starters(model, to_date(to_day(plan.first_read) - reach))
        walks = [_MarketWalk(db, config, model, market, starters[market], plan, settings) for market in plan.resume]
        first_change = min((walk.first_change for walk in walks), default=plan.from_date)
        if first_change < plan.from_date:
            return self.prepare(model, kind, plan_rescoring(db, config, model, first_change))
        exotics, odds = self._staging.exotics, [self._market_from(*start) for start in plan.resume.items()]
        return lambda: Rescored(plan, [walk.run(own, exotics) for walk, own in zip(walks, odds, strict=True)])


def _settings(config: Config, model: str, kind: Kind) -> Settings:
    return Settings(
        kind,
        "auto" if model in config.ensembles else config.calibration.method,
        config.calibration.normalize,
        config.calibration.window_days,
        config.betting.commission,
        config.odds.minutes_before_post,
    )


class _MarketWalk:
    """`first_change` is the first day before the plan's on which the leak guard now finds otherwise."""

    def __init__(
        self, db: Database, config: Config, model: str, market: str, known: Starters, plan: Plan, settings: Settings
    ) -> None:
        resume, window_days = plan.resume[market], settings.window_days
        self._market, self._settings, self._known, self._rows = market, settings, known, known.since(to_day(resume))
        self._trained_until = to_day(config.trained_until(model) or date.min)
        self._is_cross_fitted = is_cross_fitted(config, model)
        self._days, self._excess = leaks.daily_excess(known.since(to_day(plan.from_date)), settings.kind)
        self._excess[self._days <= self._trained_until] = 0
        stored = db.arrays("queries/run/leak_excess", model=model, market=market)
        self._leaked, self.first_change = self._find_leaks(stored, to_day(plan.from_date))
        self._history = load_history(db, model, market, resume, window_days, n_members=len(known.members))

    def run(self, odds: MarketHistory, exotics: Exotics) -> Walked:
        rows, settings, history = self._rows, self._settings, self._history
        scored = walk_forward(rows, exotics, self._left_out(rows), odds, history, settings)
        if settings.method in TEXTBOOK:
            refit_textbook(rows, scored, self._known[self._is_known(self._known)], settings)
        if self._is_cross_fitted:
            cross_fit(rows, scored, self._is_known(rows), settings)
        finish(rows, scored, settings)
        needed = races_needed(history, history.model.forecaster.teacher.n_races * settings.is_taught_by_odds)
        return Walked(self._market, rows, scored, self._days, self._excess, needed)

    def _left_out(self, rows: Starters) -> Integers:
        faults = rows.day <= self._trained_until, np.isin(rows.day, self._leaked), opposes_odds(rows)
        return np.select(faults, [Note.TRAINED_ON, Note.LEAKED, Note.REVERSED])

    def _is_known(self, rows: Starters) -> Flags:
        return (self._left_out(rows) == 0) & (rows.races.total(rows.wins) > 0)

    def _find_leaks(self, stored: dict[str, np.ndarray], from_day: int) -> tuple[Integers, date]:
        old_excess = np.concatenate([[], *stored["leak_excess"]]).reshape(-1, self._excess.shape[1])
        kept = stored["day"] < from_day
        before = stored["day"][leaks.leaked_days(old_excess) & kept]
        is_leaked = leaks.leaked_days(np.vstack([old_excess[kept], self._excess]))
        now = np.append(stored["day"][kept], self._days)[is_leaked]
        return now, to_date(int(np.setxor1d(before, now).min(initial=from_day)))
