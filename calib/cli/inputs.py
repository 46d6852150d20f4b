"""The commands that bring data in: `init`, `import`, `undo` and `check`."""

from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from calib.cli.options import DEFAULT_CONFIG, ConfigFile
from calib.config.paths import matching_files
from calib.errors import CalibError


def init(*, importer: str | None = None, url: str | None = None, config: ConfigFile = DEFAULT_CONFIG) -> None:
    """Write a commented config.yaml.

    Args:
        importer: What fills your race database, such as jvlink-to-importer.
        url: That database, such as postgresql://me@localhost/keiba. A password in it is not written.
    """
    from calib.config.starter import write_config

    print(*write_config(config, importer, url), sep="\n")


def import_(
    what: Literal["results", "predictions", "odds", "boards", "payouts"] | None = None,
    /,
    *files: Path,
    model: str | None = None,
    kind: Literal["win", "top3", "score"] | None = None,
    encoding: str | None = None,
    columns: dict[str, str] | None = None,
    header: str | None = None,
    sheet: str | None = None,
    id_form: Literal["netkeiba", "date"] | None = None,
    date_order: Literal["ymd", "dmy", "mdy"] | None = None,
    payout_per: int | None = None,
    percent: Annotated[bool | None, Parameter(negative=())] = None,
    lower_is_better: bool | None = None,
    full: Annotated[bool, Parameter(negative=())] = False,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    """Load files, or with no arguments pull everything under `sources`.

    Args:
        what: What the files hold.
        files: CSV, TSV, xlsx or Parquet files. All are loaded, or none.
        model: The model's name, for predictions with no model column.
        kind: The kind of value, for predictions with no kind column.
        encoding: Of text files: utf-8 unless given. Japanese Excel writes cp932.
        columns: A field's column, as in --columns.value my_column. `none` leaves the field unread.
        header: The column names of a file that has no header row, with commas between.
        sheet: The sheet of a workbook.
        id_form: How to read 12-digit race ids that fit both forms.
        date_order: How to read dates such as 01/02/2025, where the file does not settle it.
        payout_per: The stake that payouts are for, if not 100. Hong Kong's are for 10.
        percent: The probabilities are percentages with no % sign.
        lower_is_better: A lower value means a better horse, as with ranks. A probability is read as 1 - p.
        full: Read the sources whole, not only what is new.
    """
    from calib.config.file import load_config
    from calib.sources.pull import pull_sources
    from calib.warehouse.publication import writing

    settings = load_config(config)
    options: dict[str, Any] = {"model": model, "kind": kind, "encoding": encoding, "columns": columns, "sheet": sheet}
    options |= {"id_form": id_form, "percent": percent, "lower_is_better": lower_is_better}
    options |= {"header": header, "date_order": date_order, "payout_per": payout_per}
    layout = {name: value for name, value in options.items() if value is not None}
    if (what or layout) and not files:
        raise CalibError("Name what to load and from where, as in `calib import predictions today.csv`.")
    if not what and not (settings.sources.races or settings.sources.predictions):
        raise CalibError(f"{config} has no `sources`. Add some, or load files with `calib import results FILE`.")
    with writing(settings.database, wait_seconds=settings.lock_wait_seconds) as db:
        if what:
            from calib.sources.files.imports import import_files

            paths = [match for file in files for match in matching_files(file) or [file]]
            lines, failures = import_files(db, what, paths, timezone=settings.schedule.timezone.key, **layout), {}
        else:
            pulled = pull_sources(db, settings, full=full)
            lines, failures = pulled.lines + pulled.imports, pulled.failed_models
    _report(lines or ["Nothing new."] * (not failures), failures)


def undo(import_no: int, /, *more: int, config: ConfigFile = DEFAULT_CONFIG) -> None:
    """Take back an import of a file, and restore what it replaced.

    Args:
        import_no: The number that the import printed, as in the table `imports`.
        more: Further numbers. All are undone, or none.
    """
    from calib.config.file import load_config
    from calib.sources.undo import undo_imports
    from calib.warehouse.publication import writing

    settings = load_config(config)
    with writing(settings.database, wait_seconds=settings.lock_wait_seconds) as db:
        lines = undo_imports(db, [import_no, *more], settings.now())
    _report(lines, {})


def check(*, config: ConfigFile = DEFAULT_CONFIG) -> None:
    """Test the configuration and show what each source holds and what matches. Changes nothing."""
    from calib.config.file import load_config
    from calib.sources.check import check_sources

    found = check_sources(load_config(config))
    _report([f"{config} is valid.", *found.lines], found.failed_models)


def _report(lines: list[str], failures: dict[str, str]) -> None:
    for line in lines:
        print(line)
    if failures:
        raise CalibError("\n".join(f"{label}: {message}" for label, message in failures.items()))
