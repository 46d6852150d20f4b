"""What the walk remembers: periods, and their sums over the window."""

from collections import deque
from dataclasses import dataclass, field

from calib.numerics.monitoring.drift import Change, DriftMonitor
from calib.numerics.thresholds import MIN_RACES_AFTER_CHANGE, MIN_RACES_TO_CALIBRATE
from calib.numerics.walk_forward.period_fit import MarketStatistics, ModelStatistics, Statistics


@dataclass(frozen=True)
class Results:
    """What a period's settled races taught, and their first and last days."""

    first_day: int
    last_day: int
    statistics: Statistics


@dataclass
class Period:
    """Consecutive race days that share one fit. Days count from 1970."""

    first_day: int
    drift: DriftMonitor = field(default_factory=DriftMonitor)  # As at the period's end.
    scale: float = 1.0  # Of a ranker's scores.
    change: Change | None = None  # Why the model's history starts again with this period.
    results: Results | None = None
    version: int = 0  # The day of the change that began the history behind its fit; 0 before any.

    def next(self, first_day: int) -> "Period":
        """The period after this one. A change that these results showed takes effect only there."""
        return Period(first_day, self.drift, self.scale, version=self.first_day if self.change else self.version)


class History:
    """The market is learned from the whole window; the model only from the part since it last changed."""

    def __init__(self) -> None:
        self.market, self.model = MarketStatistics(), ModelStatistics()
        self.last: Period | None = None
        self._window: deque[tuple[int, Results]] = deque()
        self._n_since_change = 0  # How many of the window's latest entries `model` sums.

    @property
    def statistics(self) -> Statistics:
        """The sums that the next period is fitted on."""
        return Statistics(self.market, self.model)

    def add(self, period: Period) -> None:
        """Learn from the next period."""
        if period.change:
            self.forget_model()
        if results := period.results:
            self._window.append((period.first_day, results))
            self._n_since_change += 1
            self.market += results.statistics.market
            self.model += results.statistics.model
        self.last = period

    def forget_model(self) -> None:
        """Start the model's history again."""
        self.model, self._n_since_change = ModelStatistics(), 0

    def drop_before(self, day: float) -> None:
        """Unlearn the periods that opened before `day`."""
        while self._window and self._window[0][0] < day:
            _, results = self._window.popleft()
            self.market -= results.statistics.market
            if self._n_since_change > len(self._window):
                self._n_since_change -= 1
                self.model -= results.statistics.model

    def training_days(self) -> tuple[int, int]:
        """The first and last days of results behind `model`, which must have some."""
        return self._window[-self._n_since_change][1].first_day, self._window[-1][1].last_day

    def races_needed(self) -> int:
        """How many more settled races it takes before the model is calibrated."""
        return max(MIN_RACES_TO_CALIBRATE - self.market.n_races, MIN_RACES_AFTER_CHANGE - self.model.n_races, 0)
