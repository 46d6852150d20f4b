"""Saying what is going on. It is logged, and whoever runs the work decides where the log is shown."""

import logging
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger("calib.progress")
log.setLevel(logging.INFO)
log.propagate = False
log.addHandler(logging.NullHandler())


def show_progress(message: str) -> None:
    """An empty message says that the work is over."""
    log.info(message)


class ConsoleHandler(logging.Handler):
    """One changing line on a terminal, and plain lines where stderr is redirected."""

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if sys.stderr is None:  # As under pythonw.exe.
            return
        if sys.stderr.isatty():
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{' ' * width}\r{message[:width]}", end="", file=sys.stderr, flush=True)
        elif message:
            print(message, file=sys.stderr, flush=True)


@contextmanager
def progress_to(*handlers: logging.Handler) -> Iterator[None]:
    """Have these handlers see the progress made within the block."""
    for handler in handlers:
        log.addHandler(handler)
    try:
        yield
    finally:
        for handler in handlers:
            log.removeHandler(handler)
