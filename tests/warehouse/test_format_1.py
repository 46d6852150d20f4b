"""A database that release 0.1.0 (commit bc1a372) wrote itself: 300 of the demo's races and a card, through `import`,
`run --report` and `compare`, beside a user's table `bets`, macro `in_thousands` and view `my_card`."""

import lzma
import re
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from calib.console.status import describe_status
from calib.console.tickets import show_tickets
from calib.errors import CalibError
from calib.messages.catalog import say_notes
from calib.report.page import write_report
from calib.warehouse.publication import upgrade
from tests.project import Project

LAYOUT = """
select table_name, column_name, data_type, is_nullable, column_default, comment from duckdb_columns()
where not internal and table_name not in ('bets', 'calib_bets', 'my_card') order by table_name, column_index
"""
KEPT = ("races", "runners", "odds", "predictions", "imports", "forward_record", "bets")


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.config.database.write_bytes(lzma.decompress(Path(__file__).with_name("format_1.xz").read_bytes()))
    assert project.query("from calib_meta").format_version[0] == 1
    return project


def upgraded(project):
    upgrade(project.config.database, wait_seconds=0)
    return project


def contents(project, tables):
    return {table: project.query(f"from {table} order by all") for table in tables}


def assert_kept(project, before):
    for table, rows in before.items():
        now = project.query(f"select {', '.join(rows.columns)} from {table} order by all")
        pd.testing.assert_frame_equal(now, rows, obj=table)


def test_it_gets_the_layout_of_a_new_database(project, tmp_path):
    pd.testing.assert_frame_equal(upgraded(project).query(LAYOUT), Project(tmp_path / "new").load().query(LAYOUT))


def test_migrating_keeps_every_published_row(project):
    tables = project.query("select table_name from duckdb_tables() where table_name not similar to '(state|calib)_.*'")
    before = contents(project, [*tables.table_name, "my_card"])
    assert all(len(before[table]) for table in (*KEPT, "calibrated", "verdicts", "my_card"))
    assert_kept(upgraded(project), before)


def test_its_notes_get_their_codes(project):
    notes = upgraded(project).query("select distinct note, note_codes from calibrated where note is not null")
    assert len(notes) > 1 and all(say_notes(row.note_codes.split()).startswith(row.note) for row in notes.itertuples())
    assert project.query("select example from left_out where code = 'unmatched'").example.tolist() == ["elsewhere"]


def test_a_run_loses_no_input_record_or_users_table(project):
    before = contents(project, KEPT)
    record = before.pop("forward_record")
    assert "Rescored sharp" in project.run().summary.text
    assert_kept(project, before)
    assert len(project.query("from forward_record").merge(record)) == len(record)
    assert project.query("from my_card").spent.tolist() == [0.5]
    assert project.query("from calib_bets").ev.notna().any() and "No tickets" in show_tickets(project.config)


def test_what_the_forward_record_shows_counts_as_held_before_the_post(project):
    held = upgraded(project).query(
        "select race_id, horse_no, received_at from predictions where received_at is not null order by all"
    )
    assert (
        held.values.tolist()
        == project.query("select race_id, horse_no, recorded_at from forward_record order by all").values.tolist()
    )


def test_a_users_table_with_a_name_that_the_new_format_needs_is_not_touched(project):
    with duckdb.connect(project.config.database) as connection:
        connection.execute("create table race_gains as select 1 as mine")
    before = project.config.database.read_bytes()
    with pytest.raises(CalibError, match="its own race_gains"):
        project.run()
    assert project.config.database.read_bytes() == before


def test_status_and_the_report_work_before_any_run(project):
    assert "succeeded" in describe_status(project.config)
    page = write_report(project.config).read_text(encoding="utf-8")
    assert "sharp" in page and "There is no current verdict" in page
    assert set(re.findall('class="badge ([^"]*)', page)) == {"outdated"}
