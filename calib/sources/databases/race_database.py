"""Pulling races, results and odds from a JRA-VAN importer's database."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from itertools import groupby

import duckdb

from calib.config.settings import Config
from calib.config.sources import RaceSource
from calib.errors import CalibError, PassingError
from calib.sources.databases.connections import Connection
from calib.sources.databases.engines import connect
from calib.sources.databases.importers import COLUMNS, POOLS, Query, queries_for, version_advice
from calib.sources.databases.pools import PoolPull
from calib.sources.databases.records import (
    BEGINNING,
    OtherColumns,
    build,
    columns_of,
    mending,
    on_or_after,
    stage,
    subquery,
)
from calib.sources.marks import Marks
from calib.sources.races import naming, store_pull
from calib.warehouse.database import Database, Row

_BOARD_DAYS = 1096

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
    boards_from: date


def feed_marks(db: Database, source: RaceSource, config: Config, *, ignore_stored: bool) -> list[Marks]:
    """The marks of JRA's feed, and of the local one."""
    cut_off = config.odds.minutes_before_post
    return [Marks(db, source, setting, ignore_stored=ignore_stored) for setting in (cut_off, f"{cut_off} local")]


def first_board_day(source: RaceSource, config: Config, marks: Marks) -> date:
    """The setting, or else three years before the first pull of an exotic type. `marks` keep that from sliding."""
    if source.boards_from:
        return source.boards_from
    day = marks.stored.get("boards_from", str(config.now().date() - timedelta(days=_BOARD_DAYS)))
    if any(pool.bet_type in config.betting.types for pool in POOLS):
        marks.save({"boards_from": day})
    return date.fromisoformat(day)


def pull_races(
    db: Database, source: RaceSource, config: Config, marks: list[Marks], boards_from: date, *, race_day: bool
) -> list[str]:
    """Pull each feed's new and recent days, or everything if it has no marks, within the caller's transaction."""
    db.run("macros/venues", "macros/jra_ids", "macros/jv_data")
    jra_marks, local_marks = marks
    with connect(source.url, source.password_env) as connection:
        queries = partial(
            queries_for, source, connection.table_names(), connection.withheld, bet_types=config.betting.types
        )
        jra, lines = _Feed(False, queries(), jra_marks, boards_from), []
        with _offering_to_skip():
            local = _Feed(True, queries(is_local=True) if source.local_races else [], local_marks, boards_from)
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
    marks, cut_off = feed.marks, config.odds.minutes_before_post
    queries = [query for query in feed.queries if not query.bet_type]
    label = f"{importer}, local races" if feed.is_local else importer
    race_day = race_day and "since" in marks.stored
    if race_day:
        since = _windows(db, feed, config)["current_since"] or BEGINNING
        queries = [query for query in queries if query.record != "payouts"]
    else:
        since = date.fromisoformat(marks.stored.get("since", str(BEGINNING)))
        # Older days that were loaded late, or removed, change the count of earlier races.
        if since > BEGINNING and _count_before(connection, queries[0], since) != marks.stored["earlier_races"]:
            since = BEGINNING
    build(db, [f"pulled_{name}__start" for name in _BEFORE_ALL])
    parameters = {"race_day": race_day, "cut_off": cut_off, "is_local": feed.is_local}
    advice = version_advice(importer)
    with naming(label), _advising(advice):
        for record, of_record in groupby(queries, key=lambda query: query.record):
            for query in of_record:
                _stage(db, connection, query, since, **parameters, freshness=queries.index(query))
            build(db, _AFTER_RECORD.get(record, []))
        build(db, _AFTER_ALL, since=since, is_local=feed.is_local)
        if advice:
            db.run("checks/importer_values")
        db.run("maintenance/remove_races")
        found = db.rows("queries/sources/pull_outcome")[0]
        warnings = store_pull(db, label, config.now(), cut_off, some_were_removed=found["removed"] > 0)
    db.run("maintenance/drop_pulled")
    prices = db.rows("queries/sources/pulled_prices")[0]["prices"]
    next_since = BEGINNING if race_day else _windows(db, feed, config)["recent_since"] or BEGINNING
    new_marks: dict[str, str] = {}
    for pool in (pool for pool in POOLS if pool.bet_type in config.betting.types):
        pull = PoolPull(db, connection, pool, feed.queries, config, is_local=feed.is_local)
        with naming(f"{label}, {pool.bet_type}"):
            if race_day:
                pull.today()
            else:
                mark = marks.stored.get(pool.bet_type)
                new_marks[pool.bet_type] = pull.catch_up(feed.boards_from, mark, since, next_since)
        warnings += [f"{label}, {pool.bet_type}: {line}" for line in pull.lines]
    if not race_day:
        earlier_races = _count_before(connection, queries[0], next_since)
        marks.save({"since": str(next_since), "earlier_races": earlier_races, **new_marks})
    line = f"{label}: {found['races']:,} races, {found['runners']:,} runners and {prices:,} pre-race prices"
    line += f" since {since}" if since > BEGINNING else ""
    if since == BEGINNING and (absent := COLUMNS.keys() - {query.record for query in queries}):
        warnings.append(f"{label}: no table of {' or '.join(sorted(absent))}")
    return [line, *warnings]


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
    with mending(query):
        return bool(connection.first_column(f"select 1 from {subquery(query, BEGINNING)} limit 1"))


def _stage(db: Database, connection: Connection, query: Query, since: date, **parameters: object) -> None:
    columns = columns_of(connection, query)
    rows = subquery(query, since) + (f" where {on_or_after(columns, since)}" if since > BEGINNING else "")
    stage(db, connection, query, f"select * from {rows}", _AFTER_BATCH[query.record], **parameters)


def _count_before(connection: Connection, races: Query, day: date) -> str:
    with mending(races):
        earlier = f"not ({on_or_after(columns_of(connection, races), day)})"
        return connection.first_column(f"select count(*) from {subquery(races, BEGINNING)} where {earlier}")[0]


@contextmanager
def _advising(advice: str) -> Iterator[None]:
    """Add the advice to the refusals that an old version of the importer would explain."""
    try:
        yield
    except (duckdb.InvalidInputException, OtherColumns) as error:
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
