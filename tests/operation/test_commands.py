import subprocess

import pytest

from calib.errors import CalibError
from calib.pipeline.drop import drop_model
from calib.warehouse.publication import writing
from tests.operation.processes import CALIB, Client, calib

pytestmark = pytest.mark.slow


def test_two_runs_at_once_take_turns(project):
    command = [*CALIB, "run", "--no-prefect"]
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    project.configure(lock_wait_seconds=300)
    with writing(project.config.database, wait_seconds=0):  # Holds both at the door, so that they surely meet.
        runs = [subprocess.Popen(command, cwd=project.folder, **piped) for _ in range(2)]
        for process in runs:
            assert "Waiting up to 300 s for another calib command (PID" in process.stderr.readline()
    openings = sorted(process.communicate()[0].splitlines()[0] for process in runs)
    assert openings == ["Nothing new to score.", "Rescored overconfident, sharp."]
    assert project.query("from runs").outcome.tolist() == ["succeeded"] * 2


def test_commands_beside_a_writer_go_on_and_name_it(project):
    project.configure(lock_wait_seconds=0.2).load()
    with Client(project.config.database, read_only=False) as writer:
        writer.ask("create table mine as select 1 as n")
        ended = calib(project, "run", "--no-prefect")
        assert ended.returncode and "Rescored" in ended.stdout and writer.name in ended.stderr
        ended = calib(project, "sql", "select outcome from runs")
        assert not ended.returncode and "succeeded" in ended.stdout and writer.name in ended.stderr
    assert project.run().query("from mine").n.tolist() == [1]


def test_a_reader_beside_a_run_never_sees_half_of_it(project):
    counts = "select (select count(*) from calibrated) + (select count(*) from metrics)"
    project.configure(lock_wait_seconds=0)
    with Client(project.config.database, read_only=True) as reader:
        with subprocess.Popen([*CALIB, "run", "--no-prefect"], cwd=project.folder) as process:
            seen = set()
            while process.poll() is None:
                seen.add(reader.ask(counts))
        assert seen == {"[(0,)]"}
    is_published = not project.query("from metrics").empty
    assert is_published == (process.returncode == 0) != (project.folder / "races.duckdb.pending").exists()


def test_one_bad_file_fails_the_run_after_publishing_the_rest(project):
    (project.folder / "sharp.csv").write_text("race_id,horse_no,value\nx,1,髙🐎\n", encoding="utf-8")
    project.configure(sources={"predictions": [{"path": "sharp.csv", "model": "sharp"}]})
    ended = calib(project, "run", "--no-prefect")
    assert ended.returncode and "Error: sharp:" in ended.stderr
    assert "Rescored overconfident." in ended.stdout
    assert "partly failed" in calib(project, "status").stdout


def test_a_full_race_day_run_is_refused(project):
    ended = calib(project, "run", "--race-day", "--full")
    assert ended.returncode and "Choose one" in ended.stderr


def test_status_names_the_upcoming_races_that_lack_predictions(project, races):
    card = races.results[races.results.status == "entered"]
    first, lacking = card.iloc[0], races.predictions.model == "sharp"
    lacking &= (races.predictions.race_id != first.race_id) | (races.predictions.horse_no != first.horse_no)
    project.load(predictions=races.predictions[lacking].assign(model="late"))
    assert "Last run: none yet" in calib(project, "status").stdout
    status = calib(project.run().run(race_day=True), "status").stdout
    rows = {cells[0]: cells[3] for line in status.splitlines() if len(cells := line.split(maxsplit=3)) > 3}
    assert (rows["late"], rows["sharp"]) == (f"1: {first.venue.title()} {int(first.race_id[-2:])}R", "0")
    assert f"Latest result: {races.results.race_date[races.results.finish_pos == 1].max()}" in status
    assert "Upcoming: 36 races, 0 with no odds snapshot" in status
    assert "race day, succeeded" in status and "incremental, succeeded" in status


def test_dropping_a_model_leaves_only_its_forward_record(project):
    assert not calib(project, "run", "--report", "--no-prefect").returncode
    assert "Methods, best first" in calib(project, "compare", "--no-prefect").stdout
    assert "Dropped sharp" in calib(project, "drop", "sharp").stdout
    tables = project.query("from duckdb_columns() where column_name = 'model'").table_name
    assert [table for table in tables if len(project.query(f"from {table} where model = 'sharp'"))] == [
        "forward_bets",
        "forward_record",
    ]
    assert project.run().query("select distinct model from calibrated").model.tolist() == ["overconfident"]
    with pytest.raises(CalibError, match="no model sharp. The models are: overconfident"):
        drop_model(project.config, "sharp")


def test_a_model_that_a_source_would_bring_back(project):
    project.configure(sources={"predictions": [{"path": "a.csv", "model": "sharp"}, {"path": "b.csv"}]})
    with pytest.raises(CalibError, match="Remove it there first"):
        drop_model(project.config, "sharp")
    assert "will come back" in drop_model(project.config, "overconfident")


@pytest.mark.parametrize(
    "settings",
    [
        {"schedule": {"cron": "3:30"}},
        {"schedule": {"cron": "0 30 3 * * *"}},
        {"schedule": {"cron": "0 0 31 2 *"}},
        {"schedule": {"race_day_cron": "61 * * * *"}},
        {"notify": ["https://example.com/secret"]},
    ],
)
def test_a_bad_schedule_or_block_is_refused(project, settings):
    with pytest.raises(CalibError, match="not a cron schedule|type and name") as refused:
        project.configure(**settings)
    assert "secret" not in str(refused.value)
