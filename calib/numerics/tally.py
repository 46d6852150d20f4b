"""Named sums over races: everything that a fit remembers of them."""

from typing import Any


class Tally(dict[str, Any]):
    """Numbers and arrays by name. A missing name is zero."""

    def __missing__(self, name: str) -> float:
        return 0.0

    def add(self, other: "Tally", sign: int = 1) -> None:
        for name, amount in other.items():
            self[name] = self[name] + sign * amount
