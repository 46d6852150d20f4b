"""What a walk gives: a value per starter for each published column, and the fits behind them."""

from dataclasses import dataclass

import numpy as np

from calib.numerics.calibrators.curves import Parameters
from calib.numerics.calibrators.selection import Selection
from calib.numerics.core.races import Flags, Floats, Integers
from calib.numerics.exotics.exotic_pool import Columns
from calib.numerics.order.chances import N_STRENGTHS
from calib.numerics.walk_forward.history import Period

OFFERS = ("win_offer", "place_offer")
AS_MEMBER = ("member_p", "member_logit", "member_slope")  # What an ensemble takes: always walk-forward.
COLUMNS = (
    *("p_win", "p_odds_only", "p_blend", "ev", "ev_low", "ev_high", "ev_live"),
    *("p_place", "ev_place", "ev_place_low", "ev_place_high", "gain", "claimed_gain", *OFFERS),
    *AS_MEMBER,
)


@dataclass(frozen=True)
class Fit:
    """A calibrator behind `p_win`. Days count from 1970."""

    first_day: int  # The first day that it is applied to.
    training_days: tuple[int, int] | None  # The first and the last, unless only the day's own card taught it.
    n_races: int
    selection: Selection
    parameters: Parameters
    market_parameters: Parameters | None = None
    fold: int | None = None  # Set for a cross-fitted one.
    n_priced_races: int = 0  # Whose odds set its prior.
    n_card_races: int = 0  # Those of them on its own first day.


class Scored:
    """`fit` indexes `fits`, and is -1 for a starter without one."""

    def __init__(self, notes: Integers) -> None:
        self.notes = notes
        self.columns = {name: np.full(len(notes), np.nan) for name in COLUMNS}
        self.predicted_share = np.full(len(notes), np.nan)
        self.commission = np.zeros(len(notes))
        self.version = np.zeros(len(notes), dtype=np.int32)  # As in `Period`.
        self.strengths = np.full((N_STRENGTHS, len(notes)), np.nan)
        self.exotic_bets: list[tuple[str, Columns]] = []  # These three have parts, each of one bet type.
        self.exotic_gains: list[tuple[str, Columns]] = []
        self.exotic_bins: list[tuple[str, Columns]] = []
        self.fit = np.full(len(notes), -1)
        self.fits: list[Fit] = []
        self.periods: list[Period] = []

    def use(self, fit: Fit, rows: slice | Flags, p_win: Floats) -> None:
        """Publish `p_win` for these rows, as coming from `fit`."""
        self.columns["p_win"][rows] = p_win
        self.fit[rows] = len(self.fits)
        self.fits.append(fit)
