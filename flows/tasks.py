"""Making a task of a pipeline step."""

from collections.abc import Callable
from typing import Any

from prefect import task
from prefect.cache_policies import NO_CACHE

from calib.retrying import RETRY_DELAYS, is_passing


def as_task(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        @task(
            name=function.__name__.replace("_", "-"),
            cache_policy=NO_CACHE,
            persist_result=False,
            retries=len(RETRY_DELAYS),
            retry_delay_seconds=list(RETRY_DELAYS),
            retry_condition_fn=lambda task, task_run, state: is_passing(state.data),
        )
        def step() -> Any:
            return function(*args, **kwargs)  # Prefect never sees the arguments, which can hold a password.

        return step()

    return call
