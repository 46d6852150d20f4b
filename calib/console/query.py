"""A user's own query, read-only: for the terminal, for Excel, or as Parquet."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from calib.console.tables import Table, window_width
from calib.errors import CalibError
from calib.warehouse.excel import write_csv
from calib.warehouse.files import replacing
from calib.warehouse.publication import reading

BATCH_ROWS = 10_000


def show(database: Path, query: str, *, limit: int) -> str:
    """The first rows, as a plain table that any console can print."""
    if limit < 1:
        raise CalibError(f"--limit must be at least 1, got {limit}.")
    with query_result(database, query) as result:
        names, rows = result.columns, result.limit(limit + 1).fetchall()
    table = Table(names, [[_printed(value) for value in row] for row in rows[:limit]])
    more = f"\nOnly the first {limit:,} rows. Raise --limit, or use --output FILE." if len(rows) > limit else ""
    return "\n".join(table.lines(window_width())) + more


def export(database: Path, query: str, path: Path) -> int:
    """Write every row, and return how many there were."""
    write = {".csv": _write_csv, ".parquet": _write_parquet}.get(path.suffix.lower())
    if not write or path.resolve() == database.resolve():
        raise CalibError(f"--output must be a .csv or .parquet file other than the database, got {path}.")
    with replacing(path) as draft, query_result(database, query) as result:
        return write(result, draft)


@contextmanager
def query_result(database: Path, query: str) -> Iterator[duckdb.DuckDBPyRelation]:
    with reading(database) as db:
        try:
            db.run("maintenance/seal")
            kinds = [statement.type for statement in db.connection.extract_statements(query)]
            # A read-only connection still lets COPY write over the database.
            if kinds != [duckdb.StatementType.SELECT]:
                raise CalibError("`calib sql` only reads: give it one SELECT. To save the result, add --output FILE.")
            yield db.connection.sql(query)
        except duckdb.Error as error:
            raise CalibError(str(error)) from error


def _write_csv(result: duckdb.DuckDBPyRelation, path: Path) -> int:
    batches = ((column.to_pylist() for column in batch.columns) for batch in result.to_arrow_reader(BATCH_ROWS))
    return write_csv(path, result.columns, (row for columns in batches for row in zip(*columns, strict=True)))


def _write_parquet(result: duckdb.DuckDBPyRelation, path: Path) -> int:
    from pyarrow.parquet import ParquetWriter

    count, batches = 0, result.to_arrow_reader()
    with ParquetWriter(path, batches.schema) as writer:
        for batch in batches:
            writer.write_batch(batch)
            count += len(batch)
    return count


def _printed(value: object) -> str:
    return "NULL" if value is None else f"{value:.6g}" if isinstance(value, float) and abs(value) < 1e6 else str(value)
