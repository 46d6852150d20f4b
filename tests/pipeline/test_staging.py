"""Who started, which price was known, how bets were settled and what counts as a change, each on one race by hand."""

from datetime import date, datetime, timedelta

import numpy as np
import pytest

from calib.config.settings import Config
from calib.pipeline.options import RunOptions
from calib.pipeline.staging import Staging
from calib.pipeline.steps.changes import Changes

DAY, POST = date(2024, 6, 1), datetime(2024, 6, 1, 15, 40)
CONFIG = Config.model_validate({"database": "unused.duckdb"})
_ = None


def before(minutes):
    return POST - timedelta(minutes=minutes)


def padded(n, columns):
    return {name: (values + [_] * n)[:n] if isinstance(values, list) else values for name, values in columns.items()}


def race(tables, n=5, *, race_id="r", day=DAY, post=POST, places_paid=_, venue=_, out=(), predicted=_, **runners):
    """Settled in the order of the numbers, unless `finish_pos` says otherwise. Short lists are padded with NULL."""
    horses = list(range(1, n + 1))
    tables.put(
        "races", [{"race_id": race_id, "race_date": day, "post_time": post, "places_paid": places_paid}], venue=venue
    )
    status = ["scratched" if horse in out else "finished" for horse in horses]
    tables.put(
        "runners", padded(n, {"horse_no": horses, "finish_pos": horses, "status": status} | runners), race_id=race_id
    )
    tables.put(
        "predictions", {"horse_no": range(1, (predicted or n) + 1)}, race_id=race_id, model="m", kind="win", value=0.1
    )


def snapshot(tables, minutes, win_odds, **columns):
    rows = padded(len(win_odds), {"horse_no": list(range(1, 99)), "win_odds": win_odds} | columns)
    tables.put("odds", rows, race_id="r", observed_at=before(minutes))


def starters(tables, as_of=_):
    by_market = Staging(tables, CONFIG, as_of=as_of).starters("m", date.min)
    return next(iter(by_market.values()), None)


def staged(tables, column, as_of=_):
    starters(tables, as_of)
    return [value for (value,) in tables.ask(f"select {column} from staged_starters order by starter_no")]


PLACES = {
    "four declared": (0, {"n": 4}),
    "five declared": (2, {"n": 5}),
    "seven declared": (2, {"n": 7}),
    "eight declared": (3, {"n": 8}),
    "eight declared and one scratched": (3, {"n": 8, "out": [8]}),
    "five declared and one scratched": (2, {"n": 5, "out": [5]}),
    "the same at a local track": (2, {"n": 8, "out": [8], "venue": "大井"}),
    "unless it paid three": (3, {"n": 8, "out": [8], "venue": "大井", "place_payout": [110, 120, 130]}),
    "the source says": (1, {"n": 9, "places_paid": 1, "place_payout": [110, 120, 130]}),
    "two paid in a large field lack the third": (3, {"n": 9, "place_payout": [110, 120]}),
    "two paid after a scratch before sales": (2, {"n": 8, "out": [8], "place_payout": [110, 120]}),
    "three paid in a small field": (3, {"n": 7, "place_payout": [110, 120, 130]}),
    "one payout tells nothing": (3, {"n": 9, "place_payout": [110]}),
    "a tie for second in a small field": (2, {"n": 7, "finish_pos": [1, 2, 2, 4], "place_payout": [110, 120, 130]}),
    "a tie for second in a large field": (3, {"n": 8, "finish_pos": [1, 2, 2, 4], "place_payout": [110, 120, 130]}),
}


@pytest.mark.parametrize("case", PLACES)
def test_places_paid(tables, case):
    places, facts = PLACES[case]
    race(tables, **facts)
    assert set(staged(tables, "places")) == {places}


ODDS = [4.0, 6.0, 3.0, 9.0, 9.0]
REST = [2.0, 3.0, 5.0, 9.0]  # A whole book with almost any price for the first horse.
SETTLED = {
    "by payout": ({"win_odds": ODDS, "win_payout": [410]}, "win_return", [4.1, 0, 0, 0, 0]),
    "by final odds": ({"win_odds": ODDS}, "win_return", [4, 0, 0, 0, 0]),
    "with neither": ({}, "win_return", [_, 0, 0, 0, 0]),
    "a dead heat by odds": ({"win_odds": ODDS, "finish_pos": [1, 1, 3]}, "win_return", [2, 3, 0, 0, 0]),
    "a short-priced dead heat in a pool": (
        {"win_odds": [1.2, 6, 9, 12, 20], "finish_pos": [1, 1]},
        "win_return",
        [1, 3, 0, 0, 0],
    ),
    "the same on an exchange": (
        {"win_odds": [1.2, 12, 30, 40, 50], "finish_pos": [1, 1]},
        "win_return",
        [0.6, 6, 0, 0, 0],
    ),
    "a dead heat is one win": ({"finish_pos": [1, 1, 3]}, "wins", [0.5, 0.5, 0, 0, 0]),
    "another horse was paid": ({"win_odds": ODDS, "win_payout": [_, 600]}, "win_return", [0, 6, 0, 0, 0]),
    "it still won": ({"win_payout": [_, 600]}, "won", [True, False, False, False, False]),
    "known by its payout only": ({"finish_pos": [_], "win_payout": [_, 600]}, "wins", [0, 1, 0, 0, 0]),
    "a dead heat known by its payouts only": (
        {"finish_pos": [_], "win_payout": [200, 300]},
        "wins",
        [0.5, 0.5, 0, 0, 0],
    ),
    "a scratched first is no winner": ({"finish_pos": [1, 1], "out": [1]}, "wins", [1, 0, 0, 0]),
    "not yet run": ({"finish_pos": [_], "win_odds": ODDS}, "win_return", [_] * 5),
    "places by payout": ({"place_payout": [_, 150, 120]}, "place_return", [0, 1.5, 1.2, 0, 0]),
    "placed by payout": ({"place_payout": [_, 150, 120]}, "placed", [False, True, True, False, False]),
    "placed by position": ({}, "placed", [True, True, False, False, False]),
    "placed by position in a large field": ({"n": 8}, "placed", [True] * 3 + [False] * 5),
    "places with no payouts": ({}, "place_return", [_] * 5),
    "too few place payouts": ({"place_payout": [150]}, "place_return", [_] * 5),
    "only the winner is known": ({"finish_pos": [1]}, "placed", [_] * 5),
    "only the first and third of five are known": ({"finish_pos": [1, _, 3]}, "placed", [_] * 5),
    "only the first two of five are known": ({"finish_pos": [1, 2]}, "placed", [True, True, False, False, False]),
    "only the first two of eight are known": ({"n": 8, "finish_pos": [1, 2]}, "placed", [_] * 8),
    "no place bet": ({"n": 4}, "placed", [_] * 4),
}


@pytest.mark.parametrize("case", SETTLED)
def test_settlement(tables, case):
    facts, column, expected = SETTLED[case]
    race(tables, **facts)
    assert staged(tables, column) == expected


# The first horse's price, its age, its closing price and whether that is final. A snapshot's price is its minutes + 10.
PRICES = {
    "final odds only": ({"win_odds": ODDS}, [], (4, _, 4, True)),
    "at the cut-off": ({"win_odds": ODDS}, [60, 5, 4.9], (15, 5, 4, True)),
    "after the cut-off": ({"win_odds": ODDS}, [4], (4, _, 4, True)),
    "no final odds": ({}, [60, 2], (70, 60, 12, False)),
    "upcoming": ({"finish_pos": [_]}, [60, 2], (12, 2, 12, False)),
    "upcoming, past its post": ({"finish_pos": [_]}, [-3], (7, 0, 7, False)),
    "on the card": ({"finish_pos": [_], "win_odds": ODDS}, [], (4, 1440, 4, False)),
    "no post time": ({"post": _, "win_odds": ODDS}, [1000, 60], (1010, 1080, 4, True)),  # Counted to 17:00.
}


@pytest.mark.parametrize("case", PRICES)
def test_the_price(tables, case):
    facts, snapshots, expected = PRICES[case]
    race(tables, **facts)
    for minutes in snapshots:
        snapshot(tables, minutes, [minutes + 10.0, *REST])
    assert staged(tables, "(seen_odds, odds_age, closing_odds, has_final_odds)")[0] == expected


def test_a_snapshot_with_no_price_hides_no_earlier_one(tables):
    race(tables)
    snapshot(tables, 60, ODDS)
    snapshot(tables, 10, [np.nan] * 5)
    assert staged(tables, "seen_odds") == starters(tables).band_odds[2].tolist() == ODDS


@pytest.mark.parametrize(
    ("finish_pos", "horses"), [([_], [1, 2, 3, 4]), ([1, 2, 3], [1, 2, 3, 4]), ([1, _, _, _, 2], [1, 2, 3, 4, 5])]
)
def test_a_withdrawal_in_the_odds_counts_until_the_result_says(tables, finish_pos, horses):
    race(tables, finish_pos=finish_pos)
    snapshot(tables, 10, ODDS[:4] + [_], is_withdrawn=[False] * 4 + [True])
    assert staged(tables, "horse_no") == horses


def test_place_odds_come_with_their_win_odds_and_each_band_takes_its_latest(tables):
    race(tables, win_odds=ODDS, place_odds_low=1.1, place_odds_high=1.2)
    for minutes in (2, 5, 14, 15, 59, 240, 2000):
        snapshot(tables, minutes, [minutes + 1.0, *REST], place_odds_low=minutes + 0.1, place_odds_high=minutes + 0.2)
    rows, ages = starters(tables), np.array([5, 15, np.nan, 240, 2000])
    assert [rows.place_odds[:, 0].tolist(), rows.final_place_odds[:, 0].tolist()] == [[5.1, 5.2], [1.1, 1.2]]
    found = [rows.band_age[:, 0], rows.band_odds[:, 0], *rows.band_place_odds[:, :, 0]]
    np.testing.assert_allclose(found, [ages, ages + 1, ages + 0.1, ages + 0.2])


def test_with_no_snapshot_the_final_place_odds_are_the_price(tables):
    race(tables, win_odds=ODDS, place_odds_low=1.1, place_odds_high=1.2)
    assert starters(tables).place_odds[:, 0].tolist() == [1.1, 1.2]


def test_a_card_teaches_nothing_about_late_money(tables):
    race(tables, finish_pos=[_], place_odds_low=1.1)
    snapshot(tables, 60, ODDS)
    rows = starters(tables)
    assert not len(rows.band_odds) and np.isnan(rows.final_place_odds).all()


@pytest.mark.parametrize("last_price", [9.0, _])
def test_place_odds_are_dropped_if_they_price_a_horse_scratched_since(tables, last_price):
    race(tables, out=[5])
    snapshot(tables, 10, ODDS[:4] + [last_price], place_odds_low=1.1, place_odds_high=1.2)
    rows = starters(tables)
    dropped = [*np.isnan(rows.place_odds).flat, *np.isnan(rows.band_place_odds).flat, *rows.has_outdated_place_odds]
    assert set(dropped) == {last_price is not None}


def test_as_of_its_day_a_race_keeps_its_early_price_and_nothing_later(tables):
    race(tables, win_odds=ODDS, win_payout=[400], place_payout=[110, 120], place_odds_low=1.1)
    race(tables, race_id="next", day=DAY + timedelta(1))
    snapshot(tables, 10, [7.0, *REST])
    snapshot(tables, 1, [8.0, *REST])
    later = "coalesce(won::integer, win_return, placed::integer, place_return, final_place_low)"
    assert staged(tables, f"(seen_odds, has_final_odds, wins, {later})", DAY) == [
        (odds, False, 0, _) for odds in (7, *REST)
    ]


def test_races_are_in_order_of_day_and_post_time(tables):
    race(tables, 2, race_id="a", day=DAY + timedelta(1), post=_)
    race(tables, 2, race_id="b")
    race(tables, 2, race_id="c", post=before(30))
    assert "".join(staged(tables, "race_id")) == "ccbbaa"


@pytest.mark.parametrize(
    ("n", "predicted", "is_incomplete"), [(4, 6, False), (4, 7, True), (8, 11, False), (8, 12, True)]
)
def test_many_predicted_horses_that_the_results_lack_make_a_field_incomplete(tables, n, predicted, is_incomplete):
    race(tables, n, predicted=predicted)
    tables.put("predictions", {"horse_no": range(20, 30)}, race_id="r", model="other", kind="win", value=0.1)
    tables.put(
        "predictions", [{"horse_no": predicted, "predicted_at": POST}], race_id="r", model="m", kind="win", value=0.1
    )
    rows = starters(tables)
    assert (set(rows.is_incomplete), rows.wins.sum()) == ({is_incomplete}, not is_incomplete)


@pytest.mark.parametrize(("finish_pos", "out", "is_incomplete"), [([_], [], True), ([1], [], False), ([_], [5], False)])
def test_a_priced_horse_that_the_card_lacks_makes_it_incomplete(tables, finish_pos, out, is_incomplete):
    race(tables, 4 + len(out), finish_pos=finish_pos, out=out)
    snapshot(tables, 10, ODDS)
    assert set(starters(tables).is_incomplete) == {is_incomplete}


def test_only_the_races_that_a_model_predicted_are_its_own(tables):
    race(tables, predicted=3)
    race(tables, race_id="s")
    tables.ask("update predictions set model = 'other' where race_id = 's'")
    assert np.isnan(starters(tables).value).tolist() == [False] * 3 + [True] * 2


# Minutes before the post at which each version was made and received. Then which counts, and if it is verified.
VERSIONS = {
    "at the post": ([(0, -60)], (0, True)),
    "a minute after": ([(-1, -60)], (0, False)),
    "held in time, whatever its stamp": ([(-60, 1)], (0, True)),
    "no times at all": ([(_, _)], (0, False)),
    "the newer of two, though it came first": ([(10, 9), (20, 8)], (0, True)),
    "an early one over a late one": ([(600, -60), (-1, -60)], (0, True)),
    "the latest of two late ones": ([(-1, -60), (-2, -60)], (1, False)),
    "no time over a late one": ([(_, -60), (-1, -70)], (0, False)),
    "no time, held in time, over a late one": ([(_, 5), (-1, -70)], (0, True)),
    "timed over untimed in one import": ([(20, 10), (_, 10)], (0, True)),
    "untimed after timed": ([(20, 10), (_, 9)], (1, True)),
    "untimed after timed, and then a late one": ([(20, 10), (_, 9), (-1, -60)], (1, True)),
    "untimed after the post": ([(20, 10), (_, -1)], (0, True)),
}


@pytest.mark.parametrize("case", VERSIONS)
def test_the_prediction_that_counts(tables, case):
    versions, expected = VERSIONS[case]
    race(tables)
    tables.ask("update predictions set predicted_at = '2020-01-01'; delete from predictions where horse_no = 1")
    for value, times in enumerate(versions):
        known = {
            name: before(time)
            for name, time in zip(("predicted_at", "received_at"), times, strict=True)
            if time is not _
        }
        tables.put("predictions", [known | {"value": value}], race_id="r", model="m", kind="win", horse_no=1)
    rows = starters(tables)
    assert (rows.value[0], rows.is_verified[-1]) == expected  # One horse decides for its race.


def test_the_last_record_from_before_the_post_stands(tables):
    race(tables)
    record = {"recorded_at": [before(20), before(10), POST], "stake": [0.1, 0.2, 0.3]}
    tables.put("forward_record", record, model="m", race_id="r", race_date=DAY, horse_no=1)
    tables.put("forward_record", [{"recorded_at": before(20)}], model="m", race_id="r", race_date=DAY, horse_no=2)
    tables.put("forward_record", [{"recorded_at": before(5)}], model="other", race_id="r", race_date=DAY, horse_no=1)
    Staging(tables, CONFIG)
    tables.run("staging/staged_record")
    assert tables.ask("select stake from staged_record where model = 'm'") == [(0.2,)]


# Runs at 30 and 20 minutes before the post publish 0.3 and then 0.1. What is spent so many minutes before it?
SPENT = {
    "still open": ({}, 1, []),
    "at the post": ({}, 0, [0.1]),
    "no post time": ({"post": _}, 1, [0.3]),
    "started between the runs": ({"post": before(20)}, 1, [0.3]),
    "started before both": ({"post": before(30)}, 1, []),
    "settled before both": ({"finish_pos": [1]}, 0, []),
}


@pytest.mark.parametrize("case", SPENT)
def test_what_was_published_while_a_race_could_be_bet_is_spent_once_it_closes(tables, case):
    facts, minutes, expected = SPENT[case]
    race(tables, **{"finish_pos": [_]} | facts)
    Staging(tables, CONFIG)
    stakes = {"horse_no": [1, 2], "stake": [0.1, 0.05], "stake_place": [0.15, _]}
    tables.put("calibrated", stakes, model="m", race_id="r", race_date=DAY, saw_later_races=False)
    for now in (30, 20):
        tables.run("marts/state_offers", now=before(now))
        tables.ask("update calibrated set stake = stake / 3, stake_place = stake_place / 3")
    tables.run("staging/staged_spent", now=before(minutes))
    assert [amount for (amount,) in tables.ask("select amount from staged_spent")] == pytest.approx(expected)


def test_a_result_closes_a_race_whatever_the_clock_says(tables):
    race(tables)
    tables.put("state_offers", [{"model": "m", "race_id": "r", "amount": 0.1}])
    Staging(tables, CONFIG)
    tables.run("staging/staged_spent", now=before(600))
    assert tables.ask("select amount from staged_spent") == [(0.1,)]


def test_a_stake_that_is_withdrawn_before_the_post_is_not_spent(tables):
    race(tables, finish_pos=[_])
    tables.put("state_offers", {"model": ["m", "other"], "race_id": "r", "amount": 0.1})
    tables.put("calibrated", [{"stake": 0.0}], model="m", race_id="r", race_date=DAY, horse_no=1, saw_later_races=False)
    Staging(tables, CONFIG)
    tables.run("marts/state_offers", now=before(1))
    assert tables.ask("select model from state_offers") == [("other",)]


def test_with_no_post_time_a_same_day_prediction_counts_but_is_not_verified_by_an_earlier_one(tables):
    race(tables, post=_)
    tables.ask("update predictions set predicted_at = '2024-05-31 20:00'")
    assert starters(tables).is_verified.all()
    tables.put("predictions", [{"predicted_at": before(60)}], model="m", race_id="r", horse_no=1, kind="win", value=0.5)
    rows = starters(tables)
    assert (rows.value[0], rows.is_verified.any()) == (0.5, False)


def test_a_race_with_no_result_is_verified_and_vouching_verifies_the_rest(tables):
    race(tables, 2)
    race(tables, 2, race_id="s", finish_pos=[_])
    assert starters(tables).is_verified.tolist() == [False, False, True, True]
    for name, expected in {"m": True, "other": False}.items():
        config = Config.model_validate({"database": "unused.duckdb", "models": {name: {"out_of_sample": True}}})
        assert Staging(tables, config).starters("m", date.min)["other"].is_verified.all() == expected


def test_a_later_start_takes_in_its_own_first_day_whole(tables):
    race(tables, race_id="q", day=DAY - timedelta(1), post=POST - timedelta(1))
    race(tables, predicted=9)
    snapshot(tables, 10, ODDS)
    rows = Staging(tables, CONFIG).starters("m", DAY)["other"]
    assert rows.odds.tolist() == rows.band_odds[0].tolist() == ODDS and rows.is_incomplete.all()


def test_places_are_not_settled_as_of_the_day_and_their_number_is_not_read_from_its_payouts(tables):
    race(tables, 9, place_payout=[110, 120])
    assert set(staged(tables, "(places, placed)", DAY)) == {(3, _)}


CHANGES = [
    *(f"odds set {name} = 2.5" for name in ("win_odds", "place_odds_low", "place_odds_high")),
    "odds set is_withdrawn = true",
    "odds set observed_at = observed_at + interval 1 second",
    "odds set horse_no = 6 - horse_no",
    *(f"predictions set {name} = '2024-01-01'" for name in ("predicted_at", "received_at")),
    "predictions set value = 0.2",
    "predictions set kind = 'top3'",
    "predictions set horse_no = 6 - horse_no",
    *(f"runners set {name} = 200" for name in ("win_odds", "place_payout", "finish_pos")),
    "races set places_paid = 3",
    "state_offers set amount = 0.02",
]


@pytest.fixture
def up_to_date(tables):
    """Three race days as a run would leave them, and a function that gives the first stale one."""
    for race_id, days in {"q": -1, "r": 0, "s": 1}.items():
        race(tables, race_id=race_id, day=DAY + timedelta(days), post=POST + timedelta(days))
    snapshot(tables, 10, [2.0, 3.0, 4.0, 5.0, 6.0])
    tables.ask("update predictions set value = horse_no / 20")
    tables.put("state_offers", [{"model": "m", "race_id": "r", "amount": 0.01}])

    def stale_from(models=_, **options):
        config = Config.model_validate({"database": "unused.duckdb", "models": {"m": models or {}}})
        stale = Changes(tables, config, RunOptions(**options), skipped=[]).stale
        (found,) = tables.rows("queries/run/stale_models", from_date=date.min, is_rebuild="full" in options)
        return (found["stale_from"] - DAY).days if stale else _

    assert stale_from() == -1
    tables.ask("insert into state_days by name select *, [0] as leak_excess from staged_days")
    return stale_from


def test_every_input_of_a_day_makes_that_day_stale(tables, up_to_date):
    assert up_to_date() is None
    for change in CHANGES:
        table = change.split()[0]
        tables.ask(f"create or replace temp table kept as from {table}; update {change} where race_id = 'r'")
        assert up_to_date() == 0, change
        tables.ask(f"delete from {table}; insert into {table} from kept")


def test_so_do_a_rebuild_vouching_an_unfinished_run_and_a_day_that_is_gone(tables, up_to_date):
    assert [up_to_date(full=True), up_to_date({"out_of_sample": True}), up_to_date(as_of=DAY)] == [-1, -1, 0]
    tables.ask("delete from predictions where race_id = 's'")
    assert up_to_date() == 1
    tables.ask(f"update state_days set digest = null where race_date = '{DAY}'")
    assert up_to_date() == 0


def test_so_does_an_earlier_race_of_the_market_that_the_model_did_not_predict(tables, up_to_date):
    race(tables, race_id="p", day=DAY - timedelta(5), post=POST - timedelta(5))
    tables.ask("delete from predictions where race_id = 'p'")
    assert up_to_date() == -1


def test_moving_trained_until_makes_the_days_between_stale(tables, up_to_date):
    up_to_date({"trained_until": DAY - timedelta(1)})
    tables.ask("delete from state_days; insert into state_days by name select *, [0] as leak_excess from staged_days")
    assert up_to_date({"trained_until": DAY}) == 0


@pytest.mark.parametrize(("settled", "first_open"), [("", 0), ("b", 2), ("bc", 2), ("abcd", 3), ("abcde", _)])
def test_race_day_starts_at_the_first_open_race_that_no_later_day_has_left_behind(tables, settled, first_open):
    for race_id, days in zip("abcde", (0, 1, 2, 2, 3), strict=True):
        race(tables, 2, race_id=race_id, day=DAY + timedelta(days), finish_pos=[1 if race_id in settled else _])
    Staging(tables, CONFIG)
    expected = _ if first_open is _ else DAY + timedelta(first_open)
    assert tables.rows("queries/run/first_open_day", today=date.max) == [{"race_date": expected}]
