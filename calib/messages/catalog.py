"""Turning a code into a sentence, which is the last thing done to it."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from calib.numerics import thresholds


def catalog(language: str = "en") -> dict[str, dict[str, str]]:
    """The templates by section and code. The tables hold English."""
    return _load(language)


@cache
def _load(language: str) -> dict[str, dict[str, str]]:
    text = files("calib.messages").joinpath(f"{language}.yaml").read_text(encoding="utf-8")
    sections: dict[str, dict[str, str]] = yaml.safe_load(text)
    return sections


def say(section: str, code: str, figures: Mapping[str, Any] | None = None, *, language: str = "en") -> str:
    """The sentence for a code, with the figures and thresholds that it quotes."""
    return catalog(language)[section][code].format_map({**vars(thresholds), **(figures or {})})


def say_notes(codes: list[str], *, language: str = "en") -> str:
    """As in `calibrated.note`."""
    return "; ".join(say("note", code, language=language) for code in codes)


def texts(section: str) -> dict[str, list[str]]:
    """A section as two columns, for SQL to join on."""
    codes = list(catalog()[section])
    return {"code": codes, "text": [say(section, code) for code in codes]}
