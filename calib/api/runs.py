"""Starting a run from a notebook."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import duckdb
import pandas as pd
from pydantic import TypeAdapter, ValidationError

from calib.config.file import load_config
from calib.config.settings import Config
from calib.console.query import query_result
from calib.errors import CalibError
from calib.flows.run import run as run_tasks
from calib.pipeline.options import RunOptions
from calib.pipeline.outcome import PartlyFailed
from calib.progress import ConsoleHandler, progress_to, show_progress
from calib.warehouse.database import Database
from calib.warehouse.faults import InUse


@dataclass(frozen=True, repr=False)
class Run:
    """A run that has been published. It prints as its summary."""

    summary: str
    rescored: list[str]
    database: Path

    def __repr__(self) -> str:
        return self.summary

    def sql(self, query: str) -> pd.DataFrame:
        """The result of one SELECT, as in `calib sql`. No connection stays open, so none is in the next run's way."""
        _require_no_own_connection(self.database)
        with query_result(self.database, query) as result:
            return result.df()


def run(
    config: str | Path = "config.yaml",
    *,
    models: str | Iterable[str] = (),
    full: bool = False,
    race_day: bool = False,
    as_of: date | str | None = None,
    report: bool = False,
    progress: bool = False,
) -> Run:
    """Pull the sources, calibrate and publish, as `calib run --no-prefect` does with the same options.

    `progress` names each step on stderr. Any failure raises `CalibError`. If only a model or the report failed, the
    rest is published, and the error's `outcome.text` is the summary.
    """
    settings = load_config(Path(config).expanduser())
    names = (models,) if isinstance(models, str) else tuple(models)
    options = RunOptions(models=names, full=full, race_day=race_day, as_of=as_day(as_of), report=report)
    _require_no_own_connection(settings.database)
    with progress_to(*[ConsoleHandler()] * progress):
        try:
            return run_whole(settings, options)
        finally:
            show_progress("")


def run_whole(config: Config, options: RunOptions) -> Run:
    """Run the tasks, and raise if any part failed."""
    outcome = run_tasks(config, options)
    if outcome.failed:
        raise PartlyFailed(outcome)
    return Run(outcome.text, outcome.rescored, config.database)


def as_day(as_of: date | str | None) -> date | None:
    """The day of a date, of a timestamp at midnight or of YYYY-MM-DD."""
    try:
        return None if as_of is None else TypeAdapter(date).validate_python(as_of)
    except ValidationError:
        raise CalibError(f"as_of must be a day, such as '2025-12-28', got {as_of!r}.") from None


def _require_no_own_connection(path: Path) -> None:
    """A run waits for other programs to let go, but the caller cannot close anything while it waits."""
    try:
        with Database.open(path, read_only=True):
            pass
    except (duckdb.ConnectionException, duckdb.ResourceInUseException):  # By connect, or by ATTACH.
        raise InUse(
            f"{path} is open in this Python process, and that connection would keep the old numbers. "
            "Close it first. The `sql` method of a run reads the tables and leaves nothing open."
        ) from None
    except duckdb.Error:
        pass  # The run explains every other fault, or waits for it to pass.
