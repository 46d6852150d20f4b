"""Replacing the walk's `p_win` by exact fits: the textbook methods, and cross-fitting."""

from dataclasses import replace

import numpy as np

from calib.numerics import methods
from calib.numerics.drift import TRAIT_CHANGES
from calib.numerics.notes import MIN_RACES, Note
from calib.numerics.opinion import Opinion
from calib.numerics.races import Flags, Floats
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
    """Cut the settled races into folds in time order, and calibrate each by the others.

    Where the predictions change character, the stretches before and after are cut separately.
    """
    changes = [period.first_day for period in scored.periods if period.change in TRAIT_CHANGES]
    stretch = np.searchsorted(changes, rows.day, side="right")
    for number in range(len(changes) + 1):
        is_used = is_known & (stretch == number)
        if len(races := np.unique(rows.race[is_used])) < MIN_RACES:
            continue
        for position, fold in enumerate(np.array_split(races, FOLDS), start=1):
            served = np.isin(rows.race, fold)
            train = rows[is_used & ~served]
            choice, parameters = methods.fit(_opinion(train, settings), train.wins, settings.method)
            days = int(rows.day[served][0]), int(train.day[0]), int(train.day[-1])
            fit = Fit(*days, len(train.races), choice, parameters, fold=number * FOLDS + position)
            scored.use(fit, served, _apply(rows[served], fit, settings))
        scored.notes[is_used & (scored.notes & (Note.SHORT_HISTORY | Note.JUST_CHANGED) > 0)] = Note.ONLY_CROSS_FITTED


def _opinion(rows: Starters, settings: Settings) -> Opinion:
    return Opinion(rows.value, rows.races, settings.kind)


def _apply(rows: Starters, fit: Fit, settings: Settings) -> Floats:
    return methods.apply(_opinion(rows, settings), fit.choice.method, fit.parameters, normalize=settings.normalize)
