"""After any change, a night's tables equal a rebuild's."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import duckdb
import numpy as np
import pandas as pd
import pytest

from calib.flows.run import run
from calib.pipeline import digests
from calib.pipeline.steps import aggregates, calibration
from tests.project import Project, assert_equals_a_rebuild, world

pytestmark = pytest.mark.slow

NEW_YEAR = datetime(2024, 2, 2, 12)


@pytest.fixture(scope="module", autouse=True)
def yearly_sums():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(aggregates, "EXACT_AUC_ROWS", 1000)  # So that these short histories keep last year's sums.
        yield


@pytest.fixture
def history():
    return world(700, models=["sharp"], now=NEW_YEAR)


@pytest.fixture(scope="module")
def first_night(tmp_path_factory):
    made = world(700, models=["sharp"], now=NEW_YEAR)
    return Project(tmp_path_factory.mktemp("first_night")).load(made.results, made.predictions, made.odds).run()


@pytest.fixture
def project(tmp_path, first_night):
    return first_night.copy_to(tmp_path)


def late_race(history):
    return history.results[history.results.race_id == history.results.race_id.unique()[-100]].copy()


@pytest.mark.parametrize("calibration", [{"window_years": 0.12}, {"method": "isotonic"}])
def test_weekends_replayed_as_card_then_results(tmp_path, history, calibration):
    results = history.results
    days = sorted(results.race_date.unique())[-3:-1]
    project = Project(tmp_path, calibration=calibration)
    project.load(results[results.race_date < days[0]], history.predictions, history.odds).run()
    for day in days:
        today = results[results.race_date == day]
        project.load(today[["race_id", "race_date", "post_time", "horse_no"]]).run(race_day=day == days[0])
        project.load(today).run()
    assert_equals_a_rebuild(project)


def test_a_corrected_result(project, history):
    race = late_race(history)
    before = project.query("select sum(p_blend * horse_no) as total from calibrated").total[0]
    outcome = ["finish_pos", "win_odds", "win_payout", "place_payout"]
    race[outcome] = race[outcome].iloc[::-1].set_axis(race.index)
    assert_equals_a_rebuild(project.load(race))
    assert project.query("select sum(p_blend * horse_no) as total from calibrated").total[0] != before


def test_a_scratch_seen_first_on_race_day(project, history):
    card = history.results[history.results.status == "entered"].copy()
    card.loc[card.index[0], "status"] = "scratched"
    before = project.query("select count(*) as n from calibrated").n[0]
    project.load(card).run(race_day=True)
    assert project.query("select count(*) as n from calibrated").n[0] == before - 1
    assert_equals_a_rebuild(project)


@pytest.mark.parametrize(("race_day", "minutes_later"), [(True, 30), (False, 0)])
def test_new_odds_alone_rescore_their_race(project, history, race_day, minutes_later):
    race_id = history.results.race_id.iloc[-1]
    odds = history.odds[history.odds.race_id == race_id]
    odds = odds[odds.observed_at == odds.observed_at.max()]
    odds = odds.assign(
        win_odds=(odds.win_odds * np.where(odds.horse_no % 2, 1.1, 0.92)).round(1),
        observed_at=odds.observed_at + timedelta(minutes=minutes_later),
    )
    query = f"from calibrated where race_id = '{race_id}' order by horse_no"
    before = project.query(query)
    after = project.load(odds=odds).run(race_day=race_day).query(query)
    assert after.win_odds.tolist() == odds.win_odds.tolist() != before.win_odds.tolist()
    assert after.p_win.tolist() == pytest.approx(before.p_win.tolist()) and not np.allclose(after.ev, before.ev)


def test_late_predictions_and_a_new_model(tmp_path, history):
    is_late = history.predictions.race_id.str.startswith("20240113")
    project = Project(tmp_path).load(history.results, history.predictions[~is_late]).run()
    project.load(predictions=pd.concat([history.predictions[is_late], history.predictions.assign(model="new")]))
    assert_equals_a_rebuild(project)


@pytest.mark.parametrize(
    "settings",
    [
        {"calibration": {"bins": 5}},
        {"models": {}},
        {"odds": {"minutes_before_post": 60}},
        {"models": {"sharp": {"trained_until": "2023-12-03"}}},
    ],
)
def test_a_changed_setting(project, settings):
    assert_equals_a_rebuild(project.configure(**settings))


def test_nothing_is_rescored_until_something_such_as_the_code_changes(project, monkeypatch):
    assert "Nothing new" in project.run().summary.text
    monkeypatch.setattr(digests, "code_digest", lambda: "a later release")
    assert "Rescored sharp" in project.run().summary.text


def test_a_leak_found_later_withdraws_earlier_values(tmp_path, history):
    results, predictions = history.results, history.predictions
    won = predictions.merge(results, on=["race_id", "horse_no"]).finish_pos.eq(1).fillna(False).to_numpy(bool)
    predictions["value"] *= np.where(won & (predictions.race_id >= "20240106"), 1, 0.6)
    project = Project(tmp_path).load(results[results.race_id < "20240107"], predictions).run()
    query = "select count(p_win) as n from calibrated where race_date = '2024-01-06'"
    assert project.query(query).n[0] > 0
    assert_equals_a_rebuild(project.load(results))
    assert project.query(query).n[0] == 0


@pytest.mark.parametrize(("column", "audit"), [("p_win", "race_sums"), ("ev_low", "ranges")])
def test_rows_that_fail_an_audit_are_not_published(project, history, monkeypatch, column, audit):
    before = project.query("from calibrated order by all")
    write_model = calibration.write_model

    def write_spoiled(db, config, model, kind, new, **options):
        new.markets[0].scored.columns[column] *= 0.9 if column == "p_win" else 9
        write_model(db, config, model, kind, new, **options)

    monkeypatch.setattr(calibration, "write_model", write_spoiled)
    project.load(predictions=history.predictions.assign(value=history.predictions.value / 2))
    assert audit in run(project.config).failed["sharp"]
    pd.testing.assert_frame_equal(project.query("from calibrated order by all"), before)


def test_the_forward_record_keeps_what_was_published_before_the_race(tmp_path, set_clock):
    now = datetime.now(ZoneInfo("Asia/Tokyo")).replace(tzinfo=None)
    history = world(900, models=["sharp"], now=now + timedelta(days=1))
    project = Project(tmp_path).load(history.results, history.predictions, history.odds).run()
    card = history.results[history.results.status == "entered"]
    record = project.query("from forward_record order by all")
    assert len(record) == len(card)
    bets = project.query("from upcoming_bets")
    assert len(bets) == (record.ev > 1).sum() > 0 and bets.ev.is_monotonic_decreasing
    assert bets[["horse_name", "odds_observed_at"]].notna().all(axis=None)

    results = card.assign(status="finished", finish_pos=card.groupby("race_id").cumcount() + 1)
    results["win_payout"] = (
        (record.set_index(["race_id", "horse_no"]).win_odds * 100)
        .reindex(pd.MultiIndex.from_frame(results[["race_id", "horse_no"]]))
        .to_numpy()
    )
    results.loc[results.finish_pos > 1, "win_payout"] = np.nan
    set_clock(card.post_time.max() + timedelta(hours=1))
    project.load(results, history.predictions.assign(value=history.predictions.value**2)).run(full=True)
    pd.testing.assert_frame_equal(project.query("from forward_record order by all"), record)
    assert project.query("from upcoming_bets").empty
    placed = record[record.ev_raw > 1].merge(results, on=["race_id", "horse_no"])
    forward = project.query("from returns where record = 'forward' and ev_column = 'ev_raw' and threshold = 1").iloc[0]
    assert [forward.bets, forward.promised, forward.returned] == pytest.approx(
        [len(placed), placed.ev_raw.mean(), placed.win_payout.fillna(0).mean() / 100]
    )


def test_a_race_past_post_time_is_scored_but_not_offered(project):
    assert project.query("select count(ev) as n from calibrated where won is null").n[0] > 0
    assert project.query("from upcoming_bets").empty and project.query("from forward_record").empty


def test_the_latest_prediction_before_the_race_wins(tmp_path, history):
    race = late_race(history).query("status == 'finished'")
    keys, post = race[["race_id", "horse_no"]].assign(model="m"), race.post_time.iloc[0]
    made = [
        keys.assign(value=value, predicted_at=post + timedelta(hours=hours))
        for hours, value in {-9: 0.1, -1: 0.2, 5: 0.3}.items()
    ]
    project = Project(tmp_path).load(race, pd.concat([*made, made[2].assign(model="backtest")])).run()
    assert project.query("select distinct model, p_raw from calibrated order by 1").values.tolist() == [
        ["backtest", 0.3],
        ["m", 0.2],
    ]


@pytest.mark.parametrize("table", ["predictions", "races"])
def test_rows_deleted_by_hand(project, table):
    with duckdb.connect(project.config.database) as connection:
        connection.execute(f"delete from {table} where race_id >= '2024'")
    assert_equals_a_rebuild(project)
    assert project.query("from calibrated").race_date.max().year == 2023


def test_an_as_of_date_before_every_race_leaves_no_rows(project):
    assert project.run(as_of=date(2020, 1, 1)).query("from calibrated").empty
    assert_equals_a_rebuild(project)


def test_a_race_day_run_does_not_use_fits_from_other_settings(project):
    project.configure(models={"sharp": {"trained_until": "2024-01-20"}}).run(race_day=True)
    assert project.query("select min(applies_from) > '2024-01-20' as is_later from fits").is_later[0]
    assert_equals_a_rebuild(project)
