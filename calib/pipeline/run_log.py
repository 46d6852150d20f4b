"""The `runs` table."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version

from calib.config.settings import Config
from calib.errors import CalibError
from calib.pipeline.options import RunOptions
from calib.warehouse.database import Database
from calib.warehouse.publication import reading, writing


class RunLog:
    """One run's row. Its clock starts when this is made."""

    def __init__(self, config: Config, options: RunOptions) -> None:
        self._config, self._options, self._started_at = config, options, config.now()

    def record(self, db: Database, outcome: str, *, rescored: Iterable[str] = (), error: str = "") -> None:
        db.run(
            "marts/runs",
            started_at=self._started_at,
            seconds=(self._config.now() - self._started_at).total_seconds(),
            kind=self._options.kind,
            only_models=list(self._options.models),
            as_of=self._options.as_of,
            outcome=outcome,
            rescored=list(rescored),
            error=error or None,
            calib_version=version("calib"),
        )

    def record_failure(self, error: Exception) -> None:
        """Publish the row alone, if the file is there and can be written."""
        if self._config.database.exists():
            with suppress(CalibError, OSError), writing(self._config.database, wait_seconds=0) as db:
                self.record(db, "failed", error=str(error) or repr(error))


def last_start(config: Config, *, race_day: bool) -> datetime | None:
    """When the last run began that did all that a scheduled one would. None if that cannot be told."""
    with suppress(CalibError), reading(config.database, catch_up=False) as db:  # A run would notify of that.
        started_at: datetime | None = db.rows("queries/run/last_start", race_day=race_day)[0]["started_at"]
        return started_at and started_at.replace(tzinfo=config.schedule.timezone)
    return None
