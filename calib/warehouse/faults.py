"""What can go wrong with the database file, in words that say what to do.

DuckDB's errors have no codes and quote the system in its own language, so each cause is found by a probe.
"""

import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from calib.errors import CalibError
from calib.warehouse.database import Database

_HOLDER = re.compile(r"(?:is held in|already open in)\s+(.+?\(PID \d+\))")  # Only ever shown.
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ROOM_BYTES = 32 << 20  # More than DuckDB gives back when it undoes a failed write to its log.
_WRITE_FAULTS = (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException)


class InUse(CalibError):
    """Another program holds the database."""


class OutOfMemory(CalibError):
    """A statement needs more than DuckDB's limit, even with spilling."""


def holder_in(error: duckdb.Error) -> str:
    """The name of whoever holds the file."""
    if isinstance(error, duckdb.ConnectionException):
        return "a connection in this process"
    return named[1] if (named := _HOLDER.search(str(error))) else "another program"


def _is_held(path: Path, error: duckdb.Error, *, for_writing: bool) -> bool:
    """Whether opening the file failed because it is in use. On POSIX, asking drops this process's own lock on it."""
    if not isinstance(error, duckdb.IOException):
        return isinstance(error, duckdb.ConnectionException)
    try:
        with path.open("rb+" if for_writing else "rb") as file:
            if sys.platform != "win32":
                import fcntl

                fcntl.lockf(file, fcntl.LOCK_NB | (fcntl.LOCK_EX if for_writing else fcntl.LOCK_SH))
    except (BlockingIOError, PermissionError):  # Windows refuses to open a held file at all.
        return os.access(path, os.W_OK if for_writing else os.R_OK)
    except OSError:
        pass
    return False


@contextmanager
def probing_room(draft: Path) -> Iterator[None]:
    """After a failed write, raise the system's own error if the draft cannot grow. Deleting it would hide that."""
    try:
        yield
    except _WRITE_FAULTS:
        with draft.open("ab") as file:
            file.write(os.urandom(_ROOM_BYTES))  # Zeros take no room on a disk that compresses.
            os.fsync(file.fileno())
        raise


@contextmanager
def explaining_full_disk(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise CalibError(
                f"The disk is full, so {path} was left as it was. A change needs room for new copies of that file."
            ) from error
        raise


@contextmanager
def explaining_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # All that DuckDB leaves of Ctrl+C. It is never translated.
            raise KeyboardInterrupt from None
        raise
    except duckdb.Error as error:
        fault = OutOfMemory if isinstance(error, duckdb.OutOfMemoryException) else CalibError
        raise fault(f"{path}: {str(error).splitlines()[0]}") from error


def opened(path: Path, *, read_only: bool, attempts: int = 3) -> Database:
    """An existing database. If it is held, `InUse` is raised with just the holder's name."""
    try:
        return Database.open(path, read_only=read_only)
    except duckdb.Error as error:
        if _is_held(path, error, for_writing=not read_only):
            raise InUse(holder_in(error)) from None
        with path.open("rb") as file:
            if file.read(12)[8:] != b"DUCK":
                raise CalibError(f"{path} is not a DuckDB database. Name another file under `database`.") from error
        if attempts == 1:
            raise
    return opened(path, read_only=read_only, attempts=attempts - 1)  # A holder may have left just before the probe.
