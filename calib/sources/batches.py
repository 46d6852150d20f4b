"""Rows from any origin as Arrow batches of text, so that one piece of SQL reads them all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from calib.errors import CalibError
from calib.warehouse.database import Database

BATCH_ROWS = 200_000
PYTHON_BATCH_ROWS = 50_000  # Python objects take far more room than Arrow's.

Batch = tuple[Sequence[int], list[pa.Array]]


@dataclass
class Table:
    """Column names, and a function that streams the columns at some positions with their row numbers."""

    names: list[str]
    read: Callable[[list[int]], Iterable[Batch]]


def from_arrow(names: list[str], batches: Callable[[list[int]], Iterable[Any]]) -> Table:
    """A table over Arrow batches that hold just the columns asked for."""

    def read(positions: list[int]) -> Iterator[Batch]:
        first = 1
        for batch in batches(positions):
            yield range(first, first + batch.num_rows), [_as_text(column) for column in batch.columns]
            first += batch.num_rows

    return Table(names, read)


def from_rows(names: list[str], numbered_rows: Iterator[tuple[int, Sequence[Any]]]) -> Table:
    """A table over rows of Python values."""

    def read(positions: list[int]) -> Iterator[Batch]:
        while True:
            numbers: list[int] = []
            cells: list[Any] = []  # One flat list: a tuple for each row would keep the garbage collector busy.
            for number, row in islice(numbered_rows, PYTHON_BATCH_ROWS):
                numbers.append(number)
                cells += map(row.__getitem__, positions)
            if not numbers:
                return
            yield numbers, [_values_as_text(cells[n :: len(positions)]) for n in range(len(positions))]

    return Table(names, read)


def gathered(table: Table, positions: list[int]) -> Iterator[tuple[pa.Array, dict[int, pa.Array]]]:
    """Row numbers and columns by position, in at least one batch. Each costs a statement, so small ones are joined."""
    held: list[list[pa.Array]] = []
    is_first = True

    def joined() -> tuple[pa.Array, dict[int, pa.Array]]:
        empty = [pa.array([], pa.int32()), *(pa.array([], pa.string()) for _ in positions)]
        numbers, *columns = held[0] if len(held) == 1 else map(pa.concat_arrays, zip(empty, *held, strict=True))
        held.clear()
        return numbers, dict(zip(positions, columns, strict=True))

    for numbers, columns in table.read(positions) if positions else ():
        as_array = np.arange(numbers.start, numbers.stop) if isinstance(numbers, range) else numbers
        held.append([pa.array(as_array, pa.int32()), *columns])
        if sum(len(batch[0]) for batch in held) >= BATCH_ROWS:
            yield joined()
            is_first = False
    if held or is_first:
        yield joined()


def with_fields(fields: Iterable[str], columns: dict[str, pa.Array], length: int) -> pa.Table:
    """The columns under their fields' names, and NULLs for the fields that have none."""
    absent = pa.nulls(length, pa.string())
    fields = list(fields)
    return pa.Table.from_arrays([columns.get(field, absent) for field in fields], names=fields)


@contextmanager
def as_given_cells(db: Database, cells: pa.Table) -> Iterator[None]:
    """Let SQL see one batch as `given_cells`."""
    loan = _Loan(cells)
    with db.showing(given_cells=loan):
        yield
    loan.cells = cells.schema.empty_table()


@dataclass
class _Loan:
    """DuckDB holds what it was shown until the transaction ends, which would be every batch. This can be emptied."""

    cells: pa.Table

    def __arrow_c_schema__(self) -> object:
        return self.cells.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.cells.__arrow_c_stream__(requested_schema)


def _values_as_text(values: Sequence[Any]) -> pa.Array:
    try:
        return pa.array(values, pa.string())
    except pa.ArrowException:  # Not all of them are text already.
        return pa.array([value if value is None else str(value) for value in values], pa.string())


def _as_text(column: pa.Array) -> pa.Array:
    """As Python would write it: a real number keeps its point, which tells odds of 10.0 from tenths."""
    if isinstance(column.type, pa.BaseExtensionType):
        column = column.storage
    if pa.types.is_timestamp(column.type) or pa.types.is_date(column.type):
        return _times_as_text(column)
    try:
        text = column.cast(pa.string())
    except pa.ArrowException:
        raise CalibError(f"a column of type {column.type} is neither text, a number nor a time.") from None
    if pa.types.is_floating(column.type):
        is_whole = pc.ascii_is_decimal(text)
        if pc.any(is_whole).as_py():
            return pc.if_else(is_whole, pc.replace_substring_regex(text, "(.)$", r"\1.0"), text)
    return text


def _times_as_text(column: pa.Array) -> pa.Array:
    coded = column.dictionary_encode()  # Writing a time is slow, and a race's rows share theirs.
    if getattr(column.type, "tz", None):
        in_utc = coded.dictionary.cast(pa.timestamp(column.type.unit)).cast(pa.string())
        return pc.replace_substring_regex(in_utc, "(.)$", r"\1Z").take(coded.indices)
    return coded.dictionary.cast(pa.string()).take(coded.indices)
