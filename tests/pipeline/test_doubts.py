"""Inputs that disagree with one another, the clock or history, each on a race or two by hand."""

from datetime import date, timedelta

import numpy as np
import pytest

from calib.config.settings import Config
from calib.pipeline.staging import Staging
from tests.pipeline.test_staging import DAY, POST, before, race, snapshot, staged, starters

_ = None
ODDS = [2.5, 4.0, 5.0, 8.0, 10.0, 12.0, 20.0, 40.0]  # 1/odds sums to 1.23.
LATER = [2.4, 4.2, 5.0, 8.5, 9.0, 12.0, 22.0, 38.0]
OPEN = {"finish_pos": [_]}


def doubts(tables):
    return tables.ask("select subject, code from doubts where race_id = 'r' order by all")


def history(tables, book=1.26, venue=_, first_day=1, spread=0.005):
    """Twenty-one earlier races on three days."""
    numbers = range(first_day * 100, first_day * 100 + 21)
    ids = [f"old {n}" for n in numbers]
    tables.put(
        "races", {"race_id": ids, "race_date": [DAY - timedelta(first_day + n % 3) for n in numbers]}, venue=venue
    )
    for horse, share in ((1, 0.6), (2, 0.4)):
        rows = {"race_id": ids, "win_odds": 1 / (share * book * np.linspace(1 - spread, 1 + spread, 21))}
        tables.put("runners", rows, horse_no=horse, finish_pos=horse, status="finished")


def own(tables, column):
    starters(tables)
    return [
        value for (value,) in tables.ask(f"select {column} from staged_starters where race_id = 'r' order by horse_no")
    ]


@pytest.mark.parametrize("facts", [OPEN, {}], ids=["open", "settled"])
def test_case_31_rows_a_second_apart_are_one_snapshot(tables, facts):
    race(tables, 8, **facts)
    for first, odds in ((before(11), ODDS), (before(11) + timedelta(seconds=8), LATER)):
        times = [first + timedelta(seconds=n) for n in range(8)]
        tables.put("odds", {"horse_no": range(1, 9), "win_odds": odds, "observed_at": times}, race_id="r")
    assert staged(tables, "(seen_odds, seen_at)") == [(odds, times[-1]) for odds in LATER] and not doubts(tables)


@pytest.mark.parametrize("order", [[7, 1, 2, 3, 4, 5, 6, 8], [8, 7, 6, 5, 4, 3, 2, 1], [4, 5, 6, 7, 8, 1, 2, 3]])
def test_case_31_the_next_pass_may_take_the_horses_in_any_order(tables, order):
    race(tables, 8, **OPEN)
    times = [before(11) + timedelta(seconds=n) for n in range(16)]
    odds = ODDS + [LATER[horse - 1] for horse in order]
    tables.put("odds", {"horse_no": [*range(1, 9), *order], "win_odds": odds, "observed_at": times}, race_id="r")
    assert staged(tables, "seen_odds") == LATER and not doubts(tables)


def test_case_31_a_lone_withdrawal_leaves_the_last_prices(tables):
    race(tables, 8, **OPEN)
    snapshot(tables, 30, ODDS)
    tables.put("odds", [{"horse_no": 4, "is_withdrawn": True}], race_id="r", observed_at=before(20))
    assert staged(tables, "seen_odds") == ODDS[:3] + ODDS[4:] and not doubts(tables)
    snapshot(tables, 10, LATER)  # It was a mistake.
    assert staged(tables, "seen_odds") == LATER


BAD_SNAPSHOTS = {
    "all at one price": ("flat_odds", 10, [6.4] * 8),
    "a book of 2.05": ("unusual_book", 10, [odds * 0.6 for odds in LATER]),
    "a book of 1.03": ("unusual_book", 10, [odds * 1.2 for odds in LATER]),
    "cut short": ("missing_price", 10, LATER[:5]),
    "cut short by one horse": ("missing_price", 10, LATER[:7]),
    "a horse with no bets": ("missing_price", 10, [*LATER[:7], _]),
    "a larger field": ("unknown_horse", 10, [*LATER, 90.0]),
    "another order": ("reshuffled", 10, LATER[::-1]),
    "hours after the post": ("misdated", -300, LATER),
    "last year": ("misdated", 365 * 1440, LATER),
    "next year": ("misdated", -365 * 1440, LATER),
}


@pytest.mark.parametrize("case", BAD_SNAPSHOTS)
def test_a_bad_snapshot_hides_neither_the_one_before_nor_the_one_after(tables, case):
    code, minutes, odds = BAD_SNAPSHOTS[case]
    history(tables)
    race(tables, 8, **OPEN)
    snapshot(tables, 30, ODDS)
    snapshot(tables, minutes, odds)
    assert own(tables, "seen_odds") == ODDS and doubts(tables) == [("snapshot", code)]
    snapshot(tables, 6, LATER)
    assert own(tables, "seen_odds") == LATER and doubts(tables) == [("snapshot", code)]


@pytest.mark.parametrize(("sound", "factor"), [([30], 1), ([40, 30], 1.01)], ids=["stuck", "outvoted"])
def test_a_bad_snapshot_does_not_vouch_for_the_next(tables, sound, factor):
    race(tables, 8, **OPEN)
    for minutes in sound:
        snapshot(tables, minutes, [*ODDS[:7], 10.0 + minutes])
    snapshot(tables, 20, LATER[::-1])
    snapshot(tables, 10, [odds * factor for odds in LATER[::-1]])
    assert staged(tables, "seen_odds") == ODDS and doubts(tables) == [("snapshot", "reshuffled")] * 2


def test_a_snapshot_is_not_held_against_one_from_over_a_day_before(tables):
    race(tables, 8, **OPEN)
    snapshot(tables, 1500, ODDS[::-1])
    snapshot(tables, 10, LATER)
    assert staged(tables, "seen_odds") == LATER and not doubts(tables)


def test_odds_fetched_hours_after_a_race_with_a_result_close_it(tables):
    race(tables, 8)
    snapshot(tables, 30, ODDS)
    snapshot(tables, -300, LATER)
    assert staged(tables, "(seen_odds, closing_odds)") == list(zip(ODDS, LATER, strict=True)) and not doubts(tables)


@pytest.mark.parametrize("marked", [[], [_]], ids=["left out", "marked as withdrawn"])
def test_a_bad_snapshot_withdraws_no_horse(tables, marked):
    race(tables, 8, **OPEN)
    snapshot(tables, 30, ODDS)
    snapshot(tables, 10, [5.6] * 7 + marked, is_withdrawn=[False] * 7 + [True])
    assert staged(tables, "seen_odds") == ODDS and doubts(tables) == [("snapshot", "flat_odds")]


def test_a_snapshot_stamped_ahead_of_the_clock_hides_no_true_one(tables):
    race(tables, 8, **OPEN)
    tables.put("imports", {"import_no": [1, 2], "imported_at": [before(300), before(199)]}, source="odds.csv")
    snapshot(tables, 5, ODDS, import_no=1)
    snapshot(tables, 200, LATER, import_no=2)
    assert staged(tables, "seen_odds") == LATER and doubts(tables) == [("snapshot", "misdated")]


@pytest.mark.parametrize(("imported", "age"), [(300, 300), (2, 5)])
def test_a_price_is_at_least_as_old_as_its_import(tables, imported, age):
    race(tables, 8, **OPEN)
    tables.put("imports", {"import_no": [1], "imported_at": [before(imported)]}, source="odds.csv")
    snapshot(tables, 5, ODDS, import_no=1)
    assert set(staged(tables, "odds_age")) == {age}


def test_place_odds_fetched_a_minute_after_the_win_odds_join_them(tables):
    race(tables, 8, **OPEN)
    snapshot(tables, 20, ODDS)
    snapshot(tables, 19, [np.nan] * 8, place_odds_low=1.5)
    assert staged(tables, "(seen_odds, place_low)") == [(odds, 1.5) for odds in ODDS]


@pytest.mark.parametrize("payouts", [[250, 400], [_, _, 500]])
def test_a_payout_on_a_loser_settles_nothing(tables, payouts):
    race(tables, 8, win_odds=ODDS, win_payout=payouts)
    assert set(staged(tables, "win_return")) == {_} and doubts(tables) == [("win payout", "paid_loser")]


def test_a_bad_snapshot_teaches_nothing_about_late_money(tables):
    race(tables, 8, win_odds=LATER)
    snapshot(tables, 30, ODDS)
    snapshot(tables, 20, [6.4] * 8)
    assert starters(tables).band_odds[1].tolist() == ODDS


@pytest.mark.parametrize(("facts", "subject"), [(OPEN, "card odds"), ({}, "final odds")])
@pytest.mark.parametrize(("odds", "code"), [([15.0] * 16, "flat_odds"), ([o * 0.6 for o in ODDS], "unusual_book")])
def test_case_32_no_market_gives_no_price_and_a_reason(tables, facts, subject, odds, code):
    history(tables)
    race(tables, len(odds), win_odds=odds, **facts)
    assert set(own(tables, "(seen_odds, closing_odds, has_doubtful_odds)")) == {(_, _, True)}
    assert doubts(tables) == [(subject, code)]
    assert ("sums to 2.06, where this market's usual sum is 1.26" in tables.ask("select reason from doubts")[0][0]) == (
        code == "unusual_book"
    )


@pytest.mark.parametrize(("venue", "is_sound"), [("exchange", True), ("pool", False)])
def test_a_book_is_held_against_its_own_venues(tables, venue, is_sound):
    history(tables, 1.26, "pool")
    history(tables, 1.0, "exchange", first_day=10)
    race(tables, 8, win_odds=[odds * 1.23 for odds in ODDS])
    tables.ask(f"update races set venue = '{venue}' where race_id = 'r'")
    assert (_ not in own(tables, "seen_odds")) == is_sound


@pytest.mark.parametrize(("odds", "is_sound"), [([3.2] * 4, True), ([4.0] * 5, False)])
def test_four_horses_may_share_a_price_but_not_five(tables, odds, is_sound):
    race(tables, len(odds), win_odds=odds)
    assert (staged(tables, "seen_odds") == odds) == is_sound


@pytest.mark.parametrize(("spread", "is_sound"), [(0.005, False), (0.1, True)])
def test_the_limit_widens_where_books_vary(tables, spread, is_sound):
    history(tables, spread=spread)
    race(tables, 8, win_odds=[odds * 0.7 for odds in ODDS])  # 1.76, or 1.4 times the usual sum.
    assert (_ not in own(tables, "seen_odds")) == is_sound


def test_with_no_history_a_sum_of_0_82_will_do_before_the_close_but_not_at_it(tables):
    short = [odds * 1.5 for odds in ODDS]
    race(tables, 8, win_odds=short)
    snapshot(tables, 10, short)
    assert staged(tables, "(seen_odds, has_final_odds)") == [(odds, False) for odds in short]
    assert doubts(tables) == [("final odds", "unusual_book")]


def test_a_snapshot_may_still_lack_a_scratched_favourites_share(tables):
    history(tables)
    race(tables, 8, **OPEN, out=[1])
    snapshot(tables, 10, [_, *ODDS[1:]])  # 0.83
    assert own(tables, "seen_odds") == ODDS[1:] and not doubts(tables)


def test_a_short_book_is_sound_where_the_favourite_is_at_the_floor_or_later_races_alone_differ(tables):
    history(tables, first_day=-9)
    race(tables, 8, win_odds=[odds * 1.2 for odds in ODDS])
    assert _ not in own(tables, "seen_odds")
    history(tables)
    tables.ask("update runners set win_odds = [1.1, 30, 40, 50, 60, 70, 80, 90][horse_no] where race_id = 'r'")
    assert _ not in own(tables, "seen_odds")


@pytest.mark.parametrize("earlier", ["snapshot", "card"])
def test_case_33_a_horse_gone_from_a_book_that_is_still_whole_is_out(tables, earlier):
    race(tables, 8, **OPEN, win_odds=ODDS if earlier == "card" else [_])
    if earlier == "snapshot":
        snapshot(tables, 30, ODDS)
    rest = [round(odds * 0.68, 1) for odds in ODDS[1:]]
    tables.put("odds", {"horse_no": range(2, 9), "win_odds": rest}, race_id="r", observed_at=before(10))
    assert staged(tables, "(horse_no, seen_odds)") == list(enumerate(rest, 2)) and not doubts(tables)


def test_case_34_a_cards_odds_stay_a_days_old_price_and_only_final_odds_settle(tables):
    race(tables, 8, finish_pos=[1, 2, 3], win_odds=LATER[:3], card_odds=ODDS)
    rows = staged(tables, "(seen_odds, odds_age, closing_odds, has_final_odds, win_return)")
    assert rows == [(odds, 1440, odds, False, 2.4 * (odds == 2.5)) for odds in ODDS]
    tables.ask("update runners set win_odds = null")
    assert staged(tables, "win_return")[0] is _


@pytest.mark.parametrize(("payout", "is_used"), [(2500, False), (400, False), (25, False), (260, True)])
def test_a_payout_that_does_not_go_with_its_odds_settles_nothing(tables, payout, is_used):
    race(tables, 8, win_odds=ODDS, win_payout=[payout])
    expected = [(2.5, 2.6), (4, 0)] if is_used else [(_, _)] * 2
    assert staged(tables, "(seen_odds, win_return)")[:2] == expected
    assert doubts(tables) == [("win payout", "payout_mismatch")] * (not is_used)


@pytest.mark.parametrize(("payout", "paid"), [(2500, _), (600, 6)])
def test_without_final_odds_a_payout_is_held_against_the_last_price(tables, payout, paid):
    race(tables, 8, win_payout=[payout])
    snapshot(tables, 10, ODDS)
    assert staged(tables, "win_return")[0] == paid


def test_that_price_is_the_last_sound_one(tables):
    race(tables, 5, win_payout=[2000])  # 8 times the first price, 2.5 times the second and 10 times the flat one.
    for minutes, odds in ((40, ODDS[:5]), (20, [8.0, 2.5, 4.0, 5.0, 10.0]), (10, [2.0] * 5)):
        snapshot(tables, minutes, odds)
    assert staged(tables, "win_return")[0] == 20 and doubts(tables) == [("snapshot", "flat_odds")]


def test_odds_at_the_cap_may_pay_more(tables):
    race(tables, 8, win_odds=[999.9, 1.5, *ODDS[2:]], win_payout=[250_000])
    assert staged(tables, "win_return")[0] == 2500


PLACE_PAYOUTS = {
    "one of three": ("missing_payouts", {"place_payout": [110]}),
    "two of three": ("missing_payouts", {"place_payout": [110, 120]}),
    "three of four in a tie": ("missing_payouts", {"place_payout": [110, 120, 130], "finish_pos": [1, 2, 3, 3]}),
    "ten times too high": ("place_payout_mismatch", {"place_payout": [1100, 1500, 1800], "win_odds": ODDS}),
    "far above their range": ("place_payout_mismatch", {"place_payout": [1100, 150, 180], "place_odds_high": 1.6}),
}


@pytest.mark.parametrize("case", PLACE_PAYOUTS)
def test_case_37_doubtful_place_payouts_make_no_lost_bet(tables, case):
    code, facts = PLACE_PAYOUTS[case]
    race(tables, 8, **facts)
    assert staged(tables, "(placed, place_return)")[:3] == [(True, _)] * 3
    assert doubts(tables) == [("place payouts", code)]


def test_a_horse_that_the_result_does_not_speak_of_is_no_lost_bet_and_is_out_if_the_odds_said_so(tables):
    race(tables, 4, finish_pos=[1, 2, 3], status=["finished"] * 3 + ["entered"])
    assert staged(tables, "win_return")[2:] == [0, _] and doubts(tables) == [("result", "not_in_result")]
    tables.put("odds", [{"horse_no": 4, "is_withdrawn": True}], race_id="r", observed_at=before(20))
    assert staged(tables, "horse_no") == [1, 2, 3] and not doubts(tables)


def test_positions_without_a_winner_are_reported(tables):
    race(tables, finish_pos=[_, 2, 3])
    assert set(staged(tables, "won")) == {_} and doubts(tables) == [("result", "no_winner")]


def test_case_30_a_stored_result_from_the_future_does_not_turn_race_day_off(tables, set_clock):
    set_clock(POST)
    race(tables, day=DAY.replace(year=2028))
    race(tables, race_id="card", **OPEN)
    assert set(staged(tables, "race_id")) == {"card"} and doubts(tables) == [("result", "future_result")]
    assert tables.rows("queries/run/first_open_day", today=DAY) == [{"race_date": DAY}]


# The venue, its usual book and the time zone that is set; then whether a run an hour before the post may record it.
ZONES = {
    "a known course": ("Flemington", 1.2, _, False),
    "an exchange": ("Wagga", 1.0, _, False),
    "with its zone set": ("Flemington", 1.0, "Australia/Melbourne", True),
    "with Japan's zone set": ("Flemington", 1.0, "Asia/Tokyo", True),
    "a local Japanese course": ("Oi", 1.26, _, True),
}


@pytest.mark.parametrize("case", ZONES)
def test_case_42_a_race_abroad_closes_by_the_earliest_clock_until_its_zone_is_set(tables, set_clock, case):
    venue, book, zone, is_open = ZONES[case]
    set_clock(before(60))
    history(tables, book, venue)
    race(tables, **OPEN)
    tables.ask(f"update races set venue = '{venue}'; update predictions set received_at = '{before(60)}'")
    tables.put("calibrated", [{"stake": 0.1}], model="m", race_id="r", race_date=DAY, horse_no=1, saw_later_races=False)
    config = Config.model_validate({"database": "unused.duckdb", "schedule": {"timezone": zone} if zone else {}})
    Staging(tables, config)
    assert doubts(tables) == [("post time", "time_zone")] * (not is_open)
    tables.run("marts/forward_record", "marts/state_offers", now=before(60))
    assert tables.ask("select (select count(*) from forward_record), count(*) from state_offers") == [(is_open,) * 2]
    tables.run("marts/forward_record", now=before(301))
    assert tables.ask("select count(*) from forward_record") == [(1,)]

    tables.ask("update runners set finish_pos = horse_no where race_id = 'r'")
    by_market = Staging(tables, config).starters("m", date.min).values()
    assert np.concatenate([rows.is_verified for rows in by_market]).all() == is_open

    soon = "timezone('Asia/Tokyo', now()) + interval 4 hours"
    tables.ask(f"update runners set finish_pos = null where race_id = 'r'; update races set post_time = {soon}")
    Staging(tables, config)
    assert tables.ask("select count(*) from open_races where race_id = 'r'") == [(is_open,)]
