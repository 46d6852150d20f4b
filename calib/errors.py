"""Failures that the user can mend. The command line prints them without a traceback."""


class CalibError(Exception):
    """Bad input, a bad setting or a refused operation. Trying again will not help."""


class PassingError(CalibError):
    """A fault that may clear by itself, such as a dropped connection."""
