"""The one place that reads the time."""

from datetime import datetime
from zoneinfo import ZoneInfo


def now(timezone: str) -> datetime:
    """The time at the racecourse, without a zone, as post times are stored."""
    return datetime.now(ZoneInfo(timezone)).replace(tzinfo=None)
