"""Naming a model to the user, in its market."""

from calib.warehouse.database import Database, Row


def labelled_rows(db: Database, query: str) -> list[Row]:
    """Rows of a model and a market, each with a `label` that names the market only if there are several."""
    pattern = label_pattern(len(markets(db)))
    return [row | {"label": pattern.format_map(row)} for row in db.rows(query)]


def label_pattern(n_markets: int) -> str:
    return "{model} ({market})" if n_markets > 1 else "{model}"


def markets(db: Database) -> list[str]:
    return [row["market"] for row in db.rows("queries/summary/markets")]
