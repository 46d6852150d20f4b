from datetime import date

import pytest

from calib.sources.cross_checks import TOLERANCES, survey_races

HEADER = "race_id,race_date,horse_no,finish_pos,venue,market\n"


@pytest.fixture
def markets(db, select):
    def of_races(from_date=date.min):
        survey_races(db, from_date)
        return dict(select("select race_id, market from race_fields"))

    return of_races


def test_the_column_tells_first_then_the_id_or_the_venue(load, markets):
    cases = {
        "a": ("東京", " 地方 ", "nar"),
        "b": ("", "ＪＲＡ", "jra"),
        "c": ("東京", "My Exchange", "my exchange"),
        "202506050811": ("", "", "jra"),
        "202506050812": ("Ascot", "", "other"),
        "d": ("1回東京2日", "", "jra"),
        "e": ("名", "", "jra"),
        "f": ("名古屋", "", "nar"),
        "g": ("Ōi Racecourse", "", "nar"),
        "h": ("44", "", "nar"),
        "i": ("札幌（地方）", "", "nar"),
        "j": ("帯広(ば)", "", "banei"),
        "k": ("65", "", "banei"),
        "l": ("ST", "", "hong_kong"),
        "m": ("Happy Valley", "", "hong_kong"),
        "n": ("St Arnaud", "", "other"),
        "o": ("", "", "other"),
    }
    load("results", HEADER + "".join(f"{race},2025-12-28,1,1,{at},{said}\n" for race, (at, said, _) in cases.items()))
    assert markets() == {race: market for race, (_, _, market) in cases.items()}


@pytest.mark.parametrize(
    "cells", [("WIN", "WIN"), ("1.2345", "1.2345"), ("0.4", "0.6"), ("R1 1200m Mdn",) * 2, ("favourite", "outsider")]
)
def test_other_columns_called_market_are_left(load, select, cells):
    load("results", HEADER + "".join(f"r,2025-12-28,{no},{no},,{cell}\n" for no, cell in enumerate(cells, 1)))
    assert select("select market from races") == [(None,)]


def test_a_stated_market_outlives_a_file_without_one_and_changes_the_digest(load, markets, select):
    load("results", HEADER + "r,2025-12-28,1,1,,tote\n")
    load("results", "race_id,race_date,horse_no,going\nr,2025-12-28,1,good\n")
    assert markets() == {"r": "tote"}
    before = select("select own_digest from race_fields")
    load("results", HEADER + "r,2025-12-28,1,1,,exchange\n")
    assert markets() == {"r": "exchange"} and select("select own_digest from race_fields") != before


def test_a_bare_card_joins_the_earlier_results_while_those_are_of_one_market(load, markets):
    days = {"first": "2020-01-05", "sole": "2025-01-05", "last": "2025-02-01", "mixed": "2025-02-02"}
    cards = "".join(f"{race},{day},1,,,\n" for race, day in days.items())
    load("results", f"{HEADER}a,2020-01-05,1,1,大井,\nb,2025-02-01,1,1,東京,\nelsewhere,2025-01-05,1,,Ascot,\n{cards}")
    later = {"sole": "nar", "last": "nar", "mixed": "other", "elsewhere": "other", "b": "jra"}
    assert markets() == {"first": "other", "a": "nar"} | later
    assert markets(date(2025, 1, 1)) == later


@pytest.mark.parametrize(("odds", "expected"), [(1.6, "jra"), (2.0, "other")], ids=["a pool", "an exchange"])
def test_results_without_a_venue_join_them_too_unless_their_odds_rule_it_out(load, markets, odds, expected):
    bare = "".join(f"r{race},2025-01-05,{no},{no},,{odds}\n" for race in range(5) for no in (1, 2))
    load("results", f"race_id,race_date,horse_no,finish_pos,venue,win_odds\na,2025-01-04,1,1,東京,\n{bare}")
    assert markets() == {"a": "jra"} | {f"r{race}": expected for race in range(5)}


def test_a_market_takes_neither_its_usual_book_nor_its_time_zone_from_another(db, load, markets, select):
    def races(name, day, n, venue, odds):
        return "".join(f"{name}{race},{day},{no},{no},{venue},,{odds}\n" for race in range(n) for no in (1, 2))

    rows = races("x", "2025-01-04", 20, "Randwick", 2) + races("y", "2025-01-05", 1, "Ascot", 2)
    rows += races("n", "2025-01-05", 20, "Oi", 1.6) + races("m", "2025-01-06", 1, "Saga", 1.6)
    load("results", HEADER.replace("\n", ",win_odds\n") + rows + races("h", "2025-01-06", 1, "Sha Tin", 1.6))
    markets()
    db.run("doubts/foreign_races", is_zone_default=True, **TOLERANCES)
    found = select(
        "select race_id, usual_book, race_id in (from foreign_races) from race_fields where race_id[2:] = '0'"
    )
    assert sorted(found) == [
        ("h0", None, False),
        ("m0", 1.25, False),
        ("n0", None, False),
        ("x0", None, True),
        ("y0", 1.0, True),
    ]
