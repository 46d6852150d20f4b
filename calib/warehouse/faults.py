"""What can go wrong with the database file, in words that say what to do."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from calib.errors import CalibError

_HELD = re.compile(r"Could not set lock|already open in|used by another process|different configuration")
_HOLDER = re.compile(r"(?:is held in|already open in)\s+(.+?\(PID \d+\))")  # On POSIX, and on Windows.
_DISK_FULL = re.compile(r"No space left|not enough space|quota exceeded|File too large", re.IGNORECASE)
_OTHER_FORMAT = re.compile(r"not a valid DuckDB|sqlite_scanner|in-memory database")


class InUse(CalibError):
    """Another program holds the database."""


class InUseByReaders(InUse):
    """The new database was ready, but the old one is open, and Windows cannot replace an open file."""


def holder_in(error: duckdb.Error) -> str | None:
    """Who holds the file, if that is what DuckDB's error is about."""
    if not _HELD.search(str(error)):
        return None
    if isinstance(error, duckdb.ConnectionException):
        return "a connection in this process"
    return named[1] if (named := _HOLDER.search(str(error))) else "another program"


@contextmanager
def explaining_faults(path: Path) -> Iterator[None]:
    no_room = f"The disk is full, so {path} was left as it was. A change needs room for a second copy of that file."
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise CalibError(no_room) from error
        raise
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # How DuckDB passes on Ctrl+C.
            raise KeyboardInterrupt from None
        raise
    except duckdb.Error as error:
        if holder := holder_in(error):
            raise InUse(f"{path} is open for writing in {holder}. Close it, or connect read-only.") from error
        if _DISK_FULL.search(str(error)):
            raise CalibError(no_room) from error
        if _OTHER_FORMAT.search(str(error)):
            raise CalibError(f"{path} is not a DuckDB database. Name another file under `database`.") from error
        raise CalibError(f"{path}: {str(error).splitlines()[0]}") from error
