"""What a run tells its user. The tickets come last, where the screen stops."""

from datetime import date

from calib.config.settings import Config
from calib.console.printout import Block, Printout
from calib.console.status import describe_change
from calib.console.tickets import describe_card, describe_changes
from calib.console.words import Words
from calib.messages.catalog import catalog, say
from calib.messages.names import bet_name, money
from calib.pipeline.card import Amounts, Card, read_card
from calib.pipeline.verdict_words import explain_verdict
from calib.sources.pull import Pulled
from calib.warehouse.database import Database, Row
from calib.warehouse.labels import labelled_rows


def summarize(
    db: Database, config: Config, pulled: Pulled, rescored: list[str], tickets_before: Amounts, *, race_day: bool
) -> Printout:
    """Race day keeps to the open races. Other runs also say how each model stands."""
    words, card = Words.of(config), read_card(db, config)
    work = words("summary", "rescored" if rescored else "nothing_new", models=words.listed(rescored))
    models = labelled_rows(db, "queries/summary/models")
    attention = [line for model in models for line in _attention(model, words)]
    attention += [describe_change(row, words) for row in labelled_rows(db, "queries/summary/changes")]
    return Printout(
        "\n".join([*pulled.lines, *pulled.imports, work]),
        *([] if race_day else _standing(db, config, [model for model in models if model["n_races"]], words)),
        words.listing("attention", attention),
        words.listing("unused", _unused(db, card, words, race_day=race_day)),
        *(describe_changes(card, tickets_before, words) if race_day or tickets_before else []),
        *(describe_card(card, words) if race_day or card.races else []),
    )


def model_changes(db: Database) -> dict[tuple[str, str, date], str]:
    """A sentence for each model that was found to have changed, by model, market and day."""
    sentence = "{label} is now fitted on races since {changed_on} only: {change}."
    return {
        (row["model"], row["market"], row["changed_on"]): sentence.format_map(
            row | {"change": say("change", row["change"])}
        )
        for row in labelled_rows(db, "queries/summary/changes")
    }


def _standing(db: Database, config: Config, models: list[Row], words: Words) -> list[Block]:
    verdicts = labelled_rows(db, "queries/summary/verdicts")
    return [
        words.table([_before_and_after(model, words) for model in models]),
        words.listing("diagnoses", [_diagnosis(model, words) for model in models if model["pattern"]]),
        words.listing("verdicts", [_verdict(row, config, words) for row in verdicts]),
        words.listing("record", [_record(row, words) for row in db.rows("queries/summary/ticket_returns")]),
    ]


def _before_and_after(model: Row, words: Words) -> dict[str, str]:
    change = round(model["log_loss_after"] / model["log_loss_before"] - 1, 3)
    direction = "worse" if change > 0 else "better" if change else "same"
    return {
        "model": model["label"],
        "races": f"{model['n_races']:,}",
        "log_loss": words("summary", direction, share=abs(change)),
    } | {metric: f"{model[f'{metric}_before']:.4f} -> {model[f'{metric}_after']:.4f}" for metric in ("brier", "ece")}


def _diagnosis(model: Row, words: Words) -> str:
    finding = words("summary", "finding", model, finding=words("pattern", model["pattern"]))
    return words.sentences(finding, model["cause"] and words("cause", model["cause"]))


def _verdict(row: Row, config: Config, words: Words) -> str:
    """The evidence is given for win bets, unless there is none to speak of."""
    name = words("verdict_name", row["verdict"])
    if row["bet_type"] != "win":
        in_order = (code for code in catalog()["bet_type"] if code in row["bet_types"])
        types = words.listed(bet_name(code, words.language) for code in in_order)
        return words("summary", "exotic", row, verdict=name, bet_types=types)
    is_plain = row["reason"] == "adds_nothing"
    evidence = words("verdict", "nothing_to_add") if is_plain else explain_verdict(row, config, words.language)
    return words.sentences(words("summary", "finding", row, finding=name), evidence)


def _record(row: Row, words: Words) -> str:
    drawdown = money(round(row["worst_drawdown"]), words.language)
    return words("summary", "record", row, record=words("record", row["record"]), drawdown=drawdown)


def _attention(model: Row, words: Words) -> list[str]:
    lines = []
    if model["is_reversed"]:
        lines.append(words.sentences(words("attention", "reversed", model), words("diagnosis", "reversed")))
    elif model["races_needed"]:
        lines.append(words("attention", "needs_races", model))
    if absent := model["absent_members"]:
        lines.append(words("attention", "absent", model, members=words.listed(absent)))
    return lines


def _unused(db: Database, card: Card, words: Words, *, race_day: bool) -> list[str]:
    left_out = [] if race_day else db.rows("queries/summary/left_out")
    doubts = db.rows("queries/summary/doubts", only_open=race_day)
    boards = db.rows("queries/summary/unpriced_boards") if card.races else []
    boards += [] if race_day else db.rows("queries/summary/unsettled_pools")
    return [
        *(_left_out(row, words) for row in left_out if row["code"] != "scratched"),
        *(_doubt(row, words) for row in doubts),
        *(words("exotics", row["code"], row, bet_type=bet_name(row["bet_type"], words.language)) for row in boards),
    ]


def _left_out(row: Row, words: Words) -> str:
    reason = words("note", row["code"]) + (row["example"] or "")
    return words("summary", "left_out_dated" if row["first_date"] else "left_out", row, reason=reason)


def _doubt(row: Row, words: Words) -> str:
    """A doubt's figures are stored only in its English sentence."""
    reason = row["reason"] if words.language == "en" else words("doubt", row["code"])
    code = "doubts" if row["n_races"] > 1 else "doubt"
    return words("summary", code, row, subject=words("subject", row["subject"]), reason=reason)
