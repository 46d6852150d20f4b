"""Storing races, whether from a file or the race database, and matching what waited for them."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from calib.errors import CalibError
from calib.sources import limits
from calib.warehouse.database import Database, Row


def store_races(db: Database, *, are_whole: bool, some_were_removed: bool = False) -> list[str]:
    """Merge `incoming_races` and `incoming_runners` into the tables, and return warnings.

    Where races `are_whole`, a stored runner that is not among the incoming ones is deleted.
    """
    outcome = db.rows("sources/store_races", are_whole=are_whole, max_runners=limits.RUNNERS_IN_RACE)[0]
    warnings = []
    if outcome["kept_results"] and not are_whole:
        warnings.append(f"{outcome['kept_results']:,} races came with no result and keep the one that they had")
    if outcome["has_renamed"] or (outcome["has_imports"] and (outcome["has_changed"] or some_were_removed)):
        db.run("sources/show_stored")
        warnings += [tie_message(tie) + " Until then they match nothing." for tie in db.rows("sources/match_ids")]
        if db.rows("sources/count_moves")[0]["moves"]:
            db.run("sources/move_rows")
    return warnings


def tie_message(tie: Row) -> str:
    return (
        f"{tie['source']}: race ids such as {tie['example']} match {tie['runners']} runners both as netkeiba ids "
        "(YYYY VV KK NN RR) and as date ids (YYYY MMDD VV RR). Say which with `id_form: netkeiba` or `id_form: date` "
        "in the source, or --id-form."
    )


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
