"""An import changes what it states and keeps the rest, and any import of a file can be taken back."""

import os
from datetime import date, datetime

import pytest

from calib.errors import CalibError
from calib.sources.pull import pull_sources
from calib.sources.undo import undo_imports
from tests.sources import layouts
from tests.sources.race_set import race_set

_ = None
ODDS = [3.0, 4.0, 6.0, 8.0, 10.0, 14.0, 20.0, 25.0, 30.0, 40.0, 60.0, 90.0]  # 1/odds sums to 1.22.
FINAL = [2.8, 4.2, 5.5, 8.5, 9.0, 15.0, 18.0, 24.0, 33.0, 45.0, 50.0]  # 1.24, without the last horse.
PREDICTIONS = "race_id,horse_no,value\n"


def csv(horses, race="race_id,race_date|r,2025-01-05", **columns):
    """Short columns end in blanks."""
    names, values = race.split("|")
    lines = [f"{names},horse_no," + ",".join(columns)]
    for row, horse in enumerate(range(1, horses + 1) if isinstance(horses, int) else horses):
        cells = [column[row] if row < len(column) else _ for column in columns.values()]
        lines.append(f"{values},{horse}," + ",".join("" if cell is _ else str(cell) for cell in cells))
    return "\n".join(lines) + "\n"


@pytest.fixture
def column(select):
    return lambda name, table="runners": [row[0] for row in select(f"select {name} from {table} order by horse_no")]


@pytest.fixture
def undo(db):
    return lambda *numbers: undo_imports(db, numbers, datetime(2026, 1, 1))


def test_case_36_positions_alone_keep_the_odds_and_payouts(load, column):
    load("results", csv(3, finish_pos=[1, 2, 3], win_odds=[2, 3, 4], win_payout=[200], horse_name="abc"))
    lines = load("results", csv(3, finish_pos=[1, 3, 2], win_odds=[]))
    assert column("(finish_pos, win_odds, win_payout, horse_name)") == [
        (1, 2, 200, "a"),
        (3, 3, _, "b"),
        (2, 4, _, "c"),
    ]
    assert lines[-1].startswith("Import 2 (") and lines[-1].endswith("0 rows added, 2 replaced")


def test_a_column_with_a_value_restates_its_blanks_for_the_rows_given(load, column):
    load("results", csv(3, finish_pos=[1, 2, 3], place_payout=[110, 120, 130]))
    load("results", csv([1, 2], place_payout=[_, 150]))
    assert column("(finish_pos, place_payout)") == [(1, _), (2, 150), (3, 130)]


def test_a_column_is_stated_race_by_race(load, select):
    header = "race_id,race_date,horse_no,finish_pos,win_odds\n"
    load("results", header + "a,2025-01-05,1,1,2\nb,2025-01-05,1,1,3\n")
    load("results", header + "a,2025-01-05,1,1,\nb,2025-01-05,1,1,4\n")
    assert select("select win_odds from runners order by race_id") == [(2,), (4,)]


def test_a_scratch_outlives_a_card_or_result_that_does_not_speak_of_it(load, column):
    load("results", csv(3, status=[_, _, "scratched"]))
    load("results", csv(3, horse_name="abc"))
    load("results", csv(3, finish_pos=[1, 2]))
    assert column("status") == ["finished", "finished", "scratched"]
    load("results", csv(3, status=[_, "did_not_finish", _]))
    assert column("(status, finish_pos)") == [("finished", 1), ("did_not_finish", _), ("finished", _)]


@pytest.mark.parametrize("card_first", [True, False])
def test_case_33_a_horse_that_a_whole_book_leaves_out_was_scratched(load, column, card_first):
    files = [csv(12, win_odds=ODDS), csv(11, finish_pos=range(1, 12), win_odds=FINAL)]
    for text in files if card_first else reversed(files):
        load("results", text)
    assert column("(status, win_odds)") == [*(("finished", odds) for odds in FINAL), ("scratched", _)]


def test_case_33_so_was_one_that_a_later_card_leaves_out(load, column):
    load("results", csv(12, win_odds=ODDS))
    load("results", csv(range(2, 13), win_odds=[odds * 0.72 for odds in ODDS[1:]]))
    assert column("status") == ["scratched"] + ["entered"] * 11


def test_a_horse_whose_share_is_missing_from_the_final_book_ran(load, column):
    load("results", csv(12, win_odds=ODDS))
    load("results", csv(range(2, 13), finish_pos=range(1, 12), win_odds=ODDS[1:]))
    assert set(column("status")) == {"finished"}


@pytest.mark.parametrize("finals", [[], [1.3, 3.5, 5.0]])
def test_case_34_after_the_first_three_the_others_lost_and_the_cards_odds_stay_apart(load, column, finals):
    load("results", csv(12, win_odds=ODDS))
    load("results", csv(3, finish_pos=[1, 2, 3], win_odds=finals))
    assert set(column("status")) == {"finished"}
    assert column("win_odds") == (finals + [_] * 12)[:12] and column("card_odds") == ODDS


# The result, then odds with no result, and whether those become the final odds.
LATE_ODDS = {
    "another day's prices": ({"win_odds": FINAL}, ODDS[:11], False),
    "one price mended": ({"win_odds": FINAL}, [*FINAL[:10], 55.0], True),
    "the payout bears them out": ({"win_payout": [280]}, FINAL, True),
    "the payout does not": ({"win_payout": [280]}, ODDS[:11], False),
    "nothing tells": ({}, FINAL, False),
}


@pytest.mark.parametrize("case", LATE_ODDS)
def test_odds_after_the_result_are_final_only_if_it_bears_them_out(load, column, case):
    result, odds, are_final = LATE_ODDS[case]
    load("results", csv(11, finish_pos=range(1, 12), **result))
    before = column("win_odds")
    lines = load("results", csv(11, win_odds=odds))
    assert column("win_odds") == (odds if are_final else before) and set(column("card_odds")) == {_}
    assert any("keep the one" in line for line in lines) != are_final


def test_one_horses_final_odds_can_be_corrected_alone(load, column):
    load("results", csv(11, finish_pos=range(1, 12), win_odds=FINAL))
    load("results", csv([5], win_odds=[9.5]))
    assert column("win_odds") == [*FINAL[:4], 9.5, *FINAL[5:]]


def test_a_snapshot_given_again_without_place_odds_keeps_them(load, column):
    at = "race_id,observed_at|r,2025-01-05 15:00"
    load("odds", csv(3, at, win_odds=[2, 3, 4], place_odds_low=[1.1, 1.2, 1.3]))
    load("odds", csv([1, 2], at, win_odds=[2.5, _]))
    assert column("(win_odds, place_odds_low)", "odds") == [(2.5, 1.1), (_, 1.2), (4, 1.3)]


@pytest.mark.parametrize("stamps", [("", ""), ("2025-01-05 09:00", "2025-01-05 10:00"), ("2025-01-05 09:00", "")])
def test_a_blank_withdraws_a_pick_and_an_undo_brings_it_back(load, column, undo, stamps):
    load("predictions", csv([1], f"race_id,predicted_at|r,{stamps[0]}", value=[0.35]))
    load("predictions", csv(2, f"race_id,predicted_at|r,{stamps[1]}", value=[_, 0.3]))
    assert column("(horse_no, value)", "predictions") == [(2, 0.3)]
    load("predictions", csv(2, "race_id|r", value=[]))  # Blank throughout, it states nothing.
    assert column("horse_no", "predictions") == [2]
    undo(2)
    assert column("(horse_no, value)", "predictions") == [(1, 0.35)]


def test_a_blank_with_no_time_withdraws_beside_timed_values(load, column):
    load("predictions", csv([1], "race_id|r", value=[0.35], predicted_at=["2025-01-05 09:00"]))
    load("predictions", csv(2, "race_id|r", value=[_, 0.3], predicted_at=[_, "2025-01-05 10:00"]))
    assert column("horse_no", "predictions") == [2]


def test_a_loser_cannot_be_withdrawn_after_the_post(load, column, set_clock):
    set_clock("2025-01-05 09:00")
    load("results", csv(2, post_time=["15:40"]))
    load("predictions", csv(2, "race_id|r", value=[0.6, 0.4]))
    set_clock("2025-01-05 16:00")
    lines = load("predictions", csv(2, "race_id|r", value=[_, 0.9]))
    assert column("value", "predictions") == [0.6, 0.4]
    assert any(line.startswith("2 are not used") for line in lines) and lines[-1].endswith("0 rows added, 0 replaced")


def test_an_undo_restores_what_was_replaced_though_later_imports_stand(load, column, undo, select, set_clock):
    for day, values in enumerate(([0.1, 0.2], [0.3, 0.4], [0.5]), 1):
        set_clock(f"2025-01-0{day}")
        load("predictions", csv(len(values), "race_id|r", value=values))
    undo(2)
    assert column("(value, day(received_at))", "predictions") == [(0.5, 3), (0.2, 1)]
    log = "select import_no, day(imported_at), holds, rows_added, rows_replaced, undone_at is not null from imports"
    assert select(log + " order by 1") == [
        (1, 1, "predictions", 2, 0, False), (2, 2, "predictions", 0, 2, True), (3, 3, "predictions", 0, 1, False),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("what", "text", "table"),
    [
        ("results", csv(2, finish_pos=[1, 2]), "runners"),
        ("predictions", csv(2, "race_id|r", value=[0.6, 0.4]), "predictions"),
        ("odds", csv(2, "race_id,observed_at|r,2025-01-05 15:00", win_odds=[2, 3]), "odds"),
    ],
    ids=["results", "predictions", "odds"],
)
def test_a_file_imported_thrice_is_stored_once_and_stands_until_all_are_undone(load, select, undo, what, text, table):
    for _time in range(3):
        load(what, text)
    assert select(f"select count(*) from stated_{table}") == [(2 * (what == "results"),)]
    for number, left in ((1, 2), (3, 2), (2, 0)):
        undo(number)
        assert select(f"select count(*) from {table}") == [(left,)]


def test_an_undo_gives_a_race_its_former_id_and_its_predictions_follow(load, select, undo):
    load("results", csv(1, "race_id,race_date|202506051011,2025-12-28", finish_pos=[1]))
    load("predictions", PREDICTIONS + "06255A11,1,0.5\n")
    load("results", csv(1, "race_id,race_date|2025122806051011,2025-12-28", horse_name="a"))
    ids = "select race_id from runners union select race_id from races union select race_id from predictions"
    assert select(ids) == [("2025122806051011",)]
    undo(3)
    assert select(ids) == [("202506051011",)]
    undo(1)
    assert select(ids) == [("06255A11",)]


def test_what_cannot_be_undone_is_refused_and_nothing_else_is(db, load, select, undo, configure):
    load("predictions", PREDICTIONS + "r,1,0.5\n")
    pull_sources(db, configure(predictions=[{"query": "select 'q' as race_id, 1 as horse_no, 0.5 as value"}]))
    for number, words in ((2, "not from a file. Mend it there"), (3, "no import 3")):
        with pytest.raises(CalibError, match=words):
            undo(1, number)
    assert select("select count(*) from predictions") == [(2,)]
    undo(1)
    with pytest.raises(CalibError, match="undone already"):
        undo(1)


def test_a_query_leaves_no_trail_of_what_it_replaced(db, select, configure):
    for value in (0.1, 0.2, 0.3, 0.3):
        pull_sources(db, configure(predictions=[{"query": f"select 'q' as race_id, 1 as horse_no, {value} as value"}]))
    assert select("select value from stated_predictions") == select("select value from predictions") == [(0.3,)]
    assert select("select count(*) from imports") == [(3,)]


# 202605020611 is Nakayama's race of 2 May as a date id, and Tokyo's of 10 May as a netkeiba id.
@pytest.mark.parametrize("old_id", ["202606030911", "2026050206030911"])
def test_case_40_ambiguous_ids_wait_for_their_card_and_replace_no_old_race(load, select, set_clock, old_id):
    set_clock("2026-05-09")
    load("results", csv(8, "race_id,race_date|2026050206030911,2026-05-02", finish_pos=range(1, 9)))
    load("predictions", csv(8, f"race_id|{old_id}", value=[0.1] * 8), id_form="netkeiba")
    lines = load("predictions", csv(8, "race_id|202605020611", value=[0.2] * 8))
    matched = "select distinct race_id[5:8], value from predictions semi join races using (race_id) order by 1"
    assert select(matched) == [("0502", 0.1)] and any("wait for their card" in line for line in lines)
    load("results", csv(8, "race_id,race_date|2026051005020611,2026-05-10", horse_name="abcdefgh"))
    assert select(matched) == [("0502", 0.1), ("0510", 0.2)]


def test_case_40_tomorrows_date_id_is_not_taken_for_an_old_netkeiba_id(load, select, set_clock):
    set_clock("2026-08-01")
    load("results", csv(8, "race_id,race_date|2026013108020111,2026-01-31", finish_pos=range(1, 9)))
    load("predictions", csv(8, "race_id|202608020111", value=[0.1] * 8))
    assert select("from predictions semi join races using (race_id)") == []


def test_case_41_a_night_agrees_with_a_full_pull_and_rows_that_a_file_drops_stay(db, select, configure, tmp_path):
    config = configure(predictions=[{"path": "*.csv"}])
    (tmp_path / "1.csv").write_text(PREDICTIONS + "fri,1,0.1\nsat,1,0.1\nsun,1,0.1\n", encoding="utf-8")
    (tmp_path / "2.csv").write_text(PREDICTIONS + "sun,1,0.2\n", encoding="utf-8")
    pull_sources(db, config)
    (tmp_path / "1.csv").write_text(PREDICTIONS + "sat,1,0.3\nsun,1,0.3\n", encoding="utf-8")
    for full in (False, True):
        pull_sources(db, config, full=full)
        assert select("select race_id, value from predictions order by 1") == [("fri", 0.1), ("sat", 0.3), ("sun", 0.2)]


def test_a_full_pull_keeps_a_correction_and_an_undo_but_sees_a_change_that_left_no_mark(
    db, load, column, configure, undo, tmp_path
):
    path, config = tmp_path / "source.csv", configure(predictions=[{"path": "source.csv"}])
    path.write_text(PREDICTIONS + "r,1,0.1\nr,2,0.2\n", encoding="utf-8")
    pull_sources(db, config)
    load("predictions", PREDICTIONS + "r,1,0.5\n")
    pull_sources(db, config, full=True)
    assert column("value", "predictions") == [0.5, 0.2]
    undo(1)
    pull_sources(db, config, full=True)
    assert column("value", "predictions") == [0.5]
    stat = path.stat()
    path.write_text(PREDICTIONS + "r,1,0.3\nr,2,0.4\n", encoding="utf-8")
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    pull_sources(db, config, full=True)
    assert column("value", "predictions") == [0.3, 0.4]


@pytest.mark.slow
def test_a_file_corrects_the_race_database_until_that_changes_or_the_file_is_undone(
    db, load, select, configure, sqlite, undo
):
    races = race_set(days=2)
    race, config = races[0], configure(races={"importer": "mykeibadb", "url": sqlite.url("jv.db")})
    seen = f"{race.post.date()} 09:44"

    def pull():
        sqlite.fill("jv.db", layouts.mykeibadb(races))
        pull_sources(db, config, full=True)

    def held():
        own = f"race_id = '{race.key}' and horse_no = 1"
        name = select(f"select horse_name from runners where {own}")
        return name[0][0], select(f"select win_odds from odds where {own} and observed_at = '{seen}'")

    pull()
    pulled = held()
    load("results", csv(1, f"race_id,race_date|{race.key},{date(2024, 1, 1)}", horse_name=["mended"]))
    load("odds", csv(1, f"race_id,observed_at|{race.key},{seen}", win_odds=[77]))
    pull()
    assert held() == ("mended", [(77,)]) and select("select count(*) from imports") == [(3,)]
    undo(3)
    race.horses[1].odds += 0.1
    pull()
    assert held() == pulled


def test_a_card_with_no_odds_that_comes_again_without_a_horse_scratches_it_until_it_is_listed_again(load, column):
    for horses, last in ((8, "entered"), (7, "scratched"), (4, "scratched"), (8, "entered")):
        load("results", csv(horses, horse_name="abcdefgh"))
        assert column("status") == ["entered"] * 7 + [last]


def test_with_no_post_time_a_stored_result_makes_later_predictions_late(load, column, set_clock):
    for time, what, text in (
        ("04 20:00", "predictions", csv(2, "race_id|r", value=[0.2, 0.8])),
        ("05 18:00", "results", csv(2, finish_pos=[1, 2])),
        ("05 19:00", "predictions", csv(2, "race_id|r", value=[0.9, 0.1])),
    ):
        set_clock(f"2025-01-{time}")
        load(what, text)
    assert column("value", "predictions") == [0.2, 0.8]


def test_an_undo_restores_odds_when_nothing_else_is_stored(load, column, undo):
    for odds in ([2, 3], [4, 5]):
        load("odds", csv(2, "race_id,observed_at|r,2025-01-05 15:00", win_odds=odds))
    undo(2)
    assert column("win_odds", "odds") == [2, 3]


@pytest.mark.parametrize("later_value", [0.1, 0.2])
def test_an_outranked_file_counts_once_the_later_named_one_is_undone(
    db, column, configure, undo, tmp_path, later_value
):
    config = configure(predictions=[{"path": "*.csv"}])
    for name, value in (("a", 0.1), ("b", later_value), ("a", 0.333)):
        (tmp_path / f"{name}.csv").write_text(f"{PREDICTIONS}r,1,{value}\n", encoding="utf-8")
        pull_sources(db, config)
    assert column("value", "predictions") == [later_value]
    undo(2)
    assert column("value", "predictions") == [0.333]


def test_the_card_from_before_a_postponement_does_not_move_the_result_back(load, select):
    card = csv(2, "race_id,race_date,post_time|202506050811,2025-12-27,15:40", horse_name="ab")
    for text in (card, csv(2, "race_id,race_date,post_time|202506050811,2025-12-29,15:25", finish_pos=[1, 2]), card):
        load("results", text)
    assert select("select post_time, jra_day_key from races") == [(datetime(2025, 12, 29, 15, 25), "202512290611")]


def test_final_place_odds_can_follow_the_result(load, column):
    load("results", csv(3, finish_pos=[1, 2, 3], win_odds=[2, 3, 4]))
    load("results", csv(3, place_odds_low=[1.1, 1.2, 1.3]))
    assert column("(win_odds, place_odds_low)") == [(2, 1.1), (3, 1.2), (4, 1.3)]
