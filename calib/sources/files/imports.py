"""Loading results, predictions and odds from users' tables: read, check, match to races, store."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import ValidationError

from calib import clock
from calib.config.file import explain
from calib.config.sources import Layout
from calib.errors import CalibError
from calib.sources import limits
from calib.sources.batches import Table, with_fields
from calib.sources.files.formats import open_file
from calib.sources.files.headers import FIELDS, Header, What, kind_named_by
from calib.sources.race_ids import match_incoming
from calib.sources.races import naming, store_races
from calib.warehouse.database import Database, Row

_NAMES = {"horse_name", "model", "venue", "surface", "going"}  # Kept as written; other cells lose their width.


@dataclass
class Origin:
    """A file or a query, and how to read it."""

    label: str
    open: Callable[[Header], AbstractContextManager[Table]]
    layout: Layout


def import_files(
    db: Database, what: What, paths: Sequence[Path], *, timezone: str = "Asia/Tokyo", **layout: Any
) -> list[str]:
    """Load files, all or none, and return a summary. `layout` takes the settings of `Layout`, such as `model`.

    Times that carry an offset are converted to `timezone`.
    """
    try:
        settings = Layout(**layout)
    except ValidationError as error:
        raise CalibError(explain(error)) from None
    with db.transaction():
        return load(db, what, [file_origin(path, settings) for path in paths], timezone)


def file_origin(path: Path, layout: Layout) -> Origin:
    return Origin(str(path), partial(open_file, path), layout)


def load(db: Database, what: What, origins: Sequence[Origin], timezone: str) -> list[str]:
    """Load tables within the caller's transaction. A later one replaces the keys that it shares with an earlier."""
    db.run("macros/jra_ids", "macros/cells")
    if what == "results":
        lines = [line for origin in origins for line in _load_results(db, origin, timezone)]
    else:
        lines = _load_by_horse(db, what, origins, timezone)
    db.run("maintenance/drop_incoming")
    return lines


def _load_results(db: Database, origin: Origin, timezone: str) -> list[str]:
    db.run("sources/files/incoming_rows__start_results", "sources/files/incoming_keyed__results")
    _stage(db, "results", origin, timezone)
    with naming(None):
        db.run("sources/files/incoming_rows__drop_repeats")
    with naming(origin.label):
        db.run("sources/files/incoming_races", "sources/files/incoming_runners", id_form=origin.layout.id_form)
        found = db.rows("queries/sources/incoming_results")[0]
        warnings = store_races(db, are_whole=False)
    line = f"{origin.label}: {found['races']:,} races ({found['settled']:,} settled), {found['runners']:,} runners"
    if found["races"] and not found["settled"]:
        warnings.append(
            "No race has a winner yet. If the file has positions, name their column: --columns.finish_pos NAME."
        )
    return [line, *warnings]


def _load_by_horse(db: Database, what: What, origins: Sequence[Origin], timezone: str) -> list[str]:
    db.run(f"sources/files/incoming_rows__start_{what}", "sources/race_ids/matched_ids__start")
    db.run(f"sources/files/incoming_keyed__{what}", f"sources/files/stored_keyed__{what}")
    readings = [replace(origin, layout=layout) for origin in origins for layout in origin.layout.per_model()]
    empty = sum(_stage(db, what, reading, timezone) for reading in readings)
    if what == "predictions":
        with naming(None):
            db.run("checks/models", max_models=limits.MODELS)
    match_incoming(db)
    with naming(None):
        db.run("sources/files/incoming_rows__drop_repeats")
        summary = db.rows("queries/sources/incoming_matches", max_runners=limits.RUNNERS_IN_RACE)
    now = clock.now(timezone)
    held = db.rows("sources/files/incoming_rows__drop_held", now=now)[0]["Count"] if what == "predictions" else 0
    db.run("sources/files/stored_overlap", "sources/files/incoming_rows__drop_stored", "sources/files/replaced_rows")
    db.run(f"sources/files/{what}", "sources/files/imports", now=now)
    lines = [_describe(what, row) for row in summary] or [f"{origins[0].label}: no {what}"]
    if held:
        lines.append(
            f"{held:,} were left out, as other values for them were held before the post. "
            "To replace those, `calib drop` the model first."
        )
    return lines + [f"{empty:,} rows with no value were left out"] * bool(empty)


def _stage(db: Database, what: What, origin: Origin, timezone: str) -> int:
    """Add a table's rows to `incoming_rows`. Returns how many had no value."""
    layout, header, empty, total = origin.layout, Header(what, origin.layout), 0, 0
    import_no = db.rows("sources/files/incoming_imports__add", source=origin.label)[0]["import_no"]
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
    return empty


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


def _describe(what: What, row: Row) -> str:
    subject = f"{row['model']}: {row['n_rows']:,} predictions" if what == "predictions" else f"{row['n_rows']:,} odds"
    line = f"{subject} in {row['races']:,} races, {row['n_rows'] - row['unmatched']:,} matched to runners"
    if row["unmatched"]:
        line += f", {row['unmatched']:,} not yet (such as {', '.join(row['examples'])})"
    return line
