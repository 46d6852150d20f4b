"""Cutting race days into the periods between refits. A change in the predictions opens a new one."""

from collections.abc import Iterator

import numpy as np

from calib.numerics.core.predictions import score_scale
from calib.numerics.core.races import Floats, Integers, Races
from calib.numerics.core.starters import Starters
from calib.numerics.monitoring.drift import KNOWN_BEFORE_RACING, Change, DriftMonitor, traits
from calib.numerics.thresholds import REFIT_GROWTH
from calib.numerics.walk_forward.history import History, Period
from calib.numerics.walk_forward.market_walk import MarketHistory
from calib.numerics.walk_forward.settings import Settings


def cut_periods(
    rows: Starters, left_out: Integers, market: MarketHistory, history: History, settings: Settings
) -> Iterator[tuple[Period, slice]]:
    """Each period and its rows. It must be added to `history` before the next is asked for."""
    days = Races(rows.day)
    day, is_left_out = rows.day[days.starts].tolist(), left_out[days.starts].tolist()
    row_at = [*days.starts.tolist(), len(rows)]
    settled = np.round(days.sum(rows.wins)).tolist()
    members_changed_on = np.maximum.reduceat(rows.members_changed_on, days.starts).tolist() if day else []
    day_traits = np.split(traits(rows, settings.kind), np.searchsorted(rows.races.starts, days.starts[1:]), axis=1)
    before, after = (
        [np.where(is_taken[:, None], own, np.nan) for own in day_traits]
        for is_taken in (KNOWN_BEFORE_RACING, ~KNOWN_BEFORE_RACING)
    )
    first = 0
    while first < len(day):
        period = history.last.next(day[first]) if history.last else Period(day[first])
        history.drop_before(day[first] - settings.window_days)
        if not is_left_out[first]:
            _open(period, rows[row_at[first] : row_at[first + 1]], before[first], history, settings)
            period.drift = period.drift.after_traits(after[first])
        end, enough = first + 1, REFIT_GROWTH * history.model.n_races
        is_daily = history.model.forecaster.needs_card and settings.is_taught_by_odds
        while (
            end < len(day)
            and market.period_of(day[end]) == market.period_of(day[first])
            and is_left_out[end] == is_left_out[first]
        ):
            if not is_left_out[first]:
                drift = period.drift.after_traits(before[end])
                is_due = is_daily or sum(settled[first:end]) > enough or members_changed_on[end] > period.version
                if is_due or drift.changed_trait() or drift.looks_odd() != period.drift.looks_odd():
                    break
                period.drift = drift.after_traits(after[end])
            end += 1
        yield period, slice(row_at[first], row_at[end])
        first = end


def _open(period: Period, first_day: Starters, day_traits: Floats, history: History, settings: Settings) -> None:
    """Look at the first day's predictions, and start the model's history again if they are of a new character."""
    is_new = not period.drift.n_races.any()
    period.drift = period.drift.after_traits(day_traits)
    is_member_new = first_day.members_changed_on.max() > period.version
    if change := Change.MEMBER if is_member_new else period.drift.changed_trait():
        period.change, period.drift = change, DriftMonitor().after_traits(day_traits)
        period.version = period.changed_on = period.first_day
        history.forget_model()
    if settings.kind == "score" and (is_new or change):
        period.scale = score_scale(first_day.value, first_day.races)
