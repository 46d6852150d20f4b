"""The catalog in one language, with the few shapes that the commands share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, Self

from calib.config.settings import Config
from calib.console.printout import Listing
from calib.console.tables import Table
from calib.messages.catalog import say


@dataclass(frozen=True)
class Words:
    language: str
    now: datetime

    @classmethod
    def of(cls, config: Config) -> Self:
        return cls(config.report.language, config.now())

    def __call__(self, section: str, code: str, row: Mapping[str, Any] | None = None, /, **figures: Any) -> str:
        return say(section, code, {**(row or {}), **figures}, language=self.language)

    def listed(self, names: Iterable[str]) -> str:
        return self("word", "comma").join(names)

    def sentences(self, *parts: str) -> str:
        return self("word", "space").join(filter(None, parts))

    def listing(self, title: str, items: list[str]) -> Listing:
        return Listing(self("title", title), items)

    def table(self, rows: list[dict[str, str]]) -> Table:
        """The keys are codes of the section `column`."""
        return Table.of([{self("column", code): cell for code, cell in row.items()} for row in rows])

    def when(self, moment: date | None) -> str:
        """A time or a day, with its age."""
        if moment is None:
            return self("age", "never")
        if not isinstance(moment, datetime):
            return self("age", "days", at=moment, n=(self.now.date() - moment).days)
        if moment > self.now + timedelta(minutes=5):  # Clocks differ a little.
            return self("age", "ahead", at=f"{moment:%Y-%m-%d %H:%M}")
        minutes = max(int((self.now - moment).total_seconds() // 60), 0)
        unit, size = ("minutes", 1) if minutes < 120 else ("hours", 60) if minutes < 48 * 60 else ("days", 24 * 60)
        return self("age", unit, at=f"{moment:%Y-%m-%d %H:%M}", n=minutes // size)
