"""What `calib tickets` prints or writes. It imports no numerics, so that it answers at once."""

import math
from pathlib import Path

from calib.config.settings import Config
from calib.console.tables import markdown_table
from calib.errors import CalibError
from calib.messages.catalog import say
from calib.pipeline.digests import settings_digest
from calib.warehouse.database import Database, Row
from calib.warehouse.excel import write_csv
from calib.warehouse.files import replacing
from calib.warehouse.publication import reading, upgrade
from calib.warehouse.schema import use_own_views

MISSES_SHOWN = 5
COLUMNS = (
    *("race_date", "venue", "race_no", "post_time", "bet_type", "selection", "amount"),
    *("horse_names", "odds", "ev", "race_id", "model"),
)


def show_tickets(config: Config, output: Path | None = None) -> str:
    """An `output` is written even with no tickets, so that no old ones are left in it."""
    if output and output.suffix.lower() != ".csv":
        raise CalibError(f"The tickets need a file name that ends in .csv, got {output}.")
    upgrade(config.database, wait_seconds=config.lock_wait_seconds)
    with reading(config.database) as db:
        use_own_views(db)
        days = db.rows("queries/tickets/days")
        if _follow_config(days, config):
            tickets = db.rows("queries/tickets/tickets")
            text = _describe(tickets, days) if tickets else _why_none(db, config)
        else:
            tickets, text = [], say("tickets", "settings")
    if not output:
        return text
    with replacing(output) as draft:
        write_csv(draft, COLUMNS, ([ticket[name] for name in COLUMNS] for ticket in tickets))
    return f"{text}\n\nWrote {len(tickets)} tickets to {output}"


def _describe(tickets: list[Row], days: list[Row]) -> str:
    withheld = [say("tickets", "outdated", day) for day in days if day["n_outdated"]]
    return "\n\n".join([markdown_table([_ticket(row) for row in tickets]), *totals(tickets), *withheld])


def _why_none(db: Database, config: Config) -> str:
    """The cause, and the nearest misses."""
    if not (misses := db.rows("queries/tickets/best_bets", n_shown=MISSES_SHOWN)):
        cards = [row for row in db.rows("queries/summary/open_races") if row["state"] != "scored"]
        causes = [say("card", row["state"], row) for row in cards] or [say("tickets", "no_card")]
        return "\n".join([say("tickets", "none"), *causes])
    cause = say("tickets", _cause(config, misses[0]), misses[0] | config.betting.model_dump(include={"unit"}))
    table = markdown_table([_miss(row) for row in misses])
    return "\n\n".join([f"{say('tickets', 'none')} {cause}", table, say("tickets", "needs")])


def _follow_config(days: list[Row], config: Config) -> bool:
    betting = config.betting
    return all(
        (day["bankroll"], day["unit"], day["model"]) == (betting.bankroll, betting.unit, betting.model or day["model"])
        and day["settings_digest"] == settings_digest(config, day["model"])
        for day in days
    )


def _cause(config: Config, best: Row) -> str:
    if best["stake"]:
        return "too_small" if config.betting.bankroll else "no_bankroll"
    if not best["allows_stake"]:
        return "verdict"
    return "held_back" if best["ev_low"] > 1 else "no_value"


def totals(tickets: list[Row]) -> list[str]:
    """A line for each day."""
    days = {ticket["race_date"]: ticket["model"] for ticket in tickets}
    amounts = {day: [ticket["amount"] for ticket in tickets if ticket["race_date"] == day] for day in days}
    return [
        say("tickets", "total", {"day": day, "model": model, "n": len(amounts[day]), "total": sum(amounts[day])})
        for day, model in days.items()
    ]


def _when(row: Row) -> str:
    return f"{row['post_time']:%m-%d %H:%M}" if row["post_time"] else f"{row['race_date']:%m-%d}"


def _ticket(row: Row) -> dict[str, str]:
    race = f"{row['venue']} {row['race_no']}R" if row["venue"] and row["race_no"] else row["race_id"]
    return {"post": _when(row), "race": race, "bet": row["bet_type"], "selection": row["selection"]} | {
        "amount": f"{row['amount']:,.10g}",
        "odds": f"{row['odds']:.1f}",
        "ev": f"{row['ev']:.2f}",
    }


def _miss(row: Row) -> dict[str, str]:
    return {"post": _when(row), "race": row["race_id"], "bet": row["bet_type"], "selection": row["selection"]} | {
        "ev": f"{row['ev']:.2f} ({row['ev_low']:.2f} to {row['ev_high']:.2f})",
        "odds": f"{row['odds']:.1f}",
        "needs": f"{math.ceil(10 * row['odds'] / row['ev_low']) / 10:.1f}" if row["ev_low"] <= 1 else "",
    }
