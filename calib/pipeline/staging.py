"""The staged races, and the starters of each market and model as arrays."""

from collections import defaultdict
from dataclasses import replace
from datetime import date

import numpy as np

from calib.config.settings import Config
from calib.numerics.core.races import Flags, Integers
from calib.numerics.core.starters import Starters
from calib.numerics.exotics.boards import Exotics
from calib.numerics.forecasters.members import mean_probability, with_skipped_horses
from calib.numerics.thresholds import AGE_BANDS
from calib.pipeline.days import to_day
from calib.pipeline.staged_boards import stage_exotics
from calib.sources.cross_checks import TOLERANCES, doubt_time_zone, find_doubts, survey_races
from calib.warehouse.database import Database


class Staging:
    """The temporary tables of `sql/staging`, for one run."""

    def __init__(self, db: Database, config: Config, *, as_of: date | None = None) -> None:
        self.exotics: Exotics = {}
        self._db, self._config = db, config
        self._from_date = date.max
        self._now = config.now()
        survey_races(db)
        doubt_time_zone(db, config)
        times = {
            "now": self._now,
            "as_of": as_of or date.max,
            "minutes_before_post": config.odds.minutes_before_post,
        }
        db.run("macros/selections", "macros/bets", "staging/staged_races", **times, **TOLERANCES)

    def market_starters(self, market: str, from_date: date) -> Starters:
        """All of a market's races from `from_date`, with no model."""
        self.reach_back(from_date)
        return _only(self._rows, self._is_in(market) & (self._rows.day >= to_day(from_date)))

    def starters(self, model: str, from_date: date) -> dict[str, Starters]:
        """The races from `from_date` that the model predicted, by market. A market with none gives no rows."""
        self.reach_back(from_date)
        members = self._config.ensembles.get(model)
        rows = self._with_members(members, from_date) if members else self._with_predictions(model, from_date)
        is_predicted = self._in_any(~np.isnan(rows.value))
        return defaultdict(
            lambda: rows[:0], {market: _only(rows, is_predicted & self._is_in(market)) for market in self._markets}
        )

    def reach_back(self, from_date: date) -> None:
        """Have the starters from this date on at hand. All models share them."""
        if from_date >= self._from_date:
            return
        self._from_date = from_date
        find_doubts(self._db, from_date, self._now)
        steps = "staging/staged_books", "staging/staged_prices", "staging/staged_starters"
        self._db.run(*steps, from_date=from_date, **TOLERANCES)
        columns = self._db.arrays("queries/run/starters")
        for name in ("place", "final_place"):
            columns[f"{name}_odds"] = np.array([columns.pop(f"{name}_low"), columns.pop(f"{name}_high")])
        prices = self._db.arrays("queries/run/earlier_prices", from_date=from_date, age_bands=list(AGE_BANDS))
        bands = np.full((4, prices["band"].max(initial=-1) + 1, len(columns["race"])), np.nan)
        bands[:, prices["band"], prices["starter_no"]] = [
            prices[name] for name in ("win_odds", "age", "place_low", "place_high")
        ]
        never = np.zeros(len(columns["race"]), dtype=bool)
        nobody = np.empty((0, len(never)))
        self._rows = Starters(
            **columns,
            **dict.fromkeys(("is_verified", "is_incomplete", "members_look_odd"), never),
            members=nobody,
            member_logits=nobody,
            member_slopes=nobody,
            band_odds=bands[0],
            band_age=bands[1],
            band_place_odds=bands[2:],
            value=np.full(len(never), np.nan),
            members_changed_on=never.astype(np.int64),
        )
        self.exotics = stage_exotics(self._db, self._config, from_date)
        self._db.run("maintenance/drop_prices")
        self._incomplete = self._db.rows("queries/run/incomplete_races", from_date=from_date)
        markets = self._db.rows("queries/run/race_markets", from_date=from_date)
        self._markets = {row["market"]: np.isin(self._rows.race, row["race_nos"]) for row in markets}

    def _with_predictions(self, model: str, from_date: date) -> Starters:
        given, rows = self._db.arrays("queries/run/predictions", model=model, from_date=from_date), self._rows
        value = rows.value.copy()
        value[given["starter_no"]] = given["value"]
        incomplete = [race for row in self._incomplete if row["model"] in (model, None) for race in row["race_nos"]]
        is_incomplete = np.isin(rows.race, incomplete)
        is_verified = ~self._in_any(given["starter_no"][~given["is_verified"]]) | (model in self._config.vouched_for())
        return replace(
            rows, value=value, is_verified=is_verified, is_incomplete=is_incomplete, wins=rows.wins * ~is_incomplete
        )

    def _with_members(self, members: list[str], from_date: date) -> Starters:
        given, rows = self._db.arrays("queries/run/members", members=members, from_date=from_date), self._rows
        values = np.full((3, len(members), len(rows)), np.nan)
        values[:, given["member_no"], given["starter_no"]] = [given[name] for name in ("p", "logit", "slope")]
        p = with_skipped_horses(values[0], rows.races)
        changed_on = rows.members_changed_on.copy()
        np.maximum.at(changed_on, given["starter_no"], given["version"])
        return replace(
            rows,
            value=mean_probability(p),
            members=p,
            member_logits=values[1],
            member_slopes=values[2],
            members_changed_on=changed_on,
            members_look_odd=self._in_any(given["starter_no"][given["looks_odd"]]),
            is_verified=~self._in_any(given["starter_no"][~given["is_verified"]]),
        )

    def _is_in(self, market: str) -> Flags:
        return self._markets.get(market, np.zeros(len(self._rows), dtype=bool))

    def _in_any(self, starters: Flags | Integers) -> Flags:
        """All rows of the races that these starters run in."""
        race = self._rows.race
        is_marked = np.zeros(race.max(initial=0) + 1, dtype=bool)
        is_marked[race[starters]] = True
        return is_marked[race]


def _only(rows: Starters, is_kept: Flags) -> Starters:
    return rows if is_kept.all() else rows[is_kept]  # The usual case needs no copy.
