"""From a price seen before the race to the return at the final price.

Late money follows good models, so an early edge shrinks. For each past starter, its win probability given everything
known at the off, times its final odds, is its expected return with little noise. That is regressed on what was known
when the price was seen, separately for each band of price ages.
"""

import numpy as np

from calib.numerics.belief import Belief
from calib.numerics.blend import Blend
from calib.numerics.races import Flags, Floats, Races
from calib.numerics.softmax import Softmax
from calib.numerics.tally import Tally

DISPERSION = 0.25  # Of a starter's expected return; set high, as the starters of one race are not independent.
CAUTION = 0.88  # Of the edge expected to last. Bets are picked where this forecast errs upward.

_HINDSIGHT_PRIOR = Belief.no_effect(0.5, 0.1)
_FORESIGHT_PRIOR = Belief.no_effect(0.6, 0.2, 0.1)
_RETURN_PRIOR = Belief.no_effect(0.03, 0.4, 0.2, 0.02, 0.7)


def surviving_share(age_minutes: Floats) -> Floats:
    """How much of an edge is taken to last until the off when history cannot tell: half, and a quarter at 12 hours."""
    return 0.5 / (1 + age_minutes / 720)


class Settlement:
    """Win probabilities and expected returns from prices of one age band."""

    def __init__(self, seen: Blend, age: Floats, races: Races, *, band: int, past: Tally, usual_return: float) -> None:
        self._seen, self._races, self._past, self._name = seen, races, past, f"band {band}"
        self.n_races = past[f"{self._name} races"]
        bias, edge = seen.odds_only.log_p - seen.price.log_p, seen.log_p - seen.odds_only.log_p
        self._foresight = Softmax(
            _FORESIGHT_PRIOR.given(past[f"{self._name} foresight"]),
            races,
            np.array([edge, seen.disagreement, seen.rank]),
            seen.log_p,
        )
        self.log_p = self._foresight.log_p

        # A price from before a scratch makes the pool look more generous than it will be.
        log_pool = np.log(np.minimum(seen.price.pool_return, usual_return * 1.01))
        self._share = surviving_share(np.nan_to_num(age))
        self._default = log_pool + self._share * (bias + edge)
        self._features = np.array([np.ones_like(edge), bias, edge, seen.rank, log_pool - np.log(usual_return)])
        self._belief = _RETURN_PRIOR.given(past[f"{self._name} return"])
        self._kept = self._share + self._belief.best[2]
        self._held_back = (1 - CAUTION) * self._kept * edge
        self.log_ev = self._default + self._belief.best @ self._features - self._held_back

    def log_ev_variance(self) -> Floats:
        return (
            self._belief.variance_of(self._features)
            + self._held_back**2
            + self._kept**2 * self._seen.model_variance()
            + self._seen.odds_only.log_p_variance()
        )

    def evidence(self, final: Blend, wins: Floats, usable: Flags) -> Tally:
        """What the final odds and results of the `usable` races add."""
        late_move = np.clip(final.price.log_p - self._seen.price.log_p, -2, 2)
        hindsight = Softmax(
            _HINDSIGHT_PRIOR.given(self._past[f"{self._name} hindsight"]),
            self._races,
            np.array([late_move, final.disagreement]),
            final.log_p,
        )
        p = np.exp(hindsight.log_p_at(hindsight.belief.doubted(_HINDSIGHT_PRIOR))) * usable
        expected_return = (p * final.price.odds)[usable]
        features, default = self._features[:, usable], self._default[usable]

        def gamma_loss(theta: Floats) -> tuple[float, Floats, Floats]:
            log_ev = default + theta @ features
            ratio = expected_return / np.exp(log_ev)
            value = float((ratio + log_ev).sum())
            return value / DISPERSION, features @ (1 - ratio) / DISPERSION, (features * ratio) @ features.T / DISPERSION

        return Tally(
            {
                f"{self._name} races": round(p.sum()),
                f"{self._name} hindsight": hindsight.evidence(wins * usable),
                f"{self._name} foresight": self._foresight.evidence(p),
                f"{self._name} return": self._belief.evidence(gamma_loss, tolerance=1e-3 * len(default)),
            }
        )
