"""The commands that keep it running: `serve`, `status` and `drop`."""

import os
from typing import Annotated

from cyclopts import Parameter, validators

from calib.cli.options import DEFAULT_CONFIG, ConfigFile

Port = Annotated[int, Parameter(validator=validators.Number(gte=1, lte=65535))]


def serve(*, port: Port = 4200, config: ConfigFile = DEFAULT_CONFIG) -> None:
    """Run the schedule until stopped with Ctrl+C.

    Args:
        port: For Prefect's server and UI on this computer. Not used if PREFECT_API_URL names a server.
    """
    from calib.config.file import load_config

    settings = load_config(config)
    needs_server = not os.environ.get("PREFECT_API_URL")
    if needs_server:  # Prefect reads these on import.
        address = f"http://127.0.0.1:{port}"
        os.environ["PREFECT_API_URL"] = f"{address}/api"
        # By default any web page could call the server.
        os.environ.setdefault("PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS", f"{address},http://localhost:{port}")
    from calib.flows.deployments import serve_flows

    serve_flows(config.absolute(), settings, own_port=port if needs_server else None)


def status(*, config: ConfigFile = DEFAULT_CONFIG) -> None:
    """Show the last run, how fresh the inputs are, and upcoming races that lack predictions."""
    from calib.config.file import load_config
    from calib.console.status import describe_status

    print(describe_status(load_config(config)))


def drop(model: str, /, *, config: ConfigFile = DEFAULT_CONFIG) -> None:
    """Delete a model's predictions and all that was computed from them, except its forward record.

    Args:
        model: The model's name.
    """
    from calib.config.file import load_config
    from calib.pipeline.drop import drop_model

    print(drop_model(load_config(config), model))
