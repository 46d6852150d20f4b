"""Running the tasks as Prefect's, with their progress in its log and in the console of `calib serve`."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from prefect import get_run_logger, task
from prefect.cache_policies import NO_CACHE
from prefect.runtime import deployment, flow_run

from calib.flows.tasks import runner
from calib.progress import progress_to
from calib.retries import RETRY_DELAYS, is_passing


@contextmanager
def prefect_tasks() -> Iterator[None]:
    """For the body of a flow."""
    handlers: list[logging.Handler] = [_RunLogHandler()]
    if deployment.id:  # A served run has no command of its own to print for it.
        handlers.append(_serve_console())
    token = runner.set(_run_task)
    try:
        with progress_to(*handlers):
            yield
            _announce(handlers, logging.INFO, "Finished")
    except Exception as error:
        _announce(handlers, logging.ERROR, f"Failed: {str(error) or repr(error)}")
        raise
    finally:
        runner.reset(token)


def _run_task(name: str, run_name: str, work: Callable[[], Any]) -> Any:
    @task(
        name=name,
        task_run_name=lambda: run_name,  # Text would be taken for a template.
        cache_policy=NO_CACHE,
        persist_result=False,
        retries=len(RETRY_DELAYS),
        retry_delay_seconds=list(RETRY_DELAYS),
        retry_condition_fn=lambda task, task_run, state: is_passing(state.data),
    )
    def step() -> Any:
        return work()  # Prefect never sees the arguments, which can hold a password.

    return step()


class _RunLogHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        get_run_logger().log(record.levelno, "%s", record.getMessage())


def _serve_console() -> logging.Handler:
    handler = logging.StreamHandler(sys.stderr)
    names = {"run": f"{deployment.name} ({flow_run.name})"}
    handler.setFormatter(logging.Formatter("%(asctime)s %(run)s: %(message)s", "%Y-%m-%d %H:%M:%S", defaults=names))
    return handler


def _announce(handlers: list[logging.Handler], level: int, message: str) -> None:
    """Past the command's own console, which prints the ending itself."""
    for handler in handlers:
        handler.handle(logging.makeLogRecord({"levelno": level, "msg": message}))
