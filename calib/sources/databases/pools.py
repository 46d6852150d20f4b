"""Pulling one exotic bet type's payouts and boards, for the races that are stored.

Boards are large. So the server first lists those that it has, and then sends only the wanted ones, some days at a time.
"""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from itertools import groupby

from calib.config.settings import Config
from calib.sources.databases.connections import Connection
from calib.sources.databases.importers import Pool, Query
from calib.sources.databases.records import (
    BEGINNING,
    OtherColumns,
    build,
    columns_of,
    key_of,
    mending,
    on_or_after,
    stage,
    subquery,
)
from calib.sources.merge import merge_by_board
from calib.warehouse.database import Database, Row

CHUNK_PRICES = 1_500_000  # If every field were full.
_CHUNK_BOARDS = 800  # Each may be a term of one condition, and SQLite takes 1,000.


class PoolPull:
    """One pull of one type from one feed. `lines` are what to tell the user."""

    def __init__(
        self, db: Database, connection: Connection, pool: Pool, queries: list[Query], config: Config, *, is_local: bool
    ) -> None:
        self.db, self.connection, self.pool, self.now = db, connection, pool, config.now()
        self.parameters = asdict(pool) | {"block_digits": pool.block_digits, "is_local": is_local}
        self.parameters |= {"cut_off": config.odds.minutes_before_post, "now": self.now}
        self.lines: list[str] = []
        self.readable: list[tuple[Query, list[str]]] = []
        its_queries = [query for query in queries if query.bet_type == pool.bet_type]
        for query in its_queries:
            try:
                self.readable.append((query, columns_of(connection, query)))
            except OtherColumns as error:
                self.lines.append(f"left out, as {error}")
        found = {query.record.removesuffix("_series") for query in its_queries}
        if absent := [record for record in ("boards", "exotic_payouts") if record not in found]:
            self.lines.append(f"no table of {' or '.join(absent)}")
        db.run("macros/selections")

    def today(self) -> None:
        """Pull the timed boards of the races from today on."""
        self._begin(self.now.date())
        self.lines.insert(0, f"{self._pull_boards(self.now.date(), race_day=True, is_whole=False):,} new boards")

    def catch_up(self, first_day: date, mark: str | None, since: date, next_since: date) -> str:
        """Pull from the feed's `since`, or from `first_day` if the mark no longer holds. Returns the next mark."""
        is_whole = since == BEGINNING or not mark or mark != self._mark(first_day, date.fromisoformat(mark[:10]))
        since = first_day if is_whole else max(since, first_day)
        self._begin(since)
        paid, boards = self._pull_payouts(since), self._pull_boards(since, race_day=False, is_whole=is_whole)
        self.lines.insert(0, f"{boards:,} new boards and {paid:,} races' payouts since {since}")
        earliest = self.db.rows("queries/sources/first_final_board", **self.parameters)[0]["race_date"]
        return self._mark(first_day, min(earliest or date.max, next_since))

    def _mark(self, first_day: date, earliest: date) -> str:
        """Odds are often loaded long after their races. That shows as new rows before the earliest stored board."""
        counts = []
        for query, columns in self.readable:
            if query.record != "boards_series":
                between = f"{on_or_after(columns, first_day)} and not ({on_or_after(columns, earliest)})"
                with mending(query):
                    counts += self.connection.first_column(
                        f"select count(*) from {subquery(query, first_day)} where {between}"
                    )
        return " ".join(map(str, [earliest, first_day, len(self.readable), *counts]))

    def _begin(self, since: date) -> None:
        steps = ["pulled_races__stored", "pulled_settled__stored", "pulled_amounts__start", "pulled_heads__start"]
        build(self.db, [*steps, "pulled_board_times"], **self.parameters, since=since)

    def _pull_payouts(self, since: date) -> int:
        for number, (query, columns) in enumerate(self.readable):
            if query.record == "exotic_payouts":
                self._stage(number, "*", since, on_or_after(columns, since), "pulled_amounts__add_payouts")
        return self._store("payouts")

    def _pull_boards(self, since: date, *, race_day: bool, is_whole: bool) -> int:
        for number, (query, columns) in enumerate(self.readable):
            if query.record != "exotic_payouts":
                head = [*key_of(columns), "announced", *({"record_status"} & set(columns))]
                self._stage(
                    number, f"distinct {', '.join(head)}", since, on_or_after(columns, since), "pulled_heads__add"
                )
        chunk_boards = min(_CHUNK_BOARDS, max(CHUNK_PRICES // self.pool.blocks, 1))
        options = {"race_day": race_day, "is_whole": is_whole, "chunk_boards": chunk_boards}
        wanted, stored = self.db.rows("queries/sources/wanted_heads", **self.parameters, **options), 0
        for _, chunk in groupby(wanted, key=lambda head: head["chunk_no"]):
            for number, heads in groupby(chunk, key=lambda head: head["freshness"]):
                query, columns = self.readable[number]
                # A table that is no series overwrites its one board of a race, maybe between the two queries.
                names = key_of(columns) + ["announced"] * (query.record == "boards_series")
                self._stage(number, "*", since, _any_of(list(heads), names), "pulled_amounts__add_prices", race_day)
            stored += self._store("boards")
        self.db.run("sources/databases/pulled_board_times", "maintenance/thin_boards", **self.parameters)
        return stored

    def _stage(self, number: int, columns: str, since: date, condition: str, step: str, race_day: bool = False) -> None:
        query = self.readable[number][0]
        sql = f"select {columns} from {subquery(query, since)} where {condition}"
        stage(self.db, self.connection, query, sql, [step], **self.parameters, freshness=number, race_day=race_day)

    def _store(self, table: str) -> int:
        """Store `pulled_amounts`, and return how many boards or sets of payouts are new or changed."""
        gathering = "chunk_boards__pulled", "chunk_amounts__pulled", "incoming_boards__start", "incoming_boards__add"
        self.db.run(*(f"sources/boards/{step}" for step in gathering), **self.parameters, what=table)
        self.db.run("sources/databases/pulled_amounts__start", f"sources/boards/incoming_keyed__{table}")
        self.db.run(f"sources/merge/stored_keyed__{table}", "sources/boards/incoming_boards__drop_pulled")
        changed: int = self.db.rows("queries/sources/changed_boards")[0]["n_boards"]
        if changed:
            self.db.run("sources/merge/touched_races__by_board")
            self.db.run("maintenance/drop_replaced", f"sources/merge/{table}__add", what=table)
            merge_by_board(self.db, table)
        return changed


def _any_of(heads: Sequence[Row], names: list[str]) -> str:
    """A condition for these rows that the source's key can serve. With no key, a row is held against few terms."""

    def equal(head: Row, columns: list[str]) -> str:
        return " and ".join(f"{name} = '{head[name]}'" for name in columns if head[name] is not None) or "1 = 1"

    day, rest = (names[:1], names[1:]) if "race_key" in names else (names[:2], names[2:])
    return " or ".join(
        f"({same_day} and ({' or '.join(equal(head, rest) for head in of_day)}))"
        for same_day, of_day in groupby(heads, key=lambda head: equal(head, day))
    )
