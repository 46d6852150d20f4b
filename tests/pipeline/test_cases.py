"""Small inputs that broke other systems. Each is a race or two added to one ordinary history."""

from datetime import date, datetime

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

from calib.errors import CalibError
from calib.flows.run import run
from tests.project import Project, world

DAY = date(2024, 6, 26)
POST = datetime(2024, 6, 26, 15, 40)
TEN_ODDS = [3.0, 4.0, 6.0, 8.0, 10.0, 14.0, 20.0, 25.0, 30.0, 40.0]
NAN = np.nan


def race(race_id, values, **columns):
    n = len(values)
    frame = pd.DataFrame({"race_id": race_id, "race_date": DAY, "post_time": POST, "horse_no": range(1, n + 1)})
    settled = {"finish_pos": range(1, n + 1), "status": "finished"}
    return frame.assign(value=values, **settled | columns)


def card(race_id, values, **columns):
    return race(race_id, values, finish_pos=NAN, status="entered", **columns)


def snapshot(race_id, time, odds, **columns):
    observed_at = pd.Timestamp(time if "-" in time else f"{DAY} {time}")
    prices = {"horse_no": range(1, len(odds) + 1), "win_odds": list(map(str, odds))}
    return pd.DataFrame({"race_id": race_id, "observed_at": observed_at} | prices | columns)


FIVE, FIVE_ODDS = [0.1, 0.4, 0.2, 0.2, 0.1], [8.0, 2.0, 4.0, 4.0, 8.0]
RACES = [
    race("too-high", [0.7, 0.5, 0.4]),
    race("one-step", [0.010, 0.030, 0.96]),
    race("extremes", [0, 1, 1e-300, 0.999]),
    race("late-price", FIVE, win_odds=[4.5, 2.5, 4.0, 4.0, 8.0]),
    race("only-late-price", FIVE, win_odds=FIVE_ODDS),
    race("half-a-snapshot", FIVE, win_odds=FIVE_ODDS),
    card("withdrawn", FIVE),
    card("no-bets-yet", FIVE),
    card("last-night", FIVE),
    card("minutes-out", FIVE),
    card("card-odds", FIVE, win_odds=FIVE_ODDS),
    race(
        "faller",
        [0.25] * 4,
        finish_pos=[1, NAN, 2, NAN],
        status=["finished", "scratched", "finished", "did_not_finish"],
    ),
    race("dead-heat", FIVE, finish_pos=[1, 1, 3, 4, 5], win_odds=[4, 8, 2, 4, 8], win_payout=[220, 360, NAN, NAN, NAN]),
    race("paid-another", FIVE, win_odds=FIVE_ODDS, win_payout=[NAN, 200, NAN, NAN, NAN]),
    race("seven", [1 / 7] * 7, win_odds=[5.5] + [5.6] * 6),
    race(
        "eight-less-one",
        [1 / 7] * 8,
        win_odds=[5.5] + [5.6] * 6 + [NAN],
        finish_pos=[*range(1, 8), NAN],
        status=["finished"] * 7 + ["scratched"],
    ),
    race("four", [0.25] * 4, win_odds=3.2),
    race("debutants", [0.125] * 8 + [NAN] * 2, win_odds=TEN_ODDS),
    race("debutants-no-odds", [0.125] * 8 + [NAN] * 2),
    race("runner-missing", [0.5, 0.3, 0.2], win_odds=[2.0, 4.0, 6.0]),
    race("walkover", [1.0]),
    card("scratched-since", [*FIVE, 0.1]).assign(status=["entered"] * 5 + ["scratched"]),
    card("short-card", FIVE[:4]),
]
SNAPSHOTS = [
    snapshot("late-price", "15:25", FIVE_ODDS),
    snapshot("late-price", "15:49", [5.0, 2.5, 4.0, 4.0, 8.0]),
    snapshot("only-late-price", "15:36", [5.0, 2.5, 4.0, 4.0, 8.0]),
    snapshot("half-a-snapshot", "15:00", FIVE_ODDS),
    snapshot("half-a-snapshot", "15:30", [7.0, 2.1, 4.2]),
    snapshot("withdrawn", "15:00", FIVE_ODDS),
    snapshot("withdrawn", "15:30", [7.0, 1.8, 3.5, 3.5, "****"]),
    snapshot("no-bets-yet", "15:30", [7.0, 1.8, 3.5, 3.5, "0000"]),
    snapshot("scratched-since", "15:30", [*FIVE_ODDS, 5.0], place_odds_low=1.5, place_odds_high=2.5),
    snapshot("short-card", "15:30", FIVE_ODDS),
    snapshot("last-night", "2024-06-25 21:40", FIVE_ODDS, place_odds_low=2.5, place_odds_high=1.5),
    snapshot("minutes-out", "15:35", FIVE_ODDS, place_odds_low=1.5, place_odds_high=2.5),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    history, cases = world(1500, models=["sharp"]), pd.concat(RACES)
    predictions = cases.dropna(subset="value")[["race_id", "horse_no", "value"]].assign(model="sharp", kind="win")
    project = Project(tmp_path_factory.mktemp("cases")).load(history.results, history.predictions)
    return project.load(cases.drop(columns="value"), predictions, pd.concat(SNAPSHOTS)).run()


@pytest.fixture(scope="module")
def rows(project):
    table = project.query("from calibrated order by horse_no")
    return lambda race_id: table[table.race_id == race_id].reset_index(drop=True)


def test_a_race_that_sums_too_high_is_scaled_to_one(rows):
    assert rows("too-high").p_raw.tolist() == [0.7, 0.5, 0.4]
    assert rows("too-high").p_win.sum() == pytest.approx(1)


def test_close_long_shots_stay_apart(rows):
    assert rows("one-step").p_win[1] > rows("one-step").p_win[0]


def test_extreme_values_stay_strictly_inside_and_metrics_finite(rows, project):
    assert rows("extremes").p_win.between(0, 1, inclusive="neither").all()
    assert rows("extremes").p_win.rank().tolist() == [1, 4, 2, 3]
    metrics = project.query(
        "select brier, ece, log_loss, winner_log_loss, auc from metrics where probability in ('p_raw', 'p_win')"
    )
    assert np.isfinite(metrics.to_numpy()).all()


def test_the_price_is_the_last_one_before_the_cut_off(rows):
    first = rows("late-price").iloc[0]
    assert (first.win_odds, first.odds_basis, first.odds_observed_at) == (
        8.0,
        "pre_race",
        datetime(2024, 6, 26, 15, 25),
    )
    assert first.win_return == 4.5
    assert first.ev_model == pytest.approx(first.p_win * 8)


def test_without_an_early_snapshot_final_odds_are_marked_as_such(rows):
    assert rows("only-late-price").win_odds.tolist() == FIVE_ODDS
    assert set(rows("only-late-price").odds_basis) == {"final"}


def test_snapshots_are_never_mixed(rows):
    assert rows("half-a-snapshot").win_odds.tolist() == FIVE_ODDS
    assert set(rows("half-a-snapshot").odds_observed_at) == {datetime(2024, 6, 26, 15)}


def test_a_withdrawn_horse_leaves_the_race_but_one_without_bets_stays(rows):
    assert rows("withdrawn").horse_no.tolist() == [1, 2, 3, 4]
    assert rows("withdrawn")[["p_win", "p_blend"]].sum().tolist() == pytest.approx([1, 1])
    assert len(rows("no-bets-yet")) == 5
    assert rows("no-bets-yet").ev.isna().all() and "no odds" in rows("no-bets-yet").note[0]


def test_with_no_price_history_an_older_price_is_shrunk_further_toward_the_pool(rows):
    gaps = [
        np.abs(np.log(rows(name).ev / 0.8)).sum()
        for name in ("only-late-price", "minutes-out", "last-night", "card-odds")
    ]
    assert gaps[0] > gaps[1] > gaps[2] > gaps[3] > 0
    assert "shrunk toward the pool" in rows("last-night").note[0]
    assert set(rows("card-odds").odds_basis) == {"pre_race"}


def test_upcoming_races_have_no_outcome(rows):
    assert rows("minutes-out")[["won", "win_return", "placed"]].isna().all(axis=None)


def test_without_place_history_every_place_bet_returns_what_the_pool_does(rows):
    # Two places, at five prices 0.3 of the way from 1.5 to 2.5 in logs.
    assert rows("minutes-out").ev_place.tolist() == pytest.approx([2 / 5 * 1.5 * (2.5 / 1.5) ** 0.3] * 5)
    assert (rows("minutes-out").stake_place == 0).all() and "short_place_history" in rows("minutes-out").note_codes[0]


def test_place_odds_given_high_end_first_are_the_same_range(rows):
    assert rows("last-night").ev_place.tolist() == pytest.approx(rows("minutes-out").ev_place.tolist())


def test_an_excluded_horse_has_no_row_and_a_faller_loses(rows):
    assert rows("faller").horse_no.tolist() == [1, 3, 4]
    assert rows("faller").p_win.sum() == pytest.approx(1)
    assert rows("faller").won.tolist() == [True, False, False]


def test_bets_are_settled_as_the_track_paid(rows):
    assert rows("dead-heat").won.tolist() == [True, True, False, False, False]
    assert rows("dead-heat").win_return.tolist() == [2.2, 3.6, 0, 0, 0]
    assert rows("paid-another").win_return.tolist() == [0, 2.0, 0, 0, 0]


def test_places_paid_follow_the_declared_field(rows):
    assert rows("seven").p_place.sum() == pytest.approx(2) and not rows("seven").placed[2]
    assert rows("eight-less-one").p_place.sum() == pytest.approx(3) and rows("eight-less-one").placed[2]
    assert rows("four").p_place.isna().all()


def test_skipped_horses_start_with_their_market_share(rows):
    inverse = 1 / np.array(TEN_ODDS)
    assert len(rows("debutants")) == 8
    assert rows("debutants")[["p_win", "p_blend"]].sum().tolist() == pytest.approx(
        [inverse[:8].sum() / inverse.sum()] * 2, abs=0.01
    )
    assert rows("debutants-no-odds").p_win.isna().all() and "skipped" in rows("debutants-no-odds").note[0]


def test_odds_that_would_pay_on_every_horse_give_no_ev(rows):
    assert rows("runner-missing").ev.isna().all() and "whole market" in rows("runner-missing").note[0]


def test_place_odds_from_before_a_scratch_are_not_used(rows):
    scored = rows("scratched-since")
    assert scored.ev.notna().all() and scored.ev_place.isna().all() and "before a scratch" in scored.note[0]


def test_a_card_that_lacks_a_priced_horse_is_not_scaled_to_one(rows):
    assert rows("short-card").p_win.isna().all() and "results lack" in rows("short-card").note[0]


def test_results_that_hold_only_the_first_three_calibrate_nothing(tmp_path):
    history = world(300)
    project = Project(tmp_path).load(history.results[history.results.finish_pos <= 3], history.predictions).run()
    assert project.query("from calibrated").p_win.isna().all() and "results lack" in project.summary.text


def test_a_misspelt_model_in_the_config_stops_the_run(tmp_path):
    history, settings = world(60), {"Overconfidant": {"trained_until": "2024-01-01"}}
    with pytest.raises(CalibError, match="Did you mean overconfident"):
        Project(tmp_path, models=settings).load(history.results, history.predictions).run()


def test_a_walkover_is_not_calibrated(rows):
    assert rows("walkover").p_win.isna().all()


def test_long_shots_are_judged_given_their_odds(tmp_path):
    n = 340
    frame = pd.DataFrame({"race_id": np.repeat([f"r{i}" for i in range(n)], 6), "horse_no": np.tile(range(1, 7), n)})
    number = np.repeat(range(n), 6)
    winner = np.where(number % 8 == 0, 4, 1) + number % 3
    results = frame.assign(
        race_date=pd.Timestamp("2023-01-01") + pd.to_timedelta(number // 10, unit="D"),
        win_odds=np.where(frame.horse_no <= 3, 3.0, 20.0),
        finish_pos=np.where(frame.horse_no == winner, 1, NAN),
    )
    project = Project(tmp_path).load(results, frame.assign(model="flat", value=0.16)).run()
    long_shots = project.query("from calibrated where win_odds = 20 and ev is not null")
    assert long_shots.ev_raw.mean() == pytest.approx(3.2)
    assert long_shots.ev.between(0.7, 0.95).all() and len(long_shots) > 300


def test_mislabelled_and_other_kinds_of_output_become_win_probabilities(tmp_path):
    history = world(700)
    base = history.predictions
    kinds = pd.concat(
        [
            base,
            base.assign(model="weighted", value=expit(logit(base.value) + 2.6)),
            base.assign(model="top3-as-win", value=1 - (1 - base.value) ** 4),
            base.assign(model="top3", kind="top3", value=1 - (1 - base.value) ** 4),
            base.assign(model="score", kind="score", value=np.log(base.value)),
            base.assign(model="shifted", kind="score", value=np.log(base.value) + 100),
        ]
    )
    project = Project(tmp_path).load(history.results, kinds).run()
    table = project.query("from calibrated where p_win is not null order by race_id, horse_no")
    assert table.groupby(["model", "race_id"]).p_win.sum().to_numpy() == pytest.approx(1)
    assert table.ev_model.dropna().to_numpy() == pytest.approx((table.p_win * table.win_odds).dropna().to_numpy())
    loss = project.query("select log_loss from metrics where probability = 'p_win' and segment = 'all'").log_loss
    assert len(loss) == 6 and loss.max() - loss.min() < 0.002
    score, shifted = (table[table.model == name][["p_raw", "p_win"]].to_numpy() for name in ("score", "shifted"))
    assert shifted == pytest.approx(score)


def test_unmatched_predictions_are_counted_and_a_model_that_matches_nothing_fails_alone(tmp_path):
    history = world(60)
    strays = history.predictions.head(7).assign(race_id="elsewhere")
    project = Project(tmp_path).load(
        history.results.drop(columns="win_odds"), pd.concat([history.predictions, strays, strays.assign(model="lost")])
    )
    summary = run(project.config)
    assert list(summary.failed) == ["lost"] and "elsewhere" in summary.failed["lost"]
    assert "overconfident: 7 rows: no row" in summary.text
    assert "overconfident needs 140 more settled races" in summary.text
    assert project.query("from calibrated").p_win.isna().all()


def test_a_run_without_predictions_says_what_to_do(tmp_path):
    with pytest.raises(CalibError, match="calib import predictions"):
        Project(tmp_path).load(world(60).results).run()
