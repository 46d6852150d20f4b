"""What the user's configuration means for one model's walk."""

from dataclasses import dataclass

from calib.numerics.calibrators.textbook import TEXTBOOK
from calib.numerics.core.predictions import Kind


@dataclass(frozen=True)
class Settings:
    """As in `config.yaml`, which also holds the defaults."""

    kind: Kind
    method: str
    normalize: bool
    window_days: float
    commission: float | None
    minutes_before_post: float

    @property
    def is_taught_by_odds(self) -> bool:
        """The textbook methods wait for results."""
        return self.method not in TEXTBOOK
