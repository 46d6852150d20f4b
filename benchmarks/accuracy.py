"""How well the numbers come true, on a data folder: python -m benchmarks.accuracy DATA_DIR [STUDY ...]

docs/accuracy.md names the study behind each figure. The default is `figures`.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from scipy.special import expit, logit

from benchmarks import baseline as textbook
from benchmarks import combined, edges, exotics, short_histories
from benchmarks.simulation import KEY, Tables, calibrate


def log_loss(rows: pd.DataFrame, p: pd.Series) -> float:
    p = p.clip(1e-6, 1 - 1e-6)
    return float(-np.log(p.where(rows.won.astype(bool), 1 - p)).mean())


def top_rows(rows: pd.DataFrame) -> dict:
    """The top 5% by ev. The standard error is the one that the promise implies."""
    top = rows[rows.ev >= rows.ev.quantile(0.95)].dropna(subset="win_return")
    error = np.sqrt((top.ev * top.win_odds - top.ev**2).sum()) / len(top)
    return {"top_promised": top.ev.mean(), "top_returned": top.win_return.mean(), "standard_error": error}


def figures(data: Tables, _: Path) -> Iterator[dict]:
    out = calibrate(data)
    overall = out["metrics"].query("segment == 'all'").set_index(["model", "probability"])
    for model, rows in out["calibrated"].dropna(subset="p_win").groupby("model"):
        normalised = rows.p_raw / rows.groupby("race_id").p_raw.transform("sum")
        ranks = rows.groupby("race_id")[["p_raw", "p_win"]].rank()
        yield {
            "model": model,
            "p_win_less_normalised": log_loss(rows, rows.p_win) - log_loss(rows, normalised),
            "worst_race_sum": f"{(rows.groupby('race_id').p_win.sum() - 1).abs().max():.0e}",
            "tied_or_swapped": (ranks.p_raw != ranks.p_win).sum(),
            "blend_less_market": overall.log_loss[model, "p_blend"] - overall.log_loss[model, "p_market"],
            "place_ece": overall.ece.get((model, "p_place")),
        } | top_rows(rows)


def bets(data: Tables, _: Path) -> Iterator[dict]:
    shown = ["model", "ev_column", "bets", "promised", "returned", "returned_low", "returned_high"]
    yield from calibrate(data)["returns"].query("threshold == 1")[shown].to_dict("records")


def baseline(data: Tables, folder: Path) -> Iterator[dict]:
    with tempfile.TemporaryDirectory() as scratch:
        textbook.main(str(folder), f"{scratch}/b.duckdb")
        with duckdb.connect(f"{scratch}/b.duckdb") as db:
            theirs = db.table("calibrated").select("model", *KEY, "p_platt", "p_isotonic").df()
    for model, rows in calibrate(data)["calibrated"].dropna(subset="p_win").merge(theirs).groupby("model"):
        yield {"model": model} | {p: log_loss(rows, rows[p]) for p in ("p_raw", "p_platt", "p_isotonic", "p_win")}


def slices(data: Tables, _: Path) -> Iterator[dict]:
    """Races with pre-race prices: all of them, then 600 at a time."""
    races = (
        data["results"][data["results"].race_id.isin(data["odds"].race_id)].sort_values("race_date").race_id.unique()
    )
    predictions = data["predictions"]
    parts = {"all": races} | {f"from {at:05}": races[at : at + 600] for at in range(0, len(races) - 600, 600)}
    models = pd.concat(predictions[predictions.race_id.isin(ids)].assign(model=name) for name, ids in parts.items())
    for model, rows in calibrate(data | {"predictions": models})["calibrated"].groupby("model"):
        yield {"slice": model} | top_rows(rows)


def leak(data: Tables, _: Path) -> Iterator[dict]:
    """The first two years of `overfit`, with the winners' log odds raised by 2."""
    rows = data["predictions"].query("model == 'overfit'").merge(data["results"])
    until = (pd.Timestamp(rows.race_date.min()) + pd.DateOffset(years=2)).date()
    value = expit(logit(rows.value) + 2 * ((rows.race_date <= until) & (rows.finish_pos == 1)))
    models = pd.concat(rows[KEY].assign(model=name, value=value) for name in ("declared", "undeclared"))
    out = calibrate(data | {"predictions": models}, models={"declared": {"trained_until": until}})
    for model, scored in out["calibrated"].groupby("model"):
        is_leaked = scored.race_date.dt.date <= until
        later = scored[~is_leaked].dropna(subset="p_win")
        losses = {p: log_loss(later, later[p]) for p in ("p_raw", "p_win")}
        yield {"model": model, "leaked_rows_with_ev": scored.ev[is_leaked].count()} | losses


def shapes(data: Tables, _: Path) -> Iterator[dict]:
    """`form` and `with_odds` as people export them: only their best picks, or reversed."""
    whole = data["predictions"].query("model in ('form', 'with_odds')")
    rank = whole.groupby(["model", "race_id"]).value.rank(ascending=False, method="first")
    exports = {
        "best pick": whole[rank == 1],
        "best three": whole[rank <= 3],
        "above 0.15": whole[whole.value > 0.15],
        "1 - p": whole.assign(value=1 - whole.value),
        "ranks": whole.assign(kind="score", value=rank),
    }
    predictions = pd.concat(rows.assign(model=rows.model + f", {name}") for name, rows in exports.items())
    for has_odds in (True, False):
        results = data["results"] if has_odds else data["results"].drop(columns="win_odds")
        out = calibrate({"results": results, "predictions": predictions})
        for model, rows in out["calibrated"].groupby("model"):
            scored, state = rows.dropna(subset="p_win"), out["models"].set_index("model").loc[model]
            facts = {
                "odds": has_odds,
                "model": model,
                "with_p_win": len(scored) / len(rows),
                "reversed": state.is_reversed,
            }
            losses = {p: log_loss(scored, scored[p]) for p in ("p_raw", "p_win")}
            yield facts | losses | {"change": state.change}


STUDIES = {
    study.__name__: study
    for study in (
        *(figures, bets, baseline, slices, leak, shapes, short_histories.cold_start, short_histories.splice),
        *(combined.ensemble, combined.planted_ensemble, combined.markets),
        *(exotics.order, exotics.no_edge_boards, exotics.planted_boards),
        *(edges.planted, edges.no_edge, edges.in_sample, edges.planted_place, edges.real_place, edges.late_moves),
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("studies", nargs="*", default=["figures"])
    arguments = parser.parse_args()
    inputs = {path.stem: pd.read_parquet(path) for path in arguments.folder.glob("*.parquet")}
    for study in arguments.studies:
        print(pd.DataFrame(STUDIES[study](inputs, arguments.folder)).round(5).to_string(index=False), end="\n\n")
