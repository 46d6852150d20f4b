"""Races whose truth is known, and the product run on any inputs."""

import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from scipy.special import expit, logit

from calib.config.settings import Config
from calib.demo.project import import_folder
from calib.flows.run import run
from calib.numerics.core.races import Floats, Races
from calib.numerics.order.chances import place_probability

KEY = ["race_id", "horse_no"]
PUBLISHED = ("calibrated", "metrics", "verdicts", "returns", "models", "ensemble_weights")
Tables = dict[str, pd.DataFrame]


def calibrate(tables: Tables, also: tuple[str, ...] = (), **settings: object) -> Tables:
    """Run the product. By default, snapshots count up to post time and all models are vouched for."""
    vouched = {name: {"out_of_sample": True} for name in tables["predictions"].model.unique()}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for what, table in tables.items():
            table.to_parquet(folder / f"{what}.parquet", index=False)
        defaults = {"database": folder / "a.duckdb", "odds": {"minutes_before_post": 0}, "models": vouched}
        config = Config.model_validate(defaults | settings)
        import_folder(folder, config.database)
        assert not run(config).failed
        with duckdb.connect(config.database, read_only=True) as db:
            return {table: db.table(table).df() for table in PUBLISHED + also}


def priced(results: pd.DataFrame) -> tuple[pd.DataFrame, Races]:
    rows = results[results.groupby("race_id").win_odds.transform("count") > 1].dropna(subset="win_odds")
    rows = rows.sort_values(KEY)[[*KEY, "race_date", "post_time", "win_odds"]].reset_index(drop=True)
    return rows, Races(rows.race_id.factorize()[0])


def distorted(random: np.random.Generator, p: Floats, seed: int, *, noise: float) -> Floats:
    return expit((1.3, 0.75)[seed % 2] * logit(p) + 0.4 + (noise and noise * random.normal(size=len(p))))


def win_world(
    results: pd.DataFrame, seed: int, edge: float, *, late_money: bool = False
) -> tuple[Tables, pd.DataFrame]:
    """New winners on real odds, from the market's odds times a lognormal factor that a distorted model sees."""
    random = np.random.default_rng(seed)
    rows, races = priced(results)
    market = -np.log(rows.win_odds.to_numpy())
    secret = edge * random.normal(size=len(rows))
    p = np.exp(races.log_softmax(market + secret))
    rows["finish_pos"] = pd.Series(np.log(p) + random.gumbel(size=len(p))).groupby(rows.race_id).rank(ascending=False)
    value = distorted(random, p, seed, noise=0 if edge else 0.5)
    tables = {"predictions": rows[KEY].assign(model=f"seed {seed}", value=value)}
    if late_money:
        age = races.to_rows(np.exp(random.uniform(np.log(10), np.log(18 * 60), len(races))).round())
        tables["odds"] = rows[[*KEY, "win_odds"]].assign(observed_at=rows.post_time - pd.to_timedelta(age, unit="min"))
        final = 1 / np.exp(races.log_softmax(market + secret / 2)) / races.total(np.exp(market))
        rows["win_odds"] = np.maximum(final, 1)
    return tables | {"results": rows}, rows[KEY].assign(true_p=p, true_ev=p * rows.win_odds)


def shared_edge_world(results: pd.DataFrame, seed: int, edge: float) -> tuple[Tables, pd.DataFrame]:
    """The same with the factor in three parts, each seen by one model. One has a twin, and a fifth sees only noise."""
    random = np.random.default_rng(seed)
    rows, races = priced(results)
    market, parts = -np.log(rows.win_odds.to_numpy()), edge / np.sqrt(3) * random.normal(size=(4, len(rows)))
    p = np.exp(races.log_softmax(market + parts[:3].sum(axis=0)))
    rows["finish_pos"] = pd.Series(np.log(p) + random.gumbel(size=len(p))).groupby(rows.race_id).rank(ascending=False)
    seen = {"first": parts[0], "second": parts[1], "third": parts[2], "twin": parts[0], "useless": 2 * parts[3]}
    predictions = pd.concat(
        rows[KEY].assign(model=name, value=distorted(random, np.exp(races.log_softmax(market + part)), number, noise=0))
        for number, (name, part) in enumerate(seen.items())
    )
    return {"results": rows, "predictions": predictions}, rows[KEY].assign(true_ev=p * rows.win_odds)


def place_world(
    results: pd.DataFrame, seed: int, edge: float, *, is_early: bool = False
) -> tuple[Tables, pd.DataFrame]:
    """The same with a place pool, which alone knows who tends to run second or third.

    Its payouts lie within the final range. An early range, from 7 minutes out, is further off by a lognormal factor.
    """
    random = np.random.default_rng(seed)
    rows, races = priced(results[results.groupby("race_id").win_odds.transform("count") >= 8])
    market, (secret, stamina) = -np.log(rows.win_odds.to_numpy()), random.normal(size=(2, len(rows)))

    def chances(strength: Floats) -> tuple[Floats, Floats, Floats]:
        p, later = (np.exp(races.log_softmax(x)) for x in (strength, 0.75 * strength + 0.35 * stamina))
        return p, later, place_probability(np.array([p, later, later, 0 * p, 0 * p]), races, np.full(len(p), 3))

    p, later, p_place = chances(market + edge * secret)
    won = pd.Series(np.log(p) + random.gumbel(size=len(p))).groupby(rows.race_id).rank(ascending=False) == 1
    performance = pd.Series(np.log(later) + random.gumbel(size=len(p))).mask(won, np.inf)
    rows["finish_pos"] = performance.groupby(rows.race_id).rank(ascending=False)
    backed = chances(market)[2] ** 0.92
    price = np.maximum(0.8 * races.total(backed) / 3 / backed, 1.1)
    rows["place_payout"] = np.where(
        rows.finish_pos <= 3, 100 * (1 + (price - 1) * random.uniform(0.8, 1.2, len(p))), np.nan
    )
    shown = price * np.exp(is_early * 0.2 * random.normal(size=len(p)))
    odds = {"place_odds_low": np.maximum(0.2 + 0.8 * shown, 1), "place_odds_high": np.maximum(1.4 * shown - 0.4, 1)}
    value = distorted(random, p, seed, noise=0 if edge else 0.5)
    tables = {"predictions": rows[KEY].assign(model=f"seed {seed}", value=value)}
    if is_early:
        tables["odds"] = rows[[*KEY, "win_odds"]].assign(observed_at=rows.post_time - pd.Timedelta(minutes=7), **odds)
    return tables | {"results": rows if is_early else rows.assign(**odds)}, rows[KEY].assign(true_ev=p_place * price)
