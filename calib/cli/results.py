"""The commands that show results."""

from typing import Literal

from calib.cli.options import DEFAULT_CONFIG, ConfigFile, OnePath


def report(
    *,
    config: ConfigFile = DEFAULT_CONFIG,
    output: OnePath | None = None,
    language: Literal["en", "ja"] | None = None,
    png: OnePath | None = None,
) -> None:
    """Write the report as one HTML file.

    Parameters
    ----------
    output
        The file. By default report.path, or report.html beside the database.
    language
        By default report.language.
    png
        Also save each plot as a PNG file in this folder.
    """
    from calib.config.file import load_config
    from calib.report.page import write_report

    print(f"Wrote {write_report(load_config(config), output=output, language=language, png=png)}")


def tickets(*, config: ConfigFile = DEFAULT_CONFIG, output: OnePath | None = None) -> None:
    """Show what to bet on the open races, or why there is nothing. calib never places a bet.

    Parameters
    ----------
    output
        Also write the tickets to this .csv file, for Excel.
    """
    from calib.config.file import load_config
    from calib.console.tickets import show_tickets

    print(show_tickets(load_config(config), output))


def sql(query: str, /, *, config: ConfigFile = DEFAULT_CONFIG, output: OnePath | None = None, limit: int = 100) -> None:
    """Run a read-only query on the database.

    Parameters
    ----------
    query
        A SELECT, such as "from verdicts". SHOW TABLES and DESCRIBE work too.
    output
        Write every row to this .csv (for Excel) or .parquet file.
    limit
        The most rows to print.
    """
    from calib.config.file import load_config
    from calib.console.query import export, show

    database = load_config(config).database
    if output:
        print(f"Wrote {export(database, query, output):,} rows to {output}")
    else:
        print(show(database, query, limit=limit))
