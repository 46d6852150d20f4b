import numpy as np
import pytest

from benchmarks.diagnosis import before_and_after, draw
from calib.numerics.core.races import Races
from calib.numerics.evaluation.metrics import chance_ece, measure


def test_margins_match_the_scatter_of_repeated_samples():
    random = np.random.default_rng(0)
    trials = [before_and_after(*draw(random, 400)) for _ in range(250)]
    for key in trials[0]:
        values, margins = np.array([(trial[key].value, trial[key].margin()) for trial in trials]).T
        if key[0] == "ece":
            assert margins.mean() > 1.96 * values.std(), key
        else:
            assert margins.mean() == pytest.approx(1.96 * values.std(), rel=0.15), key


def test_copying_each_horse_within_its_race_adds_no_certainty():
    p, won, races = draw(np.random.default_rng(0), 200)
    copied = Races(np.repeat(np.arange(200), 3 * races.sizes))
    once, thrice = measure(p, won, races, bins=10), measure(p.repeat(3), won.repeat(3), copied, bins=10)
    for metric in once:
        assert thrice[metric].interval() == pytest.approx(once[metric].interval()), metric


def test_chance_ece_is_what_a_calibrated_model_shows():
    random = np.random.default_rng(0)
    samples = [draw(random, 500) for _ in range(200)]
    shown = np.mean([measure(*sample, bins=10)["ece"].value for sample in samples])
    assert np.mean([chance_ece(p, races, bins=10) for p, _, races in samples]) == pytest.approx(shown, rel=0.07)


def test_a_handful_of_races_gets_no_interval():
    assert np.isnan(measure(*draw(np.random.default_rng(0), 5), bins=10)["brier"].interval()).all()
