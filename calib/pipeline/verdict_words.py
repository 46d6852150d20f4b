"""A verdict in words, for its table, the terminal and the report. It imports no numerics."""

import json
import re

from calib.config.settings import Config
from calib.messages.catalog import say
from calib.warehouse.database import Row

WITHDRAWALS = ("faded", "lost_lately", "short_forward")
_BETS = {True: "profit", False: "short", None: "luck"}


def vouching_line(config: Config, model: str) -> str:
    """What to put under `models:` in the config. An ensemble is vouched for through its members."""
    names = [name for name in config.ensembles.get(model, []) if name not in config.vouched_for()] or [model]
    keys = (name if re.fullmatch(r"[^\W\d][\w-]*", name) else json.dumps(name, ensure_ascii=False) for name in names)
    return "; ".join(f"{key}: {{out_of_sample: true}}" for key in keys)


def stakes_code(row: Row) -> str:
    if not row["allows_stake"]:
        return "no_stakes"
    return "stakes_wait" if row["odds_basis"] == "final" else "stakes"


def explain_verdict(row: Row, config: Config, language: str = "en") -> str:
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
        codes += [reason] * (reason in WITHDRAWALS)
        codes += ["final_odds"] * (row["adds_to_odds"] and row["odds_basis"] != "pre_race")
    codes = ["since"] * bool(row["since"]) + codes + [stakes_code(row)]
    figures = row | {"line": vouching_line(config, row["model"])}
    return say("word", "space", language=language).join(
        say("verdict", code, figures, language=language) for code in codes
    )
