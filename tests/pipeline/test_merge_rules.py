"""The finer rules of what an import or an undo leaves, each on one race by hand."""

from datetime import datetime

import pytest

from calib.errors import CalibError
from calib.sources.files.imports import import_files
from calib.sources.undo import undo_imports
from calib.warehouse.database import Database
from calib.warehouse.schema import bring_up_to_date
from tests.sources.test_merging import csv

_ = None
NOW = datetime(2025, 1, 10)
AT = "race_id,observed_at|r,2025-01-05 15:00"


@pytest.fixture
def db(set_clock):
    set_clock(NOW)
    with Database.open() as database:
        bring_up_to_date(database)
        yield database


@pytest.fixture
def load(db, tmp_path):
    def load_text(what, text):
        (tmp_path / "file.csv").write_text(text, encoding="utf-8")
        import_files(db, what, [tmp_path / "file.csv"])

    return load_text


@pytest.fixture
def column(db):
    return lambda name, table="runners": [
        value for (value,) in db.connection.sql(f"select {name} from {table} order by horse_no").fetchall()
    ]


def test_three_winners_of_a_dead_heat_are_all_paid(load, column):
    load("results", csv(4, finish_pos=[1, 1, 1, 4], win_payout=[110, 150, 200]))
    assert column("win_payout") == [110, 150, 200, _]


def test_a_payout_on_a_day_to_come_is_refused_as_a_position_is(load):
    with pytest.raises(CalibError, match="has a winner, but today is 2025-01-10"):
        load("results", csv(2, "race_id,race_date|r,2026-01-05", win_payout=[250]))


def test_a_card_is_not_taken_to_be_postponed_by_over_two_weeks(load):
    load("results", csv(2, horse_name="ab"))
    with pytest.raises(CalibError, match="two different races"):
        load("results", csv(2, "race_id,race_date|r,2025-01-20", horse_name="cd"))


def test_a_correction_moves_the_payout_and_the_places_and_a_disqualified_horse_loses_its_position(load, column):
    load("results", csv(3, finish_pos=[1, 2, 3], win_payout=[250], places_paid=[3] * 3))
    load("results", csv(2, status=["disqualified"], win_payout=[_, 400], places_paid=[2] * 2))
    assert column("(finish_pos, win_payout)") == [(_, _), (2, 400), (3, _)]
    assert column("places_paid", "runners natural join races") == [2] * 3


def test_a_horse_that_a_result_with_no_odds_leaves_out_has_not_lost(load, column):
    load("results", csv(8, horse_name="abcdefgh"))
    load("results", csv(7, finish_pos=range(1, 8)))
    assert column("status") == ["finished"] * 7 + ["entered"]


def test_a_snapshot_given_again_moves_a_withdrawal_and_place_odds_alone_keep_the_rest(load, column):
    load("odds", csv(3, AT, win_odds=[2, "取消", 4]))
    load("odds", csv(3, AT, win_odds=[2, 3, "取消"]))
    load("odds", csv(2, AT, win_odds=[], place_odds_low=[1.1, 1.2]))
    assert column("(win_odds, place_odds_low, is_withdrawn)", "odds") == [
        (2, 1.1, False),
        (3, 1.2, False),
        (_, _, True),
    ]


def test_a_blank_made_after_the_post_withdraws_no_earlier_pick_though_both_came_late(load, column):
    load("results", csv(2, post_time=["15:40"]))
    load("predictions", csv([1], "race_id,predicted_at|r,2025-01-05 09:00", value=[0.6]))
    load("predictions", csv(2, "race_id,predicted_at|r,2025-01-05 16:00", value=[_, 0.9]))
    assert column("value", "predictions") == [0.6, 0.9]


def test_an_undone_prediction_was_received_when_it_was_first_repeated(db, load, column, set_clock):
    for day in (1, 2, 3):
        set_clock(f"2025-01-0{day}")
        load("predictions", csv(1, "race_id|r", value=[0.6]))
    undo_imports(db, [1], NOW)
    assert column("(import_no, day(received_at))", "predictions") == [(2, 2)]


def test_repeated_odds_come_back_when_their_first_import_and_their_replacement_are_undone(db, load, column):
    for odds in ([2, 3], [4, 5], [4, 5], [6, 7]):
        load("odds", csv(2, AT, win_odds=odds))
    undo_imports(db, [2, 4], NOW)
    assert column("win_odds", "odds") == [4, 5]
