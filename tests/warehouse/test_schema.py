import duckdb
import pytest

from calib.errors import CalibError
from calib.warehouse import database, schema
from calib.warehouse.publication import reading, upgrade, writing


def execute(path, sql):
    with duckdb.connect(path) as connection:
        return connection.execute(sql).fetchall()


def publish(path):
    with writing(path, wait_seconds=0):
        return path


@pytest.fixture
def path(tmp_path):
    return tmp_path / "keiba.duckdb"


def test_every_table_view_and_column_has_a_comment(path):
    bare = """
        select table_name from duckdb_tables() where comment is null
        union all select view_name from duckdb_views() where comment is null and not internal
        union all select table_name || '.' || column_name from duckdb_columns() where comment is null and not internal
    """
    assert execute(publish(path), bare) == []


def test_each_relation_is_named_as_its_file(path):
    files = database.sql_names("schema") + database.sql_names("schema/views")
    assert {name for (name,) in execute(publish(path), "show tables")} == {file.split("/")[-1] for file in files}


def test_a_newer_format_is_refused_untouched(path):
    execute(publish(path), "update calib_meta set format_version = format_version + 1")
    before = path.read_bytes()
    with pytest.raises(CalibError, match="Upgrade calib"):
        publish(path)
    with pytest.raises(CalibError, match="Upgrade calib"), reading(path):
        pass
    assert path.read_bytes() == before


def test_a_users_database_is_adopted(path):
    execute(path, "create table my_bets as select 7 as n; create schema mine; create table mine.races (id integer)")
    with pytest.raises(CalibError, match="calib import"):
        upgrade(path, wait_seconds=0)
    assert execute(publish(path), "select n, (select count(*) from races) from my_bets") == [(7, 0)]


def test_a_users_database_with_clashing_names_is_refused(path):
    execute(path, 'create table "Races" (id integer); create view odds as select 1')
    before = path.read_bytes()
    with pytest.raises(CalibError, match="its own odds, races"):
        publish(path)
    assert path.read_bytes() == before


def test_every_later_format_has_a_migration():
    assert set(database.sql_names("migrations")) == {f"migrations/{n}" for n in range(2, schema.FORMAT_VERSION + 1)}


def test_migrations_apply_in_order_once_and_all_or_nothing(path, monkeypatch):
    publish(path)
    now, real = schema.FORMAT_VERSION, database.sql_text
    scripts = {f"migrations/{now + 1}": "create table added as select 1 as n", f"migrations/{now + 2}": "from nowhere"}
    monkeypatch.setattr(database, "sql_text", lambda name: scripts.get(name) or real(name))
    monkeypatch.setattr(schema, "FORMAT_VERSION", now + 2)
    with pytest.raises(CalibError, match="nowhere"):
        publish(path)
    assert execute(path, "select format_version from calib_meta") == [(now,)]
    scripts[f"migrations/{now + 2}"] = "update added set n = n + 1"
    assert execute(publish(publish(path)), "select n, format_version from added, calib_meta") == [(2, now + 2)]
