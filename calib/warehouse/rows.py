"""Storing rows that Python computed. Columns that a row lacks, and NaN, are stored as NULL."""

import pyarrow as pa

from calib.warehouse.database import Database, Row


def insert_rows(db: Database, table: str, rows: list[Row]) -> None:
    db.connection.from_arrow(_shaped_as(db, table, rows)).insert_into(table)


def replace_rows(db: Database, table: str, rows: list[Row]) -> None:
    """Run the table's file in `sql/marts`, with `rows` as `new_rows`."""
    with db.showing(new_rows=_shaped_as(db, table, rows)):
        db.run(f"marts/{table}")


def _shaped_as(db: Database, table: str, rows: list[Row]) -> pa.Table:
    names = db.connection.table(table).columns
    return pa.table({name: pa.array([row.get(name) for row in rows], from_pandas=True) for name in names})
