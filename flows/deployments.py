"""The deployments, and the runner that starts their runs."""

import asyncio
import re
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from uuid import UUID

from cronsim import CronSim
from prefect import Flow, get_client
from prefect.exceptions import TerminationSignal
from prefect.runner import Runner
from prefect.schedules import Cron
from prefect.settings import get_current_settings
from prefect.states import Scheduled
from prefect.types.entrypoint import EntrypointType

from calib.config.settings import Config
from calib.flows.calibration import SCHEDULED, calibrate
from calib.flows.comparison import compare_methods
from calib.flows.connection import require_server
from calib.flows.serving import announcing
from calib.pipeline.run_log import last_start
from calib.progress import show_progress


def serve_flows(config_file: Path, config: Config, *, own_port: int | None) -> None:
    """Serve until interrupted. Stopping pauses the schedules, and the next start resumes them."""
    with suppress(KeyboardInterrupt, TerminationSignal), ExitStack() as stack:
        show_progress("Starting Prefect")
        if own_port:
            from calib.flows.server import local_server

            stack.enter_context(local_server(own_port))
            stack.enter_context(announcing(config.database, own_port))
        require_server()
        runner = Runner(limit=1)
        show_progress("")

        def deploy(flow: Flow[..., str], name: str, cron: str | None, **parameters: Any) -> Any:
            # The database's name keeps two projects on one server apart.
            name = re.sub(r"[^\w.-]", "-", f"{config.database.stem}-{name}")
            timezone = config.schedule.timezone.key
            print(f"{flow.name}/{name}: {f'{cron} ({timezone})' if cron else 'on request'}")
            return runner.add_flow(
                flow,
                name=name,
                schedules=[Cron(cron, timezone=timezone)] if cron else [],
                paused=False,
                parameters={"config": str(config_file), **parameters},
                entrypoint_type=EntrypointType.MODULE_PATH,
            )

        nightly = deploy(calibrate, "nightly", config.schedule.cron, report=True)
        deploy(calibrate, "race-day", config.schedule.race_day_cron, race_day=True)
        deploy(compare_methods, "ad-hoc", None)
        _catch_up(nightly, config)
        print(f"Serving. Prefect's UI is at {get_current_settings().ui_url}. Stop with Ctrl+C.", flush=True)
        asyncio.run(runner.start())
    print("Stopped.")


def _catch_up(deployment: UUID, config: Config) -> None:
    """Queue one run for the nights that passed while nothing was serving."""
    due = next(CronSim(config.schedule.cron, datetime.now(config.schedule.timezone), reverse=True))
    started = last_start(config, race_day=False)
    if started and started < due:
        print(f"The run of {due:%Y-%m-%d %H:%M} was missed and starts now.")
        with get_client(sync_client=True) as client:
            client.create_flow_run_from_deployment(deployment, state=Scheduled(scheduled_time=due), tags=[SCHEDULED])
