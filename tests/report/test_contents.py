import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from matplotlib.image import imread

from calib.errors import CalibError
from calib.messages.catalog import catalog
from calib.numerics.core.notes import Note
from calib.report.page import write_report
from calib.report.words import load_words
from tests.project import Project, world

pytestmark = pytest.mark.slow

COSTLY = ("metric_intervals", "brier_parts", "corp_curves", "calibration_over_time", "segment_checks")


def costly_rows(project):
    return [len(project.query(f"from {table}")) for table in COSTLY]


def page_of(project, **options):
    return write_report(project.config, **options).read_text(encoding="utf-8")


def test_intervals_surround_the_published_metrics(reported):
    both = reported.query("""
        with published as (
            unpivot (from metrics where segment = 'all')
            on columns(* exclude (model, market, probability, segment, n_races, n_rows))
            into name metric value published
        )
        select published, value, ci_low, ci_high
        from published left join metric_intervals using (model, probability, metric)
    """)
    assert len(both) == 2 * (4 * 6 + 4)
    assert both.value.tolist() == pytest.approx(both.published.tolist(), abs=2e-5)
    assert ((both.ci_low <= both.value) & (both.value < both.ci_high)).all()


def test_only_segments_that_are_really_off_are_named(tmp_path):
    made = world(2500)
    starters = made.results.dropna(subset="true_p")
    p = starters.true_p ** starters.surface.map({"turf": 1.5, "dirt": 0.7})
    keys = starters[["race_id", "horse_no"]]
    project = Project(tmp_path).load(made.results.drop(columns="win_odds"), keys.assign(model="uneven", value=p))
    project.load(predictions=keys.assign(model="sound", value=starters.true_p)).run()
    page = page_of(project)
    found = project.query(
        "select model, segment, finding from segment_checks where finding is not null"
    ).values.tolist()
    assert ["uneven", "surface=turf", "overconfident"] in found
    assert ["uneven", "surface=dirt", "underconfident"] in found
    assert "sound" not in [model for model, *_ in found]
    assert "Surface: turf" in page
    assert "There are no odds" in page


def test_statistics_outlive_an_idle_run_but_not_new_results(tmp_path):
    made = world(600)
    project = (
        Project(tmp_path).load(made.results, made.predictions).run(as_of=sorted(made.results.race_date.unique())[-3])
    )
    write_report(project.config)
    before = project.query("select max(n_races) as n from metric_intervals").n[0]
    assert costly_rows(project.run()) == [0] * len(COSTLY)
    assert "No race still to be run is" in page_of(project)
    filled = costly_rows(project)
    assert all(filled)
    assert project.query("select max(n_races) as n from metric_intervals").n[0] > before
    assert costly_rows(project.run()) == filled


def test_the_report_is_written_while_a_reader_blocks_the_database(tmp_path, monkeypatch, caplog):
    made = world(400)
    project = Project(tmp_path).load(made.results, made.predictions).run()
    replace = Path.replace

    def as_on_windows(source, target):
        if Path(target).suffix == ".duckdb":
            raise PermissionError
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert "by chance: 0.0" in page_of(project)
    assert "its own copy" in caplog.text
    assert costly_rows(project) == [0] * len(COSTLY)


@pytest.mark.parametrize(
    ("language", "expected"), [("en", "needs 100 more settled races"), ("ja", "あと100レース必要")]
)
def test_a_model_too_short_to_calibrate_is_told_what_it_needs(tmp_path, language, expected):
    made = world(100)
    assert expected in page_of(
        Project(tmp_path, report={"language": language})
        .load(made.results.drop(columns="win_odds"), made.predictions)
        .run()
    )


def test_a_failure_leaves_the_last_report(reported, tmp_path, monkeypatch):
    path = tmp_path / "report.html"
    path.write_bytes(b"the last one")

    def fill_the_disk(draft, *_, **__):
        draft.write_bytes(b"half")
        raise OSError("No space left")

    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        write_report(reported.config, output=path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"the last one"]


def test_the_report_never_replaces_the_database(reported):
    with pytest.raises(CalibError, match="html"):
        write_report(reported.config, output=reported.config.database)
    with duckdb.connect(reported.config.database, read_only=True) as connection:
        assert connection.execute("select count(*) from models").fetchall() == [(2,)]


def test_the_command_saves_plots_under_a_japanese_console(reported, tmp_path):
    command = [sys.executable, "-m", "calib", "report", "--config", reported.config_file, "--language", "ja"]
    command += ["--output", tmp_path / "報告.html", "--png", tmp_path / "plots"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp932"})
    assert done.returncode == 0, done.stderr
    assert "報告.html" in done.stdout.decode("cp932")
    assert len(list((tmp_path / "plots").iterdir())) == 12
    assert imread(tmp_path / "plots" / "2-_b___x_-reliability.png").std() > 0


def test_both_languages_say_everything():
    english, japanese = load_words("en"), load_words("ja")
    assert english.keys() == japanese.keys()
    for section in english.keys() - {"glossary", "places"}:
        if isinstance(english[section], dict):
            assert english[section].keys() == japanese[section].keys(), section
    assert japanese["cause"].keys() == catalog()["cause"].keys()
    assert set((~Note(0)).codes()) <= catalog("ja")["note"].keys() == catalog("en")["note"].keys()
