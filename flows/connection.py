"""Making sure of a Prefect server before a flow starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from httpx import TransportError
from prefect import get_client
from prefect.settings import PREFECT_API_URL, get_current_settings, temporary_settings

from calib.errors import CalibError
from calib.flows.proxy import bypass_for_loopback
from calib.flows.serving import announced_url


@contextmanager
def connected(database: Path) -> Iterator[None]:
    """To the server in PREFECT_API_URL, or else to that of the database's `calib serve`, or else to a temporary one."""
    served = None if get_current_settings().api.url else announced_url(database)
    with temporary_settings({PREFECT_API_URL: served} if served else {}):
        require_server()
        try:
            yield
        except TransportError as error:
            raise CalibError(
                "Prefect's server stopped answering. `calib status` shows whether the run was published."
            ) from error


def require_server() -> None:
    """Reach the server in PREFECT_API_URL, or else start a temporary one that lasts as long as this process."""
    bypass_for_loopback()
    try:
        with get_client(sync_client=True) as client:
            client.hello().raise_for_status()
    except Exception as error:
        raise CalibError(
            f"Prefect's server cannot be reached or started ({type(error).__name__}). "
            "Check PREFECT_API_URL, or run with --no-prefect."
        ) from error
