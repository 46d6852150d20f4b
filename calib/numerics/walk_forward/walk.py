"""The walk through time: each period is scored from earlier days, and only then learned from.

A walk can resume at the start of any period, from the periods before it, and gives what a walk from the start would.
"""

import numpy as np

from calib.numerics.calibrators.methods import sums_to_one
from calib.numerics.core.notes import Note
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.probabilities import probability
from calib.numerics.core.races import Integers
from calib.numerics.core.starters import Starters
from calib.numerics.market.book import Book
from calib.numerics.thresholds import MIN_RACES_AFTER_CHANGE, MIN_RACES_FOR_RESULT_ALARM, MIN_RACES_TO_CALIBRATE
from calib.numerics.walk_forward.history import History, Period, Results
from calib.numerics.walk_forward.period_fit import PeriodFit, Statistics
from calib.numerics.walk_forward.periods import cut_periods
from calib.numerics.walk_forward.scored import Fit, Scored
from calib.numerics.walk_forward.settings import Settings


def walk_forward(rows: Starters, left_out: Integers, history: History, settings: Settings) -> Scored:
    """Score `rows`, which follow `history`. `left_out` holds the `Note` that bars a row's day from use, or 0.

    `p_win` is among the predicted horses of a race until `finish` has been called.
    """
    scored = Scored(left_out.copy())
    for period, span in cut_periods(rows, left_out, history, settings):
        if not left_out[span.start]:
            own = rows[span]
            fitted = PeriodFit(own, history.statistics, settings, scale=period.scale)
            _publish(fitted, span, period, history, scored)
            _learn(fitted, own, period, history, settings)
        history.add(period)
        scored.periods.append(period)
    return scored


def finish(rows: Starters, scored: Scored, settings: Settings) -> None:
    """Add the columns that need no fit, and leave skipped horses their share of the market."""
    races, predictions = rows.races, Predictions(rows.value, rows.races, settings.kind)
    book = Book(rows.odds, races, is_final=np.isnan(rows.odds_age))
    p_market = np.where(book.is_whole, book.p, np.nan)
    is_partial = races.total(~predictions.is_predicted) > 0
    share = np.where(is_partial, races.total(p_market * predictions.is_predicted), 1)
    if sums_to_one(settings.method, settings.normalize):
        scored.columns["p_win"] *= share
        scored.notes[is_partial] |= Note.PARTLY_PREDICTED
    is_walkover = races.to_rows(races.sizes == 1)
    scored.notes[is_walkover] = Note.WALKOVER
    scored.notes[rows.is_incomplete] = Note.INCOMPLETE_FIELD
    scored.notes[rows.has_outdated_place_odds] |= Note.OUTDATED_PLACE_ODDS
    for values in scored.columns.values():
        values[is_walkover | rows.is_incomplete] = np.nan
    scored.fit[np.isnan(scored.columns["p_win"])] = -1
    p_raw = predictions.raw_probability() * (1 if settings.kind == "win" else share)
    scored.columns |= {"p_raw": p_raw, "p_market": p_market}


def _publish(fitted: PeriodFit, span: slice, period: Period, history: History, scored: Scored) -> None:
    n_races = history.model.n_races
    if history.market.n_races < MIN_RACES_TO_CALIBRATE:
        scored.notes[span] |= Note.SHORT_HISTORY
        return
    if n_races < MIN_RACES_AFTER_CHANGE:
        scored.notes[span] |= Note.JUST_CHANGED
        return
    parameters = fitted.parameters(), fitted.market_parameters()
    fit = Fit(period.first_day, *history.training_days(), n_races, fitted.selection, *parameters)
    scored.use(fit, span, probability(fitted.log_p))
    columns, notes = fitted.priced_columns()
    for name, values in columns.items():
        scored.columns[name][span] = values
    if period.drift.looks_odd():
        scored.columns["stake"][span] *= 0
        notes |= Note.LOOKS_ODD
    scored.notes[span] |= notes | (Note.RECENT_CHANGE if n_races < MIN_RACES_TO_CALIBRATE else 0)


def _learn(fitted: PeriodFit, rows: Starters, period: Period, history: History, settings: Settings) -> None:
    if not (days := np.unique(rows.day[rows.wins > 0]).tolist()):
        return
    change = None
    if history.model.n_races >= MIN_RACES_FOR_RESULT_ALARM:
        period.drift, change = period.drift.after_results(fitted.surprises())
    if change:  # Learn the period afresh, a day at a time, as the start of a new history.
        period.change, learned = change, Statistics()
        for day in days:
            past = Statistics(history.market, learned.model)
            learned += PeriodFit(rows[rows.day == day], past, settings, scale=period.scale).statistics()
    else:
        learned = fitted.statistics()
    period.results = Results(days[0], days[-1], learned)
