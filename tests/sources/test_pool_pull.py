"""Exotic boards and payouts from the importers' databases."""

from datetime import datetime, timedelta

import pytest

from calib import clock
from calib.config.settings import Betting
from calib.errors import CalibError
from calib.sources.databases import pools
from calib.sources.databases.connections import Connection
from calib.sources.pull import pull_sources
from calib.sources.undo import undo_imports
from tests.sources import layouts
from tests.sources.pool_layouts import SHAPES, with_pools
from tests.sources.race_set import Horse, Race, unrun
from tests.sources.test_race_database import IMPORTERS

pytestmark = pytest.mark.slow

BOARDS = """
    select race_id, bet_type, date_diff('minute', observed_at, post_time), selection, odds, odds_high
    from board_prices join races using (race_id)
"""
PAYOUTS = "select race_id, bet_type, selection, payout from payouts"


def race(day, venue="05"):
    horses = [Horse(1, 1.6, 1, win=160, place=110), Horse(2, 3.2, 2, place=130), Horse(12, 3.3, 3)]
    return Race(datetime(2024, 1, 1, 15) + timedelta(days=day), venue, 1, day % 12 + 1, 1, horses, places=2)


def board(bet_type, price):
    """One price beside a selection with no bets and one with a withdrawn horse."""
    if bet_type.startswith("tri"):
        return {"1-2-3": 0, "1-2-4": "-", "12-2-1" if bet_type == "trifecta" else "1-2-12": price}
    return {"1-2": 0, "1-3": "*", "12-1" if bet_type == "exacta" else "1-12": price}


class Source:
    def __init__(self, db, server, configure, monkeypatch, importer="jrvltsql", layout=layouts.jrvltsql):
        self.db, self.server, self.configure, self.importer, self.layout = db, server, configure, importer, layout
        self.name = server.create({})
        self.old, self.past, self.last, self.card = race(-40), race(0), race(40), unrun(race(47), "2")
        self.races, self.boards, self.payouts, self.sent = [self.old, self.past, self.last, self.card], [], [], []
        self.now = self.card.post - timedelta(minutes=1)
        monkeypatch.setattr(clock, "now", lambda timezone: self.now)
        query = Connection.query
        monkeypatch.setattr(Connection, "query", lambda own, sql: self.sent.append(sql) or query(own, sql))

    def pull(self, types, mend=None, tables=None, **options):
        self.server.fill(self.name, tables or with_pools(self.layout, self.races, self.boards, self.payouts))
        races = {"importer": self.importer, "url": self.server.url(self.name), "boards_from": "2024-01-01"}
        config = self.configure(races=races | (mend or {})).model_copy(update={"betting": Betting(types=types)})
        self.sent.clear()
        return pull_sources(self.db, config, **options).lines

    def stored(self, query="select race_id, bet_type from boards"):
        return set(self.db.connection.execute(query).fetchall())


@pytest.fixture
def source(db, sqlite, configure, monkeypatch):
    return Source(db, sqlite, configure, monkeypatch)


@pytest.mark.parametrize(("importer", "layout", "engine"), IMPORTERS[:-1])
def test_every_importer_gives_every_type(importer, layout, engine, request, db, configure, monkeypatch):
    source = Source(db, request.getfixturevalue(engine), configure, monkeypatch, importer, layout)
    past, card, expected = source.past, source.card, set()
    boards = [(source.old, "trio", "5", None, 9.0, False), (past, "quinella", "3", 6, 7.0, False)]
    boards += [(past, "quinella", "1", minutes, 3.0 + minutes, minutes in (20, 7)) for minutes in (30, 20, 7, 2)]
    for bet_type in SHAPES:
        boards += [(past, bet_type, "5", None, 1234.5, True), (card, bet_type, "1", 2, 10.0, True)]
    for its_race, bet_type, status, minutes, price, is_kept in boards:
        source.boards.append((its_race, bet_type, status, minutes, board(bet_type, price)))
        high = price + 1 if bet_type == "wide" else None
        expected |= {(its_race.key, bet_type, minutes, list(board(bet_type, 0))[-1], price, high)} if is_kept else set()
    paid = [("quinella", "1-2", 350), ("exacta", "0-0", 70), ("trio", "0-0-0", 100), ("trifecta", "12-2-1", 1234560)]
    paid += [("wide", f"1-{horse}", 100 * horse) for horse in range(2, 9)]
    source.payouts = [(past, *row) for row in paid] + [(source.old, "trio", "1-2-12", 900)]
    source.pull(list(SHAPES))
    assert source.stored(BOARDS) == expected
    assert source.stored(PAYOUTS) == {(past.key, t, "none" if s[0] == "0" else s, yen) for t, s, yen in paid}


def test_local_races_have_their_own_tables(db, postgres, configure, monkeypatch):
    source, oi = Source(db, postgres, configure, monkeypatch, "pc-keiba", layouts.pc_keiba), race(1, "44")
    local = with_pools(
        layouts.pc_keiba, [oi], [(oi, "trio", "5", None, {"1-2-12": 4.5})], [(oi, "trio", "1-2-12", 450)]
    )
    tables = layouts.pc_keiba(source.races) | {name.replace("jvd", "nvd"): rows for name, rows in local.items()}
    lines = source.pull(["trio"], tables=tables)
    assert source.stored(BOARDS) == {(oi.key, "trio", None, "1-2-12", 4.5, None)}
    assert source.stored(PAYOUTS) == {(oi.key, "trio", "1-2-12", 450)}
    assert "pc-keiba, trio: no table of boards" in lines
    assert any(line.startswith("pc-keiba, trio: left out, as reading exotic_payouts from jvd_hr") for line in lines)


def test_only_wanted_types_are_read_and_one_that_is_added_or_loaded_late_gets_its_history(source, monkeypatch):
    monkeypatch.setattr(pools, "CHUNK_PRICES", 1)
    source.boards = [(source.last, bet_type, "5", None, board(bet_type, 5.0)) for bet_type in ("wide", "trio")]
    source.boards.append((source.past, "wide", "5", None, board("wide", 5.0)))
    source.pull(["win", "place"])
    assert not any("Kumi" in sql for sql in source.sent)
    assert source.pull(["wide"])[1] == "jrvltsql, wide: 2 new boards and 0 races' payouts since 2024-01-01"
    assert not any("NL_O5" in sql for sql in source.sent)
    lines = source.pull(["wide", "trio"])
    assert lines[1] == "jrvltsql, wide: 0 new boards and 0 races' payouts since 2024-01-27"
    assert lines[2] == "jrvltsql, trio: 1 new boards and 0 races' payouts since 2024-01-01"
    source.boards.append((source.past, "trio", "5", None, board("trio", 5.0)))
    source.pull(["trio"])
    assert source.stored() == {(its.key, bet_type) for its, bet_type, *_ in source.boards}


def test_the_default_first_day_never_slides(source):
    assert source.pull(["wide"], {"boards_from": None})[1].endswith("since 2021-02-16")
    source.now += timedelta(days=400)
    mend = {"boards_from": None, "queries": {"scratches": None}}
    assert source.pull(["wide"], mend, full=True)[1].endswith("since 2021-02-16")


def test_a_race_day_takes_only_its_timed_boards_and_keeps_few(source):
    source.pull(["trio"])
    source.boards = [(source.last, "trio", "5", None, board("trio", 5.0))]
    for minutes in (12, 9, 3):
        source.boards.append((source.card, "trio", "1", minutes, board("trio", minutes)))
        assert source.pull(["trio"], race_day=True)[1] == "jrvltsql, trio: 1 new boards"
    assert {row[2] for row in source.stored(BOARDS)} == {9, 3}


def test_a_file_outranks_the_database_whose_corrections_show_once_it_is_undone(source, load):
    def give(price):
        source.boards = [(source.last, "trio", "5", None, {"1-2-12": price})]
        source.payouts = [(source.last, "trio", "1-2-12", price * 100)]
        source.pull(["trio"])

    amounts = "select odds[1], payout from boards join payouts using (race_id)"
    give(5)
    load("boards", f"race_id,bet_type,selection,odds\n{source.last.key},trio,1-2-12,6\n")
    give(7)
    assert source.stored(amounts) == {(6, 700)}
    undo_imports(source.db, [2], source.now)
    assert source.stored(amounts) == {(7, 700)}
    unrun(source.last, "9")
    source.pull(["trio"])
    assert source.stored() == source.stored(PAYOUTS) == source.stored("select race_id from stated_boards") == set()


def test_a_query_of_the_users_serves_all_types_and_nonsense_is_refused(source):
    row = f"select '{source.past.key}' as race_key, '5' as record_status, '' as announced, '000045' as odds"
    query = f"{row}, 'exacta' as bet_type, '0201' as selection union all {row}, 'trio', '010102'"
    source.pull(["exacta"], {"queries": {"boards": query}})
    assert source.stored(BOARDS) == {(source.past.key, "exacta", None, "2-1", 4.5, None)}
    with pytest.raises(CalibError, match=f'trio: race {source.past.key} has the selection "010102"'):
        source.pull(["trio"], {"queries": {"boards": query}})
