"""Leaks, drift and planted edges, where the truth is known."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn.metrics import log_loss

from tests.project import Project, world

pytestmark = pytest.mark.slow


def loss(rows, column):
    return log_loss(rows.won.astype(int), rows[column])


@pytest.mark.parametrize("is_declared", [False, True])
def test_a_leaked_stretch_does_not_spoil_later_races(tmp_path, is_declared):
    history = world(1500)
    joined = history.predictions.merge(history.results, on=["race_id", "horse_no"])
    until = sorted(joined.race_date.unique())[20]
    memorised = (joined.race_date <= until) & joined.finish_pos.eq(1).fillna(False)
    history.predictions["value"] = expit(logit(joined.value) + 3 * memorised.astype(float)).to_numpy()
    settings = {"models": {"overconfident": {"trained_until": until}}} if is_declared else {}
    project = Project(tmp_path, **settings).load(history.results, history.predictions).run()

    assert project.query(f"from calibrated where race_date <= '{until}'")[["p_win", "ev"]].isna().all(axis=None)
    assert f"{joined.race_date.min()} to {until}" in project.summary.text and "trained_until" in project.summary.text
    later = project.query("from calibrated where p_win is not null and won is not null")
    assert later.race_id.nunique() > 450 and loss(later, "p_win") < loss(later, "p_raw") - 0.004


@pytest.mark.parametrize("n_before", [300, 2000])
def test_a_retrained_model_is_noticed_and_recalibrated(tmp_path, n_before):
    history = world(n_before + 700, models=["overconfident", "underconfident"])
    over, under = (
        history.predictions[history.predictions.model == name] for name in ("overconfident", "underconfident")
    )
    switch = history.results.race_date[history.results.race_id == history.results.race_id.unique()[n_before]].iloc[0]
    is_before = (over.race_id < f"{switch:%Y%m%d}").to_numpy()
    spliced = pd.concat([over[is_before], under[~is_before]]).assign(model="spliced")
    project = Project(tmp_path).load(history.results, pd.concat([history.predictions, spliced])).run()

    assert project.query("select model, changed_on::text from models where change is not null").values.tolist() == [
        ["spliced", str(switch)]
    ]
    after = project.query(f"from calibrated where race_date >= date '{switch}' + 14 and won is not null")
    assert (
        loss(after[after.model == "spliced"], "p_win") < loss(after[after.model == "underconfident"], "p_win") + 0.001
    )
    assert project.query(f"from calibrated where model = 'spliced' and race_date = '{switch}'").p_win.isna().all()


@pytest.mark.parametrize(("hidden", "sign"), [([], "follow the odds"), (["win_odds"], "results stopped matching")])
def test_a_model_that_looks_the_same_but_has_stopped_working_is_noticed(tmp_path, hidden, sign):
    history = world(1700)
    predictions = history.predictions
    is_broken = predictions.race_id >= predictions.race_id.unique()[1100]
    shuffle = np.random.default_rng(0).permutation
    predictions.loc[is_broken, "value"] = predictions[is_broken].groupby("race_id").value.transform(shuffle)
    project = Project(tmp_path).load(history.results.drop(columns=hidden), predictions).run()
    assert sign in project.summary.text
    card = project.query("from calibrated where won is null").groupby("race_id").p_win
    assert (card.max() / card.min()).max() < 3


@pytest.mark.parametrize("power", [4, 0.2])
def test_a_changed_model_is_not_staked_even_on_a_short_card(tmp_path, power):
    history = world(1200, models=["sharp"])
    card = history.results[history.results.status == "entered"].race_id.unique()
    predictions = history.predictions[~history.predictions.race_id.isin(card[12:])].copy()
    changed = predictions.value[predictions.race_id.isin(card)] ** power
    predictions.loc[changed.index, "value"] = changed / changed.groupby(predictions.race_id).transform("sum")
    project = Project(tmp_path).load(history.results, predictions, history.odds).run()
    upcoming = project.query("from calibrated where won is null")
    assert not (upcoming.stake > 0).any() and upcoming.note.str.contains("changed").all()


def test_beating_early_prices_is_no_leak(tmp_path):
    history = world(700, models=["sharp"], edge=0.9)
    early = history.odds.loc[history.odds.groupby(["race_id", "horse_no"]).observed_at.idxmin()]
    project = Project(tmp_path).load(history.results.drop(columns="win_odds"), history.predictions, early).run()
    assert "too good" not in project.summary.text


def test_a_very_flat_model_is_not_taken_for_a_changing_one(tmp_path):
    history = world(3000)
    flat = history.predictions.value**0.1
    history.predictions["value"] = flat / flat.groupby(history.predictions.race_id).transform("sum")
    project = Project(tmp_path).load(history.results, history.predictions).run()
    assert project.query("from models").change.isna().all()


def test_what_a_short_history_teaches_of_an_edge_is_not_counted_twice(tmp_path):
    history = world(900, edge=0.7)
    truth = history.results.dropna(subset="win_odds").eval("true_ev = true_p * win_odds")
    value_only = truth[["race_id", "horse_no"]].assign(model="sharp", value=truth.true_ev / 50)
    bets = Project(tmp_path).load(history.results, value_only, history.odds).run().query("from calibrated where ev > 1")
    assert bets.ev.mean() == pytest.approx(bets.merge(truth, on=["race_id", "horse_no"]).true_ev.mean(), abs=0.1)
