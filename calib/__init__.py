"""Calibrated probabilities and expected values for horse-racing models."""

from importlib import import_module
from typing import Any

# Imported on first use, so that the command line starts quickly.
_API = {"Calibrator": "calib.numerics.calibrator"} | dict.fromkeys(
    ("reliability", "metrics", "intervals", "diagnose", "corp", "plot_reliability"), "calib.report.arrays"
)


def __getattr__(name: str) -> Any:
    if name not in _API:
        raise AttributeError(f"module 'calib' has no attribute {name!r}")
    return getattr(import_module(_API[name]), name)
