"""Every input against the others, the clock and history.

What is impossible is refused by `sql/checks`. What is doubtful is listed by `sql/doubts`, and a run leaves it unused.
"""

from datetime import date, datetime
from typing import Literal

from calib.config.settings import Config
from calib.messages.catalog import catalog
from calib.numerics import thresholds
from calib.warehouse.database import Database

TOLERANCES = {name: value for name, value in vars(thresholds).items() if name.isupper()}

_BOOKS = ("snapshot_times", "book_prices", "book_sums", "withdrawals", "books")


def refuse_contradictions(db: Database, now: datetime) -> None:
    """Hold a results file against itself, the clock and the stored races."""
    db.run("macros/cross_checks", "checks/results", "checks/same_race", now=now, **TOLERANCES)


def refuse_wrong_payouts(db: Database, import_no: int) -> None:
    """Once a results file is merged, as odds and payouts may come in different files."""
    db.run("checks/payouts", import_no=import_no, **TOLERANCES)


def survey_races(db: Database, from_date: date = date.min) -> None:
    """Sum up each race and its market, which the other checks start from."""
    db.run("macros/venues", "macros/jra_ids", "macros/cross_checks")
    db.run("doubts/race_markets", "doubts/race_fields", from_date=from_date, **TOLERANCES)


def doubt_time_zone(db: Database, config: Config) -> None:
    is_default = "timezone" not in config.schedule.model_fields_set
    text = catalog()["doubt"]["time_zone"]
    db.run("doubts/foreign_races", "doubts/doubts__time_zone", is_zone_default=is_default, text=text, **TOLERANCES)


def find_doubts(db: Database, from_date: date, now: datetime) -> None:
    """Check the odds and results from this day on, and bring `doubts` up to date."""
    texts = catalog()["doubt"]
    steps = (f"doubts/{step}" for step in (*_BOOKS, "result_doubts", "doubts"))
    db.run(*steps, from_date=from_date, now=now, codes=list(texts), texts=list(texts.values()), **TOLERANCES)


def doubt_touched_races(db: Database, now: datetime) -> list[str]:
    """Check again after an import, and describe the doubts about its own races."""
    touched = db.rows("queries/sources/touched")[0]
    if not touched["first_day"]:
        return []
    survey_races(db, touched["first_day"])
    find_doubts(db, touched["first_day"], now)
    return describe_doubts(db, "touched")


def describe_doubts(db: Database, races: Literal["all", "touched"] = "all") -> list[str]:
    """A line for each kind of doubt."""
    db.run(f"doubts/shown_doubts__{races}")
    return [
        f"Not used: {row['subject']} of "
        + (f"{row['n_races']:,} races, such as " if row["n_races"] > 1 else "race ")
        + f"{row['example']}."
        for row in db.rows("queries/sources/doubts")
    ]
