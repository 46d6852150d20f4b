"""Models as people really export them: in part, reversed, or changed along the way."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

from tests.project import Project, world

pytestmark = pytest.mark.slow

KEY = ["race_id", "horse_no"]


@pytest.fixture(scope="module")
def history():
    return world(1500, models=["overconfident", "underconfident"], edge=0.8)


@pytest.fixture(scope="module", params=["odds", "no odds"])
def project(request, tmp_path_factory, history):
    truth = history.results.dropna(subset="true_p")
    whole = truth[KEY].assign(kind="win", value=truth.true_p)
    rank = whole.groupby("race_id").value.rank(ascending=False)
    skips_outsiders = whole[(truth.true_p * truth.win_odds.fillna(9)).groupby(truth.race_id).rank() > 2]
    exports = {
        "best pick": whole[rank == 1],
        "above 0.15": whole[whole.value > 0.15],
        "two skipped": skips_outsiders.assign(
            value=lambda rows: rows.value / rows.groupby("race_id").value.transform("sum")
        ),
        "best pick, reversed": whole[rank == 1].assign(value=lambda rows: 1 - rows.value),
        "ranks": whole.assign(kind="score", value=rank),
        "one less p": whole.assign(value=1 - whole.value),
    }
    project = Project(tmp_path_factory.mktemp("exports"), models={"best pick": {"out_of_sample": True}})
    project.has_odds = request.param == "odds"
    results = history.results if project.has_odds else history.results.drop(columns="win_odds")
    return project.load(results, pd.concat(rows.assign(model=name) for name, rows in exports.items())).run()


def settled(project, model):
    return project.query(f"from calibrated where model = '{model}' and p_win > 0 and won is not null")


@pytest.mark.parametrize("model", ["best pick", "above 0.15"])
def test_calibrated_picks_stay_as_good_as_they_came(project, model):
    rows = settled(project, model)
    assert rows.race_id.nunique() > 1200
    assert rows.p_win.mean() == pytest.approx(rows.p_raw.mean(), abs=0.025)
    assert log_loss(rows.won.astype(int), rows.p_win) < log_loss(rows.won.astype(int), rows.p_raw) + 0.008
    if project.has_odds:
        assert rows.p_win.mean() > rows.p_market.mean() + 0.03


def test_a_single_pick_can_add_to_the_odds(project):
    assert project.query("from verdicts where model = 'best pick'").adds_to_odds[0] == project.has_odds


def test_the_total_of_the_predicted_horses_is_calibrated(project):
    races = settled(project, "two skipped").groupby("race_id")[["p_win", "won"]].sum()
    assert races.p_win.max() < 1 and races.p_win.mean() == pytest.approx(races.won.mean(), abs=0.015)


@pytest.mark.parametrize("model", ["ranks", "one less p"])
def test_a_reversed_model_gets_no_p_win_and_is_told_the_setting(project, model):
    assert project.query(f"from calibrated where model = '{model}'").p_win.isna().all()
    assert project.query(f"from diagnoses where model = '{model}'").pattern[0] == "reversed"
    assert f"{model} is reversed" in project.summary.text and "lower_is_better" in project.summary.text


def test_single_picks_are_found_to_be_reversed_across_races(project):
    assert project.query("from diagnoses where pattern = 'reversed' order by model").model.tolist() == [
        "best pick, reversed",
        "one less p",
        "ranks",
    ]


@pytest.mark.parametrize("validation", ["walk_forward", "cross_fit"])
def test_a_single_picks_probability_and_ev_come_true(tmp_path, validation):
    history = world(1500, models=["sharp"], edge=0.7, seed=1)
    picks = history.predictions.sort_values("value").drop_duplicates("race_id", keep="last")
    project = Project(tmp_path, calibration={"validation": validation}).load(history.results, picks, history.odds).run()
    rows = project.query("select race_id, horse_no, p_win, ev from calibrated where p_win > 0 order by race_date")
    rows = rows.merge(history.results).dropna(subset="win_odds").eval("error = ev - true_p * win_odds")
    assert rows.p_win[:200].mean() == pytest.approx(rows.true_p[:200].mean(), abs=0.06)
    assert (rows.ev > 1).sum() > 100 and -0.2 < rows.error[rows.ev > 1].mean() < 0.07


def test_no_shape_is_taken_for_a_change_of_model(project):
    assert project.query("from state_periods").change.isna().all()


def test_one_reversed_card_is_caught_by_its_odds_before_any_result(tmp_path):
    history = world(400)
    scores = history.predictions.assign(kind="score", value=np.log(history.predictions.value))
    card = history.results.race_id[history.results.status == "entered"]
    scores.loc[scores.race_id.isin(card), "value"] *= -1
    rows = Project(tmp_path).load(history.results, scores, history.odds).run().query("from calibrated")
    assert (rows.note_codes == "reversed").tolist() == rows.race_id.isin(card).tolist()


def test_the_diagnosis_and_the_verdict_are_of_the_present_version(tmp_path):
    history = world(2200, models=["sharp", "underconfident"], edge=0.7)
    change = sorted(history.results.race_date.unique())[36]
    rows = history.predictions
    spliced = rows[(rows.model == "sharp") == (rows.race_id < f"{change:%Y%m%d}")].assign(model="sharp")
    project = Project(tmp_path).load(history.results, spliced, history.odds).run()
    verdict, diagnosis = (project.query(f"from {table}").iloc[0] for table in ("verdicts", "diagnoses"))
    later = project.query(f"from calibrated where race_date >= '{change}' and ev > 0 and won is not null")
    assert (verdict.verdict, verdict.since.date(), diagnosis.pattern) == ("no edge", change, "underconfident")
    assert verdict.n_races == diagnosis.n_races == later.race_id.nunique()
    assert project.query("select max(race_date) as day from calibrated where stake > 0").day[0].date() < change
