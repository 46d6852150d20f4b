"""Saying of each model whether it adds to the odds, and whether its bets pay."""

import json
import re
from datetime import date

from calib.messages.catalog import say
from calib.numerics import thresholds
from calib.warehouse.database import Database, Row
from calib.warehouse.rows import replace_rows

_NEEDS = {
    "z": thresholds.Z_95,
    "min_races": thresholds.MIN_RACES_FOR_VERDICT,
    "min_bets": thresholds.MIN_BETS_FOR_PROFIT,
    "min_gain": thresholds.MIN_GAIN,
    "proof_of_edge": thresholds.PROOF_OF_EDGE,
    "recent_races": thresholds.RECENT_RACES,
    "faded_share": thresholds.FADED_SHARE,
}
_BETS = {True: "profit", False: "short", None: "luck"}


def judge_days(db: Database, model: str, from_date: date) -> None:
    """Renew a model's `daily_verdicts` from its gains and returns. Its stakes follow them."""
    steps = "intermediate/evidence_days", "intermediate/running_gains", "intermediate/running_returns"
    db.run(*steps, "marts/daily_verdicts", model=model, from_date=from_date, **_NEEDS)


def judge(db: Database) -> None:
    """Publish each model's latest verdict, with its words."""
    db.run("intermediate/model_versions")
    replace_rows(db, "verdicts", [row | {"explanation": _explanation(row)} for row in db.rows("queries/run/verdicts")])


def vouching_line(model: str) -> str:
    """What to put under `models:` in the config."""
    name = model if re.fullmatch(r"[^\W\d][\w-]*", model) else json.dumps(model, ensure_ascii=False)
    return f"{name}: {{out_of_sample: true}}"


def _explanation(row: Row) -> str:
    reason = row["reason"]
    if reason == "too_few":
        codes = ["too_few"]
    elif reason == "unverified":
        codes = ["unverified"]
    else:
        codes = ["adds" if row["adds_to_odds"] else "adds_nothing"]
        codes += ["bets", _BETS[row["bets_borne_out"]]] if row["bets"] else ["no_bets"]
        codes += [reason] * (reason in ("faded", "lost_lately", "short_forward"))
        codes += ["final_odds"] * (row["adds_to_odds"] and row["odds_basis"] != "pre_race")
    codes = ["since"] * bool(row["since"]) + codes + ["stakes" if row["allows_stake"] else "no_stakes"]
    return " ".join(say("verdict", code, row | {"line": vouching_line(row["model"])}) for code in codes)
