"""Finding stretches of predictions that are too good to be honest: the model was trained on those races."""

import numpy as np

from calib.numerics.market import Price
from calib.numerics.opinion import Kind, Opinion
from calib.numerics.races import Flags, Floats, Integers, Races
from calib.numerics.starters import AGE_BANDS, Starters

HONEST_LIMIT = 0.15  # The most by which an honest model beats final odds, in winner log loss.
BEYOND_CHANCE = 25.0  # In total log loss beyond that limit.
MAX_RACE_GAIN = 4.0
SHARPNESS = (0.6, 1.0, 1.7, 3.0)  # A leak shows at one of these, however the model is scaled.


def daily_excess(rows: Starters, kind: Kind) -> tuple[Integers, Floats]:
    """The days, and for each the model's total gain over closing odds beyond the honest limit, per sharpness."""
    races, opinion = rows.races, Opinion(rows.value, rows.races, kind)
    price = Price(rows.closing_odds, races, is_final=rows.has_final_odds)
    is_late = rows.has_final_odds | (rows.odds_age <= AGE_BANDS[1])  # Honest models do beat early prices.
    wins = rows.wins * (price.is_whole & opinion.is_predicted & is_late)
    strength = opinion.logit
    if kind == "score":
        strength = np.nan_to_num(rows.value) / races.to_rows(np.maximum(races.deviation(rows.value), 1e-12))
    market = races.log_softmax(price.log_p + opinion.offset)
    absent = np.where(opinion.is_predicted, 0, -np.inf)
    days = Races(rows.day)
    excess = [
        days.sum(wins * (np.clip(gain, -MAX_RACE_GAIN, MAX_RACE_GAIN) - HONEST_LIMIT))
        for gain in (races.log_softmax(sharpness * strength + absent) - market for sharpness in SHARPNESS)
    ]
    return rows.day[days.starts], np.transpose(excess)


def leaked_days(excess: Floats) -> Flags:
    """Which days lie in a stretch whose excess passes chance. Later days can only add to the answer."""
    is_leaked = np.zeros(len(excess), dtype=bool)
    for series in excess.T.tolist():
        start, total, peak = 0, 0.0, 0.0
        for day, amount in enumerate(series):
            total += amount
            if total > max(peak, BEYOND_CHANCE):
                is_leaked[start : day + 1] = True
            peak = max(peak, total)
            if total <= 0 or total < peak - BEYOND_CHANCE:
                start, total, peak = day + 1, 0.0, 0.0
    return is_leaked
