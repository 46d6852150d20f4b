"""Finding the markets and models whose inputs, settings or code have changed, and the first day affected."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from typing import Literal

from calib.config.settings import Config
from calib.errors import CalibError
from calib.numerics.core.predictions import Kind
from calib.pipeline.digests import settings_digest
from calib.pipeline.options import RunOptions
from calib.pipeline.plan import Plan, plan_rescoring
from calib.pipeline.staging import Staging
from calib.warehouse.database import Database, Row

_CLASH = "it is also the name of imported predictions. Rename the ensemble."


@dataclass(frozen=True)
class StaleModel:
    name: str
    kind: Kind
    plan: Plan
    problem: str | None  # Why it cannot be scored.


class Changes:
    """Among the models asked for, less those `skipped` because their source failed.

    `gone` has the models with no predictions left, `stale_markets` the day on which each market's walk resumes, and
    `ensembles` those that the run takes in.
    """

    def __init__(self, db: Database, config: Config, options: RunOptions, *, skipped: Collection[str]) -> None:
        self._db, self._config = db, config
        self.staging = Staging(db, config, as_of=options.as_of)
        seats = [(name, member) for name, members in config.ensembles.items() for member in members]
        db.run("staging/ensemble_members", models=[name for name, _ in seats], members=[each for _, each in seats])
        db.run("staging/staged_record", "staging/staged_forward_bets", "staging/staged_spent", now=config.now())
        from_date = _first_open_day(db, config) if options.race_day else date.min
        self._scope = {"from_date": from_date, "is_rebuild": options.full}
        db.run("staging/staged_market_days", from_date=from_date, settings=settings_digest(config))
        models = self._compare("predictions")
        _check_names(config, options, models, skipped)
        self._predicted = {row["model"] for row in models if row["kind"]}

        asked = set(options.models) or {row["model"] for row in models}
        self.ensembles = sorted(asked & set(config.ensembles))
        asked |= {member for name, member in seats if name in asked}
        own = [row for row in models if row["model"] in asked - {*self.ensembles, *skipped}]
        problems = _unmatched(db) if from_date == date.min else {}  # A race day has no time for it.
        problems |= {row["model"]: "its predictions are of more than one kind" for row in own if row["has_mixed_kinds"]}
        self.gone = [row["model"] for row in own if not row["kind"]]
        self.stale = self._stale([row for row in own if row["kind"]], problems)
        markets = db.rows("queries/run/stale_markets", **self._scope)
        self.stale_markets: dict[str, date] = {row["market"]: row["first_day"] or date.min for row in markets}

    def stale_ensembles(self, failed: Collection[str]) -> list[StaleModel]:
        """Once their members are up to date, or have `failed`."""
        if not self.ensembles:
            return []
        ensembles = [row for row in self._compare("members") if row["model"] in self.ensembles]
        problems = {
            name: f"its member {member} failed"
            for name, members in self._config.ensembles.items()
            for member in members
            if member in failed
        }
        problems |= {
            name: f"none of its members ({', '.join(members)}) has any predictions"
            for name, members in self._config.ensembles.items()
            if not self._predicted & set(members)
        }
        problems |= {row["model"]: _CLASH for row in ensembles if row["kind"]}
        return self._stale(ensembles, problems)

    def _compare(self, inputs: Literal["predictions", "members"]) -> list[Row]:
        config = self._config
        trained = {name: str(model.trained_until) for name, model in config.models.items() if model.trained_until}
        self._db.run(
            f"staging/race_digests__{inputs}",
            "staging/staged_days",
            **self._scope,
            trained_until=json.dumps(trained),
            vouched=config.vouched_for(),
        )
        return self._db.rows("queries/run/stale_models", **self._scope)

    def _stale(self, models: list[Row], problems: dict[str, str]) -> list[StaleModel]:
        return [
            StaleModel(
                row["model"],
                row["kind"] or "win",
                plan_rescoring(self._db, self._config, row["model"], row["stale_from"] or date.min),
                problems.get(row["model"]),
            )
            for row in models
            if row["stale_from"] or row["model"] in problems
        ]


def _first_open_day(db: Database, config: Config) -> date:
    """The day from which a race-day run must look for changes. After new settings or an undo, no fit is sure."""
    stored = db.rows("queries/run/settings_digests")
    if any(row["settings_digest"] != settings_digest(config, row["model"]) for row in stored):
        return date.min
    if db.rows("queries/run/pending_undos"):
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


def _check_names(config: Config, options: RunOptions, models: list[Row], skipped: Collection[str]) -> None:
    names = [row["model"] for row in models]
    known = {*names, *skipped} - {
        row["model"] for row in models if row["model"] in config.ensembles and not row["kind"]
    }
    if not known:
        raise CalibError("There are no predictions. Load some with `calib import predictions FILE`, or set `sources`.")
    if unknown := set(options.models) - known - set(config.ensembles):
        raise CalibError(f"There is no model {', '.join(sorted(unknown))}. The models are: {', '.join(names)}.")
    if config.betting.model and config.betting.model not in {*known, *config.ensembles}:
        raise CalibError(f"`betting.model` is {config.betting.model}, but the models are: {', '.join(names)}.")
    # A misspelt name under `models` would let a model be calibrated on the races that it was trained on.
    _refuse_misspelt("models", config.models, known)
    for members in config.ensembles.values():
        _refuse_misspelt("ensembles", members, known)


def _refuse_misspelt(section: str, named: Collection[str], known: set[str]) -> None:
    unset = {name.casefold(): name for name in sorted(known) if name not in named}
    for stray in sorted(set(named) - known):
        for meant in get_close_matches(stray.casefold(), unset, n=1):
            raise CalibError(
                f"`{section}` in the config names {stray}, which has no predictions. Did you mean {unset[meant]}? "
                "If not, remove it."
            )
