"""CSV that Excel opens rightly."""

import csv
import re
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path

# What Excel would run as a formula, or read as a number or date. It would round a 16-digit race id to another race's.
_NOT_KEPT_AS_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]|\s*[\d.][\d.,eE+%]*\s*$|\d{1,4}[-/:]\d")
_DIGITS_KEPT = 15


def write_csv(path: Path, header: Iterable[str], rows: Iterable[Iterable[object]]) -> int:
    """Write the rows, and return how many there were."""
    count = 0
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_as_cell, header))
        for row in rows:
            writer.writerow(map(_as_cell, row))
            count += 1
    return count


def _as_cell(value: object) -> object:
    if isinstance(value, int | Decimal) and abs(value) >= 10**_DIGITS_KEPT:
        value = str(value)
    return f"'{value}" if isinstance(value, str) and _NOT_KEPT_AS_TEXT.match(value) else value
