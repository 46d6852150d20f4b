"""Publishing while a SQL client holds the database."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import duckdb
import pytest

from calib.warehouse.copies import Copies
from calib.warehouse.faults import InUse
from calib.warehouse.publication import copy_published, reading, writing
from tests.operation.processes import Client, windows_renames

pytestmark = pytest.mark.slow

MINE = "create table mine as select 1 as n"


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    path = tmp_path_factory.mktemp("first") / "競馬 o'clock.duckdb"
    publish(path, 1)
    return path


@pytest.fixture
def path(tmp_path, first):
    return shutil.copytree(first.parent, tmp_path.resolve() / "予想 [1]") / first.name


def publish(path, number):
    """Add to an ordinary table and to the forward record, and return what calib had to tell."""
    told = []
    with writing(path, wait_seconds=0, tell=told.append) as db:
        db.connection.execute(f"""
            insert into state_cards values ('m', '{number}', 0);
            insert into state_offers values ('m', '{number}', 0.01, true);
            insert into forward_record (recorded_at, model, race_id, race_date, horse_no)
            values ('2024-06-0{number}', 'm', '{number}', '2024-06-09', 1);
            insert into forward_bets (recorded_at, model, race_id, race_date, bet_type, selection, ev, stake, amount)
            values ('2024-06-0{number}', 'm', '{number}', '2024-06-09', 'win', '1', 1.2, 0.01, 100)
        """)
    return " ".join(told)


def numbers(connection, table="state_cards"):
    return [int(number) for (number,) in connection.execute(f"select race_id from {table} order by 1").fetchall()]


def published(path):
    with reading(path) as db:
        return numbers(db.connection)


@pytest.mark.parametrize("read_only", [True, False])
def test_changes_pile_up_beside_it_and_move_in_at_the_next_reading(path, monkeypatch, read_only):
    with Client(path, read_only=read_only) as client, windows_renames(monkeypatch):
        assert client.name in publish(path, 2)
        assert client.name in publish(path, 3)
        assert published(path) == [1, 2, 3]
        copy_published(path, copy := path.with_name("copy.duckdb"))
        assert client.ask("select race_id from state_cards") == "[('1',)]"
    assert published(path) == published(copy) == [1, 2, 3]
    with duckdb.connect(path) as connection:
        assert numbers(connection) == [1, 2, 3]
    assert not publish(path, 4)


def test_what_the_user_writes_meanwhile_is_merged(path):
    with duckdb.connect(path):
        publish(path, 2)
    with duckdb.connect(path) as connection:
        connection.execute(f"{MINE}; create view seen as from mine; update calib_meta set timezone = 'UTC'")
    assert not publish(path, 3)
    with duckdb.connect(path) as connection:
        assert numbers(connection) == numbers(connection, "forward_record") == [1, 2, 3]
        assert connection.execute("select n, timezone from seen, calib_meta").fetchall() == [(1, "UTC")]


def test_a_writer_that_is_killed_loses_nothing_and_neither_does_calib(path):
    with Client(path, read_only=False) as writer:
        writer.ask(MINE)
        assert published(path) == [1]
        publish(path, 2)
        writer.ask("insert into mine values (2)")
        writer.kill()
    assert published(path) == [1, 2]
    with duckdb.connect(path) as connection:
        assert connection.execute("from mine").fetchall() == [(1,), (2,)]


def test_a_write_just_before_the_rename_is_kept(path, monkeypatch):
    real, writes = Copies.is_changed, [MINE]

    def is_changed(copies):
        if copies.pending.exists() and writes:
            with suppress(duckdb.Error), duckdb.connect(path) as connection:  # Refused until calib has let go.
                connection.execute(writes.pop())
        return real(copies)

    monkeypatch.setattr(Copies, "is_changed", is_changed)
    with windows_renames(monkeypatch):
        publish(path, 2)
    with reading(path) as db:
        assert (numbers(db.connection), db.connection.execute("from mine").fetchall()) == ([1, 2], [(1,)])


@pytest.mark.parametrize("is_spare_damaged", [False, True])
def test_a_users_change_to_the_same_table_wins_but_the_record_is_kept(path, is_spare_damaged):
    with duckdb.connect(path):
        publish(path, 2)
    if is_spare_damaged:
        os.truncate(Copies(path).spare, 1 << 14)
    with duckdb.connect(path) as connection:
        connection.execute("update state_cards set race_id = '7'")
    told = publish(path, 3)
    aside = path.with_stem(f"{path.stem}.unmerged-1")
    assert "state_cards" in told and str(aside) in told
    with duckdb.connect(path) as connection:
        assert numbers(connection) == [3, 7]
        for table in ("forward_record", "forward_bets", "state_offers"):
            assert numbers(connection, table) == [1, 2, 3]
    assert published(aside) == [1, 2]


def test_a_damaged_spare_is_not_built_on(path):
    with Copies(path).spare.open("rb+") as spare:
        spare.seek(1 << 14)
        spare.write(bytes(path.stat().st_size - (1 << 14)))
    with Client(path, read_only=False), pytest.raises(InUse, match="changed nothing"):
        publish(path, 2)


@pytest.mark.parametrize("copy", [shutil.copy, shutil.copy2], ids=["dated now, and read", "with its old date"])
def test_the_spare_never_hides_a_restored_backup(path, copy):
    backup = shutil.copy2(path, path.with_name("backup"))
    publish(path, 2)
    copy(backup, path)
    if copy is shutil.copy:
        assert published(path) == [1]
    with Client(path, read_only=False), suppress(InUse):
        assert published(path) == [1]


def test_a_deleted_database_starts_empty(path):
    with duckdb.connect(path):
        publish(path, 2)
    path.unlink()
    assert "unmerged-1" in publish(path, 3)
    assert published(path) == [3]


class Killed(BaseException):
    pass


@pytest.mark.parametrize("renames_done", range(1, 6))
def test_a_kill_after_any_rename_loses_nothing(path, monkeypatch, renames_done):
    with duckdb.connect(path) as connection:
        publish(path, 2)
        connection.execute(MINE)
    real, done = Path.replace, []

    def replace(source, target):
        done.append(real(source, target))
        if len(done) == renames_done:
            raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Path, "replace", replace)
        publish(path, 3)
    assert not publish(path, 4)
    with duckdb.connect(path) as connection:
        assert numbers(connection) == ([1, 2, 4] if renames_done < 3 else [1, 2, 3, 4])
        assert connection.execute("from mine").fetchall() == [(1,)]
