"""The walks' periods as rows of `state_periods` and `state_market_periods`."""

from bisect import bisect_left
from datetime import date
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa

from calib.numerics.core.state import Vectors
from calib.numerics.monitoring.drift import Change, DriftMonitor
from calib.numerics.thresholds import MAX_PERIOD_DAYS
from calib.numerics.walk_forward.history import History, Period, Results
from calib.numerics.walk_forward.market_walk import MarketHistory
from calib.pipeline.days import to_date, to_day
from calib.warehouse.database import Database

_VECTOR = pa.list_(pa.float64())


def periods_table(periods: list[Period]) -> pa.Table:
    results = [period.results for period in periods]
    return pa.table(
        {
            "first_day": pa.array([period.first_day for period in periods], pa.date32()),
            "change": pa.array([period.change for period in periods], pa.string()),
            "changed_on": pa.array([period.change and period.changed_on for period in periods], pa.date32()),
            "scale": pa.array([period.scale for period in periods], pa.float64()),
            "version": pa.array([period.version for period in periods], pa.date32()),
            "drift": pa.array([period.drift.to_vector() for period in periods], _VECTOR),
            "first_result": pa.array([each and each.first_day for each in results], pa.date32()),
            "last_result": pa.array([each and each.last_day for each in results], pa.date32()),
            "statistics": pa.array([each and each.statistics["win"] for each in results], _VECTOR),
            "exotic_types": pa.array(
                [each and [name for name in each.statistics if name != "win"] for each in results],
                pa.list_(pa.string()),
            ),
            "exotic_statistics": pa.array([each and _end_to_end(each.statistics) for each in results], _VECTOR),
        }
    )


def _end_to_end(statistics: Vectors) -> np.ndarray:
    return np.concatenate([[], *(own for name, own in statistics.items() if name != "win")])


def load_history(
    db: Database, model: str, market: str, from_date: date, window_days: float, *, n_members: int
) -> History:
    """What a walk from the start would know on reaching `from_date`."""
    window_from = to_date(to_day(from_date) - window_days - 1)
    stored = db.arrays("queries/run/periods", model=model, market=market, from_date=from_date, window_from=window_from)
    history = History(n_members)
    for (
        first_day,
        change,
        changed_on,
        scale,
        version,
        drift,
        first_result,
        last_result,
        statistics,
        types,
        vectors,
    ) in zip(*stored.values(), strict=True):
        period = Period(
            int(first_day),
            DriftMonitor.from_vector(drift),
            scale,
            change and Change(change),
            int(changed_on),
            version=int(version),
        )
        if statistics is not None:
            parts = np.split(vectors, len(types)) if len(types) else []
            learned = {"win": statistics} | dict(zip(types, parts, strict=True))
            period.results = Results(int(first_result), int(last_result), learned)
        history.add(period)
    return history


def market_periods_table(history: MarketHistory, from_date: date) -> pa.Table:
    first = bisect_left(history.first_days, to_day(from_date))
    rows = [
        {"first_day": day, "bet_type": name, "statistics": vector}
        for day, learned in zip(history.first_days[first:], history.learned[first:], strict=True)
        for name, vector in learned.items()
    ]
    return pa.Table.from_pylist(
        rows, pa.schema({"first_day": pa.date32(), "bet_type": pa.string(), "statistics": _VECTOR})
    )


def load_market(db: Database, market: str, from_date: date, until: date, window_days: float) -> MarketHistory:
    """The periods that open before `until`, as far back as it takes to know what served each day from `from_date`."""
    window_from = to_date(to_day(from_date) - window_days - MAX_PERIOD_DAYS - 1)
    stored = db.arrays("queries/run/market_periods", market=market, window_from=window_from, until=until)
    history = MarketHistory(window_days)
    for day, rows in groupby(zip(*stored.values(), strict=True), key=itemgetter(0)):
        history.open(int(day))
        history.learned.append({name: vector for _, name, vector in rows})
    return history
