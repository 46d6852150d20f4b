"""From the finishing order to tickets, on races with boards and a model that has an edge."""

import csv
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize

from calib.console.tickets import show_tickets
from calib.demo.world import make_exotics
from calib.errors import CalibError
from tests.enumeration import chance, every_order, is_paid
from tests.project import Project, assert_equals_a_rebuild, world

BETTING = {"bankroll": 1_000_000, "kelly_fraction": 0.02, "max_daily_share": 1}
ON_CARD = "race_id in (select race_id from open_races)"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("exotics"), betting=BETTING)
    project.world = made = world(756, models=["sharp"], edge=0.8, now=project.config.now() + timedelta(days=1))
    project.exotics = make_exotics(made, {"quinella": 700, "wide": 600, "trifecta": 40})
    return project.load(made.results, made.predictions, made.odds, **project.exotics).run()


@pytest.fixture
def project(built, tmp_path):
    return built.copy_to(tmp_path)


def small_race(built, having="true"):
    race = built.query(
        f"from finishing_orders where race_id in (select race_id from bets group by 1 having {having}) "
        "order by len(horses), race_id"
    ).iloc[0]
    orders = every_order([race[name] for name in ("for_first", "for_second", "for_third", "tie_second", "tie_third")])
    return race.race_id, {tuple(race.horses[list(order)]): p for order, p in orders.items()}


def horses_of(rows):
    return [(row.bet_type, list(map(int, row.selection.split("-")))) for row in rows.itertuples()]


def test_combinations_match_an_enumeration_and_agree_with_win_and_place(built):
    race_id, orders = small_race(built)
    rows = built.query(f"from combinations where model = 'sharp' and race_id = '{race_id}'")
    assert rows.p.tolist() == pytest.approx([chance(orders, *bet) for bet in horses_of(rows)])
    assert rows.groupby("bet_type").p.sum().to_dict() == pytest.approx(
        {"quinella": 1, "wide": 3, "exacta": 1, "trio": 1, "trifecta": 1}
    )
    horses = built.query(f"from calibrated where race_id = '{race_id}'")
    assert horses.p_blend.tolist() == pytest.approx([chance(orders, "win", [no]) for no in horses.horse_no])
    places = round(horses.p_place.sum())
    assert horses.p_place.tolist() == pytest.approx([chance(orders, "place", [no], places) for no in horses.horse_no])


def test_the_metrics_are_those_of_combinations(built):
    rows = built.query(
        "select p, settlements.returned is not null as hit from combinations left join settlements "
        "using (race_id, bet_type, selection) where bet_type = 'quinella' "
        f"and race_id in (select race_id from boards where bet_type = 'quinella') and not {ON_CARD}"
    )
    (metrics,) = built.query("from bet_metrics where bet_type = 'quinella'").itertuples()
    assert (metrics.n_selections, metrics.brier) == pytest.approx((len(rows), ((rows.p - rows.hit) ** 2).mean()))
    assert metrics.winner_log_loss == pytest.approx(-np.log(rows.p[rows.hit]).mean())
    (own,) = built.query("from bet_reliability where bet_type = 'quinella' and bin_high = 0.01").itertuples()
    inside = rows[rows.p.between(own.bin_low, 0.01)]
    assert (own.mean_pred, own.actual_rate) == pytest.approx((inside.p.mean(), inside.hit.mean()))


def test_a_races_stakes_maximise_growth_over_all_its_bets(built):
    race_id, orders = small_race(
        built, "count(distinct bet_type) filter (stake > 0) > 2 and count(*) filter (ev > 1) < 30"
    )
    bets = built.query(f"from bets where race_id = '{race_id}' and stake > 0")
    places = round(built.query(f"from calibrated where race_id = '{race_id}'").p_place.sum())
    odds = bets.ev.to_numpy() / [chance(orders, *bet, places) for bet in horses_of(bets)]
    profit = np.array([[is_paid(order, *bet, places) for bet in horses_of(bets)] for order in orders]) * odds - 1
    p = np.array(list(orders.values()))
    best = minimize(lambda x: -p @ np.log(np.maximum(1 + profit @ x, 1e-9)), 0 * odds, method="SLSQP", tol=1e-14)
    assert (bets.stake / 0.02).tolist() == pytest.approx(best.x, abs=1e-3)


def test_every_open_price_has_an_ev_and_a_settled_race_keeps_its_best(built):
    counts = built.query(
        f"select bet_type, count(*) as n from bets where {ON_CARD} and bet_type in (select bet_type from boards) "
        "group by 1"
    )
    prices = built.query(
        f"select bet_type, count(distinct (race_id, selection)) as n from board_prices where {ON_CARD} group by 1"
    )
    assert dict(counts.values) == dict(prices.values)
    kept = built.query(
        "select count(*) as n, count(*) filter (ev > 1) as above from exotic_bets "
        f"where not {ON_CARD} group by race_id, bet_type"
    )
    assert (kept.n == kept.above.clip(lower=3)).all() and kept.above.max() > 10


def test_each_type_is_judged_by_itself_and_its_bets_come_true(built):
    verdicts = built.query("from bet_verdicts").set_index("bet_type")
    assert verdicts.allows_stake.to_dict() == {
        "place": True,
        "quinella": True,
        "trifecta": False,
        "wide": True,
        "win": True,
    }
    assert (
        built.query("from bets where bet_type = 'trifecta'").stake.max() == 0 and len(built.query("from verdicts")) == 1
    )
    for own in built.query("from bet_returns where threshold = 1 and ev_column = 'ev' and bets > 1000").itertuples():
        assert own.promised < own.returned_high
    gains = built.query("from race_gains where bet_type = 'wide'").gain
    assert verdicts.gain_low["wide"] == pytest.approx(
        gains.mean() - 2.50 * gains.std(ddof=0) / len(gains) ** 0.5
    )  # Of 4.


def test_a_day_knows_nothing_of_its_own_results_and_a_night_equals_a_rebuild(built, project):
    day = sorted(built.world.results.race_date.unique())[-3]
    query = f"select * exclude (returned) from exotic_bets where race_date = '{day}' and ev > 1 order by all"
    pd.testing.assert_frame_equal(project.run(as_of=day).query(query), built.query(query))
    assert_equals_a_rebuild(project)


def test_a_board_that_is_partial_or_another_races_gets_no_ev_and_an_unbet_selection_no_row(built, project):
    card = built.query(
        f"from board_prices where bet_type = 'quinella' and {ON_CARD} "
        "qualify observed_at = max(observed_at) over (partition by race_id)"
    )
    first, second, third = (rows for _, rows in list(card.groupby("race_id"))[:3])
    cheapest = first.nsmallest(len(first) // 4, "odds").index
    shuffled = second.assign(odds=second.odds.sample(frac=1, random_state=0).to_numpy())
    later = pd.concat([first.drop(cheapest), shuffled, third.drop(third.odds.idxmax())])
    project.load(boards=later.assign(observed_at=later.observed_at + timedelta(minutes=10)))
    assert set(later.race_id).isdisjoint(project.query("from tickets").race_id)
    assert "3 of 36 races are withheld" in show_tickets(project.config)
    counts = (
        project.run(race_day=True).query(f"from bets where bet_type = 'quinella' and {ON_CARD}").race_id.value_counts()
    )
    assert "2 boards of open races got no ev" in project.summary.text
    assert [counts.get(rows.race_id.iloc[0], 0) for rows in (first, second, third)] == [0, 0, len(third) - 1]


def test_tickets_are_whole_units_of_the_stakes_within_the_limit(built, project):
    project.configure(betting={"bankroll": 500_000, "unit": 100})
    assert "has changed" in show_tickets(project.config)
    assert "has changed" in show_tickets(
        built.copy_to(project.folder / "b", betting=BETTING | {"kelly_fraction": 0.01}).config
    )
    tickets = project.run().query("from tickets")
    stakes = project.query(f"from bets where {ON_CARD} and stake * 500000 >= 100")
    assert tickets.post_time.is_monotonic_increasing and tickets.bet_type.nunique() > 2
    both = tickets.merge(stakes, on=["race_id", "bet_type", "selection"], validate="1:1")
    assert len(both) == len(tickets) == len(stakes) and (both.amount == both.stake * 5000 // 1 * 100).all()
    assert 95_000 < tickets.amount.sum() <= 100_000 and (tickets.race_no == tickets.race_id.str[-2:].astype(int)).all()

    assert f"Wrote {len(tickets)} tickets" in show_tickets(project.config, path := project.folder / "tickets.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["selection"] for row in rows] == [f"'{each}" for each in tickets.selection]
    names = built.world.results.set_index(["race_id", "horse_no"]).horse_name
    assert [row["horse_names"] for row in rows] == [
        ", ".join(names[ticket.race_id, int(horse)] for horse in ticket.selection.split("-"))
        for ticket in tickets.itertuples()
    ]


@pytest.mark.parametrize(
    ("betting", "cause"), [({"bankroll": None}, "no bankroll"), ({"bankroll": 1000}, "under one unit")]
)
def test_with_no_tickets_it_says_why(project, betting, cause):
    assert project.configure(betting=BETTING | betting).run().summary.rescored == []
    assert cause in show_tickets(project.config)


def test_the_best_proven_model_is_followed_unless_another_is_named(built, project):
    useless = world(756, edge=0.8, now=built.config.now() + timedelta(days=1)).predictions.assign(model="a useless one")
    assert set(project.load(predictions=useless).run().query("from tickets").model) == {"sharp"}
    text = show_tickets(project.configure(betting=BETTING | {"model": "a useless one"}).run().config)
    assert project.query("from tickets").empty and "`no edge`" in text
    nearest = project.query(f"from bets where model = 'a useless one' and {ON_CARD} order by ev_low desc").iloc[0]
    assert f"{np.ceil(10 * nearest.odds / nearest.ev_low) / 10:.1f}" in text
    with pytest.raises(CalibError, match="betting.model"):
        project.configure(betting={"model": "shrap"}).run()


def test_the_backtest_adds_up_the_tickets(built):
    tickets = built.query("from ticket_history where returned is not null")
    profit = (tickets.amount * (tickets.returned - 1)).groupby(tickets.race_date).sum().cumsum()
    (found,) = built.query("from ticket_returns").itertuples()
    assert found.returned == pytest.approx(np.average(tickets.returned, weights=tickets.amount))
    assert found.returned_low < found.promised < found.returned_high
    assert found.worst_drawdown == pytest.approx((profit.cummax().clip(lower=0) - profit).max())
    assert built.query("from bankroll_curve").bankroll.tolist() == pytest.approx((1_000_000 + profit).tolist())


def test_the_forward_record_settles_the_tickets_that_were_published(built, project, set_clock):
    tickets, results = built.query("from tickets"), built.world.results
    card = results[results.status == "entered"].assign(status="finished")
    scratched = tickets[tickets.bet_type == "quinella"].iloc[0]
    is_out = (card.race_id == scratched.race_id) & (card.horse_no == int(scratched.selection.split("-")[0]))
    card = card.assign(finish_pos=card[~is_out].groupby("race_id").true_p.rank(ascending=False).astype("Int64"))
    card = card.assign(
        status=card.status.mask(is_out, "scratched"),
        win_payout=np.where(card.finish_pos.eq(1).fillna(False), 300, np.nan),
    )
    pairs = (
        card[card.finish_pos.le(2).fillna(False)]
        .groupby("race_id")
        .horse_no.agg(lambda no: "-".join(map(str, sorted(no))))
    )
    set_clock(card.post_time.max() + timedelta(hours=2))
    project.load(card, payouts=pairs.rename("selection").reset_index().assign(bet_type="quinella", payout=900)).run()

    forward = project.query("from ticket_history where record = 'forward' and bet_type = 'quinella'")
    assert forward.amount.sum() == tickets.amount[tickets.bet_type == "quinella"].sum()
    is_refunded = (forward.race_id == scratched.race_id) & forward.selection.str.split("-").map(
        lambda own: scratched.selection.split("-")[0] in own
    )
    assert (
        forward.returned.tolist()
        == np.where(is_refunded, 1, 9 * (forward.selection == forward.race_id.map(pairs))).tolist()
    )
    assert (
        len(project.query("from bet_returns where record = 'forward' and bet_type = 'quinella' and threshold = 1")) == 1
    )


def test_a_top_three_model_is_calibrated_without_any_odds(tmp_path):
    made = world(1500, models=["underconfident"])
    top3 = made.predictions.assign(kind="top3", value=1 - (1 - made.predictions.value) ** 2)
    project = Project(tmp_path).load(made.results.drop(columns="win_odds"), top3).run()
    rows = project.query("from calibrated where p_place is not null and placed is not null")
    gaps = (rows.p_place - rows.placed.astype(float)).groupby(pd.qcut(rows.p_place, 5), observed=True).mean()
    assert len(rows) > 15_000 and rows.p_blend.isna().all() and gaps.abs().max() < 0.02


def test_tickets_that_have_gone_off_keep_the_day_and_its_limit(built, project, set_clock):
    tickets = project.configure(betting={"bankroll": 500_000, "kelly_fraction": 0.05}).run().query("from tickets")
    set_clock(now := tickets.post_time.iloc[len(tickets) // 2])
    gone = tickets[tickets.post_time <= now]
    stakes = project.query("from bets where stake > 0").groupby("race_id").stake.sum()
    offers = project.query("from state_offers").set_index("race_id").amount
    assert offers[gone.race_id].tolist() == pytest.approx(stakes[gone.race_id].tolist())

    # This one is proven as well, and would win the tie by its name.
    twin = built.world.predictions.assign(model="a twin")
    models = {name: {"out_of_sample": True} for name in ("sharp", "a twin")}
    project.configure(models=models, betting={"bankroll": 350_000, "kelly_fraction": 0.05})
    later = project.load(predictions=twin).run().query(f"from tickets where post_time > '{now}'")
    assert set(later.model) == {"sharp"} and gone.amount.sum() + later.amount.sum() <= 70_000


def test_so_do_those_of_races_with_no_post_time(built, tmp_path, set_clock):
    made, betting = built.world, {"bankroll": 500_000}
    is_card = made.results.race_date == made.results.race_date.max()
    day = pd.Timestamp(made.results.race_date.max())
    models = {name: {"out_of_sample": True} for name in ("sharp", "a twin")}
    project = Project(tmp_path, models=models, betting=betting)
    set_clock(day + timedelta(hours=9))
    project.load(made.results.assign(post_time=made.results.post_time.mask(is_card)), made.predictions, made.odds).run()
    assert project.query("from tickets").amount.sum() > 95_000
    project.load(predictions=made.predictions.assign(model="a twin"))
    assert set(project.run().query("from tickets").model) == {"sharp"}
    assert project.configure(models=models, betting=betting | {"model": "a twin"}).run().query("from tickets").empty


def test_an_unverified_model_is_told_how_to_be_heard(project):
    text = show_tickets(project.configure(models={}, betting=BETTING).run().config)
    assert "`unverified`" in text and "out_of_sample" in text
    assert set(project.query("from bet_verdicts where bet_type in ('win', 'wide')").verdict) == {"unverified"}
