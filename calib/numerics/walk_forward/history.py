"""What the walk remembers: periods, and their sums over the window."""

from collections import deque
from dataclasses import dataclass, field

from calib.numerics.core.state import added
from calib.numerics.market.pool import PoolStatistics
from calib.numerics.monitoring.drift import Change, DriftMonitor
from calib.numerics.thresholds import MIN_RACES_AFTER_CHANGE, MIN_RACES_TO_CALIBRATE
from calib.numerics.walk_forward.period_fit import ModelStatistics


@dataclass(frozen=True)
class Results:
    """What a period's results and odds taught, and their first and last days."""

    first_day: int
    last_day: int
    statistics: ModelStatistics
    exotics: dict[str, PoolStatistics]


@dataclass
class Period:
    """Consecutive race days that share one fit. Days count from 1970."""

    first_day: int
    drift: DriftMonitor = field(default_factory=DriftMonitor)  # As at the period's end.
    scale: float = 1.0  # Of a ranker's scores.
    change: Change | None = None  # Why the model's history starts again with this period.
    changed_on: int = 0  # From which of its days.
    results: Results | None = None
    version: int = 0  # The day of the change that began the history behind its fit; 0 before any.

    def next(self, first_day: int) -> "Period":
        """The period after this one. A change that showed only after the races takes effect only there."""
        return Period(first_day, self.drift, self.scale, version=max(self.changed_on, self.version))


class History:
    """`model` and `exotics` sum the part of the window since the model last changed. `n_races` counts all of it."""

    def __init__(self, n_members: int = 0) -> None:
        self.model = self.blank = ModelStatistics.blank(n_members)
        self.exotics: dict[str, PoolStatistics] = {}
        self.n_members, self.n_races = n_members, 0
        self.last: Period | None = None
        self._window: deque[tuple[int, Results]] = deque()
        self._n_since_change = 0  # How many of the window's latest entries `model` sums.

    def add(self, period: Period) -> None:
        """Learn from the next period."""
        if period.change:
            self.forget_model()
        if results := period.results:
            self._window.append((period.first_day, results))
            self._n_since_change += 1
            self.n_races += results.statistics.n_races
            self.model += results.statistics
            self.exotics = added(self.exotics, results.exotics)
        self.last = period

    def forget_model(self) -> None:
        """Start the model's history again."""
        self.model, self.exotics, self._n_since_change = self.blank, {}, 0

    def drop_before(self, day: float) -> None:
        """Unlearn the periods that opened before `day`."""
        while self._window and self._window[0][0] < day:
            _, results = self._window.popleft()
            self.n_races -= results.statistics.n_races
            if self._n_since_change > len(self._window):
                self._n_since_change -= 1
                self.model -= results.statistics
                self.exotics = added(self.exotics, results.exotics, -1)

    def training_days(self) -> tuple[int, int] | None:
        """The first and last days behind `model`, if any."""
        if not self._n_since_change:
            return None
        return self._window[-self._n_since_change][1].first_day, self._window[-1][1].last_day

    def results_needed(self) -> int:
        """How many more settled races it takes to calibrate the model without odds."""
        return max(MIN_RACES_TO_CALIBRATE - self.n_races, MIN_RACES_AFTER_CHANGE - self.model.n_races, 0)
