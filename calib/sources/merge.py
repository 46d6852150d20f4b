"""The one rule of merging: an import changes what it states and keeps the rest.

The input tables are always what the standing imports say together, in order. So an import and an undo both mark the
races that they touch, and merge those again.
"""

from calib.sources import limits
from calib.sources.cross_checks import TOLERANCES
from calib.sources.race_ids import match_stored_again
from calib.warehouse.database import Database

_MERGING = {
    "predictions": ["stated_predictions__keep", "outranked", "predictions__merge", "stated_predictions__forget"],
    "odds": ["stated_odds__keep", "odds__merge"],
}
_RUNNERS = "merged_races", "said_runners", "statements", "merged_runners", "import_counts__results", "races", "runners"


def merge_results(db: Database, import_no: int | None, *, must_match_again: bool = False) -> list[str]:
    """Rebuild the touched races and runners, count the changes for this import, and return warnings."""
    db.run("sources/races/renamed_races")
    if has_renamed := db.rows("queries/sources/renames")[0]["renames"] > 0:
        db.run("maintenance/rename_races")
    _merge_runners(db, import_no)
    outcome = db.rows("queries/sources/merge_outcome", import_no=import_no)[0]
    warnings = []
    if outcome["late_cards"]:
        warnings.append(
            f"{outcome['late_cards']:,} races came with no result and keep the one that they had, with its odds. "
            "To correct final odds, give the positions with them."
        )
    if outcome["has_matched_rows"] or outcome["has_boards"]:
        if must_match_again or has_renamed or outcome["changes_keys"]:
            warnings += match_stored_again(db)
            if db.rows("queries/sources/moves")[0]["moves_finals"]:
                _merge_runners(db, None)
        merge_by_horse(db, "predictions", "odds")  # A new post time can change which prediction was in time.
    if outcome["has_boards"]:
        merge_by_board(db, "boards", "payouts")
    return warnings


def _merge_runners(db: Database, import_no: int | None) -> None:
    db.run(*(f"sources/races/{step}" for step in _RUNNERS), import_no=import_no, **TOLERANCES)
    db.run("checks/field_sizes", "maintenance/drop_merged", max_runners=limits.RUNNERS_IN_RACE)
    db.run("sources/imports/imports__count")


def key_local_races(db: Database) -> list[str]:
    """Key the local races that an earlier calib stored, match what waited for them, and return warnings."""
    db.run("macros/venues", "macros/jra_ids")
    if not db.rows("sources/races/late_keys")[0]["Count"]:
        return []
    db.run(*(f"sources/races/{table}__late_keys" for table in ("stated_races", "stated_runners", "touched_races")))
    return merge_results(db, None, must_match_again=True)


def merge_by_horse(db: Database, *tables: str) -> None:
    """Where imports of predictions or odds overlap in a touched race, leave one row for each key."""
    for table in tables:
        db.run(f"sources/merge/stored_keyed__{table}", "sources/merge/contested_races")
        if db.rows("queries/sources/contested")[0]["races"]:
            db.run(*(f"sources/merge/{step}" for step in _MERGING[table]))


def merge_by_board(db: Database, *tables: str) -> None:
    """Where imports of boards or payouts overlap in a touched race, leave the one that is in use."""
    for table in tables:
        db.run(f"sources/merge/stored_keyed__{table}")
        if db.rows("sources/merge/contested_boards")[0]["Count"]:
            db.run(f"sources/merge/stated_{table}__keep", f"sources/merge/{table}__merge")


def drop_repeated(db: Database) -> None:
    """Leave in `incoming_groups` and `incoming_news` what is not stored already, and note the rest as restated."""
    db.run("sources/merge/repeated_races", "sources/merge/restatements")
    some_are_repeated = db.rows("sources/merge/incoming_groups__drop_repeated")[0]["Count"]
    db.run(f"sources/merge/incoming_news__{'some' if some_are_repeated else 'all'}")
