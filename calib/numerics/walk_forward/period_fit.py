"""Every component as fitted on earlier days, applied to one period's races, and what their results teach."""

from dataclasses import dataclass

import numpy as np

from calib.numerics.bets.kelly import chosen, kelly_stakes, place_stakes
from calib.numerics.bets.place import PlaceBets, PlaceBetStatistics
from calib.numerics.bets.win import win_values
from calib.numerics.calibrators import curves
from calib.numerics.calibrators.curves import RACE_AWARE, Parameters
from calib.numerics.calibrators.predicted_share import PredictedShare, ShareStatistics
from calib.numerics.calibrators.selection import CalibratorStatistics, Candidates, select
from calib.numerics.core.notes import NO_EV
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.races import Floats, Integers
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.finishing_order import FinishingOrder, FinishingOrderStatistics
from calib.numerics.market.longshot_bias import OddsStatistics
from calib.numerics.market.win_pool import WinPool, WinPoolStatistics
from calib.numerics.monitoring.drift import surprise
from calib.numerics.monitoring.reversal import OrderStatistics, order_statistics
from calib.numerics.thresholds import LOWEST_WATCHED_LOG_P
from calib.numerics.walk_forward.settings import Settings


@dataclass(frozen=True)
class MarketStatistics(SufficientStatistics):
    """What outlives a change of model."""

    n_races: int = 0
    odds: OddsStatistics = starting_at(OddsStatistics)
    finishing_order: FinishingOrderStatistics = starting_at(FinishingOrderStatistics)


@dataclass(frozen=True)
class ModelStatistics(SufficientStatistics):
    """What holds for one version of a model only."""

    n_races: int = 0
    calibrators: CalibratorStatistics = starting_at(CalibratorStatistics)
    share: ShareStatistics = starting_at(ShareStatistics)
    order: OrderStatistics = starting_at(OrderStatistics)
    win_pool: WinPoolStatistics = starting_at(WinPoolStatistics)
    place_bets: PlaceBetStatistics = starting_at(PlaceBetStatistics)

    @property
    def is_reversed(self) -> bool:
        """Within races, or across them."""
        return self.order.is_reversed or self.share.is_reversed


@dataclass(frozen=True)
class Statistics(SufficientStatistics):
    """All that is remembered of some settled races."""

    market: MarketStatistics = starting_at(MarketStatistics)
    model: ModelStatistics = starting_at(ModelStatistics)


class PeriodFit:
    """`log_p` is the race-aware calibrator's, among the predicted horses."""

    def __init__(self, rows: Starters, past: Statistics, settings: Settings, *, scale: float) -> None:
        self._rows, self._past, self._settings = rows, past, settings
        market, model = past.market, past.model
        self._predictions = Predictions(rows.value, rows.races, settings.kind, scale)
        self._candidates = Candidates(self._predictions, model.calibrators)
        # Drift is judged by a race-aware calibrator even when a textbook one is published.
        self.selection = select(model.calibrators, settings.method if settings.method in RACE_AWARE else "auto")
        self.log_p = self._candidates.log_p[self.selection.method]
        self._share = PredictedShare(self._predictions, model.share)
        spline = self._candidates.fits["softmax_spline"]
        self._pool = WinPool(
            rows, spline, self._share, market.odds, model.win_pool, live_age=settings.minutes_before_post
        )
        self._order = FinishingOrder(rows, self._pool.p, market.finishing_order)
        self._place = PlaceBets(rows, self._pool, self._order, model.place_bets, usual_return=market.odds.usual_return)

    def parameters(self) -> Parameters:
        """For `fits.parameters`."""
        method = self.selection.method
        return curves.to_parameters(method, self._candidates.slopes(method), self._predictions.scale)

    def market_parameters(self) -> Parameters:
        """For `fits.market_parameters`."""
        blend = self._pool.closing
        return {
            "odds_slopes": blend.odds_only.posterior.mode.tolist(),
            "blend_weights": blend.weights[:2].tolist(),
            "group_weights": blend.weights[2:].tolist(),
            "place_discounts": self._order.discounts.tolist(),
        }

    def predicted_share(self) -> Floats:
        """What the `p_win` of a race's predicted horses should sum to."""
        return self._share.share(self._pool.seen.book.p_if_whole)

    def priced_columns(self, commission: float) -> tuple[dict[str, Floats], Integers]:
        """The values that need odds, NaN where they cannot be stood behind, and each row's notes.

        The stakes are what each race would get by itself. The verdict and the daily limit come later.
        """
        pool, rows, notes = self._pool, self._rows, self._pool.notes()
        has_ev = notes & NO_EV == 0
        win, live_win, place, live_place = (ev.net_of(commission) for ev in (*win_values(pool), *self._place.values()))
        is_win_bet, is_place_bet = (chosen(rows, *values) & has_ev for values in ((win, live_win), (place, live_place)))
        win_stakes = kelly_stakes(live_win, rows.races, is_bet=is_win_bet)
        columns = {
            "p_odds_only": np.exp(pool.seen.odds_only.log_p),
            "p_blend": pool.p,
            "ev": win.value,
            "ev_live": live_win.value,
            "stake": self._settings.kelly_fraction * win_stakes,
            "p_place": np.where(self._order.is_sold, self._order.p_place, np.nan),
            "ev_place": place.value,
            "stake_place": self._settings.kelly_fraction * place_stakes(live_place, win_stakes, is_bet=is_place_bet),
        }
        columns["ev_low"], columns["ev_high"] = win.interval()
        columns["ev_place_low"], columns["ev_place_high"] = place.interval()
        columns["gain"], columns["claimed_gain"] = pool.gains()
        columns["stake_place"][np.isnan(place.value)] = np.nan
        notes |= self._place.notes(place) * has_ev
        return {name: np.where(has_ev, values, np.nan) for name, values in columns.items()}, notes

    def statistics(self) -> Statistics:
        """What these races' results add."""
        rows, pool = self._rows, self._pool
        n_races, is_priced = round(rows.wins.sum()), (rows.races.total(rows.wins) > 0) & pool.seen.book.is_whole
        return Statistics(
            MarketStatistics(n_races, pool.closing.odds_only.statistics(rows.wins), self._order.statistics(is_priced)),
            ModelStatistics(
                n_races,
                self._candidates.statistics(rows.wins),
                self._share.statistics(pool.seen.book.p_if_whole, rows.wins),
                order_statistics(rows),
                pool.statistics(),
                self._place.statistics(),
            ),
        )

    def surprises(self, until: int) -> Floats:
        """How far the results up to that day stray from the calibrator's sharpness, and from the blend's weight.

        Neither can fall below none, which is where a reversed model and a useless one stand.
        """
        races, wins, blend = self._rows.races, self._rows.wins * (self._rows.day <= until), self._pool.claimed
        feature = np.maximum(self.log_p, LOWEST_WATCHED_LOG_P)
        sharpness = surprise(races, self.log_p, feature, wins * self._predictions.is_predicted)
        weight = surprise(races, blend.unshrunk.log_p, blend.disagreement, wins * blend.book.is_whole)
        return np.array([sharpness * [1, not self._past.model.is_reversed], weight * [1, blend.weights[:2].any()]])
