"""Matching the race ids of predictions and odds, as written, to races. `sql/macros/jra_ids.sql` has their forms."""

from calib.errors import CalibError
from calib.warehouse.database import Database, Row

_HOW_TO_SAY = (
    "Say which they are with `id_form: netkeiba` or `id_form: date` in the source, or --id-form netkeiba or "
    "--id-form date."
)


def match_incoming(db: Database, what: str) -> list[str]:
    """Fill `matched_ids` for the rows being imported, and return warnings."""
    undecided = _match(db, what, "incoming")
    for row in undecided:
        if row["runners"]:
            raise CalibError(_explain(row))
    return [_explain(row) for row in undecided]


def match_stored_again(db: Database) -> list[str]:
    """Move the stored rows whose race has arrived, gone or changed its id, and return warnings."""
    undecided = _match(db, "stored", "stored")
    db.run("sources/race_ids/moved_ids")
    if db.rows("queries/sources/moves")[0]["moves"]:
        db.run("maintenance/move_rows", "sources/race_ids/touched_races__moved")
    return [f"{_explain(row)} Until then they match nothing." for row in undecided if row["runners"]]


def _match(db: Database, rows: str, imports: str) -> list[Row]:
    """Returns the imports whose form of id cannot be told."""
    given = "stored_rows", f"given_rows__{rows}", f"given_imports__{imports}", "given_ids"
    db.run(*(f"sources/race_ids/{step}" for step in (*given, "id_readings", "id_votes", "matched_ids")))
    return db.rows("queries/sources/tied_imports")


def _explain(row: Row) -> str:
    forms = "both as netkeiba ids (YYYY VV KK NN RR) and as date ids (YYYY MMDD VV RR)"
    problem = (
        f"match {row['runners']} runners {forms}"
        if row["runners"]
        else f"can be read {forms}. They wait for their card, since the only races that they find are over"
    )
    return f"{row['source']}: race ids such as {row['example']} {problem}. {_HOW_TO_SAY}"
