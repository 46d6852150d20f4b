"""Read-only connections to PostgreSQL, MySQL and SQLite, whose faults become one clear message."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from ssl import SSLCertVerificationError
from typing import Any
from urllib.parse import quote

from calib.config.address import Address
from calib.errors import CalibError, PassingError
from calib.sources.batches import PYTHON_BATCH_ROWS, Table, from_arrow, from_rows
from calib.warehouse.database import sql_text

_CONNECT_SECONDS = 10
_SILENCE_SECONDS = 3600


class QueryError(CalibError):
    """The database is there, but refused a query."""


class Connection(ABC):
    """One engine's driver. `faults` are the exceptions that it raises."""

    faults: tuple[type[Exception], ...] = ()
    quote_mark = '"'

    def __init__(self, address: Address, password_variable: str) -> None:
        self.address = address
        self.password_variable = password_variable
        self.password = address.password.get_secret_value() if address.password else os.getenv(password_variable, "")
        self.driver: Any = None

    def __enter__(self) -> "Connection":
        try:
            self.driver = self._connect()
        except self.faults as error:
            message = f"Cannot connect to {self.address}: {self._reason(error)}"
            if self._may_pass(error):
                raise PassingError(message) from None
            hint = f" The password is read from {self.password_variable}." if "password" in message else ""
            raise CalibError(message + hint) from None
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(*self.faults):
            self.driver.close()

    @contextmanager
    def query(self, sql: str) -> Iterator[Table]:
        """The result of a query, streamed."""
        try:
            cursor = self.driver.cursor()
            try:
                self._begin(cursor)
                cursor.execute(sql.strip().rstrip(";"))
                if not cursor.description:
                    raise QueryError("the query returns no columns.")
                yield self._result(cursor)
            finally:
                with suppress(*self.faults):
                    self._close(cursor)
        except self.faults as error:
            if self._is_lost(error):
                raise PassingError(f"Lost the connection to {self.address}: {self._reason(error)}") from None
            raise QueryError(self._reason(error)) from None

    def first_column(self, sql: str) -> list[str]:
        with self.query(sql) as table:
            return [value for _, columns in table.read([0]) for value in columns[0].to_pylist()]

    def table_names(self) -> dict[str, str]:
        """Each table and view as this database wants it written, by its name in lower case."""
        mark = self.quote_mark
        names = self.first_column(sql_text(f"importers/catalogs/{self.address.engine}"))
        return {name.lower(): mark + name.replace(mark, mark * 2) + mark for name in names}

    @abstractmethod
    def _connect(self) -> Any: ...

    @abstractmethod
    def _may_pass(self, error: Exception) -> bool:
        """Whether connecting may work a little later."""

    def _is_lost(self, error: Exception) -> bool:
        try:
            with self.driver.cursor() as cursor:
                cursor.execute("select 1")
                cursor.fetchall()
        except self.faults:
            return True
        return False

    def _result(self, cursor: Any) -> Table:
        rows = chain.from_iterable(iter(lambda: list(cursor.fetchmany(PYTHON_BATCH_ROWS)), []))
        return from_rows([column[0] for column in cursor.description], enumerate(rows, 1))

    def _begin(self, cursor: Any) -> None:  # noqa: B027 (most engines are read-only from the start)
        pass

    def _close(self, cursor: Any) -> None:
        cursor.close()

    def _reason(self, error: Exception) -> str:
        text = str(error.args[-1] if error.args else error)
        for secret in filter(
            None, [self.password, *(each.get_secret_value() for each in self.address.secrets.values())]
        ):
            text = text.replace(secret, "***").replace(quote(secret, safe=""), "***")
        text = re.sub(
            r"(?s)^.*?(\[libpq\] Failed to connect|ERROR|execute query '.*?'):", "", text
        )  # The driver's preamble.
        return text.strip().partition("\n")[0].rstrip(".") + "."


class _Postgres(Connection):
    def _connect(self) -> Any:
        import pyarrow as pa
        from adbc_driver_postgresql import dbapi  # type: ignore[import-untyped]

        self.faults = (dbapi.Error, pa.ArrowException, OSError)
        options = {"connect_timeout": str(_CONNECT_SECONDS), "client_encoding": "UTF8"} | self.address.all_options()
        if self.password:
            options["password"] = self.password
        return dbapi.connect(self.address.with_options(options), autocommit=True)

    def _begin(self, cursor: Any) -> None:
        # Per transaction: a pooler hands the session, and all that was set on it, to its other clients.
        cursor.execute("begin transaction read only")

    def _close(self, cursor: Any) -> None:
        cursor.close()
        with self.driver.cursor() as ending:
            ending.execute("rollback")

    def _may_pass(self, error: Exception) -> bool:
        # libpq gives no codes for a failed connection. FATAL is the server's own refusal.
        is_refusal = any(words in str(error) for words in ("FATAL", "fe_sendauth", "invalid"))
        return not is_refusal or any(words in str(error) for words in ("the database system is", "too many"))

    def _result(self, cursor: Any) -> Table:
        reader = cursor.fetch_record_batch()
        return from_arrow(reader.schema.names, lambda positions: (batch.select(positions) for batch in reader))


class _MySQL(Connection):
    quote_mark = "`"

    def _connect(self) -> Any:
        import pymysql

        self.faults = (pymysql.Error,)
        address = self.address
        self.password = self.password or os.getenv("MYSQL_PWD", "")
        if unknown := address.all_options().keys() - {"charset", "ssl_ca"}:
            raise CalibError(f"{address}: a MySQL URL cannot take the option {min(unknown)}.")
        return pymysql.connect(
            host=address.host.strip("[]") or "localhost",
            port=address.port or 3306,
            user=address.user or None,
            password=self.password.encode(),
            database=address.name,
            ssl_ca=address.options.get("ssl_ca"),
            ssl_verify_cert="ssl_ca" in address.options
            or None,  # PyMySQL checks nothing against an authority otherwise.
            charset="utf8mb4",
            cursorclass=pymysql.cursors.SSCursor,
            connect_timeout=_CONNECT_SECONDS,
            read_timeout=_SILENCE_SECONDS,
            init_command="set session transaction read only",
        )

    def _may_pass(self, error: Exception) -> bool:
        if isinstance(getattr(error, "original_exception", None), SSLCertVerificationError):
            return False
        return error.args[0] in (1040, 1053, 2003, 2006, 2013)  # Full, stopping, unreachable, gone, lost.

    def _close(self, cursor: Any) -> None:
        if self.driver.open:
            cursor.close()
        elif result := cursor._result:
            result.unbuffered_active = False  # Or PyMySQL tries to read the rest from the closed socket.


class _SQLite(Connection):
    def _connect(self) -> Any:
        import sqlite3

        self.faults = (sqlite3.Error,)
        file = self.address.file
        if not file or not file.is_file():
            raise CalibError(f"Cannot connect to {self.address}: no such file.")
        uri = "file://" + quote("/" * (not file.as_posix().startswith("/")) + file.as_posix(), safe="/:")
        return sqlite3.connect(f"{uri}?mode=ro", uri=True, timeout=_CONNECT_SECONDS)

    def _may_pass(self, error: Exception) -> bool:
        return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))

    def _is_lost(self, error: Exception) -> bool:
        return self._may_pass(error)


_ENGINES: dict[str, type[_Postgres | _MySQL | _SQLite]] = {"postgresql": _Postgres, "mysql": _MySQL, "sqlite": _SQLite}


def connect(address: Address, password_variable: str) -> Connection:
    """A connection, which opens as its `with` block starts."""
    return _ENGINES[address.engine](address, password_variable)
