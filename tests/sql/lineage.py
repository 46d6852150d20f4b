"""What a file of `sql/` reads and writes, found from its text."""

import re
from dataclasses import dataclass
from pathlib import Path

SQL = Path(__file__).parents[2] / "sql"
_WRITES = (
    r"\b(?:create (?:or replace )?(?:temp )?(?:table|view)(?: if not exists)?|insert into|update|delete from)\s+(\w+)"
)
_DROPS = r"\bdrop (?:table|view) (?:if exists )?temp\.(\w+)"
_READS = r"(?<!distinct )(?<!delete )\b(?:from|join|using)\s+(\w+)\b(?![(.])"
_TABLE_MACRO_READS = r"\bfrom \w+\('(\w+)'"


@dataclass
class SqlFile:
    path: Path

    def __post_init__(self):
        self.name = self.path.relative_to(SQL).with_suffix("").as_posix()
        self.folder, self.relation = self.name.partition("/")[0], self.path.stem.partition("__")[0]
        self.text = self.path.read_text(encoding="utf-8")
        self.header = re.match(r"(--.*\n)*", self.text)[0]
        with_strings = re.sub(r"--.*", "", re.sub(r"'[^'\n]*--[^'\n]*'", "''", self.text))
        self.code = re.sub(r"'[^']*'", "''", with_strings)
        written, dropped = set(re.findall(_WRITES, self.code)), set(re.findall(_DROPS, self.code))
        self.writes = written ^ dropped  # A table that a file both makes and drops is its own affair.
        steps = set(re.findall(r"\b(\w+) as (?:not )?(?:materialized )?\(", self.code))
        named = re.findall(_READS, self.code) + re.findall(_TABLE_MACRO_READS, with_strings)
        self.reads = set(named) - steps - written

    def declared(self, label):
        """The names in the header's sentence `Label: a, b.`"""
        found = re.search(rf"-- {label}: ([^.]*)\.", self.header)
        return set(re.findall(r"\w+", found[1])) if found else set()


def sql_files():
    """All but the table definitions, their migrations and the templates that run on other databases."""
    files = map(SqlFile, sorted(SQL.rglob("*.sql")))
    exempt = ("schema", "migrations", "importers")
    return [file for file in files if file.folder not in exempt or file.name.startswith("schema/views")]
