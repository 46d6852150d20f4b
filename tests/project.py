"""A user's folder, driven through the product's own import and run."""

import shutil
from contextlib import nullcontext
from datetime import datetime
from functools import cache
from unittest.mock import patch

import duckdb
import pandas as pd
import yaml

from calib.config.file import load_config
from calib.demo.world import World, make_world
from calib.flows.run import run
from calib.pipeline.options import RunOptions
from calib.sources.files.imports import import_files
from calib.warehouse.publication import writing

PAST = datetime(2024, 6, 28, 12)  # A Friday. Its upcoming card is long past post time.
DEFAULTS = {"database": "races.duckdb", "models": {"sharp": {"out_of_sample": True}}}


@cache
def _world(n_races, seed, now, edge):
    return make_world(n_races, seed=seed, now=now, edge=edge)


def world(n_races=500, *, models=("overconfident",), seed=0, now=PAST, edge=0.5):
    """Synthetic races that a test may change."""
    made = _world(n_races, seed, now, edge)
    return World(made.results.copy(), made.predictions[made.predictions.model.isin(models)].copy(), made.odds.copy())


class Project:
    def __init__(self, folder, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.config_file = folder / "config.yaml"
        self.configure(**settings)

    def configure(self, **settings):
        self.config_file.write_text(yaml.safe_dump(DEFAULTS | settings), encoding="utf-8")
        self.settings = settings
        self.config = load_config(self.config_file)
        return self

    def copy_to(self, folder, **settings):
        """The same database in another folder, under these settings or else its own."""
        copy = Project(folder, **settings or self.settings)
        shutil.copyfile(self.config.database, copy.config.database)
        return copy

    def load(self, results=None, predictions=None, odds=None, boards=None, payouts=None):
        tables = {"results": results, "predictions": predictions, "odds": odds, "boards": boards, "payouts": payouts}
        with writing(self.config.database, wait_seconds=0) as db:
            for what, frame in tables.items():
                if frame is not None and len(frame):
                    path = self.folder / f"{what}.parquet"
                    frame.drop(columns="true_p", errors="ignore").to_parquet(path, index=False)
                    with self._once_seen(frame):
                        import_files(db, what, [path])
        return self

    def _once_seen(self, frame):
        """A world may be made for a later day. Its prices are then imported when they have been seen."""
        seen = frame.observed_at.max() if "observed_at" in frame else None
        if not (isinstance(seen, datetime) and seen > self.config.now()):
            return nullcontext()
        return patch("calib.clock.now", lambda timezone: seen.to_pydatetime())

    def run(self, **options):
        """Run without Prefect, and require that no model failed. The outcome is kept in `summary`."""
        self.summary = run(self.config, RunOptions(**options))
        assert not self.summary.failed
        return self

    def query(self, sql):
        with duckdb.connect(self.config.database, read_only=True) as connection:
            return connection.execute(sql).df()


TABLES = {
    "calibrated": "*",
    "fits": "* exclude (candidate_scores, parameters, market_parameters)",
    "models": "*",
    "reliability": "*",
    "metrics": "*",
    "returns": "*",
    "verdicts": "* exclude (explanation)",
    "left_out": "*",
    "race_gains": "*",
    "daily_verdicts": "*",
    "diagnoses": "* exclude (explanation)",
    "ensemble_weights": "*",
    "exotic_bets": "*",
    "settlements": "*",
    "bet_verdicts": "* exclude (explanation)",
    "bet_returns": "*",
    "bet_metrics": "*",
    "ticket_history": "*",
}


def assert_equals_a_rebuild(project):
    def tables():
        return [project.query(f"select {columns} from {table} order by all") for table, columns in TABLES.items()]

    project.run()
    nightly = tables()
    project.run(full=True)
    for actual, expected in zip(nightly, tables(), strict=True):
        pd.testing.assert_frame_equal(actual, expected, atol=1e-8)
