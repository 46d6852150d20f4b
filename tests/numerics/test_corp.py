from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import calib

NIAMEY = Path(__file__).parents[3] / "shared" / "data" / "niamey.csv"


def test_a_case_checked_by_hand():
    # The middle two are out of order, so they pool at 0.5, and the recalibrated Brier score is 2 * 0.25 / 4.
    corp = calib.corp([0.6, 0.2, 0.8, 0.4], [0, 0, 1, 1])
    assert (corp.brier, corp.miscalibration, corp.discrimination, corp.uncertainty) == pytest.approx(
        (0.2, 0.075, 0.125, 0.25)
    )
    assert pd.DataFrame(corp.curve).values.tolist() == [[0.2, 0.2, 1, 0], [0.4, 0.6, 2, 0.5], [0.8, 0.8, 1, 1]]


def test_equal_forecasts_share_a_step():
    corp = calib.corp([0.5] * 4, [0, 0, 1, 1])
    assert (corp.miscalibration, corp.discrimination) == (0, 0)


@pytest.mark.skipif(not NIAMEY.exists(), reason="the Niamey forecasts are not part of the project")
@pytest.mark.parametrize(
    ("forecast", "published"),
    {
        "ENS": (0.266168, 0.066072, 0.044115),
        "EPC": (0.234282, 0.022350, 0.032279),
        "EMOS": (0.232025, 0.018283, 0.030469),
        "Logistic": (0.205746, 0.017076, 0.055541),
    }.items(),
)
def test_the_figures_of_dimitriadis_gneiting_and_jordan(forecast, published):
    days = pd.read_csv(NIAMEY)
    corp = calib.corp(days[forecast], days.obs)
    found = corp.brier, corp.miscalibration, corp.discrimination, corp.uncertainty
    assert np.round(found, 6).tolist() == [*published, 0.244211]
