"""Storing the boards or payouts that files have given. Their win and place rows go where such amounts already live."""

from datetime import datetime

from calib.sources.cross_checks import TOLERANCES, doubt_touched_races
from calib.sources.files.vocabulary import What
from calib.sources.merge import drop_repeated, merge_by_board, merge_by_horse, merge_results
from calib.sources.race_ids import match_incoming
from calib.sources.races import naming
from calib.warehouse.database import Database, Row

CHUNK_ROWS = 1_000_000


def start_boards(db: Database) -> None:
    db.run("macros/selections", *(f"sources/boards/incoming_{name}__start" for name in ("rows", "amounts", "boards")))


def store_boards(db: Database, what: What, now: datetime, payout_per: int | None) -> list[str]:
    """Gather, check and merge what has been read, and return what to tell the user."""
    with naming(None):
        db.run("sources/boards/incoming_snapshots", **TOLERANCES)
        for chunk in db.rows("sources/boards/incoming_keys", chunk_rows=CHUNK_ROWS):
            _build(db, "chunk_boards__files", "chunk_amounts__files", "incoming_boards__add", **chunk)
        warnings = match_incoming(db, "boards")
        db.run("sources/boards/incoming_boards__match", "checks/boards", what=what)
        if what == "payouts":
            db.run("checks/payout_unit", payout_per=payout_per, **TOLERANCES)
    db.run("maintenance/drop_amounts")
    summary = db.rows("queries/sources/incoming_boards")
    has_new_form = bool(db.rows("queries/sources/changed_forms"))
    db.run("sources/imports/imports__add", "sources/boards/incoming_singles", has_news=True, what=what)

    _find_news(db, what)
    db.run("sources/boards/incoming_boards__drop_repeated")
    _merge(db, "import_counts__by_board", f"{what}__add", "touched_races__by_board")
    db.run("sources/imports/imports__count")
    merge_by_board(db, what)

    singles = [row for row in summary if row["bet_type"] in ("win", "place")]
    if any(row["has_timed"] for row in singles):
        _find_news(db, "odds")
        _merge(db, "import_counts__by_horse", "odds__add", "touched_races__by_horse")
        db.run("sources/imports/imports__count")
        merge_by_horse(db, "odds")
        warnings += doubt_touched_races(db, now)
    if any(row["has_final"] for row in singles):
        warnings += _store_finals(db, now)
    if has_new_form:
        warnings += merge_results(db, None, must_match_again=True)
    if horseless := sum(row["n_horseless"] for row in singles):
        warnings.append(f"{horseless:,} win or place payouts name no horse, and were left out")
    return [*(_describe(what, row) for row in summary), *warnings]


def _store_finals(db: Database, now: datetime) -> list[str]:
    """As a results file with just these columns would. Each import is merged in turn, so that each gets its counts."""
    _find_news(db, "finals")
    warnings = []
    for made in db.rows("queries/sources/incoming_imports"):
        db.run("sources/merge/stated_finals__add", "sources/merge/touched_races__finals", **made)
        warnings += merge_results(db, made["import_no"]) + doubt_touched_races(db, now)
    return warnings


def _find_news(db: Database, table: str) -> None:
    db.run(f"sources/boards/incoming_keyed__{table}")
    _merge(db, f"stored_keyed__{table}", "stored_overlap", "incoming_groups")
    drop_repeated(db)


def _build(db: Database, *steps: str, **parameters: object) -> None:
    db.run(*(f"sources/boards/{step}" for step in steps), **parameters)


def _merge(db: Database, *steps: str) -> None:
    db.run(*(f"sources/merge/{step}" for step in steps))


def _describe(what: What, row: Row) -> str:
    line = f"{row['bet_type']}: {row['n_amounts']:,} {'prices' if what == 'boards' else what} in {row['races']:,} races"
    if row["unmatched"]:
        line += f", {row['unmatched']:,} of them not yet known (such as {row['example']})"
    return line
