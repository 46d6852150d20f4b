import os
import socket
import threading
from contextlib import contextmanager, suppress
from datetime import datetime

import pytest

from calib.config.settings import Config
from calib.errors import CalibError, PassingError
from calib.flows.run import run
from calib.sources.files.imports import import_files
from calib.sources.pull import pull_sources
from calib.warehouse.publication import reading, writing
from tests.sources import layouts
from tests.sources.race_set import Snapshot, odds_rows, prediction_rows, race_set, result_rows, unrun, write_csv
from tests.sources.servers import PASSWORD, free_port

pytestmark = pytest.mark.slow

IMPORTERS = [
    ("jvlink-to-importer", layouts.mykeibadb, "postgres"),
    ("mykeibadb", layouts.mykeibadb, "mariadb"),
    ("pc-keiba", layouts.pc_keiba, "postgres"),
    ("jvlink-to-sqlite", layouts.jvlink_to_sqlite, "sqlite"),
    ("jrvltsql", layouts.jrvltsql, "postgres"),
    ("jrvltsql", layouts.jrvltsql_2, "sqlite"),
    ("everydb2", layouts.everydb2, "postgres"),
    ("everydb2", layouts.everydb2, "mariadb"),
]


def inputs(db):
    queries = {
        "races": "select * exclude (is_pulled) from races",
        "runners": "from runners",
        "odds": "select * exclude (import_no) from odds",
        "predictions": "select * exclude (import_no, received_at) from predictions",
    }
    return {name: db.connection.execute(f"{query} order by all").fetchall() for name, query in queries.items()}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, races = tmp_path_factory.mktemp("files"), race_set()
    rows = {"results": result_rows, "odds": odds_rows, "predictions": prediction_rows}
    return {what: write_csv(folder / f"{what}.csv", make(races)) for what, make in rows.items()}


def published(config):
    assert not run(config).failed
    with reading(config.database) as db:
        return inputs(db), db.connection.execute("from calibrated order by all").fetchall()


@pytest.fixture(scope="module")
def from_files(files):
    config = Config(database=files["results"].with_name("keiba.duckdb"))
    with writing(config.database, wait_seconds=0) as db:
        for what, path in files.items():
            import_files(db, what, [path])
    tables = published(config)
    with reading(config.database) as db:
        assert db.connection.execute("select count(p_win) > 1000 from calibrated").fetchall() == [(True,)]
    return tables


@pytest.mark.parametrize(("importer", "layout", "engine"), IMPORTERS)
def test_every_importer_gives_what_the_files_give(importer, layout, engine, request, configure, files, from_files):
    server = request.getfixturevalue(engine)
    url = server.url(server.create(layout(race_set())))
    config = configure(races={"importer": importer, "url": url}, predictions=[{"path": str(files["predictions"])}])
    assert published(config) == from_files
    with writing(config.database, wait_seconds=0) as db:
        assert "since 2024-07-09" in pull_sources(db, config).lines[0]
        assert inputs(db) == from_files[0]


class Source:
    """A small mykeibadb in SQLite, which follows its `races` at each pull."""

    def __init__(self, db, sqlite, configure):
        self.db, self.sqlite, self.configure = db, sqlite, configure
        self.races = race_set(days=6)
        self.card = next(race for race in self.races if race.status == "2")

    def pull(self, then="", mend=None, **options):
        self.sqlite.fill("jv.db", layouts.mykeibadb(self.races))
        self.sqlite.execute("jv.db", then)
        races = {"importer": "mykeibadb", "url": self.sqlite.url("jv.db")} | (mend or {})
        return pull_sources(self.db, self.configure(races=races), **options)


@pytest.fixture
def source(db, sqlite, configure):
    return Source(db, sqlite, configure)


def test_case_9_odds_markers(source, select):
    source.card.series = [Snapshot(10, "1", {1: "0000", 2: "----", 3: "****", 4: "    ", 5: "0035"})]
    source.pull()
    assert select(f"select win_odds, is_withdrawn from odds where race_id = '{source.card.key}' order by horse_no") == [
        (None, False), (None, True), (None, True), (None, False), (3.5, False),
    ]  # fmt: skip


def test_cases_10_and_14_stale_runners_and_other_venues_are_left_out(source, select):
    source.pull("update race_shosai set data_kubun = '7' where data_kubun in ('A', 'B')")
    assert select("select min(horse_no), max(horse_no) from runners") == [(1, 12)]
    assert select("select distinct race_id[9:10] from races order by 1") == [("05",), ("06",)]


def test_a_december_price_for_a_january_race_has_the_year_before(source, select):
    source.pull()
    assert select("select min(observed_at) from odds") == [(datetime(2023, 12, 31, 8, 50),)]


def test_old_days_are_read_again_only_by_a_full_pull(source, select):
    source.pull()
    source.races[0].horses[0].odds = source.races[-3].horses[0].odds = 555.5
    source.pull()
    assert select("select race_id from runners where win_odds = 555.5") == [(source.races[-3].key,)]
    source.pull(full=True)
    assert select("select count(*) from runners where win_odds = 555.5") == [(2,)]


def test_older_days_loaded_late_are_noticed(source, select):
    first = source.races.pop(0)
    source.pull()
    source.races.append(first)
    source.pull()
    assert select("select min(race_id) from races") == [(first.key,)]


def test_overwritten_odds_build_a_history(source, select):
    for minutes, odds in ((700, "0080"), (40, "0050")):
        source.card.series = [Snapshot(minutes, "1", {3: odds})]
        source.pull("drop table odds1_tansho_jikeiretsu")
    assert select(f"select win_odds from odds where race_id = '{source.card.key}' order by observed_at") == [(8,), (5,)]


@pytest.mark.parametrize("fate", ["cancelled", "deleted"])
def test_a_race_withdrawn_later_leaves_the_tables(source, select, fate):
    source.pull()
    unrun(source.card, "9") if fate == "cancelled" else source.races.remove(source.card)
    source.pull()
    for table in ("races", "runners", "odds"):
        assert select(f"select count(*) from {table} where race_id = '{source.card.key}'") == [(0,)]


def test_a_result_outlives_the_race_day_table_that_held_it(source, db):
    source.pull()
    before = inputs(db)["runners"]
    unrun(next(race for race in source.races if race.status == "3"), "2")
    source.pull()
    assert inputs(db)["runners"] == before


def test_a_race_day_pull_takes_scratches_and_odds_but_no_results(source, select):
    source.card.post = source.card.post.replace(day=11)
    source.pull()
    settled = select("from runners where status != 'entered' order by all")
    source.card.horses[2].abnormal, source.card.horses[3].position = 1, 1
    source.card.series = [Snapshot(1, "1", {4: "0123"})]
    source.pull(race_day=True)
    on_card = f"race_id = '{source.card.key}'"
    assert select(f"select horse_no, status from runners where {on_card} and status != 'entered'") == [(3, "scratched")]
    assert select(f"select arg_max(win_odds, observed_at) from odds where {on_card}") == [(12.3,)]
    assert select(f"from runners where status != 'entered' and not {on_card} order by all") == settled


def test_a_race_from_a_file_and_from_the_database_counts_once(source, load, select):
    key = source.races[0].key
    load("results", f"race_id,race_date,horse_no,finish_pos\n{key[:4]}{key[8:]},2024-01-01,1,1\n", id_form="netkeiba")
    load("predictions", f"race_id,horse_no,value\n{key[:4]}{key[8:]},1,0.5\n", id_form="netkeiba")
    source.pull()
    assert select("select count(*), min(length(race_id)) from races where race_date = '2024-01-01'") == [(12, 16)]
    assert select("select race_id from predictions") == [(key,)]


def test_only_races_and_runners_are_required(source, select):
    optional = layouts.mykeibadb(source.races).keys() - {"race_shosai", "umagoto_race_joho"}
    pulled = source.pull("".join(f"drop table {name};" for name in optional))
    assert "no table of odds or odds_series or payouts" in pulled.lines[1]
    assert select("select count(*), count(places_paid) from races") == [(70, 0)]


def test_a_lone_place_payout_is_not_taken_for_all_of_them(source, select):
    source.pull("update haraimodoshi set " + ", ".join(f"fukusho{n}_umaban = null" for n in range(2, 6)))
    assert select("select count(place_payout), count(win_payout) from runners") == [(0, 70)]


def test_a_mismatch_is_named_and_can_be_mended(source, select):
    change = "alter table race_shosai rename kyori to meters; alter table umagoto_race_joho rename to uma"
    with pytest.raises(CalibError, match="no table umagoto_race_joho"):
        source.pull(change)
    mend = {"tables": {"umagoto_race_joho": "uma"}}
    with pytest.raises(CalibError, match=r"from race_shosai failed: no such column: kyori.*`columns:"):
        source.pull(f"drop table uma; {change}", mend)
    source.pull(f"drop table uma; {change}", mend | {"columns": {"race_shosai.kyori": "meters"}})
    assert select("select distinct distance_m from races") == [(1600,)]


def test_a_users_own_query_is_the_last_resort(source, select):
    query = "select race_code as race_key, data_kubun as record_status, '1200' as start_time from race_shosai"
    source.pull(mend={"queries": {"races": query, "payouts": None}})
    assert select("select distinct hour(post_time) from races") == [(12,)]
    assert select("select count(win_payout) from runners") == [(0,)]


def test_a_value_that_jv_data_never_writes_is_refused(source, select):
    with pytest.raises(CalibError, match=r'race 2024\d+ has odds "12x4"'):
        source.pull("update umagoto_race_joho set tansho_odds = '12x4' where umaban = '03'")
    assert select("from races") == []


@contextmanager
def cut_among_runners(port):
    """A relay to a server that hangs up after passing on a hundred horses' names."""

    def relay(origin, target):
        names = 0
        with suppress(OSError):
            while names < 100 and (data := origin.recv(4096)):
                target.sendall(data)
                names += data.count("ウマ".encode())
            target.shutdown(socket.SHUT_RDWR)

    def carry(client):
        with client, socket.create_connection(("127.0.0.1", port)) as server:
            threading.Thread(target=relay, args=(client, server), daemon=True).start()
            relay(server, client)

    def serve():
        with suppress(OSError):
            while True:
                threading.Thread(target=carry, args=(listener.accept()[0],), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield listener.getsockname()[1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("engine", ["postgres", "mariadb"])
def test_faults_give_one_message_change_nothing_and_hide_the_password(engine, request, db, configure):
    server = request.getfixturevalue(engine)
    name = server.create(layouts.mykeibadb(race_set(days=10)))
    url = server.url(name).replace("me@", f"me:{PASSWORD}@")
    pull_sources(db, configure(races={"importer": "mykeibadb", "url": url}))
    before = inputs(db)
    server.fill(name, layouts.mykeibadb(race_set(days=12)))

    def fails(url, kind, words, importer="mykeibadb"):
        with pytest.raises(CalibError, match=words) as caught:
            pull_sources(db, configure(races={"importer": importer, "url": url}), full=True)
        assert type(caught.value) is kind
        assert "s3cr" not in str(caught.value) and os.linesep not in str(caught.value)
        assert inputs(db) == before

    fails(url.replace(f":{server.port}/", f":{free_port()}/"), PassingError, "Cannot connect.*refused")
    fails(url.replace("p@ss", "wrong"), CalibError, "Cannot connect.*password")
    fails(url, CalibError, "no table jvd_ra", importer="pc-keiba")
    with cut_among_runners(server.port) as port:
        fails(url.replace(f":{server.port}/", f":{port}/"), PassingError, "Lost the connection")
