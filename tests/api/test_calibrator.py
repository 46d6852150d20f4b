import json

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import expit, logsumexp, softmax
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_predict

import calib
from calib import Calibrator
from calib.numerics.calibrators.curves import RACE_AWARE
from calib.numerics.calibrators.methods import METHODS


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


@pytest.mark.parametrize("method", RACE_AWARE)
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


def frame(n, **options):
    p, won, race = races(n, **options)
    return pd.DataFrame({"race_id": [f"r{number:04}" for number in race], "value": p}), won


def test_a_frame_gives_what_values_and_groups_give():
    X, won = frame(200, power=1.5)
    expected = Calibrator().fit(X.value, won, X.race_id).predict(X.value, X.race_id)
    assert Calibrator().fit(X, won).predict(X).tolist() == expected.tolist()
    with pytest.raises(ValueError, match="race_id and value"):
        Calibrator().fit(X.value, won)


def test_the_score_is_minus_the_log_loss():
    X = pd.DataFrame({"race_id": "a", "value": [0.6, 0.2]})
    assert Calibrator("normalize").fit(X, [1, 0]).score(X, [1, 0]) == pytest.approx(np.log(0.75))


def test_cross_validation_and_grid_search_keep_races_whole():
    X, won = frame(600, power=2)
    p = cross_val_predict(Calibrator(), X, won, groups=X.race_id, cv=GroupKFold(3))
    assert pd.Series(p).groupby(X.race_id).sum().to_numpy() == pytest.approx(1)
    assert log_loss(won, p) < log_loss(won, X.value) - 0.01
    search = GridSearchCV(Calibrator(), {"method": ["normalize", "softmax_log"]}, cv=GroupKFold(3))
    assert search.fit(X, won, groups=X.race_id).best_params_ == {"method": "softmax_log"}


def test_a_stored_spline_uses_its_own_knots():
    # Logits of -1, 0 and 1 about one knot at 0 become strengths of -1, 0 and 3.
    stored = Calibrator.from_parameters("softmax_spline", {"knots": [0], "slopes": [1, 3], "score_scale": 1})
    assert stored.predict(expit([-1, 0, 1]), [1, 1, 1]) == pytest.approx(softmax([-1, 0, 3]))


def test_the_package_shows_its_names():
    assert {"Calibrator", "metrics", "reliability"} <= set(calib.__all__) <= set(dir(calib))
    assert all(callable(getattr(calib, name)) for name in calib.__all__)


def test_odds_stand_in_for_results():
    (p, _, race), truth = races(36, power=1.6), races(36)[0]
    fitted = Calibrator().fit(p, groups=race, odds=1 / truth)
    assert fitted.predict(p, race) == pytest.approx(truth, abs=0.02) and "odds" in fitted.reason_


@pytest.mark.parametrize(("n_races", "known", "slope"), [(30, 0.8, 0.8), (600, 0.2, 1), (2500, 0.8, 1)])
def test_enough_results_overrule_odds_that_know_less_than_the_model(n_races, known, slope):
    p, won, race = races(n_races)
    fitted = Calibrator("softmax_log").fit(p, won, race, odds=0.8 / races(n_races, power=known)[0])
    assert fitted.parameters_["slopes"][0] == pytest.approx(slope, abs=0.1)


@pytest.mark.parametrize(
    ("method", "odds", "message"),
    [
        ("auto", None, "pass the results"),
        ("platt", lambda p: 1 / p, "results only"),
        ("auto", lambda p: p, "decimal odds"),
        ("auto", lambda p: 100 / p, "whole market"),
        ("auto", lambda p: 0 * p + 7, "all alike"),
        ("auto", lambda p: 1 + (-p.reshape(-1, 8)).argsort().argsort().ravel(), "ranks"),
        ("auto", lambda p: 1 / races(36, power=-1)[0], "reverse"),
    ],
)
def test_odds_that_cannot_teach_are_refused(method, odds, message):
    p, _, race = races(36)
    with pytest.raises(ValueError, match=message):
        Calibrator(method).fit(p, groups=race, odds=odds and odds(p))
