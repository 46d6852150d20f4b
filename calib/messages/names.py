"""Races, bet types and amounts, as a bettor writes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from calib.messages.catalog import catalog, say

NAMED = 3


@dataclass(frozen=True)
class Race:
    race_id: str
    race_date: date
    venue: str | None  # calib's own name for a Japanese course, such as tokyo; any other as it was written.
    race_no: int | None
    post_time: datetime | None

    def name(self, language: str = "en") -> str:
        """As 東京 11R. The id stands in unless both are known, since a bet must find its race."""
        return f"{venue_name(self.venue, language)} {self.race_no}R" if self.venue and self.race_no else self.race_id

    def label(self, language: str = "en") -> str:
        """As 東京 11R 15:40."""
        return self.name(language) + (f" {self.post_time:%H:%M}" if self.post_time else "")


def venue_name(venue: str, language: str = "en") -> str:
    return catalog(language)["venue"].get(venue, venue)


def bet_name(bet_type: str, language: str = "en") -> str:
    return say("bet_type", bet_type, language=language)


def money(amount: float, language: str = "en") -> str:
    return say("word", "money", {"amount": amount}, language=language)


def first_few(names: Sequence[str], language: str = "en") -> str:
    listed, n_more = say("word", "comma", language=language).join(names[:NAMED]), len(names) - NAMED
    return say("word", "and_more", {"listed": listed, "n": n_more}, language=language) if n_more > 0 else listed
