"""Changing the database whole or not at all: work on a copy, then rename it over the original."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from calib.errors import CalibError
from calib.warehouse.database import Database
from calib.warehouse.schema import bring_up_to_date, stored_format


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """The published database, read-only."""
    if not path.exists():
        raise CalibError(f"{path} does not exist yet. Load races and predictions with `calib import`.")
    with Database.open(path, read_only=True) as db:
        stored_format(db)
        yield db


@contextmanager
def writing(path: Path, *, wait_seconds: float) -> Iterator[Database]:
    """A private copy of the database, published if the block ends without an error."""
    draft = path.with_name(path.name + ".draft")
    draft.unlink(missing_ok=True)
    if path.exists():
        shutil.copyfile(path, draft)
    try:
        with Database.open(draft) as db:
            bring_up_to_date(db)
            yield db
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
