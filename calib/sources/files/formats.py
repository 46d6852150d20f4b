"""Opening Parquet, xlsx and delimited text files as tables."""

import csv
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

import pyarrow as pa

from calib.errors import CalibError
from calib.sources import limits
from calib.sources.batches import BATCH_ROWS, Table, from_arrow, from_rows
from calib.sources.files.headers import Header
from calib.sources.files.hints import PLACEHOLDER, as_argument
from calib.warehouse.files import opened_input

_ROWS_ABOVE_HEADER = 30
_SEPARATORS = ",\t;|"
_EXCEL_DIGITS = 15


def open_file(path: Path, header: Header) -> AbstractContextManager[Table]:
    """The table in a file, by its extension."""
    if not path.is_file():
        raise CalibError("no such file.")
    if path.stat().st_size > limits.FILE_BYTES:
        raise CalibError(f"larger than the limit of {limits.FILE_BYTES // 2**30} GiB. Split it.")
    if path.suffix.lower() in (".xls", ".ods", ".gz", ".zip", ".json", ".pkl"):
        raise CalibError("not a format that calib reads. Save it as CSV, TSV, xlsx or Parquet.")
    opened_input(path).close()  # Each format's reader would word a refusal in its own way.
    return _OPENERS.get(path.suffix.lower(), _open_text)(path, header)


@contextmanager
def _open_parquet(path: Path, _: Header) -> Iterator[Table]:
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            if file.metadata.num_rows > limits.ROWS:
                raise CalibError(f"more than the limit of {limits.ROWS:,} rows. Split it.")
            names = file.schema_arrow.names

            def batches(positions: list[int]) -> Iterator[pa.RecordBatch]:
                wanted = [names[position] for position in positions]
                return (batch.select(wanted) for batch in file.iter_batches(BATCH_ROWS, columns=wanted))

            yield from_arrow(names, batches)
    except (pa.ArrowException, OSError) as error:
        raise CalibError(f"cannot be read as Parquet: {error}") from None


@contextmanager
def _open_workbook(path: Path, header: Header) -> Iterator[Table]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_WORKBOOK_BYTES:
                raise CalibError("unpacks to more than the limit for a workbook. Save it as CSV.")
        with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as workbook:
            sheets = {sheet.title: sheet for sheet in workbook.worksheets if header.layout.sheet in (None, sheet.title)}
            likeness = {title: _best_likeness(_cells(sheet), header) for title, sheet in sheets.items()}
            best = [title for title in sheets if likeness[title] >= min(3, max(likeness.values()))]
            if len(best) != 1:
                example = as_argument((best or workbook.sheetnames)[0]) or PLACEHOLDER
                raise CalibError(
                    f"choose among the sheets {', '.join(workbook.sheetnames)}, as with --sheet {example}. "
                    "In a source, that is `sheet`."
                )
            yield _below_header(_cells(sheets[best[0]]), header, is_ragged=True)
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        ValueError,
        SyntaxError,
    ) as error:  # XML parsers raise kinds of SyntaxError.
        raise CalibError(f"cannot be read as a workbook: {error}") from None


def _cells(sheet: Any) -> Iterator[list[str]]:
    def as_text(value: Any) -> str:
        if isinstance(value, int | float) and abs(value) >= 10**_EXCEL_DIGITS:
            return f"{value:.5E}"  # Its last digits are lost, so show it as Excel does.
        return "" if value is None else str(value)

    sheet.reset_dimensions()  # Some programs state them wrongly, which would cut the table short.
    return ([as_text(value) for value in row] for row in sheet.iter_rows(values_only=True))


@contextmanager
def _open_text(path: Path, header: Header) -> Iterator[Table]:
    encoding = header.layout.encoding
    codec = {"utf-8": "utf-8-sig", "shift_jis": "cp932"}.get(encoding, encoding)
    try:
        with path.open(encoding=codec, newline="") as file:
            lines = _lines(file)
            top = list(islice(lines, _ROWS_ABOVE_HEADER))

            def fitness(separator: str) -> tuple[int, int]:
                return _best_likeness(csv.reader(top, delimiter=separator), header), "".join(top).count(separator)

            separator = max(_SEPARATORS, key=fitness)
            reader = csv.reader(chain(top, lines), delimiter=separator, skipinitialspace=True, strict=True)
            try:
                yield _below_header(reader, header, is_ragged=False)
            except csv.Error as error:
                raise CalibError(f"line {reader.line_num}: a quote is misplaced or left open ({error}).") from None
    except UnicodeError:
        other = "cp932" if encoding == "utf-8" else "utf-8"
        raise CalibError(
            f"not {encoding} text. State its encoding: add `encoding: {other}` to the source, or --encoding {other}. "
            'Japanese Excel and TARGET write cp932; Excel\'s "Unicode text" needs --encoding utf-16, '
            "and Hong Kong's Excel --encoding cp950."
        ) from None
    except csv.Error as error:
        raise CalibError(f"cannot be read as delimited text: {error}.") from None


def _lines(file: TextIO) -> Iterator[str]:
    while line := file.readline(limits.LINE_CHARACTERS):
        if len(line) == limits.LINE_CHARACTERS:
            raise CalibError(f"a line is longer than the limit of {limits.LINE_CHARACTERS:,} characters.")
        yield line


def _best_likeness(rows: Iterator[list[str]], header: Header) -> int:
    return max((header.likeness(row) for row in islice(rows, _ROWS_ABOVE_HEADER)), default=0)


def _below_header(rows: Iterator[list[str]], header: Header, *, is_ragged: bool) -> Table:
    """The table that starts at the header, which may have a title above it. Empty rows are passed over."""
    numbered = ((number, row) for number, row in enumerate(rows, 1) if "".join(row).strip())
    top = list(islice(numbered, _ROWS_ABOVE_HEADER))
    if not top:
        raise CalibError("the file is empty.")
    if given := header.layout.header or header.implied_by([cell.strip() for cell in top[0][1]]):
        names, start = given, 0
    else:
        position = max(range(len(top)), key=lambda position: header.likeness(top[position][1]))
        names, start = [re.sub(r"\s+", " ", name).strip() for name in top[position][1]], position + 1
    if len(names) > limits.COLUMNS:
        raise CalibError(f"more than the limit of {limits.COLUMNS:,} columns.")
    named = max((position + 1 for position, name in enumerate(names) if name), default=0)

    header_row = top[start - 1][1] if start else names

    def whole_rows() -> Iterator[tuple[int, Sequence[str]]]:
        for number, row in chain(top[start:], numbered):
            if row == header_row:  # Scrapers that append to a file write it again.
                continue
            if len(row) != named:
                if not is_ragged and (len(row) < named or "".join(row[len(names) :]).strip()):
                    raise CalibError(f"row {number} has {len(row)} cells, but the header has {named}.")
                row = row + [""] * (named - len(row))
            yield number, row

    return from_rows(names[:named], whole_rows())


_OPENERS: dict[str, Callable[[Path, Header], AbstractContextManager[Table]]] = {
    ".parquet": _open_parquet,
    ".pq": _open_parquet,
    ".xlsx": _open_workbook,
    ".xlsm": _open_workbook,
}
