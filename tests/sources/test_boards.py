"""Boards and payouts from files."""

from datetime import datetime

import openpyxl
import pytest

from calib.errors import CalibError
from calib.sources import batches
from calib.sources.files import boards
from calib.sources.files.imports import import_files
from calib.sources.undo import undo_imports

BOARD = "race_id,bet_type,selection,odds,observed_at\n"
PAID = "race_id,bet_type,selection,payout\n"
JV_KEY, NETKEIBA = "2025122806050811", "202506050811"
RESULT = "race_id,race_date,horse_no,finish_pos\n" + "".join(f"{JV_KEY},2025-12-28,{n},{n}\n" for n in range(1, 6))


@pytest.fixture
def undo(db):
    return lambda number: undo_imports(db, [number], datetime(2026, 1, 1))


def test_a_board_is_one_row_of_sorted_lists_however_it_is_written(load, select):
    lines = load(
        "boards",
        "レースID,式別,組番,オッズ\n"
        "R,3連単,12→7→3,1234.5\nR,三連単,030712,80\nR,３連単,3-12-7,0\nR,3連単,7-3-12,取消\nR,3連単,10203,9.5\n"
        "R,三連複,12 - 03 - 07,20.5\nR,馬連,7-3,5.5\nR,馬連,3=7,5.5\nR,馬連,1-2,---.-\nR,馬単,7>3,11\n"
        "R,ワイド,3-7,1.5-2.1\nR,枠連,3-3,4.0\nR,WIN5,1-2-3-4-5,900\n",
    )
    assert select("select bet_type, selections, odds, odds_high, horses from boards order by 1") == [
        ("exacta", [703], [11], None, [3, 7]),
        ("quinella", [307], [5.5], None, [3, 7]),
        ("trifecta", [10203, 30712, 120703], [9.5, 80, 1234.5], None, [1, 2, 3, 7, 12]),
        ("trio", [30712], [20.5], None, [3, 7, 12]),
        ("wide", [307], [1.5], [2.1], [3, 7]),
    ]
    assert select("select selection, odds from board_prices where odds in (11, 1234.5) order by 2") == [
        ("7-3", 11),
        ("12-7-3", 1234.5),
    ]
    # Another recipe would make every stored board look new.
    assert select("select digest = md5('307;1500;2100') from boards where bet_type = 'wide'") == [(True,)]
    assert "2 rows of bracket bets and WIN5 were passed over" in lines
    assert "3 rows with no price, or with closing odds, were left out" in lines
    assert lines[-1].endswith("7 rows added, 0 replaced")


def test_horses_in_columns_and_odds_in_tenths(load, select):
    load("boards", "race_id,bet_type,horse1,horse2,horse3,odds\nR,quinella,7,3,0,000035\nR,trifecta,7,3,1.0,1234567\n")
    assert select("select selection, odds from board_prices order by 2") == [("3-7", 3.5), ("7-3-1", 123456.7)]


def test_payouts_with_a_dead_heat_a_consolation_and_a_refund(load, select):
    rows = 'R,馬連,2-1,"1,230円"\nR,馬連,1-3,800\nR,3連単,000000,70\nR,馬単,不成立,\nR,trio,none,100\n'
    load("payouts", PAID + rows + 'S,3連単,3-2-1,"¥12,345,670"\nS,wide,,\n')
    assert select("select race_id, bet_type, selection, payout from payouts order by all") == [
        ("R", "exacta", "none", 100),
        ("R", "quinella", "1-2", 1230),
        ("R", "quinella", "1-3", 800),
        ("R", "trifecta", "none", 70),
        ("R", "trio", "none", 100),
        ("S", "trifecta", "3-2-1", 12345670),
    ]


WHOLE_BOARD_IN_TENTHS = "".join(f"R,quinella,{a}-{b},75,\n" for a in range(1, 6) for b in range(a + 1, 6))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("R,trio,3-7-3,9,\n", 'row 2: selection is "3-7-3"; it has a horse twice'),
        ("R,exacta,1-2,9,\nR,exacta,3-7-12,9,\n", "row 3: .* a selection for exacta has two horses"),
        ("R,quinella,3月7日,9,\n", "row 2: .*Excel has turned it into a date"),
        ("R,quinella,7-Mar,9,\n", "row 2: .*Excel has turned it into a date"),
        ("R,trio,2003/7/12,9,\n", "row 2: .*Excel has turned it into a date"),
        ("R,trio,37814,9,\n", "row 2: .*Excel has turned it into a date"),
        ("R,trio,none,9,\n", "row 2: .*such as 3-7-12"),
        ("R,quinella,1-2,0.9,\n", 'row 2: odds is "0.9"'),
        ("R,wide,1-2,3.0-2.0,\n", 'row 2: odds_high is "2.0"'),
        ("R,superfecta,1-2-3-4,9,\n", 'row 2: bet_type is "superfecta"'),
        ("R,quinella,1-2,9,\nR,quinella,2-1,8,\n", "rows 3 and 2 are both for quinella 1-2 in race R, but differ"),
        ("R,quinella,1-2,9,2025-12-28\n", "dates but no times of day"),
        ("R,quinella,1-2,000090,\nR,quinella,1-3,9.0,\n", "row 2 has odds in tenths"),
        (WHOLE_BOARD_IN_TENTHS, "ten times too high"),
    ],
)
def test_impossible_boards_are_refused(load, select, rows, message):
    with pytest.raises(CalibError, match=f"boards.csv: .*{message}"):
        load("boards", BOARD + rows)
    assert select("select count(*) from imports") == [(0,)]


def test_a_selection_that_a_workbook_holds_as_a_date_is_refused(db, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["race_id", "bet_type", "selection", "payout"])
    workbook.active.append(["R", "quinella", datetime(2026, 3, 7), 550])
    workbook.save(tmp_path / "paid.xlsx")
    with pytest.raises(CalibError, match=r"row 2: .*Excel has turned it into a date"):
        import_files(db, "payouts", [tmp_path / "paid.xlsx"])


def test_payouts_for_another_stake_are_refused_until_it_is_given(load, select):
    with pytest.raises(CalibError, match=r"row 2: by their median, .* --payout-per 1\."):
        load("payouts", PAID + "R,quinella,1-2,12.5\n")
    with pytest.raises(CalibError, match=r"by their median, .* --payout-per 10\."):
        load("payouts", PAID + "".join(f"R{n},trifecta,1-2-3,2800\n" for n in range(50)))
    load("boards", BOARD + "R,quinella,1-2,55.0,\n")
    with pytest.raises(CalibError, match=r"row 2: beside the final odds, .* --payout-per 10\.$"):
        load("payouts", PAID + "R,quinella,1-2,550\n")
    load("payouts", PAID + "R,quinella,1-2,550\nR,trio,refund,\n", payout_per=10)
    assert select("select payout from payouts order by 1") == [(100,), (5500,)]


def test_rows_seconds_apart_are_one_snapshot_until_a_selection_comes_again(load, select, monkeypatch):
    monkeypatch.setattr(batches, "PYTHON_BATCH_ROWS", 2)
    monkeypatch.setattr(batches, "BATCH_ROWS", 2)
    monkeypatch.setattr(boards, "CHUNK_ROWS", 2)
    rows = [("1-2", 2, "00:01"), ("1-3", 3, "00:04"), ("1-3", 5, "00:21"), ("1-2", 4, "00:24"), ("2-3", 6, "05:00")]
    load("boards", BOARD + "".join(f"R,wide,{pair},{odds},2025-12-28 15:{time}\n" for pair, odds, time in rows))
    assert select("select strftime(observed_at, '%M:%S'), selections, odds from boards order by 1") == [
        ("00:04", [102, 103], [2, 3]),
        ("00:24", [102, 103], [4, 5]),
        ("05:00", [203], [6]),
    ]


@pytest.mark.parametrize(
    ("what", "header", "query"),
    [
        (
            "boards",
            BOARD.replace(",observed_at", ""),
            "select bet_type, selection, odds from board_prices order by all",
        ),
        ("payouts", PAID, "select bet_type, selection, payout from payouts order by all"),
    ],
)
def test_a_later_import_replaces_what_it_states_until_it_is_undone(load, select, undo, what, header, query):
    first = header + "R,quinella,1-2,500\nR,quinella,1-3,600\nR,exacta,1-2,900\n"
    as_first = [("exacta", "1-2", 900), ("quinella", "1-2", 500), ("quinella", "1-3", 600)]
    load(what, first)
    load(what, first)
    assert select(f"select count(*) from stated_{what}") == [(0,)]
    assert select(query) == as_first
    load(what, header + "R,quinella,1-2,700\n")
    assert select("select rows_added, rows_replaced from imports order by import_no") == [(3, 0), (0, 0), (0, 1)]
    undo(1)  # What the second repeated still stands.
    assert select(query) == [("exacta", "1-2", 900), ("quinella", "1-2", 700)]
    undo(3)
    assert select(query) == as_first
    undo(2)
    assert select(query) == select(f"from stated_{what}") == []


def test_ids_of_any_form_find_their_race_when_it_comes_and_lose_it_when_it_goes(load, select, undo):
    load("boards", BOARD + f"{NETKEIBA},quinella,1-2,5.0,\n")
    load("boards", BOARD + "20251228-06-11,quinella,1-2,6.0,\n")
    load("payouts", PAID + f"{NETKEIBA},quinella,1-2,600\n{NETKEIBA},単勝,1,250\n{NETKEIBA},複勝,2,130\n")
    load("results", RESULT)
    assert select("select race_id, odds from boards") == [(JV_KEY, [6])]
    assert select("select race_id from payouts") == [(JV_KEY,)]
    assert select("select win_payout, place_payout from runners where horse_no < 3 order by horse_no") == [
        (250, None),
        (None, 130),
    ]
    load("results", RESULT.replace(JV_KEY, NETKEIBA))
    undo(4)  # The race stays, under its other name.
    assert select("select race_id, odds from boards") == [(NETKEIBA, [6])]
    assert select("select race_id, win_payout from runners where horse_no = 1") == [(NETKEIBA, 250)]
    undo(5)
    assert select("select race_id, odds from boards order by 2") == [(NETKEIBA, [5]), ("20251228-06-11", [6])]
    assert select("from runners") == []


def test_win_and_place_rows_go_to_odds_and_runners(load, select, undo):
    load("results", RESULT)
    load("payouts", PAID + f"{NETKEIBA},place,1,110\n")
    rows = "".join(
        f"{NETKEIBA},win,{n},{odds},{time}\n{NETKEIBA},place,{n},1.1-1.{n},{time}\n"
        for time in ("", "2025-12-28 15:00")
        for n, odds in enumerate([2.0, 4.0, 5.0, 6.0, 8.0], 1)
    )
    assert load("boards", BOARD + rows)[-1].endswith("5 rows added, 5 replaced")
    assert load("boards", BOARD + rows)[-1].endswith("0 rows added, 0 replaced")
    undo(3)
    prices = "select win_odds, place_odds_low, place_odds_high from {} where horse_no = 2"
    assert select(prices.format("runners")) == select(prices.format("odds")) == [(4, 1.1, 1.2)]
    assert select("select count(*) from stated_finals") == [(6,)]
    assert select("from boards") == select("from payouts") == []
    undo(4)
    assert select(prices.format("runners")) == [(None, None, None)]
    assert select("from odds") == []
