"""Pulling everything under `sources`. The readers are imported only when there is something to read."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from calib.config.paths import matching_files
from calib.config.section import Section
from calib.config.settings import Config
from calib.config.sources import PredictionSource
from calib.errors import CalibError
from calib.retries import retrying
from calib.sources.import_log import describe_imports, last_import
from calib.sources.marks import Marks
from calib.sources.merge import key_local_races
from calib.sources.races import naming
from calib.warehouse.database import Database
from calib.warehouse.files import opened_input


@dataclass
class Pulled:
    """A short summary, and a message for each prediction source that failed, by its model or else its place."""

    lines: list[str] = field(default_factory=list)
    failed_models: dict[str, str] = field(default_factory=dict)
    imports: list[str] = field(default_factory=list)  # The numbers that it was stored under.


def pull_sources(db: Database, config: Config, *, full: bool = False, race_day: bool = False) -> Pulled:
    """Pull what is new, or with `full` everything; with `race_day`, of the races only the cards' odds and scratches.

    A fault of the race database is raised. A prediction source's fault rolls back that source alone.
    """
    lasting = Marks(db, Section(), "lasting", ignore_stored=False)  # No setting is in its digest.
    pulled, digests, before = Pulled(), [lasting.digest], last_import(db)
    with db.transaction():
        warnings = key_local_races(db)
    if races := config.sources.races:
        from calib.sources.databases.race_database import feed_marks, first_board_day, pull_races

        feeds = feed_marks(db, races, config, ignore_stored=full)
        digests += [feed.digest for feed in feeds]
        with db.transaction():
            boards_from = first_board_day(races, config, lasting)
            pulled.lines += pull_races(db, races, config, feeds, boards_from, race_day=race_day)
    for position, source in enumerate(config.sources.predictions):
        marks = Marks(db, source, config.schedule.timezone, ignore_stored=False)
        digests.append(marks.digest)
        try:
            pulled.lines += _pull_predictions(db, source, marks, config.schedule.timezone.key, full=full)
        except (CalibError, OSError) as error:
            for label in source.models or [source.model or f"sources.predictions.{position}"]:
                pulled.failed_models[label] = f"{pulled.failed_models.get(label, '')} {error}".strip()
    db.run("sources/source_marks__forget", sources=" ".join(digests))
    pulled.lines += warnings
    pulled.imports = describe_imports(db, after=before)
    return pulled


@retrying  # Here, because its failure does not fail the step.
def _pull_predictions(db: Database, source: PredictionSource, marks: Marks, timezone: str, *, full: bool) -> list[str]:
    if source.path is None:
        from calib.sources.prediction_sources import load_query

        with db.transaction():
            return load_query(db, source, timezone)
    states = _file_states(source.path)
    new_marks, changed = {}, []
    for name, state in states.items():
        old_state, _, old_digest = marks.stored.get(name, "").rpartition(" ")
        digest = old_digest if state == old_state and not full else _digest(name)
        new_marks[name] = f"{state} {digest}"
        if digest != old_digest:  # Or reading it again would bring back what was since corrected or undone.
            changed.append(Path(name))
    with db.transaction():
        marks.save(new_marks)
        if not changed:
            return []
        from calib.sources.prediction_sources import load_files

        return load_files(db, source, changed, timezone)


def _digest(name: str) -> str:
    with naming(name), opened_input(Path(name)) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _file_states(pattern: str) -> dict[str, str]:
    """Each matching file's size and time of change, in order of name."""
    stats = {str(path): path.stat() for path in matching_files(Path(pattern))}
    if not stats:
        raise CalibError(f"No file matches {pattern}.")
    return {name: f"{stat.st_size} {stat.st_mtime_ns}" for name, stat in stats.items()}
