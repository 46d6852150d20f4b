"""Which column of a user's table holds which field."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

import pyarrow as pa

from calib.config.sources import Kind, Layout
from calib.errors import CalibError
from calib.sources.files.hints import NO_COLUMN, PLACEHOLDER, how_to_name, listed, reference
from calib.sources.files.spellings import has_shape, tidy
from calib.sources.files.vocabulary import FIELDS, HEADLESS, KEY_PARTS, SHAPES, VALUES, Names, What, plain

__all__ = ["Choice", "Header", "What", "kind_named_by"]

SPLIT_KEYS = [
    ["race_date", "venue", "race_no"],
    ["race_date", "meeting_name", "race_no"],
    ["year", "month_day", "venue", "race_no"],
    ["year", "month", "day_of_month", "venue", "race_no"],
    ["year", "month", "day_of_month", "meeting_name", "race_no"],
    ["year", "venue", "meeting", "day", "race_no"],
    ["year", "meeting_name", "race_no"],
]
_DATE_PARTS = {"year", "month_day", "month", "day_of_month"}
_LABELS = {"surface", "distance_m", "going", "horse_name"}  # No bet rests on which of two such columns is read.
_ALL_VALUES = [name for names in VALUES.values() for name in names]


@dataclass
class Choice:
    """The column of each field that a table has."""

    positions: dict[str, int]
    has_any_unit: bool = False
    may_be_popularity: bool = False


class Header:
    """Recognises the column names of one kind of table."""

    def __init__(self, what: What, layout: Layout) -> None:
        if unknown := layout.columns.keys() - FIELDS[what].keys():
            raise CalibError(f"`columns` has {min(unknown)!r}, but the fields are {', '.join(FIELDS[what])}.")
        self.what = what
        self.layout = layout
        self.entries = {
            field: [entry for entry in entries if entry.only in (None, what)] for field, entries in FIELDS[what].items()
        }
        if what == "predictions":
            of_kind = VALUES["any"] + VALUES[layout.kind] if layout.kind else []
            self.entries["value"] = [Names(of_kind, are_equals=True), Names(_ALL_VALUES, are_equals=True)]
            if layout.model:  # Only a column that is plainly the model outranks the setting.
                self.entries["model"] = [] if layout.models else self.entries["model"][:1]
        self.names = {
            field: {name for entry in entries for name in entry.names} for field, entries in self.entries.items()
        }

    def likeness(self, row: Sequence[str]) -> int:
        """How many known names a row has. The header is the row that has most."""
        cells = {plain(cell) for cell in row}
        chosen = {plain(name) for name in self.layout.columns.values() if name != NO_COLUMN and name[:1] != "#"}
        return len(cells & chosen.union(*self.names.values()) - {""})

    def implied_by(self, row: Sequence[str]) -> list[str] | None:
        """The column names of a known kind of file that starts with this row and has no header."""
        for known in HEADLESS:
            if (known["what"], known["width"]) == (self.what, len(row)) and re.match(known["starts"], ",".join(row)):
                return [known["columns"].get(number, f"#{number}") for number in range(1, len(row) + 1)]
        return None

    def candidates(self, row: Sequence[str]) -> list[int]:
        """The columns whose cells `choose` needs to see."""
        named, names = self._named(row), [plain(name) for name in row]
        found = set(named.values())
        for field in self._fields(has_race_id=self._surely_has("race_id", row)):
            for entry in self.entries[field] if field not in self.layout.columns else []:
                matches = {position for position, name in enumerate(names) if name in entry.names} - {*named.values()}
                found |= matches
                if matches and entry.are_equals and field not in KEY_PARTS:  # Parts of a key share some names.
                    break
        return sorted(found)

    def choose(self, row: Sequence[str], sample: Mapping[int, pa.Array]) -> Choice:
        """Choose among the candidates, given their first cells."""
        choice, names = Choice(self._named(row)), [plain(name) for name in row]
        has_race_id = self._surely_has("race_id", row)
        has_split_key = any(all(self._surely_has(part, row) for part in key) for key in SPLIT_KEYS)
        for field in self.entries:
            has_race_id = has_race_id or "race_id" in choice.positions
            if field in self.layout.columns or field not in self._fields(has_race_id=has_race_id):
                continue
            is_spare = has_race_id and field in KEY_PARTS and (field, self.what) != ("race_date", "results")
            for entry in self.entries[field]:
                if field == "race_id" and has_split_key and not entry.are_equals:
                    break
                free = sample.keys() - choice.positions.values()
                found = [position for name in entry.names for position in sorted(free) if names[position] == name]
                found = [at for at in found if self._applies(entry, field, at, names, sample, choice.positions)]
                if found:
                    if entry.are_equals and not is_spare and field not in _LABELS:
                        self._require_one(field, sorted(found), row, sample)
                    choice.positions[field] = found[0]
                    choice.has_any_unit |= entry.any_unit
                    choice.may_be_popularity |= entry.may_be_popularity
                    break
        self._drop_unneeded(choice.positions, sample)
        return choice

    def _fields(self, *, has_race_id: bool) -> list[str]:
        """Beside an id, the parts of a key serve only to describe the race, to date a price or to check the id."""
        useful = {"race_date", "race_no"} if "observed_at" in self.entries else {"race_no"}
        if self.what == "results":
            useful = KEY_PARTS - {"meeting", "day"}
        return [field for field in self.entries if not has_race_id or field not in KEY_PARTS - useful]

    def _drop_unneeded(self, positions: dict[str, int], sample: Mapping[int, pa.Array]) -> None:
        if "race_id" not in positions:
            return
        has_date_parts = "year" in positions and positions.keys() & {"month_day", "day_of_month"}
        unneeded = set(_DATE_PARTS) if "race_date" in positions or not has_date_parts else set()
        if "venue" in positions:
            unneeded.add("meeting_name")
        if "observed_at" in positions and not has_shape(tidy("", sample[positions["observed_at"]]), "undated_time"):
            unneeded.add("race_date")
        for field in unneeded:
            positions.pop(field, None)

    def _surely_has(self, field: str, row: Sequence[str]) -> bool:
        if field in self.layout.columns:
            return field in self._named(row)
        names = {plain(name) for name in row if name not in self.layout.columns.values()}
        return any(entry.are_equals and names.intersection(entry.names) for entry in self.entries[field])

    def _named(self, row: Sequence[str]) -> dict[str, int]:
        """The columns that the user has named or numbered."""
        named = {}
        for field, wanted in self.layout.columns.items():
            found = (
                [position for position, name in enumerate(row) if name == wanted]
                or [position for position in range(len(row)) if wanted == f"#{position + 1}"]
                or [position for position, name in enumerate(row) if plain(name) == plain(wanted)]
            )
            if len(found) > 1:
                raise self._ambiguity(field, found, row)
            if found:
                named[field] = found[0]
            elif wanted != NO_COLUMN:
                hint = how_to_name(self.what, {field: PLACEHOLDER})
                raise CalibError(f"no column {wanted} among {listed(row)}. Name one of them with {hint}.")
        return named

    def _applies(
        self,
        entry: Names,
        field: str,
        position: int,
        names: Sequence[str],
        sample: Mapping[int, pa.Array],
        chosen: Mapping[str, int],
    ) -> bool:
        order = list(self.entries)

        def has(other: str) -> bool:
            if other in order[: order.index(field)]:
                return other in chosen
            # It has had no turn yet, or it is the value of a prediction, so its names must tell.
            return any(name in self.names.get(other, _ALL_VALUES) for at, name in enumerate(names) if at != position)

        if (entry.beside and not has(entry.beside)) or (entry.unless and has(entry.unless)):
            return False
        if not entry.looks:
            return True
        cells = tidy("", sample[position])
        races = [sample[at] for part, at in chosen.items() if part in ({"race_id"} & chosen.keys() or KEY_PARTS)]
        return has_shape(cells, entry.looks) and (not entry.varies or _varies(cells, races, entry.varies))

    def _require_one(self, field: str, found: list[int], row: Sequence[str], sample: Mapping[int, pa.Array]) -> None:
        if any(not tidy(field, sample[other]).equals(tidy(field, sample[found[0]])) for other in found[1:]):
            raise self._ambiguity(field, found, row)

    def _ambiguity(self, field: str, found: list[int], row: Sequence[str]) -> CalibError:
        hint = how_to_name(self.what, {field: reference(row, found[0])})
        return CalibError(f"{field} could be any of {listed([row[at] for at in found])}. Choose, as with {hint}.")


def kind_named_by(column: str) -> Kind:
    """The kind of value that a column's name implies."""
    kinds = (kind for kind, names in VALUES.items() if kind != "any" and plain(column) in names)
    return cast(Kind, next(kinds, "win"))


def _varies(cells: pa.Array, races: list[pa.Array], how_much: str) -> bool:
    """Whether a column tells of each horse or, for `never`, of its race. `most` also rules out a flag."""
    keys = [f"key{n}" for n in range(len(races))]
    table = pa.table([cells.fill_null(""), *races], names=["cell", *keys])
    if how_much == "most":
        distinct = set(cells.drop_null().unique().to_pylist())
        if distinct <= {"0", "1", "0.0", "1.0"}:
            return False
        if any(re.match(SHAPES["status"], cell) for cell in distinct):  # Only a horse can be withdrawn or fall.
            return True
        table = table.filter(cells.is_valid())
    counts = table.group_by(keys).aggregate([("cell", "count_distinct"), ("cell", "count")]).to_pydict()
    sizes = [pair for pair in zip(counts["cell_count_distinct"], counts["cell_count"], strict=True) if pair[1] > 1]
    if how_much == "never":
        return sum(distinct > 1 for distinct, _ in sizes) <= len(sizes) / 2
    enough = [distinct > 1 and (how_much == "some" or distinct > size / 2) for distinct, size in sizes]
    return sum(enough) > len(enough) / 2
