"""Finding stretches of predictions that are too good to be honest: the model was trained on those races."""

import numpy as np

from calib.numerics.core.predictions import Kind, Predictions
from calib.numerics.core.races import Flags, Floats, Integers, Races
from calib.numerics.core.starters import Starters
from calib.numerics.market.book import Book
from calib.numerics.thresholds import AGE_BANDS, HONEST_GAIN_LIMIT, LEAK_ALARM, LEAK_SHARPNESS, MAX_RACE_GAIN


def daily_excess(rows: Starters, kind: Kind) -> tuple[Integers, Floats]:
    """The days, and for each Σ(log p of the winner - the closing odds' - the honest limit), per sharpness."""
    races, predictions = rows.races, Predictions(rows.value, rows.races, kind)
    book = Book(rows.closing_odds, races, is_final=rows.has_final_odds)
    is_late = rows.has_final_odds | (rows.odds_age <= AGE_BANDS[1])  # Honest models do beat early prices.
    wins = rows.wins * (book.is_whole & predictions.is_predicted & is_late)
    strength = predictions.logit
    if kind == "score":
        strength = np.nan_to_num(rows.value) / races.to_rows(np.maximum(races.deviation(rows.value), 1e-12))
    market = races.log_softmax(book.log_p + predictions.offset)
    absent = np.where(predictions.is_predicted, 0, -np.inf)
    days = Races(rows.day)
    excess = [
        days.sum(wins * (np.clip(gain, -MAX_RACE_GAIN, MAX_RACE_GAIN) - HONEST_GAIN_LIMIT))
        for gain in (races.log_softmax(sharpness * strength + absent) - market for sharpness in LEAK_SHARPNESS)
    ]
    return rows.day[days.starts], np.transpose(excess)


def leaked_days(excess: Floats) -> Flags:
    """The days of each stretch whose cumulative excess passes `LEAK_ALARM`. Later days can only add to the answer."""
    is_leaked = np.zeros(len(excess), dtype=bool)
    for series in excess.T.tolist():
        start, total, peak = 0, 0.0, 0.0
        for day, amount in enumerate(series):
            total += amount
            if total > max(peak, LEAK_ALARM):
                is_leaked[start : day + 1] = True
            peak = max(peak, total)
            if total <= 0 or total < peak - LEAK_ALARM:
                start, total, peak = day + 1, 0.0, 0.0
    return is_leaked
