import subprocess
import sys

import pytest

from calib.flows.serving import announced_url

pytestmark = pytest.mark.slow

ANNOUNCE = """
import os, pathlib, sys
from calib.flows.serving import announcing
with announcing(pathlib.Path(sys.argv[1]), 4321):
    print("up", flush=True)
    sys.stdin.read()
    os._exit(1)  # As if killed.
"""


def test_a_note_counts_only_for_its_database_and_while_its_server_lives(tmp_path):
    database = tmp_path / "競馬 [1].duckdb"
    assert announced_url(database) is None
    command = [sys.executable, "-c", ANNOUNCE, database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdout.readline().strip() == b"up"
        assert announced_url(database) == "http://127.0.0.1:4321/api"
        assert announced_url(tmp_path / "other.duckdb") is None
    assert list(tmp_path.rglob("4321.port"))
    assert announced_url(database) is None
