"""Scratches and new post times sent as notices, the places key, and the values of an importer that is too old."""

from datetime import timedelta

import pytest

from calib.errors import CalibError
from calib.sources.pull import pull_sources
from tests.sources import layouts
from tests.sources.race_set import Snapshot, race_set, unrun

slow = pytest.mark.slow


@pytest.fixture
def races():
    """A settled race, and two cards a week later. Their post times are 09:50, 10:20 and 10:50."""
    settled, *cards = race_set(days=4)[:3]
    for card in cards:
        unrun(card, "2").post += timedelta(weeks=1)
    return settled, *cards


@pytest.fixture
def pull(db, sqlite, configure):
    def pull_tables(importer, tables, **options):
        sqlite.fill("jv.db", tables)
        return pull_sources(db, configure(races={"importer": importer, "url": sqlite.url("jv.db")}), **options)

    return pull_tables


SCRATCHED = "select race_id, horse_no from runners where status = 'scratched' order by all"
POST_TIMES = "select strftime(post_time, '%H%M') from races order by race_id"


@pytest.mark.parametrize(
    ("importer", "layout", "engine"),
    [
        pytest.param("jvlink-to-importer", layouts.mykeibadb, "postgres", marks=slow),
        pytest.param("mykeibadb", layouts.mykeibadb, "mariadb", marks=slow),
        pytest.param("pc-keiba", layouts.pc_keiba, "postgres", marks=slow),
        pytest.param("jrvltsql", layouts.jrvltsql, "postgres", marks=slow),
        pytest.param("everydb2", layouts.everydb2, "mariadb", marks=slow),
        ("jvlink-to-sqlite", layouts.jvlink_to_sqlite, "sqlite"),
    ],
)
def test_race_day_and_the_night_see_notices(importer, layout, engine, request, races, db, configure, select):
    server, (settled, card, _) = request.getfixturevalue(engine), races
    name = server.create(layout(races))
    config = configure(races={"importer": importer, "url": server.url(name)})
    pull_sources(db, config)
    scratches = [(card, "1", 2), (card, "2", 5), (card, "0", 3), (settled, "1", 1)]
    moves = [(card, "0900", "1020", "1105"), (settled, "0900", "0950", "0955")]
    server.fill(name, layouts.notices(layout, scratches, moves))
    for race_day in (True, False):
        pull_sources(db, config, race_day=race_day)
        assert select(SCRATCHED) == [(card.key, 2), (card.key, 5)]
        assert select(POST_TIMES) == [("0950",), ("1105",), ("1050",)]


def test_the_latest_notice_counts_unless_the_card_is_later_still(pull, races, select):
    _, twice, overtaken = races
    moves = [(twice, "0930", "1040", "1015"), (twice, "0900", "1020", "1040"), (overtaken, "0900", "1030", "1045")]
    pull("everydb2", layouts.everydb2(races) | layouts.notices(layouts.everydb2, [], moves))
    assert select(POST_TIMES) == [("0950",), ("1015",), ("1050",)]


def test_a_notice_never_scratches_a_horse_whose_result_race_day_leaves_unread(pull, races, select):
    card = races[1]
    pull("everydb2", layouts.everydb2(races))
    card.status, card.horses[0].position = "3", 1
    notices = layouts.notices(layouts.everydb2, [(card, "1", 1), (card, "1", 2)], [])
    pull("everydb2", layouts.everydb2(races) | notices, race_day=True)
    assert select(SCRATCHED) == [(card.key, 2)]


def test_odds_are_cut_off_by_the_new_post_time(pull, races, select):
    card = races[1]
    card.series = [Snapshot(minutes, "1", {1: odds}) for minutes, odds in ((-24, "0020"), (-27, "0030"), (-29, "0040"))]
    pull("everydb2", layouts.everydb2(races) | layouts.notices(layouts.everydb2, [], [(card, "0900", "1020", "1050")]))
    assert select(f"select win_odds from odds where race_id = '{card.key}' order by observed_at") == [(2,), (4,)]


def test_a_notice_table_with_other_columns_is_named(pull, races):
    with pytest.raises(CalibError, match=r"scratches from NL_AV failed.*`columns:.*jrvltsql 1\.6"):
        pull("jrvltsql", layouts.jrvltsql(races) | {"NL_AV": [{"KettoNum": "2021100001", "SaleName": "x"}]})


@pytest.mark.parametrize(
    ("importer", "layout", "stored_odds"),
    [
        ("mykeibadb", layouts.mykeibadb, "odds1"),
        ("everydb2", layouts.everydb2, "N_ODDS_TANPUKU"),
        ("pc-keiba", layouts.pc_keiba, "jvd_o1"),
        ("jrvltsql", layouts.jrvltsql, "NL_O1"),
        ("jvlink-to-sqlite", layouts.jvlink_to_sqlite, "NL_O1_ODDS_TANFUKUWAKU"),
    ],
)
def test_the_latest_time_series_record_says_how_many_places_are_paid(
    importer, layout, stored_odds, pull, races, select
):
    card = races[1]
    card.horses, card.series = card.horses[:8], [Snapshot(900, "2", card.prices())]
    before = layout([card])
    card.places, card.series = 2, [Snapshot(20, "1", card.prices() | {8: "----"})]
    tables = {name: before[name] + rows for name, rows in layout([card]).items() if name != stored_odds}
    pull(importer, tables)
    assert select("select places_paid from races") == [(2,)]


@pytest.mark.parametrize("table", ["NL_RA", "NL_SE", "NL_O1", "TS_O1"])
def test_the_values_of_jrvltsql_1_4_are_refused(table, pull, races, select):
    tables = layouts.jrvltsql(races)
    for row in tables[table]:
        row |= {name: row[name] * 10 for name in ("Odds", "TanOdds") if row.get(name)}
        row |= {"HassoTime": "0001"} if table == "NL_RA" else {}
    with pytest.raises(CalibError, match=r'("0001"|ten times too long).*jrvltsql 1\.6\.9 or later'):
        pull("jrvltsql", tables)
    assert select("from races") == []
