"""A night with a SQL client left open."""

from datetime import timedelta

import duckdb
import pytest

from calib.flows.run import run
from calib.pipeline.options import RunOptions
from calib.warehouse.publication import reading
from tests.operation.processes import Client, windows_renames

pytestmark = pytest.mark.slow

KEPT = ("forward_record", "forward_bets", "state_offers")


def contents(connection):
    return {table: connection.execute(f"from {table} order by all").fetchall() for table in KEPT}


@pytest.mark.parametrize("read_only", [True, False])
def test_the_nights_work_survives(project, races, monkeypatch, set_clock, read_only):
    path = project.configure(lock_wait_seconds=0, betting={"bankroll": 1_000_000}).load().config.database
    with Client(path, read_only=read_only) as client, windows_renames(monkeypatch):
        project.load(results=races.results.assign(horse_name="髙い馬"))
        outcome = run(project.config, RunOptions(report=read_only))
        assert list(outcome.failed) == ["the database"] and client.name in outcome.failures
        with reading(path) as db:
            night = contents(db.connection)
            assert set(db.connection.execute("select horse_name from upcoming_bets").fetchall()) == {("髙い馬",)}
        assert client.ask("select count(*) from forward_record") == "[(0,)]"
    assert all(night.values()) and (project.folder / "report.html").exists() == read_only
    with duckdb.connect(path) as connection:
        connection.execute("create table mine as select 1 as n")

    set_clock(races.results.post_time.max() + timedelta(hours=1))
    project.run()
    with duckdb.connect(path) as connection:
        assert contents(connection) == night
        assert connection.execute("from mine").fetchall() == [(1,)]
