"""The walk's periods as rows of `state_periods`."""

import json
import math
from datetime import date

import numpy as np
import pyarrow as pa

from calib.numerics.history import History, Period
from calib.numerics.tally import Tally
from calib.pipeline.days import to_date, to_day
from calib.warehouse.database import Database

_TALLIES = ("evidence", "watch")


def to_table(periods: list[Period]) -> pa.Table:
    layouts, numbers = [], []
    for period in periods:
        tallies = {part: getattr(period, part) for part in _TALLIES}
        shapes = {part: {name: np.shape(sums) for name, sums in tally.items()} for part, tally in tallies.items()}
        layouts.append(json.dumps(vars(period) | shapes))
        numbers.append(np.concatenate([[], *(np.ravel(sums) for tally in tallies.values() for sums in tally.values())]))
    return pa.table(
        {
            "first_day": pa.array([period.first_day for period in periods], pa.date32()),
            "change": pa.array([period.change for period in periods], pa.string()),
            "layout": pa.array(layouts, pa.string()),
            "numbers": pa.array(numbers, pa.list_(pa.float64())),
        }
    )


def load_history(db: Database, model: str, from_date: date, window_days: float) -> History:
    """What a walk from the start would know on reaching `from_date`."""
    window_from = to_date(to_day(from_date) - window_days - 1)
    stored = db.arrays("calibration/periods", model=model, from_date=from_date, window_from=window_from)
    return History(map(_from_row, stored["layout"], stored["numbers"]))


def _from_row(layout: str, numbers: np.ndarray) -> Period:
    facts, start = json.loads(layout), 0
    for part in _TALLIES:
        tally = Tally()
        for name, shape in facts[part].items():
            end = start + math.prod(shape)
            tally[name], start = numbers[start:end].reshape(shape) if shape else numbers[start], end
        facts[part] = tally
    return Period(**facts)
