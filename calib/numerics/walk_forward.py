"""The walk through time: each period is scored from earlier days, and only then learned from.

A walk can resume at the start of any period, from the periods before it, and gives what a walk from the start would.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from calib.numerics import drift, methods
from calib.numerics.history import History, Period
from calib.numerics.market import Price
from calib.numerics.notes import MIN_RACES, MIN_RACES_AFTER_CHANGE, Note
from calib.numerics.opinion import Kind, Opinion, score_scale
from calib.numerics.races import Floats, Integers, Races
from calib.numerics.scoring import Fit, Scoring
from calib.numerics.starters import Starters
from calib.numerics.tally import Tally

MAX_PERIOD_DAYS = 14
REFIT_GROWTH = 0.1  # Refit sooner once the settled races have grown by this share.
COLUMNS = ("p_win", "p_odds_only", "p_blend", "ev", "ev_low", "ev_high", "stake", "p_place", "ev_place")


@dataclass(frozen=True)
class Settings:
    kind: Kind = "win"
    method: str = "auto"
    normalize: bool = True
    window_days: float = 3 * 365.25
    kelly_fraction: float = 0.25


@dataclass
class Scored:
    """The outcome of a walk. Arrays have a value per starter; `fit` indexes `fits`, and is -1 without one."""

    columns: dict[str, Floats]
    notes: Integers
    fit: Integers
    fits: list[Fit] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)

    def use(self, fit: Fit, rows: Any, p_win: Floats) -> None:
        self.columns["p_win"][rows] = p_win
        self.fit[rows] = len(self.fits)
        self.fits.append(fit)


def walk_forward(rows: Starters, left_out: Integers, history: History, settings: Settings) -> Scored:
    """Score `rows`, which follow `history`. `left_out` holds the `Note` that bars a row's day from use, or 0.

    `p_win` is among the predicted horses of a race until `finish` has been called.
    """
    columns = {name: np.full(len(rows), np.nan) for name in COLUMNS}
    scored = Scored(columns, left_out.copy(), np.full(len(rows), -1))
    for period, span in _periods(rows, left_out, history, settings):
        if not left_out[span.start]:
            _score_and_learn(rows[span], span, period, history, settings, scored)
        history.add(period)
        scored.periods.append(period)
    return scored


def finish(rows: Starters, scored: Scored, settings: Settings) -> None:
    """Add the columns that need no fit, and leave skipped horses their share of the market."""
    races, opinion = rows.races, Opinion(rows.value, rows.races, settings.kind)
    price = Price(rows.odds, races, is_final=np.isnan(rows.odds_age))
    p_market = np.where(price.is_whole, price.p, np.nan)
    is_partial = races.total(~opinion.is_predicted) > 0
    share = np.where(is_partial, races.total(p_market * opinion.is_predicted), 1)
    if settings.normalize or settings.method not in methods.TEXTBOOK:
        scored.columns["p_win"] *= share
        scored.notes[is_partial] |= Note.PARTLY_PREDICTED
    is_walkover = races.to_rows(races.sizes == 1)
    scored.notes[is_walkover] = Note.WALKOVER
    scored.notes[rows.is_incomplete] = Note.INCOMPLETE_FIELD
    for values in scored.columns.values():
        values[is_walkover | rows.is_incomplete] = np.nan
    scored.fit[np.isnan(scored.columns["p_win"])] = -1
    scored.columns |= {"p_raw": opinion.naive() * (1 if settings.kind == "win" else share), "p_market": p_market}


def _periods(
    rows: Starters, left_out: Integers, history: History, settings: Settings
) -> Iterator[tuple[Period, slice]]:
    """Cut the days into periods. Each must be added to `history` before the next is asked for."""
    days = Races(rows.day)
    day, is_left_out = rows.day[days.starts].tolist(), left_out[days.starts].tolist()
    row_at = [*days.starts.tolist(), len(rows)]
    settled = np.round(days.sum(rows.wins)).tolist()
    day_traits = np.split(
        drift.traits(Opinion(rows.value, rows.races, settings.kind)),
        np.searchsorted(rows.races.starts, days.starts[1:]),
        axis=1,
    )
    first = 0
    while first < len(day):
        last = history.last or Period(0, 0)
        period = Period(day[first], day[first], watch=Tally(last.watch), scale=last.scale)
        history.drop_before(day[first] - settings.window_days)
        if not is_left_out[first]:
            opening = rows[row_at[first] : row_at[first + 1]]
            _open(period, opening, day_traits[first], history, settings)
        end, enough = first + 1, REFIT_GROWTH * history.model.tally["races"]
        while (
            end < len(day)
            and day[end] < day[first] + MAX_PERIOD_DAYS
            and is_left_out[end] == is_left_out[first]
            and (is_left_out[first] or sum(settled[first:end]) <= enough)
        ):
            watch = Tally(period.watch)
            if not is_left_out[first] and drift.watch_traits(watch, day_traits[end]):
                break  # The next period opens with this change.
            if drift.looks_odd(watch) != drift.looks_odd(period.watch):
                break
            period.watch, period.last_day, end = watch, day[end], end + 1
        yield period, slice(row_at[first], row_at[end])
        first = end


def _open(period: Period, first_day: Starters, traits: Floats, history: History, settings: Settings) -> None:
    """Look at the first day's predictions, and start the model's history again if they are of a new character."""
    is_new = not period.watch
    if change := drift.watch_traits(period.watch, traits):
        period.change, period.watch = change, Tally()
        drift.watch_traits(period.watch, traits)
        history.forget_model()
    if settings.kind == "score" and (is_new or change):
        period.scale = score_scale(first_day.value, first_day.races)


def _score_and_learn(
    rows: Starters, span: slice, period: Period, history: History, settings: Settings, scored: Scored
) -> None:
    def scoring_of(part: Starters, model: Tally) -> Scoring:
        opinion = Opinion(part.value, part.races, settings.kind, period.scale)
        return Scoring(part, opinion, settings.method, market=history.market.tally, model=model)

    scoring = scoring_of(rows, history.model.tally)
    _publish(scoring, span, period, history, settings, scored)
    if not len(result_days := np.unique(rows.day[rows.wins > 0])):
        return
    period.first_result, period.last_result = int(result_days[0]), int(result_days[-1])
    is_mature = history.model.tally["races"] >= 2 * MIN_RACES
    if is_mature and (change := drift.watch_results(period.watch, scoring.surprises())):
        period.change, period.watch["results"] = change, 0.0
        for day in result_days:  # Learn the period afresh, as the start of a new history.
            period.evidence.add(scoring_of(rows[rows.day == day], period.evidence).evidence())
    else:
        period.evidence = scoring.evidence()


def _publish(
    scoring: Scoring, span: slice, period: Period, history: History, settings: Settings, scored: Scored
) -> None:
    n_races = int(history.model.tally["races"])
    if history.market.tally["races"] < MIN_RACES:
        scored.notes[span] |= Note.SHORT_HISTORY
        return
    if n_races < MIN_RACES_AFTER_CHANGE:
        scored.notes[span] |= Note.JUST_CHANGED
        return
    train_from, train_to = history.model.periods[0].first_result, history.model.periods[-1].last_result
    assert train_from is not None and train_to is not None  # A window holds only periods with results.
    parameters = scoring.parameters(), scoring.market_parameters()
    fit = Fit(period.first_day, train_from, train_to, n_races, scoring.choice, *parameters)
    scored.use(fit, span, methods.probability(scoring.log_p))
    columns, notes = scoring.betting.columns(settings.kelly_fraction)
    for name, values in columns.items():
        scored.columns[name][span] = values
    if drift.looks_odd(period.watch):
        scored.columns["stake"][span] *= 0
        notes |= Note.LOOKS_ODD
    scored.notes[span] |= notes | (Note.RECENT_CHANGE if n_races < MIN_RACES else 0)
