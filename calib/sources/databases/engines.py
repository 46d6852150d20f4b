"""What differs between PostgreSQL, MySQL and SQLite: the driver, the codes, and how to wait and to stop."""

import os
from collections.abc import Iterator
from ssl import SSLCertVerificationError
from typing import Any
from urllib.parse import quote

from calib.config.address import Address
from calib.errors import CalibError, PassingError
from calib.sources.batches import Table, from_arrow
from calib.sources.databases import connections, postgres_login
from calib.sources.databases.connections import CONNECT_SECONDS, Connection, Fault, QueryError
from calib.warehouse.database import sql_text

_SILENCE_SECONDS = 3600

_SQLSTATES = {
    "55P03": Fault.LOCKED,
    "28P01": Fault.PASSWORD,
    "08P01": Fault.PASSWORD,  # PgBouncer has this one code for all that it refuses.
    "42501": Fault.DENIED,
    "42703": Fault.NO_COLUMN,
    # Unreachable, a standby's conflict, a deadlock, full, stopping, crashed, starting.
    **dict.fromkeys([postgres_login.UNREACHABLE, "40001", "40P01", "53300", "57P01", "57P02", "57P03"], Fault.PASSING),
}
_MYSQL_CODES = {
    1205: Fault.LOCKED,
    1045: Fault.PASSWORD,
    1054: Fault.NO_COLUMN,
    **dict.fromkeys([1044, 1142, 1143, 1227, 1370], Fault.DENIED),
    # Full, stopping, the user's share is full (two codes), a deadlock, unreachable, gone, lost.
    **dict.fromkeys([1040, 1053, 1203, 1226, 1213, 2003, 2006, 2013], Fault.PASSING),
}
# SQLite has one code for all mistakes in a query. In an importer's, the likely one is a column's name.
_SQLITE_CODES = {"BUSY": Fault.LOCKED, "LOCKED": Fault.LOCKED, "ERROR": Fault.NO_COLUMN}


class _Postgres(Connection):
    def _connect(self) -> Any:
        import pyarrow as pa
        from adbc_driver_postgresql import dbapi  # type: ignore[import-untyped]

        self.faults = (dbapi.Error, pa.ArrowException, OSError)
        options = {"connect_timeout": str(CONNECT_SECONDS), "client_encoding": "UTF8"} | self.address.all_options()
        if self.password:
            options["password"] = self.password
        url = self.address.with_options(options)
        try:
            return dbapi.connect(url, autocommit=True)
        except dbapi.Error as error:
            error.sqlstate = postgres_login.login_state(self.address, self.password, CONNECT_SECONDS)
            if error.sqlstate != postgres_login.ADMITTED:
                raise
        return dbapi.connect(url, autocommit=True)  # The server may only just have begun to take logins.

    def withheld(self, tables: list[str]) -> list[str]:
        hidden = self.first_column(sql_text("importers/catalogs/postgresql_withheld"))
        return [name for name in tables if name.lower() in hidden]

    def _fault(self, error: Exception) -> Fault:
        return _SQLSTATES.get(getattr(error, "sqlstate", ""), Fault.OTHER)

    def _execute(self, cursor: Any, sql: str) -> None:
        # Per transaction: a pooler hands the session, and all that was set on it, to its other clients.
        cursor.execute("begin transaction read only")
        cursor.execute(f"set local lock_timeout = '{connections.LOCK_SECONDS}s'")
        cursor.execute(sql)

    def _result(self, cursor: Any) -> Table:
        reader = cursor._results.reader  # The public reader's errors have no SQLSTATE.
        stream = iter(reader)

        def batches(positions: list[int]) -> Iterator[Any]:
            while (batch := self._call(lambda: next(stream, None))) is not None:
                yield batch.select(positions)

        return from_arrow(reader.schema.names, batches)

    def _cancel(self, cursor: Any) -> None:
        cursor.adbc_cancel()

    def _close(self, cursor: Any) -> None:
        cursor.close()
        with self.driver.cursor() as ending:
            ending.execute("rollback")


class _MySQL(Connection):
    quote_mark = "`"

    def _connect(self) -> Any:
        import pymysql

        self.faults = (pymysql.Error,)
        address, seconds = self.address, connections.LOCK_SECONDS
        self.password = self.password or os.getenv("MYSQL_PWD", "")
        if unknown := address.all_options().keys() - {"charset", "ssl_ca"}:
            raise CalibError(f"{address}: a MySQL URL cannot take the option {min(unknown)}.")
        driver = pymysql.connect(
            host=address.host.strip("[]") or "localhost",
            port=address.port or 3306,
            user=address.user or None,
            password=self.password.encode(),
            database=address.name,
            ssl_ca=address.options.get("ssl_ca"),
            ssl_verify_cert="ssl_ca" in address.options or None,  # Or PyMySQL checks nothing against the authority.
            charset="utf8mb4",
            cursorclass=pymysql.cursors.SSCursor,
            connect_timeout=CONNECT_SECONDS,
            read_timeout=_SILENCE_SECONDS,
            init_command="set session transaction read only",
        )
        driver.query(f"set session lock_wait_timeout = {seconds}, innodb_lock_wait_timeout = {seconds}")
        return driver

    def withheld(self, tables: list[str]) -> list[str]:
        present = self.table_names()  # The catalog leaves out what the user may not read.
        return [name for name in tables if name.lower() not in present and self._is_denied(name)]

    def _is_denied(self, table: str) -> bool:
        try:
            self.first_column(f"select 1 from {table} limit 0")
        except QueryError as error:
            return error.fault is Fault.DENIED
        return False

    def _fault(self, error: Exception) -> Fault:
        if isinstance(getattr(error, "original_exception", None), SSLCertVerificationError):
            return Fault.OTHER
        return _MYSQL_CODES.get(error.args[0] if error.args else 0, Fault.OTHER)

    def _cancel(self, cursor: Any) -> None:
        with self._connect() as other:
            other.query(f"kill query {self.driver.thread_id()}")

    def _close(self, cursor: Any) -> None:
        result = cursor._result
        try:
            if self.driver.open:
                cursor.close()
        finally:
            if result:
                result.unbuffered_active = False  # Or PyMySQL tries to read the rest from the closed socket.


class _SQLite(Connection):
    def _connect(self) -> Any:
        import sqlite3

        self.faults = (sqlite3.Error,)
        file = self.address.file
        if not file or not file.is_file():
            raise CalibError(f"Cannot connect to {self.address}: no such file.")
        if not os.access(file, os.R_OK):
            raise CalibError(f"Cannot connect to {self.address}: this user lacks permission to read the file.")
        try:
            file.open("rb").close()
        except PermissionError:  # Windows' answer while it is held. SQLite's would be the same as for a damaged path.
            raise PassingError(f"Cannot connect to {self.address}: another program holds the file.") from None
        uri = "file://" + quote("/" * (not file.as_posix().startswith("/")) + file.as_posix(), safe="/:")
        return sqlite3.connect(f"{uri}?mode=ro", uri=True, timeout=connections.LOCK_SECONDS, check_same_thread=False)

    def _fault(self, error: Exception) -> Fault:
        return _SQLITE_CODES.get(getattr(error, "sqlite_errorname", "_").split("_")[1], Fault.OTHER)

    def _cancel(self, cursor: Any) -> None:
        self.driver.interrupt()

    def _is_lost(self) -> bool:
        return False


_ENGINES: dict[str, type[_Postgres | _MySQL | _SQLite]] = {"postgresql": _Postgres, "mysql": _MySQL, "sqlite": _SQLite}


def connect(address: Address, password_variable: str) -> Connection:
    """A connection, which opens as its `with` block starts."""
    return _ENGINES[address.engine](address, password_variable)
