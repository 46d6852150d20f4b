"""Three years of full boards of every type: python -m benchmarks.boards DATA_DIR [--keep FOLDER]

The boards are simulated on the folder's real win odds. The race day has its own history, with an edge.
"""

import argparse
import tempfile
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import pandas as pd

from benchmarks.exotics import board_world, last_races
from benchmarks.timing import measure
from calib.demo.project import save_world
from calib.demo.world import make_exotics, make_world
from calib.numerics.core.bet_types import EXOTICS

CONFIG = """database: races.duckdb
models: {MODEL: {out_of_sample: true}}
betting: {bankroll: 1000000, max_daily_share: 1}
"""


def calib(folder: Path, label: str, *arguments: object) -> None:
    measure(label, "-m", "calib", *arguments, folder=folder)


def load(folder: Path, model: str, *, is_shown: bool) -> None:
    (folder / "config.yaml").write_text(CONFIG.replace("MODEL", model), encoding="utf-8")
    for what in ("results", "predictions", "odds", "boards", "payouts"):
        if (folder / f"{what}.parquet").exists():
            calib(folder, f"import {what}" * is_shown, "import", what, f"{what}.parquet")


def time_rebuild(results: pd.DataFrame, folder: Path) -> None:
    tables, _ = board_world(last_races(results, 10_360), seed=0, edge=0)
    print(f"{len(tables['boards']):,} prices")
    while tables:
        what, table = tables.popitem()
        table.to_parquet(folder / f"{what}.parquet", index=False)
    load(folder, "model 0", is_shown=True)
    calib(folder, "first run", "run", "--no-prefect")
    calib(folder, "run --full", "run", "--no-prefect", "--full")
    print(f"database: {(folder / 'races.duckdb').stat().st_size / 1e6:,.0f} MB")


def time_race_day(folder: Path) -> None:
    now = datetime.now()
    world = make_world(1000, now=now + timedelta(days=1), edge=0.6)
    save_world(replace(world, predictions=world.predictions.query("model == 'sharp'")), folder)
    exotics = make_exotics(world, dict.fromkeys(EXOTICS, 700))
    for what, table in exotics.items():
        table.to_parquet(folder / f"{what}.parquet", index=False)
    load(folder, "sharp", is_shown=False)
    calib(folder, "", "run", "--no-prefect")
    card = world.results[world.results.status == "entered"].drop_duplicates("race_id").set_index("race_id")
    for what, prices in {"odds": world.odds, "boards": exotics["boards"]}.items():
        latest = prices[prices.race_id.isin(card.index)]
        latest = latest[latest.observed_at == latest.groupby("race_id", observed=True).observed_at.transform("max")]
        latest = latest.assign(observed_at=card.post_time.reindex(latest.race_id).to_numpy() - pd.Timedelta(minutes=10))
        latest.to_parquet(folder / "latest.parquet", index=False)
        calib(folder, f"import a card's {what}", "import", what, "latest.parquet")
    calib(folder, "run --race-day, 36 races", "run", "--no-prefect", "--race-day")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="work in this new folder, and leave it")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        history, race_day = ((arguments.keep or Path(scratch)) / name for name in ("history", "race_day"))
        for each in (history, race_day):
            each.mkdir(parents=True)
        time_race_day(race_day)
        time_rebuild(pd.read_parquet(arguments.data / "results.parquet"), history)
