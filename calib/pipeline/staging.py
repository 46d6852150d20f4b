"""The staged races, and each model's starters as arrays."""

from datetime import date

import numpy as np

from calib.config.settings import Config
from calib.numerics.core.starters import Starters
from calib.numerics.thresholds import AGE_BANDS
from calib.sources.cross_checks import TOLERANCES, doubt_time_zone, find_doubts, survey_races
from calib.warehouse.database import Database


class Staging:
    """The temporary tables of `sql/staging`, for one run."""

    def __init__(self, db: Database, config: Config, *, as_of: date | None = None) -> None:
        self._db, self._vouched = db, config.vouched_for()
        self._from_date = date.max
        self._columns: dict[str, np.ndarray] = {}
        self._now = config.now()
        survey_races(db)
        doubt_time_zone(db, config)
        times = {
            "now": self._now,
            "as_of": as_of or date.max,
            "minutes_before_post": config.odds.minutes_before_post,
        }
        db.run("macros/bets", "staging/staged_races", **times, **TOLERANCES)

    def starters(self, model: str, from_date: date) -> Starters:
        """The races from `from_date` that the model predicted."""
        self.reach_back(from_date)
        predictions = self._db.arrays("queries/run/predictions", model=model, from_date=from_date)
        race = self._columns["race"]
        value = np.full(len(race), np.nan)
        value[predictions["starter_no"]] = predictions["value"]
        is_predicted = np.zeros(race.max(initial=0) + 1, dtype=bool)
        is_predicted[race[predictions["starter_no"]]] = True
        incomplete = self._db.arrays("queries/run/incomplete_races", model=model, from_date=from_date)["race_no"]
        is_incomplete = np.isin(race, incomplete)
        columns = self._columns | {"wins": self._columns["wins"] * ~is_incomplete}
        is_doubtful = np.zeros_like(is_predicted)
        is_doubtful[race[predictions["starter_no"][~predictions["is_verified"]]]] = model not in self._vouched
        starters = Starters(value=value, is_verified=~is_doubtful[race], is_incomplete=is_incomplete, **columns)
        return starters if is_predicted[race].all() else starters[is_predicted[race]]

    def reach_back(self, from_date: date) -> None:
        """Have the starters from this date on at hand. All models share them."""
        if from_date >= self._from_date:
            return
        self._from_date = from_date
        find_doubts(self._db, from_date, self._now)
        self._db.run("staging/staged_books", "staging/staged_starters", from_date=from_date, **TOLERANCES)
        columns = self._db.arrays("queries/run/starters")
        for name in ("place", "final_place"):
            columns[f"{name}_odds"] = np.array([columns.pop(f"{name}_low"), columns.pop(f"{name}_high")])
        prices = self._db.arrays("queries/run/earlier_prices", from_date=from_date, age_bands=list(AGE_BANDS))
        bands = np.full((4, prices["band"].max(initial=-1) + 1, len(columns["race"])), np.nan)
        bands[:, prices["band"], prices["starter_no"]] = [
            prices[name] for name in ("win_odds", "age", "place_low", "place_high")
        ]
        self._columns = columns | {"band_odds": bands[0], "band_age": bands[1], "band_place_odds": bands[2:]}
