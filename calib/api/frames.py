"""The blend, EV and stakes for a data frame: an import and a run, on a database that lasts for one call."""

import json
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from pydantic import ValidationError

from calib.api.frame_import import flattened, frame_origin, runner_keys
from calib.api.runs import Run, as_day, run_whole
from calib.config.file import explain
from calib.config.settings import Config, ModelSettings
from calib.config.sources import Layout
from calib.errors import CalibError
from calib.messages.catalog import say
from calib.pipeline.options import RunOptions
from calib.sources.files.hints import NO_COLUMN
from calib.sources.files.imports import load
from calib.sources.files.rows import Origin
from calib.sources.files.vocabulary import FIELDS, What
from calib.warehouse.labels import label_pattern
from calib.warehouse.publication import reading, writing

Settings = dict[str, Any]

UNNAMED_MODEL = "default"
KEY = ["race_id", "horse_no"]
# Of no use without files or a lasting database, and `value` names the models.
NOT_FOR_FRAMES = {"database", "sources", "report", "notify", "model", "encoding", "header", "sheet"}


def expected_values(
    frame: pd.DataFrame,
    value: str | Sequence[str] | None = None,
    *,
    snapshots: pd.DataFrame | None = None,
    columns: Mapping[str, str] | None = None,
    as_of: date | str | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """The columns of the table `calibrated`, such as `p_win`, `p_blend`, `ev` and `stake`, with the frame's index.

    Args:
        frame: A row per horse, past races and upcoming ones together: race id, date, horse number, win odds, the
            model's value and, where known, `won` or `finish_pos`. Columns are recognised as in a results file.
        value: The model's column, which also names it. With a list, the result's columns are (model, column).
        snapshots: Odds from before the post, a row per horse and time.
        columns: The column of a field that is not recognised, as in `{"won": "y"}`.
        as_of: Answer as on the morning of this day, knowing no results from then on.
        settings: Any section of `config.yaml`, as in `betting={"kelly_fraction": 0.1}`. A model's settings, such as
            `kind`, `out_of_sample` and `trained_until`, hold for all models, or for one under `models`.

    The result's `attrs` hold `verdicts`, by model or else "model (market)",
    and `summary`, which also says what columns were read.
    Bad input raises `CalibError`.
    """
    flat, options = flattened(frame, "frame"), RunOptions(as_of=as_day(as_of))
    is_one_model = value is None or isinstance(value, str)
    asked = _value_columns(value)
    values = _with_members(asked, settings.get("ensembles"))
    with _temporary_database() as database:
        config, layout, model_layouts = _sorted_settings(settings, list(values), database)
        origins = _origins(flat, values, snapshots, dict(columns or {}), layout, model_layouts)
        lines, keys = _import(config, origins)
        run = run_whole(config, options)
        by_model, verdicts = _read(run, keys.reindex(range(len(frame))), list(values))
    account = "\n".join(lines)
    for column, lacking in (("won", "results"), ("win_odds", "odds")):
        if all(rows[column].isna().all() for rows in by_model.values()):  # More often a column's name than the truth.
            warnings.warn(f"No {lacking} were found. If the frame has some, use `columns`.\n{account}", stacklevel=2)
    result = by_model[next(iter(asked))] if is_one_model else pd.concat(by_model, axis="columns")
    result.index = frame.index
    result.attrs = {"verdicts": verdicts, "summary": f"{account}\n{run.summary}"}
    return result


def _value_columns(value: str | Sequence[str] | None) -> dict[str, str | None]:
    """Each model's column, or None where the importer is to find it."""
    if value is None:
        return {UNNAMED_MODEL: None}
    names = [value] if isinstance(value, str) else list(value)
    if not names or isinstance(value, Mapping):
        raise CalibError(f"value must be a column's name or a list of them, got {value!r}.")
    return {str(name): str(name) for name in names}


def _with_members(asked: dict[str, str | None], ensembles: Any) -> dict[str, str | None]:
    """An ensemble has no column, and each of its members has one. The config refuses any other shape."""
    listed = (
        {name: own for name, own in ensembles.items() if isinstance(own, list | tuple)}
        if isinstance(ensembles, Mapping)
        else {}
    )
    members = {str(member): str(member) for own in listed.values() for member in own}
    return {name: column for name, column in asked.items() if name not in listed} | members


@contextmanager
def _temporary_database() -> Iterator[Path]:
    """Where to keep the database. Refusals, which were worded for files and commands, are fitted to a frame."""
    with TemporaryDirectory(prefix="calib-", ignore_cleanup_errors=True) as folder:
        database = Path(folder).resolve() / "frame.duckdb"
        try:
            yield database
        except ValidationError as error:
            raise CalibError(explain(error)) from None
        except CalibError as error:
            message = str(error).replace(str(database), "the temporary database")
            if re.search(r"\brows? \d", message):
                message += " Rows count from 0, as in iloc."
            if "--" in message:
                message += ' In Python an option is a keyword, as in kind="score" or columns={"won": "y"}.'
            raise CalibError(message) from None


def _sorted_settings(
    settings: Settings, models: list[str], database: Path
) -> tuple[Config, Settings, dict[str, Settings]]:
    """The config, how to read any table, and how to read each model. Each class says which settings are its own."""
    rest = dict(settings)
    of_one = rest.pop("models", None) or {}
    if unusable := NOT_FOR_FRAMES & rest.keys():
        raise CalibError(f"{min(unusable)} is no setting for a frame. For a project's own database, use calib.run.")
    if not isinstance(of_one, Mapping) or not all(isinstance(own, Mapping) for own in of_one.values()):
        raise CalibError("models holds settings by model, as in config.yaml. Give the models' columns as `value`.")
    if strays := of_one.keys() - set(models):  # Or a misspelt name would lose its trained_until.
        raise CalibError(f"models names {min(strays)}, but the models are {', '.join(models)}.")

    def take(given: Settings, section: type[Layout | ModelSettings]) -> Settings:
        return {key: given.pop(key) for key in section.model_fields if key in given}

    layout, of_all = take(rest, Layout), take(rest, ModelSettings)
    own = {name: of_all | dict(of_one.get(name, {})) for name in models}
    model_layouts = {name: layout | take(own[name], Layout) for name in models}
    return Config.model_validate(rest | {"database": database, "models": own}), layout, model_layouts


def _origins(
    frame: pd.DataFrame,
    values: dict[str, str | None],
    snapshots: pd.DataFrame | None,
    columns: dict[str, str],
    layout: Settings,
    model_layouts: dict[str, Settings],
) -> dict[What, list[Origin]]:
    """The frame once as results and once for each model's predictions, and the snapshots as odds."""
    known = dict.fromkeys(field for fields in FIELDS.values() for field in fields)
    if unknown := columns.keys() - known:
        raise CalibError(f"`columns` has {min(unknown)!r}, but the fields are {', '.join(known)}.")
    if (naming := columns.get("model", "model")) in frame and len(frame[[naming]].dropna().drop_duplicates()) > 1:
        raise CalibError(
            f"frame: its column {naming} names several models. Give each model a column, as `pivot` does, and list "
            f'those as `value`. If they are all one model, add columns={{"model": "{NO_COLUMN}"}}.'
        )

    def origin(what: What, table: pd.DataFrame, label: str, settings: Settings, named: dict[str, str]) -> Origin:
        own = {field: name for field, name in named.items() if field in FIELDS[what]}
        return frame_origin(table, label, Layout.model_validate(settings | {"columns": own}))

    # A model's column must not pass for a result, nor its ranking: beside a `value`, a `rank` is left unread.
    results = frame.rename(columns={name: "value" for name in [*values.values(), columns.get("value")] if name})
    origins: dict[What, list[Origin]] = {
        "results": [origin("results", results, "frame", layout, columns)],
        "predictions": [],
    }
    for model, column in values.items():
        named = columns | {"model": NO_COLUMN} | ({"value": column} if column else {})
        origins["predictions"].append(
            origin("predictions", frame, "frame", model_layouts[model] | {"model": model}, named)
        )
    if snapshots is not None:
        odds = flattened(snapshots, "snapshots")
        named = {field: name for field, name in columns.items() if name in odds or field not in FIELDS["results"]}
        origins["odds"] = [origin("odds", odds, "snapshots", layout, named)]
    return origins


def _import(config: Config, origins: dict[What, list[Origin]]) -> tuple[list[str], pd.DataFrame]:
    """What the importer has to say, and the runner of each of the frame's rows."""
    timezone = config.schedule.timezone.key
    with writing(config.database, wait_seconds=0) as db, db.transaction():
        lines = [line for what, tables in origins.items() for line in load(db, what, tables, timezone)]
        loaded = {model for (model,) in db.connection.table("predictions").select("model").distinct().fetchall()}
        if empty := config.models.keys() - loaded:
            raise CalibError(f"frame: no row has a value for the model {min(empty)}.")
        return lines, runner_keys(db, origins["results"][0], timezone)


def _read(run: Run, keys: pd.DataFrame, given: list[str]) -> tuple[dict[str, pd.DataFrame], dict[str, Any]]:
    """Each model's rows in the order of `keys`, with the models that the run added last; and the verdicts."""
    with reading(run.database) as db:
        table = db.connection.table  # Text is slow to convert, so only what is needed is read.
        calibrated = table("calibrated").select("* exclude (race_date, fit_id)").df()
        scratched = table("runners").filter("status = 'scratched'").select(*KEY).df()
        verdicts = table("verdicts").df()
    calibrated = calibrated.astype(dict.fromkeys(calibrated.select_dtypes(bool), "boolean"))  # So that gaps are NA.
    is_scratched = keys.merge(scratched, on=KEY, how="left", indicator="side").side == "both"
    by_model = {}
    for model in dict.fromkeys([*given, *sorted(calibrated.model.unique())]):
        rows = keys.merge(calibrated[calibrated.model == model], on=KEY, how="left")
        if is_scratched.any():
            rows = rows.assign(
                note=rows.note.mask(is_scratched, say("note", "scratched")),
                note_codes=rows.note_codes.mask(is_scratched, "scratched"),
            )
        by_model[model] = rows.drop(columns=[*KEY, "model"])
    # Plain values, since pandas copies and compares `attrs`, and writes them to Parquet as JSON.
    plain = json.loads(verdicts.to_json(orient="records", date_format="iso", double_precision=15))
    pattern = label_pattern(verdicts.market.nunique())
    return by_model, {pattern.format_map(verdict): verdict for verdict in plain}
