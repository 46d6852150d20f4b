import runpy
import sys

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

from examples import walk_forward_lightgbm
from tests.project import Project, world

pytestmark = pytest.mark.slow


def test_the_lightgbm_history_is_out_of_sample_and_calibrates(tmp_path, monkeypatch):
    results = world(2500).results
    starters = results.dropna(subset="true_p")
    features = starters[["race_id", "race_date", "horse_no"]].assign(
        won=(starters.finish_pos == 1).astype(float), rating=np.log(starters.true_p)
    )
    features.to_parquet(tmp_path / "features.parquet")
    is_last_year = pd.to_datetime(features.race_date).dt.year == 2024
    monkeypatch.setattr(sys, "argv", ["", str(tmp_path / "features.parquet"), str(tmp_path / "history.parquet")])
    with threadpool_limits(1):
        runpy.run_path(walk_forward_lightgbm.__file__, run_name="__main__")
        blind = walk_forward_lightgbm.walk_forward(features.assign(won=features.won.mask(is_last_year)))
    history = pd.read_parquet(tmp_path / "history.parquet")
    assert len(history) == is_last_year.sum()
    assert history.value.tolist() == blind.value.tolist()
    project = Project(tmp_path).load(results, history.assign(model="lgbm")).run()
    assert project.query("select auc from metrics where probability = 'p_win' and segment = 'all'").auc[0] > 0.75
