"""Naming a model to the user, in its market."""

from calib.warehouse.database import Database, Row


def labelled_rows(db: Database, query: str) -> list[Row]:
    """Rows of a model and a market, each with a `label` that names the market only if there are several."""
    pattern = "{model} ({market})" if len(markets(db)) > 1 else "{model}"
    return [row | {"label": pattern.format_map(row)} for row in db.rows(query)]


def markets(db: Database) -> list[str]:
    return [row["market"] for row in db.rows("queries/summary/markets")]
