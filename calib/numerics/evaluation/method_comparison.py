"""Every method on one walk through time: the same training races, and the same races scored."""

from collections.abc import Iterator

import numpy as np

from calib.numerics import thresholds
from calib.numerics.calibrators import methods
from calib.numerics.calibrators.curves import RACE_AWARE
from calib.numerics.core.predictions import Kind, Predictions
from calib.numerics.core.races import Floats, Integers
from calib.numerics.core.starters import Starters

RAW = "raw"


def walk_all(rows: Starters, kind: Kind, *, window_days: float, changes: Integers) -> dict[tuple[str, bool], Floats]:
    """Probabilities by method and whether it was normalised; NaN where no fit could be made.

    `rows` are settled races, wholly predicted. History starts again on each day in `changes`.
    """
    ways = [(method, normalize) for method in ("platt", "isotonic") for normalize in (False, True)]
    scored = {way: np.full(len(rows), np.nan) for way in [(RAW, False), *ways, *((name, True) for name in RACE_AWARE)]}
    for past, block in _blocks(rows, window_days, changes):
        train, served = rows[past], rows[block]
        known, new = Predictions(train.value, train.races, kind), Predictions(served.value, served.races, kind)
        fits = {method: methods.fit(known, train.wins, method)[1] for method in ("platt", "isotonic", *RACE_AWARE)}
        for (method, normalize), p in scored.items():
            is_raw = method == RAW
            p[block] = (
                new.raw_probability() if is_raw else methods.apply(new, method, fits[method], normalize=normalize)
            )
    return scored


def _blocks(rows: Starters, window_days: float, changes: Integers) -> Iterator[tuple[slice, slice]]:
    """The rows to fit on, and the later days that the fit serves."""
    day, row_at = rows.day[rows.races.starts], np.append(rows.races.starts, len(rows))
    first = 0
    while first < len(day):
        today = day[first]
        start = np.searchsorted(day, changes[changes <= today].max(initial=int(today - window_days)))
        needed = thresholds.MIN_RACES_TO_CALIBRATE if start == 0 else thresholds.MIN_RACES_AFTER_CHANGE
        grown = day[min(first + int((first - start) * thresholds.COMPARISON_REFIT_GROWTH), len(day) - 1)] + 1
        until = changes[changes > today].min(initial=min(today + thresholds.COMPARISON_PERIOD_DAYS, grown))
        end = int(np.searchsorted(day, until))
        if first - start >= needed:
            yield slice(row_at[start], row_at[first]), slice(row_at[first], row_at[end])
        first = end
