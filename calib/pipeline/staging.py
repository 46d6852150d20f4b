"""What a run works on: the races, what has changed since the last run, and the starters as arrays."""

import hashlib
import json
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

import numpy as np

import calib.numerics
import calib.sql
from calib.config.settings import Config
from calib.numerics.opinion import Kind
from calib.numerics.starters import AGE_BANDS, Starters
from calib.warehouse.database import Database


@dataclass(frozen=True)
class ModelState:
    name: str
    kind: Kind | None  # None once it has no predictions.
    stale_from: date | None  # None if its rows are up to date.
    problem: str | None


@cache
def code_digest() -> str:
    """A hash of the code behind the published numbers, so that any new version of it recomputes them."""
    folders = Path(calib.numerics.__file__).parent, Path(calib.sql.__file__).parent, Path(__file__).parent
    files = (path for folder in folders for path in sorted(folder.rglob("*")) if path.suffix in (".py", ".sql"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def settings_digest(config: Config, model: str | None = None) -> str:
    """A hash of the code and the settings that all models share, and of `model`'s own."""
    shared = config.model_dump_json(include={"calibration", "odds", "betting"})
    return hashlib.sha256(f"{code_digest()} {shared} {model and config.trained_until(model)}".encode()).hexdigest()


class Staging:
    """The temporary tables of `sql/staging`, for one run."""

    def __init__(self, db: Database, config: Config, *, as_of: date | None = None) -> None:
        self._db, self._config = db, config
        self._from_date = date.max
        self._columns: dict[str, np.ndarray] = {}
        db.run("staging/races", as_of=as_of or date.max, minutes_before_post=config.odds.minutes_before_post)

    def first_open_day(self) -> date:
        """The day from which a race-day run must look for changes. Under new settings no stored fit will do."""
        stored = self._db.rows("staging/settings_digests")
        if any(row["settings_digest"] != settings_digest(self._config, row["model"]) for row in stored):
            return date.min
        first: date | None = self._db.rows("staging/first_open_day")[0]["race_date"]
        return first or date.max

    def models(self, *, from_date: date = date.min, full: bool = False) -> list[ModelState]:
        """Every model, and what has changed for it from `from_date` on."""
        config = self._config
        trained = {name: str(model.trained_until) for name, model in config.models.items() if model.trained_until}
        settings = settings_digest(config)
        self._db.run("staging/days", from_date=from_date, trained_until=json.dumps(trained), settings=settings)
        matches = self._db.rows("staging/matches") if from_date == date.min else []  # A race day has no time for it.
        unmatched = {row["model"]: row["example"] for row in matches}
        states = []
        for row in self._db.rows("staging/stale_models", from_date=from_date, full=full):
            problem = None
            if row["model"] in unmatched:
                problem = (
                    f"none of its predictions matches a horse in the results (for example in race "
                    f"{unmatched[row['model']]}). Import the results, or compare the race ids with `calib check`."
                )
            elif row["has_mixed_kinds"]:
                problem = "its predictions are of more than one kind"
            states.append(ModelState(row["model"], row["kind"], row["stale_from"], problem))
        return states

    def starters(self, model: str, from_date: date) -> Starters:
        """The races from `from_date` that the model predicted."""
        self.reach_back(from_date)
        predictions = self._db.arrays("calibration/predictions", model=model, from_date=from_date)
        race = self._columns["race"]
        value = np.full(len(race), np.nan)
        value[predictions["starter_no"]] = predictions["value"]
        is_predicted = np.zeros(race.max(initial=0) + 1, dtype=bool)
        is_predicted[race[predictions["starter_no"]]] = True
        incomplete = self._db.arrays("calibration/incomplete_races", model=model, from_date=from_date)["race_no"]
        is_incomplete = np.isin(race, incomplete)
        columns = self._columns | {"wins": self._columns["wins"] * ~is_incomplete}
        starters = Starters(value=value, is_incomplete=is_incomplete, **columns)
        return starters if is_predicted[race].all() else starters[is_predicted[race]]

    def reach_back(self, from_date: date) -> None:
        """Have the starters from this date on at hand. All models share them."""
        if from_date >= self._from_date:
            return
        self._from_date = from_date
        self._db.run("staging/starters", from_date=from_date)
        self._columns = self._db.arrays("calibration/starters")
        prices = self._db.arrays("calibration/earlier_prices", from_date=from_date, age_bands=list(AGE_BANDS))
        shape = prices["band"].max(initial=-1) + 1, len(self._columns["race"])
        for name, values in (("band_odds", prices["win_odds"]), ("band_age", prices["age"])):
            self._columns[name] = np.full(shape, np.nan)
            self._columns[name][prices["band"], prices["starter_no"]] = values
