"""Several models in one ensemble, and several markets in one database."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.simulation import KEY, Tables, calibrate, shared_edge_world

SEEDS = range(4)


def ensemble(data: Tables, _: Path) -> Iterator[dict]:
    """The models that see no odds together, and all of them, on the races where every one has a `p_win`."""
    names = sorted(data["predictions"].model.unique())
    out = calibrate(data, ensembles={"no odds": [name for name in names if name != "with_odds"], "all": names})
    losses = -np.log(out["calibrated"].query("won == True").groupby(["race_id", "model"]).p_win.mean().unstack())
    verdicts = out["verdicts"].set_index("model")
    for model, loss in losses.dropna().mean().sort_values().items():
        yield {"model": model, "winner_log_loss": loss} | verdicts.loc[model, ["verdict", "gain", "bets"]].to_dict()


def planted_ensemble(data: Tables, _: Path) -> Iterator[dict]:
    """An edge of σ 0.35 split evenly among three models, beside a useless one and a twin."""
    for seed in SEEDS:
        tables, truth = shared_edge_world(data["results"], seed, edge=0.35)
        out = calibrate(tables, ensembles={"all": sorted(tables["predictions"].model.unique())})
        rows = out["calibrated"].query("model == 'all'").merge(truth)
        bets, weights = rows[rows.ev > 1], out["ensemble_weights"].groupby("member").weight_beside_odds.last()
        yield {
            "seed": seed,
            "share_of_profit": (bets.true_ev - 1).sum() / (rows.true_ev - 1).clip(lower=0).sum(),
            "ev_less_truth": (bets.ev - bets.true_ev).mean(),
        } | weights.to_dict()


def markets(data: Tables, folder: Path) -> Iterator[dict]:
    """`form` beside a blurred copy of NAR's odds under the same name: the widest gap from each market by itself."""
    local = pd.read_parquet(folder.parent / "nar" / "results.parquet")
    blurred = 0.8 / local.win_odds * np.exp(0.5 * np.random.default_rng(0).normal(size=len(local)))
    alone = {
        "jra": {"results": data["results"], "predictions": data["predictions"].query("model == 'form'")},
        "nar": {"results": local, "predictions": local[KEY].assign(model="form", kind="win", value=blurred.clip(0, 1))},
    }
    both = {what: pd.concat(tables[what] for tables in alone.values()) for what in ("results", "predictions")}
    together, shown = calibrate(both)["calibrated"].set_index(KEY), ["p_win", "p_blend", "ev", "ev_low", "p_place"]
    for market, tables in alone.items():
        own, shared = calibrate(tables)["calibrated"].set_index(KEY)[shown], together.query("market == @market")[shown]
        gaps = (own.fillna(-1) - shared.fillna(-1)).abs().max(skipna=False)
        yield {"market": market, "rows": len(own), "mean_ev": own.ev.mean(), "widest_gap": f"{gaps.max():.0e}"}
