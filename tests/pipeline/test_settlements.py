"""Which board is used, and what each exotic selection returned, on one race by hand."""

from datetime import date

import pytest

from calib.config.settings import Config
from calib.numerics.core.bet_types import EXOTICS
from calib.numerics.market.pool import CLOSING, SEEN
from calib.pipeline.staging import Staging
from calib.sources.cross_checks import TOLERANCES
from tests.pipeline.test_staging import before, race, snapshot

CONFIG = Config.model_validate({"database": "unused.duckdb", "betting": {"types": list(EXOTICS)}})
ODDS = [2.0, 4.0, 5.0, 6.0, 8.0]
_ = None


def board(tables, bet_type, prices, minutes=_):
    row = {"selections": list(prices), "odds": list(prices.values()), "observed_at": minutes and before(minutes)}
    tables.put("boards", [row], race_id="r", bet_type=bet_type, digest="")


def staged(tables):
    staging = Staging(tables, CONFIG)
    staging.reach_back(date.min)
    return staging.exotics


def settled(tables, bet_type, payouts=()):
    for selection, payout in dict(payouts).items():
        tables.put("payouts", [{"selection": selection, "payout": payout}], race_id="r", bet_type=bet_type)
    staged(tables)
    tables.run("marts/settlements", market="other", from_date=date.min, **TOLERANCES)
    return dict(tables.ask(f"select selection, returned from settlements where bet_type = '{bet_type}'"))


CAME_IN = {
    "no tie": ([3, 1, 2, 4, 5], [[203], [102, 103, 203], [203], [10203], [20301]]),
    "for first": ([1, 1, 3, 4, 5], [[102], [102, 103, 203], [102, 201], [10203], [10203, 20103]]),
    "for first, counted 1 1 2": ([1, 1, 2, 3, 4], [[102], [102, 103, 203], [102, 201], [10203], [10203, 20103]]),
    "for second": ([1, 2, 2, 4, 5], [[102, 103], [102, 103, 203], [102, 103], [10203], [10203, 10302]]),
    "for third": ([1, 2, 3, 3, 5], [[102], [102, 103, 104, 203, 204], [102], [10203, 10204], [10203, 10204]]),
    "only two finish": ([1, 2], [[102], [], [102], [], []]),
}


@pytest.mark.parametrize("case", CAME_IN)
def test_the_selections_that_came_in(tables, case):
    positions, expected = CAME_IN[case]
    race(tables, finish_pos=positions)
    found = staged(tables)
    assert [list(found[name][1].paid) if name in found else [] for name in EXOTICS] == expected


RETURNS = {
    "by the payout": ("quinella", [1, 2, 3], {"1-2": 950}, {102: 9.4}, {"1-2": 9.5, "others": 0}),
    "else by the final odds": ("quinella", [1, 2, 3], {}, {102: 9.4, 405: 1}, {"1-2": 9.4, "others": 0}),
    "shared in a dead heat": ("exacta", [1, 1, 3], {}, {102: 9, 201: 1.5, 405: 2}, {"1-2": 4.5, "2-1": 1, "others": 0}),
    "a dead heat pays less": (
        "exacta",
        [1, 1, 3],
        {"1-2": 400, "2-1": 700},
        {102: 9},
        {"1-2": 4, "2-1": 7, "others": 0},
    ),
    "another race's payout": ("exacta", [1, 2, 3], {"4-5": 700}, {102: 9, 405: 7}, {}),
    "a board in another unit": ("quinella", [1, 2, 3], {}, {102: 94, 405: 12}, {}),
    "a wide payout far from its range": ("wide", [1, 2, 3], {"1-2": 2e4, "1-3": 300, "2-3": 400}, {102: 2}, {}),
    "one wide payout, and only the winner known": ("wide", [1], {"1-2": 200}, {}, {}),
    "nobody had the winner": ("trifecta", [1, 2, 3], {"none": 70}, {20103: 50}, {"others": 0.7}),
    "unknown if nobody had it and no payout says so": ("trifecta", [1, 2, 3], {}, {20103: 50}, {}),
    "a payout far above its odds": ("trio", [1, 2, 3], {"1-2-3": 9000}, {10203: 9}, {}),
    "a payout far below them": ("trio", [1, 2, 3], {"1-2-3": 900}, {10203: 90}, {}),
    "odds at their cap": ("trio", [1, 2, 3], {"1-2-3": 2e7}, {10203: 99999.9}, {"1-2-3": 2e5, "others": 0}),
    "a range tells no payout": ("wide", [1, 2, 3], {}, {102: 2, 103: 3, 203: 4}, {}),
    "a wide payout is missing": ("wide", [1, 2, 3], {"1-2": 200, "1-3": 300}, {}, {}),
}


@pytest.mark.parametrize("case", RETURNS)
def test_what_a_selection_returned(tables, case):
    bet_type, positions, payouts, final, expected = RETURNS[case]
    race(tables, finish_pos=positions, win_odds=ODDS)
    if final:
        board(tables, bet_type, final)
    assert settled(tables, bet_type, payouts) == pytest.approx(expected)


def test_payouts_stand_after_a_late_disqualification(tables):
    race(tables, win_payout=[_, 400])
    assert settled(tables, "exacta", {"2-1": 700}) == {"2-1": 7, "others": 0}


def test_a_bet_on_a_scratched_horse_is_refunded(tables):
    race(tables, out=[5])
    settled(tables, "quinella", {"1-2": 950})
    tables.put("placed", {"selection": ["1-2", "1-3", "1-5"]}, race_id="r", bet_type="quinella", commission=0.0)
    assert dict(tables.ask("select selection, returned from settled('placed')")) == {"1-2": 9.5, "1-3": 0, "1-5": 1}


def used(tables):
    return {name: (own.odds[0], own.win_odds[0]) for name, own in staged(tables)["quinella"][1].boards.items()}


def test_each_board_goes_with_the_win_odds_of_its_time(tables):
    race(tables, win_odds=ODDS)
    for minutes, first in ((90, 2.2), (29, 2.1), (10, 2.05), (2, 2.01)):
        snapshot(tables, minutes, [first, *ODDS[1:]])
    for minutes, odds in ((80, 5), (30, 6), (3, 7), (_, 8)):
        board(tables, "quinella", {102: odds, 103: 9, 104: 9}, minutes)
    board(tables, "quinella", {102: 4}, 8)  # A scrap of a board.
    assert used(tables) == {2: (5, 2.2), 1: (6, 2.1), SEEN: (6, 2.1), CLOSING: (8, 2)}


def test_an_early_board_is_never_held_against_final_win_odds(tables):
    race(tables, win_odds=ODDS)
    board(tables, "quinella", {102: 6}, 30)
    board(tables, "quinella", {102: 8})
    assert used(tables) == {SEEN: (8, 2), CLOSING: (8, 2)}


@pytest.mark.parametrize(("minutes", "is_stale"), [(69, False), (71, True)])
def test_a_board_long_before_the_win_odds_is_stale(tables, minutes, is_stale):
    race(tables, finish_pos=[_])
    snapshot(tables, 10, ODDS)
    board(tables, "quinella", {102: 6}, minutes)
    staged(tables)
    assert tables.ask("select is_stale from staged_boards") == [(is_stale,)]
