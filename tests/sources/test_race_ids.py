import pytest

from calib.errors import CalibError
from calib.sources.files.imports import import_files

# 2025-12-28, Nakayama, meeting 5, day 10, race 11, horse 4.
FORMS = {
    "jv": "race_id,horse_no\n2025122806051011,4",
    "jv with horse": "race_id\n202512280605101104",
    "netkeiba": "race_id,horse_no\n202506051011,4",
    "target": "race_id,horse_no\n06255A11,4",
    "jrdb with horse": "race_id\n06255a1104",
    "date": "race_id,horse_no\n202512280611,4",
    "split by meeting": "year,jyocd,kaiji,nichiji,racenum,umaban\n2025,06,5,10,11,4",
    "split by date": "年,月日,場,R,馬番\n2025,1228,中山,11R,4",
}
DATE_FORMS = {"date", "split by date"}


def with_column(text, name, value):
    header, row = text.split("\n")
    return f"{header},{name}\n{row},{value}\n"


def field(race_id, day, size):
    return "".join(f"{race_id},{day},{no}\n" for no in range(1, size + 1))


RESULTS = "race_id,race_date,horse_no\n"
PREDICTIONS = "race_id,value,horse_no\n"
MATCHED = "select distinct race_id from predictions semi join runners using (race_id, horse_no)"


@pytest.mark.parametrize("results_first", [True, False])
@pytest.mark.parametrize("form", ["jv", "netkeiba", "target", "date", "split by meeting"])
def test_every_form_matches_every_other(db, select, tmp_path, load, form, results_first):
    # Results under a date id do not know their meeting and day.
    others = [name for name in FORMS if form != "date" or name in DATE_FORMS or name.startswith("jv")]
    paths = [tmp_path / f"{name}.csv" for name in others]
    for path in paths:
        path.write_text(with_column(FORMS[path.stem], "value,model", f"0.5,{path.stem}"), encoding="utf-8")
    steps = [
        lambda: load("results", with_column(FORMS[form], "race_date", "2025-12-28")),
        lambda: import_files(db, "predictions", paths),
    ]
    for step in steps if results_first else reversed(steps):
        step()
    assert select("select count(*) from predictions semi join runners using (race_id, horse_no)") == [(len(others),)]


def test_case_15_zeros_and_points_do_not_matter_and_the_unmatched_are_counted(load, select):
    load("results", RESULTS + "01,2025-01-05,04\n")
    lines = load("predictions", PREDICTIONS + "1,0.5,4.0\n2,0.5,4\n")
    assert select(MATCHED) == [("01",)]
    assert "1 matched to runners, 1 not yet (such as race 2 horse 4)" in lines[0]


# 202605020611 is both of these.
TOKYO, NAKAYAMA = "2026051005020611", "2026050206030911"


@pytest.mark.parametrize(("tokyo", "nakayama", "winner"), [(8, 6, TOKYO), (6, 8, NAKAYAMA)])
def test_the_reading_that_matches_more_runners_wins(load, select, tokyo, nakayama, winner):
    load("predictions", PREDICTIONS + field("202605020611", 0.1, 8))
    load("results", RESULTS + field(NAKAYAMA, "2026-05-02", nakayama))
    load("results", RESULTS + field(TOKYO, "2026-05-10", tokyo))
    assert select(MATCHED) == [(winner,)]


def test_an_old_race_with_another_field_is_not_taken_for_one_still_to_come(load, select):
    load("results", RESULTS + field(NAKAYAMA, "2026-05-02", 9))
    load("predictions", PREDICTIONS + field("202605020611", 0.1, 16))
    assert select(MATCHED) == []


@pytest.mark.parametrize("results_first", [True, False])
def test_a_tie_matches_nothing_until_the_setting_decides_it(load, select, results_first):
    results = RESULTS + field(TOKYO, "2026-05-10", 8) + field(NAKAYAMA, "2026-05-02", 8)
    predictions = PREDICTIONS + field("202605020611", 0.1, 8)
    if results_first:
        load("results", results)
        with pytest.raises(CalibError, match="id_form"):
            load("predictions", predictions)
    else:
        load("predictions", predictions)
        assert "id_form" in load("results", results)[1]
    assert select(MATCHED) == []
    for id_form, race in (("date", NAKAYAMA), ("netkeiba", TOKYO)):
        load("predictions", predictions, id_form=id_form)
        assert select("select race_id, count(*) from predictions group by all") == [(race, 8)]


def test_two_forms_that_turn_out_to_be_one_race_keep_the_later_import(load, select):
    for race_id, value in (("2025122806051011", 0.1), ("06255A11", 0.2)):
        load("predictions", f"{PREDICTIONS}{race_id},{value},4\n")
        load("odds", f"race_id,horse_no,observed_at,win_odds\n{race_id},4,2025-12-28 10:00,{1 / value}\n")
    load("results", RESULTS + "202506051011,2025-12-28,4\n")
    assert select("select race_id, value from predictions") == [("202506051011", 0.2)]
    assert select("select race_id, win_odds from odds") == [("202506051011", 5)]


def test_predictions_follow_a_postponed_race(load, select):
    load("results", RESULTS + "2025122806051011,2025-12-28,4\n")
    load("predictions", PREDICTIONS + "06255A11,0.5,4\n")
    load("results", RESULTS + "2025122906051011,2025-12-29,4\n")
    assert select(MATCHED) == [("2025122906051011",)]


def test_one_race_under_two_forms_is_stored_once(load, select):
    for race_id in ("202506051011", "2025122806051011", "06255A11"):
        load("results", f"{RESULTS}{race_id},2025-12-28,4\n")
    assert select("select race_id from races union all select race_id from runners") == [("2025122806051011",)] * 2


def test_one_id_for_two_races_is_refused(load):
    load("results", RESULTS + "202605020611,2026-05-10,1\n")
    with pytest.raises(CalibError, match="two different races"):
        load("results", RESULTS + "202605020611,2026-05-02,1\n", id_form="date")
