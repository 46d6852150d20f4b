"""Turning one model's stakes into tickets, and adding up what following them would have done."""

from calib.config.settings import Config
from calib.numerics.thresholds import Z_95
from calib.warehouse.database import Database
from calib.warehouse.schema import use_own_views


def write_tickets(db: Database, config: Config) -> None:
    use_own_views(db)
    settings = config.betting.model_dump(include={"model", "bankroll", "unit", "max_daily_share"})
    db.run("marts/ticket_days", "marts/ticket_history", "marts/ticket_returns", **settings, now=config.now(), z=Z_95)
