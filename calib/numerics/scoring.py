"""One period's races, scored by fits on earlier days, and what their results teach."""

from dataclasses import dataclass

import numpy as np

from calib.numerics import methods
from calib.numerics.betting import Betting
from calib.numerics.contest import CANDIDATES, Choice, Contest, choose
from calib.numerics.drift import surprise
from calib.numerics.opinion import Opinion
from calib.numerics.races import Floats
from calib.numerics.starters import Starters
from calib.numerics.tally import Tally


@dataclass(frozen=True)
class Fit:
    """A calibrator behind `p_win`. Days count from 1970."""

    first_day: int  # The first day that it is applied to.
    train_from: int
    train_to: int
    n_races: int
    choice: Choice
    parameters: methods.Parameters
    market_parameters: methods.Parameters | None = None
    fold: int | None = None  # Set for a cross-fitted one.


class Scoring:
    def __init__(self, rows: Starters, opinion: Opinion, method: str, *, market: Tally, model: Tally) -> None:
        self._rows, self._opinion = rows, opinion
        self._contest = Contest(opinion, model)
        # Drift is judged by a race-aware calibrator even when a textbook one is published.
        self.choice = choose(model, method if method in CANDIDATES else "auto")
        self.log_p = self._contest.log_p[self.choice.method]
        spline = self._contest.fits["softmax_spline"]
        self.betting = Betting(rows, spline, opinion.is_predicted, market=market, model=model)

    def parameters(self) -> methods.Parameters:
        method = self.choice.method
        return methods.curve_parameters(method, self._contest.slopes(method), self._opinion.scale)

    def market_parameters(self) -> methods.Parameters:
        blend = self.betting.closing
        return {
            "odds_slopes": blend.odds_only.belief.best.tolist(),
            "blend_weights": blend.weights.tolist(),
            "place_discounts": self.betting.place.discounts.tolist(),
        }

    def evidence(self) -> Tally:
        wins = self._rows.wins
        return Tally(self._contest.evidence(wins) | self.betting.evidence(), races=round(wins.sum()))

    def surprises(self) -> Floats:
        """How far the results stray from the calibrator's sharpness, and from the blend's trust in the model."""
        races, wins, blend = self._rows.races, self._rows.wins, self.betting.closing
        sharpness = surprise(races, self.log_p, np.maximum(self.log_p, -7), wins * self._opinion.is_predicted)
        trust = surprise(races, blend.with_model.log_p, blend.disagreement, wins * blend.price.is_whole)
        return np.array([sharpness, trust * [1, blend.weights.any()]])  # Trust cannot fall below none.
