"""Odds with columns for each horse, turned into a row for each."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from calib.sources.batches import Batch, Table
from calib.sources.files.spellings import tidy
from calib.sources.files.vocabulary import PER_HORSE, plain


def one_row_per_horse(table: Table) -> Table:
    """The table itself, unless it has such columns.

    Rows must keep distinct numbers, so horse 7 of line 12 is row -1207. The macro `line_of` undoes that.
    """
    horses: dict[int, dict[str, int]] = {}
    for position, name in enumerate(table.names):
        for field, pattern in PER_HORSE.items():
            if found := re.fullmatch(pattern, plain(name)):
                horses.setdefault(int(found[1]), {})[field] = position
    if not horses or any("win_odds" not in columns for columns in horses.values()):
        return table
    own = [position for columns in horses.values() for position in columns.values()]
    shared = [position for position in range(len(table.names)) if position not in own]
    fields = [field for field in PER_HORSE if any(field in columns for columns in horses.values())]

    def read(positions: list[int]) -> Iterator[Batch]:
        for numbers, columns in table.read(shared + own):
            cells, absent = dict(zip(shared + own, columns, strict=True)), pa.nulls(len(numbers), pa.string())
            for horse, its in horses.items():
                row = [cells[position] for position in shared] + [pa.repeat(str(horse), len(numbers))]
                row += [cells[its[field]] if field in its else absent for field in fields]
                is_in_field = pc.is_valid(tidy("win_odds", cells[its["win_odds"]]))
                lines = np.asarray(numbers)[is_in_field.to_numpy(zero_copy_only=False)]
                yield (-100 * lines - horse).tolist(), [row[position].filter(is_in_field) for position in positions]

    return Table([*(table.names[position] for position in shared), "horse_no", *fields], read)
