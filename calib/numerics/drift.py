"""Noticing that a model is no longer the one its history describes. Both tests are CUSUMs, kept in a `Tally`."""

import numpy as np

from calib.numerics.opinion import Opinion
from calib.numerics.races import Floats, Races
from calib.numerics.tally import Tally

TRAITS = ("level", "spread")
TRAIT_CHANGES = [f"the {trait} of its predictions changed" for trait in TRAITS]
HARMLESS_SHIFT = np.array([0.5, 0.21])  # In the log of each trait. Seasons and yearly retraining move it less.
MIN_VARIANCE = 0.3**2  # The races of one day vary together, as in a storm, however steady the model is.
MIN_ODD_RACES = np.array([[4, 4], [4, 24]])  # Up, then down. A few flat races of debutants are no new model.
TRAIT_ALARM, RESULT_ALARM = 14.0, 11.0  # Log likelihood ratios.
RESULT_SHIFT = 0.3  # In standard deviations of the winner's feature.


def traits(opinion: Opinion) -> Floats:
    """Two rows with a column per race: the logs of the predictions' sum and of their spread. Needs no results."""
    races, is_score = opinion.races, opinion.kind == "score"
    spread = races.deviation(opinion.value if is_score else np.where(opinion.is_predicted, opinion.logit, np.nan))
    mean = races.sum(np.nan_to_num(opinion.value)) / races.sum(opinion.is_predicted)
    level = np.ones(len(races)) if is_score else mean * races.sizes
    return np.log(np.maximum([level, spread], 1e-12))


def watch_traits(watch: Tally, day: Floats) -> str | None:
    """Add one day's traits to `watch`, and name the one that has changed, if any."""
    seen, n = watch["races"], day.shape[1]
    if seen < 20:
        usual, deviation = np.median(day, axis=1), np.full(len(TRAITS), 0.4)
    else:
        usual, deviation = watch["sum"] / seen, np.sqrt(np.maximum(watch["squares"] / seen, MIN_VARIANCE))
    limit = 3 * deviation[:, None]  # One odd race must not look like a new model.
    gap = np.clip(day - usual[:, None], -limit, limit)
    if seen >= 20:
        shift = np.array([1, -1])[:, None] * gap.mean(axis=1)
        information = 1 / (1 / n + 1 / seen) / deviation**2
        watch["traits"] = np.maximum(watch["traits"] + 2 * HARMLESS_SHIFT * (shift - HARMLESS_SHIFT) * information, 0)
        watch["odd races"] = (watch["odd races"] + n) * (watch["traits"] > 0)
        has_changed = ((watch["traits"] > TRAIT_ALARM) & (watch["odd races"] >= MIN_ODD_RACES)).any(axis=0)
        if has_changed.any():
            return TRAIT_CHANGES[has_changed.argmax()]
    watch.add(Tally(races=n, sum=n * usual + gap.sum(axis=1), squares=(gap**2).sum(axis=1)))
    return None


def looks_odd(watch: Tally) -> bool:
    """Whether the traits have changed, on too few races yet to call it a new model."""
    return bool(np.any(watch["traits"] > TRAIT_ALARM))


def surprise(races: Races, log_p: Floats, feature: Floats, wins: Floats) -> Floats:
    """The log likelihood ratios that winners have more, and less, of `feature` than `log_p` expects."""
    p = np.exp(log_p)
    centered = races.centered(feature, p)
    information = (races.total(wins) * p) @ centered**2
    if information < 1e-9:
        return np.zeros(2)
    shift = RESULT_SHIFT * np.sqrt(wins.sum() / information)
    return np.array([shift, -shift]) * (wins @ centered) - shift**2 * information / 2


def watch_results(watch: Tally, surprises: Floats) -> str | None:
    """Add a period's surprises to `watch`, and say so if the fits have stopped coming true."""
    watch["results"] = np.maximum(watch["results"] + surprises, 0)
    return "its results stopped matching its history" if watch["results"].max() > RESULT_ALARM else None
