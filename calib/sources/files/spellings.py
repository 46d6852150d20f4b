"""Rewriting cells from the spellings of published files into the one that the SQL reads."""

from collections.abc import Collection

import pyarrow as pa
import pyarrow.compute as pc

from calib.errors import CalibError
from calib.sources.files.hints import NO_COLUMN
from calib.sources.files.vocabulary import BLANKS, MUST_FIT, NOT_SHAPES, SHAPES, SPELLINGS, Spelling

Cells = dict[str, pa.Array]

_NAMES = {"horse_name", "model", "venue", "surface", "going"}  # Kept as written; other cells lose their width.
_NEVER_BLANK = {"horse_name", "model"}  # A horse may be called Nan.
_NOT_BLANK = {"selection": "none"}


def tidy(field: str, column: pa.Array) -> pa.Array:
    """Trimmed text, and NULL where a cell holds no value."""
    if not pc.ascii_is_decimal(column).false_count:  # Most ids and numbers, which need nothing.
        return column
    if not pc.all(pc.string_is_ascii(column)).as_py():
        coded = column.dictionary_encode()
        words = pc.utf8_normalize(coded.dictionary, "NFC" if field in _NAMES else "NFKC")
        column = pc.replace_substring(words, "\N{NO-BREAK SPACE}", " ").take(coded.indices)
    column = pc.utf8_trim(column, " \t\r\n\0\N{IDEOGRAPHIC SPACE}")
    shortest = pc.min(pc.binary_length(column)).as_py()
    if field in _NEVER_BLANK or shortest is None or shortest > max(map(len, BLANKS)):
        return column
    blanks = [word for word in BLANKS if word != _NOT_BLANK.get(field)]
    return _without(column, pc.is_in(pc.ascii_lower(column), pa.array(blanks)))


def has_shape(column: pa.Array, shape: str) -> bool:
    """Whether most of the cells that hold anything have one of the shapes in `cells.yaml`."""
    fits = pc.match_substring_regex(column, SHAPES[shape])
    if shape in NOT_SHAPES:
        fits = pc.and_not(fits, pc.match_substring_regex(column, NOT_SHAPES[shape]))
    return fits.true_count > fits.false_count or not fits.false_count


def are_date_ids(ids: pa.Array) -> bool:
    """Whether JRA's ids are all YYYY MMDD VV RR, and cannot all be netkeiba's."""
    ids = ids.unique()
    ids = ids.filter(pc.invert(pc.match_substring_regex(ids, SHAPES["local_id"])))
    as_date, as_netkeiba = (pc.match_substring_regex(ids, SHAPES[shape]) for shape in ("date_id", "netkeiba_id"))
    return not as_date.false_count and as_netkeiba.false_count > 0


def respell(cells: Cells, numbers: pa.Array, wanted: Collection[str], id_form: str | None) -> Cells:
    """The cells in the usual spelling, with what they say about those other fields that are `wanted`."""
    cells = dict(cells)
    for field, spellings in SPELLINGS.items():
        if field not in cells:
            continue
        useful = [
            spelling
            for spelling in spellings
            if spelling.id_form in (None, id_form) and (field in MUST_FIT or any(to in wanted for to in spelling.gives))
        ]
        coded = cells[field].dictionary_encode()  # Each distinct cell is looked at once.
        given, is_unread = _apply(field, coded.dictionary, useful)
        if field in MUST_FIT and is_unread.true_count:
            row = pc.index(is_unread.take(coded.indices), True).as_py()
            raise CalibError(
                f'row {numbers[row]}: {field} is "{cells[field][row]}", which calib does not know. '
                f"Correct it, or leave the column unread with --columns.{field} {NO_COLUMN}."
            )
        for to, texts in given.items():
            column = _without(texts, pc.equal(texts, "")).take(coded.indices)
            cells[to] = column if to == field or to not in cells else pc.coalesce(cells[to], column)
    return cells


def _apply(field: str, words: pa.Array, spellings: list[Spelling]) -> tuple[Cells, pa.Array]:
    """What each word gives to each field, and whether no spelling fits it."""
    given: Cells = {}
    unread = words
    for spelling in spellings:
        fits = pc.match_substring_regex(unread, spelling.pattern).fill_null(False)
        if fits.true_count:
            for to, template in spelling.gives.items():
                before = given.get(to, words if to == field else pa.nulls(len(words), pa.string()))
                given[to] = pc.if_else(fits, pc.replace_substring_regex(unread, spelling.pattern, template), before)
            unread = _without(unread, fits)
    return given, unread.is_valid()


def _without(column: pa.Array, is_dropped: pa.Array) -> pa.Array:
    return pc.if_else(is_dropped, pa.scalar(None, pa.string()), column) if is_dropped.true_count else column
