"""One set of place odds: what a placed horse will be paid, and its chance of a place given those odds."""

from dataclasses import dataclass

import numpy as np

from calib.numerics import priors
from calib.numerics.core.probabilities import clipped, clipped_logit, expit
from calib.numerics.core.races import Floats
from calib.numerics.core.regression import gamma_loss, logistic_loss
from calib.numerics.core.splines import ramps
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import CountedStatistics, starting_at
from calib.numerics.market.blend import Blend
from calib.numerics.order.chances import place_probability
from calib.numerics.order.finishing_order import FinishingOrder
from calib.numerics.thresholds import MAX_BOOK, MAX_PLACE_GAP, MAX_PLACE_RETURN_RATIO, MIN_SNAPSHOT_BOOK


@dataclass(frozen=True)
class PlaceStatistics(CountedStatistics):
    """Over settled races with place odds of one age band, or with final ones."""

    payout: Floats = starting_at(priors.PAYOUT_EFFECTS.no_evidence)
    chance: Floats = starting_at(priors.PLACE_EFFECTS.no_evidence)


def low_and_width(odds: Floats) -> tuple[Floats, Floats]:
    """Of ranges, given as two rows in either order. The width is in logs, and NaN without a high end."""
    low, high = np.where(odds[1] < odds[0], odds[::-1], odds)
    return low, np.log(high / low)


class PlacePrice:
    """`payout` is a gamma regression of past payouts on both ends of the range, the win odds and the model.

    `p` is a logistic regression of past places, offset by the pool's own probability: its return over the payout.
    With no history both corrections are 0, so p × payout is the pool's return. Only rows with `is_whole` count.
    """

    def __init__(
        self,
        rows: Starters,
        odds: Floats,
        blend: Blend,
        order: FinishingOrder,
        past: PlaceStatistics,
        *,
        usual_return: float,
    ) -> None:
        self._rows, self._most_return = rows, MAX_PLACE_RETURN_RATIO * usual_return
        low, width = low_and_width(odds)
        near = np.where(np.isnan(width), priors.USUAL_PLACE_WIDTH, np.minimum(width, priors.WIDE_PLACE_RANGE))
        indicated = low * np.exp(priors.PAYOUT_POSITION * near)
        overround = rows.races.total(1 / indicated) / np.maximum(rows.places, 1)
        self.is_whole = (
            rows.has_place_bet & blend.book.is_whole & (overround >= MIN_SNAPSHOT_BOOK) & (overround <= MAX_BOOK)
        )
        self._log_indicated = np.log(np.where(self.is_whole, indicated, 1))

        by_win_odds, by_blend = (
            place_probability(own, rows.races, rows.places) for own in (order.by_odds, order.with_model)
        )
        log_win, log_pool = np.log(clipped(by_win_odds)), np.log(self._pool_p(np.exp(self._log_indicated)))
        ones = np.ones(len(rows))
        self._payout_features = np.array(
            [
                *(ones, np.isnan(width), near, np.nan_to_num(width - near)),
                -np.log(np.where(self.is_whole, overround * usual_return, 1)),
                np.clip(log_win - log_pool, -MAX_PLACE_GAP, MAX_PLACE_GAP),
                *ramps(log_pool, priors.PAYOUT_KNOTS),
                np.log(clipped(by_blend)) - log_win,
            ]
        )
        self._payout_fit = priors.PAYOUT_EFFECTS.updated(past.payout)
        self.payout = np.maximum(np.exp(self._log_indicated + self._payout_fit.mode @ self._payout_features), 1)

        self._offset, win_logit = clipped_logit(self._pool_p(self.payout)), clipped_logit(by_win_odds)
        self._chance_features = np.array(
            [
                ones,
                np.clip(win_logit - self._offset, -MAX_PLACE_GAP, MAX_PLACE_GAP),
                *ramps(self._offset, priors.PLACE_KNOTS),
                clipped_logit(by_blend) - win_logit,
                blend.disagreement,
            ]
        )
        self._chance_fit = priors.PLACE_EFFECTS.updated(past.chance)
        self.p = expit(self._offset + self._chance_fit.mode @ self._chance_features)

    def log_ev_variance(self) -> Floats:
        """The variance of log(p × payout) under the two posteriors, by the delta method, plus their misfit."""
        chance = self._chance_fit.variance_of(self._chance_features * (1 - self.p))
        return chance + self._payout_fit.variance_of(self._payout_features) + priors.PLACE_MISFIT**2

    def statistics(self) -> PlaceStatistics:
        """What the races whose place payouts are known add."""
        paid = self._rows.place_return
        if not (usable := self.is_whole & ~np.isnan(paid)).any():
            return PlaceStatistics()
        hit = usable & (paid > 0)
        payout = gamma_loss(
            paid[hit], self._payout_features[:, hit], self._log_indicated[hit], priors.PAYOUT_DISPERSION
        )
        chance = logistic_loss(hit[usable].astype(float), self._chance_features[:, usable], self._offset[usable])
        return PlaceStatistics(
            n_races=int(usable[self._rows.races.starts].sum()),
            payout=self._payout_fit.evidence(payout, tolerance=1e-3 * hit.sum()),
            chance=self._chance_fit.evidence(chance, tolerance=1e-3 * hit.sum()),
        )

    def _pool_p(self, payout: Floats) -> Floats:
        """The probabilities that make every bet return alike, and that sum to the places paid."""
        pool_return = np.minimum(self._rows.places / self._rows.races.total(1 / payout), self._most_return)
        return clipped(pool_return / payout)
