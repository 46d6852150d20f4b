"""Results that cannot be true beside the clock, their own odds or the stored races."""

import pytest

from calib.errors import CalibError
from tests.sources.test_merging import csv

_ = None
RESULT = {"finish_pos": [1, 2, 3], "win_odds": [7.6, 1.5, 2.2]}
HEADER = "race_id,race_date,horse_no,finish_pos,win_payout\n"


def at(race_id, day, venue=""):
    return f"race_id,race_date,venue|{race_id},{day},{venue}"


def many(payout):
    return HEADER + "".join(f"r{n},2025-01-05,1,1,{payout}\n" for n in range(12))


FLEMINGTON = csv(3, at(1001, "2024-11-05", "Flemington"), **RESULT)
# What is stored, the file, and what its refusal says.
REFUSED = {
    "case 30": (_, csv(3, at("r", "2028-01-05"), **RESULT), 'row 2: race_date is "2028-01-05".*today is 2026-10-03'),
    "the day after tomorrow": (_, csv(3, at("r", "2026-10-05"), **RESULT), "has a winner, but today"),
    "an earlier year than its id": (
        _,
        HEADER + "".join(f"20260105060101{no:02},{year}-01-05,1,1,\n" for no, year in enumerate((2026, 2016, 2026), 1)),
        'row 3: race_date is "2016-01-05".*says 20260105',
    ),
    "case 35": (_, csv(3, **RESULT, win_payout=[7600]), 'row 2: win_payout is "7600"; odds of 7.6 pay about 760'),
    "for a bet of 10": (_, csv(3, **RESULT, win_payout=[76]), "row 2: .*--payout-per 10"),
    "against stored odds": (csv(3, **RESULT), csv([2, 1], win_payout=[_, 7600]), "row 3: win_payout"),
    "against a stored payout": (csv(3, finish_pos=[1], win_payout=[76]), csv(3, **RESULT), "row 2: win_odds"),
    "too high with no odds": (_, many(7600), "win_payout.*as if for a bet of 1,000"),
    "too low with no odds": (_, many(76), "win_payout.*as if for a bet of 10\\."),
    "a payout on every row": (_, csv(4, finish_pos=[1, 2, 3, 4], win_payout=[760] * 4), "pays 4 winners"),
    "popularity for positions": (_, csv(6, rank=range(1, 7), win_odds=[2, 3, 5, 9, 20, 40]), "finish_pos none"),
    "four winners": (_, csv(4, finish_pos=[1] * 4), "row 5: finish_pos.*4 winners"),
    "case 39": (FLEMINGTON, csv(3, at(1001, "2025-12-14", "Sha Tin"), **RESULT), "2024-11-05 at Flemington.*undo 1"),
    "a year later": (FLEMINGTON, csv(3, at(1001, "2025-11-04"), finish_pos=[3, 2, 1]), "two different races"),
    "next day's card": (FLEMINGTON, csv(3, at(1001, "2024-11-06"), horse_name="abc"), "two different races"),
    "another course that day": (
        FLEMINGTON,
        csv(3, at(1001, "2024-11-05", "Ascot"), finish_pos=[2, 1]),
        "two different",
    ),
    "other numbers than the card's": (
        csv(3, horse_name="abc"),
        csv(3, horse_name="bca", finish_pos=[1, 2, 3]),
        "row 2: horse_no.*b is number 2",
    ),
}
ACCEPTED = {
    "a card far ahead": (_, csv(3, at("r", "2028-01-05"), horse_name="abc")),
    "a result from a zone ahead": (_, csv(3, at("r", "2026-10-04"), **RESULT)),
    "a dead heat": (_, csv(3, finish_pos=[1, 1, 3], win_odds=[7.6, 1.5, 2.2], win_payout=[150, 100])),
    "a postponed card": (csv(3, horse_name=[]), csv(3, at("r", "2025-01-07"), **RESULT)),
    "a corrected date": (FLEMINGTON, csv(3, at(1001, "2023-11-05", "flemington"), **RESULT)),
    "a corrected venue": (FLEMINGTON, csv(3, at(1001, "2024-11-05", "Caulfield"), **RESULT)),
    "a JRA course in two spellings": (
        csv(3, at(2025122806050811, "2025-12-28", "中山"), horse_name=[]),
        csv(3, at(2025122806050811, "2025-12-28", "Nakayama"), **RESULT),
    ),
    "a card numbered anew": (csv(3, horse_name="abc"), csv(3, horse_name="bca")),
}


@pytest.fixture(autouse=True)
def today(set_clock):
    set_clock("2026-10-03 22:00")


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_impossible_is_refused_by_file_and_row_and_changes_nothing(load, select, case):
    stored, text, words = REFUSED[case]
    if stored:
        load("results", stored)
    tables = ("races", "runners", "stated_runners", "imports")
    before = [select(f"from {table}") for table in tables]
    with pytest.raises(CalibError, match=rf"results\.csv: (?=row \d).*{words}"):
        load("results", text)
    assert [select(f"from {table}") for table in tables] == before


@pytest.mark.parametrize("case", ACCEPTED)
def test_what_can_be_true_is_one_race(load, select, case):
    for text in filter(None, ACCEPTED[case]):
        load("results", text)
    assert select("select count(distinct race_id), count(*) from runners") == [(1, 3)]


@pytest.mark.parametrize("step", [1, -1])
def test_case_39_a_foreign_id_that_looks_like_jras_is_a_race_of_its_own(load, select, step):
    for race in [at(202407280101, "2024-07-28", "Sha Tin"), at(2024072801010401, "2024-07-28", "札幌")][::step]:
        load("results", csv(3, race, **RESULT))
    load("predictions", "race_id,horse_no,value\n202407280101,1,0.5\n")
    assert select("select count(*) from races") == [(2,)]
    assert select("select venue from predictions inner join races using (race_id)") == [("Sha Tin",)]
