"""The order of a run's tasks. A night, a race day, a retry and a backfill are all this, with Prefect or without."""

from dataclasses import replace
from functools import partial

from calib.config.settings import Config
from calib.console.summary import model_changes
from calib.flows import tasks
from calib.messages.catalog import say
from calib.pipeline.card import ticket_amounts
from calib.pipeline.draft import publish
from calib.pipeline.options import RunOptions
from calib.pipeline.outcome import Outcome
from calib.pipeline.steps.calibration import Calibration, ModelFailed
from calib.pipeline.steps.forward_record import ForwardRecord
from calib.warehouse.database import Database

NIGHTLY = RunOptions()


def run(config: Config, options: RunOptions = NIGHTLY) -> Outcome:
    outcome = publish(config, options, partial(_update_tables, config, options))
    is_report_outdated = outcome.has_changed_tickets and config.report_path().is_file()
    return _add_report(config, outcome) if options.report or is_report_outdated else outcome


def _update_tables(config: Config, options: RunOptions, db: Database, forward: ForwardRecord) -> Outcome:
    known_drift, tickets_before = model_changes(db), ticket_amounts(db)
    pulled = tasks.pull_sources(db, config, full=options.full, race_day=options.race_day)
    changes = tasks.find_changes(db, config, options, skipped=pulled.failed_models)
    tasks.learn_markets(db, config, changes, is_complete=not options.race_day)

    rescored, failed = {}, dict(pulled.failed_models)
    with Calibration(db, config, changes, is_complete=not options.race_day) as calibration:
        for model in calibration.stale_models(failed):
            try:
                rescored[model.name] = tasks.calibrate_model.of(model.name)(calibration, model)
            except ModelFailed as error:
                failed[model.name] = str(error)

    if not options.race_day:
        tasks.aggregate(db, config, rescored)
        tasks.diagnose(db)
    tasks.judge(db, config)
    tasks.write_tickets(db, config)
    summary = tasks.summarize(db, config, pulled, list(rescored), tickets_before, race_day=options.race_day)
    outcome = Outcome(str(summary), list(rescored), failed, drift=[], markdown=summary.markdown())
    if options.as_of:
        return outcome
    tasks.record_forward(forward, db)
    drift = [sentence for change, sentence in model_changes(db).items() if change not in known_drift]
    return replace(outcome, drift=drift, has_changed_tickets=ticket_amounts(db) != tickets_before)


def _add_report(config: Config, outcome: Outcome) -> Outcome:
    """The tables are published by now, and stay so whatever becomes of the report."""
    try:
        path = tasks.write_report(config)
    except Exception as error:
        return replace(outcome, failed=outcome.failed | {"the report": f"{error} (the tables were published)"})
    where = say("summary", "report", {"path": path}, language=config.report.language)
    return replace(outcome, text=f"{outcome.text}\n\n{where}")
