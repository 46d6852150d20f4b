"""The long trials, on a few races."""

import os

import pytest

from benchmarks import kills, replay
from calib.demo.project import save_world
from tests.project import world

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    trial = kills.Trial(tmp_path_factory.mktemp("trial"), 500)
    assert not kills.is_same(trial.old, trial.new)
    return trial


def test_a_kill_leaves_whole_tables_and_the_next_run_succeeds(trial, tmp_path):
    states = {trial.kill(tmp_path, share) for share in (0.1, 0.4, 0.7, 0.9)}
    assert {"old"} <= states <= {"old", "new", "missed"}


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_a_full_disk_is_named_and_leaves_the_old_tables(trial, tmp_path):
    assert [trial.fill_disk(tmp_path, room, really=False) for room in (0.5, 1.0)] == ["old", "old"]


def test_replayed_weekends_equal_a_rebuild(tmp_path):
    save_world(world(500), tmp_path)
    replay.replay(tmp_path, 3, tmp_path)
    replayed, rebuilt = tmp_path / "replayed/races.duckdb", tmp_path / "rebuilt/races.duckdb"
    assert max(replay.differences(replayed, rebuilt).values(), default=0) <= replay.TOLERANCE
    assert replay.differences(replayed, rebuilt, ["runs"])
