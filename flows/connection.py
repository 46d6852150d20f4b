"""Making sure of a Prefect server before a flow starts."""

from prefect import get_client

from calib.errors import CalibError


def require_server() -> None:
    """Reach the server in PREFECT_API_URL, or else start a temporary one that lasts as long as this process."""
    try:
        with get_client(sync_client=True) as client:
            client.hello().raise_for_status()
    except Exception as error:
        raise CalibError(
            f"Prefect's server cannot be reached or started ({type(error).__name__}). "
            "Check PREFECT_API_URL, or run with --no-prefect."
        ) from error
