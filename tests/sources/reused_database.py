"""A `db` fixture that is emptied between tests, since making one takes as long as a small import."""

import pytest

from calib.warehouse.database import Database
from calib.warehouse.schema import bring_up_to_date


@pytest.fixture(scope="module")
def module_db():
    with Database.open() as database:
        bring_up_to_date(database)
        yield database


@pytest.fixture
def db(module_db):
    query = "select table_name from duckdb_tables() where not temporary"
    tables = [name for (name,) in module_db.connection.execute(query).fetchall()]
    empty = [name for name in tables if not module_db.connection.execute(f"from {name} limit 1").fetchall()]
    yield module_db
    module_db.run("maintenance/drop_incoming")
    for name in empty:
        module_db.connection.execute(f"delete from {name}")
