import numpy as np
import pytest

from calib.numerics.monitoring.drift import DriftMonitor
from calib.numerics.walk_forward.period_fit import ModelStatistics


@pytest.mark.parametrize("kind", [ModelStatistics, DriftMonitor])
def test_state_survives_as_a_vector(kind):
    numbers = np.arange(len(kind().to_vector()), dtype=float)
    assert kind.from_vector(numbers).to_vector().tolist() == numbers.tolist()
    with pytest.raises(ValueError, match="holds"):
        kind.from_vector(np.append(numbers, 0))


def test_every_sum_adds_and_scales():
    numbers = np.arange(len(ModelStatistics().to_vector()), dtype=float)
    one, ten = ModelStatistics.from_vector(numbers), ModelStatistics.from_vector(10 * numbers)
    assert (ten * 2 + one).to_vector().tolist() == (21 * numbers).tolist()


def test_a_wrong_name_is_an_error():
    with pytest.raises(AttributeError):
        _ = ModelStatistics().races
    with pytest.raises(KeyError):
        _ = ModelStatistics().forecaster.calibrators.loss["softmax"]
