"""The walk's periods as rows of `state_periods`."""

from datetime import date

import pyarrow as pa

from calib.numerics.monitoring.drift import Change, DriftMonitor
from calib.numerics.walk_forward.history import History, Period, Results
from calib.numerics.walk_forward.period_fit import Statistics
from calib.pipeline.days import to_date, to_day
from calib.warehouse.database import Database

_VECTOR = pa.list_(pa.float64())


def periods_table(periods: list[Period]) -> pa.Table:
    results = [period.results for period in periods]
    return pa.table(
        {
            "first_day": pa.array([period.first_day for period in periods], pa.date32()),
            "change": pa.array([period.change for period in periods], pa.string()),
            "scale": pa.array([period.scale for period in periods], pa.float64()),
            "version": pa.array([period.version for period in periods], pa.date32()),
            "drift": pa.array([period.drift.to_vector() for period in periods], _VECTOR),
            "first_result": pa.array([each and each.first_day for each in results], pa.date32()),
            "last_result": pa.array([each and each.last_day for each in results], pa.date32()),
            "statistics": pa.array([each and each.statistics.to_vector() for each in results], _VECTOR),
        }
    )


def load_history(db: Database, model: str, from_date: date, window_days: float) -> History:
    """What a walk from the start would know on reaching `from_date`."""
    window_from = to_date(to_day(from_date) - window_days - 1)
    stored = db.arrays("queries/run/periods", model=model, from_date=from_date, window_from=window_from)
    history = History()
    for first_day, change, scale, version, drift, first_result, last_result, statistics in zip(
        *stored.values(), strict=True
    ):
        period = Period(
            int(first_day), DriftMonitor.from_vector(drift), scale, change and Change(change), version=int(version)
        )
        if statistics is not None:
            period.results = Results(int(first_result), int(last_result), Statistics.from_vector(statistics))
        history.add(period)
    return history
