"""Timing a process, and printing a time beside its yardstick."""

import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Timing:
    label: str
    seconds: float


def show(timing: Timing, peak: int | None = None, beside: Timing | None = None) -> Timing:
    decimals, memory = 2 if abs(timing.seconds) >= 0.1 else 4, f"{peak / 2**30:5.2f} GiB" if peak else ""
    line = f"{timing.label:<48}{timing.seconds:9.{decimals}f} s {memory:9}"
    if beside:
        share = timing.seconds / beside.seconds
        line += f" {share:6.2f} of the time of {beside.label}" + (f", {1 / share:.1f}x as fast" if share < 1 else "")
    print(line.rstrip(), flush=True)
    return timing


def measure(label: str, *command: object, beside: Timing | None = None, folder: Path | None = None) -> Timing:
    """Run Python with these arguments. With a label, print its time and its peak memory, with its children's."""
    start, peak, children = time.perf_counter(), 0, []
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen([sys.executable, *map(str, command)], cwd=folder, stdout=output, stderr=output)
        for tick in count():
            if process.poll() is not None:
                break
            with suppress(psutil.Error):
                children = children if tick % 25 else process.children(recursive=True)  # Finding them is slow.
                peak = max(peak, sum(member.memory_info().rss for member in (process, *children)))
            time.sleep(0.01)
        if process.returncode:
            output.seek(0)
            sys.exit(f"{label or command} failed:\n{output.read().decode(errors='replace')}")
    timing = Timing(label, time.perf_counter() - start)
    return show(timing, peak, beside) if label else timing
