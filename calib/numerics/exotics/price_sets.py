"""One set of an exotic pool's prices for some races, beside what the finishing order made of them at the time."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from calib.numerics import priors
from calib.numerics.core.races import Flags, Floats
from calib.numerics.core.starters import Starters
from calib.numerics.exotics.boards import Board, RaceBoards
from calib.numerics.exotics.field import Field
from calib.numerics.market.place_price import low_and_width
from calib.numerics.order.finishing_order import FinishingOrder
from calib.numerics.thresholds import MIN_BOARD_CORRELATION, MIN_PRICED_SHARE

OrderAt = Callable[[Floats, Flags], tuple[FinishingOrder, Flags]]  # From win odds; and whether they are a whole book.


class PriceSet:
    """`quoted` is the board's own price, NaN where nobody has bet. `odds` are as a `Pool` takes them.

    They are the expected payout times the number of selections paid, so that one unit of chance is shared out. A gap is
    priced as the finishing order would have it. They are NaN in a race whose board is missing, partial or another's.
    """

    def __init__(
        self, field: Field, rows: Starters, boards: list[Board | None], order_at: OrderAt, range_effects: Floats
    ) -> None:
        bet, races, self._field = field.bet, field.races, field
        prices, win_odds = np.full((1 + (bet.n_paid > 1), len(field)), np.nan), np.full(len(rows), np.nan)
        self.age, is_final = np.full(len(races), np.nan), np.zeros(len(rows), dtype=bool)
        for race, board in enumerate(boards):
            if board:
                board.laid_out(bet, field.horses(race), prices[:, field.spans[race]])
                starters = slice(field.first_rows[race], field.first_rows[race] + field.sizes[race])
                win_odds[starters], is_final[starters], self.age[race] = board.win_odds, np.isnan(board.age), board.age
        self.quoted = payout = prices[0]
        if len(prices) > 1:
            self.quoted, width = low_and_width(prices)
            self.range_features = np.array(
                [np.ones(len(width)), np.minimum(np.nan_to_num(width), priors.WIDE_PLACE_RANGE)]
            )
            self.log_indicated = np.log(self.quoted) + priors.PAYOUT_POSITION * self.range_features[1]
            payout = np.exp(self.log_indicated + range_effects @ self.range_features) * bet.n_paid

        self._order, has_win_odds = order_at(win_odds, is_final)
        by_odds = field.chances(self._order.by_odds)
        self.log_p_order = np.log(by_odds)
        is_priced, backed = ~np.isnan(payout), np.nan_to_num(1 / payout)
        share = races.sum(by_odds * is_priced)
        self.is_sound = has_win_odds[field.first_rows] & (share >= MIN_PRICED_SHARE)
        if not is_priced.all():
            backed = np.where(is_priced, backed, by_odds * races.to_rows(races.sum(backed) / np.maximum(share, 1e-9)))
        backed = np.maximum(backed, 1e-300)
        self.is_sound &= self._correlation(np.log(backed)) >= MIN_BOARD_CORRELATION
        self.overround = races.sum(backed)
        self.odds = races.to_rows(np.where(self.is_sound, 1, np.nan)) / backed

    @cached_property
    def disagreement(self) -> Floats:
        """What the model adds to the log chance of each selection."""
        if np.array_equal(self._order.with_model, self._order.by_odds):
            return np.zeros(len(self.odds))
        return np.log(self._field.chances(self._order.with_model)) - self.log_p_order

    def _correlation(self, log_backed: Floats) -> Floats:
        """With a little variance in common, so that a race of even chances passes."""
        races, x, y = self._field.races, log_backed, self.log_p_order
        mean_x, mean_y, xx, yy, xy = (races.sum(each) / races.sizes for each in (x, y, x * x, y * y, x * y))
        return (xy - mean_x * mean_y + 0.1) / np.sqrt((xx - mean_x**2 + 0.1) * (yy - mean_y**2 + 0.1))


class PriceSets:
    """Each named set, built when first asked for. Names for the same boards share one."""

    def __init__(
        self, field: Field, rows: Starters, boards: list[RaceBoards], order_at: OrderAt, range_effects: Floats
    ) -> None:
        self._build = partial(PriceSet, field, rows, order_at=order_at, range_effects=range_effects)
        self._boards = boards
        self._built: dict[tuple[int, ...], PriceSet] = {}

    def __getitem__(self, name: int) -> PriceSet:
        boards = [each.boards.get(name) for each in self._boards]
        if (key := tuple(map(id, boards))) not in self._built:
            self._built[key] = self._build(boards)
        return self._built[key]
