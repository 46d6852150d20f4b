"""The `sources` section: where results, odds and predictions come from."""

import codecs
from datetime import date
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from calib.config.address import Address
from calib.config.section import Section, beside_config, refuse_url

Kind = Literal["win", "top3", "score"]
BetType = Literal["win", "place", "quinella", "wide", "exacta", "trio", "trifecta"]
IdForm = Literal["netkeiba", "date"]
DateOrder = Literal["ymd", "dmy", "mdy"]
Record = Literal[
    "races", "post_times", "runners", "scratches", "payouts", "odds", "odds_series",
    "exotic_payouts", "boards", "boards_series",
]  # fmt: skip

PASSWORD_VARIABLE = "CALIB_DB_PASSWORD"


def importer_names() -> list[str]:
    """The importers that have a mapping in `sql/importers`."""
    entries = files("calib.sql").joinpath("importers").iterdir()
    return sorted(entry.name.removesuffix(".sql") for entry in entries if entry.name.endswith(".sql"))


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError(f"{name!r} is not an encoding; Japanese Windows uses cp932") from None
    return codecs.lookup(name).name


class Layout(Section):
    """What a table does not say about itself."""

    model: str | None = Field(None, min_length=1)
    models: dict[str, str] = {}
    kind: Kind | None = None
    encoding: Annotated[str, AfterValidator(_known_encoding)] = "utf-8"
    columns: dict[str, str] = {}
    header: list[str] | None = None
    sheet: str | None = None
    id_form: IdForm | None = None
    date_order: DateOrder | None = None
    payout_per: int | None = Field(None, gt=0)
    percent: bool = False
    lower_is_better: bool = False

    @field_validator("header", mode="before")
    @classmethod
    def _split_at_commas(cls, names: object) -> object:
        return [name.strip() for name in names.split(",")] if isinstance(names, str) else names

    @model_validator(mode="after")
    def _one_naming(self) -> Self:
        if self.models and (self.model or "value" in self.columns):
            raise ValueError("`models` names each model and its column, so leave out `model` and `columns.value`")
        return self

    def per_model(self) -> list[Self]:
        """A table with a column for each of several models is read once for each."""
        return [
            self.model_copy(update={"model": model, "columns": self.columns | {"value": column}})
            for model, column in self.models.items()
        ] or [self]


class PredictionSource(Layout):
    path: str | None = None
    url: Address | None = None
    password_env: str = PASSWORD_VARIABLE
    query: str | None = None

    @field_validator("path")
    @classmethod
    def _as_full_pattern(cls, pattern: str | None, info: ValidationInfo) -> str | None:
        if pattern is None:
            return None
        refuse_url(pattern)
        return str(beside_config(Path(pattern), info))

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if (self.path is None) == (self.query is None) or (self.url and self.path):
            raise ValueError("give either `path`, or `query` with an optional `url`")
        return self


class RaceSource(Section):
    importer: str
    url: Address
    password_env: str = PASSWORD_VARIABLE
    tables: dict[str, str] = {}
    columns: dict[str, str] = {}
    queries: dict[Record, str | None] = {}
    local_races: bool = Field(default=True, exclude=True)  # Not in the marks' digest, as it changes no feed's rows.
    boards_from: date | None = Field(default=None, exclude=True)  # It is in each exotic type's own mark.

    @field_validator("importer")
    @classmethod
    def _known_importer(cls, name: str) -> str:
        if name.lower() not in importer_names():
            raise ValueError(f"choose one of {', '.join(importer_names())}")
        return name.lower()


class Sources(Section):
    races: RaceSource | None = None
    predictions: Annotated[list[PredictionSource], BeforeValidator(lambda entries: entries or [])] = []
