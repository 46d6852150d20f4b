"""Storing what a file or the race database says about races."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import duckdb

from calib.errors import CalibError
from calib.sources.cross_checks import doubt_touched_races
from calib.sources.import_log import begin_import
from calib.sources.merge import merge_by_horse, merge_results
from calib.warehouse.database import Database


def store_races(db: Database, import_no: int, *, is_pulled: bool, some_were_removed: bool = False) -> list[str]:
    """Merge `incoming_races` and `incoming_runners` into the tables, and return warnings."""
    steps = "new_statements", "repeated_races__results", "stated_races__add", "stated_runners__add"
    db.run(*(f"sources/races/{step}" for step in steps), import_no=import_no, is_pulled=is_pulled)
    db.run("sources/merge/restatements", "sources/races/touched_races__results")
    has_news = some_were_removed or db.rows("queries/sources/touched")[0]["has_any"]
    db.run("sources/imports/imports__add", has_news=has_news)
    return merge_results(db, import_no, must_match_again=some_were_removed) if has_news else []


def store_pull(db: Database, importer: str, now: datetime, cut_off: float, *, some_were_removed: bool) -> list[str]:
    """Store the races and prices that a pull has staged, and return what to tell the user."""
    import_no = begin_import(db, importer, "results", now, is_file=False)
    lines = store_races(db, import_no, is_pulled=True, some_were_removed=some_were_removed)
    db.run("sources/databases/pulled_prices", cut_off=cut_off)
    steps = "stored_keyed__odds", "changed_prices", "stated_odds__drop_pulled", "odds__add_pulled"
    db.run(*(f"sources/merge/{step}" for step in (*steps, "touched_races__pulled_prices")))
    merge_by_horse(db, "odds")
    db.run("maintenance/drop_incoming")
    doubt_touched_races(db, now)
    return lines


@contextmanager
def naming(label: str | None) -> Iterator[None]:
    """Say where a refusal comes from. The SQL refuses a row by calling `error`."""
    prefix = f"{label}: " if label else ""
    try:
        yield
    except duckdb.InvalidInputException as error:
        raise CalibError(prefix + str(error).removeprefix("Invalid Input Error: ")) from None
    except CalibError as error:
        raise type(error)(f"{prefix}{error}") from None
