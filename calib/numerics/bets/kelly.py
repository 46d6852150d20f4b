"""Stakes that maximise the growth of a bankroll (Kelly, 1956), as shares of it."""

import numpy as np

from calib.numerics.core.bet_types import BetType
from calib.numerics.core.races import Floats, Races
from calib.numerics.order.chances import Orders
from calib.numerics.thresholds import MAX_BETS_PER_RACE

_RUIN = 1e-9  # The chance that every bet loses, added so that no set of bets looks like a sure thing.
_RIDGE = 1e-3  # A quinella is two exactas, so without this the best stakes need not be unique.
_MAX_STEPS = 60


def exclusive_stakes(p: Floats, ev: Floats, races: Races) -> Floats:
    """For bets with ev > 1, of which at most one in each race can be paid (Smoczynski and Tomkins, 2010).

    stake = p - reserve / odds, with odds = ev / p and reserve = (1 - Σp) / (1 - Σ 1/odds). Alone, a bet gets
    (ev - 1) / (odds - 1).
    """
    price = p / ev
    return p - (1 - races.total(p)) / (1 - races.total(price)) * price


def joint_stakes(strengths: Floats, bets: list[tuple[BetType, list[int]]], ev: Floats) -> Floats:
    """For any bets on one race, each a type and its starters counted from 0, over all orders of the first three.

    Each pool has its own view of a bet's chance. So a bet gets the odds at which the finishing order gives its `ev`.
    """
    orders = Orders(strengths[:, None]).of_three[0]
    cells = [_paying_cells(bet, horses) for bet, horses in bets]
    chance = np.array([sum(orders[cell].sum() for cell in own) for own in cells])
    growth = (ev - 1) ** 2 * chance / np.maximum(ev - chance, 1e-12)
    best = np.argsort(-growth, kind="stable")[:MAX_BETS_PER_RACE]

    # Orders that pay the same bets are one outcome.
    paid = np.zeros(orders.shape, dtype=np.int64)
    for bit, number in enumerate(best.tolist()):
        for cell in cells[number]:
            paid[cell] |= 1 << bit
    outcomes, outcome_of = np.unique(paid.ravel(), return_inverse=True)
    p = np.append(np.bincount(outcome_of, orders.ravel()), _RUIN)
    is_paid = np.append(outcomes, 0)[p > 0, None] >> np.arange(len(best)) & 1
    stakes = np.zeros(len(bets))
    stakes[best] = _most_growth(p[p > 0], is_paid * (ev / chance)[best] - 1)
    return stakes


def _paying_cells(bet: BetType, horses: list[int]) -> list[tuple[int | slice, ...]]:
    return [
        tuple(horses[finish.index(position)] if position in finish else slice(None) for position in range(3))
        for finish in bet.finishes
    ]


def _most_growth(p: Floats, profit: Floats) -> Floats:
    """Maximise Σ p log(1 + profit·stakes) over stakes ≥ 0. Each Newton step is a non-negative least squares problem."""
    from scipy.optimize import nnls  # It takes half a second to import, and most runs have nothing to stake.

    stakes, wealth, root = np.zeros(profit.shape[1]), np.ones(len(p)), np.sqrt(p)
    for _ in range(_MAX_STEPS):
        design = np.vstack([profit * (root / wealth)[:, None], _RIDGE * np.eye(len(stakes))])
        target, _ = nnls(design, np.append(root * (2 - 1 / wealth), 0 * stakes), maxiter=50 * len(stakes))
        step, growth = target - stakes, p @ np.log(wealth)
        while np.abs(step).max() > 1e-9:
            after = 1 + profit @ (stakes + step)
            if after.min() > 0 and p @ np.log(after) >= growth:
                break
            step /= 2
        else:
            break
        stakes, wealth = stakes + step, after
    return stakes
