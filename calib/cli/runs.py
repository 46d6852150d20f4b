"""The commands that run the pipeline."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from calib.cli.options import DEFAULT_CONFIG, ConfigFile, OnePath
from calib.progress import show_progress

Flag = Annotated[bool, Parameter(negative=())]
UsePrefect = Annotated[bool, Parameter(help="Run as a Prefect flow. Without it, the same steps run with no server.")]


def run(
    *,
    config: ConfigFile = DEFAULT_CONFIG,
    model: Annotated[tuple[str, ...], Parameter(negative=(), show_default=False)] = (),
    full: Flag = False,
    race_day: Flag = False,
    as_of: date | None = None,
    report: Flag = False,
    prefect: UsePrefect = True,
) -> None:
    """Pull the sources, calibrate and publish.

    Args:
        model: Only this model. May be repeated.
        full: Read every source again and rebuild every table.
        race_day: Only pull odds, scratches and predictions, and rescore upcoming races.
        as_of: Run as on the morning of this day (YYYY-MM-DD), knowing no results from then on.
        report: Also write the report.
    """
    from calib.config.file import load_config
    from calib.pipeline.options import RunOptions
    from calib.pipeline.outcome import PartlyFailed

    settings, options = load_config(config), RunOptions(model, full, race_day, as_of, report)
    try:
        with _working(settings.database if prefect else None):
            if prefect:
                from calib.flows.calibration import calibrate

                text = calibrate(str(config.absolute()), list(model), full, race_day, as_of, report)
            else:
                from calib.flows.run import run as run_tasks

                outcome = run_tasks(settings, options)
                if outcome.failed:
                    raise PartlyFailed(outcome)
                text = outcome.text
    except PartlyFailed as failure:
        print(failure.outcome.text, flush=True)
        raise
    print(text)


def demo(directory: OnePath = Path("demo"), /, *, prefect: UsePrefect = True) -> None:
    """Make synthetic races, models and a config in a folder, and run the pipeline on them.

    Args:
        directory: A new or empty folder, or one that holds an earlier demo.
    """
    with _working():
        show_progress("Making races")
        from calib.demo.project import create_demo

        config = create_demo(directory)
    run(config=config, prefect=prefect)
    print(f"\nThe tables are in {directory / 'demo.duckdb'}. Start with calibrated, verdicts and upcoming_bets.")


def compare(*, config: ConfigFile = DEFAULT_CONFIG, prefect: UsePrefect = True) -> None:
    """Compare the calibration methods on each model's races."""
    from calib.config.file import load_config

    settings = load_config(config)
    with _working(settings.database if prefect else None):
        if prefect:
            from calib.flows.comparison import compare_methods

            text = compare_methods(str(config.absolute()))
        else:
            from calib.flows import tasks

            text = str(tasks.compare(settings))
    print(text)


@contextmanager
def _working(flow_for: Path | None = None) -> Iterator[None]:
    """Have Prefect ready if a flow is to run for this database, and leave no progress line behind."""
    try:
        with ExitStack() as server:
            if flow_for:
                show_progress("Starting Prefect (--no-prefect is quicker)")
                from calib.flows.connection import connected

                server.enter_context(connected(flow_for))
            yield
    finally:
        show_progress("")
