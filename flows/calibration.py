"""The flow behind `calib run` and both schedules. `run.py` has the order of its tasks."""

from datetime import date
from pathlib import Path

from prefect import flow
from prefect.artifacts import create_markdown_artifact
from prefect.runtime import flow_run

from calib.config.file import load_config
from calib.config.settings import Config
from calib.flows.notifications import notify
from calib.flows.prefect_runner import prefect_tasks
from calib.flows.run import run
from calib.pipeline.options import RunOptions
from calib.pipeline.outcome import PartlyFailed
from calib.pipeline.run_log import last_start
from calib.progress import show_progress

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
        race_day: Only pull odds, scratches and predictions, and rescore upcoming races.
        as_of: Run as on the morning of this day, knowing no results from then on.
        report: Also write the report.
    """
    with prefect_tasks():
        settings = load_config(Path(config))
        if _is_overtaken(settings, race_day=race_day):
            show_progress(skipped := "Skipped: there has been a run since this one was due.")
            return skipped
        try:
            outcome = run(settings, RunOptions(tuple(models or ()), full, race_day, as_of, report))
        except Exception as error:
            notify(settings, "the run failed", str(error))
            raise
        failures = outcome.failures
        create_markdown_artifact(outcome.markdown + (failures and f"\n\nFailed:\n\n{failures}"), key="run-summary")
        if outcome.drift:
            notify(settings, "a model has changed", "\n".join(outcome.drift))
        if failures:
            notify(settings, "part of the run failed", failures)
            raise PartlyFailed(outcome)
        return outcome.text


def _is_overtaken(settings: Config, *, race_day: bool) -> bool:
    """Overdue scheduled runs all fire when a computer wakes, and one is enough."""
    started = last_start(settings, race_day=race_day) if SCHEDULED in flow_run.tags else None
    return bool(started and started >= flow_run.scheduled_start_time)
