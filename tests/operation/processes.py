"""Real processes beside a run: the command line, and a user's own connection."""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

CALIB = [sys.executable, "-m", "calib"]
IS_WINE = os.name == "nt" and "WINEPREFIX" in os.environ

_CLIENT = """
import os, sys, duckdb
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True")
print(os.getpid(), flush=True)
for line in sys.stdin:
    print(connection.execute(line).fetchall(), flush=True)
"""


def calib(project, *arguments, **environment):
    """Run a command as a Japanese Windows would, with its output redirected."""
    environment = os.environ | {"PYTHONIOENCODING": "cp932"} | environment
    ended = subprocess.run(
        [*CALIB, *arguments], cwd=project.folder, env=environment, capture_output=True, encoding="cp932"
    )
    assert "Traceback" not in ended.stderr, ended.stderr
    return ended


class Client(subprocess.Popen):
    """Another process with the database open."""

    def __init__(self, database, *, read_only):
        command = [sys.executable, "-c", _CLIENT, str(database), str(read_only)]
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        pid = int(self.stdout.readline())  # On Windows, Python may be a launcher's child.
        self.name = "another program" if IS_WINE else f"(PID {pid})"  # Wine cannot tell who holds a file.

    def ask(self, sql):
        print(sql, file=self.stdin, flush=True)
        return self.stdout.readline().strip()

    def close(self):
        self.stdin.close()
        self.wait()


@contextmanager
def windows_renames(monkeypatch):
    """Refuse, as Windows does, to replace a file that this process or one of its children has open."""
    if os.name == "nt":
        yield
        return
    real = Path.replace

    def is_open(path):
        for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
            with suppress(psutil.Error):
                if str(path) in {file.path for file in process.open_files()}:
                    return True
        return False

    def replace(source, target):
        if is_open(source) or is_open(target):
            raise PermissionError(13, "Access is denied")
        return real(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        yield
