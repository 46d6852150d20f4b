"""Stakes and place bets, worked out by hand from the published columns or held against the truth."""

from datetime import timedelta

import pandas as pd
import pytest

from benchmarks.edges import against_truth
from benchmarks.simulation import calibrate, win_world
from tests.project import Project, world

STAKED = "stake + coalesce(stake_place, 0)"


@pytest.fixture(scope="module")
def history():
    return world(1300, models=["sharp"], edge=0.7)


@pytest.fixture(scope="module")
def unlimited(tmp_path_factory, history):
    project = Project(tmp_path_factory.mktemp("stakes"), betting={"kelly_fraction": 0.02, "max_daily_share": 1})
    project.load(history.results, history.predictions, history.odds).run()
    assert project.query("from calibrated where note_codes like '%daily_limit%'").empty
    return project


def test_a_races_win_bets_get_the_chosen_fraction_of_their_kelly_stakes(unlimited):
    bets = unlimited.query(
        "from calibrated where stake > 0 and race_id not in (select race_id from calibrated where ev_place_low > 1)"
    )
    price = bets.p_blend / bets.ev
    reserve = (1 - bets.p_blend.groupby(bets.race_id).transform("sum")) / (
        1 - price.groupby(bets.race_id).transform("sum")
    )
    assert bets.race_id.duplicated().sum() > 10
    assert bets.stake.tolist() == pytest.approx((0.02 * (bets.p_blend - reserve * price)).tolist())


def test_a_stake_needs_the_whole_interval_above_one_and_the_mornings_verdict(unlimited):
    rows = unlimited.query("from calibrated where ev > 0")
    is_allowed = rows.verdict.isin(["edge", "unproven"])
    assert (is_allowed & (rows.ev_low > 1))[rows.stake > 0].all()
    assert (rows.stake > 0)[is_allowed & (rows.ev_low > 1)].mean() > 0.8  # A place bet can take a win bet's part.
    assert (is_allowed & (rows.ev_place_low > 1))[rows.stake_place > 0].all()
    assert (~is_allowed & (rows.ev > 1)).any() and (rows.stake_place > 0).sum() > 100


def test_a_races_only_bet_gets_that_fraction_of_its_own_kelly_stake(unlimited):
    bets = unlimited.query("from bets where stake > 0 qualify count(*) over (partition by race_id) = 1")
    assert set(bets.bet_type) == {"win", "place"}
    assert bets.stake.tolist() == pytest.approx((0.02 * (bets.ev - 1) / (bets.ev / bets.p - 1)).tolist(), rel=1e-4)


def test_the_mornings_verdict_is_the_one_that_a_run_that_morning_gives(unlimited, tmp_path):
    mornings = unlimited.query("select distinct race_date, verdict from calibrated order by race_date")
    first = mornings[mornings.verdict.isin(["edge", "unproven"])].index[0]
    project = unlimited.copy_to(tmp_path)
    for morning in mornings.loc[[first - 1, first]].itertuples():
        assert project.run(as_of=morning.race_date.date()).query("from verdicts").verdict[0] == morning.verdict


def test_the_daily_limit_serves_races_in_order_of_post_time(unlimited, tmp_path):
    query = f"select race_date, sum({STAKED}) as total from calibrated join races using (race_id, race_date) "
    query += "where ev > 0 group by race_date, post_time order by post_time"
    wanted = unlimited.query(query)
    project = unlimited.copy_to(tmp_path, betting={"kelly_fraction": 0.04, "max_daily_share": 0.03}).run()
    given = project.query(query)
    spent = given.total.groupby(given.race_date).cumsum()
    assert spent.tolist() == pytest.approx(
        (2 * wanted.total.groupby(wanted.race_date).cumsum()).clip(upper=0.03).tolist(), abs=1e-9
    )
    assert 0.03 - 1e-9 < spent.max() <= 0.03
    assert "max_daily_share" in project.query("from calibrated where note_codes like '%daily_limit'").note[0]


def test_what_was_published_for_a_race_that_has_started_stays_spent(unlimited, history, tmp_path, set_clock):
    card = history.results[history.results.status == "entered"]
    posts = card.groupby("race_id").post_time.first().sort_values()
    set_clock(posts.iloc[0] - timedelta(hours=1))
    project = unlimited.copy_to(tmp_path, betting={"kelly_fraction": 1, "max_daily_share": 0.1}).run()
    query = f"select race_id, sum({STAKED}) as total from calibrated where won is null group by race_id"
    before = project.query(query).set_index("race_id").total
    staked = posts[before[posts.index] > 0]
    assert before.sum() == pytest.approx(0.1) and len(staked) < 12

    # Their prices are lost, so their rows no longer show a stake. While they are open, that frees the money.
    odds = history.odds[history.odds.race_id.isin(staked.index)]
    freed = project.copy_to(tmp_path / "freed", betting={"kelly_fraction": 1, "max_daily_share": 0.1})
    broken = odds.assign(win_odds=odds.win_odds.mask(odds.horse_no == 1))
    after = freed.load(odds=broken).run(race_day=True).query(query).set_index("race_id").total
    assert after[staked.index].sum() == 0 and after.sum() == pytest.approx(0.1)

    set_clock(staked.iloc[-1])
    assert project.load(odds=broken).run(race_day=True).query(query).total.sum() == pytest.approx(0, abs=1e-9)


def test_final_odds_are_staked_as_the_same_prices_would_be_live(history, tmp_path):
    day = sorted(history.results.race_date.unique())[-2]
    ids = history.results.race_id[history.results.race_date == day]
    finals = history.results[history.results.race_id.isin(ids)].dropna(subset="win_odds")
    live = finals[["race_id", "horse_no", "win_odds"]].assign(observed_at=finals.post_time - timedelta(minutes=5))
    project = Project(tmp_path).load(
        history.results, history.predictions, history.odds[~history.odds.race_id.isin(ids)]
    )
    query = f"from calibrated where race_date = '{day}' order by race_id, horse_no"
    at_final, at_live = project.run().query(query), project.load(odds=live).run().query(query)
    assert at_final.ev.tolist() == pytest.approx((at_final.p_blend * at_final.win_odds).tolist())
    assert at_final.ev_live.tolist() == pytest.approx(at_live.ev.tolist()) == at_live.ev_live.tolist()
    assert at_final.stake.tolist() == pytest.approx(at_live.stake.tolist(), rel=0.1) and at_final.stake.sum() > 0
    assert (at_final.ev > at_final.ev_live)[at_final.stake > 0].all()


@pytest.mark.parametrize("late_money", [False, True])
def test_the_interval_covers_the_truth_about_as_often_as_it_says(late_money):
    tables, truth = win_world(world(3000).results, 0, 0.45, late_money=late_money)
    rows = calibrate(tables)["calibrated"].merge(truth).dropna(subset="ev")
    found = against_truth(rows, "ev")
    assert 0.8 < found["interval_covers"] < 0.995
    assert found["share_of_profit"] > 0.65 and -0.15 < found["ev_less_truth"] < 0.05
    assert (rows.ev_low * rows.ev_high).tolist() == pytest.approx((rows.ev**2).tolist())


def test_a_model_that_is_not_staked_on_one_day_is_told_why(unlimited, history, tmp_path):
    """Its results collapse on the first day of a period, which the alarm itself reads only at the period's end."""
    day = unlimited.query(
        "select max(applies_from) as day from fits join calibrated using (fit_id) where race_date > applies_from"
    ).day[0]
    results = history.results[(history.results.race_date == day.date()) & (history.results.status == "finished")].copy()
    results["finish_pos"] = (
        (results.true_p * results.win_odds).groupby(results.race_id).rank(method="first").astype(int)
    )
    project = unlimited.copy_to(tmp_path).load(results.drop(columns=["win_payout", "place_payout"])).run()
    query = f"from calibrated where race_date > '{day}' qualify race_date = min(race_date) over ()"
    assert unlimited.query(query).stake.sum() > 0
    rows = project.query(query)
    of_that_day = f"select stake, stake_place from calibrated where race_date = '{day}' order by race_id, horse_no"
    pd.testing.assert_frame_equal(project.query(of_that_day), unlimited.query(of_that_day))
    assert rows.stake.sum() == rows.stake_place.sum() == 0 and rows.note_codes.str.contains("results_odd").all()


@pytest.mark.parametrize(("betting", "rate"), [({}, 0.05), ({"commission": 0.1}, 0.1)])
def test_exchange_prices_are_net_of_commission(tmp_path, betting, rate):
    history = world(700)
    results = history.results.drop(columns="win_payout")
    results["win_odds"] = results.true_p.rdiv(1).where(results.win_odds.notna())
    rows = (
        Project(tmp_path, betting=betting)
        .load(results, history.predictions)
        .run()
        .query("from calibrated where won is not null")
    )
    net_odds = 1 + (rows.win_odds - 1) * (1 - rate)
    priced, is_sole_winner = rows.ev.notna(), rows.won & (rows.groupby("race_id").won.transform("sum") == 1)
    assert rows.ev[priced].tolist() == pytest.approx((rows.p_blend * net_odds)[priced].tolist())
    assert rows.win_return[is_sole_winner].tolist() == pytest.approx(net_odds[is_sole_winner].tolist())
    assert (rows.ev > 1).mean() < 0.03 and rows.stake.sum() == 0 and set(rows.commission) == {rate}


def test_a_pool_pays_no_commission(unlimited):
    assert set(unlimited.query("from calibrated").commission) == {0}
