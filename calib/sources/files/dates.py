"""Dates that do not start with a four-digit year. Their order is never guessed."""

import re
from collections.abc import Iterator
from datetime import date
from typing import get_args

import pyarrow as pa
import pyarrow.compute as pc

from calib.config.sources import DateOrder
from calib.errors import CalibError
from calib.sources.files.spellings import Cells
from calib.sources.files.vocabulary import SHAPES, What

_FIELDS = ("race_date", "post_time", "observed_at", "predicted_at")
_SHORT = r"^(?P<day>\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d?)|\d{6})(?P<time>(?:[ T].*)?)$"
_FIRST_YEAR = 1970  # Two digits name a year in the century that starts here.
_DAYS_OF_BETTING = 7


class Dates:
    """Rewrites the short dates of one table, all in one order: that given, or the only one that the table allows."""

    def __init__(self, what: What, order: DateOrder | None) -> None:
        self.what = what
        self.orders: list[DateOrder] = [order] if order else list(get_args(DateOrder))

    def rewrite(self, cells: Cells, numbers: pa.Array) -> Cells:
        short = {field: found for field in _FIELDS if field in cells and (found := _short_dates(cells[field]))}
        if len(self.orders) > 1:
            for field, (days, _) in short.items():
                self._narrow(field, days, cells)
        rewritten = {}
        for field, (days, times) in short.items():
            coded = days.dictionary_encode()
            texts = [self._read(field, text, days, numbers) for text in coded.dictionary.to_pylist()]
            whole = pc.binary_join_element_wise(pa.array(texts, pa.string()).take(coded.indices), times, "")
            rewritten[field] = pc.coalesce(whole, cells[field])
        return cells | rewritten

    def _narrow(self, field: str, days: pa.Array, cells: Cells) -> None:
        """Keep the orders that the race ids bear out, and then those that make every date real."""
        texts = days.drop_null().unique().to_pylist()
        said = list(_beside_ids(days, cells)) if field != "predicted_at" else []
        fitting = [order for order in self.orders if said and all(_agrees(order, *row) for row in said)]
        self.orders = fitting or self.orders
        # Where the year could be at either end, one mistyped day would turn the whole file round.
        if fitting or all(re.search(r"\D\d{4}$", text) for text in texts):
            real = [order for order in self.orders if all(_as_date(text, order) for text in texts)]
            self.orders = real or self.orders
        if "ymd" in self.orders and all(text.isdigit() for text in texts) and _is_japanese(cells):
            self.orders = ["ymd"]

    def _read(self, field: str, text: str, days: pa.Array, numbers: pa.Array) -> str | None:
        readings = {order: day for order in self.orders if (day := _as_date(text, order))}
        if not readings:
            return None  # The SQL refuses it as it is written.
        if len(readings) == len(self.orders) and len(set(readings.values())) == 1:
            return str(next(iter(readings.values())))
        options = ", or ".join(f"--date-order {order} for {day}" for order, day in readings.items())
        setting = " In a source, that is `date_order`." * (self.what == "predictions")
        raise CalibError(
            f'row {numbers[pc.index(days, text).as_py()]}: {field} is "{text}", and the file does not settle its '
            f"order. Write the year first and in full, or give {options}.{setting}"
        )


def _short_dates(column: pa.Array) -> tuple[pa.Array, pa.Array] | None:
    """The date and the rest of each cell that has a short date."""
    if not pc.match_substring_regex(column.unique(), _SHORT).true_count:
        return None
    days, times = pc.extract_regex(column, _SHORT).flatten()
    return days, times


def _as_date(text: str, order: DateOrder) -> date | None:
    parts = dict(zip(order, re.findall(r"\d\d" if text.isdigit() else r"\d+", text), strict=True))
    if len(parts["y"]) == 1:
        return None
    year = int(parts["y"])
    try:
        return date(year if year > 99 else _FIRST_YEAR + (year - _FIRST_YEAR) % 100, int(parts["m"]), int(parts["d"]))
    except ValueError:
        return None


def _beside_ids(days: pa.Array, cells: Cells) -> Iterator[tuple[str, str | None, str | None]]:
    """Each distinct short date, with the date or the year in its race's id."""
    absent = pa.nulls(len(days), pa.string())
    table = pa.table({"day": days} | {name: cells.get(name, absent) for name in ("id_date", "id_year")})
    for row in table.group_by(table.column_names).aggregate([]).to_pylist():
        if row["day"] and (row["id_date"] or row["id_year"]):
            yield row["day"], row["id_date"], row["id_year"]


def _agrees(order: DateOrder, text: str, id_date: str | None, id_year: str | None) -> bool:
    day, race_day = _as_date(text, order), _as_date(id_date, "ymd") if id_date else None
    if day and race_day:
        return abs((day - race_day).days) <= _DAYS_OF_BETTING
    return day is not None and str(day.year) == id_year


def _is_japanese(cells: Cells) -> bool:
    """Six digits beside a Japanese course are TARGET's YYMMDD."""
    venues = cells.get("venue", cells.get("named_venue"))
    return venues is not None and bool(pc.all(pc.match_substring_regex(venues, SHAPES["japanese_venue"])).as_py())
