"""Replay a data folder's last weekends, card and then results, and hold the outcome against one rebuild.

    python benchmarks/replay.py DATA_FOLDER [--weekends 52] [--keep FOLDER]

The folder holds results.parquet, predictions.parquet and perhaps odds.parquet, in the import layout.
"""

import argparse
import json
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import pandas as pd

from calib.config.settings import Config
from calib.flows.run import run
from calib.sources.files.imports import import_files
from calib.warehouse.publication import writing

TOLERANCE, MAX_SIZE_RATIO = 1e-5, 1.5
OUTCOME = ["finish_pos", "win_odds", "win_payout", "place_payout"]
TABLES = ["calibrated", "fits", "models", "metrics", "reliability", "returns", "daily_returns", "verdicts", "left_out"]


def load_and_run(config: Config, **frames: pd.DataFrame) -> float:
    """Return the seconds that the run took."""
    with writing(config.database, wait_seconds=0) as db:
        for what, frame in frames.items():
            if len(frame):
                frame.to_parquet(path := config.database.with_name(f"{what}.parquet"), index=False)
                import_files(db, what, [path])  # type: ignore[arg-type]
    start = time.perf_counter()
    if failed := run(config).failed:
        sys.exit(str(failed))
    return time.perf_counter() - start


def as_card(results: pd.DataFrame) -> pd.DataFrame:
    return results.drop(columns=OUTCOME, errors="ignore").assign(status="entered")


def differences(one: Path, other: Path, tables: list[str] = TABLES) -> dict[str, float]:
    """The largest difference in each column that has one; infinite for text, NULLs and numbers of rows."""
    found = {}
    for table in tables:
        left, right = _sorted(one, table), _sorted(other, table)
        if len(left) != len(right):
            found[f"{table}: {len(left)} rows against {len(right)}"] = np.inf
            continue
        found |= {f"{table}.{name}": gap for name in left if (gap := _gap(left[name], right[name]))}
    return found


def _sorted(database: Path, table: str) -> pd.DataFrame:
    with duckdb.connect(database, read_only=True) as connection:
        rows = connection.table(table)
        keys = [f'"{name}"' for name, kind in zip(rows.columns, rows.types, strict=True) if kind != "DOUBLE"]
        keys += [name for name in rows.columns if "threshold" in name]
        keys.sort(key=lambda name: name.strip('"').startswith(("n_", "count", "explanation")))
        return rows.order(", ".join(keys)).to_arrow_table().to_pandas(strings_to_categorical=False)


def _gap(left: pd.Series, right: pd.Series) -> float:
    differs = (left != right) & ~(left.isna() & right.isna())
    if not differs.any():
        return 0
    if left.dtype.kind == "f":
        return float((left - right)[differs].abs().fillna(np.inf).max())
    try:
        return max(_json_gap(json.loads(a), json.loads(b)) for a, b in zip(left[differs], right[differs], strict=True))
    except (TypeError, ValueError):
        return np.inf


def _json_gap(left: object, right: object) -> float:
    if isinstance(left, dict) and isinstance(right, dict) and list(left) == list(right):
        left, right = list(left.values()), list(right.values())
    if isinstance(left, list) and isinstance(right, list):
        return max((_json_gap(a, b) for a, b in zip(left, right, strict=True)), default=0)
    if isinstance(left, int | float) and isinstance(right, int | float):
        return abs(left - right)
    return 0 if left == right else np.inf


def replay(data: Path, weekends: int, folder: Path) -> bool:
    files = {what: data / f"{what}.parquet" for what in ("results", "predictions", "odds")}
    frames = {what: pd.read_parquet(path) for what, path in files.items() if path.exists()}
    results = frames["results"]
    # Weeks end on Tuesday, so that a holiday Monday belongs to its weekend.
    week_of = pd.to_datetime(results.race_date).dt.to_period("W-TUE").groupby(results.race_id).first()
    weeks = sorted(week_of.unique())[-weekends:]

    def part(wanted: pd.Series) -> dict[str, pd.DataFrame]:
        return {what: frame[frame.race_id.isin(week_of.index[wanted])] for what, frame in frames.items()}

    replayed, rebuilt = (Config(database=folder / name / "races.duckdb") for name in ("replayed", "rebuilt"))
    load_and_run(replayed, **part(week_of < weeks[0]))
    seconds, sizes = [], []
    for week in weeks:
        new = part(week_of == week)
        seconds.append(load_and_run(replayed, **new | {"results": as_card(new["results"])}))
        seconds.append(load_and_run(replayed, results=new["results"]))
        sizes.append(replayed.database.stat().st_size)
        print(
            f"{week.end_time:%Y-%m-%d}: {seconds[-2]:.1f} s, {seconds[-1]:.1f} s, {sizes[-1] / 1e6:.0f} MB", flush=True
        )
    load_and_run(rebuilt, **frames)

    found, size = differences(replayed.database, rebuilt.database), rebuilt.database.stat().st_size
    largest = max(found.values(), default=0)
    for column, gap in found.items():
        if gap > TOLERANCE:
            print(f"{column} differs by {gap:.2g}")
    print(f"{len(weeks)} weekends, median run {statistics.median(seconds):.1f} s. Largest difference {largest:.2g}.")
    print(f"Size {sizes[-1] / size:.2f} times the rebuild's {size / 1e6:.0f} MB, and at most {max(sizes) / size:.2f}.")
    return largest <= TOLERANCE and sizes[-1] <= MAX_SIZE_RATIO * size


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--weekends", type=int, default=52)
    parser.add_argument("--keep", type=Path, help="a new folder to leave both databases in")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        sys.exit(not replay(arguments.data, arguments.weekends, arguments.keep or Path(scratch)))
