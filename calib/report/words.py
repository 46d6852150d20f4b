"""The report's words, from one YAML file per language, with the names that the terminal uses too."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from calib.errors import CalibError
from calib.messages.catalog import catalog

Words = dict[str, Any]

LANGUAGES = ("en", "ja")


@cache
def load_words(language: str) -> Words:
    if language not in LANGUAGES:
        raise CalibError(f"The report's language must be one of {', '.join(LANGUAGES)}, got {language!r}.")
    words: Words = yaml.safe_load(files("calib.report").joinpath(f"{language}.yaml").read_text(encoding="utf-8"))
    shared = catalog(language)
    verdicts = shared["verdict_name"] | {"outdated": words["outdated"]}
    return words | {
        "verdict": {code: name.capitalize() for code, name in verdicts.items()},
        "bet_type": {code: name.capitalize() for code, name in shared["bet_type"].items()},
        "record": shared["record"],
        "places": shared["venue"] | words["surface"],
    }


def name_segment(segment: str, words: Words) -> str:
    kind, _, value = segment.partition("=")
    name: str = words["segment"].get(kind, kind + " {}").format(words["places"].get(value, value.removesuffix("+")))
    return words["segment"]["or_more"].format(name) if value.endswith("+") else name
