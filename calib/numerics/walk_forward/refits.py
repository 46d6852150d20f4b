"""Replacing the walk's `p_win` by exact fits: the textbook methods, and cross-fitting."""

from dataclasses import replace
from typing import cast

import numpy as np

from calib.numerics.calibrators import methods
from calib.numerics.calibrators.predicted_share import PredictedShare, ShareStatistics
from calib.numerics.core.notes import NO_HISTORY, Note
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.races import Flags, Floats
from calib.numerics.core.starters import Starters
from calib.numerics.market.book import seen_book
from calib.numerics.monitoring.drift import TRAITS
from calib.numerics.thresholds import CROSS_FIT_FOLDS, MIN_RACES_TO_CALIBRATE
from calib.numerics.walk_forward.scored import Fit, Scored
from calib.numerics.walk_forward.settings import Settings


def refit_textbook(rows: Starters, scored: Scored, known: Starters, settings: Settings) -> None:
    """Fit Platt or isotonic on each window of the walk. `known` holds every settled race that a window may use."""
    for index, fit in enumerate(scored.fits):
        first, last = cast(tuple[int, int], fit.training_days)  # These methods have waited for results.
        train = known[slice(*np.searchsorted(known.day, [first, last + 1]))]
        selection, parameters = methods.fit(_predictions(train, settings), train.wins, settings.method)
        scored.fits[index] = replace(fit, selection=selection, parameters=parameters, n_priced_races=0, n_card_races=0)
        served = scored.fit == index
        scored.columns["p_win"][served] = _apply(rows[served], scored.fits[index], settings)


def cross_fit(rows: Starters, scored: Scored, is_known: Flags, settings: Settings) -> None:
    """Cut the settled races into folds in time order, and calibrate each by the others.

    Where the predictions change character, the stretches before and after are cut separately.
    """
    changes = [period.changed_on for period in scored.periods if period.change in TRAITS]
    stretch = np.searchsorted(changes, rows.day, side="right")
    for number in range(len(changes) + 1):
        is_used = is_known & (stretch == number)
        if len(races := np.unique(rows.race[is_used])) < MIN_RACES_TO_CALIBRATE:
            continue
        for position, fold in enumerate(np.array_split(races, CROSS_FIT_FOLDS), start=1):
            served = np.isin(rows.race, fold)
            train = rows[is_used & ~served]
            selection, parameters = methods.fit(_predictions(train, settings), train.wins, settings.method)
            days = int(rows.day[served][0]), (int(train.day[0]), int(train.day[-1]))
            fit = Fit(*days, len(train.races), selection, parameters, fold=number * CROSS_FIT_FOLDS + position)
            scored.use(fit, served, _apply(rows[served], fit, settings))
            scored.predicted_share[served] = _share(train, rows[served], settings)
        scored.notes[is_used] &= ~int(Note.FITTED_TO_ODDS)
        scored.notes[is_used & (scored.notes & NO_HISTORY > 0)] = Note.ONLY_CROSS_FITTED


def _predictions(rows: Starters, settings: Settings) -> Predictions:
    return Predictions(rows.value, rows.races, settings.kind)


def _apply(rows: Starters, fit: Fit, settings: Settings) -> Floats:
    return methods.apply(
        _predictions(rows, settings), fit.selection.method, fit.parameters, normalize=settings.normalize
    )


def _share(train: Starters, served: Starters, settings: Settings) -> Floats:
    untrained = PredictedShare(_predictions(train, settings), ShareStatistics())
    learned = untrained.statistics(seen_book(train).p_if_whole, train.wins)
    return PredictedShare(_predictions(served, settings), learned).share(seen_book(served).p_if_whole)
