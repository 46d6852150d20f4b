"""Making a user's SQL safe to wrap, as calib and PostgreSQL's driver both do."""

import re

_PLAIN = r"""'[^']*'|"[^"]*\""""
_ESCAPING = r"'(?:\\.|[^'\\])*'"
# Each engine's line comments, and its quoted text.
_SYNTAX = {
    "postgresql": (r"--", rf"[eE](?:{_ESCAPING})+|{_PLAIN}|(?P<tag>\$\w*\$).*?(?P=tag)"),
    "mysql": (r"\#|--(?!\S)", rf"""{_ESCAPING}|"(?:\\.|[^"\\])*"|`[^`]*`"""),
    "sqlite": (r"--", rf"{_PLAIN}|`[^`]*`|\[[^]]*\]"),
}


def without_ending(sql: str, engine: str) -> str:
    """The text up to its last word, without the semicolons and comments that follow."""
    comment, quoted = _SYNTAX[engine]
    tokens = re.finditer(rf"(?:{comment})[^\n]*|/\*.*?\*/|(?P<word>{quoted}|\w+|[^\s;])", sql, re.DOTALL)
    return sql[: max((token.end() for token in tokens if token["word"]), default=0)]
