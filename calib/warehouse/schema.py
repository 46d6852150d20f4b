"""The format of the database: creating it, and bringing an older one up to date."""

from calib.errors import CalibError
from calib.warehouse.database import Database, sql_names

FORMAT_VERSION = 1


def stored_format(db: Database) -> int | None:
    """The database's format version, or None if calib has never written to it. A newer one is refused."""
    if "calib_meta" not in _relations(db):
        return None
    version: int = db.rows("warehouse/format_version")[0]["format_version"]
    if version > FORMAT_VERSION:
        raise CalibError(
            f"The database has format {version}, and this calib knows formats up to {FORMAT_VERSION}. Upgrade calib."
        )
    return version


def require_current_format(db: Database) -> None:
    version = stored_format(db)
    if version is None:
        raise CalibError("The database has none of calib's tables yet. Load races and predictions with `calib import`.")
    if version < FORMAT_VERSION:
        raise CalibError(f"The database has the older format {version}. `calib run` brings it up to date.")


def bring_up_to_date(db: Database) -> None:
    """Create the tables, or apply `sql/migrations/<version>.sql` for each version that the database lacks."""
    version = stored_format(db)
    if version is None:
        _create(db)
    else:
        for newer in range(version + 1, FORMAT_VERSION + 1):
            db.run(f"migrations/{newer}")
    if version != FORMAT_VERSION:
        db.run("warehouse/set_format_version", version=FORMAT_VERSION)


def _create(db: Database) -> None:
    files = sql_names("schema") + sql_names("schema/views")
    if clashes := _relations(db) & {file.rpartition("/")[2] for file in files}:
        raise CalibError(
            f"The database already has its own {', '.join(sorted(clashes))}, and calib needs those names. "
            "Rename them, or name a new file under `database`."
        )
    for file in files:
        db.run(file)


def _relations(db: Database) -> set[str]:
    return {row["name"] for row in db.rows("warehouse/relations")}
