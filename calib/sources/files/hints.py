"""Options for a message, written so that they can be pasted into cmd, PowerShell or a POSIX shell."""

import re
from collections.abc import Sequence

from calib.sources.files.vocabulary import What

PLACEHOLDER = "NAME"
NO_COLUMN = "none"


def as_argument(text: str) -> str | None:
    """The text as one argument, or None if the shells would not agree on it."""
    if re.fullmatch(r"[^\W\d]\w*", text):
        return text
    return None if re.search(r'["“”„$`%!\\\n]|^-|^$', text) else f'"{text}"'


def reference(names: Sequence[str], position: int) -> str:
    """What picks out a column: its name, or else its number."""
    is_unique = names.count(names[position]) == 1
    return (is_unique and as_argument(names[position])) or f'"#{position + 1}"'


def how_to_name(what: What, references: dict[str, str]) -> str:
    """The options that name these fields' columns. Only predictions have an entry under `sources`."""
    options = " ".join(f"--columns.{field} {name}" for field, name in references.items())
    if what != "predictions":
        return options
    settings = ", ".join(f'{field}: "{name.strip(chr(34))}"' for field, name in references.items())
    return f"`columns: {{{settings}}}` in the source, or {options}"


def listed(names: Sequence[str], most: int = 40) -> str:
    shown = ", ".join(name[:40] for name in names[:most]) or "none"
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
