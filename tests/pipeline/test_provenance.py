"""Only a prediction that is known to be from before the post can earn a weight or a stake."""

from datetime import timedelta

import lightgbm
import numpy as np
import pandas as pd
import pytest
import yaml

from calib.flows.tasks import compare
from tests.project import PAST, Project, world

pytestmark = pytest.mark.slow

KEY = ["race_id", "horse_no"]


@pytest.fixture(scope="module")
def history():
    return world(900, models=["sharp"], edge=0.7)


@pytest.fixture(scope="module")
def races(tmp_path_factory, history):
    """No predictions yet, and nobody vouched for."""
    return Project(tmp_path_factory.mktemp("races"), models={}).load(history.results, odds=history.odds)


def stamped(history, **after_post):
    rows = history.predictions.merge(history.results[[*KEY, "post_time"]])
    return rows.assign(predicted_at=rows.post_time + timedelta(**after_post)).drop(columns="post_time")


def test_an_edge_counts_only_if_stamped_before_the_post_or_vouched_for(races, history, tmp_path):
    models = {
        "unstamped": history.predictions,
        "late": stamped(history, hours=6),
        "a second late": stamped(history, seconds=1),
        "in time": stamped(history, seconds=-1),
        "vouched": history.predictions,
        "retired": history.predictions,
    }
    settings = {"vouched": {"out_of_sample": True}, "retired": {"trained_until": "2000-01-01"}}
    project = races.copy_to(tmp_path, models=settings)
    project.load(predictions=pd.concat(rows.assign(model=name) for name, rows in models.items())).run()
    rows = dict(list(project.query("from calibrated where ev > 0 order by race_id, horse_no").groupby("model")))
    verdicts = project.query("from verdicts").set_index("model")
    trusted = rows["vouched"]
    for name in ("in time", "retired"):
        assert rows[name].stake.tolist() == pytest.approx(trusted.stake.tolist()) and trusted.stake.sum() > 0
    for name in ("unstamped", "late", "a second late"):
        own = rows[name]
        assert own.p_win.tolist() == pytest.approx(trusted.p_win.tolist())
        assert own.ev.notna().all() and own.ev.max() < 1 and own.stake.sum() == own.stake_place.sum() == 0
        assert own.note_codes[own.won.notna()].str.contains("unverified").all()
        assert (verdicts.verdict[name], verdicts.gain[name]) == ("unverified", pytest.approx(verdicts.gain["vouched"]))

    line = verdicts.explanation["late"].split("`")[1]
    assert line in project.summary.text
    project.configure(models=settings | yaml.safe_load(line)).run()
    assert project.query("from verdicts where model = 'late'").allows_stake[0]


def test_predictions_held_before_the_post_count_and_outlive_a_later_export(races, history, tmp_path, set_clock):
    posts = history.results.post_time.drop_duplicates().sort_values()
    set_clock(since := posts.iloc[100] + timedelta(seconds=1))
    project = races.copy_to(tmp_path, models={}).load(predictions=history.predictions)
    set_clock(PAST)
    project.load(predictions=history.predictions.assign(value=history.predictions.value / 2)).run()
    rows = project.query("from calibrated join races using (race_id)").merge(history.predictions, on=KEY)
    was_held = (rows.post_time > since) & (rows.post_time < PAST)
    assert rows.is_verified.tolist() == (rows.post_time > since).tolist()
    assert rows.p_raw.tolist() == rows.value.where(was_held, rows.value / 2).tolist()
    assert rows.stake.sum() > 0


def test_a_later_export_cannot_replace_a_held_value_by_keeping_its_stamp(races, history, tmp_path, set_clock):
    rows = stamped(history, hours=-9).head(5)
    set_clock(rows.predicted_at[0])
    project = races.copy_to(tmp_path).load(predictions=rows)
    set_clock(PAST)
    assert (
        project.load(predictions=rows.assign(value=0.9)).query("from predictions").value.tolist() == rows.value.tolist()
    )


def test_the_same_values_again_keep_the_time_when_they_first_came(races, history, tmp_path, set_clock):
    set_clock(first := PAST - timedelta(days=999))
    project = races.copy_to(tmp_path).load(predictions=history.predictions)
    set_clock(PAST)
    assert project.load(predictions=history.predictions).query("from predictions").received_at.unique().tolist() == [
        first
    ]


def test_with_no_post_time_only_an_earlier_day_is_before_the_race(history, tmp_path):
    results = history.results[history.results.race_id.isin(history.results.race_id.unique()[:20])]
    rows = history.predictions.merge(results[[*KEY, "race_date"]])
    made = [
        rows.assign(model=name, predicted_at=pd.to_datetime(rows.race_date) + timedelta(hours=hours))
        for name, hours in {"eve": -1, "same day": 1}.items()
    ]
    project = Project(tmp_path).load(results.drop(columns="post_time"), pd.concat(made).drop(columns="race_date")).run()
    assert project.query("select distinct model, is_verified from calibrated order by 1").values.tolist() == [
        ["eve", True],
        ["same day", False],
    ]


def test_lightgbm_on_its_own_training_races_gets_no_stake(races, history, tmp_path):
    rows = history.results.merge(history.odds.drop_duplicates(KEY), on=KEY, suffixes=("_final", ""))
    features = np.column_stack([rows.win_odds, np.random.default_rng(0).normal(size=(len(rows), 3))])
    settled = (rows.status == "finished").to_numpy()
    training = lightgbm.Dataset(features[settled], (rows.finish_pos[settled] == 1).astype(int))
    trees = lightgbm.train({"objective": "binary", "verbose": -1, "num_leaves": 8, "num_threads": 1}, training, 60)
    project = (
        races.copy_to(tmp_path).load(predictions=rows[KEY].assign(model="lgbm", value=trees.predict(features))).run()
    )
    assert project.query("from verdicts").verdict.tolist() == ["unverified"]
    scored = project.query("from calibrated")
    assert scored.ev.max() < 1 and scored.stake.sum() == 0


def test_knowing_the_final_odds_adds_nothing_to_them(history, tmp_path):
    finals = history.results.dropna(subset="win_odds")
    overnight = history.odds.sort_values("observed_at").drop_duplicates(KEY)
    project = Project(tmp_path).load(
        history.results, finals[KEY].assign(model="sharp", value=0.8 / finals.win_odds), overnight
    )
    verdict = project.run().query("from verdicts").iloc[0]
    assert (verdict.verdict, verdict.odds_basis, verdict.gain) == ("no edge", "pre_race", pytest.approx(0, abs=0.002))


def test_compare_names_the_model_that_adds_most_to_the_odds_and_not_a_leak(races, history, tmp_path):
    rows = history.results.dropna(subset="win_odds")
    secret = np.log(rows.true_p * rows.win_odds)
    models = {
        "v1": np.exp(secret) / 50,  # Poor by itself, but it knows what the odds do not.
        "v2": 0.8 / rows.win_odds,
        "leaky": rows.true_p * np.where(rows.finish_pos == 1, 1, 0.97),
    }
    project = races.copy_to(tmp_path, models={name: {"out_of_sample": True} for name in ("v1", "v2")})
    project.load(
        predictions=pd.concat(rows[KEY].assign(model=name, value=p.clip(upper=0.99)) for name, p in models.items())
    )
    assert str(compare(project.run().config)).startswith("For betting, v1 leads")
    pair = project.query("from model_comparison where model = 'v1' and other_model = 'v2'").iloc[0]
    gains = project.query("pivot race_gains on model in ('v1', 'v2') using first(claimed_gain) group by race_id")
    lead = gains.v1 - gains.v2
    assert [pair.gain, pair.gain_difference_low] == pytest.approx([gains.v1.mean(), lead.mean() - 1.96 * lead.sem()])
    assert pair.gain_difference_low > 0 and pair.difference_low > 0
