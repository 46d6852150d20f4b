"""How often the diagnosis names a planted fault, and how often the intervals hold the truth.

python benchmarks/diagnosis.py [--races 3000] [--trials 1000]
"""

import argparse
from collections import Counter
from collections.abc import Callable

import numpy as np
from scipy.special import expit, logit
from threadpoolctl import threadpool_limits

from calib.numerics.core.races import Floats, Races
from calib.numerics.evaluation.diagnosis import SOUND, fine_bins, fit_shape
from calib.numerics.evaluation.metrics import Measure, chance_ece, measure

TYPICAL = -2.0  # About the log odds of a typical winner.
BEND = 0.3  # The bends' root mean square in log odds, as large as the shifts.
MIXED = "logit / 1.3 in a softmax: slope 1.09 and a bend as large"
TRUTH_RACES = 100_000
TRUTH_BATCHES = 20


def draw(random: np.random.Generator, n_races: int) -> tuple[Floats, Floats, Races]:
    """True chances and results, in fields of 8 to 18 with one winner each."""
    races = Races(np.repeat(np.arange(n_races), random.integers(8, 19, n_races)))
    log_p = races.log_softmax(1.1 * random.normal(size=races.sizes.sum()))
    performance = log_p + random.gumbel(size=len(log_p))
    won = performance == races.to_rows(np.maximum.reduceat(performance, races.starts))
    return np.exp(log_p), won.astype(float), races


def bent(p: Floats, curve: Callable[[Floats], Floats]) -> Floats:
    x = logit(p)
    bend = curve(x - TYPICAL)
    bend -= np.average(bend, weights=p * (1 - p))
    return expit(x + BEND * bend / np.sqrt(np.average(bend**2, weights=p * (1 - p))))


def planted(p: Floats, races: Races) -> dict[tuple[str, str], Floats]:
    """Predictions by the fault planted in them, and its right name."""
    x, models = logit(p), {("none", SOUND): p}
    for slope, name in ((0.75, "overconfident"), (1.3, "underconfident")):
        models[f"slope {slope} about 0.5", name] = expit(x / slope)
        models[f"slope {slope}, races rescaled to 1", name] = np.exp(races.log_softmax(np.log(expit(x / slope))))
        models[f"slope {slope} on log p, in a softmax", name] = np.exp(races.log_softmax(np.log(p) / slope))
    return models | {
        (MIXED, "underconfident"): np.exp(races.log_softmax(x / 1.3)),
        ("shift +0.3", "too high"): expit(x + 0.3),
        ("shift -0.3", "too low"): expit(x - 0.3),
        ("S-shaped bend", "sigmoid distortion"): bent(p, lambda z: np.sin(1.5 * z)),
        ("bow-shaped bend", "sigmoid distortion"): bent(p, lambda z: np.minimum(z**2, 6)),
    }


def before_and_after(p: Floats, won: Floats, races: Races) -> dict[tuple[str, str], Measure]:
    faulty = expit(logit(p) / 0.75 + 0.5 + 0.4 * np.sin(np.arange(len(p))))  # The last term disturbs the order.
    before, after = (measure(q, won, races, bins=10) for q in (faulty, p))
    change = {metric: after[metric] - before[metric] for metric in after}
    stages = {"before": before, "after": after, "change": change}
    return {(metric, stage): own for stage, measures in stages.items() for metric, own in measures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=3000)
    parser.add_argument("--trials", type=int, default=1000)
    options = parser.parse_args()
    random = np.random.default_rng(0)

    truth: dict[tuple[str, str], float] = {}
    for _ in range(TRUTH_BATCHES):
        for key, own in before_and_after(*draw(random, TRUTH_RACES)).items():
            truth[key] = truth.get(key, 0) + own.value / TRUTH_BATCHES
    truth["ece", "after"], truth["ece", "change"] = 0, -truth["ece", "before"]

    named: Counter[tuple[str, str]] = Counter()
    covered: Counter[tuple[str, str]] = Counter()
    ece = []
    for _ in range(options.trials):
        p, won, races = draw(random, options.races)
        for (fault, name), predicted in planted(p, races).items():
            shape = fit_shape(*fine_bins(predicted, won))
            named[fault, name] += shape.pattern() == name
            if name == SOUND:
                covered["slope", "after"] += shape.slope.p_value(1) > 0.05
        measures = before_and_after(p, won, races)
        for key, own in measures.items():
            low, high = own.interval()
            covered[key] += low <= truth[key] <= high
        ece.append((measures["ece", "after"].value, chance_ece(p, races, bins=10)))

    for title, counts in (("Named rightly", named), ("95% intervals that hold the truth", covered)):
        print(f"{title}, of {options.trials} trials on {options.races} races:")
        print(*(f"  {', '.join(key):75}{count / options.trials:7.1%}" for key, count in counts.items()), sep="\n")
    print(
        "ECE of a calibrated model: {:.5f} on average, against {:.5f} said to be chance.".format(*np.mean(ece, axis=0))
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
