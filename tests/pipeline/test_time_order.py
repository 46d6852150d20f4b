"""What each row may know, and the textbook methods against scikit-learn."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression

from calib import Calibrator
from tests.project import Project, world

PREDICTED = "race_date, p_win, p_blend, ev, ev_low, ev_high, ev_live, stake, p_place, ev_place, stake_place, verdict"


def built(folder, history, **settings):
    return Project(folder, **settings).load(history.results, history.predictions, history.odds).run()


def test_a_day_depends_on_neither_its_own_results_and_final_odds_nor_later_ones(tmp_path):
    history, other = world(900, models=["sharp"]), world(900, models=["sharp"])
    day = sorted(history.results.race_date.unique())[-6]
    later = other.results[(other.results.race_date >= day) & (other.results.status == "finished")]
    outcome = ["finish_pos", "win_odds", "win_payout", "place_payout"]
    for column in outcome:
        other.results.loc[later.index, column] = later.groupby("race_id")[column].transform(lambda x: np.roll(x, 1))

    first, second = (
        built(tmp_path / name, each).query(f"select {PREDICTED} from calibrated order by race_id, horse_no")
        for name, each in (("a", history), ("b", other))
    )
    known = first.race_date.dt.date <= day
    pd.testing.assert_frame_equal(first[known], second[known])
    assert first.ev[first.race_date.dt.date == day].notna().all()
    assert not np.allclose(first.ev[~known], second.ev[~known])


def test_ev_starts_on_the_day_after_200_races_and_fits_last_two_weeks(tmp_path):
    project = built(tmp_path, world(2600))
    days = project.query(
        "select count(distinct race_id) as races, count(p_win) > 0 as has_p, count(ev) > 0 as has_ev "
        "from calibrated group by race_date order by race_date"
    )
    assert days.has_p.all() and days.has_ev.tolist() == (days.races.cumsum() - days.races >= 200).tolist()
    assert (
        project.query("select max(race_date - applies_from) as age from calibrated join fits using (fit_id)").age[0]
        < 14
    )


def test_a_fit_says_why_it_was_chosen_and_reproduces_its_rows(tmp_path):
    project = built(tmp_path, world())
    fit = project.query("from fits order by applies_from").iloc[-1]
    scores = json.loads(fit.candidate_scores)
    assert fit.method == min(scores, key=scores.get) and "normalize" in scores and "lowest" in fit.reason
    rows = project.query(f"from calibrated where fit_id = '{fit.fit_id}'")
    loaded = Calibrator.from_parameters(fit.method, json.loads(fit.parameters))
    assert loaded.predict(rows.p_raw, rows.race_id) == pytest.approx(rows.p_win.to_numpy())


def test_summed_evidence_is_as_good_as_an_exact_fit(tmp_path):
    history, settings = world(1500), {"method": "softmax_spline", "window_years": 0.3}
    project = Project(tmp_path, calibration=settings)
    project.load(history.results.drop(columns="win_odds"), history.predictions).run()
    fit = project.query("from fits order by applies_from").iloc[-1]
    table = project.query("from calibrated")
    train, served = table[table.race_date.between(fit.train_from, fit.train_to)], table[table.fit_id == fit.fit_id]
    exact = Calibrator("softmax_spline").fit(train.p_raw, train.won, train.race_id)
    assert train.race_id.nunique() == fit.n_races < 1300
    assert served.p_win.to_numpy() == pytest.approx(exact.predict(served.p_raw, served.race_id), abs=0.002)


@pytest.mark.parametrize("validation", ["walk_forward", "cross_fit"])
@pytest.mark.parametrize("method", ["platt", "isotonic"])
def test_textbook_methods_match_scikit_learn(tmp_path, method, validation):
    settings = {"method": method, "normalize": False, "validation": validation, "window_years": 0.1}
    project = built(tmp_path, world(), calibration=settings)
    table, fits = project.query("from calibrated"), project.query("from fits")
    assert len(fits) >= 5
    for fit in fits.itertuples():
        is_served = table.fit_id == fit.fit_id
        train = table[table.race_date.between(fit.train_from, fit.train_to) & ~is_served]
        won, p = train.won.astype(int), table.p_raw[is_served]
        if method == "platt":
            x, new = (logit(np.clip(values.to_numpy(), 1e-6, 1 - 1e-6))[:, None] for values in (train.p_raw, p))
            expected = LogisticRegression(C=np.inf, tol=1e-10).fit(x, won).predict_proba(new)[:, 1]
        else:
            expected = IsotonicRegression(out_of_bounds="clip").fit(train.p_raw, won).predict(p)
        assert table.p_win[is_served].to_numpy() == pytest.approx(expected, abs=1e-5)


def test_cross_fitting_keeps_races_whole_in_time_order_and_marks_its_rows(tmp_path):
    project = built(tmp_path, world(), calibration={"validation": "cross_fit"})
    races = project.query(
        "select list(distinct fit_id) as fit_ids, bool_and(saw_later_races) as is_marked, count(won) > 0 as is_settled "
        "from calibrated join races using (race_id) group by post_time, race_id order by post_time, race_id"
    )
    assert races.is_marked.tolist() == races.is_settled.tolist()
    expected = [[f"overconfident/fold-{fold}"] for fold in range(1, 6) for _ in range(100)]
    assert races.fit_ids[races.is_settled].map(list).tolist() == expected


def test_races_the_model_was_trained_on_neither_fit_nor_judge(tmp_path):
    history = world(700)
    until = sorted(history.results.race_date.unique())[7]
    project = built(tmp_path, history, models={"overconfident": {"trained_until": until}})
    assert project.query("from fits").train_from.min().date() > until
    trained_on = project.query(f"from calibrated where race_date <= '{until}'")
    assert trained_on.p_win.isna().all() and trained_on.note.str.contains("trained_until").all()
    judged = project.query("select count(*) as n from calibrated where p_win is not null and won is not null").n[0]
    assert set(project.query("from metrics where segment = 'all'").n_rows) == {judged}


def test_an_as_of_run_knows_nothing_from_that_day_on(tmp_path):
    project = built(tmp_path, world())
    query = f"select {PREDICTED}, won from calibrated order by race_id, horse_no"
    whole = project.query(query)
    day = sorted(whole.race_date.unique())[-4]
    earlier = project.run(as_of=day.date()).query(query)
    pd.testing.assert_frame_equal(earlier.drop(columns="won"), whole[whole.race_date <= day].drop(columns="won"))
    assert earlier.won.isna().tolist() == (earlier.race_date == day).tolist()
    pd.testing.assert_frame_equal(project.run().query(query), whole)
