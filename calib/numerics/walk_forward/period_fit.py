"""Every component as fitted on earlier days, applied to one period's races, and what their results teach."""

from dataclasses import dataclass

import numpy as np

from calib.numerics.bets.kelly import kelly_stakes
from calib.numerics.bets.place import PayoutStatistics, payout_statistics, place_payout
from calib.numerics.bets.win import win_value
from calib.numerics.calibrators import curves
from calib.numerics.calibrators.curves import RACE_AWARE, Parameters
from calib.numerics.calibrators.selection import CalibratorStatistics, Candidates, select
from calib.numerics.core.notes import NO_EV, Note
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.races import Floats, Integers
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.finishing_order import FinishingOrder, FinishingOrderStatistics
from calib.numerics.market.longshot_bias import OddsStatistics
from calib.numerics.market.win_pool import WinPool, WinPoolStatistics
from calib.numerics.monitoring.drift import surprise
from calib.numerics.thresholds import PROOF_OF_EDGE
from calib.numerics.walk_forward.settings import Settings


@dataclass(frozen=True)
class MarketStatistics(SufficientStatistics):
    """What outlives a change of model."""

    n_races: int = 0
    odds: OddsStatistics = starting_at(OddsStatistics)
    finishing_order: FinishingOrderStatistics = starting_at(FinishingOrderStatistics)
    payouts: PayoutStatistics = starting_at(PayoutStatistics)


@dataclass(frozen=True)
class ModelStatistics(SufficientStatistics):
    """What holds for one version of a model only."""

    n_races: int = 0
    calibrators: CalibratorStatistics = starting_at(CalibratorStatistics)
    win_pool: WinPoolStatistics = starting_at(WinPoolStatistics)


@dataclass(frozen=True)
class Statistics(SufficientStatistics):
    """All that is remembered of some settled races."""

    market: MarketStatistics = starting_at(MarketStatistics)
    model: ModelStatistics = starting_at(ModelStatistics)


class PeriodFit:
    """`log_p` is the race-aware calibrator's, among the predicted horses."""

    def __init__(self, rows: Starters, past: Statistics, settings: Settings, *, scale: float) -> None:
        self._rows, self._past, self._settings = rows, past, settings
        self._predictions = Predictions(rows.value, rows.races, settings.kind, scale)
        self._candidates = Candidates(self._predictions, past.model.calibrators)
        # Drift is judged by a race-aware calibrator even when a textbook one is published.
        self.selection = select(past.model.calibrators, settings.method if settings.method in RACE_AWARE else "auto")
        self.log_p = self._candidates.log_p[self.selection.method]
        spline = self._candidates.fits["softmax_spline"]
        self._pool = WinPool(rows, spline, self._predictions.is_predicted, past.market.odds, past.model.win_pool)
        self._order = FinishingOrder(rows, self._pool.p, past.market.finishing_order)

    def parameters(self) -> Parameters:
        """For `fits.parameters`."""
        method = self.selection.method
        return curves.to_parameters(method, self._candidates.slopes(method), self._predictions.scale)

    def market_parameters(self) -> Parameters:
        """For `fits.market_parameters`."""
        blend = self._pool.closing
        return {
            "odds_slopes": blend.odds_only.posterior.mode.tolist(),
            "blend_weights": blend.weights.tolist(),
            "place_discounts": self._order.discounts.tolist(),
        }

    def priced_columns(self) -> tuple[dict[str, Floats], Integers]:
        """The published values that need odds, NaN where they cannot be stood behind, and each row's notes."""
        pool, rows, notes = self._pool, self._rows, self._pool.notes()
        has_ev = notes & NO_EV == 0
        notes[has_ev & ~self._order.is_sold] |= Note.NO_PLACE_BET
        win = win_value(pool)
        low, high = win.interval()
        is_proven = self._past.model.win_pool.blend.gain > PROOF_OF_EDGE
        is_bet = has_ev & self._predictions.is_predicted & (low > 1) & is_proven
        p_place = np.where(self._order.is_sold, self._order.p_place, np.nan)
        columns = {
            "p_odds_only": np.exp(pool.seen.odds_only.log_p),
            "p_blend": pool.p,
            "ev": win.value,
            "ev_low": low,
            "ev_high": high,
            "stake": self._settings.kelly_fraction * kelly_stakes(pool.p, win.value, rows.races, is_bet=is_bet),
            "p_place": p_place,
            "ev_place": p_place * place_payout(rows, win.value / (pool.p * rows.odds), self._past.market.payouts),
        }
        return {name: np.where(has_ev, values, np.nan) for name, values in columns.items()}, notes

    def statistics(self) -> Statistics:
        """What these races' results add."""
        rows, pool = self._rows, self._pool
        n_races, is_priced = round(rows.wins.sum()), (rows.races.total(rows.wins) > 0) & pool.seen.book.is_whole
        market = MarketStatistics(
            n_races,
            pool.closing.odds_only.statistics(rows.wins),
            self._order.statistics(is_priced),
            payout_statistics(rows, is_priced & self._order.is_sold),
        )
        return Statistics(market, ModelStatistics(n_races, self._candidates.statistics(rows.wins), pool.statistics()))

    def surprises(self) -> Floats:
        """How far the results stray from the calibrator's sharpness, and from the blend's weight on the model."""
        races, wins, blend = self._rows.races, self._rows.wins, self._pool.closing
        sharpness = surprise(races, self.log_p, np.maximum(self.log_p, -7), wins * self._predictions.is_predicted)
        weight = surprise(races, blend.unshrunk.log_p, blend.disagreement, wins * blend.book.is_whole)
        return np.array([sharpness, weight * [1, blend.weights.any()]])  # The weight cannot fall below none.
