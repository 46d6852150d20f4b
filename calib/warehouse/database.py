"""Running the files in `sql/` on an open database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

if TYPE_CHECKING:
    import pyarrow as pa

Row = dict[str, Any]

# DuckDB's cache would otherwise grow to the size of the file. Larger work spills to disk, and a run that still does not
# fit starts again with the next limit.
MEMORY_LIMITS_MIB = (512, 2048, 8192)
SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "storage_compatibility_version": "v1.2.0",  # So that older SQL clients can open the file.
    "memory_limit": f"{MEMORY_LIMITS_MIB[0]}MiB",
    "threads": min(os.cpu_count() or 1, 4),  # DuckDB asks for 125 MB a thread.
}


@cache
def sql_text(name: str) -> str:
    """The text of `sql/<name>.sql`."""
    return files("calib.sql").joinpath(f"{name}.sql").read_text(encoding="utf-8")


def sql_names(folder: str) -> list[str]:
    """The names of the files in a folder of `sql/`, sorted."""
    entries = files("calib.sql").joinpath(folder).iterdir()
    return sorted(f"{folder}/{entry.name.removesuffix('.sql')}" for entry in entries if entry.name.endswith(".sql"))


class Database:
    """A connection that runs SQL files by name. Each statement is given the `$parameters` that it mentions."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        self._memory_mib = MEMORY_LIMITS_MIB[0]

    @classmethod
    def open(cls, path: Path | str = ":memory:", *, read_only: bool = False) -> "Database":
        return cls(duckdb.connect(str(path), read_only=read_only, config=SETTINGS))

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def run(self, *names: str, **parameters: Any) -> None:
        """Run these files in order."""
        for name in names:
            self._execute(name, parameters).fetchall()

    def rows(self, name: str, /, **parameters: Any) -> list[Row]:
        """The result of the file's last statement."""
        result = self._execute(name, parameters)
        columns = [column[0] for column in result.description]
        return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]

    def table(self, name: str, /, **parameters: Any) -> "pa.Table":
        """The result of a file of one query, for large results."""
        (query,) = self.connection.extract_statements(sql_text(name))
        return self.connection.sql(query, params=_needed(query, parameters)).to_arrow_table()

    def batches(self, name: str, *, n_rows: int) -> "pa.RecordBatchReader":
        """The same in parts, for a query with no parameters whose result should not be held twice."""
        return self.connection.sql(sql_text(name)).to_arrow_reader(n_rows)

    def arrays(self, name: str, /, **parameters: Any) -> dict[str, Any]:
        """The same as NumPy arrays by column. A NULL number is NaN."""
        table = self.table(name, **parameters)
        return {column: table[column].to_numpy() for column in table.column_names}

    @contextmanager
    def showing(self, **tables: Any) -> Iterator[None]:
        """Let SQL see Arrow tables or data frames under these names."""
        for name, table in tables.items():
            self.connection.register(name, table)
        yield  # After a failure the transaction refuses even `unregister`, and its rollback drops the names.
        for name in tables:
            self.connection.unregister(name)

    def limit(self, memory_mib: int, threads: int = SETTINGS["threads"]) -> None:
        self._memory_mib = memory_mib
        self.connection.execute(f"set threads = {threads}; set memory_limit = '{memory_mib}MiB'")

    @contextmanager
    def making_room(self) -> Iterator[None]:
        """Leave cores and some memory to a computation in another thread."""
        usual = self._memory_mib
        self.limit(usual * 2 // 3, max(SETTINGS["threads"] // 2, 1))
        yield
        self.limit(usual)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.connection.begin()
        try:
            yield
        except BaseException:
            self.connection.rollback()
            raise
        self.connection.commit()

    def _execute(self, name: str, parameters: dict[str, Any]) -> duckdb.DuckDBPyConnection:
        statements = self.connection.extract_statements(sql_text(name))
        for position, statement in enumerate(statements):
            if position:
                self.connection.fetchall()  # An error late in an unfetched result would be lost.
            self.connection.execute(statement, _needed(statement, parameters))
        return self.connection


def _needed(statement: duckdb.Statement, parameters: dict[str, Any]) -> dict[str, Any]:
    return {key: parameters[key] for key in statement.named_parameters}
