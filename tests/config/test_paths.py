"""Paths as cmd.exe hands them over: unexpanded."""

from pathlib import Path

import duckdb
import pandas as pd
import pytest

from calib.cli.app import app
from calib.config.file import parse_config
from calib.config.paths import matching_files
from calib.errors import CalibError

FILES = ["予想 [1]/a1.csv", "予想 [1]/a22.csv", "予想 [1]/~$a1.csv", "予想 [1]/old/b[2].csv", "予想 1/a3.csv"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for number, name in enumerate(FILES, 1):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"race_id,horse_no,value\nr{number},1,0.5\n", encoding="utf-8")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("予想 [1]/*.csv", "a1 a22"),
        ("予想 [1]/a?.csv", "a1"),
        ("予想*/a?.csv", "a3 a1"),
        ("~/予想 [?]/*/b[2].csv", "b[2]"),
        ("予想 [1]/**/*.csv", "a1 a22 b[2]"),
        ("予想 [1]/old/b[2].csv", "b[2]"),
        ("予想 [12]/*.csv", ""),
    ],
)
def test_wildcards_match_and_brackets_are_letters(pattern, names):
    assert [path.stem for path in matching_files(Path(pattern))] == names.split()


def test_the_config_expands_every_path(home):
    text = """
        database: '~/予想 [?]/k.duckdb'
        report: {path: 'o*/new/report.html'}
        sources: {races: {importer: everydb2, url: 'sqlite:///~/予想 ?/jv.db'}, predictions: [{path: 'a?.csv'}]}
    """
    config = parse_config(text, home / "予想 [1]" / "config.yaml")
    assert config.database == home / "予想 [1]/k.duckdb"
    assert config.report.path == home / "予想 [1]/old/new/report.html"
    assert config.sources.races.url.file == home / "予想 1/jv.db"
    assert matching_files(Path(config.sources.predictions[0].path)) == [home / FILES[0]]
    with pytest.raises(CalibError, match="database: .* must match one folder, but matches 2"):
        parse_config("database: '予想*/k.duckdb'", home / "config.yaml")


def test_commands_expand_every_path(home):
    def calib(*arguments):
        app([*arguments, "--config", "~/予想 [?]/config.yaml"], result_action="return_value", exit_on_error=False)

    duckdb.connect(home / "予想 1/keiba.duckdb").close()  # What the bracket would match as a wildcard.
    calib("init")
    calib("import", "predictions", "~/予想 [1]/a?.csv", "予想*/old/*", "--model", "m")
    calib("sql", "select race_id from predictions order by 1", "--output", "~/予想 [?]/out.parquet")
    assert pd.read_parquet(home / "予想 [1]/out.parquet").race_id.tolist() == ["r1", "r4"]
    with pytest.raises(CalibError, match="no such file"):
        calib("import", "predictions", "none?.csv")
