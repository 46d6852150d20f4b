"""What `calib status` says. It imports no numerics, so that it answers at once."""

from datetime import date, datetime

from calib.config.settings import Config
from calib.console.tables import markdown_table
from calib.messages.catalog import say
from calib.warehouse.database import Row
from calib.warehouse.labels import labelled_rows
from calib.warehouse.publication import reading, upgrade

RACES_NAMED = 3


def describe_status(config: Config) -> str:
    upgrade(config.database, wait_seconds=config.lock_wait_seconds)
    with reading(config.database) as db:
        runs, models = db.rows("queries/status/last_runs"), db.rows("queries/status/model_status")
        inputs, changes = db.rows("queries/status/freshness")[0], labelled_rows(db, "queries/run/changed_models")
        cards = db.rows("queries/summary/open_races")
    now = config.now()
    lines = [_run(title, run, now) for title, run in zip(("Last run", "Before it"), runs, strict=False)]
    lines = lines or ["Last run: none yet"]
    lines += [
        f"Latest result: {_when(inputs['last_result'], now)}",
        f"Latest odds snapshot: {_when(inputs['last_odds'], now)}",
        "Upcoming: {n_open_races} races, {n_unpriced} with no odds snapshot; {n_bets} bets".format(**inputs),
        *(say("card", row["state"], row) for row in cards if row["state"] == "outdated"),
    ]
    drift = [f"{row['label']} changed on {row['changed_on']}: {row['change']}." for row in changes]
    sections = "\n".join(lines), markdown_table([_model(model) for model in models]), "\n".join(drift)
    return "\n\n".join(filter(None, sections))


def _run(title: str, run: Row, now: datetime) -> str:
    scope = run["kind"].replace("_", " ")
    if run["only_models"]:
        scope += f", only {', '.join(run['only_models'])}"
    if run["as_of"]:
        scope += f", as of {run['as_of']}"
    line = f"{title}: {_when(run['started_at'], now)}, {scope}, {run['outcome'].replace('_', ' ')}"
    return "\n  ".join([f"{line} in {run['seconds']:.1f} s", *(run["error"] or "").splitlines()])


def _model(model: Row) -> dict[str, str]:
    races = model["races_lacking"]
    named = ", ".join(races[:RACES_NAMED]) + (", ..." if len(races) > RACES_NAMED else "")
    return {
        "model": model["model"],
        "predicted to": str(model["predicted_to"] or "-"),
        "scored to": str(model["scored_to"] or "-"),
        "upcoming races lacking predictions": f"{len(races)}: {named}" if races else "0",
    }


def _when(moment: date | None, now: datetime) -> str:
    if moment is None:
        return "none"
    if not isinstance(moment, datetime):
        return f"{moment} ({(now.date() - moment).days} d ago)"
    minutes = max(int((now - moment).total_seconds() // 60), 0)
    age = f"{minutes} min" if minutes < 120 else f"{minutes // 60} h" if minutes < 48 * 60 else f"{minutes // 1440} d"
    return f"{moment:%Y-%m-%d %H:%M} ({age} ago)"
