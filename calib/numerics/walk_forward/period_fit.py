"""Every component as fitted on earlier days, applied to one period's races, and what their results teach."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from calib.numerics.calibrators.curves import Parameters
from calib.numerics.calibrators.predicted_share import PredictedShare, ShareStatistics
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.probabilities import probability
from calib.numerics.core.races import Flags, Floats
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.exotics.boards import Exotics
from calib.numerics.forecasters.ensemble import Ensemble, blank_statistics
from calib.numerics.forecasters.forecaster import Forecaster, ForecasterStatistics
from calib.numerics.forecasters.single_model import SingleModel
from calib.numerics.market.book import Book
from calib.numerics.market.longshot_bias import OddsOnly
from calib.numerics.market.pool import ModelTerms, PoolStatistics
from calib.numerics.monitoring.drift import surprise
from calib.numerics.monitoring.reversal import OrderStatistics, order_statistics
from calib.numerics.order.finishing_order import no_curves, position_curves, strengths
from calib.numerics.order.positions import Positions, PositionStatistics
from calib.numerics.thresholds import LOWEST_WATCHED_LOG_P
from calib.numerics.walk_forward.pools import BettingStatistics, Market, Pools
from calib.numerics.walk_forward.settings import Settings


@dataclass(frozen=True)
class ModelStatistics(SufficientStatistics):
    """All that is remembered of some races of one version of a model."""

    forecaster: ForecasterStatistics = starting_at(ForecasterStatistics)
    share: ShareStatistics = starting_at(ShareStatistics)
    order: OrderStatistics = starting_at(OrderStatistics)
    betting: BettingStatistics = starting_at(BettingStatistics)
    positions: PositionStatistics = starting_at(no_curves)  # From the model alone.

    @classmethod
    def blank(cls, n_members: int) -> Self:
        """Those of no races. A single model has no members."""
        return cls(blank_statistics(n_members)) if n_members else cls()

    @property
    def n_races(self) -> int:
        """The settled ones."""
        return self.forecaster.n_races

    @property
    def is_reversed(self) -> bool:
        """Within races, or across them."""
        return self.order.is_reversed or self.share.is_reversed


class PeriodFit:
    """Only the first day's morning prices can serve the whole period."""

    def __init__(
        self,
        rows: Starters,
        boards: Exotics,
        market: Market,
        past: ModelStatistics,
        past_exotics: dict[str, PoolStatistics],
        settings: Settings,
        *,
        scale: float,
    ) -> None:
        self._rows, self._past = rows, past
        self._predictions = predictions = Predictions(rows.value, rows.races, settings.kind, scale)
        p_morning = None
        if past.forecaster.needs_card:
            odds = np.where(rows.day == rows.day[0], rows.morning_odds, np.nan)
            p_morning = self._lesson_of(OddsOnly(Book(odds, rows.races, is_final=False), market.statistics.odds))
        self.forecaster: Forecaster = (
            Ensemble(rows, predictions, past.forecaster, p_morning)
            if len(rows.members)
            else SingleModel(rows, predictions, past.forecaster, p_morning, method=settings.method)
        )
        self._share = PredictedShare(predictions, past.share)
        self.pools = Pools(
            rows, boards, self._terms, market, past.betting, past_exotics, live_age=settings.minutes_before_post
        )

    def market_parameters(self) -> Parameters:
        """For `fits.market_parameters`."""
        blend, members = self.pools.win.closing, self.forecaster.member_weights()
        return {
            "odds_slopes": blend.odds_only.posterior.mode.tolist(),
            "blend_weights": blend.weights[:2].tolist(),
            "group_weights": blend.weights[2:].tolist(),
            "position_slopes": self.pools.order.curves.parameters.tolist(),
            "position_weights": self.pools.order.weights.parameters.tolist(),
        } | ({} if members is None else {"member_weights": members.tolist()})

    def predicted_share(self) -> Floats:
        """What the `p_win` of a race's predicted horses should sum to."""
        return self._share.share(self.pools.win.seen.book.p_if_whole)

    def strengths(self, has_ev: Flags) -> Floats:
        """For first, second and third: from the blend where there is an EV, and elsewhere from the model alone."""
        if has_ev.all():
            return self.pools.order.with_model
        log_p, positions, is_known = self._order_without_odds
        alone = np.where(is_known, strengths(log_p, positions.log_strengths, positions.ties, self._rows.races), np.nan)
        return np.where(has_ev, self.pools.order.with_model, alone)

    def as_member(self) -> dict[str, Floats | float]:
        """What an ensemble takes from a single model. No setting of the method moves it."""
        if not isinstance(self.forecaster, SingleModel):
            return {}
        spline, slope = self.forecaster.for_ensembles()
        p = probability(spline) * self.predicted_share()
        return {"member_p": p, "member_logit": self._predictions.logit, "member_slope": slope}

    def instructive_days(self) -> list[int]:
        """The days with a result or, while the odds still teach, with a whole book."""
        teaches = ~np.isnan(self._lesson_of(self.pools.win.closing.odds_only)) & self._past.forecaster.heeds_odds
        return [int(day) for day in np.unique(self._rows.day[(self._rows.wins > 0) | teaches])]

    def statistics(self) -> ModelStatistics:
        """What these races' results and closing odds add."""
        rows, win = self._rows, self.pools.win
        _, positions, is_known = self._order_without_odds
        return ModelStatistics(
            self.forecaster.statistics(win.closing.odds_only, self._lesson_of(win.closing.odds_only)),
            self._share.statistics(win.seen.book.p_if_whole, rows.wins),
            order_statistics(rows),
            self.pools.statistics(),
            positions.statistics(rows, is_known),
        )

    def surprises(self, until: int) -> Floats:
        """How far the results up to that day stray from the calibrator's sharpness, and from the blend's weight.

        Neither can fall below none, which is where a reversed model and a useless one stand.
        """
        races, wins, blend = self._rows.races, self._rows.wins * (self._rows.day <= until), self.pools.win.claimed
        log_p = self.forecaster.log_p
        feature = np.maximum(log_p, LOWEST_WATCHED_LOG_P)
        sharpness = surprise(races, log_p, feature, wins * self._predictions.is_predicted)
        weight = surprise(races, blend.unshrunk.log_p, blend.disagreement, wins * blend.book.is_whole)
        return np.array([sharpness * [1, not self._past.is_reversed], weight * [1, blend.weights[:2].any()]])

    @cached_property
    def _order_without_odds(self) -> tuple[Floats, Positions, Flags]:
        """The horses that the model skips share evenly what it leaves them, if that is known."""
        races, is_predicted, share = self._rows.races, self._predictions.is_predicted, self.predicted_share()
        left_over = (1 - share) / np.maximum(races.total(~is_predicted), 1)
        p = np.where(is_predicted, probability(self.forecaster.log_p) * share, left_over)
        log_p = np.log(np.nan_to_num(p, nan=1))
        return log_p, position_curves(log_p, races, self._past.positions), ~np.isnan(share)

    def _terms(self, odds_only: OddsOnly) -> ModelTerms:
        return self.forecaster.terms(odds_only, self._share.group_features(odds_only.book.p))

    def _lesson_of(self, odds_only: OddsOnly) -> Floats:
        is_sound = odds_only.book.is_whole & ~self._rows.is_incomplete
        return np.where(is_sound, np.exp(odds_only.log_p), np.nan)
