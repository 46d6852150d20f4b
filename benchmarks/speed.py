"""Whole-process times and peak memory, beside the textbook script: python -m benchmarks.speed DATA_DIR|N_RACES

--prefect adds the flow on a temporary and on a running server, --scale ten times the races and the models,
and --softmax the Python API beside xlogit, which must be installed.
"""

import argparse
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import timeit
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import duckdb
import numpy as np
import psutil

from calib.demo.project import save_world
from calib.demo.world import make_world

EMPTY_FLOW = "from prefect import flow; flow(lambda: None, name='empty')()"


def measure(label: str, *command: object, beside: float | None = None, folder: Path | None = None) -> float:
    """Run Python with these arguments, and print its seconds, peak memory and time as a share of `beside`."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen([sys.executable, *map(str, command)], cwd=folder, stdout=output, stderr=output)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        if process.returncode:
            output.seek(0)
            sys.exit(f"{label} failed:\n{output.read().decode(errors='replace')}")
    seconds = time.perf_counter() - start
    ratio = f"{seconds / beside:7.2f} of the time, {beside / seconds:5.1f}x as fast" if beside else ""
    if label:
        print(f"{label:<44}{seconds:7.2f} s {peak / 2**30:5.2f} GiB {ratio}", flush=True)
    return seconds


class Project:
    """A database of a data folder's races, less its last day, which is kept as a card, a price and a result."""

    def __init__(self, data: Path, folder: Path) -> None:
        self.folder = folder
        folder.mkdir()
        (folder / "config.yaml").write_text("database: races.duckdb\nodds: {minutes_before_post: 0}", encoding="utf-8")
        results = duckdb.read_parquet(str(data / "results.parquet"))
        ((last,),) = results.filter("finish_pos = 1").max("race_date").fetchall()
        today = results.filter(f"race_date = '{last}'")
        files = {
            "history": results.filter(f"race_date < '{last}'"),
            "card": today.select("race_id, race_date, post_time, horse_no"),
            "prices": today.select("race_id, horse_no, race_date + interval 9 hours as observed_at, win_odds"),
            "today": today,
        }
        for name, relation in files.items():
            relation.to_parquet(str(folder / f"{name}.parquet"))
        self.calib("", "import", "results", "history.parquet")
        self.calib("import predictions", "import", "predictions", data / "predictions.parquet")
        if (data / "odds.parquet").exists():
            self.calib("", "import", "odds", data / "odds.parquet")

    def calib(self, label: str, *arguments: object, beside: float | None = None) -> float:
        return measure(label, "-m", "calib", *arguments, beside=beside, folder=self.folder)

    def run(self, label: str, *arguments: str, beside: float | None = None) -> float:
        return self.calib(label, "run", "--no-prefect", *arguments, beside=beside)


def time_commands(project: Project, baseline: float) -> float:
    project.run("first run", beside=baseline)
    project.calib("", "import", "results", "card.parquet")
    project.run("a night with a new card", beside=baseline)
    project.calib("", "import", "odds", "prices.parquet")
    project.run("run --race-day after new odds", "--race-day")
    project.calib("", "import", "results", "today.parquet")
    project.run("a night with one new race day", beside=baseline)
    project.run("a night with nothing new", beside=baseline)
    full = project.run("run --full", "--full", beside=baseline)
    for command in (["--help"], ["status"], ["sql", "from verdicts"], ["report"], ["compare", "--no-prefect"]):
        project.calib(command[0], *command)
    return full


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


def time_prefect(project: Project) -> None:
    os.environ.update(
        PREFECT_HOME=str(project.folder / "prefect"), DO_NOT_TRACK="1", PREFECT_SERVER_ANALYTICS_ENABLED="false"
    )
    project.calib("nothing new, first temporary server", "run")
    project.calib("nothing new, temporary server", "run")
    with prefect_server():
        measure("", "-c", EMPTY_FLOW)
        empty = measure("an empty flow, running server", "-c", EMPTY_FLOW)
        for arguments in ((), ("--full",)):
            label = " ".join(("run", *arguments))
            steps = project.run(f"{label} --no-prefect", *arguments)
            through = project.calib(f"{label}, running server", "run", *arguments)
            print(f"  beyond the steps and the empty flow: {through - steps - empty:+.2f} s")


def time_scale(data: Path, scratch: Path, once: float) -> None:
    """Copies of the races go back in time, so that the history is ten times as long."""
    results, predictions = (duckdb.read_parquet(str(data / f"{name}.parquet")) for name in ("results", "predictions"))
    ((span,),) = results.aggregate("max(race_date) - min(race_date) + 7").fetchall()
    copies = duckdb.sql("select range::integer as copy from range(10)")
    new_id, back = "'c' || copy || ':' || race_id as race_id", f"to_days(copy * {span})"
    moved = f"(race_date - {back})::date as race_date, post_time - {back} as post_time"
    variants = {
        "races": (
            results.cross(copies).select(f"* exclude (copy) replace ({new_id}, {moved})"),
            predictions.cross(copies).select(f"* exclude (copy) replace ({new_id})"),
        ),
        "models": (results, predictions.cross(copies).select("* exclude (copy) replace (model || copy as model)")),
    }
    for name, tables in variants.items():
        (folder := scratch / name).mkdir()
        for table, relation in zip(("results", "predictions"), tables, strict=True):
            relation.to_parquet(str(folder / f"{table}.parquet"))
        project = Project(folder, folder / "project")
        project.run(f"run --full, ten times the {name}", "--full", beside=once)
        project.calib("", "import", "results", "today.parquet")
        project.run(f"a night, ten times the {name}")
        shutil.rmtree(folder)


def time_softmax() -> None:
    from xlogit import MultinomialLogit

    from calib import Calibrator

    random = np.random.default_rng(0)
    strength = random.normal(size=(70_000, 14))
    noisy = 0.8 * strength + random.gumbel(size=strength.shape)
    won = (noisy == noisy.max(axis=1, keepdims=True)).ravel()
    p, (race, horse) = np.exp(strength - 6).ravel(), np.indices(strength.shape).reshape(2, -1)
    theirs, ours, seconds = MultinomialLogit(), Calibrator("softmax_log"), []
    for fit in (
        lambda: theirs.fit(np.log(p)[:, None], won, ["log_p"], horse, race, verbose=0, skip_std_errs=True),
        lambda: ours.fit(p, won, race),
        lambda: Calibrator().fit(p, won, race),
    ):
        seconds.append(min(timeit.repeat(fit, number=1, repeat=5)))
    print(f"softmax on 70,000 races: {seconds[1]:.2f} s, {seconds[0] / seconds[1]:.1f}x as fast as xlogit")
    print(
        f"  slopes {ours.parameters_['slopes'][0]:.4f} and {theirs.coeff_[0]:.4f}; method auto takes {seconds[2]:.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="a folder with results.parquet and predictions.parquet, or a number of races")
    for flag in ("--prefect", "--scale", "--softmax"):
        parser.add_argument(flag, action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch, data = Path(name), Path(arguments.data).absolute()
        if arguments.data.isdigit():
            save_world(make_world(int(arguments.data), now=datetime(2024, 6, 28)), data := scratch)
        baseline = measure("baseline.py", Path(__file__).with_name("baseline.py"), data, scratch / "baseline.duckdb")
        project = Project(data, scratch / "project")
        full = time_commands(project, baseline)
        if arguments.prefect:
            time_prefect(project)
        if arguments.scale:
            time_scale(data, scratch, full)
    if arguments.softmax:
        time_softmax()


if __name__ == "__main__":
    main()
