"""Draw the README's picture from the demo's tables, with the report's own plots.

calib demo demo --no-prefect
python examples/readme_plot.py demo/demo.duckdb docs/demo.png
"""

import sys
from pathlib import Path

from matplotlib.figure import Figure

from calib.report import plots
from calib.report.findings import gather
from calib.report.images import styled
from calib.report.words import load_words
from calib.warehouse.publication import reading


def draw(database: Path, picture: Path) -> None:
    with reading(database) as db:
        models = {model["model"]: model for model in gather(db).models}
    words = load_words("en")
    with styled():
        figure = Figure((8.8, 3.6), layout="constrained")
        left, right = figure.subplots(1, 2)
        plots.reliability(left, models["overconfident"]["reliability"], words)
        left.set_title("An overconfident model, repaired")
        plots.promises(right, [row for row in models["sharp"]["returns"] if row["bets"] >= 1000], words)
        right.set_title("A model with an edge (groups of 1,000+ bets)")
        figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    draw(*map(Path, sys.argv[1:]))
