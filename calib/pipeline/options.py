"""What a run can be asked to do."""

from dataclasses import dataclass
from datetime import date

from calib.errors import CalibError


@dataclass(frozen=True)
class RunOptions:
    models: tuple[str, ...] = ()  # Empty for all.
    full: bool = False
    race_day: bool = False
    as_of: date | None = None  # Ignore results from this day on, and later races.
    report: bool = False

    def __post_init__(self) -> None:
        if self.full and self.race_day:
            raise CalibError("--full rebuilds everything and --race-day only rescores upcoming races. Choose one.")

    @property
    def kind(self) -> str:
        return "full" if self.full else "race_day" if self.race_day else "incremental"
