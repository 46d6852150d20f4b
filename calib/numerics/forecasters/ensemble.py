"""Several models as one, by stacking (Wolpert, 1992): with weights for `p_win`, and others beside the odds."""

from dataclasses import replace

import numpy as np

from calib.numerics import priors
from calib.numerics.calibrators.curves import Curve, Parameters
from calib.numerics.calibrators.selection import CalibratorStatistics, Reason, Selection
from calib.numerics.calibrators.teacher import TeacherStatistics
from calib.numerics.core.conditional_logit import ConditionalLogit
from calib.numerics.core.predictions import Predictions
from calib.numerics.core.races import Floats
from calib.numerics.core.starters import Starters
from calib.numerics.forecasters.forecaster import Forecaster, ForecasterStatistics
from calib.numerics.forecasters.members import with_absent_members
from calib.numerics.market.disagreement import Disagreement, DisagreementStatistics, capped
from calib.numerics.market.longshot_bias import OddsOnly
from calib.numerics.market.pool import ModelTerms

STACK = "stack"


def blank_statistics(n_members: int) -> ForecasterStatistics:
    """An ensemble's before any race."""
    calibrators = CalibratorStatistics.blank(_stack(np.empty((n_members, 0))))
    disagreements = (DisagreementStatistics.blank(1),) * n_members
    weights = (priors.member_weights(n_members).no_evidence(),) * 2
    return ForecasterStatistics(0, calibrators, TeacherStatistics(0, calibrators), disagreements, weights)


class Ensemble(Forecaster):
    """log p = weights·(the members' calibrated log probabilities), normalised in the race.

    Its disagreement is the members' own, weighted by a conditional logit beside the odds. The blend then weighs that
    sum as it would one model's, on races that the weights had not seen. So many members cannot add up to a false edge.
    """

    def __init__(
        self, rows: Starters, predictions: Predictions, past: ForecasterStatistics, p_morning: Floats | None
    ) -> None:
        log_p, n_members = np.log(rows.members), len(rows.members)
        precision = priors.stack_weights(n_members).updated(past.calibrators.evidence[STACK]).precision
        super().__init__(rows, predictions, _stack(with_absent_members(log_p, precision)), past, p_morning)
        self.selection = Selection(STACK, Reason.ENSEMBLE)
        self._posteriors = [priors.member_weights(n_members).updated(evidence) for evidence in past.member_weights]

    def parameters(self) -> Parameters:
        """The weights for `p_win`, in the members' order."""
        return {"weights": self._candidates.slopes(STACK)}

    def member_weights(self) -> Floats:
        """As fitted on verified races."""
        return self._posteriors[0].mode

    def terms(self, odds_only: OddsOnly, group: Floats) -> ModelTerms:
        """The members' disagreements under each set of weights."""
        verified, claimed = (
            capped(fit.posterior.mode @ fit.features) for fit in self._fits(odds_only, self._disagreements(odds_only))
        )
        return ModelTerms(verified, claimed, group)

    def _beside_odds(self, closing: OddsOnly) -> ForecasterStatistics:
        members, wins = self._disagreements(closing), self._rows.wins * closing.book.is_whole
        verified, claimed = self._fits(closing, members)
        return replace(
            self._past,
            disagreements=tuple(member.statistics(wins) for member in members),
            member_weights=(verified.evidence(wins * self._rows.is_verified), claimed.evidence(wins)),
        )

    def _disagreements(self, odds_only: OddsOnly) -> list[Disagreement]:
        """Of the members' own logits. Their splines all bend to the same lucky long shots, and that would add up."""
        return [
            Disagreement(odds_only, np.nan_to_num(logit), np.ones(1), ~np.isnan(logit), past)
            for logit, past in zip(self._rows.member_logits, self._past.disagreements, strict=True)
        ]

    def _fits(self, odds_only: OddsOnly, members: list[Disagreement]) -> list[ConditionalLogit]:
        values = capped(self._rows.member_slopes * np.array([member.residual for member in members]))
        return [
            ConditionalLogit(each, odds_only.races, with_absent_members(values, each.precision), odds_only.log_p)
            for each in self._posteriors
        ]


def _stack(log_p: Floats) -> dict[str, Curve]:
    return {STACK: Curve(lambda _: log_p, priors.stack_weights(len(log_p)))}
