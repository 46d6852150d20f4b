"""Hashes by which a run knows that the code or the settings have changed."""

import hashlib
from functools import cache
from pathlib import Path

import calib.messages
import calib.numerics
import calib.pipeline
import calib.sql
from calib.config.settings import Config


@cache
def code_digest() -> str:
    """A hash of the code behind the published tables, so that any new version of it recomputes them."""
    folders = (Path(package.__path__[0]) for package in (calib.numerics, calib.sql, calib.pipeline, calib.messages))
    files = (
        path for folder in folders for path in sorted(folder.rglob("*")) if path.suffix in (".py", ".sql", ".yaml")
    )
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def settings_digest(config: Config, model: str | None = None) -> str:
    """A hash of the code and the settings that all models share, and of `model`'s own and its members'."""
    shared = config.model_dump_json(
        include={"calibration", "odds", "betting"}, exclude={"betting": {"bankroll", "unit", "model"}}
    )
    own = model and [
        (name, config.trained_until(name), name in config.vouched_for(), name in config.members())
        for name in (model, *config.ensembles.get(model, []))
    ]
    return hashlib.sha256(f"{code_digest()} {shared} {own}".encode()).hexdigest()
