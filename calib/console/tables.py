"""Tables in plain text, which any console and any encoding can take.

Rich measures the text. Its own tables cut cells that do not fit, and are slow on a wide result.
"""

import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Self

from rich.cells import cell_len

GAP = "  "
MOST_LINES = 4  # About as many as a cell may be folded into.
# A line may end after Japanese punctuation, or at a space that does not lead to a figure.
_BREAK = re.compile(r"(?<=[、。])|(?<= )(?![\d(+ ]|-\d)")
_FIGURE = re.compile(r"[-+]?\d[\d,]*(\.\d+)?(e[-+]\d+)?[%円]?|NULL|-|")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def window_width() -> int | None:
    """Redirected output has no window. Windows' console breaks a line that reaches its last column."""
    return shutil.get_terminal_size().columns - 1 if sys.stdout and sys.stdout.isatty() else None


def printable(text: str) -> str:
    """With nothing that a terminal would obey."""
    return _CONTROL.sub(" ", text)


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    @classmethod
    def of(cls, rows: list[dict[str, str]]) -> Self:
        return cls(list(rows[0]) if rows else [], [list(row.values()) for row in rows])

    def lines(self, window: int | None = None) -> list[str]:
        """Words are folded to fit the window, and never cut. Columns that still do not fit go on below."""
        columns = [_Column(cells) for cells in zip(self.header, *self.rows, strict=True)]
        if window is None or _span([column.least_width(window) for column in columns]) <= window:
            return _lines(columns, window)
        numbers = _Column(["#", *(str(n + 1) for n in range(len(self.rows)))])
        return [line for part in _parts(columns, numbers, window) for line in ("", *_lines(part, window))][1:]


class _Column:
    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = [printable(cell) for cell in cells]
        self.width = max(map(cell_len, self.cells))
        self.is_figures = all(map(_FIGURE.fullmatch, self.cells[1:]))

    def least_width(self, window: int) -> int:
        words = (word.rstrip() for cell in set(self.cells) for word in _BREAK.split(cell))
        return max(min(self.width // MOST_LINES, window // 2), *map(cell_len, words))

    def padded(self, text: str, width: int) -> str:
        padding = " " * (width - cell_len(text))
        return padding + text if self.is_figures else text + padding


def _span(widths: list[int]) -> int:
    return sum(widths) + len(GAP) * (len(widths) - 1)


def _parts(columns: list[_Column], numbers: _Column, window: int) -> Iterator[list[_Column]]:
    part = [numbers]
    for column in columns:
        if len(part) > 1 and _span([each.width for each in (*part, column)]) > window:
            yield part
            part = [numbers]
        part.append(column)
    yield part


def _widths(columns: list[_Column], window: int | None) -> list[int]:
    """The widest column gives way first."""
    widths = [column.width for column in columns]
    if window is None or _span(widths) <= window:
        return widths
    least = [column.least_width(window) for column in columns]
    for limit in range(window, -1, -1):
        narrowed = [max(low, min(width, limit)) for low, width in zip(least, widths, strict=True)]
        if _span(narrowed) <= window:
            break
    return narrowed


def _folded(cell: str, width: int) -> list[str]:
    if cell_len(cell) <= width:
        return [cell]
    lines = [""]
    for word in _BREAK.split(cell):
        if lines[-1] and cell_len((lines[-1] + word).rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]


def _lines(columns: list[_Column], window: int | None) -> list[str]:
    widths = _widths(columns, window)
    header, *rows = zip(*(column.cells for column in columns), strict=True)
    return [
        GAP.join(map(_Column.padded, columns, line, widths)).rstrip()
        for row in (header, ["-" * width for width in widths], *rows)
        for line in zip_longest(*map(_folded, row, widths), fillvalue="")
    ]
