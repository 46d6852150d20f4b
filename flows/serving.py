"""How a command finds the server of a `calib serve` for the same database.

The server's note is a lock named for its port. The system releases that when the process ends, however it ends.
"""

import hashlib
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

TURN_SECONDS = 5


def api_url(port: int) -> str:
    return f"http://127.0.0.1:{port}/api"


@contextmanager
def announcing(database: Path, port: int) -> Iterator[None]:
    """For as long as this process listens on the port."""
    folder = _folder(database)
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as note:
        with _turn(folder):
            note.enter_context(FileLock(folder / f"{port}.port", timeout=0))
        yield


def announced_url(database: Path) -> str | None:
    folder = _folder(database)
    if not folder.exists():
        return None
    with suppress(OSError), _turn(folder):
        for note in folder.glob("*.port"):
            try:
                with FileLock(note, timeout=0):
                    pass
            except Timeout:
                return api_url(int(note.stem))
    return None


def _turn(folder: Path) -> FileLock:
    """Trying a note locks it for a moment, which another command must not take for a server."""
    return FileLock(folder / "turn", timeout=TURN_SECONDS)


def _folder(database: Path) -> Path:
    """One for each computer, as the database may be on a shared drive."""
    computer = hashlib.sha256(socket.gethostname().encode()).hexdigest()[:8]
    return Path(f"{database.resolve()}.serve") / computer
