"""Dates as the numerics count them: days since 1970."""

from datetime import date, timedelta

EPOCH = date(1970, 1, 1)


def to_day(when: date) -> int:
    return (when - EPOCH).days


def to_date(day: float) -> date:
    return EPOCH + timedelta(days=max(day, to_day(date.min)))
