"""Remembering what has been read from each source."""

import hashlib

from calib.config.section import Section
from calib.warehouse.database import Database


class Marks:
    """One source's marks. They hold only while its settings stay the same."""

    def __init__(self, db: Database, source: Section, other_setting: object, *, ignore_stored: bool) -> None:
        self.db = db
        self.digest = hashlib.sha256(f"{source.model_dump_json()} {other_setting}".encode()).hexdigest()[:16]
        rows = [] if ignore_stored else db.rows("queries/sources/marks", source=self.digest)
        self.stored: dict[str, str] = {row["item"]: row["mark"] for row in rows}

    def save(self, marks: dict[str, str]) -> None:
        if marks != self.stored:
            self.db.run("sources/source_marks__save", source=self.digest, items=list(marks), marks=list(marks.values()))
