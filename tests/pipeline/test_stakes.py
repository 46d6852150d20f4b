"""Stakes, worked out by hand from the published columns."""

import numpy as np
import pytest

from tests.project import Project, world


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    made = world(900, models=["sharp"], edge=0.7)
    return (
        Project(tmp_path_factory.mktemp("stakes"), betting={"kelly_fraction": 0.1})
        .load(made.results, made.predictions)
        .run()
    )


def test_a_lone_bet_gets_the_chosen_fraction_of_its_kelly_stake(project):
    lone = project.query("from calibrated where stake > 0 qualify count(*) over (partition by race_id) = 1")
    assert len(lone) > 20
    assert lone.stake.tolist() == pytest.approx((0.1 * (lone.ev - 1) / (lone.win_odds - 1)).tolist())


def test_nothing_is_staked_before_the_blend_has_beaten_the_odds(project):
    days = project.query("""
        select sum(won::integer * ln(p_blend / p_odds_only)) as gain, max(stake) as stake, max(ev_low) as ev_low
        from calibrated where ev > 0 group by race_date order by race_date
    """)
    assert np.all(days.stake[days.ev_low <= 1] == 0) and days.stake.iloc[-1] > 0
