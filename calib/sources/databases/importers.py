"""The queries that read an importer's tables: its file in `sql/importers`, as mended by the configuration."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from jinja2 import Environment, FunctionLoader, StrictUndefined

from calib.config.sources import BetType, RaceSource, Record
from calib.errors import CalibError
from calib.sources.databases.statements import without_ending
from calib.warehouse.database import sql_text

KEY_PARTS = ["race_year", "month_day", "venue_code", "meeting_no", "day_no", "race_no"]
_ODDS = (
    ["announced"],
    ["record_status", "places_key", "horse_no", "win_odds", "place_low", "place_high"]
    + ["win_blocks", "place_blocks", "null_is_withdrawn"],
)
# The required and the optional columns of each record, beside its race_key or KEY_PARTS, in the order of reading.
COLUMNS: dict[Record, tuple[list[str], list[str]]] = {
    "races": (["record_status", "start_time"], ["track", "distance", "turf_going", "dirt_going"]),
    "post_times": (["start_time"], ["record_status", "announced", "old_start_time"]),
    "runners": (["record_status", "horse_no", "abnormal", "finish"], ["horse_name", "win_odds"]),
    "scratches": (["horse_no"], ["record_status"]),
    "payouts": (
        ["record_status"]
        + [
            f"{bet}_{part}_{slot}"
            for bet, slots in (("win", 3), ("place", 5))
            for slot in range(1, slots + 1)
            for part in ("horse", "pay")
        ],
        [],
    ),
    "odds": _ODDS,
    "odds_series": _ODDS,
}
_BOARDS = (["announced"], ["record_status", "selection", "odds", "odds_high", "blocks"])
# The same for the records that are read once for each exotic bet type.
POOL_COLUMNS: dict[Record, tuple[list[str], list[str]]] = {
    "exotic_payouts": (
        ["record_status", "selection_1", "pay_1"],
        [f"{part}_{slot}" for slot in range(2, 8) for part in ("selection", "pay")],
    ),
    "boards": _BOARDS,
    "boards_series": _BOARDS,
}


@dataclass(frozen=True)
class Pool:
    """An exotic bet type as JV-Data has it. A block is a selection, its odds and its popularity, in so many digits."""

    bet_type: BetType
    stem: str
    record_no: int
    payout_slots: int
    blocks: int
    selection_digits: int
    odds_digits: int
    popularity_digits: int
    is_range: bool = False

    @property
    def block_digits(self) -> int:
        return self.selection_digits + self.odds_digits * (1 + self.is_range) + self.popularity_digits


POOLS = [
    Pool("quinella", "umaren", 2, 3, 153, 4, 6, 3),
    Pool("wide", "wide", 3, 7, 153, 4, 5, 3, is_range=True),
    Pool("exacta", "umatan", 4, 6, 306, 4, 6, 3),
    Pool("trio", "sanrenpuku", 5, 3, 816, 6, 6, 3),
    Pool("trifecta", "sanrentan", 6, 6, 4896, 6, 7, 4),
]


@dataclass
class Query:
    """A query that gives one kind of record, and the importer's tables that it reads."""

    record: Record
    sql: str
    tables: list[str]
    bet_type: BetType | None = None  # For the records of POOL_COLUMNS.


def version_advice(importer: str) -> str:
    """A sentence to add to a refusal, if the importer's file has a line `-- needs: VERSION`."""
    needs = re.search(r"^-- needs: (\S+)", sql_text(f"importers/{importer}"), re.MULTILINE)
    return f" calib needs tables that were made and filled by {importer} {needs[1]} or later." if needs else ""


def queries_for(
    source: RaceSource,
    present: dict[str, str],
    withheld: Callable[[list[str]], list[str]] = lambda tables: [],
    *,
    is_local: bool = False,
    bet_types: Collection[BetType] = (),
) -> list[Query]:
    """The queries for the tables that are `present`, races first. Of two for one record, the later is fresher.

    With `is_local` they are those of the local (NAR) feed, and there may be none. Those of the exotic ones among
    `bet_types` come last.
    """
    engine = source.url.engine
    renamed = {name.lower(): actual for name, actual in source.tables.items()}
    known: set[str] = set()

    def has(name: str) -> bool:
        known.add(name.lower())
        return name.lower() in renamed or name.lower() in present

    def table(name: str) -> str:
        known.add(name.lower())
        actual = renamed.get(name.lower(), name)
        actual = present.get(actual.lower(), actual)
        mended = [
            f"{without_ending(expression, engine)} as {column.rpartition('.')[2]}"
            for column, expression in source.columns.items()
            if column.lower().startswith(f"{name.lower()}.")
        ]
        return f"/* table {name} */ " + (f"(select t.*, {', '.join(mended)} from {actual} as t)" if mended else actual)

    def hhmm(hour: str, minute: str) -> str:
        return f"concat({hour}, {minute})" if engine == "mysql" else f"{hour} || {minute}"

    templates = Environment(
        loader=FunctionLoader(lambda name: sql_text(f"importers/{name}")), undefined=StrictUndefined
    )
    text = templates.get_template(source.importer).render(has=has, table=table, hhmm=hhmm, pools=POOLS)
    if unknown := (renamed.keys() | {column.lower().partition(".")[0] for column in source.columns}) - known:
        raise CalibError(f"sources.races mends {min(unknown)}, but the tables in use are {', '.join(sorted(known))}.")
    sections = re.findall(rf"^-- {'local ' * is_local}record: ([\w ]+)\n(.*?);", text, re.DOTALL | re.MULTILINE)
    if not sections:
        return []
    # The user's own queries are for JRA's races, but a record that is switched off is so in both feeds.
    own = {record: sql for record, sql in source.queries.items() if not (is_local and sql)}
    queries = []
    wanted: list[tuple[Record, BetType | None]] = [(record, None) for record in COLUMNS]
    wanted += [(record, pool.bet_type) for pool in POOLS if pool.bet_type in bet_types for record in POOL_COLUMNS]
    for record, bet_type in wanted:
        heading = f"{record} {bet_type}" if bet_type else record
        texts = [own[record]] if record in own else [sql for name, sql in sections if name == heading]
        for sql in (without_ending(text, engine) for text in texts if text):
            if bet_type and record in own:  # One query of the user's serves all types.
                sql = f"select * from ({sql}\n) as every_type where bet_type = '{bet_type}'"
            queries.append(Query(record, sql, re.findall(r"/\* table (\w+) \*/", sql), bet_type))
    if hidden := withheld([renamed.get(name.lower(), name) for query in queries for name in query.tables]):
        raise CalibError(
            f"{source.url} shows no row of {hidden[0]}, as its user lacks permission. Grant it SELECT on the table, "
            "and on PostgreSQL USAGE on the schema and a policy under any row-level security."
        )
    for record in ("races", "runners"):
        first = next((query for query in queries if query.record == record), None)
        if not first:
            raise CalibError(f"sources.races.queries.{record} cannot be empty.")
        if missing := [name for name in first.tables if not has(name)]:
            raise CalibError(
                f"{source.url} has no table {missing[0]}, which {source.importer} should have made. "
                f"Check `importer`, or add `tables: {{{missing[0]}: ITS_NAME}}` to sources.races."
            )
    return queries
