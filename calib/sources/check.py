"""Trying the sources on a throwaway copy of the database."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from calib.config.settings import Config
from calib.errors import CalibError
from calib.sources.cross_checks import describe_doubts, doubt_time_zone, find_doubts, survey_races
from calib.sources.pull import Pulled, pull_sources
from calib.warehouse.database import Database, Row
from calib.warehouse.publication import copy_published
from calib.warehouse.schema import bring_up_to_date


def check_sources(config: Config) -> Pulled:
    """What a full pull would find and what would fail, a model that matches no runner included."""
    with TemporaryDirectory() as folder:
        copy = Path(folder) / config.database.name
        if config.database.exists():
            copy_published(config.database, copy)
        with Database.open(copy) as db:
            bring_up_to_date(db)
            db.run("sources/source_marks__forget", sources="")
            try:
                pulled = pull_sources(db, config, full=True)
            except CalibError as error:
                without_races = config.model_copy(update={"sources": config.sources.model_copy(update={"races": None})})
                pulled = pull_sources(db, without_races, full=True)
                pulled.failed_models = {"sources.races": str(error)} | pulled.failed_models
                return pulled
            held = db.rows("queries/sources/holdings")[0]
            span = f" from {held['first_day']} to {held['last_day']}" if held["races"] else ""
            pulled.lines.append(f"In all: {held['races']:,} races{span}, {held['priced']:,} with odds snapshots")
            models = db.rows("queries/sources/held_models")
            pulled.lines += map(_describe_model, models)
            survey_races(db)
            doubt_time_zone(db, config)
            find_doubts(db, date.min, config.now())
            pulled.lines += describe_doubts(db)
            for row in (row for row in models if not row["n_matched"]):
                pulled.failed_models[row["model"]] = (
                    f"no prediction matches a runner. Its race ids look like {row['example']}, "
                    + (f"and the races' like {held['example']}." if held["races"] else "and there are no races yet.")
                )
    return pulled


def _describe_model(row: Row) -> str:
    span = f" from {row['first_day']} to {row['last_day']}" if row["first_day"] else ""
    held = f"Model {row['model']}: {row['n_rows']:,} predictions for {row['n_races']:,} races{span}"
    return held + (f", of which {row['n_matched']:,} match a runner" if row["n_matched"] < row["n_rows"] else "")
