"""Why a value is missing or weaker than usual. A row may have several reasons."""

from enum import IntFlag, auto

MIN_RACES = 200
MIN_RACES_AFTER_CHANGE = 48


class Note(IntFlag):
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

    def text(self) -> str:
        return "; ".join(_TEXT[note] for note in self)


_TEXT = {
    Note.TRAINED_ON: "not calibrated: the model was trained on this race (trained_until)",
    Note.LEAKED: "not calibrated: too good to be honest, so the model was probably trained on it (set trained_until)",
    Note.SHORT_HISTORY: f"not calibrated: fewer than {MIN_RACES} earlier settled races within window_years",
    Note.JUST_CHANGED: f"not calibrated: fewer than {MIN_RACES_AFTER_CHANGE} settled races since the model changed",
    Note.RECENT_CHANGE: f"fitted on fewer than {MIN_RACES} races, as the model changed",
    Note.LOOKS_ODD: "no stake: the latest predictions are much flatter than usual, so the model may have changed",
    Note.INCOMPLETE_FIELD: "not calibrated: the predictions or odds name starters that the results lack",
    Note.PARTLY_PREDICTED: "the model skipped some starters: they keep their market share, which needs odds",
    Note.WALKOVER: "not calibrated: a single starter",
    Note.NO_ODDS: "no ev: some or all starters have no odds",
    Note.BROKEN_BOOK: "no ev: the odds do not add up to a whole market, so a runner may be missing",
    Note.SHORT_ODDS_HISTORY: f"no ev: fewer than {MIN_RACES} earlier settled races with odds",
    Note.ONLY_CROSS_FITTED: "no ev: it uses earlier races only, and there were too few",
    Note.DEFAULT_SHRINK: "few past prices of this age, so ev is shrunk toward the pool's return by the default",
    Note.NO_PLACE_BET: "no p_place: no place bet with 1 to 3 paid places in this field",
}
