"""The finishing order on real races, and the exotic pools on boards whose truth is known."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pandas as pd

from benchmarks.simulation import KEY, Tables, calibrate, distorted, priced
from calib.demo.boards import make_boards, make_payouts, selection_chances
from calib.numerics.core.bet_types import EXOTICS
from calib.numerics.order.chances import Orders, powers

BET_KEY = ["race_id", "bet_type", "selection"]
BETTING = {"bankroll": 1e9, "unit": 1, "max_daily_share": 1}


def order(data: Tables, _: Path) -> Iterator[dict]:
    """Trifecta log loss against Harville's on the win odds, and the half-decade that is furthest off."""
    tables = {what: data[what] for what in ("results", "predictions")}
    out = calibrate(tables, also=("finishing_orders", "bet_reliability"), betting={"types": list(EXOTICS)})
    rows = data["results"].dropna(subset="win_odds").eval("p = 1 / win_odds")
    rows["p"] /= rows.groupby("race_id").p.transform("sum")
    placed = rows[rows.finish_pos <= 3].drop_duplicates(["race_id", "finish_pos"], keep=False)
    p = placed.pivot(index="race_id", columns="finish_pos", values="p").dropna()
    harville = -np.log(p[1] * p[2] / (1 - p[1]) * p[3] / (1 - p[1] - p[2]))
    horses = placed.pivot(index="race_id", columns="finish_pos", values="horse_no").dropna().astype(int)
    for model, orders in out["finishing_orders"].groupby("model"):
        has_ev = orders.race_id.isin(out["calibrated"].query("model == @model and ev > 0").race_id)
        orders = orders[has_ev & orders.race_id.isin(p.index)]
        own = np.mean([_loss(race, horses.loc[race.race_id]) for race in orders.itertuples()])
        bins = out["bet_reliability"].query("model == @model").eval("expected = count * mean_pred")
        beyond = ((bins.actual_rate / bins.mean_pred - 1).abs() - 0.05) * np.sqrt(bins.expected)
        worst = bins.loc[beyond.idxmax()]
        yield {"model": model, "log_loss": own, "below_harville": harville[orders.race_id].mean() - own} | {
            "worst_bin": f"{worst.bet_type} under {worst.bin_high:.0e}",
            "hits": worst["count"] * worst.actual_rate,
            "expected": worst.expected,
            "standard_errors_beyond_5%": beyond.max(),
        }


def _loss(race: Any, podium: pd.Series) -> float:
    strengths = np.array([race.for_first, race.for_second, race.for_third, race.tie_second, race.tie_third])
    return -np.log(Orders(strengths[:, None]).of_three[0][tuple(np.searchsorted(race.horses, podium))])


def board_world(
    results: pd.DataFrame, seed: int, edge: float, *, is_early: bool = False, n_models: int = 1
) -> tuple[Tables, pd.DataFrame]:
    """New finishing orders on real win odds. The exotic pools alone know a little more, and who runs second or third.

    With `is_early`, every pool also has a price from ten minutes out, whose noise does not last.
    """
    random = np.random.default_rng(seed)
    rows, races = priced(results)
    secret, gossip, stamina = random.normal(size=(3, len(rows))) * np.array([[edge], [0.15], [0.25]])
    market = 1 / rows.win_odds.to_numpy()

    def strengths(known: np.ndarray) -> np.ndarray:
        own = powers(market * np.exp(known), races, 0.8, 0.7)
        own[1:3] *= np.exp(stamina) / races.total(own[1:3] * np.exp(stamina))
        return own

    truth, crowd = strengths(gossip + secret), strengths(gossip)
    rows["finish_pos"] = np.nan
    for position, strength in enumerate(truth[:3], start=1):
        performance = pd.Series(np.log(strength) + random.gumbel(size=len(rows))).where(rows.finish_pos.isna())
        rows.loc[performance.groupby(rows.race_id).idxmax(), "finish_pos"] = position
    seen = np.exp(races.log_softmax(np.log(market) + secret))
    predictions = pd.concat(
        rows[KEY].assign(model=f"model {number}", value=distorted(random, seen, number, noise=0 if edge else 0.5))
        for number in range(n_models)
    )
    tables, early = {"results": rows.assign(status="finished"), "predictions": predictions}, pd.Timedelta(minutes=10)
    times = rows.groupby("race_id").post_time.first() - early
    if is_early:
        shown = (rows.win_odds * np.exp(0.05 * random.normal(size=len(rows)))).clip(lower=1)
        tables["odds"] = rows[KEY].assign(win_odds=shown, observed_at=rows.post_time - early)
    boards, payouts, truths = [], [], []
    for name in EXOTICS:
        backed = selection_chances(rows, crowd, name)
        boards.append(final := make_boards(backed, random))
        payouts.append(make_payouts(rows, final))
        paid = final.odds if name != "wide" else (final.odds + final.odds_high) / 2
        truths.append(final[BET_KEY].assign(true_ev=selection_chances(rows, truth, name).p * paid))
        if is_early:
            at = times.reindex(backed.race_id.cat.categories).to_numpy()[backed.race_id.cat.codes]
            boards.append(make_boards(backed, random).assign(observed_at=at))
    return tables | {"boards": _stacked(boards), "payouts": pd.concat(payouts)}, _stacked(truths)


def _stacked(frames: list[pd.DataFrame]) -> pd.DataFrame:
    """Keeps the texts as categories, which take a tenth of the memory."""
    shared = {
        name: pd.CategoricalDtype(sorted({text for frame in frames for text in frame[name].cat.categories}))
        for name in BET_KEY
    }
    return pd.concat([frame.astype(shared) for frame in frames], ignore_index=True)


def last_races(results: pd.DataFrame, n_races: int, skipped: int = 0) -> pd.DataFrame:
    ids = results.sort_values("race_date").race_id.unique()
    return results[results.race_id.isin(ids[len(ids) - n_races - skipped : len(ids) - skipped])]


def no_edge_boards(data: Tables, _: Path) -> Iterator[dict]:
    """Each race's best three selections of each type, in four histories with five useless models each."""
    for seed in range(4):
        tables, truth = board_world(
            last_races(data["results"], 1500, 1500 * seed), seed, 0, is_early=seed > 1, n_models=5
        )
        out = calibrate(tables, also=("exotic_bets",), betting=BETTING)
        bets = out["exotic_bets"]  # noqa: F841
        staked = {*out["calibrated"].query("stake > 0").model, *out["exotic_bets"].query("stake > 0").model}
        query = """
            select bet_type, avg(ev) as promised, avg(true_ev) as truth, avg(returned) as returned
            from (
                from bets where model = 'model 0'
                qualify row_number() over (partition by race_id, bet_type order by ev desc) <= 3
            ) join truth using (race_id, bet_type, selection) group by 1 order by 1
        """
        for row in duckdb.sql(query).df().to_dict("records"):
            yield {"seed": seed, "prices": "earlier" if seed > 1 else "final", "models_staked": len(staked)} | row


def planted_boards(data: Tables, _: Path) -> Iterator[dict]:
    """An edge of σ 0.35 that no pool knows. Growth is the log of the bankroll, with and without the boards."""
    for seed, is_early in enumerate((False, True)):
        tables, truth = board_world(
            last_races(data["results"], 4000 if is_early else 7000), seed, 0.35, is_early=is_early
        )
        out = calibrate(tables, also=("exotic_bets", "ticket_history"), betting=BETTING)
        win_only = calibrate(
            {what: rows for what, rows in tables.items() if what not in ("boards", "payouts")},
            also=("ticket_history",),
            betting=BETTING,
        )
        bets = out["exotic_bets"]  # noqa: F841
        query = """
            select bet_type, count(*) filter (ev > 1) as bets,
                sum(true_ev - 1) filter (ev > 1) / sum(greatest(true_ev - 1, 0)) as share_of_profit,
                avg(ev - true_ev) filter (ev > 1) as ev_less_truth,
                count(*) filter (stake > 0) as stakes,
                sum(stake * ev) / sum(stake) as staked_promise, sum(stake * true_ev) / sum(stake) as staked_truth
            from truth left join bets using (race_id, bet_type, selection) group by 1 order by 1
        """
        growth = {"growth": _growth(out["ticket_history"]), "of_win_bets_alone": _growth(win_only["ticket_history"])}
        for row in duckdb.sql(query).df().to_dict("records"):
            yield {"prices": "earlier" if is_early else "final"} | row | growth


def _growth(tickets: pd.DataFrame) -> float:
    profit = (tickets.amount * (tickets.returned - 1)).groupby(tickets.race_id).sum() / BETTING["bankroll"]
    return float(np.log1p(profit).sum())
