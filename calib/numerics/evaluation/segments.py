"""Finding the segments, such as a venue or a year, in which calibrated probabilities are still off."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from calib.numerics.core.races import Floats
from calib.numerics.evaluation.diagnosis import Estimate, fit_shape
from calib.numerics.thresholds import MIN_FAULT_SIZE, MIN_SEGMENT_WINS, SEGMENT_LEVEL


@dataclass(frozen=True)
class Segment:
    """Fine bins of `n` horses each."""

    name: str
    n: Floats
    hits: Floats
    total_p: Floats


class _Test(NamedTuple):
    p_value: float
    size: float
    finding: str


def check_segments(segments: Iterable[Segment]) -> list[dict[str, Any]]:
    """Rows of `segment_checks`: Wald tests of each segment's wins and slope, with Bonferroni's correction."""
    # Rounded, or the last bit of a sum would decide for a segment of exactly that many races.
    checks = [_check(segment) for segment in segments if segment.total_p.sum().round(6) >= MIN_SEGMENT_WINS]
    n_tests = sum(len(tests) for _, tests in checks)
    for row, tests in checks:
        clear = [test for test in tests if test.p_value * n_tests < SEGMENT_LEVEL and test.size >= MIN_FAULT_SIZE]
        row |= {"p_value": min(min(tests).p_value * n_tests, 1.0), "finding": min(clear).finding if clear else None}
    return [row for row, _ in checks]


def _check(segment: Segment) -> tuple[dict[str, Any], list[_Test]]:
    n, total_p = segment.n, segment.total_p
    expected, wins = total_p.sum(), segment.hits.sum()
    row = {"segment": segment.name, "n_rows": int(n.sum()), "expected_wins": expected, "wins": int(wins)}
    count = Estimate(wins, math.sqrt(total_p @ (1 - total_p / n)))  # One winner a race only narrows it.
    tests = [_Test(count.p_value(expected), abs(wins / expected - 1), "too high" if wins < expected else "too low")]
    if not segment.name.startswith("odds="):  # Among horses at like odds, any model's slope is near 0.
        shape = fit_shape(n, segment.hits, total_p)
        row["slope"] = slope = shape.slope.value
        tests.append(_Test(shape.slope.p_value(1), shape.tilt, "overconfident" if slope < 1 else "underconfident"))
    return row, tests
