"""Place EV against the truth, where the place pool knows things that the win pool does not."""

import pytest

from benchmarks.edges import against_truth
from benchmarks.simulation import calibrate, place_world
from tests.project import world


def scored(edge, **options):
    tables, truth = place_world(world(2600).results, 0, edge, **options)
    return calibrate(tables)["calibrated"].merge(truth).dropna(subset="ev_place")


def test_noisy_early_place_odds_are_no_bargain_for_a_model_with_no_edge():
    rows = scored(0, is_early=True)
    top = rows[rows.ev_place > rows.ev_place.quantile(0.9)]
    assert top.ev_place.mean() == pytest.approx(top.true_ev.mean(), abs=0.04)
    assert rows.ev_place.mean() == pytest.approx(rows.true_ev.mean(), abs=0.02)
    assert rows.true_ev.between(rows.ev_place_low, rows.ev_place_high).mean() > 0.9
    assert rows.stake_place.sum() == 0


@pytest.mark.parametrize("is_early", [False, True])
def test_a_planted_edge_is_collected_and_staked_only_on_prices_that_can_be_had(is_early):
    rows = scored(0.5, is_early=is_early)
    found = against_truth(rows, "ev_place")
    assert found["share_of_profit"] > 0.8 and abs(found["ev_less_truth"]) < 0.08
    assert (rows.stake_place.sum() > 0) == is_early
