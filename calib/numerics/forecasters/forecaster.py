"""What a single model and an ensemble share: candidates fitted on results, with a prior from the odds."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from calib.numerics import priors
from calib.numerics.calibrators.curves import Curve, Parameters
from calib.numerics.calibrators.selection import CalibratorStatistics, Candidates, Selection
from calib.numerics.calibrators.teacher import TeacherStatistics, priced_race_weight
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.races import Floats
from calib.numerics.core.starters import Starters
from calib.numerics.core.state import SufficientStatistics, starting_at
from calib.numerics.market.disagreement import DisagreementStatistics
from calib.numerics.market.longshot_bias import OddsOnly
from calib.numerics.market.pool import ModelTerms
from calib.numerics.thresholds import MIN_RACES_TO_CALIBRATE


@dataclass(frozen=True)
class ForecasterStatistics(SufficientStatistics):
    """The defaults are a single model's. An ensemble has a disagreement per member, and their weights."""

    n_races: int = 0
    calibrators: CalibratorStatistics = starting_at(CalibratorStatistics)
    teacher: TeacherStatistics = starting_at(TeacherStatistics)
    disagreements: tuple[DisagreementStatistics, ...] = starting_at(
        lambda: (DisagreementStatistics.blank(len(priors.SPLINE_SLOPES.precision)),)
    )
    member_weights: tuple[Floats, ...] = ()  # The evidence of the verified races, and of all.

    @property
    def heeds_odds(self) -> bool:
        """Whether the results are still few enough for the odds to set the prior."""
        return priced_race_weight(self.teacher.n_races, self.n_races) > 0

    @property
    def needs_card(self) -> bool:
        """Whether the history is so short that a day's own morning prices count too."""
        return max(self.n_races, self.teacher.n_races) < MIN_RACES_TO_CALIBRATE


class Forecaster(ABC):
    """`p_morning` is the market's probability as known before the first race, and NaN where it may not be used.

    `n_card_races` and `n_priced_races` count the races whose odds set the prior: of that card, and with earlier ones.
    """

    selection: Selection

    def __init__(
        self,
        rows: Starters,
        predictions: Predictions,
        curves: dict[str, Curve],
        past: ForecasterStatistics,
        p_morning: Floats | None,
    ) -> None:
        self._rows, self._predictions, self._curves, self._past = rows, predictions, curves, past
        teacher = past.teacher
        if p_morning is not None:
            teacher += teacher.lesson(predictions, p_morning, curves)
        self.n_priced_races = teacher.n_races * past.heeds_odds
        self.n_card_races = teacher.n_races - past.teacher.n_races
        self._known = past.calibrators
        self._candidates = self._by_results = Candidates(predictions, past.calibrators, curves)
        if self.n_priced_races:
            self._known += teacher.as_prior(past.calibrators, past.n_races, curves)
            self._candidates = Candidates(predictions, self._known, curves)

    @property
    def log_p(self) -> Floats:
        """The selected candidate's, among the predicted horses."""
        return self._candidates.log_p[self.selection.method]

    @abstractmethod
    def parameters(self) -> Parameters:
        """For `fits.parameters`."""

    def member_weights(self) -> Floats | None:
        """What each member's disagreement is multiplied by, if there are members."""
        return None

    @abstractmethod
    def terms(self, odds_only: OddsOnly, group: Floats) -> ModelTerms:
        """Its part in the blend at these odds."""

    def statistics(self, closing: OddsOnly, p_closing: Floats) -> ForecasterStatistics:
        """What these races' results and closing odds add. `p_closing` is NaN where they may not teach."""
        wins, teacher = self._rows.wins, self._past.teacher
        lesson = teacher.lesson(self._predictions, p_closing, self._curves) if self._past.heeds_odds else teacher * 0
        return replace(
            self._beside_odds(closing),
            n_races=round(wins.sum()),
            calibrators=replace(self._by_results.statistics(wins), loss=self._candidates.losses(wins)),
            teacher=lesson,
        )

    @abstractmethod
    def _beside_odds(self, closing: OddsOnly) -> ForecasterStatistics:
        """The past statistics, with `disagreements` and `member_weights` replaced by what these races add."""
