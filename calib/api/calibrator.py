"""The calibrators for notebooks, in scikit-learn's manner."""

from typing import Any, Self, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.metrics import log_loss
from sklearn.utils.validation import check_is_fitted
from threadpoolctl import threadpool_limits

from calib.messages.catalog import say
from calib.numerics.calibrators import methods
from calib.numerics.calibrators.curves import Parameters
from calib.numerics.calibrators.textbook import TEXTBOOK
from calib.numerics.core.predictions import Kind, Predictions
from calib.numerics.core.races import Floats, Integers, Races
from calib.numerics.market.book import Book
from calib.numerics.monitoring.reversal import is_against_odds
from calib.numerics.thresholds import MIN_RACES_TO_TEACH

HIGHEST_VALUE = {"win": 1.0, "top3": 1.5}  # Sums of class probabilities pass 1 in real top-3 models.


class Calibrator(BaseEstimator):
    """Turns a model's output into win probabilities that sum to one in each race.

    `method` and `normalize` are as in `config.yaml`. `kind` is `win`, `top3` or `score` (higher is better).
    `X` is a data frame with the columns `race_id` and `value`, or else the values, with the race ids in `groups`.
    Pass every starter of a race. Fit on races that the model was not trained on.

    After `fit`: `method_` (the one in use), `reason_`, `scores_` (the winner log loss of each candidate of `auto`)
    and `parameters_`.

    >>> calibrator = Calibrator("normalize").fit([0.6, 0.2], [1, 0], groups=["a", "a"])
    >>> calibrator.predict(pd.DataFrame({"race_id": "b", "value": [0.1, 0.3]})).round(2).tolist()
    [0.25, 0.75]
    """

    def __init__(self, method: str = "auto", *, kind: Kind = "win", normalize: bool = True) -> None:
        self.method = method
        self.kind = kind
        self.normalize = normalize

    @classmethod
    def from_parameters(
        cls, method: str, parameters: Parameters, *, kind: Kind = "win", normalize: bool = True
    ) -> Self:
        """A fitted calibrator, from `method_` and `parameters_` or from a row of the `fits` table."""
        if method not in methods.FITTED:
            raise ValueError(f"a fitted method is one of {', '.join(methods.FITTED)}, got {method!r}")
        calibrator = cls(method, kind=kind, normalize=normalize)
        calibrator.method_, calibrator.parameters_ = method, parameters
        return calibrator

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        *,
        odds: ArrayLike | None = None,
    ) -> Self:
        """`y` is 1 for winners, else 0. `auto` takes the sort order of the race ids as time order.

        Decimal win `odds` can stand in for `y`: the curve is then fitted to the market's probabilities. With both, the
        odds set the prior and the results correct it. A race with a missing price teaches nothing by its odds.
        """
        if self.method not in methods.METHODS:
            raise ValueError(f"method must be one of {', '.join(methods.METHODS)}, got {self.method!r}")
        predictions, order = self._by_race(X, groups)
        if y is None and odds is None:
            raise ValueError("pass the results as y, or the win odds as odds")
        if odds is not None and self.method in TEXTBOOK:
            raise ValueError(f"{self.method} learns from results only; pass no odds, or use a race-aware method")
        wins = np.zeros(len(order)) if y is None else _wins(_outcomes(y, len(order))[order], predictions.races)
        p_market = None if odds is None else _market(odds, order, predictions, is_needed=y is None)
        with threadpool_limits(1):  # BLAS threads only slow such thin matrices down.
            selection, self.parameters_ = methods.fit(predictions, wins, self.method, p_market=p_market)
        self.method_, self.scores_ = selection.method, selection.scores
        self.reason_ = say("selection", selection.reason, selection.figures)
        return self

    def predict(self, X: ArrayLike, groups: ArrayLike | None = None) -> Floats:
        """Win probabilities, in the order of the rows given."""
        check_is_fitted(self)
        predictions, order = self._by_race(X, groups)
        p = np.empty(len(order))
        p[order] = methods.apply(predictions, self.method_, self.parameters_, normalize=self.normalize)
        return p

    def score(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> float:
        """The mean of y log p + (1 - y) log(1 - p) over horses. That is minus the log loss, so higher is better."""
        p = self.predict(X, groups)
        return -float(log_loss(_outcomes(y, len(p)), p, labels=[0, 1]))

    def _by_race(self, X: ArrayLike, groups: ArrayLike | None) -> tuple[Predictions, Integers]:
        if self.kind not in get_args(Kind):
            raise ValueError(f"kind must be one of {', '.join(get_args(Kind))}, got {self.kind!r}")
        value, race = _values_and_races(X, groups)
        if self.kind != "score" and not (value.min() >= 0 and value.max() <= HIGHEST_VALUE[self.kind]):
            raise ValueError(
                f"{self.kind} values must be probabilities, got {value.min():g} to {value.max():g}; "
                "for a ranker's output pass kind='score'"
            )
        order = np.argsort(race, kind="stable")
        return Predictions(value[order], Races(race[order]), self.kind), order


def _values_and_races(X: Any, groups: ArrayLike | None) -> tuple[Floats, Integers]:
    if isinstance(X, pd.DataFrame) and {"race_id", "value"} <= set(X.columns):
        X, groups = X["value"], X["race_id"] if groups is None else groups
    if groups is None:
        raise ValueError("pass the race ids as groups, or X as a data frame with the columns race_id and value")
    value = np.asarray(X, dtype=float)
    value = value[:, 0] if value.shape[1:] == (1,) else value
    race = np.asarray(groups)
    if race.dtype.kind != "i" or race.min(initial=0) < 0:
        race, _ = pd.Series(groups).factorize(sort=True)  # A missing id becomes -1.
    if not value.size or value.shape != race.shape:
        raise ValueError(f"X and groups must hold one value per horse, got shapes {value.shape}, {race.shape}")
    if n_bad := np.count_nonzero(~np.isfinite(value) | (race < 0)):
        raise ValueError(f"{n_bad} of {len(value)} rows lack a finite value or a race id")
    return value, race


def _outcomes(y: ArrayLike, n_rows: int) -> Floats:
    won = np.asarray(y, dtype=float)
    if won.shape != (n_rows,) or ((won != 0) & (won != 1)).any():
        raise ValueError(f"y must hold a 0 or a 1 for each of the {n_rows} rows")
    return won


def _wins(won: Floats, races: Races) -> Floats:
    winners = races.sum(won)
    if n_without := np.count_nonzero(winners == 0):
        raise ValueError(f"every race needs a winner, but {n_without} of {len(races)} have none")
    return won / races.to_rows(winners)


def _market(odds: ArrayLike, order: Integers, predictions: Predictions, *, is_needed: bool) -> Floats:
    price, races = np.asarray(odds, dtype=float), predictions.races
    if price.shape != order.shape or (price < 1).any() or np.isinf(price).any():
        raise ValueError(f"odds must hold decimal odds of 1 or more, or NaN, for each of the {len(order)} rows")
    price = price[order]
    is_ranking = races.total(price) == races.to_rows(races.sizes * (races.sizes + 1) / 2)
    is_flat = races.to_rows(races.deviation(price) < 1e-9)
    book = Book(np.where(is_flat | is_ranking.all(), np.nan, price), races, is_final=False)
    if is_needed and (n_whole := int(book.is_whole[races.starts].sum())) < MIN_RACES_TO_TEACH:
        raise ValueError(
            f"it takes {MIN_RACES_TO_TEACH} races whose odds are a whole market, not ranks or all alike, got {n_whole}"
        )
    if is_against_odds(predictions.value, price, races, Races(np.zeros_like(order))).any():
        raise ValueError("the values are highest for the long shots, as ranks or 1 - p are; reverse them")
    return book.p_if_whole
