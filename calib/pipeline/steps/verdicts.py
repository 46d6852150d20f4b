"""Saying of each model whether it adds to the odds, and whether its bets pay."""

from calib.messages.catalog import say
from calib.numerics.thresholds import MIN_BETS_FOR_PROFIT, MIN_GAIN, MIN_RACES_FOR_VERDICT, Z_95
from calib.warehouse.database import Database, Row
from calib.warehouse.rows import replace_rows


def judge(db: Database) -> None:
    needs = {"min_races": MIN_RACES_FOR_VERDICT, "min_bets": MIN_BETS_FOR_PROFIT, "min_gain": MIN_GAIN}
    verdicts = db.rows("queries/run/verdicts", **needs, z=Z_95)
    replace_rows(db, "verdicts", [row | {"explanation": _explanation(row)} for row in verdicts])


def _explanation(row: Row) -> str:
    codes = ["too_few"]
    if row["verdict"] != "too few races":
        outcome = {True: "profit", False: "short", None: "luck"}[row["bets_borne_out"]]
        codes = [
            "adds" if row["adds_to_odds"] else "adds_nothing",
            *(["bets", outcome] if row["bets"] else ["no_bets"]),
        ]
    return " ".join(say("verdict", code, row) for code in codes)
