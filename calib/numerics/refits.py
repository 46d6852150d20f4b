"""Replacing the walk's `p_win` by exact fits: the textbook methods, and cross-fitting."""

from dataclasses import replace

import numpy as np

from calib.numerics import methods
from calib.numerics.notes import MIN_RACES, Note
from calib.numerics.opinion import Opinion
from calib.numerics.races import Flags, Floats, Integers
from calib.numerics.scoring import Fit
from calib.numerics.starters import Starters
from calib.numerics.walk_forward import Scored, Settings

FOLDS = 5


def refit_textbook(rows: Starters, scored: Scored, known: Starters, settings: Settings) -> None:
    """Fit Platt or isotonic on each window of the walk. `known` holds every settled race that a window may use."""
    for index, fit in enumerate(scored.fits):
        start, end = np.searchsorted(known.day, [fit.train_from, fit.train_to + 1])
        train = known[start:end]
        choice, parameters = methods.fit(_opinion(train, settings), train.wins, settings.method)
        scored.fits[index] = replace(fit, choice=choice, parameters=parameters)
        served = scored.fit == index
        scored.columns["p_win"][served] = _apply(rows[served], scored.fits[index], settings)


def cross_fit(rows: Starters, scored: Scored, is_known: Flags, settings: Settings) -> None:
    """Cut the settled races into folds in time order, and calibrate each by the others."""
    races = np.unique(rows.race[is_known])
    if len(races) < MIN_RACES:
        return
    fold: Integers = np.searchsorted([part[0] for part in np.array_split(races, FOLDS)], rows.race, side="right")
    for number in range(1, FOLDS + 1):
        served, train = is_known & (fold == number), rows[is_known & (fold != number)]
        choice, parameters = methods.fit(_opinion(train, settings), train.wins, settings.method)
        days = int(rows.day[served][0]), int(train.day[0]), int(train.day[-1])
        fit = Fit(*days, len(train.races), choice, parameters, fold=number)
        scored.use(fit, served, _apply(rows[served], fit, settings))
    was_young = is_known & (scored.notes & (Note.SHORT_HISTORY | Note.JUST_CHANGED) > 0)
    scored.notes[was_young] = Note.SHORT_ODDS_HISTORY  # They now have p_win, but ev stays walk-forward.


def _opinion(rows: Starters, settings: Settings) -> Opinion:
    return Opinion(rows.value, rows.races, settings.kind)


def _apply(rows: Starters, fit: Fit, settings: Settings) -> Floats:
    return methods.apply(_opinion(rows, settings), fit.choice.method, fit.parameters, normalize=settings.normalize)
