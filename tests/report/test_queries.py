import csv
import re
from pathlib import Path

import pandas as pd
import pytest

from calib.cli.results import sql
from calib.console.query import export, show
from calib.errors import CalibError

pytestmark = pytest.mark.slow

QUERIES = re.findall(
    r"```sql\n(.*?)```", (Path(__file__).parents[2] / "docs/queries.md").read_text(encoding="utf-8"), re.S
)


def test_every_query_in_the_manual_finds_rows(reported, tmp_path):
    assert len(QUERIES) >= 10
    assert [query for query in QUERIES if not export(reported.config.database, query, tmp_path / "rows.csv")] == []


def test_the_terminal_gets_aligned_text_and_word_of_more_rows(reported, capsys):
    sql("select '[b]髙' as name, range as n, null as gap from range(5)", config=reported.config_file, limit=1)
    lines = capsys.readouterr().out.splitlines()
    assert lines[:3] == ["name   n   gap", "-----  -  ----", "[b]髙  0  NULL"]
    assert "Only the first 1 rows" in lines[3]


def test_csv_keeps_text_as_text_for_excel(reported, tmp_path):
    path = tmp_path / "rows.csv"
    export(
        reported.config.database,
        """select '2030010506010111', 2030010506010111, '=1+1' as "=a", '髙,"', -1.5, null""",
        path,
    )
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    header, row = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    assert header[2] == "'=a"
    assert row == ["'2030010506010111", "'2030010506010111", "'=1+1", '髙,"', "-1.5", ""]


def test_parquet_holds_every_row_unchanged(reported, tmp_path):
    query = "select model, race_id, p_win from calibrated order by all"
    export(reported.config.database, query, tmp_path / "rows.parquet")
    assert pd.read_parquet(tmp_path / "rows.parquet").equals(reported.query(query))


@pytest.mark.parametrize(
    "query", ["show tables", "describe verdicts", "summarize verdicts", "pivot verdicts on verdict in ('edge')"]
)
def test_other_ways_of_reading_work(reported, query):
    assert len(show(reported.config.database, query, limit=100).splitlines()) > 2


@pytest.mark.parametrize(
    "query",
    [
        "delete from calibrated",
        "create table mine as select 1; select 1",
        "copy (select 1) to '{database}'",
        "select 1; copy (select 1) to '{folder}/x.csv'",
        "explain analyze copy (select 1) to '{database}'",
        "attach '{folder}/other.duckdb'",
        "select * from no_such_table",
        "selec 1",
        "",
    ],
)
def test_anything_else_is_refused_and_changes_nothing(reported, tmp_path, query):
    database = reported.config.database
    before = database.stat().st_mtime_ns
    with pytest.raises(CalibError):
        export(database, query.format(database=database, folder=tmp_path), tmp_path / "rows.csv")
    assert database.stat().st_mtime_ns == before
    assert list(tmp_path.iterdir()) == []
