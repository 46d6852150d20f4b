import shutil

import pytest

from calib.config.settings import Config
from calib.sources.files.imports import import_files
from calib.warehouse.database import Database
from calib.warehouse.schema import bring_up_to_date
from tests.sources import servers


@pytest.fixture(scope="session")
def empty_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "stored.duckdb"
    with Database.open(path) as database:
        bring_up_to_date(database)
    return path


@pytest.fixture
def db(empty_file, tmp_path_factory):
    """A copy is quicker than making the tables."""
    with Database.open(shutil.copy(empty_file, tmp_path_factory.mktemp("db"))) as database:
        yield database


@pytest.fixture
def select(db):
    return lambda sql: db.connection.execute(sql).fetchall()


@pytest.fixture
def load(db, tmp_path):
    """Import a CSV file with this text."""

    def load_text(what, text, **layout):
        path = tmp_path / f"{what}.csv"
        path.write_text(text, encoding="utf-8", newline="")
        return import_files(db, what, [path], **layout)

    return load_text


@pytest.fixture
def configure(tmp_path, monkeypatch):
    """A configuration with these sources."""
    monkeypatch.setenv("CALIB_DB_PASSWORD", servers.PASSWORD)
    return lambda **sources: Config.model_validate(
        {"database": "k.duckdb", "sources": sources}, context={"folder": tmp_path}
    )


@pytest.fixture(scope="session")
def postgres():
    if not servers.find_program("initdb"):
        pytest.skip("PostgreSQL is not installed")
    with servers.running_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def mariadb():
    if not servers.find_program("mariadbd"):
        pytest.skip("MariaDB is not installed")
    with servers.running_mariadb() as server:
        yield server


@pytest.fixture
def sqlite(tmp_path):
    return servers.SQLite(tmp_path)
