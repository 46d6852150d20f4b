"""Every option that a message offers is taken from its text and run."""

import re
import shlex
from datetime import date

import openpyxl
import pytest
import yaml

from calib.cli.app import app
from calib.errors import CalibError
from calib.sources.files.imports import import_files

pytestmark = pytest.mark.slow

_VALUE = r'(?: (?!or\b|for\b)(?:"[^"]*"|\w[\w-]*))?'
_OPTIONS = rf"--[a-z][\w.-]*\w{_VALUE}(?: --columns\.\w+{_VALUE})*"
RESULTS = "race_id,race_date,horse_no,finish_pos"
ROW = "r,2026-01-04,1,1"


@pytest.fixture
def follow(db, tmp_path):
    """Import a file, then again with one of the hints that came back, parsed as `calib import` parses it."""

    def run(what, path, layout):
        try:
            return "\n".join(import_files(db, what, [path], **layout))
        except CalibError as error:
            return str(error)

    def follow_hint(what, content, which=0):
        path = tmp_path / "table.csv"
        if isinstance(content, openpyxl.Workbook):
            content.save(path := path.with_suffix(".xlsx"))
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        message = run(what, path, {})
        hint = re.findall(_OPTIONS, message)[which]
        assert not re.search(r"[^\w .=-]", re.sub(r'"[^"$`%!\\]*"', "", hint)), "a shell would take it apart"
        _, bound, _ = app.parse_args(["import", what, str(path), *shlex.split(hint)], exit_on_error=False)
        import_files(db, what, [path], **bound.kwargs)
        return message, bound.kwargs

    return follow_hint


def predictions(names, cells):
    return f"race_id,horse_no,{names}\nr,1,{cells}\n"


VALUE = "select value from predictions"
PAYOUT = "select win_payout from runners where horse_no = 1"
HINTS = {
    "case 49": ("results", "date,course_code,R,馬番\n20260104,06,1,1\n", 0,
                "select race_id from races", "20260104-06-01"),
    "two fields": ("odds", "race_id,horse_no,Seen Time,Tote Price\nr,1,2026-01-04 10:00,3.5\n", 0,
                   "select win_odds from odds", 3.5),
    "horse": ("results", "race_id,date,Horse (no.) 2\nr,20260104,7\n", 0, "select horse_no from runners", 7),
    "no odds": ("results", f"{RESULTS},Tote odds ($)\n{ROW},2.5\n", 0, "select win_odds from runners", 2.5),
    "other odds": ("results", f"{RESULTS},odds,bsp\n{ROW},2.5,2.8\n", 0, "select win_odds from runners", 2.8),
    "two values": ("predictions", predictions("win prob,score", "0.2,9"), 0, VALUE, 0.2),
    "one name twice": ("predictions", predictions("value,value", "0.2,0.9"), 0, VALUE, 0.2),
    "score": ("predictions", predictions("value", "-2"), -1, VALUE, -2),
    "percent": ("predictions", predictions("value", "20.5"), 1, VALUE, 0.205),
    "downward": ("predictions", predictions("rank_score", "2"), 0, VALUE, -2),
    "upward": ("predictions", predictions("rank_score", "2"), 1, VALUE, 2),
    "model": ("predictions", predictions("value,model", "0.2,"), 0, "select model from predictions", "NAME"),
    "day first": ("results", f"{RESULTS}\nr,01/02/2026,1,1\n", 0, "select race_date from races", date(2026, 2, 1)),
    "month first": ("results", f"{RESULTS}\nr,01/02/2026,1,1\n", 1, "select race_date from races", date(2026, 1, 2)),
    "short year": ("results", f"{RESULTS}\nr,261003,1,1\n", 0, "select race_date from races", date(2026, 10, 3)),
    "per 10": ("results", f"{RESULTS},odds,win_payout\n{ROW},3.5,35.5\n", 0, PAYOUT, 355),
    "per 1": ("results", f"{RESULTS},win_payout\n{ROW},3.55\n", 0, PAYOUT, 355),
    "per 1000": ("results", f"{RESULTS},win_payout\n" + "".join(f"{n}{ROW},3550\n" for n in range(12)), 0,
                 "select distinct win_payout from runners", 355),
    "per 10 with no odds": ("results", f"{RESULTS},win_payout\n" + "".join(f"{n}{ROW},35\n" for n in range(12)), 0,
                            "select distinct win_payout from runners", 350),
    "popularity": ("results", "race_id,date,horse_no,rank,odds\n" + "".join(f"r,20260104,{n},{n},{n * 1.5}\n"
                   for n in range(1, 7)), 0, "select distinct status from runners", "entered"),
    "dividend": ("results", f"{RESULTS},win_dividend\n{ROW},35.5\nr,2026-01-04,2,2,\n", -2, PAYOUT, 355),
    "status": ("results", f"{RESULTS},status\n{ROW},official\n", 0, "select status from runners", "finished"),
    "distance": ("results", f"{RESULTS},distance\n{ROW},1m2f\n", 0, "select count(*) from races", 1),
    "post time": ("results", f"{RESULTS},発走\n{ROW},noon\n", 0, "select count(*) from races", 1),
    "place odds": ("results", f"{RESULTS},place_odds\n{ROW},2\nr,2026-01-04,2,2,3\nr,2026-01-04,3,3,x\n", 0,
                   "select count(*) from runners", 3),
    "cp932": ("results", "race_id,日付,馬番\nr,20260104,3\n".encode("cp932"), 0, "select horse_no from runners", 3),
    "utf-16": ("results", f"{RESULTS}\n{ROW}\n".encode("utf-16"), 1, "select horse_no from runners", 1),
    "cp950": ("results", "race_id,日期,馬號\nr,20260104,3\n".encode("cp950"), 2, "select horse_no from runners", 3),
}  # fmt: skip


@pytest.mark.parametrize("name", HINTS)
def test_a_hint_works(follow, select, name):
    what, content, which, query, expected = HINTS[name]
    message, options = follow(what, content, which)
    assert select(query) == [(expected,)]
    if setting := re.search(r"`(columns: .*?)`", message):
        assert yaml.safe_load(setting[1]) == options


def test_the_hint_for_a_sheet_works(follow, select):
    workbook = openpyxl.Workbook()
    for title, race in (("day one", "a"), ("day two", "b")):
        sheet = workbook.create_sheet(title)
        sheet.append(RESULTS.split(","))
        sheet.append([race, "2026-01-04", 1, 1])
    follow("results", workbook)
    assert select("select race_id from races") == [("a",)]


def test_a_header_can_be_given_as_one_argument(load, select):
    load("predictions", "r,3,0.2\n", header="race_id, horse_no,value")
    assert select("select horse_no, value from predictions") == [(3, 0.2)]
