"""Waiting for a driver in a way that Ctrl+C can end. No driver hears it on every system while it blocks."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

POLL_SECONDS = 0.1  # Windows interrupts no wait, so each is short.

T = TypeVar("T")


def started(work: Callable[[], T]) -> Future[T]:
    """Do the work in a thread that the process does not wait for when it exits."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def awaited(future: Future[T]) -> T:
    while not future.done():
        wait([future], POLL_SECONDS)
    return future.result()
