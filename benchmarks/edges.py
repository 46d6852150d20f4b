"""Studies of edges, real and false, for `benchmarks.accuracy`."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from benchmarks.simulation import KEY, Tables, calibrate, place_world, win_world
from calib.config.settings import Betting
from calib.numerics.bets.kelly import exclusive_stakes
from calib.numerics.core.races import Races
from calib.numerics.market.late_money import lasting_share

SEEDS = range(6)


def against_truth(rows: pd.DataFrame, ev: str) -> dict:
    chosen = rows[rows[ev] > 1]
    return {
        "share_of_profit": (chosen.true_ev - 1).sum() / max((rows.true_ev - 1).clip(0).sum(), 1),
        "ev_less_truth": (chosen[ev] - chosen.true_ev).mean(),
        "interval_covers": rows.true_ev.between(rows[f"{ev}_low"], rows[f"{ev}_high"])[rows[ev].notna()].mean(),
    }


def share_of_growth(rows: pd.DataFrame) -> float:
    """Expected log growth, against the same Kelly fraction on the truth with each day scaled to the same limit."""
    rows, betting = rows.sort_values(KEY), Betting()
    races, p, ev = Races(rows.race_id.factorize()[0]), rows.true_p.to_numpy(), rows.true_ev.to_numpy()
    ideal = betting.kelly_fraction * exclusive_stakes(p * (ev > 1), ev, races)
    wanted = pd.Series(ideal).groupby(rows.race_date.to_numpy()).transform("sum")
    ideal *= (betting.max_daily_share / wanted).clip(upper=1).to_numpy()

    def growth(stake: np.ndarray) -> float:
        return float(p @ np.log(1 - races.total(stake) + stake * ev / p))

    return growth(rows.stake.fillna(0).to_numpy()) / growth(ideal)


def planted(data: Tables, _: Path) -> Iterator[dict]:
    for edge, late_money in ((0.3, False), (0.45, True)):
        for seed in SEEDS:
            tables, truth = win_world(data["results"], seed, edge, late_money=late_money)
            out = calibrate(tables)
            rows = out["calibrated"].merge(truth)
            facts = {
                "prices": "earlier" if late_money else "final",
                "seed": seed,
                "verdict": out["verdicts"].verdict[0],
            }
            yield facts | against_truth(rows, "ev") | {"share_of_growth": share_of_growth(rows)}


def no_edge(data: Tables, _: Path) -> Iterator[dict]:
    """100 histories of 1,500 races, side by side under their own race ids."""
    results = data["results"][data["results"].race_id.isin(data["results"].race_id.unique()[:1500])]
    worlds = [win_world(results.assign(race_id=f"s{seed}:" + results.race_id), seed, 0)[0] for seed in range(100)]
    out = calibrate({what: pd.concat(world[what] for world in worlds) for what in worlds[0]})
    staked = out["calibrated"].query("stake > 0").model.nunique()
    yield {"adds_to_odds": out["verdicts"].adds_to_odds.sum(), "ever_staked": staked} | dict(
        out["verdicts"].verdict.value_counts()
    )


def top_places(rows: pd.DataFrame) -> dict:
    rows = rows.dropna(subset=["ev_place", "place_return"])
    top = rows[rows.ev_place >= rows.ev_place.quantile(0.9)]
    figures = {
        "top_promised": top.ev_place.mean(),
        "top_returned": top.place_return.mean(),
        "error": top.place_return.sem(),
    }
    return {"races": rows.race_id.nunique(), "place_stakes": (rows.stake_place > 0).sum()} | figures


def planted_place(data: Tables, _: Path) -> Iterator[dict]:
    results = data["results"][data["results"].race_id.isin(data["results"].race_id.unique()[:10_200])]
    for edge in (0, 0.35):
        for is_early in (False, True):
            for seed in SEEDS[:3]:
                tables, truth = place_world(results, seed, edge, is_early=is_early)
                rows = calibrate(tables)["calibrated"].merge(truth)
                facts = {"edge": edge, "prices": "earlier" if is_early else "final", "seed": seed}
                yield facts | top_places(rows) | against_truth(rows, "ev_place")


def real_place(data: Tables, _: Path) -> Iterator[dict]:
    """The folder's own models, and on all of its races one with no edge: the earliest odds, with noise."""
    first = data["odds"].sort_values("observed_at").drop_duplicates(KEY)
    noise = 0.4 * np.random.default_rng(0).normal(size=len(first))
    noisy = first[KEY].assign(model="noisy odds", kind="win", value=expit(logit(0.79 / first.win_odds) + noise))
    for minutes in (5, 60):
        out = calibrate(
            data | {"predictions": pd.concat([data["predictions"], noisy])}, odds={"minutes_before_post": minutes}
        )
        for model, rows in out["calibrated"].groupby("model"):
            yield {"minutes_before_post": minutes, "model": model} | top_places(rows)


def late_moves(data: Tables, _: Path) -> Iterator[dict]:
    """How much of a model's disagreement with an earlier price is left against the final one, by least squares.

    Both are taken beyond the earlier price itself, within the race. The error treats each race as one observation.
    """
    finals = data["results"][[*KEY, "post_time", "win_odds"]].rename(columns={"win_odds": "final"})
    rows = data["odds"].merge(finals).merge(data["predictions"]).dropna(subset=["win_odds", "final"])
    rows["age"] = (rows.post_time - rows.observed_at).dt.total_seconds() / 60
    for (model, ages), own in rows.groupby(["model", pd.cut(rows.age, [0, 15, 240, 1440])], observed=True):
        logs = np.log(pd.DataFrame({"model": own.value, "seen": 1 / own.win_odds, "move": own.win_odds / own.final}))
        logs -= logs.groupby([own.race_id, own.observed_at]).transform("mean")
        gap, move = (
            logs[name] - logs.seen * (logs[name] @ logs.seen) / (logs.seen @ logs.seen) for name in ("model", "move")
        )
        taken = (gap @ move) / (gap @ gap)
        error = np.sqrt(((gap * (move - taken * gap)).groupby(own.race_id).sum() ** 2).sum()) / (gap @ gap)
        yield {
            "model": model,
            "minutes": ages,
            "races": own.race_id.nunique(),
            "left": 1 - taken,
            "error": error,
            "default": lasting_share(own.age).mean(),
        }


def in_sample(data: Tables, _: Path) -> Iterator[dict]:
    """Leaks that nobody vouches for: LightGBM on its own training years and one more, and a slight nudge to winners."""
    import lightgbm

    rows = data["results"].dropna(subset="win_odds").merge(data["predictions"].query("model == 'form'"))
    year = pd.to_datetime(rows.race_date).dt.year
    rows, is_training = rows[year > year.max() - 4], year[year > year.max() - 4] < year.max()
    won = (rows.finish_pos == 1).astype(float)
    features = rows[["win_odds", "value", "horse_no", "distance_m"]].assign(
        day=pd.to_datetime(rows.race_date).dt.dayofyear
    )
    values = {}
    for leaves in (15, 63):
        training = lightgbm.Dataset(features[is_training], won[is_training])
        trees = lightgbm.train({"objective": "binary", "verbose": -1, "num_leaves": leaves}, training)
        values[f"lightgbm, {leaves} leaves"] = trees.predict(features)
    hint = 0.17 * won + np.random.default_rng(0).normal(size=len(rows))
    values["mild"] = expit(logit(0.79 / rows.win_odds) + 0.17 * hint)
    predictions = pd.concat(rows[KEY].assign(model=name, value=value) for name, value in values.items())
    for label, results in (("training years", rows[is_training]), ("and one more", rows)):
        inputs = {"results": data["results"][data["results"].race_id.isin(results.race_id)], "predictions": predictions}
        out = calibrate(inputs, models={})
        for row in out["verdicts"].itertuples():
            own = out["calibrated"][out["calibrated"].model == row.model]
            yield {
                "races": label,
                "model": row.model,
                "verdict": row.verdict,
                "gain": row.gain,
                "with_ev": own.ev.notna().mean(),
                "stakes": (own.stake > 0).sum(),
            }
