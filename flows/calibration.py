"""The flow behind `calib run` and both schedules."""

from datetime import date
from pathlib import Path

from prefect import flow
from prefect.artifacts import create_markdown_artifact
from prefect.runtime import flow_run

from calib.config.loading import load_config
from calib.flows.notifying import notify
from calib.flows.tasks import as_task
from calib.pipeline.options import RunOptions
from calib.pipeline.outcome import PartlyFailed, describe_failures
from calib.pipeline.run_log import last_start
from calib.progress import show_progress
from calib.running import run

SCHEDULED = "auto-scheduled"  # The tag that Prefect gives the runs of a schedule.


@flow(name="calib-run", persist_result=False)
def calibrate(
    config: str,
    models: list[str] | None = None,
    full: bool = False,
    race_day: bool = False,
    as_of: date | None = None,
    report: bool = False,
) -> str:
    """Pull the sources, calibrate and publish.

    Args:
        config: The path of config.yaml.
        models: Only these models.
        full: Read every source again and rebuild every table.
        race_day: Only pull odds and scratches, and rescore upcoming races.
        as_of: Run as on the morning of this day, knowing no results from then on.
        report: Also write the report.
    """
    settings = load_config(Path(config))
    if SCHEDULED in flow_run.tags:
        started = last_start(settings, race_day=race_day)
        if started and started >= flow_run.scheduled_start_time:
            return "Skipped: there has been a run since this one was due."
    try:
        options = RunOptions(tuple(models or ()), full, race_day, as_of, report)
        outcome = run(settings, options, step=as_task, progress=show_progress)
    except Exception as error:
        notify(settings, "the run failed", str(error))
        raise
    failures = describe_failures(outcome.failed)
    if outcome.drift:
        notify(settings, "a model has changed", "\n".join(outcome.drift))
    if failures:
        notify(settings, "part of the run failed", failures)
    create_markdown_artifact(outcome.text + (failures and f"\n\nFailed:\n\n{failures}"), key="run-summary")
    if failures:
        raise PartlyFailed(outcome)
    return outcome.text
