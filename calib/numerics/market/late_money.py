"""From a price seen before the race to the return at the final price.

Late money follows good models, so an early edge shrinks. For each past starter, its win probability given everything
known at the off, times its final odds, is its expected return with little noise. That is regressed on what was known
when the price was seen, separately for each band of price ages.
"""

from dataclasses import dataclass

import numpy as np

from calib.numerics import priors
from calib.numerics.core.conditional_logit import ConditionalLogit, winner_log_loss
from calib.numerics.core.gaussian import along, quadratic
from calib.numerics.core.races import Flags, Floats
from calib.numerics.core.regression import gamma_loss
from calib.numerics.core.state import CountedStatistics, starting_at
from calib.numerics.market.blend import Blend
from calib.numerics.thresholds import MAX_LATE_MOVE, MAX_RETURN_RATIO

_N_CLOSING = 1 + len(priors.BLEND_WEIGHTS.precision)  # The late move, and the blend's weights.


@dataclass(frozen=True)
class LateMoneyStatistics(CountedStatistics):
    """Over settled races with final odds and a price in one band of ages."""

    closing: Floats = starting_at(lambda: np.zeros((_N_CLOSING, _N_CLOSING + 1)))
    early: Floats = starting_at(priors.EARLY_EFFECTS.no_evidence)
    returns: Floats = starting_at(priors.RETURN_EFFECTS.no_evidence)


def lasting_share(age_minutes: Floats) -> Floats:
    """How much of an edge is taken to last until the off when history cannot tell.

    >>> lasting_share(np.array([0, 720])).tolist()
    [0.5, 0.25]
    """
    return priors.LASTING_SHARE / (1 + age_minutes / priors.LASTING_SHARE_HALVED_AT)


class LateMoney:
    """Win probabilities and expected returns from prices of one age band.

    log ev = log pool return + lasting share × (bias + edge) + a gamma regression's correction. The bias is the odds'
    own correction, and the edge what the model adds to that, both in log probability.
    """

    def __init__(self, seen: Blend, age: Floats, past: LateMoneyStatistics, *, usual_return: float) -> None:
        self._seen, self._past = seen, past
        odds_only = seen.odds_only
        bias, edge = odds_only.log_p - seen.book.log_p, seen.edge
        self._early = ConditionalLogit(
            priors.EARLY_EFFECTS.updated(past.early),
            odds_only.races,
            np.array([edge, seen.disagreement, odds_only.strength]),
            seen.log_p,
        )
        self.log_p = self._early.log_p

        log_pool = np.log(np.minimum(seen.book.pool_return, usual_return * MAX_RETURN_RATIO))
        share = lasting_share(np.nan_to_num(age))
        self._default = log_pool + share * (bias + edge)
        # Money that follows the model to some horses lengthens the others, by about this for the race as a whole.
        stir = odds_only.races.total(np.exp(odds_only.log_p) * edge)
        book = log_pool - np.log(usual_return)
        self._features = np.array([edge, share * edge, np.ones_like(edge), bias, odds_only.strength, book, stir])
        self._posterior = priors.RETURN_EFFECTS.updated(past.returns)
        self._lasting = share + self._posterior.mode[0] + self._posterior.mode[1] * share
        self.log_ev = self._default + self._posterior.mode @ self._features

    def log_ev_variance(self) -> Floats:
        """The variances of the regression, the lasting edge and the bias, plus the misfit squared."""
        return (
            self._posterior.variance_of(self._features)
            + priors.LATE_MONEY_MISFIT**2
            + self._lasting**2 * self._seen.model_variance
            + self._seen.odds_only.bias_variance
        )

    def statistics(self, final: Blend, wins: Floats, usable: Flags) -> LateMoneyStatistics:
        """What the final odds and results of the `usable` races add."""
        log_p, closing = self._with_late_move(final, wins * usable)
        p = np.exp(log_p) * usable
        expected_return = (p * final.book.odds)[usable]
        loss = gamma_loss(expected_return, self._features[:, usable], self._default[usable], priors.RETURN_DISPERSION)
        return LateMoneyStatistics(
            n_races=round(p.sum()),
            closing=closing,
            early=self._early.evidence(p),
            returns=self._posterior.evidence(loss, tolerance=1e-3 * len(expected_return)),
        )

    def _with_late_move(self, final: Blend, wins: Floats) -> tuple[Floats, Floats]:
        """log p given the late move too, and what `wins` add to the evidence on that.

        Money follows the model, so only the part of the move that the blend's features do not explain may count.
        """
        races, (own, weights), past = final.book.races, final.on_fixed_scale(), self._past.closing
        late_move = np.clip(final.book.log_p - self._seen.book.log_p, -MAX_LATE_MOVE, MAX_LATE_MOVE)
        features, start = np.vstack([late_move, own]), np.append(0, weights)
        unexplained = np.append(1, -np.linalg.solve(past[1:, 1:-1] + np.eye(len(own)), past[1:, 0]))
        posterior = priors.LATE_MOVE_EFFECT.updated(along(past, start, unexplained))
        step = unexplained * posterior.spike_and_slab_mean(priors.LATE_MOVE_EFFECT, priors.ODDS_AGAINST_AN_EFFECT)
        log_p = races.log_softmax(final.log_p + step @ features)
        return log_p, quadratic(start + step, *winner_log_loss(races, log_p, features, wins)[1:])
