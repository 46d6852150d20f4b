"""Taking back imports of files."""

from collections.abc import Iterable
from datetime import date, datetime

from calib.errors import CalibError
from calib.sources.cross_checks import find_doubts, survey_races
from calib.sources.merge import merge_results
from calib.warehouse.database import Database, Row


def undo_imports(db: Database, numbers: Iterable[int], now: datetime) -> list[str]:
    """Leave the inputs as if these imports had never been made, and return what to tell the user."""
    lines = []
    with db.transaction():
        db.run("macros/venues", "macros/jra_ids")
        for import_no in dict.fromkeys(numbers):
            made = _standing_file(db, import_no)
            db.run("sources/imports/touched_races__undone", "maintenance/take_back", import_no=import_no, now=now)
            lines += [f"Undid import {import_no}: {made['holds']} from {made['source']}."]
            lines += merge_results(db, None, must_match_again=True)
        survey_races(db)
        find_doubts(db, date.min, now)
    return [*lines, "Run `calib run` to bring the published tables up to date."]


def _standing_file(db: Database, import_no: int) -> Row:
    found = db.rows("queries/sources/import", import_no=import_no)
    if not found:
        raise CalibError(f'There is no import {import_no}. `calib sql "from imports"` lists them.')
    made = found[0]
    if made["undone_at"]:
        raise CalibError(f"Import {import_no} was undone already, at {made['undone_at']:%Y-%m-%d %H:%M}.")
    if not made["imported_at"]:
        raise CalibError(f"Import {import_no} was made by calib 0.1.0, which did not keep what it replaced.")
    if not made["is_file"]:
        raise CalibError(
            f"Import {import_no} came from {made['source']}, not from a file. "
            "Mend it there, then run `calib import --full`."
        )
    return made
