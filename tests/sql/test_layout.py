"""The rules of docs/architecture.md for the files in `sql/`."""

import re

import pytest

from tests.sql.lineage import SQL, sql_files

FILES = sql_files()
READ_ONLY = ("audits", "checks", "macros", "queries")
SOURCE = "".join(
    path.read_text(encoding="utf-8") for folder in ("calib", "flows") for path in (SQL.parent / folder).rglob("*.py")
)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_file_builds_what_it_is_named_for_and_says_what_it_reads(file):
    if file.folder == "maintenance":
        assert file.writes == file.declared("Changes")
    else:
        assert file.writes == (set() if file.folder in READ_ONLY else {file.relation})
    assert file.reads == file.declared("Reads")
    assert re.match(r"-- (?!Reads|Changes)", file.header), "open with the grain or the purpose"


def test_all_that_is_read_is_built_by_a_file_or_handed_in_by_python():
    built = {path.stem for path in (SQL / "schema").glob("*.sql")}.union(*(file.writes for file in FILES))
    handed_in = set(re.findall(r"(\w+)=", " ".join(re.findall(r"showing\(.*?:\n", SOURCE, re.DOTALL))))
    assert set().union(*(file.reads for file in FILES)) - built - handed_in == set()


def test_a_mart_deletes_what_it_replaces():
    appended = {"forward_bets", "forward_record", "runs"}
    marts = [file for file in FILES if file.folder == "marts" and "insert into" in file.code]
    assert {file.relation for file in marts if f"delete from {file.relation}" not in file.code} == appended


def test_nothing_drops_a_table_that_could_be_a_users():
    assert [file.name for file in FILES if re.search(r"\bdrop (table|view) (?!(if exists )?temp\.)", file.code)] == []
