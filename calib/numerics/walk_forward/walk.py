"""The walk through time: each period is scored from earlier days, and only then learned from.

A walk can resume at the start of any period, from the periods before it, and gives what a walk from the start would.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from calib.numerics.core.notes import Note
from calib.numerics.core.races import Integers
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import added, as_vectors
from calib.numerics.exotics.boards import Exotics
from calib.numerics.exotics.exotic_pool import Columns
from calib.numerics.market.commission import commission_rate
from calib.numerics.market.pool import PoolStatistics
from calib.numerics.monitoring.drift import Change, DriftMonitor, traits
from calib.numerics.thresholds import MIN_RACES_FOR_RESULT_ALARM, MIN_RACES_TO_CALIBRATE, MIN_RACES_TO_TEACH
from calib.numerics.walk_forward.history import History, Period, Results
from calib.numerics.walk_forward.market_walk import MarketHistory
from calib.numerics.walk_forward.outputs import publish, publish_exotics
from calib.numerics.walk_forward.period_fit import PeriodFit
from calib.numerics.walk_forward.periods import cut_periods
from calib.numerics.walk_forward.scored import OFFERS, Scored
from calib.numerics.walk_forward.settings import Settings


def walk_forward(
    rows: Starters, boards: Exotics, left_out: Integers, market: MarketHistory, history: History, settings: Settings
) -> Scored:
    """Score `rows`, which follow `history`. `left_out` holds the `Note` that bars a row's day from use, or 0.

    `p_win` is among the predicted horses of a race until `finish` has been called.
    """
    scored = Scored(left_out.copy())
    for period, span in cut_periods(rows, left_out, market, history, settings):
        own, known = rows[span], market.known_on(period.first_day)
        commission = commission_rate(own, known.statistics.odds, settings.commission)
        scored.commission[span], scored.version[span] = commission, period.version
        if not left_out[span.start]:
            fit = partial(PeriodFit, boards=boards, market=known, settings=settings, scale=period.scale)
            fitted = fit(own, past=history.model, past_exotics=history.exotics)
            n_priced = fitted.forecaster.n_priced_races
            if not _obstacle(history, n_priced):
                for name, values in fitted.as_member().items():
                    scored.columns[name][span] = values
            if obstacle := _obstacle(history, n_priced * settings.is_taught_by_odds):
                scored.notes[span] |= obstacle
            else:
                publish(fitted, own, span, period, history, scored, settings)
                exotic_bets = publish_exotics(fitted, own, span, boards, scored)
                _hold_back_stakes(fitted, own, span, period, history, scored, exotic_bets)
            _learn(fitted, fit, own, period, history, settings)
        history.add(period)
        scored.periods.append(period)
    return scored


def races_needed(history: History, n_priced: int) -> int:
    """How many more settled races the model waits for, given the odds of `n_priced`. An ensemble's members wait."""
    return 0 if history.n_members or n_priced >= MIN_RACES_TO_TEACH else history.results_needed()


def _obstacle(history: History, n_priced: int) -> Note | None:
    if history.model.is_reversed:
        return Note.REVERSED
    if not races_needed(history, n_priced):
        return None
    return Note.SHORT_HISTORY if history.n_races < MIN_RACES_TO_CALIBRATE else Note.JUST_CHANGED


def _hold_back_stakes(
    fitted: PeriodFit,
    rows: Starters,
    span: slice,
    period: Period,
    history: History,
    scored: Scored,
    exotic_bets: list[tuple[str, Columns]],
) -> None:
    """An alarm restarts the history only with the next period. Until then, nothing is staked on the old one."""
    notes = np.where(rows.members_look_odd | period.drift.looks_odd(), Note.LOOKS_ODD, 0)
    is_staked = np.nansum([scored.columns[name][span] for name in OFFERS], axis=0) > 0
    for _, bets in exotic_bets:
        is_staked |= np.isin(rows.race, bets["race_no"][bets["offer"] > 0])
    for day in np.unique(rows.day[is_staked]).tolist():
        if _watch_results(fitted, period, history, until=day - 1)[1]:
            notes[rows.day == day] |= Note.RESULTS_ODD
    scored.notes[span] |= notes
    for name in OFFERS:
        scored.columns[name][span] *= notes == 0
    for _, bets in exotic_bets:
        bets["offer"] *= ~np.isin(bets["race_no"], rows.race[notes > 0])


def _watch_results(
    fitted: PeriodFit, period: Period, history: History, *, until: int
) -> tuple[DriftMonitor, Change | None]:
    if history.model.n_races < MIN_RACES_FOR_RESULT_ALARM:
        return period.drift, None
    return period.drift.after_results(fitted.surprises(until))


def _learn(
    fitted: PeriodFit,
    fit: Callable[..., PeriodFit],
    rows: Starters,
    period: Period,
    history: History,
    settings: Settings,
) -> None:
    if not (days := fitted.instructive_days()):
        return
    period.drift, change = _watch_results(fitted, period, history, until=days[-1])
    if trait := period.drift.changed_trait():  # The last day's final odds showed it, and so ended the period.
        change, days = trait, days[-1:]
        period.drift = DriftMonitor().after_traits(traits(rows[rows.day == days[0]], settings.kind))
    learned, exotics = history.blank, dict[str, PoolStatistics]()
    if change:  # Learn those days afresh, one at a time, as the start of a new history.
        period.change, period.changed_on = change, days[0]
        for day in days:
            afresh = fit(rows[rows.day == day], past=learned, past_exotics=exotics)
            learned, exotics = learned + afresh.statistics(), added(exotics, afresh.pools.exotic_statistics())
    else:
        learned, exotics = fitted.statistics(), fitted.pools.exotic_statistics()
    period.results = Results(days[0], days[-1], as_vectors(learned, exotics))
