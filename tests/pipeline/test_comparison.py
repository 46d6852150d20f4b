from datetime import timedelta

import numpy as np
import pytest
from sklearn.metrics import log_loss

from calib.errors import CalibError
from calib.flows.tasks import compare
from calib.numerics.evaluation.method_comparison import walk_all
from calib.pipeline.staging import Staging
from calib.warehouse.publication import writing
from tests.project import Project, world


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    made = world(800, models=("overconfident", "sharp"))
    days = sorted(made.results.race_date.unique())
    project = Project(tmp_path_factory.mktemp("comparing"), models={"sharp": {"trained_until": days[5]}})
    project.load(made.results, made.predictions).run()
    project.text, project.first_day = str(compare(project.config)), days[0]
    return project


def test_methods_share_their_races_and_the_one_in_use_is_marked(project):
    table = project.query("from method_comparison where model = 'overconfident'")
    assert {"raw", "platt", "isotonic", "normalize", "softmax_spline"} <= set(table.method)
    assert table.n_races.nunique() == 1
    assert list(table.method[table.in_use]) == list(project.query("from models where model = 'overconfident'").method)
    raw = table[table.method == "raw"].iloc[0]
    rows = project.query("from calibrated where model = 'overconfident' and ev > 0 and won is not null")
    assert raw.log_loss == pytest.approx(log_loss(rows.won.astype(bool), rows.p_raw))  # Both wait for 200 races.
    assert raw.difference_low > 0
    assert "in use" in project.text


def test_models_meet_only_on_races_that_neither_was_trained_on(project):
    races = project.query("from metrics where probability = 'p_win' and segment = 'all'").set_index("model")
    assert races.n_races["sharp"] < races.n_races["overconfident"]
    pair = project.query("from model_comparison where model = 'sharp'").iloc[0]
    assert pair.n_races == races.n_races["sharp"]
    assert pair.winner_log_loss == pytest.approx(races.winner_log_loss["sharp"])
    assert pair.difference_high < 0


def test_no_method_sees_the_day_that_it_scores(project):
    with writing(project.config.database, wait_seconds=0) as db:
        rows = Staging(db, project.config).starters("overconfident", project.first_day - timedelta(1))["jra"]
    rows = rows[rows.races.total(rows.wins) > 0]
    day = np.unique(rows.day)[12]
    walks = []
    for _ in range(2):
        walks.append(walk_all(rows, "win", window_days=1000, changes=np.array([], dtype=int)))
        rows.wins[rows.day >= day] = np.isin(np.arange(len(rows)), rows.races.starts)[rows.day >= day]
    for way, p in walks[0].items():
        np.testing.assert_array_equal(p[rows.day <= day], walks[1][way][rows.day <= day])
    assert walks[0]["platt", False][-1] != walks[1]["platt", False][-1]


def test_without_a_calibrated_model_it_says_so(tmp_path):
    made = world(100)
    with pytest.raises(CalibError, match="nothing to compare"):
        compare(Project(tmp_path).load(made.results.drop(columns="win_odds"), made.predictions).run().config)
