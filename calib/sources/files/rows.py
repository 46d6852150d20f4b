"""Reading a user's table into typed rows. Nothing here looks at what is stored."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from calib.config.sources import Layout
from calib.errors import CalibError
from calib.sources import limits
from calib.sources.batches import Table, as_given_cells, gathered, with_fields
from calib.sources.files.account import Account
from calib.sources.files.dates import Dates
from calib.sources.files.formats import open_file
from calib.sources.files.headers import Header, kind_named_by
from calib.sources.files.per_horse import one_row_per_horse
from calib.sources.files.spellings import Cells, are_date_ids, respell, tidy
from calib.sources.files.vocabulary import BY_SELECTION, FIELDS, What
from calib.sources.races import naming
from calib.warehouse.database import Database

# What cells can say besides their own field; see `spellings` in cells.yaml.
_NAMED = ["named_venue", "named_meeting", "named_day"]
_IMPLIED: dict[What, list[str]] = {
    "results": [*_NAMED, "id_date", "id_year", "said_status", "is_placed"],
    "predictions": _NAMED,
    "odds": [*_NAMED, "id_date", "id_year"],
    # One piece of SQL reads both, so each has the other's fields too.
    "boards": [*_NAMED, "id_date", "id_year", "horse_no", "payout"],
    "payouts": [*_NAMED, "id_date", "id_year", "horse_no", "odds", "odds_high", "observed_at", "stage"],
}
_OF_ONE_SELECTION = {"selection", "first", "second", "third", "odds", "odds_high", "payout"}
_LEFT_OUT: dict[What, str] = {
    "results": "withdrawn horses with no number",
    "predictions": "rows with no value",
    "odds": "rows with neither price nor time, or with closing odds,",
    "boards": "rows with no price, or with closing odds,",
    "payouts": "rows with no payout",
}


@dataclass
class Origin:
    """A file or a query, and how to read it."""

    label: str
    open: Callable[[Header], AbstractContextManager[Table]]
    layout: Layout


def file_origin(path: Path, layout: Layout) -> Origin:
    return Origin(str(path), partial(open_file, path), layout)


def read_rows(db: Database, what: What, origin: Origin, import_no: int, timezone: str) -> list[str]:
    """Add a table's rows to `incoming_rows`, and return what to tell the user about how it was read."""
    header = Header(what, origin.layout)
    with naming(origin.label):
        with origin.open(header) as table:
            reading = _Reading(header, one_row_per_horse(table) if what == "odds" else table)
            parameters = reading.parameters() | {"import_no": import_no, "timezone": timezone}
            added = 0
            with ThreadPoolExecutor(1) as thread:
                for batch in _read_ahead(reading.batches(), thread) if what in BY_SELECTION else reading.batches():
                    with as_given_cells(db, batch):
                        added += _add_batch(db, what, parameters | {"first_row": pc.min(batch["row_no"]).as_py()})
        notes = []
        if reading.has_blank_values:
            counts = db.rows("sources/files/incoming_rows__drop_blank", **parameters)[0]
            added = counts["n_rows"]
            notes += [f"{counts['blank']:,} rows with no value withdraw any earlier one"] * bool(counts["blank"])
        is_by_selection = what in BY_SELECTION
        db.run("sources/files/incoming_ids", "checks/race_ids", needs_horse_no=not is_by_selection, **parameters)
        if is_by_selection:
            db.run("sources/boards/incoming_amounts__scale", **parameters)
            passed_over = db.rows("queries/sources/other_bets", **parameters)[0]["n_rows"]
            added += passed_over
            notes += [f"{passed_over:,} rows of bracket bets and WIN5 were passed over"] * bool(passed_over)
        else:
            db.run("sources/files/incoming_rows__horse_numbers", **parameters)
        db.run("sources/files/incoming_imports__id_form", **parameters)
        if what in ("results", "odds"):
            db.run("sources/files/incoming_rows__scale_odds", **parameters)
        if what == "results":
            notes += _complete_results(db, reading, parameters)
    if reading.total > added:
        notes.append(f"{reading.total - added:,} {_LEFT_OUT[what]} were left out")
    return reading.account.lines(reading.given) + notes


def _read_ahead(batches: Iterator[pa.Table], thread: ThreadPoolExecutor) -> Iterator[pa.Table]:
    """Boards run to tens of millions of rows, so the next batch is read while DuckDB works on this one."""
    coming = thread.submit(next, batches, None)
    while (batch := coming.result()) is not None:
        coming = thread.submit(next, batches, None)
        yield batch


def _add_batch(db: Database, what: What, parameters: dict[str, Any]) -> int:
    """Returns how many rows were added."""
    if what in BY_SELECTION:
        db.run("sources/boards/given_keys", "sources/boards/incoming_rows__add", **parameters)
        return int(db.rows("sources/boards/incoming_amounts__add", **parameters)[0]["Count"])
    return int(db.rows(f"sources/files/incoming_rows__add_{what}", **parameters)[0]["Count"])


class _Reading:
    """One pass over a table. Its first batch decides which columns are read."""

    def __init__(self, header: Header, table: Table) -> None:
        self.what, self.layout = header.what, header.layout
        self.fields = [*FIELDS[self.what], *_IMPLIED[self.what]]
        self.dates = Dates(self.what, self.layout.date_order)
        self.given: set[str] = set()
        self.total = 0
        self.has_blank_values = False
        self.rest = gathered(table, header.candidates(table.names))
        numbers, sample = next(self.rest)
        self.choice = header.choose(table.names, sample)
        self.account = Account(header, table.names, self.choice.positions)
        self.id_form = self.layout.id_form
        if "race_id" in self.choice.positions and are_date_ids(
            tidy("race_id", sample[self.choice.positions["race_id"]])
        ):
            self.id_form = self.id_form or "date"
        self.first = numbers, self._cells(numbers, sample)
        self.account.require(self.given)

    def parameters(self) -> dict[str, Any]:
        positions = self.choice.positions
        value = self.account.names[positions["value"]] if "value" in positions else ""
        if value.lower() == "rank_score" and "lower_is_better" not in self.layout.model_fields_set:
            raise CalibError(  # Some tools' runs upward and others' downward.
                "say which way rank_score runs: --lower-is-better or --no-lower-is-better, "
                "or in the source `lower_is_better: true` or `lower_is_better: false`."
            )
        return self.layout.model_dump() | {
            "what": self.what,
            "max_horse_no": limits.HORSE_NO,
            "has_race_id": "race_id" in positions,
            "has_horse_no": "horse_no" in self.given,
            "has_odds_column": "win_odds" in positions,
            "has_any_unit": self.choice.has_any_unit,
            "no_horse_no": self.account.lacking(["horse_no"]),
            "usual_kind": kind_named_by(value),
        }

    def batches(self) -> Iterator[pa.Table]:
        rest = ((numbers, self._cells(numbers, columns)) for numbers, columns in self.rest)
        for numbers, cells in chain([self.first], rest):
            batch = with_fields(self.fields, cells, len(numbers)).append_column("row_no", numbers)
            yield batch.append_column("key_row", _key_rows(cells, numbers)) if self.what in BY_SELECTION else batch

    def _cells(self, numbers: pa.Array, columns: dict[int, pa.Array]) -> Cells:
        self.total += len(numbers)
        if self.total > limits.ROWS:
            raise CalibError(f"more than the limit of {limits.ROWS:,} rows. Split it.")
        cells = {field: tidy(field, columns[position]) for field, position in self.choice.positions.items()}
        cells = self.dates.rewrite(respell(cells, numbers, self.fields, self.id_form), numbers)
        self.given |= cells.keys()
        self.has_blank_values |= "value" in cells and cells["value"].null_count > 0
        return cells


def _key_rows(cells: Cells, numbers: pa.Array) -> pa.Array:
    """For each row, the first of the batch that has the same race, bet type and time."""
    keys = pa.repeat(0, len(numbers))
    for field in cells.keys() - _OF_ONE_SELECTION:
        coded = cells[field].dictionary_encode(null_encoding="encode")
        keys = pc.add(pc.multiply(keys, len(coded.dictionary)), coded.indices).dictionary_encode().indices.cast("int64")
    return numbers.take(pc.index_in(keys.unique(), keys)).take(keys)


def _complete_results(db: Database, reading: _Reading, parameters: dict[str, Any]) -> list[str]:
    """Read what a row means only beside the rest of its race or file."""
    notes = []
    if reading.choice.may_be_popularity:
        db.run("checks/popularity", **parameters)
    if "won" in reading.given:
        db.run("checks/win_market", **parameters)
    if reading.given & {"win_payout", "place_payout"}:
        stake = db.rows("checks/payout_stake", **parameters)[0]["stake"]
        db.run("sources/files/incoming_rows__scale_payouts", stake=stake, **parameters)
        if stake is None:
            notes.append(
                "The payouts were left, as no winner's odds show what stake they are for. "
                "Give --payout-per 1, or --payout-per 10, or --payout-per 100."
            )
        elif stake != 100:
            notes.append(f"Payouts were read as for a stake of {stake}")
    if "is_placed" in reading.given:
        db.run("sources/files/incoming_rows__place_payouts", **parameters)
    if "finish_pos" in reading.given:
        unknown = db.rows("sources/files/incoming_rows__position_zero", **parameters)[0]["unknown"]
        if unknown:
            notes.append(f"{unknown:,} horses have position 0, and no odds or status show whether they ran")
    return notes
