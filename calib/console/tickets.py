"""What `calib tickets` prints or writes. It imports no numerics, so that it answers at once."""

from pathlib import Path

from calib.config.settings import Config
from calib.console.tables import markdown_table
from calib.errors import CalibError
from calib.messages.catalog import say
from calib.pipeline.card import COLUMNS, Bet, Card, read_card
from calib.warehouse.excel import write_csv
from calib.warehouse.files import replacing
from calib.warehouse.publication import reading, upgrade


def show_tickets(config: Config, output: Path | None = None) -> str:
    """An `output` is written even with no tickets, so that no old ones are left in it."""
    if output and output.suffix.lower() != ".csv":
        raise CalibError(f"The tickets need a file name that ends in .csv, got {output}.")
    upgrade(config.database, wait_seconds=config.lock_wait_seconds)
    with reading(config.database) as db:
        card = read_card(db, config)
    text = describe_card(card)
    if not output:
        return text
    with replacing(output) as draft:
        write_csv(draft, COLUMNS, card.ticket_rows())
    return f"{text}\n\nWrote {len(card.tickets)} tickets to {output}"


def describe_card(card: Card) -> str:
    totals = [
        say("tickets", "total", {"day": day.race_date, "model": day.model, "n": len(day.tickets), "total": day.total})
        for day in card.days
    ]
    sections = [
        "" if card.tickets else f"{say('tickets', 'none')} {card.say_state()}",
        markdown_table([_bet(bet) for bet in card.tickets or card.misses]),
        say("tickets", "needs") if card.misses else "",
    ]
    return "\n\n".join(filter(None, [*sections, *totals, *card.say_gaps()]))


def _bet(bet: Bet) -> dict[str, str]:
    last = {"amount": f"{bet.amount:,.10g}"} if bet.amount else {"needs": f"{bet.odds_needed or ''}"}
    race = f"{bet.race.race_date:%m-%d} {bet.race.label()}"
    figures = {"odds": f"{bet.odds:.1f}", "ev": f"{bet.ev:.2f}"}
    return {"race": race, "bet": bet.bet_type, "selection": bet.selection} | figures | last
