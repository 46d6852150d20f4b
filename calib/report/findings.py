"""Reading what the report shows about the past from the tables."""

from dataclasses import dataclass
from typing import get_args

from calib.config.sources import BetType
from calib.warehouse.database import Database, Row
from calib.warehouse.labels import labelled_rows, markets

PER_MODEL = (
    "bet_verdicts",
    "reliability",
    "bet_reliability",
    "returns",
    "profits",
    "intervals",
    "brier_parts",
    "corp_curves",
    "over_time",
    "segments",
    "methods",
    "weights",
)
PER_MARKET = ("gain_rivals", "rivals")


@dataclass(frozen=True)
class Findings:
    models: list[Row]  # One per market. Each also holds, under the names in PER_MODEL, its rows of those queries.
    markets: list[Row]  # Each with its `gain_rivals` and `rivals`.
    ticket_returns: list[Row]
    bankroll_curve: list[Row]
    left_out: list[Row]


def gather(db: Database) -> Findings:
    models: dict[tuple[str, str], Row] = {
        (row["model"], row["market"]): row | {name: [] for name in PER_MODEL}
        for row in labelled_rows(db, "queries/report/models")
    }
    for name in PER_MODEL:
        for row in db.rows(f"queries/report/{name}", bet_types=list(get_args(BetType))):
            if model := models.get((row["model"], row["market"])):  # A forward record outlives its model.
                model[name].append(row)
    for (name, market), model in models.items():
        model["odds_gap"] = None
        if model["first_date"] and not model["has_odds"]:
            model |= db.rows("queries/report/odds_gap", model=name, market=market)[0]
    return Findings(
        list(models.values()),
        [
            {"market": market} | {name: db.rows(f"queries/report/{name}", market=market) for name in PER_MARKET}
            for market in markets(db)
        ],
        db.rows("queries/summary/ticket_returns"),
        db.rows("queries/report/bankroll_curve"),
        db.rows("queries/summary/left_out"),
    )


def where(rows: list[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if wanted.items() <= row.items()]
