"""The entry point: the list of commands, and how failures reach the user."""

import io
import sys

from cyclopts import App

from calib.cli import inputs, operation, results, runs
from calib.errors import CalibError
from calib.progress import ConsoleHandler, progress_to

app = App(name="calib", help="Calibrated probabilities and expected values for horse-racing models.")
app.command(inputs.init)
app.command(inputs.import_, name="import")
app.command(inputs.undo)
app.command(inputs.check)
app.command(runs.run)
app.command(runs.demo)
app.command(runs.compare)
app.command(results.tickets)
app.command(results.report)
app.command(results.sql)
app.command(operation.serve)
app.command(operation.status)
app.command(operation.drop)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A horse's name must not crash a cp932 console.
    try:
        with progress_to(ConsoleHandler()):
            app()
    except (CalibError, OSError) as error:
        sys.exit(f"Error: {error}")
