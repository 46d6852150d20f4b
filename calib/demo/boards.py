"""Exotic boards for any races: a crowd's view of the finishing order, with a long-shot bias, noise and a takeout."""

import numpy as np
import pandas as pd

from calib.numerics.core.bet_types import EXOTICS, to_codes, to_horses
from calib.numerics.core.races import Floats, Races
from calib.numerics.order.chances import Orders

PAYBACK = {"quinella": 0.775, "wide": 0.775, "exacta": 0.75, "trio": 0.75, "trifecta": 0.725}  # JRA's.
WIDE_RANGE = (0.96, 1.08)


def selection_chances(starters: pd.DataFrame, strengths: Floats, name: str) -> pd.DataFrame:
    """A row per selection, with its chance `p`. `starters` is sorted by race and horse."""
    bet, races, parts = EXOTICS[name], Races(starters.race_id.factorize()[0]), []
    horses, ids = starters.horse_no.to_numpy(), pd.Categorical(starters.race_id.to_numpy()[races.starts])
    for size in np.unique(races.sizes[races.sizes >= 4]).tolist():
        rows = races.starts[races.sizes == size, None] + np.arange(size)
        p, codes = Orders(strengths[:, rows]).of_selections(bet), to_codes(horses[rows][:, bet.selections(size)])
        parts.append((np.repeat(np.flatnonzero(races.sizes == size), codes.shape[1]), codes.ravel(), p.ravel()))
    race, codes, p = map(np.concatenate, zip(*parts, strict=True))
    numbers, distinct = pd.factorize(codes)
    selection = pd.Categorical.from_codes(numbers, ["-".join(map(str, to_horses(code))) for code in distinct.tolist()])
    bet_type = pd.Categorical.from_codes(np.zeros(len(p), dtype=np.int8), [name])
    return pd.DataFrame({"race_id": ids[race], "bet_type": bet_type, "selection": selection, "p": p})


def make_boards(chances: pd.DataFrame, random: np.random.Generator, *, noise: float = 0.1) -> pd.DataFrame:
    """From the crowd's `selection_chances`, in the import layout and with no time."""
    bet, races = EXOTICS[chances.bet_type.iloc[0]], Races(chances.race_id.cat.codes.to_numpy())
    backed = chances.p.to_numpy() ** 0.93 * np.exp(noise * random.normal(size=len(chances)))
    odds = PAYBACK[bet.name] / bet.n_paid * races.total(backed) / backed
    low, high = (_quoted(odds * end) for end in (WIDE_RANGE if bet.n_paid > 1 else (1, np.nan)))
    return chances.drop(columns="p").assign(odds=low, odds_high=high)


def make_payouts(results: pd.DataFrame, boards: pd.DataFrame) -> pd.DataFrame:
    """What one type's final boards paid, in the races without a dead heat."""
    bet = EXOTICS[boards.bet_type.iloc[0]]
    placed = results[results.finish_pos <= 3].drop_duplicates(["race_id", "finish_pos"], keep=False)
    podiums = placed.pivot(index="race_id", columns="finish_pos", values="horse_no").dropna().astype(int)
    paid = {
        (race_id, "-".join(map(str, horses if bet.is_ordered else sorted(horses))))
        for race_id, podium in zip(podiums.index, podiums.to_numpy(), strict=True)
        for horses in (podium[list(finish)] for finish in bet.finishes)
    }
    rows = pd.DataFrame(sorted(paid), columns=["race_id", "selection"])
    is_known = rows.race_id.isin(boards.race_id.cat.categories) & rows.selection.isin(boards.selection.cat.categories)
    rows = boards.merge(rows[is_known].astype(boards.dtypes[list(rows)].to_dict()))
    payout = 100 * rows[["odds", "odds_high"]].mean(axis=1)
    return rows[["race_id", "bet_type", "selection"]].astype(str).assign(payout=payout.round(-1))


def _quoted(odds: Floats) -> Floats:
    return np.clip(np.floor(10 * odds) / 10, 1, 999_999.9)
