"""Calibrated probabilities and expected values for horse-racing models."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Calibrator", "corp", "diagnose", "intervals", "metrics", "plot_reliability", "reliability"]

if TYPE_CHECKING:
    from calib.api.calibrator import Calibrator
    from calib.api.evaluation import corp, diagnose, intervals, metrics, plot_reliability, reliability
else:

    def __getattr__(name: str) -> object:
        """Import on first use, so that the command line starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module 'calib' has no attribute {name!r}")
        return getattr(import_module("calib.api.calibrator" if name == "Calibrator" else "calib.api.evaluation"), name)

    def __dir__() -> list[str]:
        return sorted([*__all__, *(name for name in globals() if name.startswith("__"))])
