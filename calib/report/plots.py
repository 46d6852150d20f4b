"""The plots. Each draws rows of one table on axes that it is given."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, StrMethodFormatter

from calib.report.findings import Findings, where
from calib.report.words import Words
from calib.warehouse.database import Row

BEFORE, AFTER, FORWARD, GUIDE = "#d55e00", "#0b63b6", "#009e73", "#777777"  # Told apart by the colour-blind too.
STYLES: dict[str, dict[str, Any]] = {
    "p_raw": {"color": BEFORE, "marker": "s"},
    "p_win": {"color": AFTER, "marker": "o"},
}
MIN_COUNT = 20  # A bin with fewer horses is drawn faintly, and off the line.
MIN_BETS = 20
MIN_EXPECTED_HITS = 5
TYPE_COLORS = (AFTER, BEFORE, FORWARD, "#cc79a7", "#222222")
LOG_FLOOR = 3e-4
ROUND_STEPS = (1, 2, 5, 10)
PERCENT = "{x:.0%}"


def reliability(axes: Axes, rows: list[Row], words: Words) -> None:
    """The uniform bins against the diagonal, over a strip that counts their horses."""
    rows = where(rows, binning="uniform")
    _reliability_curves(axes, rows, words)
    axes.set(xlim=(0, 1), ylim=(-0.26, 1), xticks=np.linspace(0, 1, 6), yticks=np.linspace(0, 1, 6))
    axes.xaxis.set_major_formatter(PERCENT)
    axes.yaxis.set_major_formatter(PERCENT)
    axes.axhspan(-0.26, 0, color="white", zorder=1.5)
    axes.annotate(words["plot"]["horses"], (0, -0.17), (-5, 0), textcoords="offset points", ha="right", color=GUIDE)
    tallest = np.log1p(max(row["count"] for row in rows))
    for baseline, (probability, style) in zip((-0.135, -0.25), STYLES.items(), strict=True):
        if own := where(rows, probability=probability):
            low, high, count = _columns(own, "bin_low", "bin_high", "count")
            bars = np.column_stack([low, low, high, high]).ravel(), np.outer(np.log1p(count), [0, 1, 1, 0]).ravel()
            axes.fill_between(
                bars[0], baseline, baseline + 0.1 * bars[1] / tallest, color=style["color"], alpha=0.2, lw=0, zorder=2
            )
            if high[0] - low[0] > 0.08:  # Narrower bins have no room for a number.
                for middle, number in zip((low + high) / 2, count, strict=True):
                    axes.text(
                        middle,
                        baseline + 0.025,
                        _short(number, words, digits=2),
                        ha="center",
                        size=7,
                        color=style["color"],
                    )


def long_shots(axes: Axes, rows: list[Row], words: Words) -> None:
    _reliability_curves(axes, where(rows, binning="log_odds"), words, floor=LOG_FLOOR)
    _log_scales(axes, LOG_FLOOR)


def exotics(axes: Axes, rows: list[Row], words: Words) -> None:
    """The reliability of each exotic bet type."""
    floor = min(row["mean_pred"] for row in rows) / 4
    _diagonal(axes, words, floor)
    for name, color, marker in zip(dict.fromkeys(row["bet_type"] for row in rows), TYPE_COLORS, "os^Dv", strict=False):
        own = where(rows, bet_type=name)
        x, y, low, high = np.maximum(_columns(own, "mean_pred", "actual_rate", "ci_low", "ci_high"), floor)
        axes.plot(x, y, color=color, marker=marker, lw=1, label=words["bet_type"][name])
        axes.vlines(x, low, high, color=color, lw=1, alpha=0.5)
    _log_scales(axes, floor)
    axes.set(xlabel=words["plot"]["chance"], ylabel=words["plot"]["hit_rate"])
    axes.legend(loc="upper left")


def corp(axes: Axes, rows: list[Row], words: Words) -> None:
    _diagonal(axes, words)
    for probability, style in STYLES.items():
        if own := where(rows, probability=probability):
            low, high, rate = _columns(own, "p_low", "p_high", "actual_rate")
            steps = np.column_stack([low, high]).ravel(), np.repeat(rate, 2)
            axes.plot(*steps, color=style["color"], label=words["probability"][probability])
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.xaxis.set_major_formatter(PERCENT)
    axes.yaxis.set_major_formatter(PERCENT)
    axes.legend(loc="upper left")


def promises(axes: Axes, rows: list[Row], words: Words) -> None:
    """What bets above each EV threshold promised, and what they returned."""
    rows = shown_returns(rows)
    thresholds = sorted({row["threshold"] for row in rows})
    axes.axhline(1, color=GUIDE, lw=1)
    for column, style, nudge in (("ev_model", STYLES["p_raw"], -0.08), ("ev", STYLES["p_win"], 0.08)):
        if own := where(rows, ev_column=column):
            x = np.array([thresholds.index(row["threshold"]) for row in own]) + nudge
            promised, returned, low, high = _columns(own, "promised", "returned", "returned_low", "returned_high")
            labels = {
                name: words["plot"][name].format(words["ev_column"][column]) for name in ("promised_by", "returned_by")
            }
            axes.plot(x, promised, ls=":", markerfacecolor="white", label=labels["promised_by"], **style)
            axes.plot(x, returned, label=labels["returned_by"], **style)
            axes.vlines(x, low, high, color=style["color"], lw=1)
    axes.set_xticks(range(len(thresholds)), [f"> {threshold:g}" for threshold in thresholds])
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=ROUND_STEPS))
    axes.yaxis.set_major_formatter(lambda value, _: words["rate"].format(value))
    top = 1.5 * max(1.1, *(max(row["promised"], row["returned"]) for row in rows))  # Leaves room for the legend.
    axes.set(xlabel=words["plot"]["threshold"], ylabel=words["plot"]["per_bet"], ylim=(0, top))
    axes.legend(loc="upper left")


def shown_returns(rows: list[Row]) -> list[Row]:
    return [
        row
        for row in where(rows, record="backtest", bet_type="win")
        if row["bets"] >= MIN_BETS and row["ev_column"] in ("ev", "ev_model")
    ]


def profit(axes: Axes, rows: list[Row], words: Words) -> None:
    """The running profit of bets on `ev` or, where it found none, on the textbook EV."""
    column, color = ("ev", AFTER) if where(rows, ev_column="ev") else ("ev_model", BEFORE)
    name = words["ev_column"][column]
    axes.axhline(0, color=GUIDE, lw=1)
    for record, series, label, ink, dashes in (
        ("backtest", "promised", "promised_by", color, ":"),
        ("backtest", "returned", "returned_by", color, "-"),
        ("forward", "returned", "forward", FORWARD, "-"),
    ):
        if own := where(rows, record=record, ev_column=column):
            days, total = _columns(own, "race_date", series)
            label = words["plot"][label].format(name)
            axes.step([days[0], *days], [0, *total], where="post", label=label, color=ink, ls=dashes)
    _amounts_by_date(axes, words, "profit")


def bankroll(axes: Axes, rows: list[Row], words: Words) -> None:
    for record, color in (("backtest", AFTER), ("forward", FORWARD)):
        if own := where(rows, record=record):
            days, balance, staked, paid = _columns(own, "race_date", "bankroll", "staked", "paid")
            start = balance[0] + staked[0] - paid[0]
            axes.step([days[0], *days], [start, *balance], where="post", color=color, label=words["record"][record])
    _amounts_by_date(axes, words, "bankroll")


def over_time(axes: Axes, rows: list[Row], words: Words) -> None:
    axes.axhline(1, color=GUIDE, lw=1, ls="--")
    for probability, style in STYLES.items():
        own = where(rows, probability=probability)
        first, last, slope, low, high = _columns(own, "first_date", "last_date", "slope", "slope_low", "slope_high")
        middle = first + (last - first) / 2
        axes.fill_between(middle, low, high, color=style["color"], alpha=0.15, lw=0)
        axes.plot(middle, slope, label=words["probability"][probability], **style)
    axes.margins(y=0.4)
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=ROUND_STEPS))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:.2f}"))
    axes.set_ylabel(words["plot"]["slope"])
    _dates(axes, words)
    axes.legend(loc="upper left")


Plot = Callable[[Axes, list[Row], Words], None]
Plots = dict[str, tuple[Plot, list[Row]]]


def overall_plots(findings: Findings) -> Plots:
    return {"bankroll": (bankroll, findings.bankroll_curve)} if findings.bankroll_curve else {}


def plots_of(model: Row) -> Plots:
    """The plots that a model has data for, by name."""
    exotic_bins = [row for row in model["bet_reliability"] if row["count"] * row["mean_pred"] >= MIN_EXPECTED_HITS]
    plots: Plots = {
        "reliability": (reliability, model["reliability"]),
        "long_shots": (long_shots, model["reliability"]),
        "promises": (promises, shown_returns(model["returns"])),
        "profit": (profit, model["profits"]),
        "over_time": (over_time, model["over_time"] if len(model["over_time"]) > len(STYLES) else []),
        "exotics": (exotics, exotic_bins),
        "corp": (corp, model["corp_curves"]),
    }
    return {name: (plot, rows) for name, (plot, rows) in plots.items() if rows}


def _reliability_curves(axes: Axes, rows: list[Row], words: Words, *, floor: float = 0.0) -> None:
    _diagonal(axes, words, floor)
    for probability, style in STYLES.items():
        if own := where(rows, probability=probability):
            x, y, low, high = np.maximum(_columns(own, "mean_pred", "actual_rate", "ci_low", "ci_high"), floor)
            # A log scale has no place for a bin without a winner.
            is_solid = np.array([row["count"] >= MIN_COUNT and row["actual_rate"] >= floor for row in own])
            axes.fill_between(x[is_solid], low[is_solid], high[is_solid], color=style["color"], alpha=0.18, lw=0)
            axes.plot(x[is_solid], y[is_solid], label=words["probability"][probability], **style)
            if not is_solid.all():
                axes.plot(x[~is_solid], y[~is_solid], ls="", alpha=0.3, **style)
                axes.vlines(x[~is_solid], low[~is_solid], high[~is_solid], color=style["color"], alpha=0.2, lw=1)
    axes.legend(loc="upper left")


def _diagonal(axes: Axes, words: Words, start: float = 0.0) -> None:
    axes.plot([start, 1], [start, 1], color=GUIDE, lw=1, ls="--", label=words["plot"]["perfect"])
    axes.set(xlabel=words["plot"]["predicted"], ylabel=words["plot"]["actual"])


def _log_scales(axes: Axes, floor: float) -> None:
    axes.set(xscale="log", yscale="log", xlim=(floor, 1), ylim=(floor, 1))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(LogLocator(numticks=5))
        axis.set_minor_locator(NullLocator())
        axis.set_major_formatter(lambda share, _: f"{100 * share:g}%")


def _amounts_by_date(axes: Axes, words: Words, label: str) -> None:
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=ROUND_STEPS))
    axes.yaxis.set_major_formatter(lambda value, _: _short(value, words))
    axes.set_ylabel(words["plot"][label])
    _dates(axes, words)
    axes.legend(loc="upper left")


def _dates(axes: Axes, words: Words) -> None:
    locator = AutoDateLocator(minticks=2, maxticks=5)
    axes.xaxis.set_major_locator(locator)
    formats = ["%Y", "%Y-%m", "%m-%d", "%m-%d", "", ""]
    axes.xaxis.set_major_formatter(
        ConciseDateFormatter(locator, formats=formats, zero_formats=formats, show_offset=False)
    )
    axes.set_xlabel(words["plot"]["date"])


def _columns(rows: list[Row], *names: str) -> list[np.ndarray]:
    return [np.array([row[name] for row in rows]) for name in names]


def _short(number: float, words: Words, *, digits: int = 4) -> str:
    size, unit = words["plot"]["large_number"]
    if abs(number) < size:
        return f"{number:g}"
    return f"{float(f'{number / size:.{digits}g}'):,g}{unit}"
