"""Ensembles, on races whose edge is split between two models."""

from datetime import timedelta

import duckdb
import numpy as np
import pandas as pd
import pytest

from calib.errors import CalibError
from calib.flows.run import run
from calib.pipeline.drop import drop_model
from calib.report.page import write_report
from tests.project import Project, assert_equals_a_rebuild, world

KEY = ["race_id", "horse_no"]
MEMBERS = ["left", "right", "twin", "noise"]
SETTINGS = {"ensembles": {"all": MEMBERS}, "models": {name: {"out_of_sample": True} for name in MEMBERS}}


def members(made):
    """Each half is the truth with an error that the other cancels. One is a ranker, and starts late."""
    rows = made.results.dropna(subset="true_p")
    error, noise = 0.7 * np.random.default_rng(0).normal(size=(2, len(rows)))
    left = rows[KEY].assign(model="left", kind="win", value=np.minimum(rows.true_p * np.exp(error) / 2, 0.99))
    right = rows[KEY].assign(model="right", kind="score", value=np.log(rows.true_p) - error)
    useless = left.assign(model="noise", value=0.05 + np.abs(noise) / 20)
    return pd.concat(
        [left, right[rows.race_date > sorted(rows.race_date.unique())[3]], left.assign(model="twin"), useless]
    )


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("ensemble"), **SETTINGS)
    made = world(720, edge=0.6, now=project.config.now() + timedelta(days=1))  # The views read the real clock.
    project.world, project.predictions = made, members(made)
    project.is_card = project.predictions.race_id.isin(made.results.race_id[made.results.status == "entered"])
    return project.load(made.results, project.predictions, made.odds).run()


@pytest.fixture
def project(built, tmp_path):
    return built.copy_to(tmp_path)


def card(project, model="all"):
    return project.query(f"from calibrated where won is null and model = '{model}' order by race_id, horse_no")


def test_it_beats_its_members_with_the_weights_that_they_deserve(built):
    losses = built.query(
        "select model, avg(-ln(p_win)) as loss from calibrated where won and race_id in "
        "(select race_id from calibrated where model = 'right') group by model"
    ).set_index("model")
    gains = built.query("from verdicts").set_index("model").gain
    assert losses.loss["all"] < losses.loss.drop("all").min() - 0.05 and gains["all"] > 1.3 * gains.drop("all").max()
    last = built.query("from ensemble_weights qualify applies_from = max(applies_from) over ()").set_index("member")
    for weight in (last.weight, last.weight_beside_odds):
        assert weight["left"] == pytest.approx(weight["twin"])
        assert weight["left"] + weight["twin"] == pytest.approx(weight["right"], abs=0.2) and weight["right"] > 0.4
    assert set(built.query("from models where model = 'all'").members[0]) == set(MEMBERS)
    bets = built.query("from calibrated where model = 'all' and ev > 1 and won is not null").merge(
        built.world.results, on=KEY, suffixes=("", "_final")
    )
    assert len(bets) > 300 and bets.ev.mean() < (bets.true_p * bets.win_odds_final).mean() + 0.03


def test_a_twin_stands_in_for_a_member_that_misses_the_card(built, project):
    with duckdb.connect(project.config.database) as db:
        db.execute("delete from predictions where model = 'left' and race_id in (select race_id from open_races)")
    assert "all" not in set(project.query("from upcoming_bets").model) and card(built).stake.max() > 0
    project.run(race_day=True)
    assert card(project).p_win.tolist() == pytest.approx(card(built).p_win.tolist(), abs=0.03)
    assert card(project).p_blend.tolist() == pytest.approx(card(built).p_blend.tolist(), abs=0.03)
    assert "all" in set(project.query("from upcoming_bets").model)
    assert_equals_a_rebuild(project)


def test_it_is_verified_only_where_all_its_members_are(built, project):
    project.configure(**SETTINGS | {"models": {name: {"out_of_sample": True} for name in MEMBERS if name != "right"}})
    rows = project.run().query("from calibrated where model = 'all' and won is not null")
    has_right = rows.race_id.isin(built.predictions.race_id[built.predictions.model == "right"])
    assert rows.is_verified.tolist() == (~has_right).tolist()
    assert project.query("from verdicts where model = 'all'").verdict[0] == "unverified"
    assert card(project).stake.max() == 0
    weights = project.query(
        "select market_parameters ->> '$.member_weights[1]' as right_half from fits where model = 'all'"
    )
    assert weights.right_half.astype(float).max() < 0.1


def test_it_starts_again_when_a_member_changes(built, project):
    changed = built.predictions[built.is_card & (built.predictions.model == "left")]
    project.load(predictions=changed.assign(value=changed.value**2.5)).run()
    assert "members changed" in project.query("from models where model = 'all'").change[0]
    assert card(project).p_win.notna().all() and card(project).stake.max() == 0


def test_it_fails_with_a_member_and_goes_with_its_entry(built, project):
    project.configure(**SETTINGS, sources={"predictions": [{"path": "missing.csv", "model": "noise"}]})
    assert run(project.config).failed["all"] == "its member noise failed"
    with pytest.raises(CalibError, match="is an ensemble"):
        drop_model(project.config, "all")
    drop_model(project.configure(**SETTINGS).config, "noise")
    assert "all goes without noise" in project.run(models=("all",)).summary.text
    project.configure(models={}).run(models=("all",))
    assert project.query("from calibrated where model = 'all'").empty and project.query("from ensemble_weights").empty


def test_no_setting_lets_later_races_into_it_and_a_day_without_members_is_blank(tmp_path):
    made, found = world(252, models=["sharp", "overconfident"]), []
    project = Project(tmp_path).load(made.results, made.predictions)
    for calibration in ({}, {"validation": "cross_fit", "method": "softmax_log"}):
        project.configure(ensembles={"all": ["sharp", "overconfident"]}, calibration=calibration).run()
        found.append(project.query("from calibrated where model = 'all' order by race_id, horse_no"))
    pd.testing.assert_frame_equal(*found)
    is_first = found[0].race_date == found[0].race_date.min()
    assert found[0].p_win.isna().tolist() == (found[0].note_codes == "no_member").tolist() == is_first.tolist()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"ensembles": {"all": []}}, "at least 1"),
        ({"ensembles": {"all": ["a", "a"]}}, "once"),
        ({"ensembles": {"all": ["a"], "more": ["all", "b"]}}, "cannot be a member"),
        ({"ensembles": {"all": ["a"]}, "models": {"all": {"out_of_sample": True}}}, "provenance"),
    ],
)
def test_a_config_that_makes_no_sense_is_refused(tmp_path, settings, message):
    with pytest.raises(CalibError, match=message):
        Project(tmp_path, **settings)


def test_a_misspelt_member_and_a_taken_name_are_refused(project):
    with pytest.raises(CalibError, match="Did you mean right"):
        project.configure(**SETTINGS | {"ensembles": {"all": ["left", "rihgt"]}}).run()
    failed = run(project.configure(ensembles={"noise": ["left"], "none": ["xx"]}, models={}).config).failed
    assert "also the name of imported predictions" in failed["noise"] and "none of its members" in failed["none"]


@pytest.mark.slow
def test_the_report_shows_its_weights(project):
    assert "Weight beside the odds" in write_report(project.config).read_text(encoding="utf-8")


def test_it_is_withheld_and_then_rebuilt_on_race_day_when_a_member_has_moved_on_alone(built, project):
    project.configure(**SETTINGS | {"models": {name: {"out_of_sample": True} for name in MEMBERS if name != "right"}})
    assert "all" not in set(project.run(models=("right",)).query("from upcoming_bets").model)
    assert card(project.run(race_day=True)).stake.max() == 0
    assert "`right: {out_of_sample: true}`" in project.query("from verdicts where model = 'all'").explanation[0]


def test_so_is_it_when_a_member_has_gone_alone(project):
    with duckdb.connect(project.config.database) as db:
        db.execute("delete from predictions where model = 'right'")
    on_race_day = card(project.run(models=("right",)).run(race_day=True))
    pd.testing.assert_frame_equal(on_race_day, card(project.run()), atol=1e-8)
