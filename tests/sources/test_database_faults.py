"""Locks, Ctrl+C, permissions and other languages, on real servers."""

import gc
import os
import re
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from calib.errors import CalibError, PassingError
from calib.sources.check import check_sources
from calib.sources.databases import connections, engines
from calib.sources.databases.statements import without_ending
from calib.sources.pull import pull_sources
from tests.operation.processes import CALIB
from tests.project import Project
from tests.sources import layouts, servers
from tests.sources.race_set import race_set
from tests.sources.servers import PASSWORD, needs

pytestmark = pytest.mark.slow

ENGINES = ["postgres", "mariadb", "sqlite"]
TABLES = layouts.mykeibadb(race_set(days=2)[:2])
PREDICTION = "select 'r' as race_id, 1 as horse_no, 0.5 as value"
LONG_QUERIES = {
    "postgres": "select repeat('x', 9999) from generate_series(1, 9) as n where n < 9 or pg_sleep(20) is null",
    "mariadb": "select sleep(20)",
    "sqlite": "with recursive n (i) as (select 1 union all select i + 1 from n where i < 2e8) select max(i) from n",
    None: "select sum(hash(range)) from range(2000000000)",
}


@pytest.fixture
def pull(db, configure):
    return lambda url, **more: pull_sources(db, configure(races={"importer": "mykeibadb", "url": url} | more))


@contextmanager
def ending_at_ctrl_c():
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        # Raised in another thread it interrupts no system call of this one, just as on Windows.
        (timer := threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])).start()
        try:
            yield
        finally:
            timer.cancel()
    assert time.monotonic() - began < 4


@pytest.mark.parametrize("engine", ENGINES)
def test_the_wait_for_a_lock_has_a_limit_and_ends_at_ctrl_c(engine, request, pull, monkeypatch):
    server = request.getfixturevalue(engine)
    name = server.create(TABLES)
    with server.locking(name, "umagoto_race_joho"):
        with ending_at_ctrl_c():
            pull(server.url(name))
        monkeypatch.setattr(connections, "LOCK_SECONDS", 1)
        with pytest.raises(PassingError, match="stayed locked for 1 s"):
            pull(server.url(name))


@pytest.mark.parametrize("engine", LONG_QUERIES)
def test_ctrl_c_stops_a_long_query_on_the_server_too(engine, request, db, configure):
    server = engine and request.getfixturevalue(engine)
    url = server and server.url(server.create(TABLES))
    query = f"{PREDICTION}, long_one.* from ({LONG_QUERIES[engine]}) as long_one"
    threads = threading.active_count()
    with ending_at_ctrl_c():
        pull_sources(db, configure(predictions=[{"url": url, "model": "m", "query": query}]))
    time.sleep(0.2)
    assert threading.active_count() <= threads  # A call that still waited for the server would have its thread.


def test_a_query_that_cannot_be_cancelled_is_left_to_end_in_peace(postgres, db, configure, monkeypatch):
    monkeypatch.setattr(engines._Postgres, "_cancel", lambda *_: None)
    query = f"{PREDICTION}, slow.* from ({LONG_QUERIES['postgres'].replace('20', '2')}) as slow"
    with ending_at_ctrl_c():
        pull_sources(db, configure(predictions=[{"url": postgres.url("postgres"), "model": "m", "query": query}]))
    gc.collect()
    time.sleep(1)
    others = "select pid from pg_stat_activity where datname = 'postgres' and pid <> pg_backend_pid()"
    assert not postgres.execute(None, f"{others} and backend_type = 'client backend'")


@pytest.mark.parametrize("engine", [*ENGINES, None])
def test_a_query_may_end_in_comments(engine, request, db, configure, select):
    server = engine and request.getfixturevalue(engine)
    url = server and server.url(server.create(TABLES))
    endings = [" -- it's mine", "; -- done;\n-- really\n", " /* a; */ ; /* b */", " where '; --' <> '' -- x"]
    predictions = [{"url": url, "model": f"m{n}", "query": PREDICTION + end} for n, end in enumerate(endings)]
    query = "select race_code as race_key, '7' as record_status, '1200' as start_time from RACE_SHOSAI; -- noon"
    mends = {"queries": {"races": query}, "columns": {"umagoto_race_joho.extra": "1 -- one"}}
    races = url and {"importer": "mykeibadb", "url": url} | mends
    assert pull_sources(db, configure(races=races, predictions=predictions)).failed_models == {}
    assert select("select count(*) from predictions") == [(len(endings),)]


@pytest.mark.parametrize(
    ("engine", "kept", "ending"),
    [
        ("mysql", r"select 'it\'s; -- a', 1--1", "; # it's"),
        ("postgresql", r"select $a$; --$a$, E'\'; --', '\', 1 # 2", ";--x"),
        ("sqlite", "select 1 as [a; --]", " ;; "),
    ],
)
def test_quoted_text_is_never_taken_for_a_comment(engine, kept, ending):
    assert without_ending(kept + ending, engine) == kept


@pytest.mark.parametrize(
    ("engine", "change", "words"),
    [
        ("postgres", "alter table race_shosai enable row level security", "no row of race_shosai.*row-level"),
        ("postgres", "alter table haraimodoshi enable row level security", "no row of haraimodoshi.*row-level"),
        (
            "postgres",
            "alter table umagoto_race_joho enable row level security;"
            "create policy p on umagoto_race_joho using (false)",
            "no row of umagoto_race_joho.*row-level",
        ),
        ("postgres", "revoke select on race_shosai from {user}", "race_shosai.*lacks permission"),
        ("postgres", "revoke usage on schema public from public", "race_shosai.*lacks permission"),
        ("mariadb", "revoke select on RACE_SHOSAI from {user}", "race_shosai.*lacks permission"),
        ("mariadb", "revoke select on ODDS1 from {user}; grant insert on ODDS1 to {user}", "odds1.*lacks permission"),
    ],
)
def test_hidden_rows_and_missing_permissions_are_named(engine, change, words, request, pull, configure, select):
    server = request.getfixturevalue(engine)
    name = server.create(TABLES)
    if engine == "postgres":
        setup = f"create user {name} password '{PASSWORD}'; grant select on all tables in schema public to {name}"
        setup += "; alter table odds1 enable row level security; create policy p on odds1 using (true)"
        statements = [setup]
    else:
        statements = [f"grant select on {table.upper()} to {name} identified by '{PASSWORD}'" for table in TABLES]
    for statement in statements:
        server.execute(name, statement)
    url = server.url(name).replace("me@", f"{name}@")
    pull(url)
    for statement in change.format(user=name).split(";"):
        server.execute(name, statement)
    with pytest.raises(CalibError, match=words) as refused:
        pull(url)
    assert "_NAME" not in str(refused.value) and select("select count(*) from races") == [(2,)]
    if "race_shosai" in change:
        failed = check_sources(configure(races={"importer": "mykeibadb", "url": url})).failed_models
        assert failed == {"sources.races": str(refused.value)}


@needs("initdb", "localedef")
@pytest.mark.parametrize(("charset", "authentication"), [("UTF-8", "scram-sha-256"), ("SHIFT_JIS", "password")])
def test_a_japanese_postgresql_gets_the_same_retries_and_hints(charset, authentication, pull, monkeypatch):
    def failure(url, **more):
        with pytest.raises(CalibError) as caught:
            pull(url, **more)
        assert not str(caught.value).isascii()
        return type(caught.value) is PassingError, "password is read" in str(caught.value), str(caught.value)

    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        locale = f"ja_JP.{charset}"
        subprocess.run(["localedef", "-c", "-i", "ja_JP", "-f", charset, f"{folder}/{locale}"], capture_output=True)
        if not any(Path(folder).iterdir()):
            pytest.skip("the system cannot make a Japanese locale")
        environment = {"LOCPATH": folder, "LC_CTYPE": locale, "LC_ALL": ""}
        with servers.running_postgres(
            f"--lc_messages={locale}", authentication=authentication, **environment
        ) as server:
            name = server.create(TABLES)
            server.execute(name, f"create user crowded password '{PASSWORD}' connection limit 0")
            url = server.url(name)
            assert failure(url.replace("me@", "me:wrong@"))[:2] == (False, True)
            assert failure(url + "_absent")[:2] == (False, False)
            assert failure(url.replace("me@", "crowded@"))[:2] == (True, False)
            assert "`columns:" in failure(url, columns={"race_shosai.extra": "absent"})[2]
            monkeypatch.setattr(connections, "LOCK_SECONDS", 0.1)
            with server.locking(name, "race_shosai"):
                assert failure(url)[0]


def test_a_japanese_mariadb_gets_the_same_hints(mariadb, pull):
    url = mariadb.url(mariadb.create(TABLES))
    mariadb.execute(None, "set global lc_messages = 'ja_JP'")
    try:
        with pytest.raises(CalibError, match="[ぁ-ん].*`columns:"):
            pull(url, columns={"race_shosai.extra": "absent"})
        with pytest.raises(CalibError, match="password is read from"):
            pull(url.replace("me@", "me:wrong@"))
    finally:
        mariadb.execute(None, "set global lc_messages = 'en_US'")


@pytest.mark.skipif(os.name != "posix", reason="Windows sends Ctrl+C to the whole console")
def test_ctrl_c_ends_a_blocked_flow_which_publishes_nothing_and_records_no_secret(postgres, tmp_path):
    name = postgres.create(TABLES)
    url = f"{postgres.url(name)}?sslpassword=s3cr-key&Password={PASSWORD}"
    project = Project(tmp_path, sources={"predictions": [{"url": url, "model": "m", "query": "select * from odds1"}]})
    before = project.load().config.database.read_bytes()
    environment = os.environ | {"PREFECT_HOME": str(tmp_path / "prefect")}
    with (
        postgres.locking(name, "odds1"),
        subprocess.Popen([*CALIB, "run"], cwd=tmp_path, env=environment, stderr=subprocess.PIPE) as process,
    ):
        while not postgres.execute(name, "select 1 from pg_locks where not granted"):
            assert process.poll() is None
            time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        output = process.communicate(timeout=9)[1]  # Sooner than the limit on locks would end it.
        assert not postgres.execute(name, "select 1 from pg_locks where not granted")
    assert process.returncode and b"Traceback" not in output and project.config.database.read_bytes() == before
    records = [file.read_bytes() for file in tmp_path.glob("prefect/prefect.db*")]
    assert records and not re.search(rb"s3cr[-/%]", b"".join([output, *records]))
