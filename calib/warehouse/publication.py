"""Changing the database whole or not at all: work on a copy, then rename it over the original.

A file lock keeps other calib processes out, and a read-only connection to the original keeps other writers out.
"""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

from calib.errors import CalibError
from calib.progress import show_progress
from calib.warehouse.compaction import compacted, is_bloated
from calib.warehouse.database import Database
from calib.warehouse.faults import InUse, InUseByReaders, explaining_faults, opened, probing_room
from calib.warehouse.files import copy_access
from calib.warehouse.schema import FORMAT_VERSION, bring_up_to_date, stored_format

POLL_SECONDS = 0.1

T = TypeVar("T")


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """The published database, read-only."""
    if not path.exists():
        raise CalibError(f"{path} does not exist yet. Load races and predictions with `calib import`.")
    with explaining_faults(path):
        try:
            db = opened(path, read_only=True)
        except InUse as holder:
            raise InUse(f"{path} is open for writing in {holder}. Close it, or connect read-only.") from None
        with db:
            stored_format(db)
            yield db


def upgrade(path: Path, *, wait_seconds: float) -> None:
    """Migrate a database of an older format, for a command that reads calib's own tables."""
    with reading(path) as db:
        version = stored_format(db)
    if version is None:
        raise CalibError(f"{path} has none of calib's tables yet. Load races and predictions with `calib import`.")
    if version < FORMAT_VERSION:
        with writing(path, wait_seconds=wait_seconds):
            show_progress(f"Upgrading {path.name} to format {FORMAT_VERSION}")


@contextmanager
def writing(path: Path, *, wait_seconds: float, last_check: Callable[[], None] = lambda: None) -> Iterator[Database]:
    """A private copy of the database, published unless the block fails, or `last_check` just before the rename."""
    target = path.resolve()  # A link stays a link.
    with explaining_faults(path), _drafting(target, wait_seconds) as draft, ExitStack() as guard:
        if target.exists():
            guard.enter_context(_waiting(lambda: _keep_writers_out(path), path, wait_seconds))
            # Open until after the rename: on POSIX, closing any handle on a file drops the process's lock on it.
            original = guard.enter_context(target.open("rb"))
            before = _fingerprint(path)
            with draft.open("wb") as copy:
                copy_access(target, draft)
                shutil.copyfileobj(original, copy, 1 << 20)
        elif logs := _logs(path):
            raise CalibError(f"{logs[0]} belongs to a database that is gone. Put that back, or delete the log.")
        else:
            before = None
        with probing_room(draft), Database.open(draft) as db, ThreadPoolExecutor(1) as background:
            # A head start for the disk. Where it is refused, as on Windows, the flush below does it all.
            background.submit(_flush, draft)
            bring_up_to_date(db)
            yield db
            db.run("maintenance/checkpoint")  # Closing does it too, but would hide a failure.
            needs_compacting = is_bloated(db)
        finished = compacted(draft) if needs_compacting else draft
        if before:
            copy_access(target, finished)
        _flush(finished)

        def replace() -> None:
            last_check()
            if _fingerprint(path) != before or _logs(path):
                raise CalibError(f"Another program wrote to {path} meanwhile. Its changes were kept; try again.")
            try:
                finished.replace(target)
            except PermissionError:
                raise InUseByReaders("another program") from None

        try:
            replace()
        except InUseByReaders:
            guard.close()  # On Windows our own handles are in the way too. The fingerprint now guards alone.
            try:
                _waiting(replace, path, wait_seconds)
            except InUseByReaders:
                raise InUseByReaders(_gave_up(path, _reader_of(path), wait_seconds)) from None


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def _drafting(target: Path, wait_seconds: float) -> Iterator[Path]:
    """Take calib's lock, and give the draft a folder of its own, so that all that a kill leaves is in one place."""
    from filelock import FileLock, Timeout  # Readers do without it, and start sooner.

    if target.exists() and not os.access(target, os.W_OK):
        raise CalibError(f"{target} is read-only.")
    if target.is_file() and target.stat().st_nlink > 1:
        raise CalibError(f"{target} has a hard link, which would keep the old numbers. Use a symbolic link or a copy.")
    target.parent.mkdir(parents=True, exist_ok=True)
    lock, folder = FileLock(f"{target}.lock", timeout=0), Path(f"{target}.draft")

    def acquire() -> None:
        try:
            lock.acquire()
        except Timeout:
            pids = "".join(f" (PID {mark.stem})" for mark in folder.glob("*.pid"))
            raise InUse(f"another calib command{pids}") from None

    _waiting(acquire, target, wait_seconds)
    try:
        if target.exists():
            copy_access(target, Path(lock.lock_file))  # Whoever may write the database must be able to lock it.
        if folder.exists():
            shutil.rmtree(folder)
        folder.mkdir()
        (folder / f"{os.getpid()}.pid").touch()
        yield folder / target.name  # Under its own name, which a user's views may mention.
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()


def _keep_writers_out(path: Path) -> Database:
    """A read-only connection to a file that holds all its data: any log that a dead writer left is folded in."""
    for log in _logs(path):
        with opened(log.with_suffix(""), read_only=True) as db:
            stored_format(db)  # A newer format stays untouched.
        with opened(log.with_suffix(""), read_only=False) as db:
            db.run("maintenance/checkpoint")
    return opened(path, read_only=True)


def _logs(path: Path) -> list[Path]:
    return [log for name in {path, path.resolve()} if (log := Path(f"{name}.wal")).exists()]


def _fingerprint(path: Path) -> tuple[int, int] | None:
    if not path.exists():
        return None
    stat = path.stat()
    return stat.st_mtime_ns, stat.st_size


def _reader_of(path: Path) -> str:
    """DuckDB names the holder when it is refused a file."""
    try:
        with opened(path, read_only=False):
            return "another program"
    except InUse as holder:
        return str(holder)


def _waiting(attempt: Callable[[], T], path: Path, seconds: float) -> T:
    """Repeat an attempt for as long as it raises `InUse` with a holder's name, up to a time."""
    deadline, failures = time.monotonic() + seconds, 0
    while True:
        try:
            return attempt()
        except InUse as holder:
            if time.monotonic() >= deadline:
                raise type(holder)(_gave_up(path, str(holder), seconds)) from None
            if (failures := failures + 1) == 2:
                show_progress(f"Waiting up to {seconds:g} s for {holder} to release {path.name}")
            time.sleep(POLL_SECONDS)


def _gave_up(path: Path, holder: str, seconds: float) -> str:
    return f"{path} is held by {holder}. Waited {seconds:g} s (lock_wait_seconds) and changed nothing."
