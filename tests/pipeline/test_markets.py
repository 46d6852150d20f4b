"""Each market is learned once, shared by its models, and kept apart from the others."""

import pandas as pd
import pytest

from calib.console.comparison import describe_comparison
from calib.pipeline.comparison import compare
from calib.report.page import write_report
from tests.project import Project, assert_equals_a_rebuild, world

pytestmark = pytest.mark.slow

NUMBERS = "race_id, horse_no, p_win, p_odds_only, p_blend, ev, ev_low, p_place, ev_place, commission, verdict"
LIMIT = 0.3


def pool():
    made = world(540, models=["sharp"], edge=0.8)
    return made.results, made.predictions, made.odds


def exchange():
    """On the same days and at the same times, with no takeout."""
    made = world(468, models=["sharp"], edge=0.8, seed=1)
    results, predictions, odds = (rows.assign(race_id="x" + rows.race_id) for rows in vars(made).values())
    results = results.drop(columns=["win_payout", "place_payout"]).assign(
        venue="Downs", win_odds=results.win_odds / 0.8
    )
    return results, predictions, odds[["race_id", "horse_no", "observed_at"]].assign(win_odds=odds.win_odds / 0.8)


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    return {
        market: Project(tmp_path_factory.mktemp(market), betting={"max_daily_share": LIMIT}).load(*tables).run()
        for market, tables in (("jra", pool()), ("other", exchange()))
    }


@pytest.fixture(scope="module")
def both(tmp_path_factory, alone):
    return alone["jra"].copy_to(tmp_path_factory.mktemp("both")).load(*exchange()).run()


@pytest.mark.parametrize("market", ["jra", "other"])
def test_each_market_gets_what_it_would_alone(alone, both, market):
    for query in (
        f"select {NUMBERS} from calibrated",
        "select * exclude (auc) from metrics",
        "select * exclude (explanation) from verdicts",
        "from returns",
        "from diagnoses",
        "select * exclude (settings_digest) from models",
    ):
        own, shared = (each.query(f"{query} where market = '{market}' order by all") for each in (alone[market], both))
        assert len(own)
        pd.testing.assert_frame_equal(shared, own, atol=1e-9)
    assert set(both.query(f"from calibrated where market = '{market}'").commission) == {0.05 * (market == "other")}


def test_the_daily_limit_spans_the_markets(alone, both):
    last_day = (
        "select market, sum(stake + coalesce(stake_place, 0)) as total from calibrated where won is null group by 1"
    )
    assert [each.query(last_day).total[0] for each in alone.values()] == pytest.approx([LIMIT, LIMIT])
    totals = both.query(last_day).total
    assert totals.sum() == pytest.approx(LIMIT) and totals.min() > 0


def test_fits_have_their_own_ids_and_the_summary_names_the_market(alone, both):
    assert both.query("from fits").fit_id.is_unique
    assert "sharp (jra): " in both.summary.text and "sharp (other): " in both.summary.text
    assert "(jra)" not in alone["jra"].summary.text


def test_a_night_equals_a_rebuild_after_a_race_moves_to_another_market(both, tmp_path):
    results = exchange()[0]
    moved = results[results.race_date == sorted(results.race_date.unique())[-3]].assign(market="tote")
    project = both.copy_to(tmp_path).load(moved)
    assert_equals_a_rebuild(project)
    assert set(project.query("from verdicts").market) == {"jra", "other", "tote"}


def test_a_new_model_has_the_markets_ev_at_once_and_follows_races_that_it_never_predicted(alone, tmp_path):
    results, predictions, _ = pool()
    card = predictions[predictions.race_id.isin(results.race_id[results.status == "entered"])].assign(model="new")
    project = alone["jra"].copy_to(tmp_path).load(predictions=card).run()
    query = "from calibrated where won is null and model = '{}' order by race_id, horse_no"
    new, old = (project.query(query.format(model)) for model in ("new", "sharp"))
    assert new.p_odds_only.tolist() == pytest.approx(old.p_odds_only.tolist()) and new.stake.max() == 0
    assert new.ev.between(0.4, 1).all() and new.ev_place.between(0.6, 1).all()
    assert not new.note_codes.str.contains("short_place_history").any()

    project.load(world(900, edge=0.8, seed=2).results.query("race_date < @results.race_date.min()")).run()
    assert project.summary.rescored == ["new", "sharp"]
    assert project.query(query.format("new")).p_odds_only.tolist() != pytest.approx(new.p_odds_only.tolist())


def test_the_report_and_the_comparison_part_the_markets(both, tmp_path):
    project = both.copy_to(tmp_path)
    project.load(predictions=pd.concat([pool()[1], exchange()[1]]).eval("value = value ** 2").assign(model="b")).run()
    compare(project.config)
    assert str(describe_comparison(project.config)).count("In the market") == 2
    page = write_report(project.config).read_text(encoding="utf-8")
    assert page.count('class="model"') == 4 and "sharp (other)" in page
    counts = project.query("select market, max(n_races) as n from metric_intervals group by 1 order by 1")
    assert counts.values.tolist() == [["jra", 540], ["other", 468]]
