"""What the walk through time remembers: periods, and their sums over the window."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from calib.numerics.notes import MIN_RACES, MIN_RACES_AFTER_CHANGE
from calib.numerics.tally import Tally


@dataclass
class Period:
    """Consecutive race days that share one fit."""

    first_day: int
    last_day: int
    evidence: Tally = field(default_factory=Tally)
    watch: Tally = field(default_factory=Tally)  # The drift tests at the period's end.
    scale: float = 1.0
    change: str | None = None  # Why the model's history starts again with this period.
    first_result: int | None = None  # The first and last days that added evidence.
    last_result: int | None = None


class Window:
    """The sum of the latest periods."""

    def __init__(self) -> None:
        self.periods: deque[Period] = deque()
        self.tally = Tally()

    def add(self, period: Period) -> None:
        if period.evidence:
            self.periods.append(period)
            self.tally.add(period.evidence)

    def drop_before(self, day: float) -> None:
        while self.periods and self.periods[0].first_day < day:
            self.tally.add(self.periods.popleft().evidence, sign=-1)


class History:
    """The market is learned from the whole window; the model only from the part since it last changed."""

    def __init__(self, periods: Iterable[Period] = ()) -> None:
        self.market, self.model = Window(), Window()
        self.last: Period | None = None
        for period in periods:
            self.add(period)

    def add(self, period: Period) -> None:
        if period.change:
            self.forget_model()
        self.market.add(period)
        self.model.add(period)
        self.last = period

    def races_needed(self) -> int:
        """How many more settled races it takes before the model is calibrated."""
        return int(max(MIN_RACES - self.market.tally["races"], MIN_RACES_AFTER_CHANGE - self.model.tally["races"], 0))

    def forget_model(self) -> None:
        self.model = Window()

    def drop_before(self, day: float) -> None:
        self.market.drop_before(day)
        self.model.drop_before(day)
