"""Publishing a run's work, with its row in `runs`, or saying why it could not be."""

from collections.abc import Callable

from calib.config.settings import Config
from calib.pipeline.bets_file import bets_table, remove_bets, write_bets
from calib.pipeline.options import RunOptions
from calib.pipeline.outcome import Outcome
from calib.pipeline.run_log import RunLog
from calib.pipeline.steps.forward_record import ForwardRecord, RaceStarted
from calib.progress import show_progress
from calib.warehouse.database import Database
from calib.warehouse.faults import InUse, InUseByReaders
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
    forward = ForwardRecord(config)
    try:
        with writing(config.database, wait_seconds=config.lock_wait_seconds, last_check=forward.check_in_time) as db:
            outcome = update(db, forward)
            show_progress("Publishing")
            ending = "partly_failed" if outcome.failed else "succeeded"
            log.record(db, ending, rescored=outcome.rescored, error=outcome.failures)
            bets = bets_table(db)
    except RaceStarted:
        return _publish(config, options, update, log)  # This time the race is closed and is not recorded.
    except InUseByReaders as error:
        if options.as_of:
            raise
        raise InUseByReaders(f"{error} {write_bets(config.database, bets)}\n{outcome.failures}".strip()) from None
    remove_bets(config.database)
    return outcome
