"""The page's figures, from the components of a run whose history has taught them the page's numbers in bold."""

import re

import numpy as np
import pytest

from calib import Calibrator
from calib.config.settings import Betting
from calib.numerics import priors
from calib.numerics.bets.expected_value import ExpectedValue
from calib.numerics.bets.kelly import exclusive_stakes
from calib.numerics.calibrators.curves import CURVES
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.races import Races
from calib.numerics.market.blend import Blend, BlendStatistics
from calib.numerics.market.book import Book
from calib.numerics.market.disagreement import Disagreement, DisagreementStatistics, capped
from calib.numerics.market.late_money import LateMoney, LateMoneyStatistics, lasting_share
from calib.numerics.market.longshot_bias import OddsOnly, OddsStatistics
from tests.docs.pages import read

PAGE = read("docs/worked-race.md")
ROWS = [[cell.strip(" `") for cell in line.strip("|").split("|")] for line in re.findall(r"^\|.*", PAGE, re.MULTILINE)]
FIGURES = {name: shown for name, *cells in ROWS if (shown := [c for c in cells if re.fullmatch(r"-?[\d.]+", c)])}
SURE = 1e9


def evidence_for(prior, values):
    """So much that a fit ends at these values."""
    return SURE * np.column_stack([np.eye(len(prior.mode)), np.broadcast_to(values, prior.mode.shape)])


def worked():
    slope, power, usual, weight, lasting, error = map(float, re.findall(r"\*\*([\d.]+)\*\*", PAGE))
    p_raw, odds = (np.array(FIGURES[name], float) for name in ("p_raw", "win_odds"))
    race = np.zeros(len(odds), int)
    races, age = Races(race), np.full(len(odds), 10.0)

    calibrator = Calibrator.from_parameters("softmax_logit", {"slopes": [slope], "score_scale": 1.0})
    p_win = calibrator.predict(p_raw, groups=race)
    book = Book(odds, races, is_final=False)
    odds_only = OddsOnly(book, OddsStatistics(bias=evidence_for(priors.BIAS_SLOPES, power)))

    predictions = Predictions(p_raw, races)
    spline = CURVES["softmax_spline"].on(predictions, evidence_for(priors.SPLINE_SLOPES, slope))
    slopes, n_odds = spline.posterior.mode, len(odds_only.features)
    products = SURE * np.hstack([np.eye(n_odds), np.full((n_odds, len(slopes)), usual / slopes.sum())])
    past = DisagreementStatistics(products)
    disagreement = capped(Disagreement(odds_only, spline.features, slopes, predictions.is_predicted, past).residual)
    weights = BlendStatistics(evidence_for(priors.BLEND_WEIGHTS, [weight, weight, 0, 0, 0]))
    blend = Blend(odds_only, disagreement, np.zeros((3, len(odds))), weights, steepness=1.0)

    more = lasting - lasting_share(age)[0]
    returns = evidence_for(priors.RETURN_EFFECTS, [more, 0, 0, more, 0, 0, 0])
    late = LateMoney(blend, age, LateMoneyStatistics(returns=returns), usual_return=book.pool_return[0])
    ev = ExpectedValue(np.exp(late.log_p), np.exp(late.log_ev), error**2)
    is_bet, betting = ev.is_clear_profit(), Betting(bankroll=100_000)
    kelly = exclusive_stakes(ev.p[is_bet], ev.value[is_bet], Races(race[is_bet]))
    stake = betting.kelly_fraction * kelly
    return {
        "Horse": np.arange(len(odds)) + 1,
        "p_raw": p_raw,
        "win_odds": odds,
        "Strength": np.exp(slope * predictions.logit),
        "p_win": p_win,
        "ev_model": p_win * odds,
        "p_market": book.p,
        "p_odds_only": np.exp(odds_only.log_p),
        "Disagreement": disagreement,
        "p_blend": ev.p,
        "ev": ev.value,
        "ev_low": ev.interval()[0],
        "ev_high": ev.interval()[1],
        "Odds expected": (ev.value / ev.p)[is_bet],
        "Full Kelly": kelly,
        "stake": stake,
        "amount": stake * betting.bankroll // betting.unit * betting.unit,
    }


@pytest.mark.parametrize("name", FIGURES)
def test_a_row_is_what_calib_computes(name):
    decimals = len(FIGURES[name][0].partition(".")[2])
    assert [f"{value:.{decimals}f}" for value in worked()[name]] == FIGURES[name]


def test_the_page_shows_every_step():
    assert list(FIGURES) == list(worked())
