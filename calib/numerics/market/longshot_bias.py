"""What the odds say by themselves, once their favourite-longshot bias is corrected."""

from dataclasses import dataclass
from functools import cached_property

from calib.numerics import priors
from calib.numerics.core.conditional_logit import ConditionalLogit
from calib.numerics.core.races import Floats
from calib.numerics.core.splines import ramps
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.book import Book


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


class OddsOnly(ConditionalLogit):
    """A conditional logit on a linear spline of the book's log probabilities."""

    def __init__(self, book: Book, past: OddsStatistics) -> None:
        super().__init__(priors.BIAS_SLOPES.updated(past.bias), book.races, ramps(book.log_p, priors.BIAS_KNOTS))
        self.book, self._past = book, past
        self.strength = self.log_p - priors.TYPICAL_LOG_P  # Above 0 for favourites, below for long shots.

    @cached_property
    def bias_variance(self) -> Floats:
        """How far `log_p` may be off, judged under a wider prior than the cautious one behind it."""
        wide = ConditionalLogit(priors.WIDE_BIAS_SLOPES.updated(self._past.bias), self.races, self.features)
        return wide.squared_error_of(self.log_p)

    def statistics(self, wins: Floats) -> OddsStatistics:
        """What these results add."""
        wins = wins * self.book.is_whole
        return OddsStatistics(round(wins.sum()), float(wins @ self.book.pool_return), self.evidence(wins))
