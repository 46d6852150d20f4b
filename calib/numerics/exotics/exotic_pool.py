"""An exotic pool for one period's races. Every selection is priced, and a sample of them is learned from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from calib.numerics import priors
from calib.numerics.bets.expected_value import ExpectedValue
from calib.numerics.bets.pool_values import is_worth_a_stake, pool_values
from calib.numerics.core.bet_types import BetType
from calib.numerics.core.prices import Prices
from calib.numerics.core.races import Flags, Floats, Integers, Races
from calib.numerics.core.regression import gamma_loss
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.exotics.boards import RaceBoards
from calib.numerics.exotics.field import Field
from calib.numerics.exotics.price_sets import OrderAt, PriceSet, PriceSets
from calib.numerics.market.book import Book
from calib.numerics.market.disagreement import capped
from calib.numerics.market.longshot_bias import ExoticOdds, OddsOnly, OddsStatistics
from calib.numerics.market.pool import CLOSING, SEEN, ModelTerms, Pool, PoolStatistics, only_disagreeing
from calib.numerics.thresholds import AGE_BANDS, BEST_SELECTIONS_KEPT, MAX_PAYOUT_RATIO, SAMPLED_SELECTIONS

Columns = dict[str, np.ndarray]

_ROWS_AT_ONCE = 30_000  # So that the arrays stay in the processor's cache.


@dataclass(frozen=True)
class ExoticStatistics(SufficientStatistics):
    """What a market's boards of one type say with no model."""

    odds: OddsStatistics = starting_at(lambda: OddsStatistics(bias=priors.EXOTIC_SLOPES.no_evidence()))
    ranges: Floats = starting_at(priors.RANGE_EFFECTS.no_evidence)
    pool: PoolStatistics = starting_at(PoolStatistics)


class ExoticPool:
    """Until the market has a board of this type, it is taken to return no more than the win pool: `win_return`."""

    def __init__(
        self,
        bet: BetType,
        rows: Starters,
        boards: dict[int, RaceBoards],
        order_at: OrderAt,
        market: ExoticStatistics,
        past: PoolStatistics,
        *,
        live_age: float,
        win_return: float,
    ) -> None:
        self._rows, self._market, self._past, self._live_age = rows, market, past, live_age
        self._odds = (
            market.odds if market.odds.n_races else replace(market.odds, n_races=1, total_pool_return=win_return)
        )
        self._ranges = priors.RANGE_EFFECTS.updated(market.ranges)
        race = rows.race[rows.races.starts]
        self.field = Field(
            bet, rows, np.array([bool(each in boards and boards[each].boards) for each in race.tolist()])
        )
        self._race = race[self.field.numbers]
        self._boards = [boards[each] for each in self._race.tolist()]
        self._sets = PriceSets(self.field, rows, self._boards, order_at, self._ranges.mode)

    def bets(self, has_ev: Flags, *, commission: float) -> Columns:
        """In the races of starters with `has_ev`: all priced selections while open, and the best ones once settled."""
        field, seen = self.field, self._sets[SEEN]
        is_open = (self._rows.races.sum(self._rows.wins) == 0)[field.numbers]
        parts = [self._priced(races, is_open, has_ev[field.first_rows], commission) for races in self._batches()]
        columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        at = columns.pop("at")
        return columns | {
            "race_no": self._race[field.race_of(at)],
            "code": field.codes(at),
            "odds": seen.quoted[at],
        }

    def gains(self) -> Columns:
        """By settled race: what the model added to the log chance of the paid selection, at the closing price."""
        pool, rows = self._sample
        gain, races = pool.gain(pool.closing), rows.races
        known = races.sum(~np.isnan(gain)) > 0
        race = rows.race[races.starts][known]
        return {
            "race_no": self._race[race],
            "gain": races.sum(np.nan_to_num(gain))[known],
            "is_at_final_odds": np.isnan(self._sets[SEEN].age[race]),
            "random_log_loss": np.log(self.field.races.sizes[race]),
        }

    def is_instructive(self) -> bool:
        """Whether any race has a sound board and a known result."""
        return bool(self._is_usable.any())

    def statistics(self) -> PoolStatistics:
        """What these races' results add to the model's."""
        return self._sample[0].statistics()

    def market_statistics(self) -> ExoticStatistics:
        """What they add to the market's. For a pool with no model."""
        (pool, rows), ranges = self._sample, self._ranges.no_evidence()
        if self.field.bet.n_paid > 1:
            final, (at, paid) = self._sets[CLOSING], self._hits
            race = self.field.race_of(at)
            is_known = np.isnan(final.age[race]) & ~np.isnan(final.quoted[at] + final.odds[at] + paid)
            is_known &= np.bincount(race)[race] == self.field.bet.n_paid  # A dead heat pays less.
            is_known &= (
                np.abs(np.log(paid) - final.log_indicated[at]) < np.log(MAX_PAYOUT_RATIO) + priors.WIDE_PLACE_RANGE
            )
            at, paid = at[is_known], paid[is_known]
            loss = gamma_loss(paid, final.range_features[:, at], final.log_indicated[at], priors.PAYOUT_DISPERSION)
            ranges = self._ranges.evidence(loss, tolerance=1e-3 * len(at))
        return ExoticStatistics(pool.closing.odds_only.statistics(rows.wins), ranges, pool.statistics())

    @cached_property
    def _hits(self) -> tuple[Integers, Floats]:
        return self.field.hits(self._boards)

    @cached_property
    def _is_usable(self) -> Flags:
        is_known = np.bincount(self.field.race_of(self._hits[0]), minlength=len(self._race)) > 0
        return is_known & self._sets[CLOSING].is_sound & (self._rows.races.sum(self._rows.wins) > 0)[self.field.numbers]

    def _pool(self, rows: Prices, at: Integers | slice, log_size: Floats | float = 0.0) -> Pool:
        sets, odds, bet = self._sets, self._odds, self.field.bet  # A cycle through `self` would keep the arrays alive.

        def read(book: Book, name: int) -> tuple[OddsOnly, ModelTerms]:
            odds_only = ExoticOdds(book, odds, bet, sets[name].log_p_order[at], log_size)
            return odds_only, only_disagreeing(capped(sets[name].disagreement[at]))

        return Pool(rows, read, self._odds, self._past, self._market.pool, live_age=self._live_age)

    @cached_property
    def _sample(self) -> tuple[Pool, Prices]:
        """The paid selections, and others drawn evenly along the closing book, each standing for an equal share of it.

        A conditional logit on such a sample estimates what it would on all selections (McFadden, 1978).
        """
        field, closing, usable = self.field, self._sets[CLOSING], np.flatnonzero(self._is_usable)
        backed = np.nan_to_num(1 / closing.odds / field.races.to_rows(closing.overround))
        steps = (np.arange(SAMPLED_SELECTIONS) + 0.5) / SAMPLED_SELECTIONS
        drawn = [
            field.spans[race].start + np.searchsorted(np.cumsum(backed[field.spans[race]]), steps) for race in usable
        ]
        hits = self._hits[0][self._is_usable[field.race_of(self._hits[0])]]
        at = np.concatenate([hits, *drawn])
        order = np.argsort(field.race_of(at), kind="stable")
        at, is_hit = at[order], order < len(hits)
        race = field.race_of(at)
        races = Races(race)
        size = 1 / (backed[at] * races.to_rows(races.sizes))

        def joint_odds(prices: PriceSet) -> Floats:
            return prices.odds[at] / size * races.total(size / prices.odds[at]) / prices.overround[race]

        band_odds, band_age = np.full((2, len(AGE_BANDS), len(at)), np.nan)
        for band in {name for each in self._boards for name in each.boards if name >= 0}:
            band_odds[band], band_age[band] = joint_odds(self._sets[band]), self._sets[band].age[race]
        odds, age = joint_odds(closing), closing.age[race]
        is_verified = self._rows.is_verified[field.first_rows][race]
        rows = Prices(
            race, is_verified, is_hit / races.total(is_hit), odds, np.isnan(age), odds, age, band_odds, band_age
        )
        return self._pool(rows, at, np.log(size)), rows

    def _batches(self) -> Iterator[Integers]:
        yield from np.split(np.arange(len(self._race)), Races(self.field.races.starts // _ROWS_AT_ONCE).starts[1:])

    def _priced(self, races: Integers, is_open: Flags, has_ev: Flags, commission: float) -> Columns:
        field, seen, n_paid = self.field, self._sets[SEEN], self.field.bet.n_paid
        span = slice(field.spans[races[0]].start, field.spans[races[-1]].stop)
        race = np.repeat(races, field.races.sizes[races])
        odds, unknown = seen.odds[span], np.empty((0, len(race)))
        is_verified = self._rows.is_verified[field.first_rows][race]
        rows = Prices(
            race,
            is_verified,
            np.zeros(len(race)),
            odds,
            np.zeros(len(race), bool),
            odds,
            seen.age[race],
            unknown,
            unknown,
        )
        pool = self._pool(rows, span)
        published, live = (
            replace(each, p=np.minimum(each.p * n_paid, 1)).net_of(commission) for each in pool_values(pool)
        )
        ev = np.where(pool.seen.book.is_whole & has_ev[race] & ~np.isnan(seen.quoted[span]), published.value, 0)
        is_kept = (ev > 1) | (live.value > 1) | is_open[race] | _is_among_best(ev, rows.races)
        kept = np.flatnonzero(is_kept & (ev > 0))
        published, live = (
            ExpectedValue(*(values[kept] for values in vars(each).values())) for each in (published, live)
        )
        low, high = published.interval()
        columns = {"at": span.start + kept, "p": published.p, "ev": published.value, "ev_low": low, "ev_high": high}
        return columns | {
            "ev_live": live.value,
            "offer": live.value * (is_worth_a_stake(published, live) & is_verified[kept]),
        }


def _is_among_best(ev: Floats, races: Races) -> Flags:
    """Of values equal but for rounding, the first."""
    left, is_best = ev.astype(np.float32), np.zeros(len(ev), dtype=bool)
    for _ in range(BEST_SELECTIONS_KEPT):
        highest = np.flatnonzero(left == races.to_rows(np.maximum.reduceat(left, races.starts)))
        first = highest[np.searchsorted(highest, races.starts)]
        is_best[first], left[first] = True, -1
    return is_best
