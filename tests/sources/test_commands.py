from pathlib import Path

import pytest

from calib.cli import inputs
from calib.config.file import load_config
from calib.errors import CalibError
from tests.sources import layouts
from tests.sources.race_set import prediction_rows, race_set, write_csv

CONFIG = Path("config.yaml")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def add_predictions(*sources):
    text = CONFIG.read_text(encoding="utf-8").replace("  predictions:\n", f"  predictions: {list(sources)}\n")
    CONFIG.write_text(text, encoding="utf-8")


def test_from_init_to_import(sqlite, capsys):
    races = race_set(days=2)
    sqlite.fill("jv.db", layouts.everydb2(races))
    write_csv(Path("p.csv"), prediction_rows(races))
    inputs.init(importer="everydb2", url="sqlite:///jv.db")
    add_predictions({"path": "p.csv", "model": "m"})
    before = set(Path().iterdir())
    inputs.check()
    assert set(Path().iterdir()) == before
    assert "everydb2: 22 races" in capsys.readouterr().out
    inputs.import_()
    stored = Path("keiba.duckdb").read_bytes()
    inputs.check()
    assert Path("keiba.duckdb").read_bytes() == stored


def test_check_fails_a_model_that_matches_nothing():
    inputs.init()
    add_predictions({"path": "p.csv", "model": "m"})
    write_csv(Path("p.csv"), [{"race_id": "odd-id", "horse_no": 1, "value": 0.5}])
    with pytest.raises(CalibError, match="m: no prediction matches a runner.*odd-id"):
        inputs.check()


def test_import_publishes_the_good_sources_and_fails(capsys):
    inputs.init()
    add_predictions({"path": "none.csv", "model": "bad"}, {"path": "p.csv", "model": "good"})
    write_csv(Path("p.csv"), [{"race_id": "r", "horse_no": 1, "value": 0.5}])
    for times_read in (1, 0):
        with pytest.raises(CalibError, match="bad: No file matches"):
            inputs.import_()
        assert capsys.readouterr().out.count("good: 1 predictions") == times_read


@pytest.mark.parametrize("url", ["postgresql://me:s3cr@t/x@db:5433/keiba", "postgres://me@db:5433/keiba?password=s3cr"])
def test_init_writes_no_password_and_overwrites_nothing(url, capsys):
    inputs.init(importer="mykeibadb", url=url)
    assert "s3cr" not in CONFIG.read_text(encoding="utf-8") + capsys.readouterr().out
    assert str(load_config(CONFIG).sources.races.url) == "postgresql://me@db:5433/keiba"
    with pytest.raises(CalibError, match="already exists"):
        inputs.init()
