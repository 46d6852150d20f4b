"""Saying of each model whether it adds to the odds, and whether its bets pay."""

import json
import re
from datetime import date

from calib.config.settings import Config
from calib.messages.catalog import say
from calib.numerics import thresholds
from calib.warehouse.database import Database, Row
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
_BETS = {True: "profit", False: "short", None: "luck"}


def judge_days(db: Database, model: str, from_date: date) -> None:
    """Renew a model's `daily_verdicts` from its gains and returns. Its stakes follow them."""
    steps = "intermediate/evidence_days", "intermediate/running_gains", "intermediate/running_returns"
    db.run(*steps, "marts/daily_verdicts", model=model, from_date=from_date, **_NEEDS)


def judge(db: Database, config: Config) -> None:
    """Publish each model's latest verdicts, with their words."""
    db.run("intermediate/model_versions")
    rows = [row | {"explanation": _explanation(row, config)} for row in db.rows("queries/run/verdicts")]
    replace_rows(db, "bet_verdicts", rows)
    db.run("marts/verdicts")


def vouching_line(config: Config, model: str) -> str:
    """What to put under `models:` in the config. An ensemble is vouched for through its members."""
    names = [name for name in config.ensembles.get(model, []) if name not in config.vouched_for()] or [model]
    keys = (name if re.fullmatch(r"[^\W\d][\w-]*", name) else json.dumps(name, ensure_ascii=False) for name in names)
    return "; ".join(f"{key}: {{out_of_sample: true}}" for key in keys)


def _explanation(row: Row, config: Config) -> str:
    reason = row["reason"]
    if row["bet_type"] == "place":
        codes = ["place"]
    elif reason == "too_few":
        codes = ["too_few"]
    elif reason == "unverified":
        codes = ["unverified" if row["bet_type"] == "win" else "unheard"]
    else:
        codes = ["adds" if row["adds_to_odds"] else "adds_nothing"]
        codes += ["bets", _BETS[row["bets_borne_out"]]] if row["bets"] else ["no_bets"]
        codes += [reason] * (reason in ("faded", "lost_lately", "short_forward"))
        codes += ["final_odds"] * (row["adds_to_odds"] and row["odds_basis"] != "pre_race")
    codes = ["since"] * bool(row["since"]) + codes + ["stakes" if row["allows_stake"] else "no_stakes"]
    return " ".join(say("verdict", code, row | {"line": vouching_line(config, row["model"])}) for code in codes)
