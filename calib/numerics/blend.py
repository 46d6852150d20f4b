"""What a model adds to the odds (after Benter, 1994)."""

import numpy as np

from calib.numerics.belief import Belief
from calib.numerics.market import Price
from calib.numerics.races import Flags, Floats
from calib.numerics.softmax import Softmax
from calib.numerics.tally import Tally

TYPICAL_LOG_P = -2.5
MAX_DISAGREEMENT = 2.5  # In log probability. History says too little about wider gaps to extend a line to them.
CAUTION = 0.92  # Edges fade, and promising too much costs more than promising too little.

# The model's weight for favourites and for long shots. Never negative: a model's dislike is no reason to bet.
_PRIOR = Belief.prior([0, 0], 0.3**2 * np.array([[1, 0.8], [0.8, 1]]), floor=0)


class Blend:
    """The unbiased odds, moved toward the model as far as history supports.

    Only the model's disagreement counts: what it says of a horse beyond what it usually says at those odds.
    An error in its own calibration therefore cannot lift every long shot at once.
    """

    def __init__(self, price: Price, curve: Softmax, is_predicted: Flags, *, market: Tally, model: Tally) -> None:
        races = price.races
        self.price = price
        self.odds_only = price.without_bias(market["odds only"])
        self.rank = self.odds_only.log_p - TYPICAL_LOG_P

        # Least squares of the model's curve on the odds' one. Sums are kept per feature, as the curve keeps changing.
        n = len(self.odds_only.features)
        both = np.vstack([self.odds_only.features, curve.features])
        self._centered = races.centered(both, is_predicted / races.total(is_predicted)) * is_predicted
        moments = model["usual"] + np.zeros((n, len(both)))
        usual = np.linalg.solve(moments[:, :n] + np.eye(n), moments[:, n:] @ curve.belief.best + 1)
        gap = np.append(-usual, curve.belief.best) @ self._centered
        self.disagreement = np.clip(gap, -MAX_DISAGREEMENT, MAX_DISAGREEMENT)

        favour = np.clip(0.6 + self.rank / 5, 0, 1)
        features = self.disagreement * np.array([favour, 1 - favour])
        self.with_model = Softmax(_PRIOR.given(model["blend"]), races, features, self.odds_only.log_p)
        self.weights = CAUTION * self.with_model.belief.doubted(_PRIOR)
        self.log_p = self.with_model.log_p_at(self.weights)
        if not is_predicted.all():  # Skipped horses keep their share of the market.
            rest = races.total(price.p * is_predicted) / races.total(np.exp(self.log_p) * is_predicted)
            self.log_p = np.where(is_predicted, self.log_p + np.log(rest), price.log_p)

    def model_variance(self) -> Floats:
        """How far `log_p` may be off through the model's weight: the fit's error, and the part held back."""
        return self.with_model.log_p_variance() + (self.with_model.log_p - self.log_p) ** 2

    def evidence(self, wins: Floats) -> Tally:
        wins = wins * self.price.is_whole
        odds_features = self._centered[: len(self.odds_only.features)]
        return Tally(
            {
                "odds only": self.odds_only.evidence(wins),
                "usual": (odds_features * self.price.races.total(wins)) @ self._centered.T,
                "blend": self.with_model.evidence(wins),
                "blend gain": wins @ (self.log_p - self.odds_only.log_p),
                "priced races": round(wins.sum()),
                "pool return": wins @ self.price.pool_return,
            }
        )
