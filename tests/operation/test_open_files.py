"""Files that another program, such as Excel, holds open."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from calib.console.query import export
from calib.errors import CalibError, PassingError
from calib.sources.databases import connections
from calib.sources.databases.engines import connect
from calib.sources.files.imports import import_files
from calib.sources.pull import pull_sources
from calib.warehouse.publication import writing
from tests.operation.processes import windows_renames
from tests.project import Project

pytestmark = pytest.mark.slow

ROWS = b"race_id,horse_no,value\nr,1,0.5\n"
OPEN = "held = open(path, 'rb')"
LOCK_SQLITE = "import sqlite3; held = sqlite3.connect(path); held.execute('begin exclusive')"
# For reading and writing, and shared with nobody or, as Excel does, with readers.
OPEN_SHARING = "import _winapi; held = _winapi.CreateFile(path, 0xC0000000, {}, 0, _winapi.OPEN_EXISTING, 0, 0)"

windows_only = pytest.mark.skipif(os.name != "nt", reason="only Windows lets a program keep others from reading")


@contextmanager
def holding(path, opening):
    script = f"import sys; path = sys.argv[1]; {opening}; print('held', flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", script, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline().strip() == b"held"
        yield


@pytest.fixture
def project(tmp_path):
    (tmp_path / "予想.csv").write_bytes(ROWS)
    return Project(tmp_path.resolve(), sources={"predictions": [{"path": "予想.csv", "model": "m"}]})


def test_an_open_file_is_not_written_over(project, monkeypatch):
    path, database = project.folder / "予想.csv", project.load().config.database
    before = set(project.folder.iterdir())
    with (
        holding(path, OPEN),
        windows_renames(monkeypatch),
        pytest.raises(CalibError, match="予想.csv was left as it was: it is open in another program"),
    ):
        export(database, "select 1 as n", path)
    assert (path.read_bytes(), set(project.folder.iterdir())) == (ROWS, before)
    assert export(database, "select 1 as n", path) == 1


@windows_only
def test_an_open_file_is_read_if_it_is_shared_and_named_if_not(project):
    path, refusal = project.folder / "予想.csv", "予想.csv: cannot be read: it is open in another program"
    with writing(project.config.database, wait_seconds=0) as db:
        with holding(path, OPEN_SHARING.format(0)):
            assert refusal in pull_sources(db, project.config).failed_models["m"]
            with pytest.raises(CalibError, match=refusal):
                import_files(db, "predictions", [path], model="m")
        with holding(path, OPEN_SHARING.format(1)):
            assert "m: 1 predictions" in pull_sources(db, project.config).lines[0]


@pytest.mark.parametrize(
    "opening", [LOCK_SQLITE, pytest.param(OPEN_SHARING.format(0), marks=windows_only)], ids=["locked", "unshared"]
)
def test_a_sqlite_file_in_use_is_worth_another_try(project, monkeypatch, opening):
    path = project.folder / "競馬 [1].db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("create table races (id); insert into races values ('r')")
    config = project.configure(sources={"races": {"importer": "everydb2", "url": f"sqlite:///{path}"}}).config

    def read():
        with connect(config.sources.races.url, "NO_PASSWORD") as source:
            return source.first_column("select id from races")

    monkeypatch.setattr(connections, "LOCK_SECONDS", 0.1)
    with holding(path, opening), pytest.raises(PassingError):
        read()
    assert read() == ["r"]
