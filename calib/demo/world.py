"""Seeded races that look like JRA's, with models whose faults are known."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from calib.demo.boards import make_boards, make_payouts, selection_chances
from calib.numerics.core.races import Floats, Races
from calib.numerics.order.chances import place_probability, powers

VENUES = {"05": "tokyo", "06": "nakayama", "09": "hanshin"}
RACES_A_DAY = 12 * len(VENUES)
FIELD_SIZES = {7: 0.02, 8: 0.04, 10: 0.09, 12: 0.14, 14: 0.19, 15: 0.12, 16: 0.32, 18: 0.08}
PAYBACK = 0.8
SNAPSHOT_MINUTES = (10, 600, 1800)  # Before post.
NAME_PARTS = ("Amber", "Brisk", "Cedar", "Dawn", "Ember", "Frost"), ("Arrow", "Comet", "Echo", "Gale", "Spirit")


@dataclass(frozen=True)
class World:
    """Three tables in the import layout. `results.true_p` is each starter's real chance."""

    results: pd.DataFrame
    predictions: pd.DataFrame
    odds: pd.DataFrame


def make_world(n_races: int = 6000, *, seed: int = 0, now: datetime, edge: float = 0.5) -> World:
    """`n_races` settled races on the weekends before `now`, and a card on the day after it.

    `edge` is the standard deviation, in log probability, of what only the model `sharp` knows. Late money takes
    a quarter of it.
    """
    random = np.random.default_rng(seed)
    rows = _cards(random, n_races, now.date())
    n = len(rows)
    is_upcoming = (rows.race >= n_races).to_numpy()
    scratched = random.random(n) < 0.004
    declared = Races(rows.race.to_numpy())
    rows["places"] = declared.to_rows(np.where(declared.sizes >= 8, 3, 2))
    rows["status"] = np.select([scratched, is_upcoming], ["scratched", "entered"], "finished")

    starters = rows[~scratched].copy()
    races = Races(starters.race.to_numpy())
    form, gossip, secret = random.normal(size=(3, len(starters))) * np.array([[1.1], [0.6], [edge]])

    def chances(strength: Floats) -> Floats:
        return np.exp(races.log_softmax(strength))

    starters["true_p"] = chances(form + gossip + secret)
    crowd = 0.95 * (form + gossip)  # Flatter than the truth: the favourite-longshot bias.
    _run_races(random, starters, races, chances(crowd + secret / 4))
    outcome = ["finish_pos", "win_odds", "win_payout", "place_payout"]
    starters.loc[starters.race >= n_races, outcome] = np.nan

    sound = logit(chances(0.92 * form))
    values = {
        "overconfident": chances(1.45 * form),
        "underconfident": chances(0.6 * form),
        "distorted": expit(sound + 0.9 * np.tanh(1.5 * (sound + 2.5)) - 0.35 * (sound + 2.5) - 0.3),
        "sharp": chances(1.15 * (form + gossip + secret)),
    }
    keys = starters[["race_id", "horse_no"]]
    predictions = pd.concat([keys.assign(model=name, kind="win", value=p) for name, p in values.items()])

    snapshots = []
    for minutes in SNAPSHOT_MINUTES:
        p = chances(crowd + random.normal(size=len(keys)) * 0.03 * np.log(minutes))
        place = _odds(place_probability(powers(p, races, 0.8, 0.7), races, starters.places.to_numpy()))
        seen_at = (starters.post_time - timedelta(minutes=minutes)).clip(upper=now.replace(second=0, microsecond=0))
        prices = {"place_odds_low": np.maximum(place * 0.9, 1).round(1), "place_odds_high": (place * 1.3).round(1)}
        snapshots.append(keys.assign(observed_at=seen_at, win_odds=_odds(p), **prices))
    odds = pd.concat(snapshots).drop_duplicates(["race_id", "horse_no", "observed_at"], keep="last")

    results = rows.join(starters[["true_p", *outcome]]).drop(columns=["race", "places"])
    results["finish_pos"] = results.finish_pos.astype("Int64")
    return World(results, predictions.reset_index(drop=True), odds.reset_index(drop=True))


def make_exotics(world: World, n_races: dict[str, int], *, seed: int = 0) -> dict[str, pd.DataFrame]:
    """Boards and payouts of each type for its last so many races: final, and at each time of the win odds."""
    random, boards, payouts = np.random.default_rng(seed), [], []
    snapshots = [rows for _, rows in world.odds.groupby(world.odds.groupby("race_id").observed_at.rank("dense"))]
    finals = world.results.dropna(subset="win_odds").assign(observed_at=pd.NaT)
    for name, n_recent in n_races.items():
        recent = world.results.race_id.unique()[-n_recent:]
        for prices in (*snapshots, finals):
            if len(rows := prices[prices.race_id.isin(recent)].sort_values(["race_id", "horse_no"])):
                strengths = powers(1 / rows.win_odds.to_numpy(), Races(rows.race_id.factorize()[0]), 0.75, 0.75)
                board = make_boards(selection_chances(rows, strengths, name), random)
                times = rows.groupby("race_id").observed_at.first()
                boards.append(board.assign(observed_at=times.reindex(board.race_id).to_numpy("datetime64[us]")))
                payouts += [make_payouts(rows, board)] if prices is finals else []
    return {"boards": pd.concat(boards), "payouts": pd.concat(payouts)}


def _cards(random: np.random.Generator, n_races: int, today: date) -> pd.DataFrame:
    """A row per declared horse. Races from number `n_races` on are tomorrow's."""
    n_days = -(-n_races // RACES_A_DAY)
    days = pd.bdate_range(end=today - timedelta(days=1), periods=n_days, freq="C", weekmask="Sat Sun")
    days = days.append(pd.DatetimeIndex([today + timedelta(days=1)]))
    slot = np.arange(n_days * RACES_A_DAY - n_races, len(days) * RACES_A_DAY)
    day, number, venue = days[slot // RACES_A_DAY], slot % RACES_A_DAY // len(VENUES) + 1, slot % len(VENUES)
    races = pd.DataFrame(
        {
            "race": np.arange(len(slot)),
            "race_id": day.strftime("%Y%m%d-") + np.array(list(VENUES))[venue] + [f"-{n:02}" for n in number],
            "race_date": day.date,
            "post_time": day + pd.to_timedelta(565 + 30 * number + 5 * venue, unit="min"),
            "venue": np.array(list(VENUES.values()))[venue],
            "surface": random.choice(["turf", "dirt"], len(slot)),
            "distance_m": random.choice([1200, 1400, 1600, 1800, 2000, 2400], len(slot)),
        }
    )
    sizes = random.choice(list(FIELD_SIZES), len(slot), p=list(FIELD_SIZES.values()))
    rows = races.loc[races.index.repeat(sizes)].reset_index(drop=True)
    names = [f"{first} {second}" for first in NAME_PARTS[0] for second in NAME_PARTS[1]]
    horse_no = rows.groupby("race").cumcount() + 1
    return rows.assign(horse_no=horse_no, horse_name=np.array(names)[(7 * rows.race + 11 * horse_no) % len(names)])


def _run_races(random: np.random.Generator, starters: pd.DataFrame, races: Races, p_crowd: Floats) -> None:
    """Fill in positions, final odds and payouts. One race is a dead heat."""
    log_p = np.log(starters.true_p)

    def order(performance: pd.Series) -> pd.Series:
        return performance.groupby(starters.race).rank(ascending=False)

    won = order(log_p + random.gumbel(size=len(log_p))) == 1
    position = order((0.75 * log_p + random.gumbel(size=len(log_p))).mask(won, np.inf))
    position[(starters.race == len(races) // 3) & (position == 2)] = 1
    p_place = place_probability(powers(p_crowd, races, 0.75, 0.75), races, starters.places.to_numpy())
    starters["finish_pos"] = position
    starters["win_odds"] = _odds(p_crowd)
    winners = races.total((position == 1).to_numpy())
    starters["win_payout"] = np.maximum(100 * starters.win_odds / winners, 100).round(-1).where(position == 1)
    starters["place_payout"] = np.where(position <= starters.places, (100 * _odds(p_place)).round(), np.nan)


def _odds(p: Floats) -> Floats:
    return np.clip(np.floor(10 * PAYBACK / p) / 10, 1.0, 999.9)
