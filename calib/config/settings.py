"""Every setting, with its default and its limits."""

import re
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, model_validator

from calib import clock
from calib.config.cron import spelled_out
from calib.config.section import ConfigPath, Section
from calib.config.sources import BetType, Sources


def _known_method(method: str) -> str:
    from calib.numerics.calibrators.methods import METHODS  # NumPy is slow to import, and most configs name no method.

    if method not in METHODS:
        raise ValueError(f"{method!r} is not one of {', '.join(METHODS)}")
    return method


class ModelSettings(Section):
    trained_until: date | None = None
    out_of_sample: bool = False


MAX_MEMBERS = 30


def _distinct(members: list[str]) -> list[str]:
    if len(set(members)) < len(members):
        raise ValueError("name each member once")
    return members


Members = Annotated[list[str], Field(min_length=1, max_length=MAX_MEMBERS), AfterValidator(_distinct)]


class Calibration(Section):
    method: Annotated[str, AfterValidator(_known_method)] = "auto"
    validation: Literal["walk_forward", "cross_fit"] = "walk_forward"
    normalize: bool = True
    window_years: float = Field(default=3, ge=0.1, le=100)
    bins: int = Field(default=10, ge=2, le=100)

    @property
    def window_days(self) -> float:
        return self.window_years * 365.25


class Odds(Section):
    minutes_before_post: float = Field(default=5, ge=0, le=7 * 24 * 60)


class Betting(Section):
    types: list[BetType] = ["win", "place"]
    bankroll: float | None = Field(default=None, gt=0, le=1e15)
    unit: float = Field(default=100, gt=0)
    model: str | None = None
    kelly_fraction: float = Field(default=0.25, gt=0, le=1)
    max_daily_share: float = Field(default=0.2, gt=0, le=1)
    commission: float | None = Field(default=None, ge=0, lt=1)  # By default only where the odds carry no takeout.


def _valid_block(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9-]+/[a-z0-9-]+", name):
        raise ValueError("name a Prefect block by its type and name, as in slack-webhook/keiba")
    return name


Cron = Annotated[str, AfterValidator(spelled_out)]


class Schedule(Section):
    cron: Cron = "30 3 * * *"
    race_day_cron: Cron | None = None
    timezone: ZoneInfo = ZoneInfo("Asia/Tokyo")


class Report(Section):
    path: ConfigPath | None = None  # By default report.html, beside the database.
    language: Literal["en", "ja"] = "en"


class Config(Section):
    database: ConfigPath
    sources: Sources = Sources()
    models: dict[str, ModelSettings] = {}
    ensembles: dict[str, Members] = {}
    calibration: Calibration = Calibration()
    odds: Odds = Odds()
    betting: Betting = Betting()
    schedule: Schedule = Schedule()
    report: Report = Report()
    notify: list[Annotated[str, AfterValidator(_valid_block)]] = []
    lock_wait_seconds: float = Field(default=30, ge=0)

    @model_validator(mode="after")
    def _ensembles_are_of_models(self) -> Self:
        for name in self.ensembles:
            if name in self.members():
                raise ValueError(f"the ensemble {name} cannot be a member of one. List the models themselves")
            if name in self.models:
                raise ValueError(f"the ensemble {name} takes its provenance from its members. Remove it from `models`")
        return self

    def members(self) -> set[str]:
        """The models that belong to an ensemble."""
        return {member for members in self.ensembles.values() for member in members}

    def trained_until(self, model: str) -> date | None:
        return self.models.get(model, ModelSettings()).trained_until

    def vouched_for(self) -> list[str]:
        """The models whose history the user asserts to be out of sample."""
        return [name for name, model in self.models.items() if model.out_of_sample or model.trained_until]

    def report_path(self) -> Path:
        return self.report.path or self.database.with_name("report.html")

    def now(self) -> datetime:
        return clock.now(self.schedule.timezone.key)
