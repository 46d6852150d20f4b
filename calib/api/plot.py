"""The report's reliability diagram for a user's own arrays."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from calib.api.evaluation import before_and_after, reliability
from calib.numerics.evaluation.reliability import Binning
from calib.report import plots
from calib.report.images import styled
from calib.report.words import load_words


def plot_reliability(
    p: ArrayLike,
    y: ArrayLike,
    *,
    after: ArrayLike | None = None,
    bins: int = 10,
    log_scale: bool = False,
    language: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """Draw `p`, and `after` if given, against the diagonal. Save it with `.figure.savefig("plot.png")`."""
    words = load_words(language)
    binning: Binning = "log_odds" if log_scale else "uniform"
    rows = [
        {"probability": name, "binning": binning, **row}
        for name, given in before_and_after(p, after).items()
        for row in reliability(given, y, bins=bins, binning=binning).to_dict("records")
    ]
    with styled():
        ax = ax or Figure((5, 4.5), layout="constrained").add_subplot()
        (plots.long_shots if log_scale else plots.reliability)(ax, rows, words)
    return ax
