"""Files as TARGET, netkeiba's scrapers, Kaggle's JRA set, Hong Kong and Betfair write them. Values are invented."""

from datetime import date, datetime

import pytest

from calib.config.sources import Layout
from calib.errors import CalibError
from calib.sources import batches
from calib.sources.files.rows import file_origin, read_rows
from calib.sources.import_log import begin_import

slow = pytest.mark.slow
OUTCOME = "select status, finish_pos, win_odds from runners order by race_id, horse_no"
RESULTS = "race_id,race_date,horse_no,finish_pos,win_odds"
ODDS = "race_id,horse_no,observed_at,win_odds"
MATCHED = "select race_id, count(*) from predictions semi join runners using (race_id, horse_no) group by all"


def table(header, *rows, each=""):
    """CSV text. `each` starts every row."""
    return "\n".join([header, *(each + row for row in rows)]) + "\n"


def target(*horses):
    rows = [f"{no},{position},2026100305040101{no:02},{paid}" for no, (position, paid) in enumerate(horses, 1)]
    return table("日付,場所,Ｒ,馬番,確定着順,レースID(新),単勝配当", *rows, each="261003,東京,1,")


@pytest.fixture
def staged(db, select, tmp_path):
    """Read text as far as `incoming_rows`, and return the lines for the user and these columns."""

    def stage(what, text, columns):
        (tmp_path / "rows.csv").write_text(text, encoding="utf-8")
        db.run("macros/venues", "macros/jra_ids", "macros/cells", f"sources/files/incoming_rows__start_{what}")
        begin_import(db, "rows.csv", what, datetime(2027, 1, 1), is_file=True)
        lines = read_rows(db, what, file_origin(tmp_path / "rows.csv", Layout()), 1, "Asia/Tokyo")
        return lines, select(f"select {columns} from incoming_rows order by row_no")

    return stage


def test_case_44_target(load, select):
    lines = load("results", target((1, "290"), (2, "(4.5)"), (0, ""), (0, "(31.2)"), (3, "(6.1)")))
    assert select("select race_id, race_date from races") == [("2026100305040101", date(2026, 10, 3))]
    assert select(OUTCOME) == [
        ("finished", 1, 2.9), ("finished", 2, 4.5), ("scratched", None, None), ("did_not_finish", None, 31.2),
        ("finished", 3, 6.1),
    ]  # fmt: skip
    assert select("select horse_no, win_payout from runners where win_payout is not null") == [(1, 290)]
    assert any("確定着順 as finish_pos" in line and "単勝配当 as win_payout" in line for line in lines)


@slow
def test_a_dead_heats_payouts_are_not_its_odds(load, select):
    load("results", target((1, "150"), (1, "310"), (3, "(4.5)")))
    assert select("select win_odds, win_payout from runners order by horse_no") == [
        (None, 150), (None, 310), (4.5, None),
    ]  # fmt: skip


def test_position_0_says_nothing_on_a_card_or_beside_the_first_three(staged):
    races = {
        "card": ["0,2.5", "0,", "0,4.5"],
        "three, all priced": ["1,2.5", "2,4.5", "3,6.5", "0,9.5", "0,8.5"],
        "three, the rest unpriced": ["1,2.5", "2,4.5", "3,6.5", "0,", "0,"],
        "winner": ["1,2.5", "0,4.5", "0,"],
        "no odds": ["1,", "2,", "0,"],
    }
    rows = [f'"{race}",2026-01-04,{no},{cells}' for race in races for no, cells in enumerate(races[race], 1)]
    lines, said = staged("results", table(RESULTS, *rows), "status, has_status_cell")
    assert said == [(None, False)] * len(rows)
    assert lines[-1].startswith("1 horses have position 0")


def test_case_45_hong_kong(load, select):
    rows = ["1 平頭馬,1,3.4", "1 平頭馬,2,7.9", "3,3,12", "PU,4,21", "WV-A,5,---", *["WV,,---"] * 6]
    lines = load("results", table("date,venue,race_no,place,horse_no,win_odds", *rows, each="2026-03-01,沙田,2,"))
    assert select(OUTCOME) == [
        ("finished", 1, 3.4), ("finished", 1, 7.9), ("finished", 3, 12), ("did_not_finish", None, 21),
        ("scratched", None, None),
    ]  # fmt: skip
    assert "6 withdrawn horses with no number were left out" in lines


BETFAIR = (
    "LOCAL_MEETING_DATE,SCHEDULED_RACE_TIME,ACTUAL_OFF_TIME,TRACK,RACE_NO,WIN_MARKET_ID,SELECTION_ID,TAB_NUMBER,"
    "SELECTION_NAME,WIN_RESULT,WIN_BSP,PLACE_RESULT,PLACE_BSP,WIN_LAST_PRICE_TAKEN"
)


def test_case_46_betfair(load, select):
    rows = [
        "71,1,Alpha,LOSER,3.1,WINNER,1.5,990",
        "72,2,Beta,WINNER,2.2,WINNER,1.27,1.01",
        "73,4,Nan,LOSER,5,LOSER,2,7",
    ]
    load("results", table(BETFAIR, *rows, each="14/03/2026,13:05:00.000,13:06:11.000,Nowra,1,2500001,"))
    assert select("select race_id, post_time, venue from races") == [("2500001", datetime(2026, 3, 14, 13, 5), "Nowra")]
    assert select(OUTCOME) == [("finished", None, 3.1), ("finished", 1, 2.2), ("finished", None, 5)]
    assert select("select horse_name, place_payout from runners order by horse_no") == [
        ("Alpha", 150), ("Beta", 127), ("Nan", None),
    ]  # fmt: skip


@slow
def test_a_dead_heat_for_a_place_is_not_paid_in_full(load, select):
    rows = ["71,1,A,LOSER,3.1,WINNER,1.5,9", "72,2,B,WINNER,2.2,WINNER,1.27,1", "73,4,C,LOSER,5,WINNER,2,7"]
    load("results", table(BETFAIR, *rows, each="2026-03-14,13:05:00,13:06:11,Nowra,1,2500001,"))
    assert select("select count(place_odds_low), count(place_payout) from runners") == [(3, 0)]


def test_case_47_kaggle(load, select):
    header = "レースID,レース日付,競馬場コード,競馬場名,芝・ダート区分,距離(m),馬場状態1,着順,着順注記,馬番,単勝"
    rows = ["1.0,,1,2.4", "2.0,降,2,3.8", ",中,3,15.2", ",取,4,"]
    load("results", table(header, *rows, each="201905020311,2019-04-27,5,東京,芝,2400,稍重,"))
    assert select("select venue, surface, distance_m, going from races") == [("東京", "芝", 2400, "稍重")]
    assert select(OUTCOME) == [
        ("finished", 1, 2.4), ("finished", 2, 3.8), ("did_not_finish", None, 15.2), ("scratched", None, None),
    ]  # fmt: skip


@slow
def test_case_48_odds_are_read_or_missed_aloud(load, select):
    rows = ["r,2026-01-04,1,1,2.5", "r,2026-01-04,2,2,3.5"]
    lines = load("results", table(RESULTS.replace("win_odds", "zq"), *rows))
    assert "Columns left: zq" in lines and any(line.startswith("Found no odds") for line in lines)
    load("results", table(RESULTS.replace("win_odds", "odds_final"), *rows))
    assert select(OUTCOME) == [("finished", 1, 2.5), ("finished", 2, 3.5)]


@slow
def test_case_49_the_date_comes_from_the_id(load, select):
    for ids, settings in [
        (["20260607-05-01", "2026060805030201", "202644060901"], {}),
        (["202606060501", "202606100501"], {}),  # Only the first could be netkeiba's.
        (["202606050501"], {"id_form": "date"}),
    ]:
        load("results", table("race_id,horse_num,confirmed_order", *(f"{id_},1,1" for id_ in ids)), **settings)
    assert select("select list(day(race_date) order by race_date) from races") == [([5, 6, 7, 8, 9, 10],)]


def test_case_50_ids_with_names_and_addresses_match(load, select):
    rows = ["2026041909020801,2026-04-19,1", "202608020211,2026-04-26,1"]
    load("results", table("race_id,race_date,horse_no", *rows))
    ids = ["20260419_HANSHIN_01", "https://race.example/result.html?race_id=202608020211", "20260419_OHI_01"]
    load("predictions", table("race_id,horse_no,value", *(f"{id_},1,0.3" for id_ in ids)))
    assert sorted(select(MATCHED)) == [("2026041909020801", 1), ("202608020211", 1)]


def test_case_51_rows_with_neither_price_nor_time(load, select):
    rows = ["r,1,3.5,2026-06-07T09:10:00", "r,2,,", "r,3,0.0,"]
    lines = load("odds", table("race_id,horse_num,final_odds,odds_fetched_at", *rows))
    assert select("select horse_no, win_odds from odds") == [(1, 3.5)]
    assert lines[-2].startswith("2 rows with neither price nor time")


TEN = "2026100305040110"


@pytest.mark.parametrize(
    ("what", "text"),
    [
        ("results", table(RESULTS, "1,1,2.5", "1,4,9.5", each=f"{TEN},2026-10-03,")),
        *(
            pytest.param(*case, marks=slow)
            for case in [
                ("results", table("race_id,horse_no,post_time", f"{TEN},1,15:00", f"{TEN},2,15:40")),
                ("results", table("race_id,R,horse_no", f"{TEN},11,1")),
                ("results", table("race_id,horse_no", f"{TEN}00,3")),
                ("results", table("race_id,horse_no", f"{TEN}03.0,3")),
                ("predictions", table("race_id,value", f"{TEN}00,0.2", f"{TEN}00,0.3")),
                ("predictions", table("race_id,horse_no,value", f"{TEN},1,0.2", f"{TEN},1,0.3")),
            ]
        ),
    ],
)
def test_case_52_excel_is_named(load, what, text):
    if what == "predictions":  # The race is stored under an id that Excel cannot damage.
        load("results", table("race_id,race_date,horse_no", "202605040110,2026-10-03,1"))
    with pytest.raises(CalibError, match="Excel"):
        load(what, text)


def full_set(no, position, code, odds):
    cells = ["26", "10", "03", "4", "東京", "1", "1", "", "", "芝", "0", "1600", "良", *[""] * 39]
    cells[19], cells[20], cells[22], cells[48] = no, position, code, odds
    return ",".join(cells)


# Each is one race on 2026-10-03: horse 1 wins at 2.5, horse 2 falls at 8.5 and horse 3 is withdrawn.
LAYOUTS = {
    "TARGET by meeting": (
        table(
            "日付,開催,Ｒ,馬番,着順,距離,距離,単勝配当", "1,１,芝1600,1600,250", "2,止,芝1600,1600,(8.5)",
            "3,消,芝1600,1600,", each="261003,4東1,1,",
        ),
        ("2026100305040101", "tokyo", "芝", 1600),
    ),
    "TARGET's full set": (
        table(full_set("1", "1", "0", "2.5"), full_set("2", "0", "4", "8.5"), full_set("3", "0", "1", "")),
        ("2026100305040101", "東京", "芝", 1600),
    ),
    "TARGET with both ids": (
        table(
            "日付(yyyy.mm.dd),レースID(旧),レースID(新),着順,単勝オッズ", "0526410101,202610030504010101,①,2.5",
            "0526410102,202610030504010102,止,8.5", "0526410103,202610030504010103,外,", each="2026.10. 3,",
        ),
        ("2026100305040101", None, None, None),
    ),
    "netkeiba in English": (
        table(
            "race_id,date,place,race_type,course_len,horse_number,rank,odds", "1,1,2.5", "2,中,8.5", "3,除,---",
            each="202605040101,2026年10月3日,東京,ダート,1400,",
        ),
        ("202605040101", "東京", "ダート", 1400),
    ),
    "netkeiba with its header repeated": (
        "".join(
            table("url,開催日,開催,着 順,馬 番,単勝", row, each="/race/202605040101/,20261003,4回東京1日目,")
            for row in ("1,1,2.5", "中止,2,8.5", "取消,3,---.-")
        ),
        ("/race/202605040101/", "tokyo", None, None),
    ),
    "Hong Kong in English": (
        table("MeetingDate,Racecourse,RaceNo,Pla.,Horse No.,Dr.,Win Odds", "1,1,9,2.5", "UR,2,1,8.5", "WX,3,---,---",
              each="2026-10-03,HV,7,"),
        ("20261003-HV-07", "HV", None, None),
    ),
    "Hong Kong in Chinese": (
        table("賽事編號,路程,場地,名次,馬號,獨贏賠率", "1,1,2.5", "FE,2,8.5", "WV,3,退出",
              each="20261003-07,1650米,草地,"),
        ("20261003-07", None, "草地", 1650),
    ),
}  # fmt: skip


@slow
@pytest.mark.parametrize("name", LAYOUTS)
def test_one_race_in_each_layout(load, select, name):
    text, race = LAYOUTS[name]
    load("results", text)
    assert select("select race_date, race_id, venue, surface, distance_m from races") == [(date(2026, 10, 3), *race)]
    assert select(OUTCOME) == [("finished", 1, 2.5), ("did_not_finish", None, 8.5), ("scratched", None, None)]


@slow
def test_betfairs_price_files_of_the_win_market_only(load, select):
    header = "EVENT_ID,MENU_HINT,EVENT_DT,SELECTION_NAME,WIN_LOSE,BSP,IPMIN"
    each = "77,Nowra (AUS) 14th Mar,14-03-2026 03:05,"
    with pytest.raises(CalibError, match="place market"):
        load("results", table(header, "1. Alpha,1,1.2,1", "2. Beta,1,1.3,1", "3. Gamma,0,2.5,1", each=each))
    load("results", table(header, "1. Alpha,0,3.2,1.1", "5. Beta,1,1.5,1.01", each=each))
    assert select("select race_date, post_time, venue from races") == [(date(2026, 3, 14), None, "Nowra")]
    assert select("select horse_no, finish_pos, win_odds from runners order by 1") == [(1, None, 3.2), (5, 1, 1.5)]


@slow
def test_targets_odds_over_time(load, select):
    header = "レースID,区分,月日時分,頭数,1単,1複Lo,1複Hi,2単,2複Lo,2複Hi,3単,3複Lo,3複Hi"
    rows = ["1,12311900,2,3.5,1.2,1.6,4.5,1.3,1.9,,,", "4,01011010,2,3.1,1.1,1.5,5.5,1.4,2.0,,,"]
    for first in ("3.5", "3.6"):  # A correction of one horse must not be lost with its unchanged neighbour.
        load("odds", table(header, *rows, each="2027010106010101,").replace("3.5", first))
    assert select("select horse_no, observed_at, win_odds, place_odds_high from odds order by 1") == [
        (1, datetime(2026, 12, 31, 19), 3.6, 1.6), (2, datetime(2026, 12, 31, 19), 4.5, 1.9),
    ]  # fmt: skip
    with pytest.raises(CalibError, match="row 2: win_odds"):
        load("odds", table(header, rows[0].replace("4.5", "x"), each="2027010106010101,"))


@slow
def test_scraped_odds_with_a_clock_time_a_range_and_a_status(load, select):
    rows = ["1,3.5倍,1.2 - 1.6,ACTIVE", "2,9.9,,REMOVED"]
    load("odds", table("race_id,date,取得時刻,馬番,単勝,複勝,status", *rows, each="r,2026-01-04,9:30,"))
    assert select("select observed_at, win_odds, place_odds_low, place_odds_high, is_withdrawn from odds") == [
        (datetime(2026, 1, 4, 9, 30), 3.5, 1.2, 1.6, False), (datetime(2026, 1, 4, 9, 30), None, None, None, True),
    ]  # fmt: skip


@slow
def test_names_that_mean_something_else_are_left_and_listed(staged):
    columns = {
        "place": ["5", "5", "5"],  # A venue's code.
        "result": ["1", "1", "0"],  # A flag for the first two.
        "rank": ["1", "2", "3"],  # The model's, as its probabilities are here too.
        "tansho_payout": ["350", "350", "350"],  # The race's, on every row.
        "win": ["1", "0", "0"],
        "time": ["1:34", "1:35", "1:36"],
        "win_prob": ["0.5", "0.3", "0.2"],
    }
    rows = map(",".join, zip("123", *columns.values(), strict=True))
    text = table(",".join(["race_id,race_date,horse_no", *columns]), *rows, each="r,2026-01-04,")
    lines, read = staged("results", text, "finish_pos, win_odds, win_payout, post_time, venue")
    assert read == [(None,) * 5] * 3
    assert lines[1] == f"Columns left: {', '.join(columns)}"


@slow
@pytest.mark.parametrize(
    ("what", "text", "words"),
    [
        ("results", table("name,age", "a,3"), "Results need a row for each horse, with a race"),  # Case 49.
        ("results", table("race_id,horse_no", "202506050811,1"), "no column race_date"),  # Not 2025-06-05.
        ("results", table(RESULTS, "r,2026-01-04,,1,2.5"), "horse_no is empty"),
        ("results", table(RESULTS, "r,2026-01-04,1,XQ,2.5"), 'finish_pos is "XQ"'),
        ("results", table(RESULTS, "r,13/02/2026,1,1,2", "s,02/13/2026,1,1,2"), "does not settle"),
        ("results", table(RESULTS, "r,260104,1,1,2", "s,260231,1,1,2"), "does not settle"),  # A mistyped day.
        ("results", table(RESULTS + ",異常コード", "r,2026-01-04,1,1,2,9"), 'abnormal_code is "9"'),
        ("odds", table(ODDS, "r,1,,3.5"), "every price needs its time"),
        ("odds", table(ODDS, "r,1,,取消"), "every price needs its time"),
        ("odds", table("race_id,horse_no,timestamp,bsp", "r,1,2026-01-04 10:00,3.5"), "no column win_odds"),
    ],
    ids=lambda value: value[-24:],
)
def test_what_could_be_misread_is_refused(load, what, text, words):
    with pytest.raises(CalibError, match=words):
        load(what, text)


@slow
def test_one_date_settles_the_order_of_the_rest_in_later_batches_too(load, select, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_ROWS", 1)
    monkeypatch.setattr(batches, "PYTHON_BATCH_ROWS", 1)
    load("results", table(RESULTS, "a,02/13/2026,1,1,2", "b,03/04/2026,1,1,2"))
    assert select("select race_date from races order by 1") == [(date(2026, 2, 13),), (date(2026, 3, 4),)]


@slow
@pytest.mark.parametrize(
    ("names", "cells", "race_id"),
    [
        ("year,month,day,venue,R", "2026,10,3,東京,1", "20261003-05-01"),
        ("year,month,day,kai,nichiji,venue,R", "2026,10,3,4,1,東京,1", "2026100305040101"),
        ("year,month,meeting,day,venue,R", "2026,10,4,1,東京,1", "2026-05-04-01-01"),
    ],
)
def test_day_is_of_the_month_or_of_the_meeting(staged, names, cells, race_id):
    assert staged("predictions", table(f"{names},馬番,value", f"{cells},1,0.2"), "given_race_id")[1] == [(race_id,)]


@slow
def test_times_of_odds_since_1970_and_with_no_year(staged):
    rows = [
        "1. Alpha,1767486600000,3.5",
        "2. Beta,1767486600,4.5",
        "3. Gamma,01040930,5",
        "4. Delta,1040930,6",
        "5. E,930,7",
    ]
    text = table("market_id,date,selection_name,publish_time,ltp", *rows, each="r,2026-01-04,")
    assert staged("odds", text, "horse_no, moment")[1] == [(no, datetime(2026, 1, 4, 9, 30)) for no in range(1, 6)]


@slow
def test_dividends_are_scaled_by_the_stake_that_the_odds_show(load, select):
    rows = ["1,1,3.5,35.50,14.00", "2,2,6.5,,21.50"]
    lines = load("results", table(RESULTS + ",win_dividend,place_dividend", *rows, each="r,2026-01-04,"))
    assert select("select win_payout, place_payout from runners order by horse_no") == [(355, 140), (None, 215)]
    assert "Payouts were read as for a stake of 10" in lines


def test_a_blank_prediction_is_kept_only_beside_values_of_its_race(staged):
    rows = ["r,1,0.4,m", "r,2,,m", "r,1,NA,m", "r,x,,m", ",3,,m", "s,1,,m", "r,3,,other"]
    lines, kept = staged("predictions", table("race_id,horse_no,value,model", *rows), "horse_no, value")
    assert kept == [(1, 0.4), (2, None)]
    assert [line[:6] for line in lines if "no value" in line] == ["1 rows", "5 rows"]


@slow
def test_a_blank_prediction_may_have_its_horse_in_its_id(staged):
    text = table("race_id,value", "0526410101,0.4", "0526410102,", "0526410201,", "total,")
    assert staged("predictions", text, "given_race_id, horse_no, value")[1] == [
        ("05264101", 1, 0.4), ("05264101", 2, None),
    ]  # fmt: skip


@slow
def test_a_wide_file_is_told_briefly_with_the_likely_columns_first(load):
    names = [f"feature_{n}" for n in range(100)] + ["morning_odds", "final_odds"]
    lines = load("results", table(",".join([RESULTS, *names]), "r,2026-01-04,1,1,2.5" + ",7" * len(names)))
    left = next(line for line in lines if line.startswith("Columns left"))
    assert left.startswith("Columns left: final_odds, morning_odds, feature_0") and left.endswith("and 90 more")


def test_jra_venues_by_any_spelling_and_no_others(db):
    db.run("macros/venues", "macros/jra_ids")
    codes = {
        "05": [
            "東京",
            "東京競馬場",
            "1回東京2日",
            "１回東京12日目",
            "1東2",
            "東",
            "Tokyo Racecourse",
            "05",
            "5",
            "5.0",
        ],
        "07": ["中京", "2名A", "CHUKYO"],
        "06": ["中山", "5中8"],
        "04": ["niigata"],
        "10": ["小倉", "10"],
        None: ["大井", "名古屋", "1回名古屋2日", "44", "0", "A4", "Sha Tin", "東京大井", "", None],
    }
    for code, names in codes.items():
        found = db.connection.execute("select jra_venue_code(unnest($1::varchar[]))", [names]).fetchall()
        assert found == [(code,)] * len(names)
