import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

import calib
from benchmarks.diagnosis import draw
from tests.project import Project, world


@pytest.fixture(scope="module")
def shuffled():
    random = np.random.default_rng(0)
    p, won, races = draw(random, 800)
    order = random.permutation(len(p))
    return p[order], won[order], races.to_rows(np.arange(800)).astype(str)[order]


def test_bins_are_closed_on_the_left_and_the_last_holds_one():
    table = calib.reliability([0, 0.3, 0.39, 0.9, 1], [0, 0, 1, 1, 1])
    assert table[["bin", "count", "actual_rate"]].values.tolist() == [[0, 1, 0], [3, 2, 0.5], [9, 2, 1]]


def test_metrics_agree_with_scikit_learn_and_with_the_intervals(shuffled):
    p, won, race = shuffled
    found = calib.metrics(p, won, race)
    expected = brier_score_loss(won, p), log_loss(won, p), roc_auc_score(won, p), 800
    assert (found["brier"], found["log_loss"], found["auc"], found["n_races"]) == pytest.approx(expected)
    table = calib.intervals(p, won, race)
    assert table.value.tolist() == pytest.approx([found[metric] for metric in table.metric])
    assert set(calib.metrics(p, won)) == {"n_rows", "brier", "ece", "log_loss", "auc"}


def test_the_figures_equal_the_published_tables(tmp_path):
    made = world(250)
    made.predictions["value"] = made.predictions.value.round(2)  # Ties, zeros, and values on the edges of bins.
    made.results.loc[made.results.index[made.results.finish_pos == 2][-3:], "finish_pos"] = 1
    project = Project(tmp_path, calibration={"bins": 20})
    project.load(made.results.drop(columns=["win_payout", "place_payout"]), made.predictions).run()
    rows = project.query("from calibrated where won is not null and p_win is not null order by hash(p_win)")
    assert rows.won.sum() >= rows.race_id.nunique() + 3
    for name in ("p_raw", "p_win"):
        own = f"where segment = 'all' and probability = '{name}'"
        published = project.query(f"select * exclude (model, market, probability, segment) from metrics {own}")
        assert calib.metrics(rows[name], rows.won, rows.race_id, bins=20) == pytest.approx(dict(published.iloc[0]))
        for binning in ("uniform", "log_odds"):
            published = project.query(f"from reliability {own} and binning = '{binning}' order by bin")
            pd.testing.assert_frame_equal(
                calib.reliability(rows[name], rows.won, bins=20, binning=binning),
                published.drop(columns=["model", "market", "probability", "binning", "segment"]),
                check_dtype=False,
                rtol=1e-9,
            )


def test_a_race_without_a_winner_leaves_the_winner_log_loss_of_the_others():
    assert calib.metrics([0.5, 0.5, 0.2, 0.8], [1, 0, 0, 0], list("aabb"))["winner_log_loss"] == pytest.approx(
        np.log(2)
    )
    assert calib.metrics([0.2, 0.8], [0, 0], list("bb"))["winner_log_loss"] is None


def test_a_fault_and_its_repair_are_seen(shuffled):
    p, won, race = shuffled
    assert calib.diagnose(p / 2, won, race)["pattern"] == "too low"
    change = calib.intervals(p / 2, won, race, after=p).set_index(["probability", "metric"]).loc["p_win - p_raw"]
    assert change.ci_high["log_loss"] < 0


def test_the_plot_draws_the_table(shuffled, tmp_path):
    p, won, _ = shuffled
    axes = calib.plot_reliability(p / 2, won, after=p, log_scale=True)
    table = calib.reliability(p, won, binning="log_odds").query("count >= 20 and actual_rate > 0")
    drawn = next(line for line in axes.lines if line.get_label() == "After calibration").get_xdata()
    assert drawn == pytest.approx(table.mean_pred.to_numpy())
    axes.figure.savefig(tmp_path / "plot.png")
    assert imread(tmp_path / "plot.png").std() > 0


@pytest.mark.parametrize(
    ("p", "y", "message"),
    [
        ([], [], "one value"),
        ([0.1], [0, 1], "one value"),
        ([np.nan], [1], "lie in"),
        ([20.5], [1], "lie in"),
        ([0.1], [2], "0 and 1"),
    ],
)
def test_bad_arrays_are_refused(p, y, message):
    with pytest.raises(ValueError, match=message):
        calib.metrics(p, y)
