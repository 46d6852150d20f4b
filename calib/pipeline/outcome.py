"""How a run that published has ended."""

from dataclasses import dataclass

from calib.errors import CalibError


@dataclass(frozen=True)
class Outcome:
    text: str
    rescored: list[str]
    failed: dict[str, str]  # Model or source to cause.
    drift: list[str]  # A sentence for each change in a model that this run was the first to find.
    markdown: str = ""  # The text, for Prefect's UI.
    has_changed_tickets: bool = False

    @property
    def failures(self) -> str:
        return "\n".join(f"{name}: {cause}" for name, cause in self.failed.items())


class PartlyFailed(CalibError):
    """A model or the report failed, and the rest was published."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome.failures)
        self.outcome = outcome
