"""The report's words, from one YAML file per language."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from calib.errors import CalibError

Words = dict[str, Any]

LANGUAGES = ("en", "ja")


@cache
def load_words(language: str) -> Words:
    if language not in LANGUAGES:
        raise CalibError(f"The report's language must be one of {', '.join(LANGUAGES)}, got {language!r}.")
    words: Words = yaml.safe_load(files("calib.report").joinpath(f"{language}.yaml").read_text(encoding="utf-8"))
    return words


def name_segment(segment: str, words: Words) -> str:
    kind, _, value = segment.partition("=")
    name: str = words["segment"].get(kind, kind + " {}").format(words["places"].get(value, value.removesuffix("+")))
    return words["segment"]["or_more"].format(name) if value.endswith("+") else name
