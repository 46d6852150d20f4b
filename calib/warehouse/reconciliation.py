"""Joining what calib published in the pending copy with what the user wrote to the database meanwhile."""

from pathlib import Path

import duckdb

from calib.warehouse.compaction import attach
from calib.warehouse.copies import Copies
from calib.warehouse.database import Database, Row, sql_names
from calib.warehouse.schema import bring_up_to_date


def reconcile(draft: Path, copies: Copies) -> list[str]:
    """Give a draft of the database the tables that calib has changed, and return none.

    If the user has changed any of the same tables, return their names. The draft then keeps its own tables, and gains
    only the record of what was published, which no later run could make again.
    """
    base = table_digests(copies.spare) if is_whole(copies.spare) else {}
    ours, theirs = table_digests(copies.pending), table_digests(draft)
    tables = [name.removeprefix("schema/") for name in sql_names("schema")]
    changed = [table for table in tables if ours.get(table) not in (base.get(table), theirs.get(table))]
    contested = [table for table in changed if theirs.get(table) != base.get(table)]
    with Database.open(draft) as db:
        bring_up_to_date(db)
        attach(db, copies.pending, "calib_pending", "read_only")
        if contested:
            db.run("maintenance/carry_over_record")
        else:
            for table in changed:
                db.connection.execute(f"truncate {table}; insert into {table} by name from calib_pending.{table}")
        db.run("maintenance/checkpoint")
    return contested


def table_digests(path: Path) -> dict[str, Row]:
    with Database.open(path, read_only=True) as db:
        names = [row["name"] for row in db.rows("queries/warehouse/tables")]
        return {name: db.rows("queries/warehouse/table_digest", name=_quoted(name))[0] for name in names}


def is_whole(path: Path) -> bool:
    """DuckDB checks each block that it reads."""
    try:
        return bool(table_digests(path))
    except duckdb.Error:
        return False


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
