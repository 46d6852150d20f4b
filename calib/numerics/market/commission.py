"""What an exchange takes from winnings. A pool's takeout is in its odds already."""

import numpy as np

from calib.numerics.core.starters import Starters
from calib.numerics.market.book import seen_book
from calib.numerics.market.longshot_bias import OddsStatistics
from calib.numerics.thresholds import EXCHANGE_COMMISSION, EXCHANGE_RETURN


def commission_rate(rows: Starters, past: OddsStatistics, configured: float | None) -> float:
    """The configured rate or, where the odds usually carry no takeout, an exchange's. Without history, these tell."""
    if configured is not None:
        return configured
    if past.n_races:
        return EXCHANGE_COMMISSION * (past.usual_return > EXCHANGE_RETURN)
    book = seen_book(rows)
    return EXCHANGE_COMMISSION * bool(
        book.is_whole.any() and np.median(book.pool_return[book.is_whole]) > EXCHANGE_RETURN
    )
