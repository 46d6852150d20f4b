"""Where a model's rescoring starts."""

from dataclasses import dataclass
from datetime import date

from calib.config.settings import Config
from calib.pipeline.days import to_date, to_day
from calib.warehouse.database import Database


@dataclass(frozen=True)
class Plan:
    """Rows are replaced in all markets from `from_date`, as they share the daily limit.

    Each market's walk resumes at the start of its period that holds that day.
    """

    from_date: date
    resume: dict[str, date]
    first_market: str | None

    @property
    def first_read(self) -> date:
        return min(self.resume.values(), default=self.from_date)


def plan_rescoring(db: Database, config: Config, model: str, stale_from: date) -> Plan:
    """From the start of the last period that opens before the stale day, since that day may join it."""
    markets = db.rows("queries/run/resume_days", model=model, from_date=stale_from, before=stale_from)
    from_date = min((row["first_day"] or date.min for row in markets), default=stale_from)
    if is_cross_fitted(config, model):
        from_date = date.min  # Every fold depends on every other.
    markets = db.rows(
        "queries/run/resume_days", model=model, from_date=from_date, before=to_date(to_day(from_date) + 1)
    )
    resume = {row["market"]: row["first_day"] or date.min for row in markets}
    return Plan(from_date, resume, next((row["market"] for row in markets if row["is_first"]), None))


def is_cross_fitted(config: Config, model: str) -> bool:
    return config.calibration.validation == "cross_fit" and model not in config.ensembles
