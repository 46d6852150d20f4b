"""Finding the models whose inputs, settings or code have changed, and the first day affected."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches

from calib.config.settings import Config
from calib.errors import CalibError
from calib.numerics.core.predictions import Kind
from calib.pipeline.digests import settings_digest
from calib.pipeline.options import RunOptions
from calib.pipeline.staging import Staging
from calib.warehouse.database import Database


@dataclass(frozen=True)
class StaleModel:
    name: str
    kind: Kind
    stale_from: date
    problem: str | None  # Why it cannot be scored.


@dataclass(frozen=True)
class Changes:
    staging: Staging
    stale: list[StaleModel]
    gone: list[str]  # Models with no predictions left.


def find_changes(db: Database, config: Config, options: RunOptions, *, skipped: Collection[str]) -> Changes:
    """Among the models asked for, less those `skipped` because their source failed."""
    staging = Staging(db, config, as_of=options.as_of)
    db.run("staging/staged_record", "staging/staged_spent", now=config.now())
    from_date = _first_open_day(db, config) if options.race_day else date.min
    trained = {name: str(model.trained_until) for name, model in config.models.items() if model.trained_until}
    db.run(
        "staging/staged_days",
        from_date=from_date,
        trained_until=json.dumps(trained),
        vouched=config.vouched_for(),
        settings=settings_digest(config),
    )
    problems = _unmatched(db) if from_date == date.min else {}  # A race day has no time for it.
    models = db.rows("queries/run/stale_models", from_date=from_date, is_rebuild=options.full)
    _check_names(config, options, [row["model"] for row in models], skipped)

    changes = Changes(staging, [], [])
    for row in models:
        name = row["model"]
        if name in skipped or (options.models and name not in options.models):
            continue
        problem = problems.get(name) or (
            "its predictions are of more than one kind" if row["has_mixed_kinds"] else None
        )
        if not row["kind"]:
            changes.gone.append(name)
        elif problem or row["stale_from"]:
            changes.stale.append(StaleModel(name, row["kind"], row["stale_from"] or date.max, problem))
    return changes


def _first_open_day(db: Database, config: Config) -> date:
    """The day from which a race-day run must look for changes. Under new settings no stored fit will do."""
    stored = db.rows("queries/run/settings_digests")
    if any(row["settings_digest"] != settings_digest(config, row["model"]) for row in stored):
        return date.min
    first: date | None = db.rows("queries/run/first_open_day", today=config.now().date())[0]["race_date"]
    return first or date.max


def _unmatched(db: Database) -> dict[str, str]:
    db.run("staging/staged_matches")
    return {
        row["model"]: f"none of its predictions matches a horse in the results (for example in race {row['example']}). "
        "Import the results, or compare the race ids with `calib check`."
        for row in db.rows("queries/run/unmatched_models")
    }


def _check_names(config: Config, options: RunOptions, names: list[str], skipped: Collection[str]) -> None:
    known = {*names, *skipped}
    if not known:
        raise CalibError("There are no predictions. Load some with `calib import predictions FILE`, or set `sources`.")
    if unknown := set(options.models) - known:
        raise CalibError(f"There is no model {', '.join(sorted(unknown))}. The models are: {', '.join(names)}.")
    # A misspelt name under `models` would let a model be calibrated on the races that it was trained on.
    unset = {name.casefold(): name for name in sorted(known) if name not in config.models}
    for stray in sorted(set(config.models) - known):
        for meant in get_close_matches(stray.casefold(), unset, n=1):
            raise CalibError(
                f"`models` in the config names {stray}, which has no predictions. Did you mean {unset[meant]}? "
                "If not, remove it."
            )
