"""The two copies beside the database, which let calib go on while another program holds it.

The spare is the database as calib last saw it. The pending copy is the spare with all that calib has published since,
and exists only until it can take the database's place.
"""

import glob
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from calib.warehouse.faults import InUse
from calib.warehouse.files import copy_access
from calib.warehouse.locks import logs


class Copies:
    def __init__(self, path: Path) -> None:
        self.path, self.target = path, path.resolve()  # A link stays a link.
        self.spare, self.pending = Path(f"{self.target}.spare"), Path(f"{self.target}.pending")
        self._stamp = Path(f"{self.target}.stamp")  # Vouches for the spare, and says which state of the file it has.

    def stand_in(self) -> Path | None:
        """The copy with calib's newest tables, for when the database cannot be read."""
        if self.pending.exists():
            return self.pending
        if not (self._stamp.exists() and self.spare.exists()):
            return None
        is_restored = self.target.stat().st_mtime_ns < int(self._stamp.read_bytes().partition(b" ")[0] or 0)
        return None if is_restored else self.spare

    def is_spare_outdated(self) -> bool:
        """Whether there is one, and the database has been changed or replaced and has no log."""
        return self.spare.exists() and not logs(self.path) and self.is_changed()

    def is_changed(self) -> bool:
        """Whether anyone has written to the database since the spare was made."""
        if logs(self.path) or not (self._stamp.exists() and self.spare.exists()):
            return True
        return self._stamp.read_bytes() != self._fingerprint()

    def renew_spare(self, original: BinaryIO, scratch: Path) -> None:
        """It is not flushed, which would slow every change, so it is read in full before it is built on."""
        fingerprint = self._fingerprint()
        self.copy(original, scratch)
        self._stamp.unlink(missing_ok=True)
        rename(scratch, self.spare)
        if fingerprint == self._fingerprint():
            self._stamp.write_bytes(fingerprint)

    def replace_database(self, finished: Path) -> None:
        rename(finished, self.target)
        self._stamp.unlink(missing_ok=True)
        with suppress(OSError):
            self.spare.unlink()  # Its room is needed for the next.

    def unmerged(self) -> list[Path]:
        """The pending copies that were set aside. Until the user deletes them, the database may lack an import."""
        return sorted(self.target.parent.glob(glob.escape(f"{self.target.stem}.unmerged-") + f"*{self.target.suffix}"))

    def set_pending_aside(self) -> Path:
        """A copy of it that calib never touches again."""
        names = (self.target.with_stem(f"{self.target.stem}.unmerged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        shutil.copy(self.pending, aside)
        flush(aside)
        return aside

    def copy(self, source: BinaryIO, destination: Path) -> None:
        source.seek(0)
        with destination.open("wb") as copy:
            copy_access(self.target, destination)
            shutil.copyfileobj(source, copy, 1 << 20)

    def _fingerprint(self) -> bytes:
        stat = self.target.stat()
        return f"{stat.st_mtime_ns} {stat.st_size}".encode()


def rename(source: Path, destination: Path) -> None:
    """Windows refuses if either file is open."""
    try:
        source.replace(destination)
    except PermissionError:
        raise InUse("another program") from None


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
