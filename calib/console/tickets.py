"""The tickets as `calib tickets` and a run print them. It imports no numerics, so that it answers at once."""

from pathlib import Path

from calib.config.settings import Config
from calib.console.printout import Block, Printout
from calib.console.words import Words
from calib.errors import CalibError
from calib.messages.names import bet_name, money
from calib.pipeline.card import COLUMNS, Amounts, Bet, Card, Day, read_card
from calib.pipeline.verdict_words import explain_verdict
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
    words = Words.of(config)
    blocks = describe_card(card, words)
    if card.state == "verdict" and card.verdict:
        blocks.insert(1, explain_verdict(card.verdict, config, words.language))
    if card.misses and not card.misses[0].stake:
        blocks += [words("tickets", "needs"), *_misses(card, words)]
    blocks.append(words("status", "last_run", run=words.when(card.last_run)))
    if output:
        with replacing(output) as draft:
            write_csv(draft, COLUMNS, card.ticket_rows())
        blocks.append(words("tickets", "wrote", n=len(card.tickets), path=output))
    return str(Printout(*blocks))


def describe_card(card: Card, words: Words) -> list[Block]:
    """Each day's tickets, or why there are none; then the races that are still waiting."""
    blocks = [block for day in card.days for block in _day(day, words)]
    if not card.tickets:
        blocks.append(why_none(card, words))
    if card.misses and card.misses[0].stake:
        blocks += _misses(card, words)
    return [*blocks, "\n".join(card.say_gaps(words.language))]


def why_none(card: Card, words: Words) -> str:
    return words.sentences("" if card.misses else words("tickets", "none"), card.say_state(words.language))


def total(day: Day, words: Words) -> str:
    return words("tickets", "total", vars(day), n=len(day.tickets), total=_amount(day.total, words))


def describe_changes(card: Card, before: Amounts, words: Words) -> list[Block]:
    """How the tickets differ from the last run's. With none before, the tickets themselves show it."""
    if not (changes := card.changes_since(before)):
        return [words("tickets", "unchanged")] * bool(card.tickets)
    n_new, n_dropped = sum(not change.before for change in changes), sum(not change.after for change in changes)
    counts = words("tickets", "changed", n_new=n_new, n_dropped=n_dropped, n_other=len(changes) - n_new - n_dropped)
    if n_new == len(changes) == len(card.tickets):
        return [counts]
    rows = [
        _what(card.label(change.race, words.language), change.bet_type, change.selection, words)
        | {"before": _amount(change.before, words), "now": _amount(change.after, words)}
        | {"change": words("ticket_change", change.kind)}
        for change in changes
    ]
    return [counts, words.table(rows)]


def _day(day: Day, words: Words) -> list[Block]:
    rows = [
        _what(bet.race.label(words.language), bet.bet_type, bet.selection, words)
        | {"amount": _amount(bet.amount, words), "odds": f"{bet.odds:.1f}", "ev": f"{bet.ev:.2f}"}
        | _horses(bet, day.tickets, words)
        for bet in day.tickets
    ]
    return [total(day, words), words.table(rows), _price_age(day.tickets, words)]


def _misses(card: Card, words: Words) -> list[Block]:
    """Those with a stake, if any have one. Otherwise the price that each would need."""
    bets = [bet for bet in card.misses if bet.stake] or card.misses
    rows = [
        _what(card.label(bet.race, words.language), bet.bet_type, bet.selection, words)
        | {"odds": f"{bet.odds:.1f}", "ev": words("tickets", "ev", vars(bet))}
        | ({"stake": f"{bet.stake:.2%}"} if bet.stake else {"needs": f"{bet.odds_needed or '-'}"})
        | _horses(bet, bets, words)
        for bet in bets
    ]
    return [words.table(rows), _price_age(bets, words)]


def _what(race: str, bet_type: str, selection: str, words: Words) -> dict[str, str]:
    return {"race": race, "bet": bet_name(bet_type, words.language), "selection": selection}


def _horses(bet: Bet, among: list[Bet], words: Words) -> dict[str, str]:
    if not any(name for other in among for name in other.horse_names):
        return {}
    return {"horses": words.listed(name or "?" for name in bet.horse_names)}


def _amount(amount: float, words: Words) -> str:
    return money(amount, words.language) if amount else "-"


def _price_age(bets: list[Bet], words: Words) -> str:
    times = sorted({words.when(bet.odds_observed_at) for bet in bets if bet.odds_observed_at})
    seen = times and words("tickets", "seen_between" if times[1:] else "seen", first=times[0], last=times[-1])
    n_undated = sum(not bet.odds_observed_at for bet in bets)
    return words.sentences(seen or "", words("tickets", "undated", n=n_undated) if n_undated else "")
