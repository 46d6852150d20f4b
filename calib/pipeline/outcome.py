"""How a run that published has ended."""

from dataclasses import dataclass

from calib.errors import CalibError
from calib.pipeline.summary import Summary


@dataclass(frozen=True)
class Outcome(Summary):
    drift: tuple[str, ...] = ()  # A sentence for each change in a model that this run was the first to find.


class PartlyFailed(CalibError):
    """A model or the report failed, and the rest was published."""

    def __init__(self, summary: Summary) -> None:
        super().__init__(describe_failures(summary.failed))
        self.summary = summary


def describe_failures(failed: dict[str, str]) -> str:
    return "\n".join(f"{name}: {cause}" for name, cause in failed.items())
