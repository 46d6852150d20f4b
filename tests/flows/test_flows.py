"""The flows, against the real Prefect server that `calib serve` starts."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import psutil
import pytest

from calib.warehouse.publication import writing
from tests.operation.processes import CALIB, IS_WINE, calib
from tests.project import Project, world

pytestmark = pytest.mark.slow

ENDED = {"COMPLETED", "FAILED", "CRASHED", "CANCELLED"}
FAR = "http://chat.invalid/hook"
PASSWORD = "hunter2-of-the-turf"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(find):
    deadline = time.monotonic() + 300
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.3)
    return found


def new_project(folder, races=None, **settings):
    races = races or world(300)
    return Project(folder, **settings).load(races.results, races.predictions)


class Server:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}/api"

    def post(self, path, **body):
        def answer():
            response = httpx.post(self.url + path, json=body, trust_env=False, timeout=120)
            return response.status_code != 503 and response  # Its SQLite file is busy.

        return eventually(answer).raise_for_status().json()

    def trigger(self, name, **body):
        (deployment,) = self.post("/deployments/filter", deployments={"name": {"any_": [name]}})
        return self.post(f"/deployments/{deployment['id']}/create_flow_run", **body)["id"]

    def ended(self, project):
        runs = [run for run in self.post("/flow_runs/filter") if run["state_type"] in ENDED]
        return {run["id"]: run for run in runs if run["parameters"]["config"] == str(project.config_file)}

    def of_last_run(self, project, what):
        run = max(self.ended(project).values(), key=lambda run: run["end_time"])
        return self.post(f"/{what}/filter", flow_runs={"id": {"any_": [run["id"]]}})

    def attempts(self, project):
        tasks = [task for task in self.of_last_run(project, "task_runs") if task["state_type"] in ENDED]
        return {task["name"]: task["run_count"] for task in tasks}


@contextmanager
def serving(project, *arguments, **environment):
    with subprocess.Popen(
        [*CALIB, "serve", *arguments],
        cwd=project.folder,
        env=os.environ | environment | {"PREFECT_RUNNER_POLL_FREQUENCY": "2", "PYTHONIOENCODING": "cp932"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="cp932",
    ) as process:
        try:
            opening = ""
            while "Serving" not in opening:
                opening += process.stdout.readline()
                assert process.poll() is None, opening
            yield process
        finally:
            process.terminate()
            output = process.communicate(timeout=120)[0]
            process.console = output
    assert "Traceback" not in opening + output, opening + output
    assert os.name != "posix" or (process.returncode, output.splitlines()[-1]) == (0, "Stopped.")


@pytest.fixture(scope="module")
def overslept(tmp_path_factory):
    """A project whose last run was long ago, and whose next is far off."""
    project = new_project(tmp_path_factory.mktemp("overslept"), database="old.duckdb", schedule={"cron": "0 0 29 2 *"})
    with writing(project.run().config.database, wait_seconds=0) as db:
        db.connection.execute("update runs set started_at = '2020-01-01'")
    return project


@pytest.fixture(scope="module")
def server(overslept):
    port = free_port()
    with serving(overslept, "--port", str(port)) as process:
        connections = psutil.Process(process.pid).net_connections()
        if os.name == "posix":  # Wine names no socket's owner, and on Windows it may be a launcher's child.
            assert [each.laddr.ip for each in connections if each.status == "LISTEN"] == ["127.0.0.1"]
        yield Server(port)


@contextmanager
def mock_server():
    """Its port, and the target and body of each request that it got."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            requests.append((self.path, self.rfile.read(int(self.headers["Content-Length"] or 0))))
            self.send_response(200)
            self.end_headers()

        do_GET = do_POST = do_CONNECT = answer

    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, daemon=True).start()
        yield mock.server_port, requests
        mock.shutdown()


@pytest.fixture(scope="module")
def mailbox(server):
    """The requests to the block custom-webhook/inbox. That of custom-webhook/far is only reached by a proxy."""
    with mock_server() as (port, requests):
        save = f"""
from prefect.blocks.notifications import CustomWebhookNotificationBlock as Webhook
for name, url in dict(inbox="http://127.0.0.1:{port}", far="{FAR}").items():
    Webhook(name=name, url=url, json_data=dict(subject="{{{{subject}}}}", body="{{{{body}}}}")).save(name)
"""
        subprocess.run([sys.executable, "-c", save], env=os.environ | {"PREFECT_API_URL": server.url}, check=True)
        yield requests


@contextmanager
def system_proxy(monkeypatch, address):
    """In the environment or, under Wine, in the registry. A real Windows' settings are not a test's to change."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    if not IS_WINE:
        monkeypatch.setenv("HTTP_PROXY", f"http://{address}")
        monkeypatch.setenv("ALL_PROXY", f"http://{address}")
        yield
        return
    import winreg

    settings = r"Software\Microsoft\Windows\CurrentVersion\Internet Settings"
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, settings) as key:
        winreg.SetValueEx(key, "ProxyServer", 0, winreg.REG_SZ, address)
        winreg.SetValueEx(key, "ProxyEnable", 0, winreg.REG_DWORD, 1)
        try:
            yield
        finally:
            winreg.SetValueEx(key, "ProxyEnable", 0, winreg.REG_DWORD, 0)


def test_missed_nights_collapse_into_one_run(server, overslept):
    state = {"type": "SCHEDULED", "state_details": {"scheduled_time": "2021-01-01T00:00:00Z"}}
    server.trigger("old-nightly", state=state, tags=["auto-scheduled"])  # Beside the one that serving queued.
    eventually(lambda: len(server.ended(overslept)) == 2)
    assert {run["state_type"] for run in server.ended(overslept).values()} == {"COMPLETED"}
    assert len(overslept.query("from runs where year(started_at) > 2020")) == 1


def test_a_run_reports_to_its_databases_server_and_only_notifications_take_the_proxy(
    tmp_path, server, overslept, mailbox, monkeypatch
):
    missing = {"predictions": [{"path": "no.csv", "model": "new"}]}
    project = Project(tmp_path, database=str(overslept.config.database), notify=["custom-webhook/far"], sources=missing)
    with mock_server() as (port, proxied), system_proxy(monkeypatch, f"127.0.0.1:{port}"):
        assert "Error: new: No file matches" in calib(project, "run").stderr
    assert [target for target, _ in proxied] == [FAR]
    (run,) = server.ended(project).values()
    assert "Pulling sources" in str(server.post("/logs/filter", logs={"flow_run_id": {"any_": [run["id"]]}}))
    eventually(lambda: "summarize" in server.attempts(project))

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        named = f"http://127.0.0.1:{closed.getsockname()[1]}/api"
        assert "Check PREFECT_API_URL" in calib(project, "compare", PREFECT_API_URL=named).stderr


def test_a_scheduled_and_a_triggered_run_publish(tmp_path, server):
    project = new_project(tmp_path, schedule={"cron": "* * * * *"})
    with serving(project, PREFECT_API_URL=server.url) as process:
        failing = server.trigger("races-nightly", parameters={"models": ["absent"]})
        parameters = {"models": ["overconfident"], "full": True, "as_of": "2024-06-23", "report": False}
        triggered = server.trigger("races-nightly", parameters=parameters)
        assert eventually(lambda: server.ended(project).get(triggered))["state_type"] == "COMPLETED"
        eventually(lambda: (tmp_path / "report.html").exists())
        scheduled = eventually(lambda: [run for run in server.ended(project).values() if run["auto_scheduled"]])
        assert {run["state_type"] for run in scheduled} == {"COMPLETED"}
    assert server.ended(project)[failing]["state_type"] == "FAILED"
    logged = [log["message"] for log in server.post("/logs/filter", logs={"flow_run_id": {"any_": [triggered]}})]
    assert "Calibrating overconfident" in logged
    for line in ("races-nightly", "Calibrating overconfident", "Finished", "Failed: There is no model absent"):
        assert line in process.console
    runs = project.query("select concat_ws(' ', kind, as_of, outcome, rescored[1]) as run from runs").run.tolist()
    assert {"full 2024-06-23 succeeded overconfident", "incremental succeeded overconfident"} <= set(runs)


def test_a_run_needs_no_server_and_makes_no_noise(tmp_path):
    ended = calib(new_project(tmp_path), "run")
    assert ended.returncode == 0
    assert ended.stdout.startswith("Rescored overconfident.")
    steps = [line.split()[0] for line in ended.stderr.splitlines()]
    assert steps == ["Starting", "Pulling", "Finding", "Calibrating", "Aggregating", "Publishing"]


def test_a_server_that_is_down_or_a_taken_port_is_named(tmp_path):
    project = Project(tmp_path)
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        assert "--no-prefect" in calib(project, "run", PREFECT_API_URL=f"http://127.0.0.1:{port}/api").stderr
        taken.listen()
        assert f"Port {port} is taken" in calib(project, "serve", "--port", str(port)).stderr


def test_steps_retries_artifacts_and_notifications(tmp_path, server, mailbox):
    races = world(1500, models=("sharp",))
    retrained = races.predictions.race_id >= races.results.race_id.iloc[-6000]
    races.predictions.loc[retrained, "value"] **= 3
    project = new_project(tmp_path, races, notify=["custom-webhook/missing", "custom-webhook/inbox"])

    def inbox(part):
        return [json.loads(body)[part] for _, body in mailbox]

    def run():
        mailbox.clear()
        return calib(project, "run", PREFECT_API_URL=server.url)

    ended = run()
    assert ended.returncode == 0 and "Could not notify through the block custom-webhook/missing" in ended.stderr
    assert inbox("subject") == ["calib, races.duckdb: a model has changed"]
    (artifact,) = server.of_last_run(project, "artifacts")
    assert artifact["data"].startswith(ended.stdout.splitlines()[0]) and "| model | races |" in artifact["data"]
    steps = {"pull-sources", "find-changes", "calibrate-model: sharp", "aggregate", "summarize", "record-forward"}
    eventually(lambda: steps <= set(server.attempts(project)))

    project.configure(notify=["custom-webhook/inbox"], sources={"predictions": [{"path": "no.csv", "model": "new"}]})
    ended = run()
    assert ended.returncode and "Nothing new to score." in ended.stdout
    assert inbox("subject") == ["calib, races.duckdb: part of the run failed"]
    assert sorted(run["state_type"] for run in server.ended(project).values()) == ["COMPLETED", "FAILED"]

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"mysql://me:{PASSWORD}@127.0.0.1:{closed.getsockname()[1]}/keiba"
        project.configure(notify=["custom-webhook/inbox"], sources={"races": {"importer": "mykeibadb", "url": url}})
        ended = run()
    assert ended.returncode and "Cannot connect" in inbox("body")[0]
    assert eventually(lambda: server.attempts(project)) == {"pull-sources": 4}
    seen = [server.post(f"/{what}/filter") for what in ("logs", "flow_runs", "task_runs", "artifacts")]
    assert "Cannot connect" in str(seen[0])
    assert PASSWORD not in str([seen, mailbox, ended.stderr, project.query("from runs").error.tolist()])

    project.configure()
    assert calib(project, "run", "--model", "none", PREFECT_API_URL=server.url).returncode
    assert eventually(lambda: server.attempts(project).get("find-changes")) == 1

    assert "Methods, best first" in calib(project, "compare", PREFECT_API_URL=server.url).stdout
    assert "comparison" in [artifact["key"] for artifact in server.post("/artifacts/filter")]
