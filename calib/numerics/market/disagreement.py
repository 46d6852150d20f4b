"""What a model says of a horse beyond what it usually says at that price."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from calib.numerics import priors
from calib.numerics.core.races import Flags, Floats
from calib.numerics.core.state import SufficientStatistics
from calib.numerics.market.longshot_bias import OddsOnly
from calib.numerics.thresholds import MAX_DISAGREEMENT

_N_ODDS_SLOPES = len(priors.BIAS_KNOTS) + 1


@dataclass(frozen=True)
class DisagreementStatistics(SufficientStatistics):
    """The odds' basis times itself and times the model's. Kept per feature, as the model's curve keeps changing."""

    cross_products: Floats

    @classmethod
    def blank(cls, n_slopes: int) -> Self:
        """Those of no races, for a curve with so many slopes."""
        return cls(np.zeros((_N_ODDS_SLOPES, _N_ODDS_SLOPES + n_slopes)))


def capped(disagreement: Floats) -> Floats:
    """Within `MAX_DISAGREEMENT` either way."""
    return np.clip(disagreement, -MAX_DISAGREEMENT, MAX_DISAGREEMENT)


class Disagreement:
    """`residual` is that of the model's log probability, slopes·basis, after least squares on the odds.

    An error in the model's own calibration therefore cannot lift every long shot at once.
    """

    def __init__(
        self, odds_only: OddsOnly, basis: Floats, slopes: Floats, is_predicted: Flags, past: DisagreementStatistics
    ) -> None:
        self._book, races = odds_only.book, odds_only.races
        both, n_predicted = np.vstack([odds_only.features, basis]), np.maximum(races.total(is_predicted), 1)
        self._centered = races.centered(both, is_predicted / n_predicted) * is_predicted
        on_odds, on_model = past.cross_products[:, :_N_ODDS_SLOPES], past.cross_products[:, _N_ODDS_SLOPES:]
        usual = np.linalg.solve(on_odds + np.eye(_N_ODDS_SLOPES), on_model @ slopes + 1)
        self.residual = np.append(-usual, slopes) @ self._centered

    def statistics(self, wins: Floats) -> DisagreementStatistics:
        """What the settled races with a whole book add."""
        weight = self._book.races.total(wins * self._book.is_whole)
        return DisagreementStatistics((self._centered[:_N_ODDS_SLOPES] * weight) @ self._centered.T)
