"""What the odds say by themselves, once their favourite-longshot bias is corrected."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calib.numerics import priors
from calib.numerics.core.bet_types import BetType
from calib.numerics.core.conditional_logit import ConditionalLogit
from calib.numerics.core.races import Floats
from calib.numerics.core.splines import ramps
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.book import Book
from calib.numerics.thresholds import MAX_DISAGREEMENT


@dataclass(frozen=True)
class OddsStatistics(SufficientStatistics):
    """Over settled races with a whole book."""

    n_races: int = 0
    total_pool_return: float = 0.0
    bias: Floats = starting_at(priors.BIAS_SLOPES.no_evidence)

    @property
    def usual_return(self) -> float:
        """The mean pool return: 1 less the takeout. 1 before any race."""
        return self.total_pool_return / self.n_races if self.n_races else 1.0


def by_favour(values: Floats, strength: Floats) -> list[Floats]:
    """The values in two parts, so that favourites and long shots can each have a weight."""
    of_favourites = values * np.clip(priors.TYPICAL_FAVOUR + strength / priors.FAVOUR_SPAN, 0, 1)
    return [of_favourites, values - of_favourites]


class OddsOnly(ConditionalLogit):
    """A conditional logit on a linear spline of the book's log probabilities.

    `strength` is above 0 for favourites, and below for long shots.
    """

    _PRIOR, _WIDE_PRIOR = priors.BIAS_SLOPES, priors.WIDE_BIAS_SLOPES

    def __init__(self, book: Book, past: OddsStatistics) -> None:
        self._fit(book, past, ramps(book.log_p, priors.BIAS_KNOTS))
        self.strength = self.log_p - priors.TYPICAL_LOG_P

    def _fit(self, book: Book, past: OddsStatistics, features: Floats, offset: Floats | float = 0.0) -> None:
        super().__init__(self._PRIOR.updated(past.bias), book.races, features, offset)
        self.book, self._past = book, past

    @cached_property
    def bias_variance(self) -> Floats:
        """How far `log_p` may be off, judged under a wider prior than the cautious one behind it."""
        wide = ConditionalLogit(self._WIDE_PRIOR.updated(self._past.bias), self.races, self.features, self.offset)
        return wide.squared_error_of(self.log_p)

    def statistics(self, wins: Floats) -> OddsStatistics:
        """What these results add."""
        wins = wins * self.book.is_whole
        return OddsStatistics(round(wins.sum()), float(wins @ self.book.pool_return), self.evidence(wins))


class ExoticOdds(OddsOnly):
    """The same for an exotic pool, with what the win odds say beyond it: `log_p_order`, by the finishing order.

    A row may stand for exp(`log_size`) like selections, at their joint price.
    """

    _PRIOR, _WIDE_PRIOR = priors.EXOTIC_SLOPES, priors.WIDE_EXOTIC_SLOPES

    def __init__(
        self, book: Book, past: OddsStatistics, bet: BetType, log_p_order: Floats, log_size: Floats | float
    ) -> None:
        log_p = book.log_p - log_size
        strength = (log_p - bet.typical_log_p) / bet.spread
        gap = np.clip(log_p_order - log_p, -MAX_DISAGREEMENT, MAX_DISAGREEMENT)
        knots = bet.typical_log_p + bet.spread * (priors.BIAS_KNOTS - priors.TYPICAL_LOG_P)
        self._fit(book, past, np.vstack([ramps(log_p, knots), *by_favour(gap, strength)]), log_size)
        self.strength = (self.log_p - log_size - bet.typical_log_p) / bet.spread
