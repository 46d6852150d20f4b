"""The upcoming bets as a CSV file, for when the database cannot be replaced."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from calib.warehouse.database import Database
from calib.warehouse.excel import write_csv


def bets_path(database: Path) -> Path:
    return database.with_name(f"{database.stem}.upcoming_bets.csv")


def bets_table(db: Database) -> list[list[Any]]:
    """The view's header and rows."""
    bets = db.connection.view("upcoming_bets")
    return [list(bets.columns), *map(list, bets.fetchall())]


def write_bets(database: Path, table: list[list[Any]]) -> str:
    """Return what to tell the user."""
    path = bets_path(database)
    try:
        count = write_csv(path, table[0], table[1:])
    except OSError as error:
        return f"{path} could not be written either ({error.strerror}), so any bets in it are out of date."
    return f"Its {count} upcoming bets are in {path}."


def remove_bets(database: Path) -> None:
    """Nobody should bet from a file that is older than the database."""
    with suppress(OSError):
        bets_path(database).unlink()
