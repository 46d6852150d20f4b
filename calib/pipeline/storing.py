"""Adding rows that Python computed to a table."""

import pyarrow as pa

from calib.warehouse.database import Database, Row


def insert(db: Database, table: str, rows: list[Row]) -> None:
    """Columns that a row lacks, and NaN, are stored as NULL."""
    if rows:
        target = db.connection.table(table)
        columns = {name: pa.array([row.get(name) for row in rows], from_pandas=True) for name in target.columns}
        db.connection.from_arrow(pa.table(columns)).insert_into(table)
