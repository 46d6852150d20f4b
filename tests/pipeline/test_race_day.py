"""The card: late corrections, missing inputs and numbers that have gone out of date."""

from datetime import timedelta

import pandas as pd
import pytest

from calib.console.status import describe_status
from calib.report.page import write_report
from calib.sources.undo import undo_imports
from calib.warehouse.publication import writing
from tests.project import PAST, Project, world

pytestmark = pytest.mark.slow

KEY = ["race_id", "horse_no"]


@pytest.fixture(scope="module")
def history():
    return world(700, models=["sharp"], edge=0.8)


@pytest.fixture(scope="module")
def open_card(tmp_path_factory):
    """The views read the real clock, so this card is really ahead."""
    project = Project(tmp_path_factory.mktemp("card"))
    project.world = made = world(700, models=["sharp"], edge=0.8, now=project.config.now() + timedelta(days=1))
    project.card = made.results[made.results.status == "entered"]
    return project.load(made.results, made.predictions, made.odds).run()


@pytest.mark.parametrize("first_is_stamped", [False, True])
def test_a_late_correction_in_a_source_file_counts_on_race_day(history, tmp_path, set_clock, first_is_stamped):
    set_clock(PAST)
    project = Project(tmp_path, sources={"predictions": [{"path": "today.csv"}]})
    is_today = history.predictions.race_id.isin(history.results.race_id[history.results.status == "entered"])
    today = history.predictions[is_today]
    (today.assign(predicted_at=PAST) if first_is_stamped else today).to_csv(tmp_path / "today.csv", index=False)
    project.load(history.results, history.predictions[~is_today], history.odds).run()
    top = project.query("from calibrated where won is null order by ev desc").iloc[0]

    set_clock(PAST + timedelta(hours=20))
    is_top = (today.race_id == top.race_id) & (today.horse_no == top.horse_no)
    today.assign(value=today.value.mask(is_top, 1e-4)).to_csv(tmp_path / "today.csv", index=False)
    now = project.run(race_day=True).query(
        f"from calibrated where race_id = '{top.race_id}' and horse_no = {top.horse_no}"
    )
    assert top.ev > 1 > now.ev[0] and (now.p_raw[0], now.stake[0]) == (1e-4, 0)


@pytest.mark.parametrize("is_settled", [False, True])
def test_of_a_timed_and_an_untimed_prediction_the_later_to_come_counts(history, tmp_path, set_clock, is_settled):
    race = history.results[history.results.race_id == history.results.race_id.iloc[0 if is_settled else -1]]
    post, keys = race.post_time.iloc[0], race[KEY].assign(value=0.1)
    timed, project = keys.assign(value=0.2, predicted_at=post - timedelta(hours=9)), Project(tmp_path).load(race)
    for hours, rows in {
        -3: [keys.assign(model="timed last"), timed.assign(model="untimed last"), timed.assign(model="untimed late")],
        -2: [timed.assign(model="timed last"), keys.assign(model="untimed last")],
        1: [keys.assign(model="untimed late")],
    }.items():
        set_clock(post + timedelta(hours=hours))
        project.load(predictions=pd.concat(rows))
    used = dict(project.run().query("select distinct model, p_raw from calibrated").values)
    assert used == {"timed last": 0.2, "untimed last": 0.1, "untimed late": 0.2 if is_settled else 0.1}


def test_a_run_as_of_a_day_uses_none_of_its_final_odds(history, tmp_path):
    day = sorted(history.results.race_date.unique())[-2]
    results = history.results.assign(place_odds_low=history.results.win_odds**0.5 + 0.1)
    rows = (
        Project(tmp_path)
        .load(results, history.predictions)
        .run(as_of=day)
        .query(f"from calibrated where race_date = '{day}'")
    )
    assert rows.p_win.notna().all() and rows[["win_odds", "p_market", "ev", "ev_place", "stake"]].isna().all(axis=None)


def test_a_card_with_no_odds_or_no_predictions_is_called_that(open_card, tmp_path):
    made, ids = open_card.world, open_card.card.race_id.unique()
    project = Project(tmp_path).load(made.results, made.predictions[~made.predictions.race_id.isin(ids[:6])]).run()
    page = write_report(project.config).read_text(encoding="utf-8")
    assert "No predictions yet for 6 of 36 races" in page and "No odds yet for 30 of 36 races" in page
    assert "No bet" not in page


@pytest.mark.parametrize("news", ["odds", "corrected odds", "prediction", "scratch"])
def test_a_bet_is_withheld_from_the_news_until_the_next_run(open_card, tmp_path, news):
    project, made = open_card.copy_to(tmp_path), open_card.world
    before = project.query("from upcoming_bets")
    race_id = before.race_id[0]
    odds = made.odds[made.odds.race_id == race_id].sort_values("observed_at").drop_duplicates(KEY, keep="last")
    first = open_card.card[open_card.card.race_id == race_id].head(1)
    project.load(
        **{
            "odds": {"odds": odds.assign(observed_at=odds.observed_at + timedelta(minutes=1))},
            "corrected odds": {"odds": odds.assign(win_odds=odds.win_odds + 0.1)},
            "prediction": {"predictions": first[KEY].assign(model="sharp", value=0.05)},
            "scratch": {"results": first.assign(status="scratched")},
        }[news]
    )
    assert project.query("from upcoming_bets").race_id.tolist() == [each for each in before.race_id if each != race_id]
    assert race_id not in project.query("from upcoming_place_bets").race_id.tolist()
    assert "1 of 36 races are withheld" in describe_status(project.config)
    if news == "odds":
        assert "changed after the last run" in write_report(project.config).read_text(encoding="utf-8")
    assert set(project.run(race_day=True).query("from open_races_by_model").state) == {"scored"}
    assert "withheld" not in project.summary.text


def test_place_bets_are_offered_and_recorded_like_win_bets(open_card):
    query = "select race_id, horse_no, {} from {} order by all"
    offered = open_card.query(query.format("ev, ev_low, ev_high, stake", "upcoming_place_bets"))
    recorded = open_card.query(
        query.format("ev_place, ev_place_low, ev_place_high, stake_place", "forward_record where ev_place > 1")
    )
    assert offered.values.tolist() == recorded.values.tolist() and offered.stake.sum() > 0


def test_race_day_after_an_undo_takes_the_history_again(history, tmp_path):
    is_card = history.predictions.race_id.isin(history.results.race_id[history.results.status == "entered"])
    project = Project(tmp_path).load(history.results, history.predictions[is_card], history.odds)
    assert project.load(predictions=history.predictions[~is_card]).run().query("from calibrated").stake.max() > 0
    with writing(project.config.database, wait_seconds=0) as db:
        undo_imports(db, [4], project.config.now())
    assert project.run(race_day=True).query("from calibrated").stake.max() == 0
