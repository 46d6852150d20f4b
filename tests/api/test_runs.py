import asyncio
import sys
from datetime import date

import duckdb
import pandas as pd
import pytest

import calib
from tests.project import Project, world


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    made = world(40, models=("sharp", "overconfident"))
    return Project(tmp_path_factory.mktemp("loaded")).load(made.results, made.predictions)


@pytest.fixture
def project(loaded, tmp_path):
    return loaded.copy_to(tmp_path)


def test_a_run_works_inside_an_event_loop_and_prints_as_its_summary(project, capsys):
    async def cell():
        return calib.run(str(project.config_file), models="sharp", as_of=pd.Timestamp("2024-06-28"), progress=True)

    run = asyncio.run(cell())
    assert run.rescored == ["sharp"]
    assert str(run) == repr(run) and str(run).startswith("Rescored sharp.")
    assert "Calibrating sharp" in capsys.readouterr().err
    assert run.sql("select as_of from runs").as_of.dt.date.tolist() == [date(2024, 6, 28)]
    duckdb.connect(project.config.database).close()  # Refused if anything were still open.


def test_a_failed_source_raises_and_the_rest_is_published(project):
    project.configure(sources={"predictions": [{"path": "absent.csv", "model": "lost"}]})
    with pytest.raises(calib.CalibError, match="lost: No file matches") as failure:
        calib.run(project.config_file, models=["sharp"])
    assert "Rescored sharp" in failure.value.outcome.text
    assert project.query("select outcome from runs").outcome.tolist() == ["partly_failed"]


@pytest.mark.parametrize("read_only", [True, False])
def test_the_callers_own_connection_is_refused_at_once_and_still_works(project, read_only):
    with duckdb.connect(project.config.database, read_only=read_only) as own:
        with pytest.raises(calib.CalibError, match="open in this Python process"):
            calib.run(project.config_file)
        assert own.sql("select count(*) from runs").fetchall() == [(0,)]


def test_a_day_that_is_none_is_refused(project):
    with pytest.raises(calib.CalibError, match="as_of must be a day"):
        calib.run(project.config_file, as_of="last week")


@pytest.mark.skipif(sys.platform == "win32", reason="there DuckDB takes an attached file for another program's")
def test_a_database_attached_for_writing_is_refused_too(project):
    with duckdb.connect() as own:
        own.execute(f"attach '{project.config.database}' as mine")
        with pytest.raises(calib.CalibError, match="open in this Python process"):
            calib.run(project.config_file)
