"""Reading a user's table into typed rows. Nothing here looks at what is stored."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from calib.config.sources import Layout
from calib.errors import CalibError
from calib.sources import limits
from calib.sources.batches import Table, with_fields
from calib.sources.files.formats import open_file
from calib.sources.files.headers import FIELDS, Header, What, kind_named_by
from calib.sources.races import naming
from calib.warehouse.database import Database

_NAMES = {"horse_name", "model", "venue", "surface", "going"}  # Kept as written; other cells lose their width.


@dataclass
class Origin:
    """A file or a query, and how to read it."""

    label: str
    open: Callable[[Header], AbstractContextManager[Table]]
    layout: Layout


def file_origin(path: Path, layout: Layout) -> Origin:
    return Origin(str(path), partial(open_file, path), layout)


def read_rows(db: Database, what: What, origin: Origin, import_no: int, timezone: str) -> list[str]:
    """Add a table's rows to `incoming_rows`, and return what to tell the user about how it was read."""
    layout, header, empty, total = origin.layout, Header(what, origin.layout), 0, 0
    with naming(origin.label):
        with origin.open(header) as table:
            positions = header.positions(table.names)
            parameters = layout.model_dump() | {
                "import_no": import_no,
                "timezone": timezone,
                "max_horse_no": limits.HORSE_NO,
                "has_race_id": "race_id" in positions,
                "has_horse_no": "horse_no" in positions,
                "usual_kind": kind_named_by(table.names[positions["value"]]) if "value" in positions else None,
            }
            _require_direction(table, positions, layout)
            for numbers, columns in table.read(list(positions.values())):
                if (total := total + len(numbers)) > limits.ROWS:
                    raise CalibError(f"more than the limit of {limits.ROWS:,} rows. Split it.")
                cells = {field: _tidy(field, column) for field, column in zip(positions, columns, strict=True)}
                batch = with_fields(FIELDS[what], cells, len(numbers)).append_column("row_no", _numbers(numbers))
                with db.showing(given_cells=batch):
                    empty += (
                        len(numbers) - db.rows(f"sources/files/incoming_rows__add_{what}", **parameters)[0]["Count"]
                    )
        db.run("sources/files/incoming_ids", "checks/race_ids", **parameters)
        db.run("sources/files/incoming_rows__horse_numbers", "sources/files/incoming_imports__id_form", **parameters)
        if what != "predictions":
            db.run("sources/files/incoming_rows__scale_odds", **parameters)
    return [f"{empty:,} rows with no value were left out"] * bool(empty)


def _require_direction(table: Table, positions: dict[str, int], layout: Layout) -> None:
    """Some tools' `rank_score` runs upward and others' downward."""
    name = table.names[positions["value"]] if "value" in positions else ""
    if name.lower() == "rank_score" and "lower_is_better" not in layout.model_fields_set:
        raise CalibError(
            "say which way rank_score runs: `lower_is_better: true` or `false`, or --[no-]lower-is-better."
        )


def _numbers(numbers: Sequence[int]) -> pa.Array:
    is_range = isinstance(numbers, range)
    return pa.array(np.arange(numbers[0], numbers[-1] + 1) if is_range and numbers else numbers, pa.int32())


def _tidy(field: str, column: pa.Array) -> pa.Array:
    if not pc.all(pc.string_is_ascii(column)).as_py():
        column = pc.utf8_normalize(column, "NFC" if field in _NAMES else "NFKC")
        column = pc.replace_substring(column, "\N{NO-BREAK SPACE}", " ")
    return pc.utf8_trim(column, " \t\r\n\0\N{IDEOGRAPHIC SPACE}")
