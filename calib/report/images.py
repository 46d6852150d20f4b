"""Turning plots into SVG for the page, and into PNG files."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from calib.report.plots import Plot, Plots
from calib.report.words import Words
from calib.warehouse.database import Row

JAPANESE_FONTS = ("Yu Gothic", "Meiryo", "MS Gothic", "Hiragino Sans", "Noto Sans CJK JP", "IPAexGothic")
SIZE = (4.0, 3.5)
STYLE: dict[Any, Any] = {
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": 9.5,
    "grid.color": "#e8e8e8",
    "legend.edgecolor": "none",
    "legend.fontsize": 8.5,
    "legend.labelspacing": 0.3,
    "lines.markersize": 4,
    "svg.fonttype": "none",  # The browser draws the text, in its own fonts.
    "svg.hashsalt": "calib",
    "text.parse_math": False,  # A model may be named $x$.
    "xtick.bottom": False,  # The grid marks the same places.
    "ytick.left": False,
}


@contextmanager
def styled() -> Iterator[None]:
    installed = set(fontManager.get_font_names())
    fonts = ["DejaVu Sans", *[font for font in JAPANESE_FONTS if font in installed][:1]]
    with matplotlib.rc_context(STYLE | {"font.family": fonts}):
        yield


class Easel:
    """Draws plots as SVG. Each kind keeps its axes from model to model, as making them takes a third of the time."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.figures: dict[Plot, Figure] = {}

    def draw(self, plots: Plots) -> dict[str, str]:
        return {name: self._svg(plot, rows) for name, (plot, rows) in plots.items()}

    def _svg(self, plot: Plot, rows: list[Row]) -> str:
        text = io.StringIO()
        with styled(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure = self._blank(plot)
            plot(figure.axes[0], rows, self.words)
            figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
        svg = text.getvalue()
        return re.sub(r'(?<=<g) id="[^"]*"|\n *(?=<)', "", svg[svg.index("<svg") :])  # Ids would repeat across plots.

    def _blank(self, plot: Plot) -> Figure:
        if plot not in self.figures:
            self.figures[plot] = Figure(SIZE)
            axes = self.figures[plot].add_axes((0.195, 0.135, 0.74, 0.84))  # A layout engine would double the time.
            axes.xaxis.set_label_coords(0.5, -0.1)
            axes.yaxis.set_label_coords(-0.205, 0.5)
        (axes,) = self.figures[plot].axes
        for artist in (*axes.lines, *axes.collections, *axes.patches, *axes.texts):
            artist.remove()
        axes.relim()
        return self.figures[plot]


def save_png(plot: Plot, rows: list[Row], words: Words, *, title: str, path: Path) -> None:
    with styled():
        figure = Figure((5, 4.5), layout="constrained")
        axes = figure.add_subplot(title=title)
        plot(axes, rows, words)
        figure.savefig(path, dpi=160)
