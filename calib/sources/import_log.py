"""Numbering imports, and telling the user their numbers."""

from datetime import datetime

from calib.warehouse.database import Database

_LISTED = 10


def begin_import(
    db: Database, source: str, holds: str, now: datetime, *, is_file: bool, pattern: str | None = None
) -> int:
    rows = db.rows(
        "sources/imports/incoming_imports__add", source=source, holds=holds, now=now, is_file=is_file, pattern=pattern
    )
    import_no: int = rows[0]["import_no"]
    return import_no


def last_import(db: Database) -> int:
    import_no: int = db.rows("queries/sources/last_import")[0]["import_no"]
    return import_no


def describe_imports(db: Database, *, after: int) -> list[str]:
    """A line for each later import, or one for many."""
    made = db.rows("queries/sources/later_imports", import_no=after)
    named = [(f"Import {row['import_no']} ({row['source']})", [row]) for row in made]
    if len(made) > _LISTED:
        named = [(f"Imports {made[0]['import_no']} to {made[-1]['import_no']}", made)]
    return [
        f"{name}: {sum(row['rows_added'] for row in rows):,} rows added, "
        f"{sum(row['rows_replaced'] for row in rows):,} replaced"
        for name, rows in named
    ]
