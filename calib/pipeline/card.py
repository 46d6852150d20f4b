"""The open races and their tickets, for the terminal, the report and files. It imports no numerics."""

import math
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import groupby
from typing import Any, Literal

from calib.config.settings import Config
from calib.messages.catalog import say
from calib.messages.names import Race, bet_name, first_few
from calib.pipeline.digests import settings_digest
from calib.warehouse.copies import Copies
from calib.warehouse.database import Database, Row
from calib.warehouse.schema import use_own_views

Gap = Literal["outdated", "no_ev", "no_odds", "no_predictions"]
NoBet = Literal["no_bankroll", "too_small", "verdict", "held_back", "few_early_prices", "no_value"]
State = Literal["tickets", "settings", "unmerged", "no_card"] | Gap | NoBet
Amounts = dict[tuple[str, str, str], float]  # By race id, bet type and selection.

GAPS: tuple[Gap, ...] = ("outdated", "no_ev", "no_odds", "no_predictions")  # The nearest to a ticket first.
COLUMNS = (
    *("race_date", "venue", "race_no", "post_time", "bet_type", "selection", "amount"),
    *("horse_names", "odds", "ev", "race_id", "model", "odds_observed_at"),
)


@dataclass(frozen=True)
class Bet:
    race: Race
    model: str
    bet_type: str
    selection: str
    horse_names: tuple[str, ...]  # In the selection's order. A horse with no name has "".
    amount: float  # 0 for a near miss.
    stake: float
    odds: float
    ev: float
    ev_low: float
    ev_high: float
    odds_observed_at: datetime | None

    @property
    def odds_needed(self) -> float | None:
        """The least price at which the interval could clear 1, if it does not."""
        return math.ceil(10 * self.odds / self.ev_low) / 10 if 0 < self.ev_low <= 1 else None


@dataclass(frozen=True)
class Day:
    race_date: date
    model: str
    tickets: list[Bet]

    @property
    def total(self) -> float:
        return sum(ticket.amount for ticket in self.tickets)


@dataclass(frozen=True)
class Change:
    race: Race
    bet_type: str
    selection: str
    before: float
    after: float

    @property
    def kind(self) -> Literal["new", "dropped", "raised", "lowered"]:
        if self.before and self.after:
            return "raised" if self.after > self.before else "lowered"
        return "new" if self.after else "dropped"


@dataclass(frozen=True)
class Card:
    state: State
    last_run: datetime | None
    races: list[Race] = field(default_factory=list)  # Every list is in post order, except `misses`.
    gaps: dict[Gap, list[Race]] = field(default_factory=dict)  # The races that can have no ticket yet.
    tickets: list[Bet] = field(default_factory=list)
    misses: list[Bet] = field(default_factory=list)  # Only where there is no bet. The nearest first.
    cause: Row = field(default_factory=dict)  # Where there is no bet: its model, market, bet_type, verdict and unit.
    verdict: Row | None = None  # The row of `bet_verdicts` that goes with the cause.

    @property
    def days(self) -> list[Day]:
        """The days that have tickets."""
        grouped = groupby(self.tickets, lambda ticket: (ticket.race.race_date, ticket.model))
        return [Day(race_date, model, list(tickets)) for (race_date, model), tickets in grouped]

    @property
    def oldest_price(self) -> datetime | None:
        """When the oldest price behind the tickets, or else the misses, was seen."""
        return min((bet.odds_observed_at for bet in self.tickets or self.misses if bet.odds_observed_at), default=None)

    def say_state(self, language: str = "en") -> str:
        """Why there are no tickets; empty if there are."""
        if self.tickets:
            return ""
        names = self.cause and {
            "bet_type": bet_name(self.cause["bet_type"], language),
            "verdict": say("verdict_name", self.cause["verdict"], language=language),
        }
        return say("no_tickets", self.state, self.cause | names, language=language)

    def say_gaps(self, language: str = "en") -> list[str]:
        """A sentence for each gap that only some of the races have."""
        return [
            say("gap", gap, self._gap_figures(races, language), language=language)
            for gap, races in self.gaps.items()
            if len(races) < len(self.races)
        ]

    def ticket_rows(self) -> list[list[Any]]:
        """The tickets under `COLUMNS`."""
        rows = (
            vars(ticket) | vars(ticket.race) | {"horse_names": ", ".join(filter(None, ticket.horse_names))}
            for ticket in self.tickets
        )
        return [[row[name] for name in COLUMNS] for row in rows]

    def changes_since(self, before: Amounts) -> list[Change]:
        """In post order. A ticket whose race has gone off meanwhile was not dropped."""
        after = {(ticket.race.race_id, ticket.bet_type, ticket.selection): ticket.amount for ticket in self.tickets}
        return [
            Change(race, key[1], key[2], before.get(key, 0), after.get(key, 0))
            for race in self.races
            for key in after | before
            if key[0] == race.race_id and before.get(key) != after.get(key)
        ]

    def name(self, race: Race, language: str = "en") -> str:
        return self._day_of(race) + race.name(language)

    def label(self, race: Race, language: str = "en") -> str:
        return self._day_of(race) + race.label(language)

    def _day_of(self, race: Race) -> str:
        """Saturday and Sunday each have a Tokyo 11R."""
        return f"{race.race_date:%m/%d} " if self.races[0].race_date != self.races[-1].race_date else ""

    def _gap_figures(self, races: list[Race], language: str) -> Row:
        names = first_few([self.name(race, language) for race in races], language)
        return {"n": len(races), "n_open": len(self.races), "races": names}


def read_card(db: Database, config: Config) -> Card:
    """The database may be read-only. With no open race this costs one small query."""
    any_open, last_run = db.rows("queries/tickets/any_open")[0].values()
    if not any_open or not (rows := _card_rows(db)):
        return Card("no_card", last_run)
    states = {race: _state(list(own), config) for race, own in groupby(rows, _race)}
    races = list(states)
    if Copies(config.database).unmerged():
        return Card("unmerged", last_run, races)
    if not all(_follows_config(row, config) for row in rows if row["followed"]):
        return Card("settings", last_run, races)
    gaps = {gap: own for gap in GAPS if (own := [race for race in races if states[race] == gap])}
    if "scored" not in states.values():
        return Card(next(iter(gaps)), last_run, races, gaps)
    if tickets := db.rows("queries/tickets/tickets"):
        return Card("tickets", last_run, races, gaps, tickets=_bets(db, tickets, races))
    if not (misses := db.rows("queries/tickets/best_bets")):  # Scored, but the last run followed another model.
        return Card("settings", last_run, races)
    cause = {name: misses[0][name] for name in ("model", "market", "bet_type", "verdict")}
    cause["unit"] = config.betting.unit
    return Card(
        _no_bet(misses[0], config),
        last_run,
        races,
        gaps,
        misses=_bets(db, misses, races),
        cause=cause,
        verdict=misses[0]["judged"],
    )


def ticket_amounts(db: Database) -> Amounts:
    """What the last run said to bet on the races that are still open."""
    rows = db.rows("queries/tickets/amounts")
    return {(row["race_id"], row["bet_type"], row["selection"]): row["amount"] for row in rows}


def _card_rows(db: Database) -> list[Row]:
    use_own_views(db)
    db.run("macros/venues", "intermediate/card_races")
    return db.rows("queries/tickets/races")


def _race(row: Row) -> Race:
    return Race(row["race_id"], row["race_date"], row["venue"], row["race_no"], row["post_time"])


def _state(rows: list[Row], config: Config) -> str:
    """That of the day's model. Before one is chosen, that of whichever model is nearest to a ticket."""
    model = rows[0]["followed"] or config.betting.model
    states = {row["state"] for row in rows if model in (None, row["model"])}
    return next((state for state in ("scored", *GAPS) if state in states), "no_predictions")


def _follows_config(row: Row, config: Config) -> bool:
    betting, model = config.betting, row["followed"]
    held = row["bankroll"], row["unit"], model, row["settings_digest"]
    return held == (betting.bankroll, betting.unit, betting.model or model, settings_digest(config, model))


def _no_bet(best: Row, config: Config) -> NoBet:
    if best["stake"]:
        return "too_small" if config.betting.bankroll else "no_bankroll"
    if not best["allows_stake"]:
        return "verdict"
    if best["ev_low"] > 1:
        return "held_back"
    return "few_early_prices" if best["is_shrunk_by_default"] else "no_value"


def _bets(db: Database, rows: list[Row], races: list[Race]) -> list[Bet]:
    by_id = {race.race_id: race for race in races}
    names = {(row["race_id"], row["horse_no"]): row["horse_name"] for row in db.rows("queries/tickets/horse_names")}
    return [
        Bet(
            race=by_id[row["race_id"]],
            horse_names=tuple(names.get((row["race_id"], horse), "") for horse in row["selection"].split("-")),
            amount=row.get("amount", 0),
            **{name: row[name] for name in ("model", "bet_type", "selection", "odds", "odds_observed_at")},
            **{name: row[name] for name in ("stake", "ev", "ev_low", "ev_high")},
        )
        for row in rows
    ]
