"""The format of the database: creating it, and bringing an older one up to date."""

import re

from calib.errors import CalibError
from calib.warehouse.database import Database, sql_names, sql_text

FORMAT_VERSION = 2
# The format that brought each relation, if not the first.
ADDED_IN = dict.fromkeys(
    ("daily_verdicts", "doubts", "race_gains", "restatements", "state_cards", "state_offers")
    + ("boards", "board_prices", "payouts", "stated_boards", "stated_finals", "stated_payouts")
    + ("stated_odds", "stated_predictions", "stated_races", "stated_runners")
    + ("state_market_days", "state_market_periods", "state_members", "ensemble_weights")
    + (
        "finishing_orders",
        "exotic_bets",
        "settlements",
        "state_bet_bins",
        "daily_bet_returns",
        "bet_returns",
        "bet_verdicts",
    )
    + ("forward_bets", "ticket_days", "ticket_history", "ticket_returns", "bankroll_curve")
    + ("bets", "combinations", "bet_reliability", "bet_metrics", "tickets")
    + ("card_fingerprints", "open_races_by_model", "upcoming_place_bets"),
    2,
)
# Users have tables of these names. Theirs keep them, and calib's views then go by calib_bets and so on.
YIELDING_VIEWS = ("bets", "combinations", "tickets")


def stored_format(db: Database) -> int | None:
    """The database's format version, or None if calib has never written to it. A newer one is refused."""
    if "calib_meta" not in _relations(db):
        return None
    version: int = db.rows("queries/warehouse/format_version")[0]["format_version"]
    if version > FORMAT_VERSION:
        raise CalibError(
            f"The database has format {version}, and this calib knows formats up to {FORMAT_VERSION}. Upgrade calib."
        )
    return version


def bring_up_to_date(db: Database) -> None:
    """Apply `sql/migrations/<version>.sql` for each version that the database lacks, and create what is new since."""
    version = stored_format(db) or 0
    if version == FORMAT_VERSION:
        return
    tables, views = ({file.rpartition("/")[2]: file for file in sql_names(name)} for name in ("schema", "schema/views"))
    new = {name for name in tables | views if ADDED_IN.get(name, 1) > version}
    existing = _relations(db)
    taken = existing & new
    if clashes := taken.difference(YIELDING_VIEWS):
        raise CalibError(
            f"The database already has its own {', '.join(sorted(clashes))}, and calib needs those names. "
            f"Rename them in a SQL client, as with `alter table {min(clashes)} rename to my_{min(clashes)}`, "
            "or name a new file under `database`."
        )
    with db.transaction():  # Or each of a thousand statements would wait for the disk.
        db.run(*(file for name, file in tables.items() if name in new))
    if version:
        db.run(*(f"migrations/{newer}" for newer in range(version + 1, FORMAT_VERSION + 1)))
    moved = {name for name in YIELDING_VIEWS if name in taken or f"calib_{name}" in existing}
    with db.transaction():
        if version:
            for file in tables.values():
                _renew_comments(db, file)
        for name, file in views.items():
            text = sql_text(file)
            if name in moved:
                text = re.sub(rf"(?<=view ){name}\b|(?<=on column ){name}\b", f"calib_{name}", text)
            db.connection.execute(text)
    db.run("marts/calib_meta__format", version=FORMAT_VERSION)


def use_own_views(db: Database) -> None:
    """For this connection, let the names of `YIELDING_VIEWS` mean calib's."""
    existing = _relations(db)
    for name in YIELDING_VIEWS:
        if f"calib_{name}" in existing:
            db.connection.execute(f"create or replace temp view {name} as select * from calib_{name}")


def _renew_comments(db: Database, file: str) -> None:
    for line in sql_text(file).splitlines():
        if line.startswith("comment on "):
            db.connection.execute(line)


def _relations(db: Database) -> set[str]:
    return {row["name"] for row in db.rows("queries/warehouse/relations")}
