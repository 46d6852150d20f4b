"""Why a value is missing or weaker than usual. `calib/messages` has the words for each code."""

from enum import IntFlag, auto


class Note(IntFlag):
    """A row may have several."""

    TRAINED_ON = auto()
    LEAKED = auto()
    SHORT_HISTORY = auto()
    JUST_CHANGED = auto()
    RECENT_CHANGE = auto()
    LOOKS_ODD = auto()
    PARTLY_PREDICTED = auto()
    INCOMPLETE_FIELD = auto()
    WALKOVER = auto()
    NO_ODDS = auto()
    BROKEN_BOOK = auto()
    SHORT_ODDS_HISTORY = auto()
    ONLY_CROSS_FITTED = auto()
    DEFAULT_SHRINK = auto()
    NO_PLACE_BET = auto()
    OUTDATED_PLACE_ODDS = auto()
    BROKEN_PLACE_BOOK = auto()
    SHORT_PLACE_HISTORY = auto()
    REVERSED = auto()
    UNVERIFIED = auto()
    RESULTS_ODD = auto()
    FITTED_TO_ODDS = auto()
    NO_MEMBER = auto()

    def codes(self) -> list[str]:
        """The names as the tables hold them, in lower case."""
        return [str(note.name).lower() for note in self]


# The race may neither fit nor judge a calibrator.
UNUSABLE = Note.TRAINED_ON | Note.LEAKED | Note.REVERSED | Note.WALKOVER | Note.INCOMPLETE_FIELD | Note.NO_MEMBER
NO_HISTORY = Note.SHORT_HISTORY | Note.JUST_CHANGED
# The row has no EV. The other notes only qualify a value.
NO_EV = UNUSABLE | NO_HISTORY | Note.NO_ODDS | Note.BROKEN_BOOK | Note.SHORT_ODDS_HISTORY | Note.ONLY_CROSS_FITTED
