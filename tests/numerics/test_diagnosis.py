import numpy as np
import pytest
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from benchmarks.diagnosis import MIXED, draw, planted
from calib.numerics.evaluation.diagnosis import fine_bins, fit_shape


def shape_of(p, won):
    return fit_shape(*fine_bins(np.asarray(p, dtype=float), np.asarray(won, dtype=float)))


def test_planted_patterns_are_named_and_sound_models_cleared():
    random, right = np.random.default_rng(1), {}
    for _ in range(40):
        p, won, races = draw(random, 3000)
        for (fault, name), predicted in planted(p, races).items():
            right.setdefault(fault, []).append(shape_of(predicted, won).pattern() == name)
    assert len(right) == 12
    assert {fault for fault, trials in right.items() if np.mean(trials) < 0.9} <= {MIXED}
    assert np.mean(right["none"]) >= 0.95


def test_the_line_is_that_of_logistic_regression_on_every_horse():
    p, won, _ = draw(np.random.default_rng(2), 1000)
    shape = shape_of(p**1.2, won)
    line = LogisticRegression(C=np.inf, tol=1e-9).fit(logit(p**1.2)[:, None], won)
    assert shape.slope.value == pytest.approx(line.coef_[0, 0], abs=0.003)
    assert shape.intercept.value == pytest.approx(line.intercept_[0], abs=0.005)


def test_few_races_do_not_clear_a_model_but_can_show_a_gross_fault():
    p, won, _ = draw(np.random.default_rng(3), 150)
    assert shape_of(p, won).pattern() == "too few races"
    assert shape_of(p / 5, won).pattern() == "too low"


@pytest.mark.parametrize(
    ("value", "pattern"), [(0.1, "well calibrated"), (0.5, "too high"), (1, "too high"), (0, "too low")]
)
def test_a_constant_prediction_is_judged_by_its_level(value, pattern):
    assert shape_of([value] * 10_000, ([1] + [0] * 9) * 1000).pattern() == pattern


def test_perfect_predictions_give_finite_evidence():
    won = ([1] + [0] * 9) * 1000
    assert np.isfinite(list(shape_of(won, won).columns().values())).all()
