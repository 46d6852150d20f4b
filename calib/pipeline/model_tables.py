"""Replacing a model's rows with rescored ones, and auditing them."""

from datetime import date

import pyarrow as pa

from calib.config.settings import Config
from calib.errors import CalibError
from calib.messages.catalog import say, texts
from calib.numerics.calibrators.methods import sums_to_one
from calib.numerics.core.bet_types import EXOTICS
from calib.numerics.core.predictions import Kind
from calib.numerics.thresholds import LEAK_SHARPNESS
from calib.pipeline.digests import settings_digest
from calib.pipeline.rescore import Rescored
from calib.pipeline.stakes import kelly_stakes
from calib.pipeline.steps.verdicts import judge_days
from calib.pipeline.walked_tables import walked_tables
from calib.warehouse.database import Database, sql_names

EV_THRESHOLDS = [0.9, 1.0, 1.1, 1.2, 1.5, 2.0]


def write_model(db: Database, config: Config, model: str, kind: Kind, new: Rescored, *, is_complete: bool) -> None:
    """All or nothing. Unless `is_complete`, the next run takes these days again, to bring the aggregates along."""
    from_date, members = new.plan.from_date, config.ensembles.get(model, [])
    scope = {"model": model, "from_date": from_date}
    parts = [walked_tables(model, walked, new.plan) for walked in new.markets]
    tables = {name: pa.concat_tables(part[name] for part in parts) for name in parts[0]}
    with (
        db.transaction(),
        db.showing(
            new_rows=tables["rows"],
            new_fits=tables["fits"],
            new_periods=tables["periods"],
            new_days=tables["days"],
            new_gains=tables["gains"],
            new_orders=tables["orders"],
            new_bets=tables["bets"],
            new_bins=tables["bins"],
            new_markets=tables["markets"],
            change_texts=pa.table(texts("change")),
        ),
    ):
        db.run("marts/fits", "marts/state_periods", "marts/race_gains", **scope)
        db.run("marts/finishing_orders", "marts/state_bet_bins", **scope)
        db.run("marts/state_days", **scope, no_excess=[0.0] * len(LEAK_SHARPNESS), is_complete=is_complete)
        db.run("intermediate/scored_starters", "intermediate/scored_bets")
        db.run(
            "marts/daily_bet_returns", "marts/daily_returns", **scope, thresholds=EV_THRESHOLDS, exotics=list(EXOTICS)
        )
        db.run("marts/state_members", **scope, is_member=model in config.members())
        judge_days(db, model, from_date)
        db.run("intermediate/morning_verdicts", **scope)
        with db.showing(new_stakes=kelly_stakes(db, new.markets, fraction=config.betting.kelly_fraction)):
            db.run("intermediate/granted_stakes", **scope, max_daily_share=config.betting.max_daily_share)
        db.run("marts/calibrated", "marts/exotic_bets", **scope, limit_note=say("note", "daily_limit"))
        if members:
            db.run("marts/calibrated__no_member", **scope, members=members, note=say("note", "no_member"))
        db.run(
            "marts/models",
            "marts/state_cards",
            **scope,
            kind=kind,
            members=members,
            window_days=config.calibration.window_days,
            settings_digest=settings_digest(config, model),
        )
        audit(db, config, model, from_date)


def audit(db: Database, config: Config, model: str, from_date: date) -> None:
    """Refuse the model's rows if any query of `sql/audits` finds a fault in them."""
    limits = {
        "sums_to_one": sums_to_one(config.calibration.method, config.calibration.normalize),
        "max_daily_share": config.betting.max_daily_share,
    }
    for name in sql_names("audits"):
        if failures := db.rows(name, model=model, from_date=from_date, **limits):
            raise CalibError(f"its new rows failed the check {name}, for example: {failures}")
