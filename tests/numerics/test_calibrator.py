import doctest
import json

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import logsumexp
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import log_loss

from calib import Calibrator
from calib.numerics import calibrator
from calib.numerics.contest import CANDIDATES
from calib.numerics.methods import METHODS


def races(n, *, power=1.0, seed=0):
    """Fields of eight; the model says the truth to the given power."""
    random = np.random.default_rng(seed)
    strength = random.normal(size=(n, 8))
    noisy = strength + random.gumbel(size=(n, 8))
    p = np.exp(power * strength - logsumexp(power * strength, axis=1, keepdims=True))
    return p.ravel(), (noisy == noisy.max(axis=1, keepdims=True)).ravel(), np.repeat(np.arange(n), 8)


@pytest.mark.parametrize("method", METHODS)
class TestEveryMethod:
    def test_races_sum_to_one(self, method):
        p, won, race = races(300, power=1.5)
        calibrated = Calibrator(method).fit(p, won, race).predict(p, race)
        assert np.bincount(race, calibrated) == pytest.approx(1)

    def test_row_order_is_irrelevant(self, method):
        p, won, race = races(300, power=1.5)
        order = np.random.default_rng(1).permutation(len(p))
        fitted = Calibrator(method).fit(p, won, race)
        shuffled = clone(fitted).fit(pd.DataFrame({"p": p[order]}), won[order], race[order])
        assert shuffled.predict(p[order], race[order]) == pytest.approx(fitted.predict(p, race)[order], abs=1e-7)

    def test_a_fit_survives_as_json(self, method):
        p, won, race = races(300, power=1.5)
        fitted = Calibrator(method).fit(p, won, race)
        loaded = Calibrator.from_parameters(fitted.method_, json.loads(json.dumps(fitted.parameters_)))
        assert (loaded.predict(p, race) == fitted.predict(p, race)).all()

    def test_unfitted_use_fails(self, method):
        with pytest.raises(NotFittedError):
            Calibrator(method).predict([0.5, 0.5], [1, 1])


@pytest.mark.parametrize("method", CANDIDATES)
@pytest.mark.parametrize("power", [-1, 0.5, 2])
def test_race_aware_methods_keep_the_order_even_of_a_harmful_model(method, power):
    fitted = Calibrator(method).fit(*races(500, power=power))
    calibrated = fitted.predict([0, 1e-300, 1e-16, 1e-7, 0.010, 0.0100001, 0.030, 0.6, 0.995, 1], np.zeros(10))
    assert (np.diff(calibrated) > 0).all()
    assert calibrated[0] > 0 and calibrated[-1] < 1


def test_linear_softmax_finds_the_penalised_optimum():
    p, won, race = races(400, power=1.6)
    log_p = np.log(p).reshape(-1, 8)

    def objective(slope):
        return logsumexp(slope * log_p, axis=1).sum() - slope * log_p.ravel() @ won + (slope - 1) ** 2 / (2 * 0.3**2)

    (slope,) = Calibrator("softmax_log").fit(p, won, race).parameters_["slopes"]
    assert slope == pytest.approx(minimize_scalar(objective).x, abs=1e-5)


def test_a_short_history_changes_little():
    def slope(n, seed=0):
        return Calibrator("softmax_log").fit(*races(n, power=2, seed=seed)).parameters_["slopes"][0]

    assert slope(3000) == pytest.approx(0.5, abs=0.03)
    assert np.mean([slope(2, seed) for seed in range(20)]) > 0.75


def test_auto_calibrates_only_where_it_helps():
    assert Calibrator().fit(*races(1000)).method_ == "normalize"
    fitted = Calibrator().fit(*races(1000, power=1.6))
    p, won, race = races(2000, power=1.6, seed=5)
    assert log_loss(won, fitted.predict(p, race)) < log_loss(won, p) - 0.005
    assert fitted.scores_[fitted.method_] == min(fitted.scores_.values())


@pytest.mark.parametrize("scale", [1e-3, 1, 400])
def test_scores_are_calibrated_at_any_scale(scale):
    p, won, race = races(1500)
    score = scale * np.log(p) + 7
    calibrated = Calibrator(kind="score").fit(score, won, race).predict(score, race)
    assert log_loss(won, calibrated) == pytest.approx(log_loss(won, p), abs=0.001)


def test_a_dead_heat_counts_as_one_win():
    p, race = np.tile([0.5, 0.3, 0.2], 2), np.repeat([1, 2], 3)
    one_each = Calibrator("softmax_log").fit(p, [1, 0, 0, 0, 1, 0], race)
    two_dead_heats = Calibrator("softmax_log").fit(p, [1, 1, 0, 1, 1, 0], race)
    assert two_dead_heats.parameters_["slopes"] == pytest.approx(one_each.parameters_["slopes"])


@pytest.mark.parametrize(("n_races", "method"), [(624, "platt"), (625, "isotonic")])
def test_by_size_turns_isotonic_at_5000_rows(n_races, method):
    assert Calibrator("by_size").fit(*races(n_races)).method_ == method


@pytest.mark.parametrize(
    ("p", "won", "race", "message"),
    [
        ([], [], [], "one value per horse"),
        ([0.5, np.nan], [1, 0], [1, 1], "finite value"),
        ([1.2, -0.8], [1, 0], [1, 1], "kind='score'"),
        ([0.5, 0.5], [1, 2], [1, 1], "a 0 or a 1"),
        ([0.5, 0.5], [0, 0], [1, 1], "needs a winner"),
    ],
)
def test_bad_input_is_refused(p, won, race, message):
    with pytest.raises(ValueError, match=message):
        Calibrator().fit(p, won, race)


def test_the_docstring_example_holds():
    assert tuple(doctest.testmod(calibrator)) == (0, 2)
