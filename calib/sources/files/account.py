"""Telling the user which columns were read, which were left and which are lacking."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from calib.errors import CalibError
from calib.sources.files.headers import SPLIT_KEYS, Header
from calib.sources.files.hints import PLACEHOLDER, how_to_name, listed, reference
from calib.sources.files.vocabulary import BY_SELECTION, CLUES, plain

_RACE = "a race (race_id, or race_date, venue and race_no)"
_NEEDS = {
    "results": f"Results need a row for each horse, with {_RACE}, its date and horse_no.",
    "predictions": f"Predictions need a row for each horse, with {_RACE}, horse_no and value.",
    "odds": f"Odds need a row for each horse and time, with {_RACE}, horse_no, observed_at and win_odds.",
    "boards": f"Boards need a row for each price, with {_RACE}, bet_type, selection and odds.",
    "payouts": f"Payouts need a row for each selection that was paid, with {_RACE}, bet_type, selection and payout.",
}
_REQUIRED = {
    "results": [],
    "predictions": ["value"],
    "odds": ["observed_at", "win_odds"],
    "boards": ["bet_type", "odds"],
    "payouts": ["bet_type", "payout"],
}
_DATES = {"race_date", "month_day", "day_of_month", "id_date", "post_time"}
_WORTH_A_HINT = ("win_odds", "observed_at")
_MOST_SHOWN = 12


@dataclass
class Account:
    """A table's column names, and the columns that were chosen."""

    header: Header
    names: Sequence[str]
    positions: Mapping[str, int]

    def require(self, given: Collection[str]) -> None:
        """Refuse a table whose cells give too few fields."""
        what, missing = self.header.what, []
        if "race_id" not in given:
            lacking = min(([part for part in key if part not in self.positions] for key in SPLIT_KEYS), key=len)
            missing = lacking if len(lacking) < 2 else ["race_id"]
        if what == "results" and not _DATES.intersection([*given, *missing]):
            missing.append("race_date")
        if what in BY_SELECTION:
            missing += [] if "selection" in given or "first" in given else ["selection"]
        elif "horse_no" not in given and "race_id" not in given:  # An id may end in the horse's number.
            missing.append("horse_no")
        missing += [field for field in _REQUIRED[what] if field not in given]
        if not missing:
            return
        message = self.lacking(missing)
        if missing == ["race_date"] and "id_year" in given:
            # Offering the option would turn netkeiba's ids, by far the commoner, into dates that look real.
            message += " The ids were taken for netkeiba's, which hold no date; see `id_form` in docs/files.md."
        if "observed_at" in missing:
            message += " Final odds, which have no time, belong in the results."
        raise CalibError(message)

    def lacking(self, fields: Sequence[str]) -> str:
        hint = how_to_name(self.header.what, {field: self._likely(field) for field in fields})
        return (
            f"no column {' or '.join(fields)} among {listed([name for name in self.names if name])}. "
            f"{_NEEDS[self.header.what]} Name what is there with {hint}."
        )

    def lines(self, given: Collection[str]) -> list[str]:
        used = [
            field if plain(self.names[at]) == plain(field) else f"{self.names[at]} as {field}"
            for field, at in sorted(self.positions.items(), key=lambda pair: pair[1])
        ]
        lines = [f"Columns used: {', '.join(used)}"]
        has_no_odds = "win_odds" not in given and ("finish_pos" in given or "win_payout" in given)  # A card needs none.
        known = [at for at in self._left() if any(plain(self.names[at]) in own for own in self.header.names.values())]
        likely = [at for at in self._left() if re.search("|".join(CLUES.values()), plain(self.names[at]))]
        if left := [self.names[at] for at in dict.fromkeys(known + likely + self._left())]:
            lines.append(f"Columns left: {listed(left, max(len(known), _MOST_SHOWN * (3 if has_no_odds else 1)))}")
        if has_no_odds:
            lines.append(f"Found no odds. If the file has final win odds, name them: {self._hint('win_odds')}")
        for field in _WORTH_A_HINT:
            if field in self.positions and field not in self.header.layout.columns and (rivals := self._rivals(field)):
                lines.append(f"{self.names[rivals[0]]} was left. To read it as {field} instead: {self._hint(field)}")
        return lines

    def _hint(self, field: str) -> str:
        return how_to_name(self.header.what, {field: self._likely(field)})

    def _left(self) -> list[int]:
        return [at for at, name in enumerate(self.names) if name and at not in self.positions.values()]

    def _rivals(self, field: str) -> list[int]:
        """The columns left that have one of a field's names, but for the names that often mean something else."""
        names = {name for entry in self.header.entries[field] if not entry.varies for name in entry.names}
        return [at for at in self._left() if plain(self.names[at]) in names]

    def _likely(self, field: str) -> str:
        """The one column that may hold a field, or a placeholder."""
        rivals = self._rivals(field)[:1] if field in self.positions else []
        found = rivals or [at for at in self._left() if re.search(CLUES.get(field, "$^"), plain(self.names[at]))]
        return reference(self.names, found[0]) if len(found) == 1 else PLACEHOLDER
