import numpy as np
import pandas as pd
import pytest

from tests.project import Project, world


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    made = world(1500, models=("overconfident", "underconfident", "distorted"))
    starters = made.results.dropna(subset="true_p")
    p, keys = starters.true_p, starters[["race_id", "horse_no"]]
    weighted, top3 = 12 * p / (1 + 11 * p), 4.5 * p / (1 + 3.5 * p)
    faulty = [
        keys.assign(model="sound", kind="win", value=p),
        keys.assign(model="weighted", kind="win", value=weighted),
        keys.assign(model="top3 as win", kind="win", value=top3),
        keys.assign(model="ranker", kind="score", value=2 * np.log(p)),
        keys.assign(model="new", kind="win", value=p).tail(1500),
    ]
    return (
        Project(tmp_path_factory.mktemp("diagnosing")).load(made.results, pd.concat([made.predictions, *faulty])).run()
    )


def test_each_fault_is_named_with_its_likely_cause(project):
    found = project.query("select model, pattern, coalesce(cause, '') from diagnoses")
    assert {model: tuple(rest) for model, *rest in found.values} == {
        "overconfident": ("overconfident", "overfitting"),
        "underconfident": ("underconfident", "regularisation"),
        "distorted": ("sigmoid distortion", "loss function"),
        "sound": ("well calibrated", ""),
        "weighted": ("too high", "class weights"),
        "top3 as win": ("too high", "top-3 as win"),
        "ranker": ("overconfident", "score scale"),
        "new": ("too few races", ""),
    }
    assert "top3 as win: too high." in project.summary.text
    assert "set kind: top3" in project.summary.text
    race_sum = project.query("select race_sum from diagnoses where model = 'sound'").race_sum[0]
    assert race_sum == pytest.approx(1)
