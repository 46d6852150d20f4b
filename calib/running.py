"""A run: pull, calibrate, aggregate, publish. A nightly run, a retry and a backfill are all this."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from difflib import get_close_matches
from typing import Any

from calib.config.settings import Config
from calib.errors import CalibError
from calib.pipeline.aggregating import aggregate
from calib.pipeline.bets_file import bets_table, remove_bets, write_bets
from calib.pipeline.calibrating import calibrate_models
from calib.pipeline.diagnosing import diagnose
from calib.pipeline.forward import ForwardRecord, RaceStarted
from calib.pipeline.options import RunOptions
from calib.pipeline.outcome import Outcome, describe_failures
from calib.pipeline.run_log import RunLog
from calib.pipeline.staging import ModelState, Staging
from calib.pipeline.summary import summarize
from calib.retrying import retrying
from calib.sources.pulling import pull_sources
from calib.warehouse.database import Database
from calib.warehouse.faults import InUse, InUseByReaders
from calib.warehouse.publishing import writing

Step = Callable[[Callable[..., Any]], Callable[..., Any]]  # Wraps each step; the flow makes it a task.
Progress = Callable[[str], None]

NIGHTLY = RunOptions()


def run(
    config: Config,
    options: RunOptions = NIGHTLY,
    *,
    step: Step = retrying,
    progress: Progress = lambda message: None,
) -> Outcome:
    log = RunLog(config, options)
    try:
        outcome = _publish(config, options, log, step, progress)
    except InUse:
        raise
    except Exception as error:
        log.record_failure(error)
        raise
    if options.report:
        progress("Writing the report")
        outcome = _with_report(config, outcome, step)
    return outcome


def _publish(config: Config, options: RunOptions, log: RunLog, step: Step, progress: Progress) -> Outcome:
    forward = ForwardRecord(config)
    try:
        with writing(config.database, wait_seconds=config.lock_wait_seconds, last_check=forward.check_in_time) as db:
            outcome, rescored = _update(db, config, options, step, progress)
            progress("Publishing")
            errors = describe_failures(outcome.failed)
            log.record(db, "partly_failed" if errors else "succeeded", rescored=rescored, error=errors)
            bets = bets_table(db)
            if not options.as_of:
                step(forward.record_forward)(db)
    except RaceStarted:
        return _publish(config, options, log, step, progress)  # This time the race is closed and is not recorded.
    except InUseByReaders as error:
        if options.as_of:
            raise
        raise InUseByReaders(f"{error} {write_bets(config.database, bets)}\n{errors}".strip()) from None
    remove_bets(config.database)
    return outcome


def _update(
    db: Database, config: Config, options: RunOptions, step: Step, progress: Progress
) -> tuple[Outcome, list[str]]:
    """The steps, in order. Also returns the models that were rescored."""
    known_drift = db.rows("operation/changed_models")
    progress("Pulling sources")
    pulled = step(pull_sources)(db, config, full=options.full, race_day=options.race_day)
    progress("Finding what has changed")
    staging, models = step(find_changes)(db, config, options, skipped=pulled.failed_models)
    calibrated = step(calibrate_models)(
        db, staging, config, models, is_complete=not options.race_day, progress=progress
    )
    if not options.race_day:
        progress("Aggregating")
        step(aggregate)(db, config, calibrated.rescored)
        if calibrated.rescored:
            step(diagnose)(db)
    work = f"Rescored {', '.join(calibrated.rescored)}." if calibrated.rescored else "Nothing new to score."
    summary = step(summarize)(db, opening=[*pulled.lines, work], failed=pulled.failed_models | calibrated.failed)
    known = {(row["model"], row["changed_on"]) for row in known_drift}
    drift = tuple(
        f"{row['model']} is now fitted on races since {row['changed_on']} only: {row['change']}."
        for row in db.rows("operation/changed_models")
        if (row["model"], row["changed_on"]) not in known and not options.as_of
    )
    return Outcome(summary.text, summary.failed, drift), list(calibrated.rescored)


def _with_report(config: Config, outcome: Outcome, step: Step) -> Outcome:
    """The tables are published by now, and stay so whatever becomes of the report."""
    try:
        from calib.report.writing import write_report  # Plotting is slow to import.

        path = step(write_report)(config)
    except Exception as error:
        return replace(outcome, failed=outcome.failed | {"the report": f"{error} (the tables were published)"})
    return replace(outcome, text=f"{outcome.text}\n\nThe report is in {path}.")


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
    _refuse_misspelt(config, [*names, *skipped])
    return staging, [model for model in models if model.name in (options.models or names) and model.name not in skipped]


def _refuse_misspelt(config: Config, names: list[str]) -> None:
    """A misspelt name under `models` would let a model be calibrated on the races that it was trained on."""
    unset = {name.casefold(): name for name in names if name not in config.models}
    for stray in sorted(set(config.models) - set(names)):
        for meant in get_close_matches(stray.casefold(), unset, n=1):
            raise CalibError(
                f"`models` in the config names {stray}, which has no predictions. Did you mean {unset[meant]}? "
                "If not, remove it."
            )
