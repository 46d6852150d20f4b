"""Telling the user what is going on: one changing line on a terminal, and plain lines in a log."""

import shutil
import sys


def show_progress(message: str) -> None:
    """An empty message clears the line."""
    if sys.stderr is None:  # As under pythonw.exe.
        return
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(f"\r{' ' * width}\r{message[:width]}", end="", file=sys.stderr, flush=True)
    elif message:
        print(message, file=sys.stderr, flush=True)
