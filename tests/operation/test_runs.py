import csv
from dataclasses import replace
from datetime import timedelta

import pytest

from calib import retries
from calib.console.status import describe_status
from calib.errors import CalibError, PassingError
from calib.flows import tasks
from calib.flows.run import run
from calib.pipeline import draft
from calib.pipeline.options import RunOptions
from calib.pipeline.rescore import Rescorer
from calib.warehouse.excel import write_csv
from calib.warehouse.publication import writing

pytestmark = pytest.mark.slow


def outcomes(project):
    return project.query("from runs order by run_no").outcome.tolist()


def fail_pulls(monkeypatch, errors):
    real = tasks.pull_sources.function

    def pull_sources(*args, **kwargs):
        if errors:
            raise errors.pop()
        return real(*args, **kwargs)

    monkeypatch.setattr(tasks, "pull_sources", replace(tasks.pull_sources, function=pull_sources))
    monkeypatch.setattr(retries, "RETRY_DELAYS", [0, 0])


def test_each_run_leaves_a_row(project):
    project.run().run().run(race_day=True).run(full=True, models=("sharp",))
    runs = project.query("from runs order by run_no")
    assert runs.kind.tolist() == ["incremental", "incremental", "race_day", "full"]
    assert [list(names) for names in runs.rescored] == [["overconfident", "sharp"], [], [], ["sharp"]]
    assert list(runs.only_models[3]) == ["sharp"]


def test_passing_faults_are_retried_a_few_times(project, monkeypatch):
    fail_pulls(monkeypatch, errors := [PassingError("refused")] * 5)
    with pytest.raises(PassingError):
        project.run()
    assert len(errors) == 2
    assert outcomes(project.run()) == ["failed", "succeeded"]


def test_bad_data_is_not_retried_and_publishes_only_its_row(project, monkeypatch):
    fail_pulls(monkeypatch, [CalibError("bad row")])
    with pytest.raises(CalibError, match="bad row"):
        project.run()
    assert project.query("from calibrated").empty
    assert "failed in" in (status := describe_status(project.config)) and "bad row" in status


def test_a_failed_fit_keeps_its_old_rows_and_holds_no_other_back(project, races, monkeypatch):
    before = project.run().query("from calibrated order by model, race_id, horse_no")
    project.load(predictions=races.predictions.assign(value=races.predictions.value * 0.9))
    real = Rescorer.prepare

    def prepare(rescorer, model, *rest):
        return [].pop if model == "overconfident" else real(rescorer, model, *rest)

    monkeypatch.setattr(Rescorer, "prepare", prepare)
    assert "IndexError" in run(project.config).failed["overconfident"]
    after = project.query("from calibrated order by model, race_id, horse_no")
    assert (after.p_raw != before.p_raw).groupby(after.model).any().to_dict() == {"overconfident": False, "sharp": True}
    assert outcomes(project) == ["succeeded", "partly_failed"]


def test_a_failed_report_does_not_undo_the_run(project):
    (project.folder / "taken").write_text("a file, not a folder", encoding="utf-8")
    outcome = run(project.configure(report={"path": "taken/report.html"}).config, RunOptions(report=True))
    assert list(outcome.failed) == ["the report"]
    assert len(project.query("from calibrated"))


def test_a_run_as_of_a_day_adds_nothing_to_the_forward_record(project, races):
    project.run(as_of=races.results.race_date.max())
    assert len(project.query("from calibrated where won is null"))
    assert project.query("from forward_record").empty
    assert len(project.run().query("from forward_record"))


def test_a_race_that_starts_before_publishing_is_not_recorded(project, races, monkeypatch):
    posts = sorted(set(races.results.post_time[races.results.status == "entered"].dt.to_pydatetime()))
    clock = [posts[0] - timedelta(seconds=1)]
    monkeypatch.setattr("calib.clock.now", lambda timezone: clock[-1])
    monkeypatch.setattr("calib.warehouse.publication.is_bloated", lambda db: clock.append(posts[0]))  # The last step.
    project.run()
    recorded = project.query("select distinct post_time from forward_record join races using (race_id) order by 1")
    assert recorded.post_time.tolist() == posts[1:]
    assert outcomes(project) == ["succeeded"]


def test_text_that_excel_would_change_is_marked_as_text(tmp_path):
    changed, kept = ["2024062905030111", "1e5", "3-1", "@x", " -x", "\t=x"], ["20240629-05-01", "lgbm", "7 Up"]
    write_csv(tmp_path / "k.csv", changed, [kept, [-1.5, None]])
    lines = (tmp_path / "k.csv").read_text(encoding="utf-8-sig").splitlines()
    assert list(csv.reader(lines)) == [[f"'{text}" for text in changed], kept, ["-1.5", ""]]


def test_a_users_own_objects_survive_a_rebuild(project):
    with writing(project.config.database, wait_seconds=0) as db:
        db.connection.execute("""
            create table my_bets as select 100 as stake; create macro yen(x) as x || ' yen';
            create view mine as select yen(stake) as paid, model from my_bets, races.main.models order by model
        """)
    mine = project.run().run(full=True).query("from mine")
    assert mine.to_numpy().tolist() == [["100 yen", "overconfident"], ["100 yen", "sharp"]]


def test_a_run_that_outgrows_its_memory_starts_again_with_more(project, monkeypatch):
    monkeypatch.setattr(draft, "MEMORY_LIMITS_MIB", (4,))
    with pytest.raises(CalibError, match="Out of Memory"):
        project.run(full=True)
    monkeypatch.setattr(draft, "MEMORY_LIMITS_MIB", (4, 512))
    assert outcomes(project.run(full=True))[-2:] == ["failed", "succeeded"]
