"""Users' files: reading one, and writing one whole or not at all, leaving who may use it as it was."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from pathlib import Path

from calib.errors import CalibError
from calib.warehouse.faults import explaining_full_disk

# Windows gives the same code for both.
_REFUSED = "it is open in another program, such as Excel, or this user lacks permission. Close it there and try again."


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft's path. The draft takes the place of `path` if the block ends without an error."""
    target = path.resolve()  # A link stays a link.
    folder = target.with_name(f".draft-{uuid.uuid4().hex[:8]}")
    folder.mkdir(parents=True)  # On Windows, a file from one of tempfile's folders would stay private to this user.
    try:
        draft = folder / path.name
        if target.exists():
            draft.touch(0o600)
        with explaining_full_disk(path):
            yield draft
        try:
            if target.exists() and (target.stat().st_nlink > 1 or not copy_access(target, draft)):
                shutil.copyfile(draft, target)  # Only writing into the old file keeps its other names and its owner.
            else:
                draft.replace(target)
        except PermissionError:
            raise CalibError(f"{path} was left as it was: {_REFUSED}") from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def opened_input(path: Path) -> BufferedReader:
    try:
        return path.open("rb")
    except PermissionError:
        raise CalibError(f"cannot be read: {_REFUSED}") from None


def copy_access(original: Path, copy: Path) -> bool:
    """Give the copy the original's group, owner, access list and mode. False if it has another owner or group."""
    wanted = original.stat()
    if hasattr(os, "chown"):
        for owner, group in ((-1, wanted.st_gid), (wanted.st_uid, -1)):  # Apart, as only root may do the second.
            with suppress(OSError):
                os.chown(copy, owner, group)
    with suppress(OSError):  # Some file systems have no modes.
        shutil.copystat(original, copy)  # On Linux this brings the access list along.
        os.utime(copy)
    given = copy.stat()
    return (given.st_uid, given.st_gid) == (wanted.st_uid, wanted.st_gid)
