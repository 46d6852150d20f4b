"""Every method on one walk through time: the same training races, and the same races scored."""

from collections.abc import Iterator

import numpy as np

from calib.numerics import methods
from calib.numerics.contest import CANDIDATES
from calib.numerics.notes import MIN_RACES, MIN_RACES_AFTER_CHANGE
from calib.numerics.opinion import Kind, Opinion
from calib.numerics.races import Floats, Integers
from calib.numerics.starters import Starters

RAW = "raw"
MAX_BLOCK_DAYS = 183  # Exact fits are slow, so they are renewed less often than a run renews its own.
REFIT_GROWTH = 0.25


def walk_all(rows: Starters, kind: Kind, *, window_days: float, changes: Integers) -> dict[tuple[str, bool], Floats]:
    """Probabilities by method and whether it was normalised; NaN where no fit could be made.

    `rows` are settled races, wholly predicted. History starts again on each day in `changes`.
    """
    ways = [(method, normalize) for method in ("platt", "isotonic") for normalize in (False, True)]
    scored = {way: np.full(len(rows), np.nan) for way in [(RAW, False), *ways, *((name, True) for name in CANDIDATES)]}
    for past, block in _blocks(rows, window_days, changes):
        train, served = rows[past], rows[block]
        known, opinion = Opinion(train.value, train.races, kind), Opinion(served.value, served.races, kind)
        fits = {method: methods.fit(known, train.wins, method)[1] for method in ("platt", "isotonic", *CANDIDATES)}
        for (method, normalize), p in scored.items():
            is_raw = method == RAW
            p[block] = opinion.naive() if is_raw else methods.apply(opinion, method, fits[method], normalize=normalize)
    return scored


def _blocks(rows: Starters, window_days: float, changes: Integers) -> Iterator[tuple[slice, slice]]:
    """The rows to fit on, and the later days that the fit serves."""
    day, row_at = rows.day[rows.races.starts], np.append(rows.races.starts, len(rows))
    first = 0
    while first < len(day):
        today = day[first]
        start = np.searchsorted(day, changes[changes <= today].max(initial=int(today - window_days)))
        needed = MIN_RACES if start == 0 else MIN_RACES_AFTER_CHANGE
        grown = day[min(first + int((first - start) * REFIT_GROWTH), len(day) - 1)] + 1
        until = changes[changes > today].min(initial=min(today + MAX_BLOCK_DAYS, grown))
        end = int(np.searchsorted(day, until))
        if first - start >= needed:
            yield slice(row_at[start], row_at[first]), slice(row_at[first], row_at[end])
        first = end
