"""Cron schedules, spelled out so that Prefect and calib cannot read them differently."""

import re
from collections.abc import Iterable
from datetime import datetime

from cronsim import CronSim, CronSimError

_FORM = "give minute, hour, day, month and weekday, as in '30 3 * * *'"
_UP_TO_SUNDAY = re.compile(r"\b([1-6]|mon|tue|wed|thu|fri|sat)-(?:sun|0)\b", re.IGNORECASE)


def spelled_out(cron: str) -> str:
    """The same schedule with a list in place of each range and step. Prefect would take `9-9` for every hour."""
    try:
        return " ".join(_fields(cron))
    except (CronSimError, StopIteration):
        reason = _FORM
    except ValueError as error:
        reason = str(error)
    raise ValueError(f"{cron!r} is not a cron schedule that can be served: {reason}")


def _fields(cron: str) -> list[str]:
    if len(cron.split()) != 5:
        raise ValueError(_FORM)
    minute, hour, day, month, weekday = cron.split()
    written = [minute, hour, day, month, _UP_TO_SUNDAY.sub(r"\1-7", weekday)]
    for fields in (written, [*written[:4], "*"]):  # Prefect gives up on 31 February even if a weekday would do.
        next(CronSim(" ".join(fields), datetime.now()))
    read = CronSim(" ".join(written), datetime.now())
    nths = sorted(each for each in read.weekdays if isinstance(each, tuple))
    weekdays = {each % 7 for each in read.weekdays if isinstance(each, int)}
    if nths and (weekdays or day != "*" or any(nth == CronSim.LAST for _, nth in nths)):
        raise ValueError("Prefect has no 6L, and takes 6#1 only with its like")
    if min(read.days) < 0 and read.days != {CronSim.LAST}:
        raise ValueError("Prefect has no LW, and can miss an L among other days")
    if "*" not in (day, weekday) and "*" in day + weekday:
        raise ValueError("with a star in either, cron wants both the day and the weekday, and Prefect one of them")
    past_february = min((each - 28 for each in read.days if each >= 28), default=0)
    if {2, 3} <= read.months and any(0 < each < past_february for each in read.days):
        raise ValueError("looking for 30 or 31 February, Prefect steps over the first days of March")
    days = ["L" if each == CronSim.LAST else each for each in sorted(read.days)]
    values: list[Iterable[object]] = [sorted(read.minutes), sorted(read.hours), days, sorted(read.months)]
    values.append([f"{each % 7}#{nth}" for each, nth in nths] or sorted(weekdays))
    return [text if text == "*" else ",".join(map(str, each)) for text, each in zip(written, values, strict=True)]
