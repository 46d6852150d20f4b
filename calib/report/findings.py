"""Reading everything that the report shows from the tables."""

from dataclasses import dataclass

from calib.warehouse.database import Database, Row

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
)


@dataclass(frozen=True)
class Findings:
    models: list[Row]  # Each also holds, under the names in PER_MODEL, its rows of those queries.
    bets: list[Row]
    cards: list[Row]
    gain_rivals: list[Row]
    rivals: list[Row]
    left_out: list[Row]


def gather(db: Database) -> Findings:
    models: dict[str, Row] = {
        row["model"]: row | {name: [] for name in PER_MODEL} for row in db.rows("queries/report/models")
    }
    for name in PER_MODEL:
        for row in db.rows(f"queries/report/{name}"):
            if row["model"] in models:  # A forward record outlives its model.
                models[row["model"]][name].append(row)
    bets = db.rows("queries/summary/upcoming_bets", n_shown=BETS_SHOWN)
    return Findings(
        list(models.values()),
        bets,
        db.rows("queries/summary/open_races"),
        db.rows("queries/report/gain_rivals"),
        db.rows("queries/report/rivals"),
        db.rows("queries/summary/left_out"),
    )


def where(rows: list[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if wanted.items() <= row.items()]
