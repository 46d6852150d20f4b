"""Prefect's server and UI, on loopback. It runs in a thread, so that it cannot outlive `calib serve`."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from prefect.server.api.server import create_app

from calib.errors import CalibError

STOP_SECONDS = 15


@contextmanager
def local_server(port: int) -> Iterator[None]:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError:
        raise CalibError(
            f"Port {port} is taken. Choose another with --port, or set PREFECT_API_URL to use a running Prefect server."
        ) from None
    with listener:
        server = uvicorn.Server(uvicorn.Config(create_app(), log_level="critical", timeout_graceful_shutdown=3))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            while not server.started:
                thread.join(0.1)
                if not thread.is_alive():
                    raise CalibError("Prefect's server did not start. `prefect server start` will show why.")
            yield
        finally:
            server.should_exit = True
            thread.join(STOP_SECONDS)
