from datetime import date, datetime

import openpyxl
import pandas as pd
import pytest

from calib.errors import CalibError
from calib.sources import limits
from calib.sources.files.imports import import_files

RESULTS = "race_id,race_date,horse_no,finish_pos,win_odds\n"
PREDICTIONS = "race_id,horse_no,value\n"
ODDS = "race_id,horse_no,observed_at,win_odds\n"
TABLES = ("races", "runners", "odds", "predictions", "imports")


def test_importing_twice_changes_nothing(load, select):
    files = {
        "results": RESULTS + "202505020611,2025-05-10,1,1,2.5\n202505020611,2025-05-10,2,2,4\n",
        "predictions": PREDICTIONS + "202505020611,1,0.6\n202505020611,1,0.6\n202505020611,2,0.4\n",
        "odds": ODDS + "202505020611,1,2025-05-10 15:00,2.8\n202505020611,2,2025-05-10 15:00,\n",
    }
    states = []
    for _ in range(2):
        for what, text in files.items():
            load(what, text)
        states.append([select(f"select rowid, * from {table}") for table in TABLES[:4]])
    assert states[0] == states[1]
    assert [len(rows) for rows in states[0]] == [1, 2, 2, 2]


def test_a_later_import_replaces_only_its_keys(load, select):
    load("predictions", "race_id,horse_no,value,predicted_at\nr,1,0.1,\nr,1,0.2,2025-01-01 09:00\nr,2,0.3,\n")
    load("predictions", PREDICTIONS + "r,1,0.5\n")
    assert select("select horse_no, value from predictions order by value") == [(1, 0.2), (2, 0.3), (1, 0.5)]


def test_a_card_does_not_wipe_a_result(load, select):
    load("results", "race_id,race_date,horse_no,post_time\nr,2025-01-05,1,950\nr,2025-01-05,2,950\n")
    assert select("select distinct status from runners") == [("entered",)]
    load("results", RESULTS + "r,2025-01-05,1,1,2.5\nr,2025-01-05,2,,4\n")
    lines = load("results", RESULTS + "r,2025-01-05,1,,3\nr,2025-01-05,2,,3\n")
    assert "keep the one" in lines[1]
    assert select("select status, finish_pos, win_odds from runners order by horse_no") == [
        ("finished", 1, 2.5),
        ("finished", None, 4),
    ]
    assert select("select post_time from races") == [(datetime(2025, 1, 5, 9, 50),)]


def test_status_is_derived(load, select):
    rows = ["1,1,2", "2,2,3", "3,3,9", "4,4(降),9", "5,5,9", "6,取消,---", "7,中止,9", "8,,", "9,,9"]
    load("results", RESULTS + "".join(f"r,2025-01-05,{row}\n" for row in rows))
    assert select("select list(status order by horse_no) from runners where horse_no > 4")[0][0] == [
        "finished", "scratched", "did_not_finish", "scratched", "finished",
    ]  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffrace_id,horse_no,value,predicted_at\r\nr,4,0.205,2025-01-05 09:30\r\n",
        "My tips\n\nRace ID;Horse No;Value;Predicted At\n\nr;04;0,205;2025/1/5 9:30\n;;;\n",
        "予想日時\tレースID\t馬番\t予測勝率\t過去勝率\n2025年1月5日 9:30\tr\t４\t20.5%\t0.9\n",  # Case 18.
        "sep=,\n,race_id, horse_no, value,predicted_at,\n0, r, 4.0, 2.05E-1,2025-01-05T00:30:00Z,\n",
    ],
)
def test_spellings_of_one_prediction(load, select, text):
    load("predictions", text, model="m")
    assert select("select model, race_id, horse_no, kind, value, predicted_at from predictions") == [
        ("m", "r", 4, "win", 0.205, datetime(2025, 1, 5, 9, 30))
    ]


@pytest.mark.parametrize(
    ("what", "text", "words"),
    [
        ("predictions", PREDICTIONS + "r,1,1.2\nr,2,0.0\nr,3,-0.8\n", "value is .*--kind score"),  # Case 6.
        ("predictions", PREDICTIONS + "r,1,20.5\nr,2,79.5\n", "percentages"),  # Case 18.
        ("predictions", PREDICTIONS + "2.03001E+15,1,0.2\n", "row 2.*Excel"),  # Case 16.
        ("predictions", PREDICTIONS + "2025122806050800,1,0.2\n", "Excel"),
        ("predictions", PREDICTIONS + "2025122806050810,1,0.2\n2025122806050810,1,0.3\n", "rows 2 and 3.*Excel"),
        ("predictions", PREDICTIONS + "r,1,0.2\n\nr,1.5,0.2\n", "row 4: horse_no"),
        ("predictions", PREDICTIONS + "r,1,0,2\n", "row 2 has 4 cells"),
        ("predictions", PREDICTIONS + 'r,1,"0.2\nr,2,0.3\n', "quote"),
        ("predictions", PREDICTIONS + ",1,0.2\n", "race_id is empty"),
        ("predictions", "race_id,horse_no,score\nr,1,inf\n", "finite"),
        ("predictions", "race_id,horse_no,rank_score\nr,1,2\n", "lower_is_better"),
        ("predictions", "race_id,value\nr,0.2\n", "no column horse_no"),
        ("predictions", "race_id,馬番,勝ち確率,複勝確率\nr,1,0.2,0.5\n", "any of 勝ち確率, 複勝確率.*columns"),
        ("predictions", "race_id,horse_no,value,kind\nr,1,0.2,win\nr,2,0.2,top3\n", "one kind"),
        ("predictions", PREDICTIONS + "".join(f"r,{no},0.01\n" for no in range(1, 62)), "61 runners"),
        ("predictions", "model," + PREDICTIONS + "".join(f"{n},r,1,0.1\n" for n in range(501)), "501 models"),
        ("predictions", "x" * limits.LINE_CHARACTERS, "longer than the limit"),
        ("predictions", "", "empty"),
        ("results", RESULTS + "r,01/02/2025,1,1,2\n", "year first"),
        ("results", RESULTS + "r,2025-02-30,1,1,2\n", "real date"),
        ("results", RESULTS + "r,2025-02-01,1,1,2\nr,2025-02-02,2,2,2\n", "different race_date"),
        ("results", RESULTS + "r,2025-02-01,1,1,0.5\n", "win_odds"),
        ("results", RESULTS + "".join(f"r,2025-02-01,{no},{no},{no * 30}\n" for no in range(1, 7)), "ten times"),
        ("results", RESULTS + "".join(f"r,2025-02-01,{no},,\n" for no in range(1, 62)), "61 runners"),
        ("results", "race_id,race_date,horse_no,win_payout\nr,2025-02-01,1,3.5\n", "bet of 100"),
        ("odds", ODDS + "r,1,2025-02-01,3.5\n", "no times of day"),
        ("odds", ODDS + "r,1,2025-02-01 10:00,0035\nr,2,2025-02-01 10:00,3.5\n", "tenths"),
    ],
    ids=lambda value: value[-30:],
)
def test_refusals_name_the_file_and_store_nothing(load, select, what, text, words):
    with pytest.raises(CalibError, match=rf"{what}\.csv: .*{words}"):
        load(what, text)
    assert not any(select(f"from {table}") for table in TABLES)


def test_too_large_a_file_is_refused(load, monkeypatch):
    for limit, words in (("ROWS", "limit of 1 rows"), ("FILE_BYTES", "larger than the limit")):
        monkeypatch.setattr(limits, limit, 1)
        with pytest.raises(CalibError, match=words):
            load("predictions", PREDICTIONS + "r,1,0.5\nr,2,0.5\n")


def test_one_bad_file_stops_them_all(db, select, tmp_path):
    for name, row in (("a.csv", "1,1,2"), ("b.csv", "x,1,2")):
        (tmp_path / name).write_text(f"{RESULTS}{name},2025-01-05,{row}\n", encoding="utf-8")
    with pytest.raises(CalibError, match="b.csv: row 2"):
        import_files(db, "results", sorted(tmp_path.glob("*.csv")))
    assert select("from races") == []


def test_case_9_odds_markers_in_a_file(load, select):
    cells = ["0000", "----", "****", "", "0035", "1234"]
    load("odds", ODDS + "".join(f"r,{no},2025-01-05 15:00,{cell}\n" for no, cell in enumerate(cells, 1)))
    assert select("select win_odds, is_withdrawn from odds order by horse_no") == [
        (None, False), (None, True), (None, True), (None, False), (3.5, False), (123.4, False),
    ]  # fmt: skip


def test_case_10_a_row_numbered_00_is_passed_over(load, select):
    load("results", RESULTS + "2025122806050811,2025-12-28,00,00,0000\n2025122806050811,2025-12-28,04,01,0038\n")
    assert select("select horse_no, finish_pos, win_odds from runners") == [(4, 1, 3.8)]


def test_settings_that_say_what_a_value_is(load, select):
    load("predictions", PREDICTIONS + "r,1,20.5\nr,2,\n", model="a", percent=True)
    load("predictions", PREDICTIONS + "r,1,3\n", model="b", kind="score", lower_is_better=True)
    load("predictions", "race_id,馬番,勝ち確率,複勝確率\nr,1,0.2,1.08\n", model="c", kind="top3")
    load("predictions", "race_id,馬番,勝ち確率,複勝確率\nr,1,0.2,0.5\n", model="d'; --", columns={"value": "複勝確率"})
    load("predictions", "0625581104,71\n", model="e", kind="score", header=["race_id", "value"])
    assert select("select model, kind, value from predictions order by model") == [
        ("a", "win", 0.205), ("b", "score", -3), ("c", "top3", 1.08), ("d'; --", "top3", 0.5), ("e", "score", 71),
    ]  # fmt: skip


def test_encoding_is_a_setting(db, select, tmp_path):
    path = tmp_path / "results.csv"
    path.write_text("race_id,日付,馬番,馬名\nr,20250105,1,髙い\n", encoding="cp932")
    with pytest.raises(CalibError, match="`encoding: cp932`"):
        import_files(db, "results", [path])
    import_files(db, "results", [path], encoding="cp932")
    assert select("select horse_name from runners") == [("髙い",)]


def test_workbook(db, select, tmp_path):
    workbook, path = openpyxl.Workbook(), tmp_path / "results.XLSX"
    workbook.active.append(["Notes"])
    sheet = workbook.create_sheet("races")
    for row in (
        ["Title"],
        [],
        ["race_id", "race_date", "horse_no", "finish_pos"],
        [202506050811, date(2025, 12, 28), 4],
    ):
        sheet.append(row)
    workbook.save(path)
    import_files(db, "results", [path])
    assert select("select race_id, race_date from races") == [("202506050811", date(2025, 12, 28))]
    sheet.append([2025122806050810, date(2025, 12, 28), 4])
    workbook.save(path)
    with pytest.raises(CalibError, match="row 5.*Excel"):
        import_files(db, "results", [path])


def test_parquet_as_pandas_writes_it(db, select, tmp_path):
    frame = pd.DataFrame({"race_id": [2025122806050811.0, 202506050810.0], "horse_no": 4.0, "value": 0.25})
    frame = frame.assign(
        model=pd.Categorical(["a", "b"]), predicted_at=pd.Timestamp("2025-12-28 09:00+09:00"), tags=[[], [1]]
    )
    frame.to_parquet(tmp_path / "p.parquet")
    import_files(db, "predictions", [tmp_path / "p.parquet"])
    assert select("select race_id, horse_no, hour(predicted_at) from predictions order by model") == [
        ("2025122806050811", 4, 9),
        ("202506050810", 4, 9),
    ]
    frame.assign(race_id=202512280605081104.0).to_parquet(tmp_path / "p.parquet")
    with pytest.raises(CalibError, match="cut off its last digits"):
        import_files(db, "predictions", [tmp_path / "p.parquet"])
