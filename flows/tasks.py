"""The named tasks. They are Prefect's inside a flow, and plain calls under `--no-prefect`, which never imports it."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, ParamSpec, Self, TypeVar

from calib.config.settings import Config
from calib.console import summary
from calib.console.printout import Printout
from calib.pipeline.steps import aggregates, changes, diagnoses, markets, tickets, verdicts
from calib.pipeline.steps.calibration import Calibration
from calib.pipeline.steps.forward_record import ForwardRecord
from calib.progress import show_progress
from calib.retries import retrying
from calib.sources import pull

P = ParamSpec("P")
R = TypeVar("R")

Runner = Callable[[str, str, Callable[[], Any]], Any]  # Takes a task's name, the name of this run of it, and its work.

runner: ContextVar[Runner] = ContextVar("runner", default=lambda name, run_name, work: retrying(work)())


@dataclass(frozen=True)
class Task(Generic[P, R]):
    name: str
    function: Callable[P, R]
    progress: str | None = None
    subject: str | None = None

    def of(self, subject: str) -> Self:
        """The same task, named after the model that it is run for."""
        return replace(self, subject=subject, progress=f"{self.progress} {subject}")

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if self.progress:
            show_progress(self.progress)
        run_name = f"{self.name}: {self.subject}" if self.subject else self.name
        result: R = runner.get()(self.name, run_name, partial(self.function, *args, **kwargs))
        return result


# These two import SciPy and Matplotlib, which a night does without.
def _write_report(config: Config) -> Path:
    from calib.report.page import write_report

    return write_report(config)


def _compare(config: Config) -> Printout:
    from calib.console.comparison import describe_comparison
    from calib.pipeline.comparison import compare

    compare(config)
    return describe_comparison(config)


pull_sources = Task("pull-sources", pull.pull_sources, "Pulling sources")
find_changes = Task("find-changes", changes.Changes, "Finding what has changed")
learn_markets = Task("learn-markets", markets.learn_markets)
calibrate_model = Task("calibrate-model", Calibration.calibrate, "Calibrating")
aggregate = Task("aggregate", aggregates.aggregate, "Aggregating")
judge = Task("judge", verdicts.judge)
write_tickets = Task("write-tickets", tickets.write_tickets)
diagnose = Task("diagnose", diagnoses.diagnose)
summarize = Task("summarize", summary.summarize)
record_forward = Task("record-forward", ForwardRecord.record)
write_report = Task("write-report", _write_report, "Writing the report")
compare = Task("compare", _compare, "Comparing")
