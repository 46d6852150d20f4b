"""The names and words of published files, as `columns.yaml` and `cells.yaml` list them."""

import re
import unicodedata
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal

import yaml

What = Literal["results", "predictions", "odds", "boards", "payouts"]
BY_SELECTION = ("boards", "payouts")  # These name selections, where the others name horses.


@dataclass(frozen=True)
class Names:
    """Some names of a field, and when they apply. `columns.yaml` explains the conditions."""

    names: list[str]
    are_equals: bool = False
    looks: str | None = None
    varies: Literal["never", "some", "most"] | None = None
    only: What | None = None
    beside: str | None = None
    unless: str | None = None
    any_unit: bool = False
    may_be_popularity: bool = False


@dataclass(frozen=True)
class Spelling:
    """A pattern for a cell, and the text that it gives to each of some fields."""

    pattern: str
    gives: dict[str, str]
    id_form: str | None


def plain(name: str) -> str:
    """A column name without its letter case, width, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def _read(name: str) -> dict[str, Any]:
    text = files(__package__).joinpath(f"{name}.yaml").read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _split(names: str) -> list[str]:
    return [plain(name) for name in names.split()]


def _entries(field: str, entries: list[Any]) -> list[Names]:
    listed = [
        Names(_split(entry), are_equals=True)
        if isinstance(entry, str)
        else Names(**entry | {"names": _split(entry["names"])})
        for entry in entries
    ]
    has_conditions = any(plain(field) in entry.names for entry in listed)
    return listed if has_conditions else [Names([plain(field)], are_equals=True), *listed]


def _fields(*sections: str) -> dict[str, list[Names]]:
    return {field: _entries(field, entries) for section in sections for field, entries in _COLUMNS[section].items()}


def _expanded(pattern: str) -> str:
    return re.sub(r"<(\w+)>", lambda name: f"(?:{_expanded(_CELLS['shapes'][name[1]])})", pattern)


def _whole(pattern: str) -> str:
    return f"(?i)^(?:{_expanded(pattern)})$"


def _spelling(field: str, cell: str, gives: dict[str, str], id_form: str | None = None) -> Spelling:
    return Spelling(_whole(cell), {field if name == "self" else name: text for name, text in gives.items()}, id_form)


_COLUMNS, _CELLS = _read("columns"), _read("cells")

FIELDS: dict[What, dict[str, list[Names]]] = {
    "results": _fields("keys", "horse", "outcome", "prices", "race"),
    "predictions": _fields("keys", "horse", "prediction"),
    "odds": _fields("keys", "horse", "prices", "snapshot"),
    "boards": _fields("keys", "bet", "board", "snapshot"),
    "payouts": _fields("keys", "bet", "paid"),
}
KEY_PARTS: set[str] = _COLUMNS["keys"].keys() - {"race_id"}
VALUES: dict[str, list[str]] = {kind: _split(names) for kind, names in _COLUMNS["values"].items()}
CLUES: dict[str, str] = _COLUMNS["clues"]
PER_HORSE: dict[str, str] = _COLUMNS["per_horse"]
HEADLESS: list[dict[str, Any]] = _COLUMNS["headless"]

BLANKS: list[str] = _CELLS["blank"]
SHAPES = {name: _whole(pattern) for name, pattern in _CELLS["shapes"].items()}
NOT_SHAPES = {name: _whole(pattern) for name, pattern in _CELLS["not_shapes"].items()}
SPELLINGS = {field: [_spelling(field, **entry) for entry in entries] for field, entries in _CELLS["spellings"].items()}
MUST_FIT: list[str] = _CELLS["must_fit"]
