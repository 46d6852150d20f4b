"""Reading the records that a query gives, narrowed on the server."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from calib.errors import CalibError
from calib.sources.batches import as_given_cells, with_fields
from calib.sources.databases.connections import Connection, Fault, QueryError
from calib.sources.databases.importers import COLUMNS, KEY_PARTS, POOL_COLUMNS, Query
from calib.warehouse.database import Database

BEGINNING = date(1900, 1, 1)
# Prices come packed in the first column of a pair, or else a row each in the second's.
_PRICES = {"win_blocks": ["horse_no", "win_odds"], "blocks": ["selection", "odds"]}


def build(db: Database, steps: list[str], **parameters: object) -> None:
    db.run(*(f"sources/databases/{step}" for step in steps), **parameters)


def stage(db: Database, connection: Connection, query: Query, sql: str, steps: list[str], **parameters: object) -> None:
    """Run these steps on each batch of a select from the query."""
    required, optional = (COLUMNS | POOL_COLUMNS)[query.record]
    fields = ["race_key", *KEY_PARTS, *required, *optional]
    with mending(query), connection.query(sql) as table:
        positions = {name.lower(): n for n, name in enumerate(table.names) if name.lower() in fields}
        is_packed = not positions.keys().isdisjoint(_PRICES)
        for numbers, columns in table.read(list(positions.values())):
            with as_given_cells(db, with_fields(fields, dict(zip(positions, columns, strict=True)), len(numbers))):
                build(db, steps, **parameters, is_packed=is_packed)


def columns_of(connection: Connection, query: Query) -> list[str]:
    """The names of the query's columns, which must include those that its record needs."""
    with mending(query), connection.query(f"select * from {subquery(query, BEGINNING)} limit 0") as table:
        names = [name.lower() for name in table.names]
    required, optional = (COLUMNS | POOL_COLUMNS)[query.record]
    prices = [name for packed, row in _PRICES.items() if packed in optional and packed not in names for name in row]
    if missing := [name for name in key_of(names) + required + prices if name not in names]:
        raise CalibError(f"sources.races.queries.{query.record} must give the column {missing[0]}.")
    return names


def key_of(columns: list[str]) -> list[str]:
    return ["race_key"] if "race_key" in columns else KEY_PARTS


def _first_key(day: date) -> str:
    return f"'{day:%Y%m%d}00000000'"


def subquery(query: Query, since: date) -> str:
    sql = query.sql.replace("$first_key", _first_key(since))
    return f"({sql}\n) as record"


def on_or_after(columns: list[str], day: date) -> str:
    """A condition that the source's key can serve. Quoted digits compare rightly with text and with integers."""
    if "race_key" in columns:
        return f"race_key >= {_first_key(day)}"
    return f"race_year >= '{day:%Y}' and (race_year > '{day:%Y}' or month_day >= '{day:%m%d}')"


class OtherColumns(CalibError):
    """An importer's table lacks a column."""


@contextmanager
def mending(query: Query) -> Iterator[None]:
    """Say how to mend a query that the source refuses."""
    try:
        yield
    except QueryError as error:
        if not query.tables:
            raise CalibError(f"sources.races.queries.{query.record} failed: {error}") from None
        failure = f"reading {query.record} from {', '.join(query.tables)} failed: {error}"
        if error.fault is not Fault.NO_COLUMN:
            raise CalibError(failure) from None
        raise OtherColumns(
            f"{failure} If a column has another name, add "
            f"`columns: {{{query.tables[0]}.EXPECTED_NAME: its_name}}` to sources.races."
        ) from None
