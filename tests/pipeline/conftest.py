"""A database in memory that a test fills by hand, for trying one step of the SQL."""

import pandas as pd
import pytest

from calib.warehouse.database import Database
from calib.warehouse.schema import bring_up_to_date


class Tables(Database):
    def put(self, table, rows, **shared):
        """Add rows, given as for a data frame. A table that calib does not store is made for them."""
        self.connection.register("given", pd.DataFrame(rows).assign(**shared))
        is_stored = self.ask(f"select count(*) from duckdb_tables() where table_name = '{table}' and not temporary")
        target = f"insert into {table} by name" if is_stored == [(1,)] else f"create or replace temp table {table} as"
        self.connection.execute(f"{target} select * from given")

    def ask(self, sql):
        return self.connection.execute(sql).fetchall()


@pytest.fixture(scope="session")
def empty_tables():
    with Tables.open() as db:
        bring_up_to_date(db)
        db.run("macros/selections", "macros/bets", "macros/cross_checks")
        yield db


@pytest.fixture
def tables(empty_tables):
    empty_tables.connection.begin()
    yield empty_tables
    empty_tables.connection.rollback()
