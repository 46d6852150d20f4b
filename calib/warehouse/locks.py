"""Who may touch the database: a file lock keeps other calib processes out, and a read-only connection other writers."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

from calib.errors import CalibError
from calib.progress import show_progress
from calib.warehouse.faults import InUse, opened
from calib.warehouse.files import copy_access
from calib.warehouse.schema import stored_format

POLL_SECONDS = 0.1

T = TypeVar("T")


@contextmanager
def drafting(target: Path, wait_seconds: float) -> Iterator[Path]:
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

    insisting(acquire, target, wait_seconds)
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


@contextmanager
def keeping_writers_out(path: Path) -> Iterator[BinaryIO]:
    """A file that holds all its data, as any log that a dead writer left is folded in.

    Read it through this handle only: on POSIX, closing any handle on a file drops the process's lock on it.
    """
    for log in logs(path):
        with opened(log.with_suffix(""), read_only=True) as db:
            stored_format(db)  # A newer format stays untouched.
        with opened(log.with_suffix(""), read_only=False) as db:
            db.run("maintenance/checkpoint")
    with opened(path, read_only=True), path.open("rb") as file:
        yield file


def logs(path: Path) -> list[Path]:
    return [log for name in {path, path.resolve()} if (log := Path(f"{name}.wal")).exists()]


def holder_of(path: Path) -> str:
    """DuckDB names the holder when it is refused a file."""
    try:
        with opened(path, read_only=False):
            return "another program"
    except InUse as holder:
        return str(holder)


def waiting(attempt: Callable[[], T], path: Path, seconds: float) -> T:
    """Repeat an attempt for as long as it raises `InUse` with a holder's name, up to a time."""
    deadline, failures = time.monotonic() + seconds, 0
    while True:
        try:
            return attempt()
        except InUse as holder:
            if time.monotonic() >= deadline:
                raise
            if (failures := failures + 1) == 2:
                show_progress(f"Waiting up to {seconds:g} s for {holder} to release {path.name}")
            time.sleep(POLL_SECONDS)


def insisting(attempt: Callable[[], T], path: Path, seconds: float) -> T:
    """The same, where nothing can be done without it."""
    try:
        return waiting(attempt, path, seconds)
    except InUse as holder:
        raise InUse(
            f"{path} is held by {holder}. Waited {seconds:g} s (lock_wait_seconds) and changed nothing."
        ) from None
