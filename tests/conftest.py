"""Keeps every test away from the developer's own Prefect settings and data, and lets one set the clock."""

import os
import signal

import pandas as pd
import pytest


@pytest.fixture(scope="session", autouse=True)
def own_prefect_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PREFECT_")]:
            patch.delenv(name)
        patch.setenv("PREFECT_HOME", str(tmp_path_factory.mktemp("prefect")))
        patch.setenv("DO_NOT_TRACK", "1")
        patch.setenv("PREFECT_SERVER_ANALYTICS_ENABLED", "false")
        yield


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_interrupts():
    """A shell starts its background jobs with Ctrl+C ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def set_clock(monkeypatch):
    """Stop calib's clock at a racecourse time. The views still read the real one."""
    return lambda time: monkeypatch.setattr("calib.clock.now", lambda timezone: pd.Timestamp(time).to_pydatetime())
