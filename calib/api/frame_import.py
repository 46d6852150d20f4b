"""Handing data frames to the importer, and finding which runner it took each row for."""

from collections.abc import Iterator
from contextlib import nullcontext

import pandas as pd
import pyarrow as pa

from calib import clock
from calib.config.sources import Layout
from calib.errors import CalibError
from calib.sources.batches import BATCH_ROWS, Batch, Table, from_arrow
from calib.sources.files.rows import Origin, read_rows
from calib.sources.import_log import begin_import
from calib.warehouse.database import Database


def flattened(frame: pd.DataFrame, label: str) -> pd.DataFrame:
    """The frame with its columns named by text, and the named levels of its index among them."""
    if not isinstance(frame, pd.DataFrame):
        raise CalibError(f"{label} must be a pandas DataFrame, got {type(frame).__name__}.")
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    flat = frame.reset_index(levels) if levels else frame
    return flat.set_axis([str(name) for name in flat.columns], axis="columns")


def frame_origin(frame: pd.DataFrame, label: str, layout: Layout) -> Origin:
    """A flattened frame to import. Its rows are numbered from 0, as by `iloc`."""

    def batches(positions: list[int]) -> Iterator[pa.RecordBatch]:
        # Only the columns asked for are converted, so the others may hold anything.
        for start in range(0, len(frame), BATCH_ROWS):
            columns = [_as_arrow(frame.iloc[start : start + BATCH_ROWS, at]) for at in positions]
            yield pa.RecordBatch.from_arrays(columns, names=[str(at) for at in positions])

    from_one = from_arrow(list(frame.columns), batches)

    def read(positions: list[int]) -> Iterator[Batch]:
        return ((range(numbers[0] - 1, numbers[-1]), columns) for numbers, columns in from_one.read(positions))

    return Origin(label, lambda _: nullcontext(Table(from_one.names, read)), layout)


def runner_keys(db: Database, results: Origin, timezone: str) -> pd.DataFrame:
    """`race_id` and `horse_no` as stored, by row number. The tables keep no row numbers, so this reads again."""
    db.run("sources/files/incoming_rows__start_results")
    import_no = begin_import(db, results.label, "results", clock.now(timezone), is_file=True)
    read_rows(db, "results", results, import_no, timezone)
    keys = db.connection.table("incoming_rows").select("row_no", "given_race_id", "horse_no").df()
    db.run("maintenance/drop_incoming")
    return keys.set_index("row_no").rename(columns={"given_race_id": "race_id"})


def _as_arrow(column: pd.Series) -> pa.Array:
    """The column as Parquet would hold it, or as text where its values are mixed or of a rarer type."""
    try:
        array = pa.array(column, from_pandas=True)
        array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
        array = array.dictionary_decode() if pa.types.is_dictionary(array.type) else array
        if not isinstance(array.type, pa.BaseExtensionType) and not pa.types.is_nested(array.type):
            return array
    except (pa.ArrowException, OverflowError):
        pass
    return pa.array([str(cell) for cell in column], pa.string(), mask=column.isna().to_numpy())
