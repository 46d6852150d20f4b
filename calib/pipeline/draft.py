"""Publishing a run's work, with its row in `runs`, or saying why it could not be."""

from collections.abc import Callable
from dataclasses import replace

from calib.config.settings import Config
from calib.pipeline.options import RunOptions
from calib.pipeline.outcome import Outcome
from calib.pipeline.run_log import RunLog
from calib.pipeline.steps.forward_record import ForwardRecord, RaceStarted
from calib.progress import show_progress
from calib.warehouse.database import MEMORY_LIMITS_MIB, Database
from calib.warehouse.faults import InUse, OutOfMemory
from calib.warehouse.publication import writing

Update = Callable[[Database, ForwardRecord], Outcome]


def publish(config: Config, options: RunOptions, update: Update) -> Outcome:
    """Let `update` work on a draft of the database, which then takes the original's place."""
    log = RunLog(config, options)
    try:
        return _publish(config, options, update, log)
    except InUse:
        raise
    except Exception as error:
        log.record_failure(error)
        raise


def _publish(config: Config, options: RunOptions, update: Update, log: RunLog) -> Outcome:
    limits, troubles = list(MEMORY_LIMITS_MIB), list[str]()
    while True:
        forward = ForwardRecord(config)
        try:
            with writing(
                config.database,
                wait_seconds=config.lock_wait_seconds,
                last_check=forward.check_in_time,
                tell=troubles.append,
            ) as db:
                db.limit(limits[0])
                outcome = update(db, forward)
                show_progress("Publishing")
                ending = "partly_failed" if outcome.failed else "succeeded"
                log.record(db, ending, rescored=outcome.rescored, error=outcome.failures)
            break
        except RaceStarted:
            continue  # This time the race is closed and is not recorded.
        except OutOfMemory:
            if not (limits := limits[1:]):
                raise
            show_progress(f"Starting again with {limits[0]} MiB of memory")
    # A failure, since a program that reads the file next would take old numbers for new.
    return replace(outcome, failed=outcome.failed | {"the database": " ".join(troubles)}) if troubles else outcome
