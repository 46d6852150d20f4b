"""Loading results, predictions, odds, boards and payouts from users' tables: read, check, match to races, store."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from calib import clock
from calib.config.file import explain
from calib.config.sources import Layout
from calib.errors import CalibError
from calib.sources import limits
from calib.sources.cross_checks import doubt_touched_races, refuse_contradictions, refuse_wrong_payouts
from calib.sources.files.boards import start_boards, store_boards
from calib.sources.files.headers import What
from calib.sources.files.rows import Origin, file_origin, read_rows
from calib.sources.files.vocabulary import BY_SELECTION
from calib.sources.import_log import begin_import, describe_imports, last_import
from calib.sources.merge import drop_repeated, key_local_races, merge_by_horse
from calib.sources.race_ids import match_incoming, match_stored_again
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
        before = last_import(db)
        warnings = key_local_races(db)
        lines = load(db, what, [file_origin(path, settings) for path in paths], timezone)
        return lines + warnings + describe_imports(db, after=before)


def load(
    db: Database,
    what: What,
    origins: Sequence[Origin],
    timezone: str,
    *,
    is_file: bool = True,
    pattern: str | None = None,
) -> list[str]:
    """Load tables in order, within the caller's transaction. `pattern` is the source's path that found them."""
    db.run("macros/venues", "macros/jra_ids", "macros/cells")
    now = clock.now(timezone)

    def read(origin: Origin) -> tuple[int, list[str]]:
        import_no = begin_import(db, origin.label, what, now, is_file=is_file, pattern=pattern)
        return import_no, read_rows(db, what, origin, import_no, timezone)

    if what == "results":
        lines = [line for origin in origins for line in _load_results(db, origin, read, now)]
    elif what in BY_SELECTION:
        start_boards(db)
        notes = [note for origin in origins for note in read(origin)[1]]
        lines = (
            store_boards(db, what, now, origins[0].layout.payout_per) or [f"{origins[0].label}: no {what}"]
        ) + notes
    else:
        db.run(f"sources/files/incoming_rows__start_{what}", "sources/race_ids/matched_ids__start")
        readings = [replace(origin, layout=layout) for origin in origins for layout in origin.layout.per_model()]
        notes = [note for reading in readings for note in read(reading)[1]]
        lines = (_store_by_horse(db, what, now) or [f"{origins[0].label}: no {what}"]) + notes
    db.run("maintenance/drop_incoming")
    return list(dict.fromkeys(lines))


def _load_results(
    db: Database, origin: Origin, read: Callable[[Origin], tuple[int, list[str]]], now: datetime
) -> list[str]:
    db.run("sources/files/incoming_rows__start_results", "sources/files/incoming_keyed__results")
    import_no, notes = read(origin)
    with naming(None):
        db.run("sources/files/incoming_rows__drop_repeats")
    with naming(origin.label):
        db.run("sources/files/incoming_races", "sources/files/incoming_runners", id_form=origin.layout.id_form)
        refuse_contradictions(db, now)
        warnings = store_races(db, import_no, is_pulled=False)
        refuse_wrong_payouts(db, import_no)
    found = db.rows("queries/sources/incoming_results")[0]
    line = f"{origin.label}: {found['races']:,} races ({found['settled']:,} settled), {found['runners']:,} runners"
    if found["races"] and not found["settled"] and found["first_day"] < now.date():  # Otherwise it is a card.
        warnings.append(
            "No race has a winner yet. If the file has positions, name their column: --columns.finish_pos NAME."
        )
    return [line, *warnings, *notes, *doubt_touched_races(db, now)]


def _store_by_horse(db: Database, what: What, now: datetime) -> list[str]:
    db.run(
        f"sources/files/incoming_keyed__{what}", f"sources/merge/stored_keyed__{what}", "sources/merge/stored_overlap"
    )
    if what == "predictions":
        with naming(None):
            db.run("checks/models", max_models=limits.MODELS)
    warnings = match_incoming(db, what)
    db.run("sources/merge/incoming_groups")
    with naming(None):
        if db.rows("queries/sources/incoming_repeats")[0]["has_any"]:
            db.run("sources/files/incoming_rows__drop_repeats", "sources/merge/incoming_groups")
        summary = db.rows("queries/sources/incoming_matches", max_runners=limits.RUNNERS_IN_RACE)
    drop_repeated(db)
    steps = "import_counts__by_horse", f"{what}__add", "touched_races__by_horse"
    db.run(*(f"sources/merge/{step}" for step in steps), now=now)
    if what == "predictions":
        db.run("sources/merge/stated_predictions__add_blanks", now=now)
    has_new_form = db.rows("queries/sources/changed_forms")
    db.run("sources/imports/imports__add", has_news=db.rows("queries/sources/touched")[0]["has_any"])
    if has_new_form:
        match_stored_again(db)
    merge_by_horse(db, what)
    if what == "odds":
        warnings += doubt_touched_races(db, now)
    elif held := sum(row["rows_held"] for row in db.rows("sources/merge/import_counts__held")):
        warnings.append(
            f"{held:,} are not used, as other values for them were held before the post or are in a later-named file. "
            "To replace those, `calib undo` their import or `calib drop` the model."
        )
    db.run("sources/imports/imports__count")
    return [*(_describe(what, row) for row in summary), *warnings]


def _describe(what: What, row: Row) -> str:
    subject = f"{row['model']}: {row['n_rows']:,} predictions" if what == "predictions" else f"{row['n_rows']:,} odds"
    line = f"{subject} in {row['races']:,} races, {row['n_rows'] - row['unmatched']:,} matched to runners"
    if row["unmatched"]:
        line += f", {row['unmatched']:,} not yet (such as {', '.join(row['examples'])})"
    if row["unmatched"] == row["n_rows"]:
        line += ". They wait for their card. If it is loaded already, give it the same race ids as these rows"
    return line
