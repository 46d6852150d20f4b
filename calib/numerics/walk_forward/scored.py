"""What a walk gives: a value per starter for each published column, and the fits behind them."""

from dataclasses import dataclass

import numpy as np

from calib.numerics.calibrators.curves import Parameters
from calib.numerics.calibrators.selection import Selection
from calib.numerics.core.races import Flags, Floats, Integers
from calib.numerics.walk_forward.history import Period

STAKES = ("stake", "stake_place")
COLUMNS = (
    *("p_win", "p_odds_only", "p_blend", "ev", "ev_low", "ev_high", "ev_live"),
    *("p_place", "ev_place", "ev_place_low", "ev_place_high", "gain", "claimed_gain", *STAKES),
)


@dataclass(frozen=True)
class Fit:
    """A calibrator behind `p_win`. Days count from 1970."""

    first_day: int  # The first day that it is applied to.
    train_from: int
    train_to: int
    n_races: int
    selection: Selection
    parameters: Parameters
    market_parameters: Parameters | None = None
    fold: int | None = None  # Set for a cross-fitted one.


class Scored:
    """`fit` indexes `fits`, and is -1 for a starter without one."""

    def __init__(self, notes: Integers) -> None:
        self.notes = notes
        self.columns = {name: np.full(len(notes), np.nan) for name in COLUMNS}
        self.predicted_share = np.full(len(notes), np.nan)
        self.commission = np.zeros(len(notes))
        self.version = np.zeros(len(notes), dtype=np.int32)  # As in `Period`.
        self.fit = np.full(len(notes), -1)
        self.fits: list[Fit] = []
        self.periods: list[Period] = []

    def use(self, fit: Fit, rows: slice | Flags, p_win: Floats) -> None:
        """Publish `p_win` for these rows, as coming from `fit`."""
        self.columns["p_win"][rows] = p_win
        self.fit[rows] = len(self.fits)
        self.fits.append(fit)
