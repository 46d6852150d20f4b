"""The entry point: the list of commands, and how failures reach the user."""

import io
import sys

from cyclopts import App

from calib.cli import inputs, operation, reading, running
from calib.errors import CalibError

app = App(name="calib", help="Calibrated probabilities and expected values for horse-racing models.")
app.command(inputs.init)
app.command(inputs.import_, name="import")
app.command(inputs.check)
app.command(running.run)
app.command(running.demo)
app.command(running.compare)
app.command(reading.report)
app.command(reading.sql)
app.command(operation.serve)
app.command(operation.status)
app.command(operation.drop)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A horse's name must not crash a cp932 console.
    try:
        app()
    except (CalibError, OSError) as error:
        sys.exit(f"Error: {error}")
