"""The statistics that cost too much for every run: intervals, CORP, calibration over time and segment checks."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from calib.numerics.core.races import Floats, Races
from calib.numerics.evaluation.corp import decompose
from calib.numerics.evaluation.diagnosis import BINS_PER_LOG_ODDS, fine_bins, fit_shape
from calib.numerics.evaluation.metrics import chance_ece, interval_rows, measure
from calib.numerics.evaluation.segments import Segment, check_segments
from calib.numerics.thresholds import MIN_RACES_TO_DIAGNOSE
from calib.pipeline.days import to_date
from calib.pipeline.steps.diagnoses import expire_statistics
from calib.warehouse.database import Database, Row
from calib.warehouse.rows import insert_rows

Tables = dict[str, list[Row]]

BEFORE_AND_AFTER = ("p_raw", "p_win")
MAX_PERIODS = 20
WORKERS = 2  # Each holds one model's rows.


def compute_missing(db: Database, *, bins: int) -> list[Tables]:
    """The rows by table, for each model and market, that `db` lacks or holds from before its last run."""
    expire_statistics(db)
    stamps = db.rows("queries/statistics/missing")

    def compute(stamp: Row) -> Tables:
        key = {"model": stamp["model"], "market": stamp["market"]}
        with Database(db.connection.cursor()) as own:
            columns = own.arrays("queries/statistics/starters", **key)
            segments = own.rows("queries/statistics/segment_bins", **key, bins_per_log_odds=BINS_PER_LOG_ODDS)
        checks = check_segments(
            Segment(row["segment"], *np.array([row["n"], row["hits"], row["total_p"]])) for row in segments
        )
        tables = _from_rows(columns, bins) | {"segment_checks": checks, "state_statistics": [stamp]}
        return {table: [key | row for row in rows] for table, rows in tables.items()}

    with threadpool_limits(1), ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(compute, stamps))


def store(db: Database, computed: list[Tables]) -> None:
    """Add the rows of each model that still lacks them, unless a run has outdated them in the meantime."""
    expire_statistics(db)
    stamps = db.rows("queries/statistics/missing")
    merged: Tables = {}
    for tables in computed:
        if tables["state_statistics"][0] in stamps:
            for table, rows in tables.items():
                merged.setdefault(table, []).extend(rows)
    for table, rows in merged.items():
        insert_rows(db, table, rows)


def _from_rows(columns: dict[str, np.ndarray], bins: int) -> Tables:
    tables: Tables = {"brier_parts": [], "corp_curves": [], "calibration_over_time": []}
    if not len(columns["race"]):
        return tables
    order = np.argsort(columns["race"], kind="stable")  # Quicker than in SQL, as the rows are nearly in order.
    columns = {name: values[order] for name, values in columns.items()}
    measures, by_chance = {}, {}
    for name in (*BEFORE_AND_AFTER, "p_market", "p_blend", "p_place"):
        is_win, known = name != "p_place", ~np.isnan(columns[name])
        if not known.any():
            continue
        rows = slice(None) if known.all() else known  # The usual case needs no copy.
        p, won = columns[name][rows], columns["won" if is_win else "placed"][rows].astype(float)
        races = Races(columns["race"][rows])
        measures[name] = measure(p, won, races, bins=bins, is_win=is_win)
        by_chance[name] = chance_ece(p, races, bins=bins) if is_win else math.nan
        if name in BEFORE_AND_AFTER:
            label, corp = {"probability": name}, decompose(p, won)
            tables["brier_parts"].append(label | vars(corp))
            steps = zip(*(values.tolist() for values in corp.curve.values()), strict=True)
            tables["corp_curves"] += [label | dict(zip(corp.curve, step, strict=True)) for step in steps]
            tables["calibration_over_time"] += [label | row for row in _over_time(p, won, columns["day"][rows], races)]
    return tables | {"metric_intervals": list(interval_rows(measures, by_chance))}


def _over_time(p: Floats, won: Floats, day: np.ndarray, races: Races) -> Iterator[Row]:
    month = day[races.starts].astype("datetime64[D]").astype("datetime64[M]").astype(int)
    length = next((months for months in (1, 3, 6) if np.ptp(month) < months * MAX_PERIODS), 12)
    periods = Races(month // length)
    bounds = pairwise([*races.starts[periods.starts], len(p)])
    for n_races, (start, end) in zip(periods.sizes.tolist(), bounds, strict=True):
        if n_races >= MIN_RACES_TO_DIAGNOSE:
            n, hits, total_p = fine_bins(p[start:end], won[start:end])
            dates = {"first_date": to_date(int(day[start])), "last_date": to_date(int(day[end - 1]))}
            slope = fit_shape(n, hits, total_p).slope
            yield dates | {"n_races": n_races, "race_sum": total_p.sum() / n_races} | slope.columns("slope")
