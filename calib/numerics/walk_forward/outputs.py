"""Filling in what a walk publishes: each period's values, and at the end those that need no fit."""

import numpy as np

from calib.numerics.calibrators.methods import sums_to_one
from calib.numerics.core.bet_types import EXOTICS
from calib.numerics.core.notes import NO_EV, Note
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.probabilities import probability
from calib.numerics.core.starters import Starters
from calib.numerics.exotics.boards import Exotics
from calib.numerics.exotics.exotic_pool import Columns
from calib.numerics.exotics.reliability import daily_bins
from calib.numerics.market.book import seen_book
from calib.numerics.order.chances import place_probability
from calib.numerics.thresholds import MIN_RACES_TO_CALIBRATE
from calib.numerics.walk_forward.history import History, Period
from calib.numerics.walk_forward.period_fit import PeriodFit
from calib.numerics.walk_forward.scored import Fit, Scored
from calib.numerics.walk_forward.settings import Settings


def publish(
    fitted: PeriodFit,
    rows: Starters,
    span: slice,
    period: Period,
    history: History,
    scored: Scored,
    settings: Settings,
) -> None:
    """Put a period's fit and its values for each starter into `scored`."""
    forecaster, n_races = fitted.forecaster, history.model.n_races
    fit = Fit(
        period.first_day,
        history.training_days(),
        n_races,
        forecaster.selection,
        forecaster.parameters(),
        fitted.market_parameters(),
        n_priced_races=forecaster.n_priced_races,
        n_card_races=forecaster.n_card_races,
    )
    scored.use(fit, span, probability(forecaster.log_p))
    scored.predicted_share[span] = fitted.predicted_share()
    columns, notes = fitted.pools.columns(commission=scored.commission[span.start])
    scored.strengths[:, span] = strengths = fitted.strengths(notes & NO_EV == 0)
    columns["p_place"] = np.where(rows.has_place_bet, place_probability(strengths, rows.races, rows.places), np.nan)
    for name, values in columns.items():
        scored.columns[name][span] = values
    if n_races < MIN_RACES_TO_CALIBRATE:
        notes |= Note.RECENT_CHANGE * (history.n_races > n_races)
        notes |= Note.FITTED_TO_ODDS * (forecaster.n_priced_races > 0 and settings.is_taught_by_odds)
    scored.notes[span] |= notes


def publish_exotics(
    fitted: PeriodFit, rows: Starters, span: slice, boards: Exotics, scored: Scored
) -> list[tuple[str, Columns]]:
    """The same for its exotic selections. Return those bets."""
    has_ev = ~np.isnan(scored.columns["ev"][span]) & ~rows.is_incomplete
    pools, commission = fitted.pools.exotics, scored.commission[span.start]
    bets = [(name, pool.bets(has_ev, commission=commission)) for name, pool in pools.items()]
    scored.exotic_bets += bets
    for name, pool in pools.items():
        if pool.is_instructive():
            gains = pool.gains()
            is_judged = np.isin(gains["race_no"], rows.race[has_ev])
            scored.exotic_gains.append((name, {column: values[is_judged] for column, values in gains.items()}))
    for name, results in boards.items():
        if bins := daily_bins(EXOTICS[name], rows, scored.strengths[:, span], results):
            scored.exotic_bins.append((name, bins))
    return bets


def finish(rows: Starters, scored: Scored, settings: Settings) -> None:
    """Add the columns that need no fit, and leave skipped horses their share."""
    races, predictions = rows.races, Predictions(rows.value, rows.races, settings.kind)
    p_market = seen_book(rows).p_if_whole
    is_partial = races.total(~predictions.is_predicted) > 0
    market_share = np.where(is_partial, races.total(p_market * predictions.is_predicted), 1)
    share = np.where(np.isnan(scored.predicted_share), market_share, scored.predicted_share)
    if sums_to_one(settings.method, settings.normalize):
        scored.columns["p_win"] *= share
        scored.notes[is_partial] |= Note.PARTLY_PREDICTED
    is_walkover = races.to_rows(races.sizes == 1)
    scored.notes[is_walkover] = Note.WALKOVER
    scored.notes[rows.is_incomplete] = Note.INCOMPLETE_FIELD
    scored.notes[rows.has_outdated_place_odds] |= Note.OUTDATED_PLACE_ODDS
    for values in (*scored.columns.values(), *scored.strengths):
        values[is_walkover | rows.is_incomplete] = np.nan
    scored.fit[np.isnan(scored.columns["p_win"])] = -1
    p_raw = predictions.raw_probability()
    if settings.kind != "win":
        p_raw = p_raw * np.where(np.isnan(market_share), share, market_share)
    scored.columns |= {"p_raw": p_raw, "p_market": p_market}
