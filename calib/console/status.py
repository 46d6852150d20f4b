"""What `calib status` says. It imports no numerics, so that it answers at once."""

from calib.config.settings import Config
from calib.console.printout import Printout
from calib.console.tickets import total, why_none
from calib.console.words import Words
from calib.messages.names import first_few
from calib.pipeline.card import Card, read_card
from calib.warehouse.database import Row
from calib.warehouse.labels import labelled_rows
from calib.warehouse.publication import reading, upgrade


def describe_status(config: Config) -> str:
    upgrade(config.database, wait_seconds=config.lock_wait_seconds)
    with reading(config.database) as db:
        runs, models = db.rows("queries/status/last_runs"), db.rows("queries/status/model_status")
        inputs, changes = db.rows("queries/status/freshness")[0], labelled_rows(db, "queries/summary/changes")
        card = read_card(db, config)
    words = Words.of(config)
    lines = [_run(title, run, words) for title, run in zip(("last_run", "run_before"), runs, strict=False)]
    lines = lines or [words("status", "last_run", run=words.when(None))]
    lines += [words("status", code, at=words.when(inputs[code])) for code in ("last_result", "last_odds")]
    lines += [words("status", "open", inputs), *(total(day, words) for day in card.days)]
    lines += [why_none(card, words)] * bool(card.races and not card.tickets) + card.say_gaps(words.language)
    table = words.table([_model(model, card, words) for model in models])
    return str(Printout("\n".join(lines), table, "\n".join(describe_change(row, words) for row in changes)))


def describe_change(row: Row, words: Words) -> str:
    return words("attention", "changed", row, change=words("change", row["change"]))


def _run(title: str, run: Row, words: Words) -> str:
    parts = [
        words.when(run["started_at"]),
        words("run", run["kind"]),
        run["only_models"] and words("run", "only", models=words.listed(run["only_models"])),
        run["as_of"] and words("run", "as_of", run),
        words("run", run["outcome"], run),
    ]
    line = words("status", title, run=words.listed(filter(None, parts)))
    return "\n  ".join([line, *(run["error"] or "").splitlines()])


def _model(model: Row, card: Card, words: Words) -> dict[str, str]:
    races = [card.name(race, words.language) for race in card.races if race.race_id in model["races_lacking"]]
    return {
        "model": model["model"],
        "predicted_to": str(model["predicted_to"] or "-"),
        "scored_to": str(model["scored_to"] or "-"),
        "lacking": f"{len(races)}: {first_few(races, words.language)}" if races else "0",
    }
