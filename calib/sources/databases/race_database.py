"""Pulling races, results and odds from a JRA-VAN importer's database."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import groupby

import duckdb

from calib.config.settings import Config
from calib.config.sources import RaceSource
from calib.errors import CalibError, PassingError
from calib.sources.batches import with_fields
from calib.sources.databases.connections import Connection, Fault, QueryError
from calib.sources.databases.engines import connect
from calib.sources.databases.importers import COLUMNS, KEY_PARTS, Query, queries_for, version_advice
from calib.sources.marks import Marks
from calib.sources.races import naming, store_pull
from calib.warehouse.database import Database, Row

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


@dataclass
class _Feed:
    """JRA's races or the local ones. Each is loaded in its own time, so each has its own marks."""

    is_local: bool
    queries: list[Query]
    marks: Marks


def feed_marks(db: Database, source: RaceSource, config: Config, *, ignore_stored: bool) -> list[Marks]:
    """The marks of JRA's feed, and of the local one."""
    cut_off = config.odds.minutes_before_post
    return [Marks(db, source, setting, ignore_stored=ignore_stored) for setting in (cut_off, f"{cut_off} local")]


def pull_races(db: Database, source: RaceSource, config: Config, marks: list[Marks], *, race_day: bool) -> list[str]:
    """Pull each feed's new and recent days, or everything if it has no marks, within the caller's transaction."""
    db.run("macros/venues", "macros/jra_ids", "macros/jv_data")
    jra_marks, local_marks = marks
    with connect(source.url, source.password_env) as connection:
        queries = partial(queries_for, source, connection.table_names(), connection.withheld)
        jra, lines = _Feed(False, queries(), jra_marks), []
        with _offering_to_skip():
            local = _Feed(True, queries(is_local=True) if source.local_races else [], local_marks)
            has_local = bool(local.queries) and _is_filled(db, connection, local, config, is_optional=True)
        if _is_filled(db, connection, jra, config, is_optional=has_local):
            lines += _pull_feed(db, connection, jra, source.importer, config, race_day=race_day)
        if has_local:
            with _offering_to_skip():
                lines += _pull_feed(db, connection, local, source.importer, config, race_day=race_day)
    return lines


def _pull_feed(
    db: Database, connection: Connection, feed: _Feed, importer: str, config: Config, *, race_day: bool
) -> list[str]:
    queries, marks, cut_off = feed.queries, feed.marks, config.odds.minutes_before_post
    label = f"{importer}, local races" if feed.is_local else importer
    race_day = race_day and "since" in marks.stored
    if race_day:
        since = _windows(db, feed, config)["current_since"] or _BEGINNING
        queries = [query for query in queries if query.record != "payouts"]
    else:
        since = date.fromisoformat(marks.stored.get("since", str(_BEGINNING)))
        # Older days that were loaded late, or removed, change the count of earlier races.
        if since > _BEGINNING and _count_before(connection, queries[0], since) != marks.stored["earlier_races"]:
            since = _BEGINNING
    _build(db, [f"pulled_{name}__start" for name in _BEFORE_ALL])
    parameters = {"race_day": race_day, "cut_off": cut_off, "is_local": feed.is_local}
    advice = version_advice(importer)
    with naming(label), _advising(advice):
        for record, of_record in groupby(queries, key=lambda query: query.record):
            for query in of_record:
                _stage(db, connection, query, since, parameters | {"freshness": queries.index(query)})
            _build(db, _AFTER_RECORD.get(record, []))
        _build(db, _AFTER_ALL, since=since, is_local=feed.is_local)
        if advice:
            db.run("checks/importer_values")
        db.run("maintenance/remove_races")
        found = db.rows("queries/sources/pull_outcome")[0]
        warnings = store_pull(db, label, config.now(), cut_off, some_were_removed=found["removed"] > 0)
    db.run("maintenance/drop_pulled")
    prices = db.rows("queries/sources/pulled_prices")[0]["prices"]
    if not race_day:
        next_since = _windows(db, feed, config)["recent_since"] or _BEGINNING
        marks.save({"since": str(next_since), "earlier_races": _count_before(connection, queries[0], next_since)})
    line = f"{label}: {found['races']:,} races, {found['runners']:,} runners and {prices:,} pre-race prices"
    line += f" since {since}" if since > _BEGINNING else ""
    if since == _BEGINNING and (absent := COLUMNS.keys() - {query.record for query in queries}):
        warnings.append(f"{label}: no table of {' or '.join(sorted(absent))}")
    return [line, *warnings]


def _build(db: Database, steps: list[str], **parameters: object) -> None:
    db.run(*(f"sources/databases/{step}" for step in steps), **parameters)


def _windows(db: Database, feed: _Feed, config: Config) -> Row:
    return db.rows("sources/databases/pull_windows", today=config.now().date(), is_local=feed.is_local)[0]


def _is_filled(db: Database, connection: Connection, feed: _Feed, config: Config, *, is_optional: bool) -> bool:
    """A source that shows nothing has not withdrawn its races, so it must not pass for one that has.

    An optional feed may be empty if it always was: PC-KEIBA makes the tables of both, whichever the user pays for.
    """
    for record in ("races", "runners"):
        of_record = [query for query in feed.queries if query.record == record]
        if not any(_has_rows(connection, query) for query in of_record):
            if is_optional and not _windows(db, feed, config)["current_since"]:
                return False
            origin = ", ".join(of_record[0].tables) or f"sources.races.queries.{record}"
            raise CalibError(
                f"{connection.address} shows no row of {origin}. Either the importer has loaded nothing yet, or "
                "row-level security hides every row from this user."
            )
    return True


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
def _offering_to_skip() -> Iterator[None]:
    """Nobody asked for the local races, so a lasting fault in them comes with the way to do without."""
    try:
        yield
    except PassingError:
        raise
    except CalibError as error:
        raise type(error)(f"{error} To leave local races out, add `local_races: false` to sources.races.") from None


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
