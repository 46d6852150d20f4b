"""Giving back the space that rewritten rows leave behind."""

import shutil
from pathlib import Path

import duckdb

from calib.warehouse.database import SETTINGS, Database

MAX_WASTED_SHARE = 0.4  # A full rebuild frees about a third of the file, which later runs fill again.
MIN_WASTED_BYTES = 8 << 20


def is_bloated(db: Database) -> bool:
    space = db.rows("queries/warehouse/space")[0]
    return bool(space["free_bytes"] > max(MIN_WASTED_BYTES, MAX_WASTED_SHARE * space["total_bytes"]))


def compacted(path: Path) -> Path:
    """A tight copy of a closed database, or the database itself if it cannot be copied, as on a full disk."""
    copy = path.with_name(f"compact-{path.name}")
    try:
        with Database.open(path) as db:
            catalog = db.rows("queries/warehouse/space")[0]["database_name"].replace('"', '""')
            attach(db, copy, "compact.copy", f"storage_version '{SETTINGS['storage_compatibility_version']}'")
            db.connection.execute(f'copy from database "{catalog}" to "compact.copy"; checkpoint "compact.copy"')
    except duckdb.Error:
        return path
    shutil.copymode(path, copy)
    return copy


def attach(db: Database, path: Path, name: str, options: str) -> None:
    file = str(path).replace("'", "''")  # The statement takes no parameters.
    db.connection.execute(f"attach '{file}' as \"{name}\" ({options})")
