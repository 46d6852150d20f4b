"""Matching the race ids of predictions and odds, as written, to races. `sql/macros/jra_ids.sql` has their forms."""

from calib.errors import CalibError
from calib.warehouse.database import Database


def match_incoming(db: Database) -> None:
    """Fill `matched_ids` for the rows being imported."""
    if ties := _match(db, "incoming"):
        raise CalibError(ties[0])


def match_stored_again(db: Database) -> list[str]:
    """Move the stored rows whose race has arrived or changed its id, and return warnings."""
    ties = _match(db, "stored")
    db.run("sources/race_ids/moved_ids")
    if db.rows("queries/sources/moves")[0]["moves"]:
        db.run("sources/race_ids/shared_races", "sources/race_ids/predictions__move", "sources/race_ids/odds__move")
    return [f"{tie} Until then they match nothing." for tie in ties]


def _match(db: Database, rows: str) -> list[str]:
    """Returns a message for each import whose two readings tie."""
    steps = f"given_rows__{rows}", f"given_imports__{rows}", "given_ids", "id_readings", "id_votes", "matched_ids"
    db.run(*(f"sources/race_ids/{step}" for step in steps))
    return [
        f"{tie['source']}: race ids such as {tie['example']} match {tie['runners']} runners both as netkeiba ids "
        "(YYYY VV KK NN RR) and as date ids (YYYY MMDD VV RR). Say which with `id_form: netkeiba` or `id_form: date` "
        "in the source, or --id-form."
        for tie in db.rows("queries/sources/tied_imports")
    ]
