"""Reading everything that the report shows from the tables."""

from dataclasses import dataclass

from calib.warehouse.database import Database, Row
from calib.warehouse.labels import labelled_rows, markets

BETS_SHOWN = 10  # Those with a stake are all shown.
PER_MODEL = (
    "reliability",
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
    bets: list[Row]
    cards: list[Row]
    markets: list[Row]  # Each with its `gain_rivals` and `rivals`.
    left_out: list[Row]


def gather(db: Database) -> Findings:
    models: dict[tuple[str, str], Row] = {
        (row["model"], row["market"]): row | {name: [] for name in PER_MODEL}
        for row in labelled_rows(db, "queries/report/models")
    }
    for name in PER_MODEL:
        for row in db.rows(f"queries/report/{name}"):
            if model := models.get((row["model"], row["market"])):  # A forward record outlives its model.
                model[name].append(row)
    bets = db.rows("queries/summary/upcoming_bets", n_shown=BETS_SHOWN)
    return Findings(
        list(models.values()),
        bets,
        db.rows("queries/summary/open_races"),
        [
            {"market": market} | {name: db.rows(f"queries/report/{name}", market=market) for name in PER_MARKET}
            for market in markets(db)
        ],
        db.rows("queries/summary/left_out"),
    )


def where(rows: list[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if wanted.items() <= row.items()]
