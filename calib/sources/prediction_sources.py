"""Loading the files and queries under `sources.predictions`."""

from collections.abc import Iterator, Sequence
from concurrent.futures import wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import duckdb

from calib.config.sources import PredictionSource
from calib.errors import CalibError
from calib.sources.batches import BATCH_ROWS, Table, from_arrow
from calib.sources.databases.engines import connect
from calib.sources.databases.waiting import POLL_SECONDS, awaited, started
from calib.sources.files.headers import Header
from calib.sources.files.imports import load
from calib.sources.files.rows import Origin, file_origin
from calib.warehouse.database import Database


def load_files(db: Database, source: PredictionSource, paths: Sequence[Path], timezone: str) -> list[str]:
    return load(db, "predictions", [file_origin(path, source) for path in paths], timezone, pattern=source.path)


def load_query(db: Database, source: PredictionSource, timezone: str) -> list[str]:
    label = f"the query on {source.url or 'the database'}"
    return load(db, "predictions", [Origin(label, partial(_open_query, db, source), source)], timezone, is_file=False)


@contextmanager
def _open_query(db: Database, source: PredictionSource, _: Header) -> Iterator[Table]:
    query = source.query or ""
    if source.url:
        with connect(source.url, source.password_env) as connection, connection.query(query) as table:
            yield table
        return
    try:
        if [statement.type for statement in db.connection.extract_statements(query)] != [duckdb.StatementType.SELECT]:
            raise CalibError("it must be a single select.")
        # Whole, as storing it needs the same connection.
        reading = started(lambda: db.connection.sql(query).to_arrow_table())
        try:
            result = awaited(reading)
        finally:
            while not reading.done():  # DuckDB itself may hear Ctrl+C only at the end of the query.
                db.connection.interrupt()
                wait([reading], POLL_SECONDS)
    except duckdb.Error as error:
        raise CalibError(str(error).partition("\n")[0]) from None
    yield from_arrow(result.column_names, lambda positions: result.select(positions).to_batches(BATCH_ROWS))
