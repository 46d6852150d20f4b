"""Noticing that a model is no longer the one that its history describes. Both tests are CUSUMs (Page, 1954)."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Self

import numpy as np

from calib.numerics import thresholds
from calib.numerics.core.predictions import Kind, Predictions
from calib.numerics.core.races import Floats, Races
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import State, starting_at


class Change(StrEnum):
    """What showed that a model has changed."""

    LEVEL = auto()
    SPREAD = auto()
    AGREEMENT = auto()
    RESULTS = auto()
    MEMBER = auto()


TRAITS = (Change.LEVEL, Change.SPREAD, Change.AGREEMENT)
KNOWN_BEFORE_RACING = np.array([True, True, False])
_UP_AND_DOWN, _HARMLESS_SHIFT = np.array([[1], [-1]]), np.array(thresholds.HARMLESS_TRAIT_SHIFT)


def traits(rows: Starters, kind: Kind) -> Floats:
    """A column per race: the logs of the predictions' sum and spread, and Fisher's z of their tie to the final odds.

    A few picks have no spread to speak of, so the last two are NaN. So are all three for an ensemble: its members are
    watched by themselves, and one that comes or goes is no change.
    """
    races, predictions = rows.races, Predictions(rows.value, rows.races, kind)
    if len(rows.members):
        return np.full((len(TRAITS), len(races)), np.nan)
    is_predicted = predictions.is_predicted
    strength = rows.value if kind == "score" else np.where(is_predicted, predictions.logit, np.nan)
    spread, n_predicted = races.deviation(strength), races.sum(is_predicted)
    spread[n_predicted < np.minimum(races.sizes, thresholds.MIN_PICKS_FOR_SPREAD)] = np.nan
    level = np.ones(len(races)) if kind == "score" else races.sum(np.nan_to_num(rows.value)) / n_predicted * races.sizes

    market = np.where(is_predicted & rows.has_final_odds, -np.log(rows.closing_odds), np.nan)
    is_known = (races.sum(~np.isnan(market)) == n_predicted) & (races.sum(rows.wins) > 0)
    is_known &= n_predicted >= thresholds.MIN_FIELD_TO_COMPARE
    scale = np.maximum(n_predicted * spread * races.deviation(market), 1e-300)
    correlation = races.sum(races.gaps(strength) * races.gaps(market)) / scale
    agreement = np.arctanh(np.clip(correlation, -thresholds.MAX_AGREEMENT, thresholds.MAX_AGREEMENT))
    return np.vstack([np.log(np.maximum([level, spread], 1e-12)), np.where(is_known, agreement, np.nan)])


def surprise(races: Races, log_p: Floats, feature: Floats, wins: Floats) -> Floats:
    """The log likelihood ratios that winners have more, and less, of `feature` than `log_p` expects.

    Each is ±δU - δ²I / 2, from the score U and the information I, for a shift δ of `RESULT_SHIFT` deviations.
    """
    p = np.exp(log_p)
    centered = races.centered(feature, p)
    information = (races.total(wins) * p) @ centered**2
    if information < 1e-9:
        return np.zeros(2)
    shift = thresholds.RESULT_SHIFT * np.sqrt(wins.sum() / information)
    return np.array([shift, -shift]) * (wins @ centered) - shift**2 * information / 2


@dataclass(frozen=True)
class DriftMonitor(State):
    """The usual traits, and each CUSUM upward and downward."""

    n_races: Floats = starting_at(lambda: np.zeros(len(TRAITS)))  # In which each trait was known.
    trait_sums: Floats = starting_at(lambda: np.zeros(len(TRAITS)))
    trait_squares: Floats = starting_at(lambda: np.zeros(len(TRAITS)))
    trait_cusums: Floats = starting_at(lambda: np.zeros((2, len(TRAITS))))
    odd_races: Floats = starting_at(lambda: np.zeros((2, len(TRAITS))))  # Since each of those last stood at zero.
    result_cusums: Floats = starting_at(lambda: np.zeros((2, 2)))

    def after_traits(self, day: Floats) -> Self:
        """Add one day's `traits`: the log likelihood ratio of twice the harmless shift against none."""
        seen, n = self.n_races, (~np.isnan(day)).sum(axis=1)
        is_known, so_far = seen >= thresholds.MIN_RACES_FOR_TRAITS, np.maximum(seen, 1)
        usual = self.trait_sums / so_far
        deviation = np.sqrt(np.maximum(self.trait_squares / so_far, thresholds.MIN_TRAIT_DEVIATION**2))
        for trait in np.flatnonzero(~is_known & (n > 0)):
            usual[trait], deviation[trait] = np.nanmedian(day[trait]), thresholds.FIRST_TRAIT_DEVIATION
        limit = thresholds.MAX_TRAIT_GAP * deviation[:, None]
        gap = np.where(np.isnan(day), 0, np.clip(day - usual[:, None], -limit, limit))
        shift, harmless = _UP_AND_DOWN * gap.sum(axis=1) / np.maximum(n, 1), _HARMLESS_SHIFT
        information = is_known * n * so_far / (n + so_far) / deviation**2
        cusums = np.maximum(self.trait_cusums + 2 * harmless * (shift - harmless) * information, 0)
        return replace(
            self,
            n_races=seen + n,
            trait_sums=self.trait_sums + (n * usual + gap.sum(axis=1)),
            trait_squares=self.trait_squares + (gap**2).sum(axis=1),
            trait_cusums=cusums,
            odd_races=(self.odd_races + n) * (cusums > 0),
        )

    def changed_trait(self) -> Change | None:
        """The trait whose CUSUM has passed the alarm on enough races, if any."""
        is_clear = (self.trait_cusums > thresholds.TRAIT_ALARM) & (self.odd_races >= thresholds.MIN_ODD_RACES)
        return TRAITS[is_clear.any(axis=0).argmax()] if is_clear.any() else None

    def looks_odd(self) -> bool:
        """Whether the level or spread has passed the alarm, even on too few races to call it a new model."""
        return bool((self.trait_cusums[:, KNOWN_BEFORE_RACING] > thresholds.TRAIT_ALARM).any())

    def after_results(self, surprises: Floats) -> tuple[Self, Change | None]:
        """Add a period's surprises. If the fits have stopped coming true, say so and start these CUSUMs again."""
        cusums = np.maximum(self.result_cusums + surprises, 0)
        if cusums.max() > thresholds.RESULT_ALARM:
            return replace(self, result_cusums=np.zeros_like(cusums)), Change.RESULTS
        return replace(self, result_cusums=cusums), None
