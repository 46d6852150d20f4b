"""The upcoming bets as a CSV file, for when the database cannot be replaced."""

import csv
import re
from contextlib import suppress
from pathlib import Path

from calib.warehouse.database import Database

# What Excel would run as a formula, or read as a number or date. It would round a 16-digit race id to another race's.
_NOT_KEPT_AS_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]|\s*[\d.][\d.,eE+%]*\s*$|\d{1,4}[-/:]\d")


def bets_path(database: Path) -> Path:
    return database.with_name(f"{database.stem}.upcoming_bets.csv")


def bets_table(db: Database) -> list[list[object]]:
    """The view's header and rows."""
    bets = db.connection.view("upcoming_bets")
    return [list(bets.columns), *map(list, bets.fetchall())]


def write_bets(database: Path, table: list[list[object]]) -> str:
    """Return what to tell the user."""
    path = bets_path(database)
    try:
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(map(_as_cell, row) for row in table)
    except OSError as error:
        return f"{path} could not be written either ({error.strerror}), so any bets in it are out of date."
    return f"Its {len(table) - 1} upcoming bets are in {path}."


def remove_bets(database: Path) -> None:
    """Nobody should bet from a file that is older than the database."""
    with suppress(OSError):
        bets_path(database).unlink()


def _as_cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _NOT_KEPT_AS_TEXT.match(value) else value
