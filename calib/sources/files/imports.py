"""Loading results, predictions and odds from users' tables: read, check, match to races, store."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from calib import clock
from calib.config.file import explain
from calib.config.sources import Layout
from calib.errors import CalibError
from calib.sources import limits
from calib.sources.files.headers import What
from calib.sources.files.rows import Origin, file_origin, read_rows
from calib.sources.race_ids import match_incoming
from calib.sources.races import naming, store_races
from calib.warehouse.database import Database, Row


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
    notes = _stage(db, "results", origin, timezone)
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
    return [line, *warnings, *notes]


def _load_by_horse(db: Database, what: What, origins: Sequence[Origin], timezone: str) -> list[str]:
    db.run(f"sources/files/incoming_rows__start_{what}", "sources/race_ids/matched_ids__start")
    db.run(f"sources/files/incoming_keyed__{what}", f"sources/files/stored_keyed__{what}")
    readings = [replace(origin, layout=layout) for origin in origins for layout in origin.layout.per_model()]
    notes = [note for reading in readings for note in _stage(db, what, reading, timezone)]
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
    return lines + notes


def _stage(db: Database, what: What, origin: Origin, timezone: str) -> list[str]:
    import_no = db.rows("sources/files/incoming_imports__add", source=origin.label)[0]["import_no"]
    return read_rows(db, what, origin, import_no, timezone)


def _describe(what: What, row: Row) -> str:
    subject = f"{row['model']}: {row['n_rows']:,} predictions" if what == "predictions" else f"{row['n_rows']:,} odds"
    line = f"{subject} in {row['races']:,} races, {row['n_rows'] - row['unmatched']:,} matched to runners"
    if row["unmatched"]:
        line += f", {row['unmatched']:,} not yet (such as {', '.join(row['examples'])})"
    return line
