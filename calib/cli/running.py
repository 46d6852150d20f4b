"""The commands that run the pipeline."""

import sys
from datetime import date
from pathlib import Path

from calib.cli.options import DEFAULT_CONFIG, ConfigFile
from calib.errors import CalibError


def run(
    *,
    config: ConfigFile = DEFAULT_CONFIG,
    model: tuple[str, ...] = (),
    full: bool = False,
    race_day: bool = False,
    as_of: date | None = None,
    prefect: bool = True,
) -> None:
    """Pull the sources, calibrate and publish.

    Parameters
    ----------
    model
        Only this model. May be repeated.
    full
        Read every source again and rebuild every table.
    race_day
        Only pull odds and scratches, and rescore upcoming races.
    as_of
        Run as on the morning of this day (YYYY-MM-DD), knowing no results from then on.
    prefect
        Run as a Prefect flow. Without it, the same steps run with no server.
    """
    from calib.config.loading import load_config
    from calib.pipeline import run as pipeline

    options = pipeline.RunOptions(model, full, race_day, as_of)
    summary = pipeline.run(load_config(config), options, progress=lambda message: print(message, file=sys.stderr))
    print(summary.text)
    if summary.failed:
        raise CalibError("\n".join(f"{name}: {cause}" for name, cause in summary.failed.items()))


def demo(directory: Path = Path("demo"), /, *, prefect: bool = True) -> None:
    """Make synthetic races, models and a config in a folder, and run the pipeline on them.

    Parameters
    ----------
    directory
        A new or empty folder, or one that holds an earlier demo.
    prefect
        Run as a Prefect flow. Without it, the same steps run with no server.
    """
    from calib.demo.project import create_demo

    config = create_demo(directory)
    run(config=config, prefect=prefect)
    print(f"\nThe tables are in {directory / 'demo.duckdb'}. Start with calibrated, verdicts and upcoming_bets.")
