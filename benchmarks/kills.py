"""Kill runs at random moments and fill the disk: the old or the new tables must stay whole, and the next run succeed.

    python benchmarks/kills.py [--kills 100] [--races 6000] [--small-disk FOLDER]

The disk is really filled if FOLDER is on a small file system of its own. Otherwise a limit on file size stands in.
"""

import argparse
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from calib.demo.project import import_folder, save_world
from calib.demo.world import World, make_world

RUN = [sys.executable, "-m", "calib", "run", "--no-prefect"]
NOT_COMPARED = ("runs", "state_statistics")  # They hold clock times.
ROOM = (0.5, 1.0, 1.02, 1.1)  # Free space, in sizes of the database: too little to copy it, and to add to the copy.


def contents(database: Path) -> dict[str, Any]:
    """Each table's number of rows and sums, read in full."""
    found = {}
    with duckdb.connect(database, read_only=True) as connection:
        for (name,) in connection.execute("select table_name from duckdb_tables()").fetchall():
            table = connection.table(name)
            sums = [
                f'sum("{column}") filter (where isfinite("{column}"))' if kind == "DOUBLE" else f'count("{column}")'
                for column, kind in zip(table.columns, table.types, strict=True)
            ]
            found[name] = table.aggregate(", ".join(["count(*)", *sums])).fetchall()[0]
    return {name: sums for name, sums in found.items() if name not in NOT_COMPARED}


def is_same(one: dict[str, Any], other: dict[str, Any]) -> bool:
    pairs = [(a or 0, b or 0) for name in one for a, b in zip(one[name], other[name], strict=True)]
    return all(abs(a - b) <= 1e-8 * max(1, abs(a)) for a, b in pairs)


class Trial:
    """A database that has been run on half its races, with the other half imported and waiting."""

    def __init__(self, folder: Path, n_races: int) -> None:
        self.start = folder / "start.duckdb"
        world = make_world(n_races, now=datetime(2024, 6, 28))
        early = world.results[world.results.race_date < sorted(world.results.race_date)[len(world.results) // 2]]
        save_world(World(early, world.predictions, world.odds), folder)
        import_folder(folder, self.start)
        database = self.set_up(folder)
        subprocess.run(RUN, cwd=folder, check=True, capture_output=True)
        save_world(world, folder)
        import_folder(folder, database)
        database.replace(self.start)
        self.old = contents(self.set_up(folder))
        began = time.perf_counter()
        subprocess.run(RUN, cwd=folder, check=True, capture_output=True)
        self.seconds = time.perf_counter() - began
        self.new = contents(database)

    def set_up(self, folder: Path) -> Path:
        (folder / "config.yaml").write_text("database: races.duckdb", encoding="utf-8")
        return Path(shutil.copyfile(self.start, folder / "races.duckdb"))

    def judge(self, database: Path) -> str:
        """Which tables the file holds, and whether the next run mends all."""
        found = contents(database)
        state = "old" if is_same(found, self.old) else "new" if is_same(found, self.new) else "BROKEN"
        again = subprocess.run(RUN, cwd=database.parent, capture_output=True)
        leftovers = {path.suffix for path in database.parent.glob("races.duckdb.*")} - {".lock", ".spare", ".stamp"}
        return state if not again.returncode and not leftovers and is_same(contents(database), self.new) else "STUCK"

    def kill(self, folder: Path, share: float) -> str:
        database = self.set_up(folder)
        with subprocess.Popen(RUN, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            with suppress(subprocess.TimeoutExpired):
                process.wait(share * self.seconds)
            had_ended = process.poll() is not None
            process.kill()
        return "missed" if had_ended else self.judge(database)

    def fill_disk(self, folder: Path, room: float, *, really: bool) -> str:
        database, ballast = self.set_up(folder), folder / "ballast"
        allowed = int(room * database.stat().st_size)

        def limit_file_size() -> None:
            import resource  # Not on Windows, which needs --small-disk.

            resource.setrlimit(resource.RLIMIT_FSIZE, (allowed, allowed))

        if really:
            ballast.write_bytes(bytes(shutil.disk_usage(folder).free - allowed))
        ended = subprocess.run(RUN, cwd=folder, capture_output=True, preexec_fn=None if really else limit_file_size)
        ballast.unlink(missing_ok=True)
        if ended.returncode and (b"disk is full" not in ended.stderr or b"Traceback" in ended.stderr):
            return f"UNCLEAR: {ended.stderr[-300:]!r}"
        return self.judge(database)


def main(kills: int, n_races: int, small_disk: Path | None) -> bool:
    chance = random.Random(0)
    with TemporaryDirectory() as scratch, TemporaryDirectory(dir=small_disk) as cramped:
        trial, killed = Trial(Path(scratch), n_races), Counter[str]()
        while killed.total() < kills:
            if (state := trial.kill(Path(scratch), chance.uniform(0, 1.1))) != "missed":
                killed[state] += 1
        print(f"{kills} kills during a run of {trial.seconds:.1f} s: {dict(killed)}", flush=True)
        filled = Counter(trial.fill_disk(Path(cramped), room, really=bool(small_disk)) for room in ROOM)
        print(f"{len(ROOM)} full disks: {dict(filled)}")
    return set(killed + filled) <= {"old", "new"} and not is_same(trial.old, trial.new)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--races", type=int, default=6000)
    parser.add_argument("--small-disk", type=Path)
    arguments = parser.parse_args()
    if arguments.small_disk and shutil.disk_usage(arguments.small_disk).total > 2 << 30:
        parser.error("--small-disk is filled to the brim, so it must be a file system of at most 2 GB")
    sys.exit(not main(arguments.kills, arguments.races, arguments.small_disk))
