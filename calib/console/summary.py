"""What a run tells its user. The text is Markdown that also reads well in a terminal."""

from datetime import date

from calib.console.tables import markdown_table
from calib.messages.catalog import say
from calib.sources.cross_checks import describe_doubts
from calib.warehouse.database import Database, Row
from calib.warehouse.labels import labelled_rows

BETS_SHOWN = 5


def summarize(db: Database, *, pulled: list[str], rescored: list[str]) -> str:
    work = f"Rescored {', '.join(rescored)}." if rescored else "Nothing new to score."
    models, cards = labelled_rows(db, "queries/summary/models"), db.rows("queries/summary/open_races")
    sections = [
        "\n".join([*pulled, work]),
        markdown_table([_before_and_after(model) for model in models if model["n_races"]]),
        _listing(
            "Diagnosis before calibration",
            [f"{m['label']}: {m['pattern']}. {m['diagnosis']}" for m in models if m["n_races"] and m["pattern"]],
        ),
        _listing("Verdicts", [f"{m['label']}: {m['verdict']}. {m['explanation']}" for m in models if m["n_races"]]),
        _listing(
            "Verdicts on exotic bets",
            [
                "{label}: {verdict} on {bet_types}.".format_map(row)
                for row in labelled_rows(db, "queries/summary/exotic_verdicts")
            ],
        ),
        _listing(
            "Following the tickets",
            [say("tickets", "record", row) for row in db.rows("queries/summary/ticket_returns")],
        ),
        _listing("Attention", [line for model in models for line in _attention(model)]),
        _listing("Left out", [_left_out(row) for row in db.rows("queries/summary/left_out")]),
        _listing("Inputs in the table doubts", describe_doubts(db)),
        _listing("Exotic inputs", [say("exotics", row["code"], row) for row in db.rows("queries/summary/exotic_gaps")]),
        _listing("Upcoming races", [say("card", row["state"], row) for row in cards]),
        _bets(db.rows("queries/summary/upcoming_bets", n_shown=BETS_SHOWN), cards),
    ]
    return "\n\n".join(filter(None, sections))


def model_changes(db: Database) -> dict[tuple[str, str, date], str]:
    """A sentence for each model that was found to have changed, by model, market and day."""
    sentence = "{label} is now fitted on races since {changed_on} only: {change}."
    return {
        (row["model"], row["market"], row["changed_on"]): sentence.format_map(row)
        for row in labelled_rows(db, "queries/run/changed_models")
    }


def _listing(title: str, lines: list[str]) -> str:
    return "\n".join([f"{title}:", *(f"- {line}" for line in lines)]) if lines else ""


def _before_and_after(model: Row) -> dict[str, str]:
    return {"model": model["label"], "races": f"{model['n_races']:,}", "method": model["method"] or "none"} | {
        label: f"{model[f'{metric}_before']:.4f} -> {model[f'{metric}_after']:.4f}"
        for label, metric in (("log loss", "log_loss"), ("Brier", "brier"), ("ECE", "ece"))
    }


def _attention(model: Row) -> list[str]:
    lines = []
    if model["is_reversed"]:
        lines.append(f"{model['label']} is reversed. {say('diagnosis', 'reversed')}")
    elif model["races_needed"]:
        lines.append(f"{model['label']} needs {model['races_needed']} more settled races before it is calibrated.")
    if absent := model["absent_members"]:
        lines.append(f"{model['label']} goes without {', '.join(absent)}, for want of predictions.")
    if model["change"]:
        lines.append(f"{model['label']} is fitted on races since {model['changed_on']} only: {model['change']}.")
    return lines


def _left_out(row: Row) -> str:
    dates = f", {row['first_date']} to {row['last_date']}" if row["first_date"] else ""
    return f"{row['models']}: {row['n_rows']:,} rows{dates}: {row['reason']}"


def _bets(bets: list[Row], cards: list[Row]) -> str:
    if not bets:
        return "No bet: where there is an ev, it is not above 1." * any(row["state"] == "scored" for row in cards)
    shown = [
        {
            "model": bet["model"],
            "race": bet["race_id"],
            "horse": f"{bet['horse_no']} {bet['horse_name'] or ''}",
            "bet": bet["bet_type"],
            "odds": f"{bet['win_odds']:.1f}" if bet["win_odds"] else "",
            "ev": f"{bet['ev']:.2f} ({bet['ev_low']:.2f} to {bet['ev_high']:.2f})",
            "stake": f"{bet['stake']:.2%}",
        }
        for bet in sorted(bets, key=lambda bet: (not bet["stake"], -bet["ev"]))[:BETS_SHOWN]
    ]
    title = "Upcoming bets, best {} of {n_bets} ({n_staked} with a stake) in upcoming_bets and upcoming_place_bets:"
    return f"{title.format(len(shown), **bets[0])}\n\n{markdown_table(shown)}"
