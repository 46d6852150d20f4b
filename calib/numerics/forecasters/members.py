"""An ensemble's members side by side, a row each, with their gaps filled. NaN marks a value that is missing."""

import numpy as np

from calib.numerics.core.races import Floats, Races


def with_skipped_horses(p: Floats, races: Races) -> Floats:
    """Share out what a member leaves over among the horses that it skipped, as the other members rate them.

    A member with nothing for a race stays out of it, and so does a horse that all of them skipped.

    >>> with_skipped_horses(np.array([[0.6, 0.3, 0.1], [0.2, np.nan, np.nan]]), Races(np.zeros(3, int))).round(2)[1]
    array([0.2, 0.6, 0.2])
    """
    is_known, guess = ~np.isnan(p), mean_probability(p)
    unrated = np.maximum(1 - races.total(np.nan_to_num(guess)), 0.01) * (races.total(np.isnan(guess)) > 0)
    skipped = races.total(np.nan_to_num(guess) * ~is_known) + unrated
    left_over = np.maximum(1 - races.total(np.nan_to_num(p)), 1e-6)
    filled = np.where(is_known, p, left_over * guess / np.maximum(skipped, 1e-300))
    return np.where(races.total(is_known) > 0, filled, np.nan)


def mean_probability(p: Floats) -> Floats:
    """The plain average of the members that rate each horse."""
    n_members = (~np.isnan(p)).sum(axis=0)
    return np.nansum(p, axis=0) / np.where(n_members > 0, n_members, np.nan)


def with_absent_members(features: Floats, precision: Floats) -> Floats:
    """Fill each absent member's feature with its regression on the present ones, from a fit's `precision`.

    The weights then act as those of a fit without it: its twin takes over, and an unrelated member does not.
    A horse with no member gets zeros.

    >>> with_absent_members(np.array([[2.0], [np.nan]]), np.array([[4, 3], [3, 4]])).tolist()
    [[2.0], [1.5]]
    """
    is_absent, filled = np.isnan(features), np.nan_to_num(features)
    pattern = 2 ** np.arange(len(features)) @ is_absent
    for each in np.unique(pattern[pattern > 0]):
        horses = np.flatnonzero(pattern == each)
        absent = is_absent[:, horses[0]]
        regression = np.linalg.solve(precision[np.ix_(~absent, ~absent)], precision[np.ix_(~absent, absent)])
        filled[np.ix_(absent, horses)] = regression.T @ filled[np.ix_(~absent, horses)]
    return filled
