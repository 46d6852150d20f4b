"""Times and peak memory, each beside its yardstick: python -m benchmarks.speed DATA_FOLDER|N_RACES ...

The parts are api (the Python API beside scikit-learn), nights, commands, prefect (the flow on a temporary and on a
running server), history and models (ten times as much of each), and softmax (beside xlogit, which must be installed).
The first three run by default. All but api and softmax time whole processes, on each of the data given.
"""

import argparse
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import chain
from pathlib import Path

import duckdb
import psutil

from benchmarks.api_speed import time_api, time_softmax
from benchmarks.timing import Timing, measure, show
from calib.demo.project import save_world
from calib.demo.world import make_world

EMPTY_FLOW = "from prefect import flow; flow(lambda: None, name='empty')()"
USUAL_PARTS = ["api", "nights", "commands"]


class Project:
    """A database of a data folder's races, less the last two settled days."""

    def __init__(self, data: Path, folder: Path, suffix: str = "") -> None:
        self.folder, self.suffix = folder, suffix
        folder.mkdir()
        (folder / "config.yaml").write_text("database: races.duckdb\nodds: {minutes_before_post: 0}", encoding="utf-8")
        results = duckdb.read_parquet(str(data / "results.parquet"))
        (((last, before),),) = results.filter("finish_pos = 1").aggregate("max(distinct race_date, 2)").fetchall()
        last_day = results.filter(f"race_date = '{last}'")
        files = {
            "history": results.filter(f"race_date not in ('{before}', '{last}')"),
            "new_day": results.filter(f"race_date = '{before}'"),
            "card": last_day.select("race_id, race_date, post_time, horse_no"),
            "prices": last_day.select("race_id, horse_no, race_date + interval 9 hours as observed_at, win_odds"),
        }
        for name, relation in files.items():
            relation.to_parquet(str(folder / f"{name}.parquet"))
        self.calib("import results", "import", "results", "history.parquet")
        self.calib("import predictions", "import", "predictions", data / "predictions.parquet")
        if (data / "odds.parquet").exists():
            self.calib("", "import", "odds", data / "odds.parquet")

    def calib(self, label: str, *arguments: object, beside: Timing | None = None) -> Timing:
        return measure(label and label + self.suffix, "-m", "calib", *arguments, beside=beside, folder=self.folder)

    def run(self, label: str, *arguments: str, beside: Timing | None = None) -> Timing:
        return self.calib(label, "run", "--no-prefect", *arguments, beside=beside)

    def night(self, beside: Timing | None = None) -> Timing:
        """Run on one new race day. Returns the time apart from copying the database, as every run first does."""
        self.calib("", "import", "results", "new_day.parquet")
        night = self.run("a night with one new race day", beside=beside)
        start = time.perf_counter()
        with (self.folder / "races.duckdb").open("rb") as original, (self.folder / "copy").open("wb") as copy:
            shutil.copyfileobj(original, copy, 1 << 20)
        copying = time.perf_counter() - start
        (self.folder / "copy").unlink()
        return Timing(f"that night less copying{self.suffix}", night.seconds - copying)


def time_nights(project: Project, baseline: Timing) -> None:
    project.calib("", "import", "results", "card.parquet")
    project.run("a night with a new card", beside=baseline)
    project.calib("", "import", "odds", "prices.parquet")
    project.run("run --race-day after new odds", "--race-day")
    project.run("the night after that race-day run", beside=baseline)


def time_commands(project: Project, rebuild: Timing) -> None:
    for command in (["--help"], ["status"], ["tickets"], ["sql", "from verdicts"]):
        project.calib(command[0], *command)
    for command in (["report"], ["compare", "--no-prefect"]):
        project.calib(command[0], *command, beside=rebuild)


@contextmanager
def prefect_server() -> Iterator[None]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "prefect", "server", "start", "--host", "127.0.0.1", "--port", str(port)]
    server = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    os.environ["PREFECT_API_URL"] = url = f"http://127.0.0.1:{port}/api"
    try:
        for _ in range(120):
            with suppress(OSError), urllib.request.urlopen(f"{url}/health", timeout=5):
                break
            time.sleep(1)
        yield
    finally:
        for process in (*server.children(recursive=True), server):
            process.kill()
        del os.environ["PREFECT_API_URL"]


def time_prefect(project: Project, rebuild: Timing) -> None:
    os.environ.update(
        PREFECT_HOME=str(project.folder / "prefect"), DO_NOT_TRACK="1", PREFECT_SERVER_ANALYTICS_ENABLED="false"
    )
    idle = project.run("nothing new, --no-prefect")
    project.calib("nothing new, first temporary server", "run", beside=idle)
    project.calib("nothing new, temporary server", "run", beside=idle)
    with prefect_server():
        measure("", "-c", EMPTY_FLOW)
        empty = measure("an empty flow, running server", "-c", EMPTY_FLOW)
        for label, arguments, steps in (("nothing new", (), idle), ("a rebuild", ("--full",), rebuild)):
            through = project.calib(f"{label}, running server", "run", *arguments, beside=steps)
            show(Timing("  beyond the steps and the empty flow", through.seconds - steps.seconds - empty.seconds))


@contextmanager
def tenfold(data: Path, part: str) -> Iterator[Project]:
    """Ten times the models, or the history: copies of the races then go back in time."""
    results, predictions = (duckdb.read_parquet(str(data / f"{name}.parquet")) for name in ("results", "predictions"))
    copies = duckdb.sql("select range::integer as copy from range(10)")
    renamed = "model || copy as model"
    if part == "history":
        ((span,),) = results.aggregate("max(race_date) - min(race_date) + 7").fetchall()
        renamed, back = "'c' || copy || ':' || race_id as race_id", f"to_days(copy * {span})"
        moved = f"(race_date - {back})::date as race_date, post_time - {back} as post_time"
        results = results.cross(copies).select(f"* exclude (copy) replace ({renamed}, {moved})")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        results.to_parquet(str(folder / "results.parquet"))
        predictions = predictions.cross(copies).select(f"* exclude (copy) replace ({renamed})")
        predictions.to_parquet(str(folder / "predictions.parquet"))
        yield Project(folder, folder / "project", f", 10x the {part}")


def time_processes(data: Path, scratch: Path, parts: set[str]) -> None:
    """The baseline, a first run, a night and a rebuild are the yardsticks of the parts."""
    baseline = measure("baseline.py", Path(__file__).with_name("baseline.py"), data, scratch / "baseline.duckdb")
    project = Project(data, scratch / "project")
    first = project.run("a first run", beside=baseline)
    night = show(project.night(beside=baseline))
    rebuild = project.run("a rebuild", "--full", beside=baseline)
    if "nights" in parts:
        time_nights(project, baseline)
    if "commands" in parts:
        time_commands(project, rebuild)
    if "prefect" in parts:
        time_prefect(project, rebuild)
    if "history" in parts:
        with tenfold(data, "history") as longer:
            longer.run("a first run", beside=first)
            show(longer.night(), beside=night)
    if "models" in parts:
        with tenfold(data, "models") as wider:
            wider.run("a first run", beside=first)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", nargs="*", help="folders with results.parquet and predictions.parquet, or numbers of races"
    )
    extras = {"--prefect": ["prefect"], "--scale": ["history", "models"], "--softmax": ["softmax"]}
    choices = [*USUAL_PARTS, *chain(*extras.values())]
    parser.add_argument("--only", nargs="+", choices=choices, default=USUAL_PARTS, help="in place of the default parts")
    for flag, added in extras.items():
        parser.add_argument(flag, dest="more", action="append_const", const=added, help=f"adds {' and '.join(added)}")
    arguments = parser.parse_args()
    parts = set(chain(arguments.only, *arguments.more or []))
    if "api" in parts:
        time_api()
    if "softmax" in parts:
        time_softmax()
    for given in arguments.data if parts - {"api", "softmax"} else []:
        print(f"\n{given}{' synthetic races' * given.isdigit()}", flush=True)
        with tempfile.TemporaryDirectory() as name:
            scratch, data = Path(name), Path(given).absolute()
            if given.isdigit():  # Up to today, so that there is a card to write tickets for.
                save_world(make_world(int(given), now=datetime.now()), data := scratch)
            time_processes(data, scratch, parts)


if __name__ == "__main__":
    main()
