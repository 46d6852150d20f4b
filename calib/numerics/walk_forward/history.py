"""What the walk remembers: periods, and their sums over the window."""

from collections import deque
from dataclasses import dataclass, field

from calib.numerics.core.state import Vectors, added
from calib.numerics.market.pool import PoolStatistics
from calib.numerics.monitoring.drift import Change, DriftMonitor
from calib.numerics.thresholds import MIN_RACES_AFTER_CHANGE, MIN_RACES_TO_CALIBRATE
from calib.numerics.walk_forward.period_fit import ModelStatistics


@dataclass(frozen=True)
class Results:
    """What a period's results and odds taught, and their first and last days."""

    first_day: int
    last_day: int
    statistics: Vectors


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
        self.n_members, self.blank = n_members, ModelStatistics.blank(n_members)
        self.last: Period | None = None
        self._window: deque[tuple[int, Results]] = deque()
        self._n_since_change = 0  # How many of the window's latest entries `model` sums.
        self._races_before_change = 0
        self._since_change: Vectors = {}
        self._model: ModelStatistics | None = None

    @property
    def model(self) -> ModelStatistics:
        """All but the exotic types."""
        self._model = self._model or self._unpacked(self._since_change)
        return self._model

    @property
    def exotics(self) -> dict[str, PoolStatistics]:
        """By bet type."""
        return {name: PoolStatistics.from_vector(own) for name, own in self._since_change.items() if name != "win"}

    @property
    def n_races(self) -> int:
        """The settled ones."""
        return self.model.n_races + self._races_before_change

    def add(self, period: Period) -> None:
        """Learn from the next period."""
        if period.change:
            self.forget_model()
        if results := period.results:
            self._window.append((period.first_day, results))
            self._n_since_change += 1
            self._since_change, self._model = added(self._since_change, results.statistics), None
        self.last = period

    def forget_model(self) -> None:
        """Start the model's history again."""
        self._races_before_change = self.n_races
        self._since_change, self._model, self._n_since_change = {}, None, 0

    def drop_before(self, day: float) -> None:
        """Unlearn the periods that opened before `day`."""
        while self._window and self._window[0][0] < day:
            _, results = self._window.popleft()
            if self._n_since_change <= len(self._window):
                self._races_before_change -= self._unpacked(results.statistics).n_races
            else:
                self._n_since_change -= 1
                self._since_change, self._model = added(self._since_change, results.statistics, -1), None

    def training_days(self) -> tuple[int, int] | None:
        """The first and last days behind `model`, if any."""
        if not self._n_since_change:
            return None
        return self._window[-self._n_since_change][1].first_day, self._window[-1][1].last_day

    def results_needed(self) -> int:
        """How many more settled races it takes to calibrate the model without odds."""
        return max(MIN_RACES_TO_CALIBRATE - self.n_races, MIN_RACES_AFTER_CHANGE - self.model.n_races, 0)

    def _unpacked(self, sums: Vectors) -> ModelStatistics:
        return ModelStatistics.from_vector(sums["win"], like=self.blank) if sums else self.blank
