"""Pulling races, results and odds from a JRA-VAN importer's database."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import groupby

import duckdb

from calib.config.settings import Config
from calib.config.sources import RaceSource
from calib.errors import CalibError
from calib.sources.batches import with_fields
from calib.sources.databases.connections import Connection, Fault, QueryError
from calib.sources.databases.engines import connect
from calib.sources.databases.importers import COLUMNS, KEY_PARTS, Query, queries_for, version_advice
from calib.sources.marks import Marks
from calib.sources.races import naming, store_pull
from calib.warehouse.database import Database

_BEGINNING = date(1900, 1, 1)

# The files of `sql/sources/databases`, by when they run.
_ADD_ODDS = ["pulled_batch", "pulled_finals__add", "pulled_places__add", "pulled_odds__add"]
_BEFORE_ALL = ["races", "post_times", "runners", "scratches", "payouts", "odds", "finals", "places"]
_AFTER_BATCH = {
    "races": ["pulled_races__add"],
    "runners": ["pulled_runners__add"],
    "post_times": ["pulled_post_times__add"],
    "scratches": ["pulled_scratches__add"],
    "payouts": ["pulled_payouts__add"],
    "odds": _ADD_ODDS,
    "odds_series": _ADD_ODDS,
}
_AFTER_RECORD = {
    "races": ["pulled_races__latest", "pulled_cancelled", "pulled_races__drop_cancelled"],
    "runners": ["pulled_runners__latest", "pulled_settled"],
    "post_times": ["pulled_races__move"],
    "scratches": ["pulled_runners__scratch"],
}
_AFTER_ALL = ["pulled_paid", "pulled_finals__latest", "incoming_runners", "incoming_races", "removed_races"]


def pull_races(db: Database, source: RaceSource, config: Config, marks: Marks, *, race_day: bool) -> list[str]:
    """Pull new and recent days, or everything if there are no marks, within the caller's transaction."""
    today = config.now().date()
    with connect(source.url, source.password_env) as connection:
        queries = queries_for(source, connection.table_names(), connection.withheld)
        _require_rows(connection, queries)
        race_day = race_day and "since" in marks.stored
        if race_day:
            since = db.rows("queries/sources/pull_windows", today=today)[0]["current_since"] or _BEGINNING
            queries = [query for query in queries if query.record != "payouts"]
        else:
            since = date.fromisoformat(marks.stored.get("since", str(_BEGINNING)))
            # Older days that were loaded late, or removed, change the count of earlier races.
            if since > _BEGINNING and _count_before(connection, queries[0], since) != marks.stored["earlier_races"]:
                since = _BEGINNING
        db.run("macros/venues", "macros/jra_ids", "macros/jv_data")
        _build(db, [f"pulled_{name}__start" for name in _BEFORE_ALL])
        parameters = {"race_day": race_day, "cut_off": config.odds.minutes_before_post}
        advice = version_advice(source.importer)
        with naming(source.importer), _advising(advice):
            for record, of_record in groupby(queries, key=lambda query: query.record):
                for query in of_record:
                    _stage(db, connection, query, since, parameters | {"freshness": queries.index(query)})
                _build(db, _AFTER_RECORD.get(record, []))
            _build(db, _AFTER_ALL, since=since)
            if advice:
                db.run("checks/importer_values")
            db.run("maintenance/remove_races")
            found = db.rows("queries/sources/pull_outcome")[0]
            cut_off, some_were_removed = config.odds.minutes_before_post, found["removed"] > 0
            warnings = store_pull(db, source.importer, config.now(), cut_off, some_were_removed=some_were_removed)
        db.run("maintenance/drop_pulled")
        prices = db.rows("queries/sources/pulled_prices")[0]["prices"]
        if not race_day:
            next_since = db.rows("queries/sources/pull_windows", today=today)[0]["recent_since"] or _BEGINNING
            marks.save({"since": str(next_since), "earlier_races": _count_before(connection, queries[0], next_since)})
    line = f"{source.importer}: {found['races']:,} races, {found['runners']:,} runners and {prices:,} pre-race prices"
    line += f" since {since}" if since > _BEGINNING else ""
    if since == _BEGINNING and (absent := COLUMNS.keys() - {query.record for query in queries}):
        warnings.append(f"{source.importer}: no table of {' or '.join(sorted(absent))}")
    return [line, *warnings]


def _build(db: Database, steps: list[str], **parameters: object) -> None:
    db.run(*(f"sources/databases/{step}" for step in steps), **parameters)


def _require_rows(connection: Connection, queries: list[Query]) -> None:
    """A source that shows nothing has not withdrawn its races, so it must not pass for one that has."""
    for record in ("races", "runners"):
        of_record = [query for query in queries if query.record == record]
        if not any(_has_rows(connection, query) for query in of_record):
            origin = ", ".join(of_record[0].tables) or f"sources.races.queries.{record}"
            raise CalibError(
                f"{connection.address} shows no row of {origin}. Either the importer has loaded nothing yet, or "
                "row-level security hides every row from this user."
            )


def _has_rows(connection: Connection, query: Query) -> bool:
    with _mending(query):
        return bool(connection.first_column(f"select 1 from {_subquery(query, _BEGINNING)} limit 1"))


def _stage(db: Database, connection: Connection, query: Query, since: date, parameters: dict[str, float]) -> None:
    required, optional = COLUMNS[query.record]
    fields = ["race_key", *KEY_PARTS, *required, *optional]
    with _mending(query):
        rows = _subquery(query, since) + (
            f" where {_on_or_after(connection, query, since)}" if since > _BEGINNING else ""
        )
        with connection.query(f"select * from {rows}") as table:
            positions = {name.lower(): n for n, name in enumerate(table.names) if name.lower() in fields}
            key = [] if "race_key" in positions else KEY_PARTS
            is_packed = "win_blocks" in positions
            prices = ["horse_no", "win_odds"] if "announced" in required and not is_packed else []
            if missing := [name for name in key + required + prices if name not in positions]:
                raise CalibError(f"sources.races.queries.{query.record} must give the column {missing[0]}.")
            for numbers, columns in table.read(list(positions.values())):
                cells = with_fields(fields, dict(zip(positions, columns, strict=True)), len(numbers))
                with db.showing(given_cells=cells):
                    _build(db, _AFTER_BATCH[query.record], **parameters, is_packed=is_packed)


def _count_before(connection: Connection, races: Query, day: date) -> str:
    with _mending(races):
        earlier = f"not ({_on_or_after(connection, races, day)})"
        return connection.first_column(f"select count(*) from {_subquery(races, _BEGINNING)} where {earlier}")[0]


def _first_key(day: date) -> str:
    return f"'{day:%Y%m%d}00000000'"


def _subquery(query: Query, since: date) -> str:
    sql = query.sql.replace("$first_key", _first_key(since))
    return f"({sql}\n) as record"


def _on_or_after(connection: Connection, query: Query, day: date) -> str:
    """A condition that the source's key can serve. Quoted digits compare rightly with text and with integers."""
    with connection.query(f"select * from {_subquery(query, day)} limit 0") as table:
        names = [name.lower() for name in table.names]
    if "race_key" in names:
        return f"race_key >= {_first_key(day)}"
    return f"race_year >= '{day:%Y}' and (race_year > '{day:%Y}' or month_day >= '{day:%m%d}')"


class _OtherColumns(CalibError):
    """An importer's table lacks a column."""


@contextmanager
def _advising(advice: str) -> Iterator[None]:
    """Add the advice to the refusals that an old version of the importer would explain."""
    try:
        yield
    except (duckdb.InvalidInputException, _OtherColumns) as error:
        raise type(error)(f"{error}{advice}") from None


@contextmanager
def _mending(query: Query) -> Iterator[None]:
    """Say how to mend a query that the source refuses."""
    try:
        yield
    except QueryError as error:
        if not query.tables:
            raise CalibError(f"sources.races.queries.{query.record} failed: {error}") from None
        failure = f"reading {query.record} from {', '.join(query.tables)} failed: {error}"
        if error.fault is not Fault.NO_COLUMN:
            raise CalibError(failure) from None
        raise _OtherColumns(
            f"{failure} If a column has another name, add "
            f"`columns: {{{query.tables[0]}.EXPECTED_NAME: its_name}}` to sources.races."
        ) from None
