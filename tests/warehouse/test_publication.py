import errno
import os
import re
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
import threading

import duckdb
import pytest

from calib.errors import CalibError
from calib.warehouse import locks, publication
from calib.warehouse.copies import Copies
from calib.warehouse.faults import InUse, holder_in
from calib.warehouse.files import replacing
from calib.warehouse.publication import reading, writing
from tests.operation.processes import Client, windows_renames

pytestmark = pytest.mark.slow

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has other rules for links, modes and open files")


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    path = tmp_path_factory.mktemp("first") / "競馬 o'clock.duckdb"
    change(path, "create table notes as select 1 as n")
    return path


@pytest.fixture
def path(tmp_path, first):
    return shutil.copytree(first.parent, tmp_path.resolve(), dirs_exist_ok=True) / first.name


def change(path, sql, wait_seconds=0):
    with writing(path, wait_seconds=wait_seconds) as db:
        db.connection.execute(sql)


def query(path, sql):
    with reading(path) as db:
        return db.connection.execute(sql).fetchall()


def notes(path):
    return [n for (n,) in query(path, "from notes order by n")]


def test_a_failed_change_leaves_the_file_as_it_was(path):
    before = path.read_bytes()
    with pytest.raises(CalibError, match="nowhere"):
        change(path, "insert into notes values (2); from nowhere")
    assert path.read_bytes() == before
    assert {file.suffix for file in path.parent.iterdir()} - {".lock"} == {".duckdb", ".spare", ".stamp"}


def test_ctrl_c_during_a_query_is_an_interruption(path):
    with pytest.raises(KeyboardInterrupt), writing(path, wait_seconds=0) as db:
        db.connection.execute("delete from notes")
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        db.connection.execute("select sum(hash(range)) from range(100000000)").fetchall()
    assert notes(path) == [1]


@posix_only
def test_a_reader_keeps_the_old_tables_and_stops_nothing(path):
    with Client(path, read_only=True) as reader:
        with writing(path, wait_seconds=0) as db:
            db.connection.execute("insert into notes values (2); checkpoint")
            assert reader.ask("from notes") == "[(1,)]"
        assert reader.ask("from notes") == "[(1,)]"
        assert notes(path) == [1, 2]


@pytest.mark.parametrize("has_written", [False, True])
def test_with_no_spare_a_writer_is_named_and_loses_nothing(path, has_written):
    Copies(path).spare.unlink()
    with Client(path, read_only=False) as writer:
        if has_written:
            writer.ask("insert into notes values (2)")
        with pytest.raises(InUse, match=re.escape(f"{writer.name}. Waited 0.2 s")):
            change(path, "delete from notes", wait_seconds=0.2)
        with pytest.raises(InUse, match=f"open for writing in .*{re.escape(writer.name)}"):
            notes(path)
        writer.ask("insert into notes values (3)")
    assert notes(path) == ([1, 2, 3] if has_written else [1, 3])


def test_it_waits_for_a_writer_to_leave(path):
    with Client(path, read_only=False) as writer:
        writer.ask("insert into notes values (2)")
        threading.Timer(0.3, writer.stdin.close).start()
        change(path, "insert into notes values (3)", wait_seconds=60)
    assert notes(path) == [1, 2, 3]


def test_a_killed_writers_rows_are_kept_once(path):
    with Client(path, read_only=False) as writer:
        writer.ask("insert into notes values (2)")
        writer.kill()
    assert path.with_name(f"{path.name}.wal").exists()
    change(path, "insert into notes values (3)")
    assert notes(path) == [1, 2, 3]


def test_a_log_without_its_database_is_refused(tmp_path):
    (tmp_path / "gone.duckdb.wal").write_bytes(b"rows")
    with pytest.raises(CalibError, match="database that is gone"):
        change(tmp_path / "gone.duckdb", "select 1")


def test_no_writer_gets_in_during_a_change(path):
    with writing(path, wait_seconds=0):
        command = [sys.executable, "-c", "import sys, duckdb; duckdb.connect(sys.argv[1])", path]
        assert b"IOException" in subprocess.run(command, capture_output=True).stderr


def test_a_connection_in_the_same_process_is_named(path, caplog):
    with duckdb.connect(path):
        change(path, "select 1")
    assert "held by a connection in this process" in caplog.text


def test_what_a_kill_left_is_cleared(path):
    folder = path.with_name(f"{path.name}.draft")
    (folder / f"{path.name}.tmp").mkdir(parents=True)
    for name in (path.name, f"{path.name}.wal", f"{path.name}.tmp/block"):
        (folder / name).write_bytes(b"half")
    change(path, "insert into notes values (2)")
    assert notes(path) == [1, 2]
    assert not folder.exists()


@posix_only
def test_a_link_and_the_permissions_stay(path):
    link = path.with_name("link.duckdb")
    link.symlink_to(path)
    path.chmod(0o640)
    with Client(link, read_only=False) as writer:
        writer.ask("insert into notes values (2)")
        writer.kill()
    change(link, "insert into notes values (3)")
    assert link.is_symlink()
    assert notes(path) == notes(link) == [1, 2, 3]
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_on_windows_its_own_guard_does_not_block_it(path, monkeypatch):
    with windows_renames(monkeypatch):
        change(path, "insert into notes values (2)")
    assert notes(path) == [1, 2]


def test_on_windows_a_reader_is_waited_for(path, monkeypatch):
    with Client(path, read_only=True) as reader:
        monkeypatch.setattr(locks, "show_progress", lambda waiting: reader.close())
        with windows_renames(monkeypatch):
            change(path, "insert into notes values (2)", wait_seconds=60)
    assert not Copies(path).pending.exists()
    assert notes(path) == [1, 2]


def test_the_holder_is_read_from_a_windows_message():
    message = 'IO Error: Cannot open file "k.duckdb": ...\nFile is already open in \nC:\\DBeaver\\dbeaver.exe (PID 42)'
    assert holder_in(duckdb.IOException(message)) == "C:\\DBeaver\\dbeaver.exe (PID 42)"


@pytest.mark.parametrize("kind", ["text", "empty", "sqlite"])
def test_another_kind_of_file_is_refused_untouched(tmp_path, kind):
    path = tmp_path / "other.db"
    path.write_bytes(b"hello" * 9999 if kind == "text" else b"")
    if kind == "sqlite":
        connection = sqlite3.connect(path)
        connection.execute("create table races (id)")
        connection.close()
    before = path.read_bytes()
    with pytest.raises(CalibError, match="not a DuckDB database"):
        change(path, "select 1")
    assert path.read_bytes() == before


def test_compacting_keeps_comments_user_objects_and_the_storage_version(path, monkeypatch):
    change(
        path,
        """
        create schema mine; create sequence mine.numbers;
        create table mine.bets (id integer primary key default nextval('mine.numbers'), stake integer);
        insert into mine.bets (stake) values (100); comment on table mine.bets is 'Mine.';
        create macro twice(x) as 2 * x; create view doubled as select twice(stake) from mine.bets;
        create table ballast as select random() as x from range(3000000); checkpoint;
        create table after_ballast as select random() as x from range(100000)
        """,
    )
    catalog = """
        select table_name, column_name, comment from duckdb_columns() where not internal and table_name <> 'ballast'
        union all select table_name, null, comment from duckdb_tables() where table_name <> 'ballast'
        union all select database_name, null, tags::varchar from duckdb_databases() where not internal
        order by all
    """
    size, before = path.stat().st_size, query(path, catalog)
    change(path, "drop table ballast")
    assert path.stat().st_size < size / 4
    assert query(path, catalog) == before
    assert "v1.2.0" in str(before)
    monkeypatch.setattr(publication, "compacted", lambda path: pytest.fail("A tight file was compacted again."))
    change(path, "insert into mine.bets (stake) values (300)")
    assert query(path, "from doubled") == [(200,), (600,)]


as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")


def access(path):
    found = path.stat()
    return found.st_uid, found.st_gid, stat.S_IMODE(found.st_mode)


def rewrite(path, text):
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


@as_root
@pytest.mark.parametrize("is_compacted", [False, True])
def test_the_database_and_its_lock_keep_owner_group_and_mode(path, monkeypatch, is_compacted):
    monkeypatch.setattr(publication, "is_bloated", lambda db: is_compacted)
    os.chown(path, 1234, 5678)
    path.chmod(0o660)
    change(path, "insert into notes values (2)")
    assert access(path) == access(path.with_name(f"{path.name}.lock")) == (1234, 5678, 0o660)
    assert access(Copies(path).spare) == access(path)


@as_root
@pytest.mark.parametrize("may_give_away", [True, False])
def test_a_written_file_keeps_owner_group_mode_and_link(tmp_path, monkeypatch, may_give_away):
    real, link = tmp_path / "www" / "real.html", tmp_path / "report.html"
    link.symlink_to(real)
    rewrite(link, "old")
    os.chown(real, 1234, 5678)
    real.chmod(0o640)
    if not may_give_away:
        monkeypatch.delattr(os, "chown")
    rewrite(link, "new")
    assert (link.is_symlink(), real.read_bytes(), access(real)) == (True, b"new", (1234, 5678, 0o640))
    assert list(real.parent.iterdir()) == [real]


def test_a_full_disk_names_the_file_that_was_being_written(path):
    with (
        pytest.raises(CalibError, match="full, so .*out.csv was left"),
        replacing(path.with_name("out.csv")),
        reading(path),
    ):
        raise OSError(errno.ENOSPC, "ディスクがいっぱいです。")


def test_no_hard_link_is_left_with_old_numbers(path, tmp_path):
    report, twin = tmp_path / "report.html", tmp_path / "twin.html"
    rewrite(report, "old")
    twin.hardlink_to(report)
    rewrite(report, "new")
    assert twin.read_bytes() == b"new"
    (tmp_path / "twin.duckdb").hardlink_to(path)
    with pytest.raises(CalibError, match="hard link"):
        change(path, "insert into notes values (2)")


def test_a_lock_is_recognised_in_any_language(path, monkeypatch):
    def refuse(*_, **__):
        raise duckdb.IOException("IO Error: プロセスはファイルにアクセスできません。")

    monkeypatch.setattr(duckdb, "connect", refuse)
    Copies(path).spare.unlink()
    with Client(path, read_only=False), pytest.raises(InUse, match="held by another program"):
        change(path, "select 1")
    with pytest.raises(CalibError, match="アクセス") as failed:
        change(path, "select 1")
    assert not isinstance(failed.value, InUse)


@posix_only
def test_a_full_disk_is_recognised_in_any_language(path):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        with pytest.raises(CalibError, match="disk is full"), writing(path, wait_seconds=0):
            resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + (4 << 20), limits[1]))
            raise duckdb.IOException("IO Error: ディスクに十分な空き領域がありません。")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    with pytest.raises(CalibError, match="IO Error"), writing(path, wait_seconds=0):
        raise duckdb.IOException('IO Error: Cannot open file "No space left.csv"')
