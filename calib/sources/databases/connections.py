"""A read-only connection to any engine. Its faults are told apart by code, and become one clear message."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from enum import Enum, auto
from itertools import chain
from typing import Any, TypeVar
from urllib.parse import quote

from calib.config.address import Address
from calib.errors import CalibError, PassingError
from calib.sources.batches import PYTHON_BATCH_ROWS, Table, from_rows
from calib.sources.databases.statements import without_ending
from calib.sources.databases.waiting import awaited, started
from calib.warehouse.database import sql_text

CONNECT_SECONDS = 10
LOCK_SECONDS = 10
_CANCEL_SECONDS = 1

T = TypeVar("T")


class Fault(Enum):
    PASSING = auto()
    LOCKED = auto()
    PASSWORD = auto()
    DENIED = auto()
    NO_COLUMN = auto()
    OTHER = auto()


class QueryError(CalibError):
    """The database is there, but refused a query."""

    def __init__(self, message: str, fault: Fault = Fault.OTHER) -> None:
        super().__init__(message)
        self.fault = fault


class Connection(ABC):
    """One engine's driver. `faults` are the exceptions that it raises."""

    faults: tuple[type[Exception], ...] = ()
    quote_mark = '"'

    def __init__(self, address: Address, password_variable: str) -> None:
        self.address = address
        self.password_variable = password_variable
        self.password = address.password.get_secret_value() if address.password else os.getenv(password_variable, "")
        self.driver: Any = None
        self._last_call: Future[Any] = Future()

    def __enter__(self) -> "Connection":
        try:
            self.driver = self._call(self._connect)
        except self.faults as error:
            message, fault = f"Cannot connect to {self.address}: {self._reason(error)}", self._fault(error)
            if fault in (Fault.PASSING, Fault.LOCKED):
                raise PassingError(message) from None
            hint = f" The password is read from {self.password_variable}." if fault is Fault.PASSWORD else ""
            raise CalibError(message + hint) from None
        return self

    def __exit__(self, *_: object) -> None:
        self._tidy(self.driver.close)

    @contextmanager
    def query(self, sql: str) -> Iterator[Table]:
        """The result of a query, streamed."""
        try:
            cursor = self.driver.cursor()
            try:
                self._call(lambda: self._execute(cursor, without_ending(sql, self.address.engine)))
                if not cursor.description:
                    raise QueryError("the query returns no columns.")
                yield self._result(cursor)
            except BaseException as error:
                if not isinstance(error, self.faults):  # The server may still be at work, or have much left to send.
                    wait([started(lambda: self._cancel(cursor)), self._last_call], _CANCEL_SECONDS)
                raise
            finally:
                self._tidy(lambda: self._close(cursor))
        except self.faults as error:
            raise self._explained(error) from None

    def first_column(self, sql: str) -> list[str]:
        with self.query(sql) as table:
            return [value for _, columns in table.read([0]) for value in columns[0].to_pylist()]

    def table_names(self) -> dict[str, str]:
        """Each table and view as this database wants it written, by its name in lower case."""
        mark = self.quote_mark
        names = self.first_column(sql_text(f"importers/catalogs/{self.address.engine}"))
        return {name.lower(): mark + name.replace(mark, mark * 2) + mark for name in names}

    def withheld(self, tables: list[str]) -> list[str]:
        """Those of the tables that seem absent or empty only because this user may not see them."""
        return []

    @abstractmethod
    def _connect(self) -> Any: ...

    @abstractmethod
    def _fault(self, error: Exception) -> Fault:
        """From the error's code. Its words are in the server's language."""

    @abstractmethod
    def _cancel(self, cursor: Any) -> None:
        """Stop the query, from another thread than the one that waits for it."""

    def _call(self, work: Callable[[], T]) -> T:
        self._last_call = started(work)
        return awaited(self._last_call)

    def _tidy(self, work: Callable[[], None]) -> None:
        def quietly(*_: object) -> None:
            with suppress(*self.faults):
                work()

        if self._last_call.done():
            self._call(quietly)
        else:  # A call that was given up still uses the driver, and closing or freeing it now would crash.
            self._last_call.add_done_callback(quietly)

    def _explained(self, error: Exception) -> CalibError:
        reason, fault = self._reason(error), self._fault(error)
        if fault is Fault.LOCKED:
            return PassingError(f"A table of {self.address} stayed locked for {LOCK_SECONDS} s: {reason}")
        if fault is Fault.DENIED:
            return QueryError(f"{reason} The user lacks permission: grant it SELECT on what is read.", fault)
        if self._call(self._is_lost):
            return PassingError(f"Lost the connection to {self.address}: {reason}")
        if fault is Fault.PASSING:
            return PassingError(f"{self.address} gave up a query: {reason}")
        return QueryError(reason, fault)

    def _is_lost(self) -> bool:
        try:
            with self.driver.cursor() as cursor:
                cursor.execute("select 1")
                cursor.fetchall()
        except self.faults:
            return True
        return False

    def _execute(self, cursor: Any, sql: str) -> None:
        cursor.execute(sql)

    def _result(self, cursor: Any) -> Table:
        batches = iter(lambda: list(self._call(lambda: cursor.fetchmany(PYTHON_BATCH_ROWS))), [])
        return from_rows([column[0] for column in cursor.description], enumerate(chain.from_iterable(batches), 1))

    def _close(self, cursor: Any) -> None:
        cursor.close()

    def _reason(self, error: Exception) -> str:
        text = str(error.args[-1] if error.args else error)
        secrets = [self.password, *(each.get_secret_value() for each in self.address.secrets.values())]
        for secret in filter(None, secrets):
            text = text.replace(secret, "***").replace(quote(secret, safe=""), "***")
        text = re.sub(r"^[A-Z_]+: (\[libpq\] )?(Failed to [a-z ]+: )?", "", text)  # The driver's preamble.
        return text.strip().partition("\n")[0].rstrip(".") + "."
