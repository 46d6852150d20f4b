"""Adding to the forward record, which holds only what was published before post time."""

from datetime import datetime

from calib.config.settings import Config
from calib.errors import CalibError
from calib.numerics.thresholds import BEST_BETS_RECORDED
from calib.warehouse.database import Database


class RaceStarted(CalibError):
    """A race went off between being recorded and being published."""


class ForwardRecord:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._first_post: datetime | None = None

    def record(self, db: Database) -> None:
        now = self._config.now()
        db.run(
            "marts/calib_meta__timezone",
            "marts/forward_record",
            "marts/forward_bets",
            "marts/state_offers",
            BEST_BETS_RECORDED=BEST_BETS_RECORDED,
            now=now,
            timezone=self._config.schedule.timezone.key,
        )
        self._first_post = db.rows("queries/run/first_recorded_post", now=now)[0]["post_time"]

    def check_in_time(self) -> None:
        """Publishing can be late, as when it waits for a reader or the computer sleeps."""
        if self._first_post and self._config.now() >= self._first_post:
            raise RaceStarted(f"The race at {self._first_post} started before its numbers were published.")
