import pytest

from calib.errors import CalibError
from calib.sources.files.imports import import_files
from calib.sources.pull import pull_sources
from tests.sources.test_race_ids import MATCHED, NAKAYAMA, PREDICTIONS, RESULTS, field, with_column

# 2020-01-02, Oi, meeting 15, day 3, race 11, horse 4.
FORMS = {
    "netkeiba": "race_id,horse_no\n202044010211,4",
    "jv": "race_id,horse_no\n2020010244150311,4",
    "jv with horse": "race_id\n202001024415031104",
    "split": "年,月日,場,R,馬番\n2020,0102,大井,11R,4",
    "split with meeting": "年,月日,開催,R,馬番\n2020,0102,15回大井3日,11,4",
    "split with all": "年,月日,場,回,日目,R,馬番\n2020,0102,大井,15,3,11,4",
}


def test_what_each_id_gives(db):
    db.run("macros/venues", "macros/jra_ids")
    address = "https://nar.netkeiba.com/race/result.html?race_id=202044010211&rf=race_list"
    keys = {
        ("202001024411", None): ["202001024411", "20200102-44-11", "20200102_大井_11", "2020-01-02 Ohi 11R", address],
        ("202001028301", None): ["202065010201", "2020010283200301", "2020010233200301", "20200102-帯広(ば)-01"],
        ("202001024801", None): ["20200102_名古屋_01", "20200102-1回名古屋2日-01"],
        ("202001020701", None): ["20200102_名_01"],
        ("200906035801", None): ["200958060301", "20090603_札幌(地方)_01"],
        ("202001020411", "202001020411"): ["202001020411"],
        (None, "202005021211"): ["202005021211", "https://db.netkeiba.com/race/202005021211/"],
        (None, None): ["202044130211", "202062010211", "20200102_Ascot_01", "20200102大井1104"],
    }
    for expected, ids in keys.items():
        query = "select day_key(id), meeting_key(id) from unnest($1::varchar[]) as ids (id)"
        assert db.connection.execute(query, [ids]).fetchall() == [expected] * len(ids)


@pytest.mark.parametrize(("form", "results_first"), [("netkeiba", True), ("jv", False), ("split", False)])
def test_every_form_matches_every_other(db, select, tmp_path, load, form, results_first):
    paths = [tmp_path / f"{name}.csv" for name in FORMS]
    for path in paths:
        path.write_text(with_column(FORMS[path.stem], "value,model", f"0.5,{path.stem}"), encoding="utf-8")
    steps = [
        lambda: load("results", FORMS[form]),
        lambda: import_files(db, "predictions", paths),
        lambda: load("odds", "race_id,horse_no,observed_at,win_odds\n202001024411,4,2020-01-02 15:00,2.5"),
    ]
    for step in steps if results_first else reversed(steps):
        step()
    for table, n_rows in (("predictions", len(FORMS)), ("odds", 1)):
        assert select(f"select count(*) from {table} semi join runners using (race_id, horse_no)") == [(n_rows,)]


def test_one_race_under_several_forms_is_stored_once(load, select):
    for race_id in ("https://db.netkeiba.com/race/202065010201/", "2020010283200301", "202001023301"):
        load("results", f"race_id,horse_no\n{race_id},4\n")
    assert select("select race_id, race_date::varchar, jra_day_key, jra_meeting_key from races") == [
        ("2020010283200301", "2020-01-02", "202001028301", None)
    ]


def test_a_borrowed_course_is_local_by_its_code_or_its_market(load, select):
    rows = "200958060301,札幌,\n20090603_札幌_02,札幌,地方\n20090603_札幌_03,札幌,\n200944060304,Ascot,\n"
    load("results", "race_id,venue,market,horse_no\n" + rows.replace("\n", ",1\n"))
    assert dict(select("select race_id[-1], jra_day_key from races")) == {
        "1": "200906035801",
        "2": None,
        "3": "200906030103",
        "4": None,
    }


def test_local_ids_neither_sway_nor_await_the_reading_of_jras(load, select):
    load("results", RESULTS + field(NAKAYAMA, "2026-05-02", 9) + field("2026051044030111", "2026-05-10", 12))
    # The first id is of a race at Tokyo that is still to come, and as a date id finds the one at Nakayama.
    load("predictions", PREDICTIONS + field("202605020611", 0.1, 16) + field("202644051011", 0.1, 12))
    assert select(MATCHED) == [("2026051044030111",)]


def test_a_local_key_that_excel_has_cut_is_refused(load):
    with pytest.raises(CalibError, match="Excel"):
        load("results", "race_id,horse_no\n2020010244150300,4\n")


@pytest.mark.parametrize("by_pull", [True, False])
def test_races_stored_without_keys_get_them_and_two_forms_lose_nothing(db, load, select, configure, by_pull):
    load("predictions", PREDICTIONS + "2020010244150311,0.5,4\n")
    db.connection.execute("""
        insert into races (race_id, race_date)
        values ('20200102-大井-11', '2020-01-02'), ('202044010211', '2020-01-02');
        insert into runners (race_id, horse_no, status, finish_pos, win_odds, win_payout)
        values ('20200102-大井-11', 4, 'finished', 1, null, 250), ('202044010211', 4, 'finished', 1, 2.5, null);
        insert into stated_races by name
        select *, 0 as import_no, race_id as given_race_id, true as has_winner from races;
        insert into stated_runners by name
        select * exclude (race_id, card_odds), 0 as import_no, race_id as given_race_id from runners;
    """)
    if by_pull:
        pull_sources(db, configure())
    else:
        load("predictions", PREDICTIONS + "another,0.5,4\n")
    assert select(MATCHED) == select("select race_id from races") == [("202044010211",)]
    assert select("select finish_pos, win_odds, win_payout from runners") == [(1, 2.5, 250)]
