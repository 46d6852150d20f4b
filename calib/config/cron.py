"""Cron schedules, spelled out so that Prefect and calib cannot read them differently."""

import re
from collections.abc import Iterable
from datetime import datetime

from cronsim import CronSim, CronSimError

_UP_TO_SUNDAY = re.compile(r"\b([1-6]|mon|tue|wed|thu|fri|sat)-(?:sun|0)\b", re.IGNORECASE)


def spelled_out(cron: str) -> str:
    """The same schedule with a list in place of each range and step. Prefect would take `9-9` for every hour."""
    try:
        return " ".join(_fields(cron))
    except (CronSimError, ValueError, StopIteration):
        raise ValueError(
            f"{cron!r} is not a cron schedule that calib can serve. Give minute, hour, day, month and weekday, "
            "as in '30 3 * * *' or '*/10 9-16 * * sat,sun'"
        ) from None


def _fields(cron: str) -> list[str]:
    minute, hour, day, month, weekday = cron.split()
    written = [minute, hour, day, month, _UP_TO_SUNDAY.sub(r"\1-7", weekday)]
    for fields in (written, [*written[:4], "*"]):  # Prefect gives up on 31 February even if a weekday would do.
        next(CronSim(" ".join(fields), datetime.now()))
    read = CronSim(" ".join(written), datetime.now())
    nths = sorted(each for each in read.weekdays if isinstance(each, tuple))
    weekdays = {each % 7 for each in read.weekdays if isinstance(each, int)}
    if nths and (weekdays or day != "*" or any(nth == CronSim.LAST for _, nth in nths)):
        raise ValueError("Prefect has no 6L, and takes 6#1 only with its like")
    if CronSim.LAST_WEEKDAY in read.days:
        raise ValueError("Prefect has no LW")
    if "*" not in (day, weekday) and "*" in day + weekday:
        raise ValueError("with a star in either, cron wants both the day and the weekday, and Prefect one of them")
    days = ["L" if each == CronSim.LAST else each for each in sorted(read.days)]
    values: list[Iterable[object]] = [sorted(read.minutes), sorted(read.hours), days, sorted(read.months)]
    values.append([f"{each % 7}#{nth}" for each, nth in nths] or sorted(weekdays))
    return [text if text == "*" else ",".join(map(str, each)) for text, each in zip(written, values, strict=True)]
