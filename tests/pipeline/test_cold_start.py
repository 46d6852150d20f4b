"""The odds as teacher: a model is calibrated from its first card, and across a change."""

from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from tests.project import Project, assert_equals_a_rebuild, world

KEY = ["race_id", "horse_no"]


@pytest.fixture(scope="module")
def history():
    return world(108, models=["overconfident"], edge=0.1)


def divergence(rows, p):
    """A race, from the truth given what the model knows: it says that to the power 1.45 / 0.92."""
    best = rows.p_raw ** (0.92 / 1.45)
    best /= best.groupby(rows.race_id).transform("sum")
    return (best * np.log(best / p)).sum() / rows.race_id.nunique()


def test_a_first_card_is_calibrated_by_its_own_prices(tmp_path, history):
    card = history.results[history.results.status == "entered"]
    predictions, odds = (rows.merge(card[KEY]) for rows in (history.predictions, history.odds))
    project = Project(tmp_path).load(card, predictions, odds).run()
    rows, (fit,) = project.query("from calibrated"), project.query("from fits").itertuples()
    assert divergence(rows, rows.p_win) < 0.005 and divergence(rows, rows.p_raw) > 0.08
    assert (fit.learned_from, fit.n_races, fit.n_priced_races) == ("card odds", 0, 36) and pd.isna(fit.train_to)
    assert rows.ev.isna().all() and set(rows.note_codes) == {"short_odds_history fitted_to_odds"}
    assert project.query("from models").races_needed[0] == 0


def test_final_odds_teach_from_the_second_day(tmp_path, history):
    project = Project(tmp_path).load(history.results, history.predictions).run()
    rows, fits = project.query("from calibrated"), project.query("from fits order by applies_from")
    is_first = rows.race_date == rows.race_date.min()
    assert rows.p_win.isna().tolist() == is_first.tolist() and divergence(rows[~is_first], rows.p_win) < 0.005
    assert set(fits.learned_from) == {"results, earlier odds"} and fits.n_priced_races.tolist() == [36, 72, 108]
    assert (fits.train_to < fits.applies_from).all()


@pytest.mark.parametrize(("method", "has_odds"), [("auto", False), ("platt", True)])
def test_a_model_without_odds_and_a_textbook_method_wait_for_results(tmp_path, history, method, has_odds):
    project = Project(tmp_path, calibration={"method": method})
    if has_odds:
        project.load(history.results, history.predictions, history.odds)
    else:
        project.load(history.results.drop(columns="win_odds"), history.predictions)
    assert set(project.run().query("from calibrated").note_codes) == {"short_history"}
    assert project.query("from fits").empty and project.query("from models").races_needed[0] == 92


def test_prices_from_after_the_first_race_do_not_move_it(tmp_path, history):
    rows = history.odds.merge(history.results[[*KEY, "race_date", "post_time"]])
    first_post = rows.groupby("race_date").post_time.transform("min")
    is_late = (rows.observed_at > first_post - timedelta(minutes=5)) & (rows.race_date == rows.race_date.min())
    project = Project(tmp_path).load(history.results, history.predictions, history.odds[~is_late.to_numpy()]).run()
    query = f"select p_win from calibrated where race_date = '{rows.race_date.min()}' order by race_id, horse_no"
    before = project.query(query)
    assert_equals_a_rebuild(project.load(odds=history.odds[is_late.to_numpy()]))
    assert is_late.sum() > 400 and before.p_win.notna().all()
    pd.testing.assert_frame_equal(project.query(query), before)


def test_a_change_leaves_no_blank_day(tmp_path):
    made = world(432, models=["overconfident", "underconfident"], edge=0.1)
    rows = made.predictions.merge(made.results[[*KEY, "race_date"]])
    day = sorted(rows.race_date.unique())[8]
    is_new, is_sharp = rows.race_date >= day, rows.model == "overconfident"
    spliced = rows[is_new == is_sharp].assign(model="spliced")
    # This one keeps its level and its spread, and only the odds show that it now sees what they do.
    market = -np.log(rows.merge(made.results, how="left", on=KEY).win_odds.fillna(10))
    own, race = np.log(rows.value), [rows.model, rows.race_id]
    copy = np.exp(market / market.groupby(race).transform("std") * own.groupby(race).transform("std"))
    informed = rows.assign(model="informed", value=rows.value.mask(is_new, copy / copy.groupby(race).transform("sum")))
    informed = informed[is_sharp & informed.value.notna()]
    noise = np.exp(1.5 * np.random.default_rng(0).normal(size=len(informed)))
    blurred = (informed.value**0.4 * noise).where(informed.race_date < day, informed.value)
    informed = informed.assign(value=blurred / blurred.groupby(informed.race_id).transform("sum"))
    project = Project(tmp_path).load(made.results, pd.concat([spliced, informed]).drop(columns="race_date"), made.odds)
    models = project.run().query("from models").set_index("model")
    assert models.changed_on.dt.date.tolist() == [day, day]
    assert "spread" in models.change["spliced"] and "follow the odds" in models.change["informed"]
    rows = project.query(f"from calibrated where model = 'spliced' and race_date >= '{day}'")
    assert rows.ev.notna().all() and divergence(rows, rows.p_win) < 0.005
    assert project.query("from calibrated where model = 'informed'").p_win.notna().all()
