"""The English and Japanese words go together, and have a word for every code."""

from string import Formatter
from typing import get_args

from calib.config.sources import BetType
from calib.messages.catalog import catalog
from calib.pipeline.card import GAPS, State
from calib.warehouse.database import Database


def placeholders(language):
    return {
        (section, code): {name for _, name, _, _ in Formatter().parse(text) if name}
        for section, texts in catalog(language).items()
        for code, text in texts.items()
    }


def test_both_languages_have_the_same_codes_and_placeholders():
    # The figures of a doubt are stored only in its English sentence.
    english = {key: set() if key[0] == "doubt" else names for key, names in placeholders("en").items()}
    assert placeholders("ja") == english


def test_all_of_it_can_be_written_in_cp932():
    texts = [text for language in ("en", "ja") for texts in catalog(language).values() for text in texts.values()]
    assert [text for text in texts if b"?" in text.replace("?", "").encode("cp932", "replace")] == []


def test_every_state_and_bet_type_has_its_words():
    states = {state for part in get_args(State) for state in get_args(part)}
    assert set(catalog()["no_tickets"]) == states - {"tickets"} and set(catalog()["gap"]) == set(GAPS)
    assert list(catalog()["bet_type"]) == list(get_args(BetType))


def test_the_venues_are_those_that_calib_reads():
    with Database.open() as db:
        db.run("macros/venues")
        [(entries,)] = db.connection.sql("select venue_spellings()").fetchall()
    assert catalog("ja")["venue"] == dict(entry.split()[1:3] for entry in entries)
