"""Saying of each model whether it adds to the odds, and whether its bets pay."""

from datetime import date

from calib.config.settings import Config
from calib.numerics import thresholds
from calib.pipeline.verdict_words import explain_verdict
from calib.warehouse.database import Database
from calib.warehouse.rows import replace_rows

_NEEDS = {
    "z_by_types_tried": list(thresholds.Z_BY_TYPES_TRIED),
    "min_races": thresholds.MIN_RACES_FOR_VERDICT,
    "min_bets": thresholds.MIN_BETS_FOR_PROFIT,
    "min_gain": thresholds.MIN_GAIN,
    "proof_of_edge": thresholds.PROOF_OF_EDGE,
    "recent_races": thresholds.RECENT_RACES,
    "faded_share": thresholds.FADED_SHARE,
}


def judge_days(db: Database, model: str, from_date: date) -> None:
    """Renew a model's `daily_verdicts` from its gains and returns. Its stakes follow them."""
    steps = "intermediate/evidence_days", "intermediate/running_gains", "intermediate/running_returns"
    db.run(*steps, "marts/daily_verdicts", model=model, from_date=from_date, **_NEEDS)


def judge(db: Database, config: Config) -> None:
    """Publish each model's latest verdicts, with their words."""
    db.run("intermediate/model_versions")
    rows = [row | {"explanation": explain_verdict(row, config)} for row in db.rows("queries/run/verdicts")]
    replace_rows(db, "bet_verdicts", rows)
    db.run("marts/verdicts")
