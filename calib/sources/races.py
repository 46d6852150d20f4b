"""Storing races, whether from a file or the race database, and matching what waited for them."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from calib.errors import CalibError
from calib.sources import limits
from calib.sources.race_ids import match_stored_again
from calib.warehouse.database import Database


def store_races(db: Database, *, are_whole: bool, some_were_removed: bool = False) -> list[str]:
    """Merge `incoming_races` and `incoming_runners` into the tables, and return warnings.

    Where races `are_whole`, a stored runner that is not among the incoming ones is deleted.
    """
    db.run("checks/id_forms", "sources/races/renamed_races", "maintenance/rename_races")
    db.run(
        "sources/races/stored_runners", "sources/races/kept_results", "sources/races/changed_races", are_whole=are_whole
    )
    db.run(
        "sources/races/incoming_runners__keep_results",
        "sources/races/races",
        "sources/races/runners",
        are_whole=are_whole,
    )
    db.run("checks/field_sizes", "maintenance/drop_merged", max_runners=limits.RUNNERS_IN_RACE)
    outcome = db.rows("queries/sources/merge_outcome")[0]
    warnings = []
    if outcome["kept_results"] and not are_whole:
        warnings.append(f"{outcome['kept_results']:,} races came with no result and keep the one that they had")
    if outcome["has_renamed"] or (outcome["has_imports"] and (outcome["has_changed"] or some_were_removed)):
        warnings += match_stored_again(db)
    return warnings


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
