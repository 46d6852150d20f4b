"""Models that have only just begun, or have just been replaced."""

from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.simulation import KEY, Tables, calibrate

N_STARTS = 20
WEEKS_AFTER_SPLICE = 7


def _dated(data: Tables) -> pd.DataFrame:
    rows = data["predictions"].merge(data["results"][[*KEY, "race_date"]])
    return rows.assign(race_date=pd.to_datetime(rows.race_date))


def _divergence(rows: pd.DataFrame) -> float:
    """Kullback-Leibler, a race, of `p_win` from `p_win_known`."""
    return float((rows.p_win_known * np.log(rows.p_win_known / rows.p_win)).sum() / rows.race_id.nunique())


def cold_start(data: Tables, _: Path) -> Iterator[dict]:
    """A new user from each of 20 days, with no earlier race at all, against the same model calibrated on years."""
    rows, known = _dated(data), calibrate(data)["calibrated"][["model", *KEY, "p_win"]]
    days = np.sort(rows.race_date.unique())
    starts = np.random.default_rng(0).choice(np.arange(len(days) * 3 // 8, len(days) - 4), N_STARTS, replace=False)
    # Each start is a market of its own, so it learns nothing from the others.
    parts: dict[str, list[pd.DataFrame]] = {"results": [], "predictions": []}
    for start in starts:
        for what, table in (("results", data["results"]), ("predictions", rows)):
            part = table[pd.to_datetime(table.race_date).isin(days[start : start + 4])]
            parts[what].append(part.assign(race_id=f"{start} " + part.race_id, market=f"from {start}"))
    results = pd.concat(parts["results"]).drop(columns="venue")
    out = calibrate({"results": results, "predictions": pd.concat(parts["predictions"])[data["predictions"].columns]})
    new = out["calibrated"].assign(race_id=lambda new: new.race_id.str.split().str[1])
    new = new[new.race_date > new.groupby("market").race_date.transform("min")].merge(
        known, on=["model", *KEY], suffixes=("", "_known")
    )
    for model, own in new.groupby("model"):
        by_start = [_divergence(part) for _, part in own.groupby("market")]
        normalised = own.assign(p_win=own.p_raw / own.groupby(["market", "race_id"]).p_raw.transform("sum"))
        yield {
            "model": model,
            "rows_without_p_win": own.p_win.isna().sum(),
            "divergence": np.mean(by_start),
            "worst_start": max(by_start),
            "only_normalised": np.mean([_divergence(part) for _, part in normalised.groupby("market")]),
        }


def splice(data: Tables, _: Path) -> Iterator[dict]:
    """One model replaced by another under the same name, with and without prices from the night before."""
    rows = _dated(data).query("kind == 'win'")
    days = rows.drop_duplicates("race_id").race_date.sort_values()
    switch = days.iloc[len(days) // 2]
    rows = rows[rows.race_date < switch + pd.Timedelta(weeks=WEEKS_AFTER_SPLICE)]
    starts = {"a year": switch - pd.DateOffset(years=1), "300 races": days[days < switch].iloc[-300]}
    spliced = pd.concat(
        rows[(rows.race_date >= start) & (rows.model == np.where(rows.race_date < switch, old, new))].assign(
            model=f"{history}, {old}, {new}"
        )
        for history, start in starts.items()
        for old, new in permutations(rows.model.unique(), 2)
    ).drop(columns="race_date")
    results = data["results"][data["results"].race_id.isin(spliced.race_id)]
    for has_prices in (False, True):
        prices = {"odds": _overnight(results[pd.to_datetime(results.race_date) >= switch])} if has_prices else {}
        out = calibrate({"results": results, "predictions": spliced} | prices)["calibrated"]
        for name, own in out[out.race_date >= switch].groupby("model"):
            normalised = own.p_raw / own.groupby("race_id").p_raw.transform("sum")
            winners = own.assign(excess=np.log(normalised / own.p_win))[own.won.astype(bool)]
            weeks = winners.groupby((winners.race_date - switch).dt.days // 7).excess.agg(["mean", "sem"])
            yield {
                "prices": has_prices,
                "history, old, new": name,
                "blank_days": own[own.p_win.isna()].race_date.nunique(),
                "loss_less_normalised": winners.excess.mean(),
                "first_week": weeks["mean"].iloc[0],
                "worst_week_in_standard_errors": (weeks["mean"] / weeks["sem"].clip(lower=1e-9)).max(),
            }


def _overnight(results: pd.DataFrame) -> pd.DataFrame:
    """The final odds, flattened and blurred as real prices twelve hours out are."""
    rows = results.dropna(subset="win_odds")
    weight = rows.win_odds**-0.85 * np.exp(0.4 * np.random.default_rng(0).normal(size=len(rows)))
    odds = (0.8 * weight.groupby(rows.race_id).transform("sum") / weight).clip(lower=1).round(1)
    return rows[KEY].assign(win_odds=odds, observed_at=pd.to_datetime(rows.race_date) - pd.Timedelta(hours=1))
