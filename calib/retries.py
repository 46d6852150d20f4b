"""Which faults a step is tried again for, and when. The flow hands the same rule to Prefect."""

import time
from collections.abc import Callable
from typing import Any

from calib.errors import PassingError
from calib.progress import show_progress

RETRY_DELAYS = [1.0, 4.0, 15.0]  # Seconds. Together they outlast a network that is waking from sleep.


def is_passing(error: object) -> bool:
    return isinstance(error, PassingError)


def retrying(function: Callable[..., Any]) -> Callable[..., Any]:
    def attempts(*args: Any, **kwargs: Any) -> Any:
        for delay in RETRY_DELAYS:
            try:
                return function(*args, **kwargs)
            except Exception as error:
                if not is_passing(error):
                    raise
                show_progress(f"Trying again in {delay:g} s: {error}")
            time.sleep(delay)
        return function(*args, **kwargs)

    return attempts
