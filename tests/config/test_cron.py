import asyncio
import itertools
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from cronsim import CronSim

from calib.config.settings import Schedule

START = datetime(2027, 1, 1, 0, 0, 30, tzinfo=ZoneInfo("Asia/Tokyo"))


@pytest.mark.parametrize(
    ("written", "served"),
    [
        ("0 9-9 * * *", "0 9 * * *"),
        ("0 3 * * sat-sun", "0 3 * * 0,6"),
        ("0 3 * jan-jan sun-sun", "0 3 * 1 0"),
        ("*/20 23/2 l * *", "0,20,40 23 L * *"),
        ("0 3 * * sat#1", "0 3 * * 6#1"),
    ],
)
def test_a_schedule_is_spelled_out(written, served):
    assert Schedule(cron=written).cron == served


@pytest.mark.parametrize("cron", ["0 3 * * 6L", "0 3 LW * *", "0 3 * * 1,6#1", "0 3 */2 * 6", "0 3 31 2 6", "@daily"])
def test_a_schedule_that_prefect_cannot_run_as_meant_is_refused(cron):
    with pytest.raises(ValueError, match="not a cron schedule"):
        Schedule(race_day_cron=cron)


@pytest.mark.slow
def test_prefects_server_runs_every_accepted_schedule_when_calib_expects_it():
    import calib.flows  # noqa: F401, I001 (its settings come before Prefect)
    from prefect.server.schemas.schedules import CronSchedule

    days = "* 5-5 1-31 */10 */2 1,30 2,30 2,31 3,31 1,29,31 L 1,31,L LW 29 31 31/2 ?".split()  # noqa: SIM905
    weekdays = ["*", "7", "0-7", "6-6", "sat-sun", "fri-mon", "1/2", "*/3", "6L", "L6", "6#1", "7#2,1#5", "6#1,2"]
    compared = 0
    for fields in itertools.product(["59/5 9-9"], days, ["*", "2-2", "dec/2"], weekdays):
        try:
            cron = Schedule(cron=" ".join(fields)).cron
        except ValueError:
            continue
        end = START + timedelta(days=800)
        expected = list(itertools.takewhile(end.__gt__, itertools.islice(CronSim(cron, START), 8)))
        served = asyncio.run(CronSchedule(cron=cron, timezone="Asia/Tokyo").get_dates(n=8, start=START, end=end))
        assert served == expected, fields
        compared += 1
    assert compared > 100
