"""A run: pull, calibrate, aggregate, publish. A nightly run, a retry and a backfill are all this."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from calib.config.settings import Config
from calib.errors import CalibError
from calib.pipeline.aggregating import aggregate
from calib.pipeline.calibrating import calibrate_models
from calib.pipeline.staging import ModelState, Staging
from calib.pipeline.summary import Summary, summarize
from calib.sources.pulling import pull_sources
from calib.warehouse.database import Database
from calib.warehouse.publishing import writing

Step = Callable[[Callable[..., Any]], Callable[..., Any]]  # Wraps each step; the flow makes it a task.


@dataclass(frozen=True)
class RunOptions:
    models: tuple[str, ...] = ()  # Empty for all.
    full: bool = False
    race_day: bool = False
    as_of: date | None = None  # Ignore results from this day on, and later races.


def run(
    config: Config,
    options: RunOptions = RunOptions(),
    *,
    step: Step = lambda function: function,
    progress: Callable[[str], None] = lambda message: None,
) -> Summary:
    with writing(config.database, wait_seconds=config.lock_wait_seconds) as db:
        progress("Pulling sources")
        pulled = step(pull_sources)(db, config, full=options.full, race_day=options.race_day)
        progress("Finding what has changed")
        staging, models = step(find_changes)(db, config, options, skipped=pulled.failed_models)
        calibrated = step(calibrate_models)(
            db, staging, config, models, is_complete=not options.race_day, progress=progress
        )
        step(record_forward)(db, config)
        if not options.race_day:
            progress("Aggregating")
            step(aggregate)(db, config, calibrated.rescored)
        work = f"Rescored {', '.join(calibrated.rescored)}." if calibrated.rescored else "Nothing new to score."
        summary: Summary = step(summarize)(
            db, opening=[*pulled.lines, work], failed=pulled.failed_models | calibrated.failed
        )
        progress("Publishing")
    return summary


def find_changes(
    db: Database, config: Config, options: RunOptions, *, skipped: dict[str, str]
) -> tuple[Staging, list[ModelState]]:
    staging = Staging(db, config, as_of=options.as_of)
    models = staging.models(from_date=staging.first_open_day() if options.race_day else date.min, full=options.full)
    names = [model.name for model in models]
    if not names and not skipped:
        raise CalibError("There are no predictions. Load some with `calib import predictions FILE`, or set `sources`.")
    if unknown := set(options.models) - set(names) - set(skipped):
        raise CalibError(f"There is no model {', '.join(sorted(unknown))}. The models are: {', '.join(names)}.")
    return staging, [model for model in models if model.name in (options.models or names) and model.name not in skipped]


def record_forward(db: Database, config: Config) -> None:
    db.run("calibration/record_forward", now=config.now(), timezone=config.schedule.timezone.key)
