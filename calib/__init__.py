"""Calibrated probabilities and expected values for horse-racing models."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "CalibError",
    "Calibrator",
    "corp",
    "diagnose",
    "expected_values",
    "intervals",
    "metrics",
    "plot_reliability",
    "reliability",
    "run",
]

if TYPE_CHECKING:
    from calib.api.calibrator import Calibrator
    from calib.api.evaluation import corp, diagnose, intervals, metrics, reliability
    from calib.api.frames import expected_values
    from calib.api.plot import plot_reliability
    from calib.api.runs import run
    from calib.errors import CalibError
else:
    _HOMES = {
        "CalibError": "errors",
        "Calibrator": "api.calibrator",
        "expected_values": "api.frames",
        "plot_reliability": "api.plot",
        "run": "api.runs",
    }

    def __getattr__(name: str) -> object:
        """Import on first use, so that the command line starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module 'calib' has no attribute {name!r}")
        return getattr(import_module(f"calib.{_HOMES.get(name, 'api.evaluation')}"), name)

    def __dir__() -> list[str]:
        return sorted([*__all__, *(name for name in globals() if name.startswith("__"))])
