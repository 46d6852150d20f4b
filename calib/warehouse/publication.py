"""Changing the database whole or not at all: work on a draft, and rename it to the pending copy, which publishes it.

That copy is then renamed over the database, at once or when the program that holds the database lets go.
"""

import logging
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

from calib.errors import CalibError
from calib.progress import show_progress
from calib.warehouse.compaction import compacted, is_bloated
from calib.warehouse.copies import Copies, flush, rename
from calib.warehouse.database import Database
from calib.warehouse.faults import InUse, explaining_faults, explaining_full_disk, opened, probing_room
from calib.warehouse.files import copy_access
from calib.warehouse.locks import drafting, holder_of, insisting, keeping_writers_out, logs, waiting
from calib.warehouse.reconciliation import is_whole, reconcile
from calib.warehouse.schema import FORMAT_VERSION, bring_up_to_date, stored_format

Tell = Callable[[str], None]


@cache  # One command may read and write several times.
def _warn(message: str) -> None:
    logging.getLogger(__name__).warning(message)


@contextmanager
def reading(path: Path, *, catch_up: bool = True) -> Iterator[Database]:
    """What was last published, read-only. With `catch_up`, a pending copy first replaces the database if it can."""
    with explaining_faults(path), _open_newest(path, catch_up=catch_up)[1] as db:
        stored_format(db)
        yield db


def copy_published(path: Path, copy: Path) -> None:
    with explaining_faults(path):
        file, db = _open_newest(path, catch_up=False)
        with db:
            stored_format(db)
            shutil.copyfile(file, copy)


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
def writing(
    path: Path, *, wait_seconds: float, last_check: Callable[[], None] = lambda: None, tell: Tell = _warn
) -> Iterator[Database]:
    """A private copy of the database, published unless the block fails, or `last_check` just before the rename.

    `tell` hears if the database itself does not end up with all that was published.
    """
    copies = Copies(path)
    with explaining_faults(path), explaining_full_disk(path), drafting(copies.target, wait_seconds) as draft:
        is_new = not copies.target.exists()
        patience = 0 if copies.pending.exists() else wait_seconds  # That holder has been waited for before.
        with ExitStack() as guard:
            if is_new:
                _start_afresh(copies, tell)
            elif not _start_draft(copies, draft, guard, patience, tell):
                patience = 0
            with probing_room(draft), Database.open(draft) as db, ThreadPoolExecutor(1) as background:
                # A head start for the disk. Where it is refused, as on Windows, the flush below does it all.
                background.submit(flush, draft)
                bring_up_to_date(db)
                yield db
                db.run("maintenance/checkpoint")  # Closing does it too, but would hide a failure.
                needs_compacting = is_bloated(db)
            finished = compacted(draft) if needs_compacting else draft
            if not is_new:
                copy_access(copies.target, finished)
            flush(finished)

            def publish() -> None:
                last_check()
                if not is_new:
                    rename(finished, copies.pending)
                elif copies.target.exists():
                    raise CalibError(f"Another program made {path} meanwhile. Its file was kept; try again.")
                else:
                    copies.replace_database(finished)

            insisting(publish, copies.pending, wait_seconds)
        try:
            waiting(lambda: _catch_up(copies, draft, tell), path, patience)
        except InUse:
            tell(_held(copies, holder_of(path)))


def _open_newest(path: Path, *, catch_up: bool) -> tuple[Path, Database]:
    copies = Copies(path)
    if not path.exists():
        kept = f" If it was lost, first copy {copies.spare} to that name." * copies.spare.exists()
        raise CalibError(f"{path} does not exist yet. Load races and predictions with `calib import`.{kept}")
    if catch_up and (copies.pending.exists() or copies.is_spare_outdated()):
        with suppress(CalibError, OSError), drafting(copies.target, 0) as draft:  # Reading needs none of this.
            try:
                _catch_up(copies, draft, _warn)
            except InUse:
                _warn(_held(copies, holder_of(path)))
    if copies.pending.exists():
        with suppress(FileNotFoundError):  # It has just taken the database's place.
            return copies.pending, opened(copies.pending, read_only=True)
    try:
        return path, opened(path, read_only=True)
    except InUse as holder:
        if not (stand_in := copies.stand_in()):
            raise InUse(f"{path} is open for writing in {holder}. Close it, or connect read-only.") from None
        _warn(_held(copies, str(holder)))
        return stand_in, opened(stand_in, read_only=True)


def _start_afresh(copies: Copies, tell: Tell) -> None:
    if found := logs(copies.path):
        raise CalibError(f"{found[0]} belongs to a database that is gone. Put that back, or delete the log.")
    if copies.pending.exists():
        tell(f"{copies.path} is gone, so it starts empty. Its last version is kept as {copies.set_pending_aside()}.")
        copies.pending.unlink()


def _start_draft(copies: Copies, draft: Path, guard: ExitStack, patience: float, tell: Tell) -> bool:
    """Copy the newest version to the draft. False if a writer holds the database, so that a copy stood in."""
    try:
        source = insisting(lambda: guard.enter_context(_up_to_date(copies, draft, tell)), copies.path, patience)
    except InUse:
        stand_in = copies.stand_in()
        if not stand_in or (stand_in == copies.spare and not is_whole(stand_in)):
            raise
        with stand_in.open("rb") as file:
            copies.copy(file, draft)
        return False
    if copies.pending.exists():
        with copies.pending.open("rb") as file:
            copies.copy(file, draft)
    else:
        copies.copy(source, draft)
    return True


@contextmanager
def _up_to_date(copies: Copies, draft: Path, tell: Tell) -> Iterator[BinaryIO]:
    """The database, with writers kept out, once the copies have all that they wrote."""
    with keeping_writers_out(copies.path) as original:
        if copies.is_changed():
            if copies.pending.exists():
                _merge(copies, original, draft, tell)
            copies.renew_spare(original, draft)  # Last, as from here on the pending copy may replace the database.
        yield original


def _merge(copies: Copies, original: BinaryIO, draft: Path, tell: Tell) -> None:
    copies.copy(original, draft)
    with probing_room(draft):
        contested = reconcile(draft, copies)
    flush(draft)
    aside = copies.set_pending_aside() if contested else None
    try:
        rename(draft, copies.pending)
    except InUse:
        if aside:
            aside.unlink()
        raise
    if aside:
        tell(
            f"Another program changed calib's own tables in {copies.path} ({', '.join(contested)}) while newer ones "
            "were waiting. Its changes and the forward record are kept. Import again any file that you imported "
            f"meanwhile, as listed in the table `imports` of {aside}. No tickets are shown until you delete that file."
        )


def _catch_up(copies: Copies, draft: Path, tell: Tell) -> None:
    """Have the pending copy take the database's place, or raise `InUse`."""
    if copies.pending.exists():
        with _up_to_date(copies, draft, tell), suppress(InUse):
            copies.replace_database(copies.pending)
    if copies.pending.exists():  # On Windows our own handles were in the way too. The stamp now guards alone.
        if copies.is_changed():
            raise InUse("another program")
        copies.replace_database(copies.pending)
    with suppress(InUse, OSError), copies.target.open("rb") as original:  # All is published, even with no spare.
        copies.renew_spare(original, draft)


def _held(copies: Copies, holder: str) -> str:
    return (
        f"{copies.path} is held by {holder}, so calib is using its own copy, and neither sees what the other writes. "
        "Close that program without changing calib's own tables, and the next calib command brings the file up to date."
    )
